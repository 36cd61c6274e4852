"""Finding conduits: several catalysts that take a signal, pass one on, and are then as they were."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ._arguments import Path, ShardLike
from ._geometry import Point, RegionsLike
from ._keywords import generation_span, options_of, shard_files, sources_of
from ._pattern import Turn
from ._piece import ListedPiece, Output
from ._reading import PatternLike, PieceLike
from ._results import maker
from ._waiting import ProgressCallback, Stream


@dataclass(frozen=True, kw_only=True)
class ConduitCatalyst:
    """One still life of a conduit.

    >>> block = next(sl.conduit("b-heptomino", catalysts="block", most=1)).catalysts[0]
    >>> block.name, block.given
    ('block', False)
    """

    name: str | None
    apgcode: str | None
    at: Point
    """The top left corner of its cells."""
    turn: Turn
    """What turns the cells that its apgcode spells into these."""
    contact: int | None
    """The generation of its first contact. None for a given one that makes none."""
    transparent: bool
    given: bool
    """Whether it was there from the start."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Conduit(ListedPiece):
    """A background that takes an input and is then as it was. It is a piece, which the jobs for pieces take as it is.

    >>> found = next(sl.conduit("b-heptomino", to="herschel", catalysts="block", most=1))
    >>> found.output.name, found.output.generation, found.population
    ('herschel', 20, 4)
    """

    catalysts: list[ConduitCatalyst]
    welded: bool
    """Whether those were too close to stand together, so that the pattern is a weld of them."""
    output: Output | None
    """None for an eater, or if the background does not come back."""
    other_outputs: list[Output]
    """Where a pattern is only described, its further outputs."""
    ships: list[Output]
    """The ships that leave besides the output."""
    recovered: int | None
    """The first generation from which there is only the background and those ships, if that comes."""
    unclean: Output | None
    """If it does not, a signal that comes out but leaves debris."""
    leaves: str
    """What the reaction comes to with either signal taken out."""
    repeat_time: int | None
    """How soon a second input may follow. None if it cannot be used twice."""

    def _summary(self) -> str:
        gives = f"{self.output.name} in generation {self.output.generation}" if self.output else f"leaves {self.leaves}"
        return f"{gives}, {self.population} cells, repeat time {self.repeat_time}"


def conduit(
    pattern: PieceLike,
    *,
    to: PatternLike | Sequence[PatternLike] = (),
    catalysts: PieceLike | Sequence[PieceLike] | Stream[Any] = (),
    most: int | None = None,
    contact: int | tuple[int, int] | range | None = None,
    generations: int | None = None,
    duration: int | None = None,
    transparent: int | None = None,
    absence: int | None = None,
    variants: bool = False,
    weld: bool = False,
    count: int | None = None,
    rule: str | None = None,
    region: RegionsLike | None = None,
    shard: ShardLike | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Stream[Conduit]:
    """A stream of the conduits for an input, those with the fewest catalysts first. It also runs LightCone's files.

    At `most` so many of the `catalysts` are added, each making its first `contact` by that generation, or within a
    (first, last) pair. One of the signals `to` must stand by `generations`; "nothing" asks for an eater. No catalyst
    is broken for longer than `duration`, except that so many `transparent` ones may be, for up to `absence`.
    `still-life help conduit` has the defaults. With `most=0`, the one result describes the pattern as it is.

    For every conduit within the limits, the stream has one with the same output and no more catalysts. With
    `variants`, it has them all. With `weld`, catalysts may also be too close to stand together, if a weld mends that.

    >>> next(sl.conduit("eater-1", most=0)).repeat_time
    14
    """
    options = options_of(conduit, locals(), "pattern")
    options["contact"] = generation_span(contact)
    options["to"] = sources_of(to)
    options["catalysts"] = sources_of(catalysts)
    return Stream._start("conduit", options, maker(Conduit))


def merge_conduits(shards: Iterable[Stream[Conduit] | Path]) -> Stream[Conduit]:
    """The list that one run would give, best first, from all the shards of a search or their JSON files.

    >>> shards = [sl.conduit("b-heptomino", to="herschel", catalysts="block", most=1, shard=(i, 2)) for i in (1, 2)]
    >>> [each.output.generation for each in sl.merge_conduits(shards)]
    [20]
    """
    return Stream._start("conduit", {"merge": shard_files(shards)}, maker(Conduit))
