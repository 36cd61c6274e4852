"""The smallest stator that keeps a pattern working."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, Unpack, overload

from ._arguments import Path
from ._geometry import MarginLike, Rect, RegionsLike
from ._keywords import Free, SearchKeywords, names_of, options_of
from ._outcome import Outcome
from ._pattern import Fix, Pattern
from ._piece import Output
from ._reading import PieceLike
from ._results import maker, result_of
from ._waiting import ProgressCallback, Stream, only_record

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
    background: Pattern | None = None
    """If the input was a piece or has an output, the answer without any active cells."""
    reactions: list[Pattern] = field(default_factory=list)
    """That with the active cells of each reaction."""
    outputs: list[Output | None] = field(default_factory=list)
    """The signal that comes out of each."""


@overload
def shrink(
    pattern: PieceLike,
    *,
    generations: int | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    all: Literal[False] = ...,
    export: Path | None = ...,
    **keywords: Unpack[SearchKeywords],
) -> Shrunk: ...
@overload
def shrink(
    pattern: PieceLike,
    *,
    generations: int | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    all: Literal[True],
    **keywords: Unpack[SearchKeywords],
) -> Stream[Shrunk]: ...
def shrink(
    pattern: PieceLike,
    *,
    generations: int | None = None,
    minimize: Objective | Sequence[Objective] = (),
    all: bool = False,
    export: Path | None = None,
    symmetry: str | None = None,
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix | None = None,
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
    options = options_of(shrink, locals(), "pattern")
    options["minimize"] = names_of(minimize)
    if all:
        return Stream[Shrunk]._start("shrink", options, maker(Shrunk))
    return result_of(Shrunk, only_record("shrink", options))
