"""Filling a board with new cells."""

from dataclasses import dataclass
from typing import Literal, Unpack, overload

from . import _native
from ._arguments import probability, seed_or_drawn, whole
from ._geometry import MarginLike, RegionsLike, SizeLike
from ._outcome import Outcome
from ._pattern import Fix, Pattern
from ._reading import PatternLike
from ._site import Free, SearchKeywords, given_or_blank, site_of
from ._waiting import ProgressCallback, Stream, Waiter
from ._warning import warn

# A density that is missed by more draws a warning.
_DENSITY_TOLERANCE = 0.02


@dataclass(frozen=True, kw_only=True, repr=False)
class Discovery(Outcome):
    """A still life that differs from all before it, up to rotation and reflection. Its `seed` is the stream's.

    >>> next(sl.generate(size=2, count=1)).apgcode
    'xs4_33'
    """

    pattern: Pattern
    apgcode: str

    def _summary(self) -> str:
        return self.apgcode


def soup(
    pattern: PatternLike | None = None,
    *,
    size: SizeLike | None = None,
    density: float = 0.5,
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix = "marked",
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
) -> Pattern:
    """Random cells on a board of a `size`, (width, height) or one number, or around a pattern's fixed cells.

    >>> sl.soup(size=(80, 40), density=0.2, seed=1).to_numpy().shape
    (40, 80)
    """
    site = site_of(given_or_blank(pattern, size, rule), margin, 0, wrap, fix, region, free)
    return Pattern._of(*_native.soup(site, probability("density", density), seed_or_drawn(seed)))


@overload
def generate(
    pattern: PatternLike | None = ...,
    *,
    size: SizeLike | None = ...,
    density: float | Literal["max"] | None = ...,
    count: None = ...,
    strict: bool = ...,
    **keywords: Unpack[SearchKeywords],
) -> Outcome: ...
@overload
def generate(
    pattern: PatternLike | None = ...,
    *,
    size: SizeLike | None = ...,
    density: float | None = ...,
    count: int,
    strict: bool = ...,
    **keywords: Unpack[SearchKeywords],
) -> Stream[Discovery]: ...
def generate(
    pattern: PatternLike | None = None,
    *,
    size: SizeLike | None = None,
    density: float | Literal["max"] | None = None,
    count: int | None = None,
    strict: bool = False,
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
) -> Outcome | Stream[Discovery]:
    """A new random still life, never empty, on a board of a `size` or around a pattern's fixed cells.

    `density` is that of the result; "max" looks for the densest, for 10 seconds by default. `strict` makes one strict
    still life, not a scatter of parts. With a `count`, it returns a stream of so many, no two alike.

    >>> sl.check(sl.generate(size=15, symmetry="D8", seed=1).pattern).symmetry
    'D8'
    >>> len({each.apgcode for each in sl.generate(size=8, strict=True, count=10)})
    10
    """
    site = site_of(given_or_blank(pattern, size, rule), margin, 0, wrap, fix, region, free)
    drawn, waiter = seed_or_drawn(seed), Waiter(timeout, progress, threads, optimises=density == "max")
    if density == "max":
        if strict or count is not None:
            raise ValueError('density="max" finds one still life of any kind: drop strict and count')
        return Outcome._of(waiter.wait(_native.densest(site, symmetry, drawn)), waiter.rule, drawn)
    share = None if density is None else probability("density", density)
    if count is not None:
        waiter.start(_native.discover(site, whole("count", count, 1), share, bool(strict), symmetry, drawn))
        return Stream(waiter, lambda found: Discovery._of({"status": "still", **found}, waiter.rule, drawn))
    outcome = Outcome._of(waiter.wait(_native.generate(site, share, bool(strict), symmetry, drawn)), waiter.rule, drawn)
    if share is not None and outcome.pattern is not None:
        reached = outcome.pattern.population / (outcome.pattern.board.width * outcome.pattern.board.height)
        if abs(reached - share) > _DENSITY_TOLERANCE:
            warn([f"the density is {reached:.3f}, as near to {share} as the search came"])
    return outcome
