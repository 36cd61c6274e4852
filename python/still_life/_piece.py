"""What the results that are pieces share."""

from dataclasses import dataclass

from ._geometry import Point
from ._pattern import Pattern, Turn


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

    >>> limits = {"contact": (34, 34), "duration": 17, "rest": 8, "active": 2, "margin": 16}
    >>> unclean = next(each.unclean for each in sl.catalyze("herschel", **limits) if each.unclean)
    >>> unclean.debris > 0, unclean.leaves != "nothing"
    (True, True)
    """

    debris: int
    """The objects that are left once it is taken out."""
    leaves: str
