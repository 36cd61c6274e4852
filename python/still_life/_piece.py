"""What the results that are pieces share."""

from dataclasses import dataclass

from ._geometry import Point
from ._pattern import Pattern, Turn


@dataclass(frozen=True, kw_only=True)
class Output:
    """A signal that comes out of a reaction.

    >>> output = next(sl.catalyze("herschel", contact=14, active=3, to="glider")).output
    >>> output.name, output.pattern.population
    ('glider', 5)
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
