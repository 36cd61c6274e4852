"""Where a search works: a pattern's board, its room, and which of its cells may change."""

from typing import Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import one_of
from ._geometry import MarginLike, RegionsLike, SizeLike, margin_of, regions_of, size_of
from ._pattern import Fix, Pattern
from ._reading import PatternLike, pattern_of
from ._waiting import ProgressCallback

Free: TypeAlias = Literal["history"] | None


class SearchKeywords(TypedDict, total=False):
    """The keywords that searches share, for the overloads of those that may also return a stream."""

    symmetry: str
    margin: MarginLike | None
    rule: str | None
    wrap: bool
    fix: Fix
    region: RegionsLike | None
    free: Free
    seed: int | None
    timeout: float | None
    progress: ProgressCallback | None
    threads: int | None


def site_of(
    pattern: Pattern,
    margin: MarginLike | None,
    default_margin: int,
    wrap: bool,
    fix: Fix,
    region: RegionsLike | None,
    free: Free,
) -> "_native.Site":
    """The default margin is for a box on the open plane."""
    one_of("free", free, ("history", None))
    is_open_box = ":" not in pattern.rule and not wrap and free is None
    sides = margin_of((default_margin if is_open_box else 0) if margin is None else margin)
    if free is not None and any(sides):
        raise ValueError('free="history" leaves no room for a margin: only state-2 cells may change')
    return {
        "pattern": pattern.fix(fix)._handle,
        "margin": sides,
        "wrap": bool(wrap),
        "regions": regions_of(region),
        "only_unknown": free is not None,
    }


def given_or_blank(source: PatternLike | None, size: SizeLike | None, rule: str | None) -> Pattern:
    """The pattern whose board is to be filled: the one given, or an empty one of a size or of the rule's grid."""
    if source is not None:
        if size is not None:
            raise ValueError("give either a pattern or a size")
        if isinstance(source, int | tuple):
            raise TypeError(f"the first argument is a pattern whose board to fill; for a size, write size={source!r}")
        return pattern_of(source, rule)
    blank = Pattern._of(_native.from_masks([None] * 3, "Life" if rule is None else rule, None))
    if ":" in blank.rule:
        if size is not None and size_of("size", size) != blank.board[2:]:
            raise ValueError(f"size differs from the grid of rule {blank.rule}")
        return blank
    if size is None:
        raise ValueError("give a size, or a pattern whose board to fill")
    return blank.replace(board=(0, 0, *size_of("size", size)))
