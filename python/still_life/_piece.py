"""What the results that are pieces share."""

from dataclasses import dataclass, field

from . import _drawing
from ._geometry import Point, Rect
from ._pattern import Pattern, Turn
from ._waiting import Record


@dataclass(frozen=True, kw_only=True)
class Output:
    """A signal that comes out of a reaction.

    >>> output = next(sl.catalyze("r-pentomino", contact=(8, 8), active=2, to="b-heptomino")).output
    >>> output.name, output.generation, output.at
    ('b-heptomino', 10, (-3, -1))
    """

    name: str
    generation: int
    turn: Turn
    at: Point
    """The top left corner of its cells."""
    rle: str
    direction: str | None = None
    """For a ship, the nearest point of the compass, where north is up."""
    lane: int | None = None
    """For a ship, the middle of its path."""

    @property
    def pattern(self) -> Pattern:
        """Its cells, in their place.

        >>> sl.Output(name="glider", generation=0, turn="none", at=(0, 0), rle="bo$2bo$3o!").pattern.population
        5
        """
        return Pattern.parse(self.rle)


@dataclass(frozen=True, kw_only=True)
class Unclean(Output):
    """A signal that would be an output, but for the debris that is left. One more catalyst may mend that.

    >>> catalysts = sl.catalyze("b-heptomino", contact=(11, 11), active=2, region=(-5, -6, 4, 4))
    >>> next((each.unclean.name, each.unclean.leaves) for each in catalysts if each.unclean)
    ('herschel', 'block')
    """

    debris: int
    """The objects that are left once it is taken out."""
    leaves: str


@dataclass(frozen=True, kw_only=True, repr=False)
class ListedPiece:
    """What a catalyst and a conduit share."""

    pattern: Pattern
    """The still life alone, in its place."""
    reactions: list[Pattern]
    """The still life with the active cells of each reaction, ready to run."""
    rule: str
    population: int
    bounds: Rect | None
    _json_keys: Record = field(default_factory=dict, compare=False)

    @property
    def rle(self) -> str:
        """The still life alone, as RLE.

        >>> catalyst = next(sl.catalyze("glider", contact=1, active=2))
        >>> sl.Pattern(catalyst.rle) == catalyst.pattern
        True
        """
        return self.pattern.rle

    @property
    def reaction(self) -> Pattern:
        """The first of the `reactions`, which is the one that it was found for.

        >>> next(sl.conduit("b-heptomino", catalysts="block", most=1)).reaction.population
        11
        """
        return self.reactions[0]

    def _summary(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_html_(self) -> str:
        return _drawing.figure(self.reaction._repr_png_(), "png", self._summary())
