"""Listing the still lifes that can take a reaction and recover."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ._arguments import Path, ShardLike
from ._geometry import MarginLike, RegionsLike, SizeLike
from ._keywords import generation_span, listed, options_of, shard_files, sources_of
from ._pattern import Pattern
from ._piece import ListedPiece, Output, Unclean
from ._reading import PatternLike, PieceLike, source_of
from ._results import maker
from ._waiting import ProgressCallback, Stream


class Ship(NamedTuple):
    """A ship that leaves a reaction for good.

    >>> sl.Ship("glider", "xq4_153", "NW", 4, (-1, -1)).direction
    'NW'
    """

    name: str | None
    apgcode: str | None
    direction: str
    """The nearest point of the compass, where north is up."""
    period: int
    moves: tuple[int, int]


class Debris(NamedTuple):
    """The copies of one still life or oscillator that a reaction leaves.

    >>> sl.check(sl.Debris("block", "xs4_33", 2).apgcode).name
    'block'
    """

    name: str | None
    apgcode: str | None
    count: int  # type: ignore[assignment]  # The JSON key, which hides the method of a tuple.


@dataclass(frozen=True, kw_only=True, repr=False)
class Catalyst(ListedPiece):
    """A still life that takes a reaction and recovers. It is a piece, which the jobs for pieces take as it is.

    >>> eater = next(each for each in sl.catalyze("glider", contact=1, active=2) if each.name == "eater 1")
    >>> eater.leaves, eater.reaction.run(50) == eater.pattern
    ('nothing', True)
    """

    status: Literal["optimal", "feasible"]
    """Whether it is proven that no catalyst with this history has fewer cells."""
    contact: int
    """The first generation in which it changes what the active cells do."""
    recovery: int
    """The generation that begins its rest."""
    active: int
    """The most differing cells in its zone in one generation."""
    apgcode: str | None
    name: str | None
    leaves: str
    """What the reaction comes to: "nothing", "chaos", or such as "glider NW, block"."""
    settles: bool
    """Whether it was seen to settle."""
    survives: bool | None
    """If so, whether the catalyst is then still there."""
    ships: list[Ship]
    objects: list[Debris]
    output: Output | None
    """The signal that comes out and leaves nothing behind. The keys above are of what is left once it is taken out."""
    unclean: Unclean | None
    """Failing that, a signal that comes out but leaves debris."""
    outputs: list[Output | None] | None
    """If there is more than one reaction, the output of each."""
    repeat_time: int | None
    """How soon a second input may follow, if the catalyst can be used again."""
    history: str
    """A digest that is equal for equal histories of one search. To join shards, keep one catalyst for each."""
    outcome: str
    """Likewise, for what the active cells become."""

    def _summary(self) -> str:
        name = f"{self.name}, " if self.name else ""
        return f"{name}{self.population} cells, generations {self.contact} to {self.recovery}, leaves {self.leaves}"


class Catalysts(Stream[Catalyst]):
    """The stream that `catalyze` returns, in the order in which they are found.

    >>> catalysts = sl.catalyze("glider", contact=1, active=2)
    >>> min(each.population for each in catalysts if each.leaves == "nothing"), catalysts.exhaustive
    (7, True)
    """

    @property
    def nodes(self) -> int | None:
        """The nodes of the search tree that were visited, once the search has ended.

        >>> catalysts = sl.catalyze("glider", contact=1, active=2, count=1)
        >>> len(list(catalysts)), catalysts.nodes > 0
        (1, True)
        """
        return self._ending().get("nodes")

    @property
    def undisturbed_until(self) -> int | None:
        """Once the search has ended, the last required generation, if that may lie after a catalyst's rest.

        The search then covers only the catalysts that leave the reaction alone from their rest until that generation.

        >>> catalysts = sl.catalyze("glider", contact=1, active=2)
        >>> bool(list(catalysts)), catalysts.undisturbed_until
        (True, None)
        """
        return self._ending().get("undisturbed_until")


def catalyze(
    pattern: PieceLike,
    *,
    contact: int | tuple[int, int] | range | None = None,
    duration: int | None = None,
    rest: int | None = None,
    active: int | None = None,
    extent: SizeLike | None = None,
    bounds: SizeLike | None = None,
    ever_active: int | None = None,
    changes: int | None = None,
    changes_bounds: SizeLike | None = None,
    component_active: int | None = None,
    component_bounds: SizeLike | None = None,
    component_ever_active: int | None = None,
    component_extent: SizeLike | None = None,
    component_changes: int | None = None,
    component_changes_bounds: SizeLike | None = None,
    cell_window: int | None = None,
    cell_streak: int | None = None,
    stationary: int | None = None,
    oscillators: int | None = None,
    population: int | None = None,
    require: Pattern | Path | Sequence[Pattern | Path] = (),
    require_by: Pattern | Path | Sequence[Pattern | Path] = (),
    to: PatternLike | Sequence[PatternLike] = (),
    first: bool = False,
    distinct: Literal["history", "outcome"] | None = None,
    count: int | None = None,
    margin: MarginLike | None = None,
    rule: str | None = None,
    region: RegionsLike | None = None,
    shard: ShardLike | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Catalysts:
    """A stream of the catalysts for a pattern, or for one of Barrister's TOML files, whose limits are then the defaults.

    Free live cells are active, and fixed ones are background. If no cell is unknown, all within the `margin` are.
    A catalyst must make `contact` by that generation, or within a (first, last) pair; recover at most `duration`
    generations later; and then `rest` for so many. Its zone may have at most `active` differing cells in a
    generation, which fit in `bounds`, and over all generations in `extent`. `require` and `require_by` are patterns
    whose fixed cells the reaction must show, in or by their generation. `still-life help catalyze` has the defaults,
    and the finer limits from `ever_active` to `stationary`. `oscillators` seeks those of at least that period instead.

    `to` keeps only those with one of these outputs: signals by name or as patterns, "any", or "nothing" for an eater.

    For every catalyst within the limits, the stream has one with no more cells and the same history. `first` drops
    "no more cells", and `distinct="outcome"` keeps only the smallest for each thing that the active cells become.

    >>> "eater 1" in {catalyst.name for catalyst in sl.catalyze("glider", contact=1, active=2)}
    True
    """
    options = options_of(catalyze, locals(), "pattern")
    options["contact"] = generation_span(contact)
    options["to"] = sources_of(to)
    for name in ("require", "require_by"):
        options[name] = [source_of(each) for each in listed(options[name])]
    return Catalysts._start("catalyze", options, maker(Catalyst))


def merge_catalysts(shards: Iterable[Catalysts | Path]) -> Catalysts:
    """The list that one run would give, best first, from all the shards of a search or their JSON files.

    >>> shards = [sl.catalyze("glider", contact=1, active=2, shard=(i, 2)) for i in (1, 2)]
    >>> len(list(sl.merge_catalysts(shards))) == len(list(sl.catalyze("glider", contact=1, active=2)))
    True
    """
    return Catalysts._start("catalyze", {"merge": shard_files(shards)}, maker(Catalyst))
