"""One still life that does the work of two."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import overload

from ._arguments import Path
from ._geometry import MarginLike, Point
from ._keywords import names_of, options_of
from ._outcome import Outcome
from ._pattern import Pattern, Turn
from ._piece import Output
from ._reading import PieceLike
from ._results import maker, result_of
from ._shrink import Objective
from ._waiting import ProgressCallback, Stream, only_record


@dataclass(frozen=True, kw_only=True, repr=False)
class Welded(Outcome):
    """An outcome of `weld`, for one placement of the second piece. Its `pattern` is the weld alone.

    >>> welded = sl.weld("eater-1", "eater-1", turn="ccw", at=(12, -3))
    >>> welded.needed, [reaction.run(100) == welded.pattern for reaction in welded.reactions]
    (True, [True, True])
    """

    turn: Turn
    at: Point
    needed: bool = True
    """False if the pieces work as they lie."""
    reactions: list[Pattern] = field(default_factory=list)
    """The weld with the active cells of each reaction of both pieces. Empty if there is no weld."""
    outputs: list[Output | None] = field(default_factory=list)
    """The signal that comes out of each."""

    def _summary(self) -> str:
        return f"turn {self.turn} at {self.at}, {super()._summary()}{'' if self.needed else ', no weld needed'}"


@overload
def weld(
    first: PieceLike,
    second: PieceLike,
    *,
    at: Point,
    turn: Turn | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    margin: MarginLike | None = ...,
    rule: str | None = ...,
    seed: int | None = ...,
    export: Path | None = ...,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> Welded: ...
@overload
def weld(
    first: PieceLike,
    second: PieceLike,
    *,
    at: None = ...,
    turn: Turn | None = ...,
    minimize: Objective | Sequence[Objective] = ...,
    margin: MarginLike | None = ...,
    rule: str | None = ...,
    seed: int | None = ...,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> Stream[Welded]: ...
def weld(
    first: PieceLike,
    second: PieceLike,
    *,
    at: Point | None = None,
    turn: Turn | None = None,
    minimize: Objective | Sequence[Objective] = (),
    margin: MarginLike | None = None,
    rule: str | None = None,
    seed: int | None = None,
    export: Path | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Welded | Stream[Welded]:
    """The smallest still life on which each of two pieces does what it does on its own.

    A piece is a pattern that settles, such as an eater with its glider or an oscillator, or any result that has
    `reactions`. The first stays where it is. The second is given its `turn` about (0, 0), and is then moved by `at`.
    Without `at`, it returns a stream with an outcome for every close placement, in the one turn given or in all eight.
    The `timeout`, 10 seconds by default, is for each placement.

    >>> sl.weld("eater-1", "eater-1", turn="ccw", at=(12, -3))
    <Welded: turn ccw at (12, -3), optimal, 24 cells>
    >>> next(each for each in sl.weld("eater-1", "eater-1", turn="half") if each and each.needed).turn
    'half'
    """
    options = options_of(weld, locals(), "first", "second")
    options["minimize"] = names_of(minimize)
    if at is None:
        return Stream[Welded]._start("weld", options, maker(Welded))
    return result_of(Welded, only_record("weld", options))
