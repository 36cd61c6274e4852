"""The smallest stator that keeps a pattern working."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, Unpack, overload

from . import _native
from ._arguments import MAX_U32, Path, seed_or_drawn, whole_or_none
from ._geometry import MarginLike, Rect, RegionsLike, margin_of
from ._outcome import Outcome
from ._pattern import Fix
from ._reading import PatternLike, pattern_of
from ._site import Free, SearchKeywords, site_of
from ._waiting import ProgressCallback, Record, Stream, Waiter

Objective: TypeAlias = Literal["population", "area", "width", "height"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Shrunk(Outcome):
    """An outcome of `shrink`, with what is known of how it behaves.

    >>> shrunk = sl.shrink("3o3b2o$6b2o!")
    >>> shrunk.population, shrunk.period, shrunk.box
    (3, 2, Rect(x=0, y=-1, width=3, height=3))
    """

    period: int | None
    """The period into which the pattern settles, unless `generations` was given."""
    settles: int | None
    """The generation from which it repeats, apart from the ships that leave."""
    box: Rect | None
    """That of all the answer's phases together, lanes apart."""
    differs_at: int | None
    """With `generations`, the first later one at which the answer departs from the input."""


class _Optima(Stream[Shrunk]):
    def _finish(self) -> Record:
        """If it was stopped before the first optimum, the best so far takes their place."""
        best = self._waiter.finish()
        is_proven = self._waiter.is_finished and best["status"] in ("optimal", "impossible")
        return {"exhaustive": is_proven, "rest": [best] if self.count == 0 and best["pattern"] else []}


@overload
def shrink(
    pattern: PatternLike,
    *,
    generations: int | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    all: Literal[False] = ...,
    export: Path | None = ...,
    **keywords: Unpack[SearchKeywords],
) -> Shrunk: ...
@overload
def shrink(
    pattern: PatternLike,
    *,
    generations: int | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    all: Literal[True],
    **keywords: Unpack[SearchKeywords],
) -> Stream[Shrunk]: ...
def shrink(
    pattern: PatternLike,
    *,
    generations: int | None = None,
    minimize: Objective | Sequence[Objective] = "population",
    all: bool = False,
    export: Path | None = None,
    symmetry: str = "C1",
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix = "marked",
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Shrunk | Stream[Shrunk]:
    """Keeps the history of every cell that changes, and finds the smallest stator, in 10 seconds by default.

    The pattern is run until it settles, and the result does the same for ever; `generations` keeps only so many.
    `minimize` may be a list, in order of importance. The `margin` is 2 by default, and a negative side keeps the stator
    off it. With `all`, it returns a stream of every optimum.

    >>> sl.shrink("eater-1")
    <Shrunk: optimal, 12 cells>
    >>> [each.population for each in sl.shrink("blinker", all=True, minimize=["area", "population"])]
    [3]
    """
    if all and export is not None:
        raise ValueError("export writes the problem in place of solving it; drop all")
    source, drawn = pattern_of(pattern, rule), seed_or_drawn(seed)
    sides = [0] * 4 if margin is None else margin_of(margin, least=-MAX_U32)
    site = site_of(source, None if margin is None else [max(side, 0) for side in sides], 2, wrap, fix, region, free)
    inset, length = [max(-side, 0) for side in sides], whole_or_none("generations", generations)
    objectives = minimize.split(",") if isinstance(minimize, str) else list[str](minimize)
    job = _native.shrink(site, inset, length, objectives, symmetry, bool(all), drawn)
    waiter = Waiter(timeout, progress, threads, optimises=True)

    def shrunk(found: Record) -> Shrunk:
        return Shrunk._of({**found, "box": found["box"] and Rect(*found["box"])}, waiter.rule, drawn, source)

    if not all:
        return shrunk(waiter.wait(job, export))
    waiter.start(job)
    return _Optima(waiter, shrunk)
