"""Listing the still lifes that can take a reaction and recover."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import _drawing, _native
from ._arguments import MAX_U32, Path, ShardLike, shard_text, whole, whole_or_none
from ._files import load
from ._geometry import MarginLike, Rect, RegionsLike, SizeLike, margin_of, regions_of, size_of
from ._pattern import Pattern
from ._reading import PatternLike, is_file_text, pattern_of
from ._waiting import ProgressCallback, Record, Stream, Waiter

_MAX_FILE_BYTES = 2**26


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
class Catalyst:
    """A still life that takes a reaction and recovers. `weld` takes it as a piece.

    >>> eater = next(each for each in sl.catalyze("glider", contact=1, active=2) if each.name == "eater 1")
    >>> eater.leaves, eater.reaction.run(50) == eater.pattern
    ('nothing', True)
    """

    pattern: Pattern
    """The still life alone, in its place."""
    reaction: Pattern
    """The still life with the active cells, ready to run."""
    rule: str
    population: int
    bounds: Rect | None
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
    """Whether it has settled 400 generations after the recovery."""
    survives: bool | None
    """If so, whether the catalyst is then still there."""
    ships: list[Ship]
    objects: list[Debris]
    history: str
    """A digest that is equal for equal histories of one search. To join shards, keep one catalyst for each."""
    outcome: str
    """Likewise, for what the active cells become."""

    @property
    def rle(self) -> str:
        """The still life alone, as RLE.

        >>> catalyst = next(sl.catalyze("glider", contact=1, active=2))
        >>> sl.Pattern(catalyst.rle) == catalyst.pattern
        True
        """
        return self.pattern.rle

    @property
    def reactions(self) -> list[Pattern]:
        """The reaction in a list, as a weld has them.

        >>> len(next(sl.catalyze("glider", contact=1, active=2)).reactions)
        1
        """
        return [self.reaction]

    def _summary(self) -> str:
        name = f"{self.name}, " if self.name else ""
        return f"{name}{self.population} cells, generations {self.contact} to {self.recovery}, leaves {self.leaves}"

    def __repr__(self) -> str:
        return f"<Catalyst: {self._summary()}>"

    def _repr_html_(self) -> str:
        return _drawing.figure(self.reaction._handle, self._summary())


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
        return None if self._ending is None else int(self._ending["nodes"])

    @property
    def undisturbed_until(self) -> int | None:
        """Once the search has ended, the last required generation, if that may lie after a catalyst's rest.

        The search then covers only the catalysts that leave the reaction alone from their rest until that generation.

        >>> catalysts = sl.catalyze("glider", contact=1, active=2)
        >>> bool(list(catalysts)), catalysts.undisturbed_until
        (True, None)
        """
        generation: int | None = (self._ending or {}).get("undisturbed_until")
        return generation


def catalyze(
    pattern: PatternLike,
    *,
    contact: int | tuple[int, int] | range | None = None,
    duration: int | None = None,
    rest: int | None = None,
    active: int | None = None,
    extent: SizeLike | None = None,
    bounds: SizeLike | None = None,
    population: int | None = None,
    require: Pattern | Path | Sequence[Pattern | Path] = (),
    require_by: Pattern | Path | Sequence[Pattern | Path] = (),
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

    Free live cells are active, and fixed ones are background. If no cell is unknown, all within the `margin` (10) are.
    A catalyst must make `contact` by that generation (16), or within a (first, last) pair; recover at most `duration`
    (16) generations later; and then `rest` for so many (5). Its zone may have at most `active` (6) differing cells in a
    generation, which fit in `bounds`, and over all generations in `extent`. `require` and `require_by` are patterns
    whose fixed cells the reaction must show, in or by their generation.

    For every catalyst within the limits, the stream has one with no more cells and the same history. `first` drops
    "no more cells", and `distinct="outcome"` keeps only the smallest for each thing that the active cells become.

    >>> "eater 1" in {catalyst.name for catalyst in sl.catalyze("glider", contact=1, active=2)}
    True
    """
    limits: _native.Limits = {
        "contact": None if contact is None else _generations(contact),
        "duration": whole_or_none("duration", duration, most=MAX_U32),
        "rest": whole_or_none("rest", rest, most=MAX_U32),
        "active": whole_or_none("active", active, most=MAX_U32),
        "extent": None if extent is None else size_of("extent", extent),
        "bounds": None if bounds is None else size_of("bounds", bounds),
        "population": whole_or_none("population", population),
        "require": _handles(require),
        "require_by": _handles(require_by),
        "first": bool(first),
        "distinct": distinct,
        "count": whole_or_none("count", count, 1),
        "shard": shard_text(shard),
    }
    room, waiter = None if margin is None else margin_of(margin), Waiter(timeout, progress, threads)
    waiter.start(_native.catalyze(_problem_file(pattern, rule), rule, room, regions_of(region), limits))
    return Catalysts(waiter, _catalyst)


def _problem_file(source: PatternLike, rule: str | None) -> bytes:
    """The library tells a pattern from TOML by the file's content."""
    if isinstance(source, str | os.PathLike) and os.path.isfile(source):
        return load(source, _MAX_FILE_BYTES)
    if isinstance(source, str) and is_file_text(source):
        return source.encode()
    return source if isinstance(source, bytes) else pattern_of(source, rule).rle.encode()


def _generations(contact: int | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(contact, range):
        if contact.step != 1:
            raise ValueError(f"contact must be generations in a row, not {contact}")
        contact = (contact.start, contact.stop - 1)
    first, last = contact if isinstance(contact, tuple | list) else (1, contact)
    return whole("contact", first, most=MAX_U32), whole("contact", last, most=MAX_U32)


def _handles(given: Pattern | Path | Sequence[Pattern | Path]) -> list[_native.Handle]:
    return [pattern_of(each)._handle for each in ([given] if isinstance(given, Pattern | str | os.PathLike) else given)]


def _catalyst(found: Record) -> Catalyst:
    pattern = found["pattern"] = Pattern._of(found["pattern"])
    found["reaction"] = Pattern._of(found["reaction"])
    found["ships"] = [Ship(*ship) for ship in found["ships"]]
    found["objects"] = [Debris(*debris) for debris in found["objects"]]
    return Catalyst(rule=pattern.rule, population=pattern.population, bounds=pattern.bounds, **found)
