"""Filling a board with new cells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Unpack, overload

from ._geometry import MarginLike, RegionsLike, SizeLike
from ._keywords import Free, SearchKeywords, options_of
from ._outcome import Outcome
from ._pattern import Fix, Pattern
from ._reading import PatternLike
from ._results import maker, result_of
from ._waiting import ProgressCallback, Record, Stream, only_record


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
    density: float | None = None,
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix | None = None,
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
    id: str | None = None,
    symmetry: str | None = None,
) -> Pattern:
    """Random cells on a board of a `size`, (width, height) or one number, or around a pattern's fixed cells.

    Half are alive, unless a `density` is given. With an `id`, it is the soup that `census` and Catagolue know by that.

    >>> sl.soup(size=(80, 40), density=0.2, seed=1).to_numpy().shape
    (40, 80)
    """
    return Pattern._of(only_record("soup", _filling(soup, locals()))["pattern"])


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
) -> Outcome | Stream[Discovery]:
    """A new random still life, never empty, on a board of a `size` or around a pattern's fixed cells.

    `density` is that of the result; "max" looks for the densest, for 10 seconds by default. `strict` makes one strict
    still life, not a scatter of parts. With a `count`, it returns a stream of so many, no two alike.

    >>> sl.check(sl.generate(size=15, symmetry="D8", seed=1).pattern).symmetry
    'D8'
    >>> len({each.apgcode for each in sl.generate(size=8, strict=True, count=10)})
    10
    """
    options = _filling(generate, locals())
    if count is None:
        return result_of(Outcome, only_record("generate", options))
    return Stream[Discovery]._start("generate", options, maker(Discovery))


def _filling(function: Callable[..., object], arguments: Record) -> Record:
    pattern = arguments["pattern"]
    if isinstance(pattern, int | tuple):
        raise TypeError(f"the first argument is a pattern whose board to fill; for a size, write size={pattern!r}")
    return options_of(function, arguments, *([] if pattern is None else ["pattern"]))
