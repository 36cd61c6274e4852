"""What a search returns."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from . import _drawing
from ._film import Film
from ._geometry import Point, Rect
from ._pattern import Pattern
from ._waiting import Record

Status: TypeAlias = Literal["still", "optimal", "feasible", "impossible", "undecided"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Outcome:
    """How a search ended, and its answer. It is true if there is one.

    >>> outcome = sl.complete("4o!", seed=1)
    >>> outcome.status, outcome.population, outcome.changed
    ('optimal', 10, 6)
    >>> outcome = sl.complete("3o$3o!")
    >>> outcome.status, outcome.pattern, bool(outcome)
    ('impossible', None, False)
    """

    status: Status
    """Of these, "optimal" is proven best on this board, and "feasible" is valid but not proven best."""
    pattern: Pattern | None
    """The answer, which has been checked. None if the search is impossible or undecided."""
    rule: str
    seed: int
    """The one that was given, or drawn."""
    steps: int = 0
    """The toggles made."""
    changed: int | None = None
    """The number of cells in which the answer differs from the input."""
    lower_bound: int | None = None
    """For a search that minimises: no answer has a lower population, or for `stabilize` fewer toggles."""
    upper_bound: int | None = None
    """For `density="max"`: no answer has a higher population."""
    conflict: list[Point] = field(default_factory=list)
    """If it is impossible, the cells at fault."""
    edge_at_fault: bool | None = None
    """If it is impossible, whether the board's edge is part of the cause, where that is known."""
    reason: str | None = None
    """If it is impossible, the cause in one sentence, where that is known."""
    explanation: str | None = None
    """Why there is no answer, or what is proven about the answer."""
    dropped: list[Point] = field(default_factory=list)
    """For `nearest=True`, the given cells that were changed."""
    tone_error: float | None = None
    """For a mosaic, the mean over 8x8 blocks of the distance between wanted and actual density."""
    advice: list[str] = field(default_factory=list)
    """What to try next."""
    film: Film | None = None
    """For `stabilize` with `frames`, the search as an animation."""
    _json_keys: Record = field(default_factory=dict, compare=False)

    @property
    def population(self) -> int | None:
        """That of the answer.

        >>> sl.generate(size=6, density="max").population
        18
        """
        return None if self.pattern is None else self.pattern.population

    @property
    def bounds(self) -> Rect | None:
        """Those of the answer.

        >>> sl.generate(size=2).bounds
        Rect(x=0, y=0, width=2, height=2)
        """
        return None if self.pattern is None else self.pattern.bounds

    @property
    def rle(self) -> str | None:
        """The answer as RLE.

        >>> sl.generate(size=2).rle.splitlines()[-1]
        '2o$2o!'
        """
        return None if self.pattern is None else self.pattern.rle

    def __bool__(self) -> bool:
        return self.pattern is not None

    def _summary(self) -> str:
        return f"{self.status}, {f'{self.population} cells' if self else self.explanation}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_html_(self) -> str | None:
        return None if self.pattern is None else _drawing.figure(self.pattern._repr_png_(), "png", self._summary())
