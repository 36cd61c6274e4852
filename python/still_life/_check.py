"""Whether a pattern is still, where it is not, and what it is."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._drawing import Theme, look
from ._geometry import Point, Rect, RegionsLike
from ._keywords import Free, options_of
from ._pattern import Fix, Pattern, PictureFormat
from ._reading import PatternLike
from ._results import result_of
from ._waiting import Record, Stream, only_record


class Hint(NamedTuple):
    """What toggling a free cell next to a violation would do.

    >>> min(sl.check("2o$o!", hints=True).hints, key=lambda hint: hint.delta)
    Hint(x=1, y=1, delta=-1)
    """

    x: int
    y: int
    delta: int
    """The violations after toggling it, minus those now."""


class Part(NamedTuple):
    """The copies of one strict still life within a larger one.

    >>> sl.check("2ob2o$2ob2o!").parts
    [Part(apgcode='xs4_33', name='block', population=4, count=2)]
    """

    apgcode: str | None
    name: str | None
    population: int
    count: int  # type: ignore[assignment]  # The JSON key, which hides the method of a tuple.


class Repeats(NamedTuple):
    """What an oscillator or a spaceship is.

    >>> sl.check("glider").repeats
    Repeats(period=4, moves=(1, 1), apgcode='xq4_153', name='glider')
    """

    period: int
    moves: tuple[int, int]
    apgcode: str | None
    name: str | None


class Natural(NamedTuple):
    """How often an object is left by the soups of the built-in census.

    >>> natural = sl.check("block").natural
    >>> natural.of // natural.count, sl.soup(id=natural.sample).to_numpy().shape
    (3, (16, 16))
    """

    count: int  # type: ignore[assignment]  # As for `Part`.
    of: int
    """All the objects that were counted."""
    sample: str
    """The id of a soup that leaves it."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict:
    """What `check` finds. It is true if the pattern is still.

    >>> verdict = sl.check("blinker")
    >>> bool(verdict), verdict.violations
    (False, [(1, -1), (0, 0), (2, 0), (1, 1)])
    """

    pattern: Pattern
    rule: str
    population: int
    bounds: Rect | None
    still: bool
    violations: list[Point]
    """The cells that the next generation changes, in reading order."""
    hints: list[Hint] | None
    """None unless they were asked for."""
    kind: Literal["empty", "strict", "pseudo", "quasi", "constellation"] | None
    """None if it is not still, or too large to decide."""
    symmetry: str | None
    """Of a still life, about the bounds of its live cells."""
    apgcode: str | None
    """Of a still life. That of an oscillator or a ship is under `repeats`."""
    name: str | None
    """Of a well-known still life."""
    parts: list[Part]
    """If a still life splits, the strict ones of one such split, the commonest first."""
    repeats: Repeats | None
    natural: Natural | None
    """For an object that soups in Life or HighLife have been seen to leave."""
    description: str | None
    """What it is, in one line."""
    _changeable: Record = field(default_factory=dict, compare=False)

    @property
    def rle(self) -> str:
        """The pattern that was checked, as RLE.

        >>> sl.check("xs4_33").rle.splitlines()[-1]
        '2o$2o!'
        """
        return self.pattern.rle

    def draw(
        self,
        format: PictureFormat = "png",
        *,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> bytes:
        """The content of a picture file with the violations, the fixed cells, and hints on those that may change.

        >>> sl.check("glider", region=(0, 0, 2, 2)).draw("svg")[:4]
        b'<svg'
        """
        checking = Stream[Record]._start("check", {**self._changeable, "pattern": self.pattern._handle}, dict)
        return checking._overview(format, None, look(cell_size, theme, padding))[0]

    def __bool__(self) -> bool:
        return self.still

    def __repr__(self) -> str:
        state = "still" if self.still else f"not still, {len(self.violations)} to change"
        return f"<Verdict: {state}{f'; {self.description}' if self.description else ''}>"


def check(
    pattern: PatternLike,
    *,
    hints: bool = False,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix | None = None,
    region: RegionsLike | None = None,
    free: Free = None,
) -> Verdict:
    """Says whether a pattern is still, where it is not, and what it is.

    `hints` are given for the cells that `fix`, `region` and `free` let change.

    >>> verdict = sl.check("eater")
    >>> verdict.still, verdict.kind, verdict.apgcode, verdict.name
    (True, 'strict', 'xs7_178c', 'eater 1')
    """
    options = options_of(check, locals(), "pattern")
    changeable = {"region": options["region"], "free": free}
    return result_of(Verdict, {**only_record("check", options), "_changeable": changeable})
