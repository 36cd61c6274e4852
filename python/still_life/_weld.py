"""One still life that does the work of two."""

from dataclasses import dataclass
from typing import TypeAlias, overload

from . import _native
from ._arguments import Path, seed_or_drawn
from ._catalyze import Catalyst
from ._geometry import MarginLike, Point, margin_of, point_of
from ._outcome import Outcome
from ._pattern import Pattern, Turn
from ._reading import PatternLike, pattern_of
from ._waiting import OPTIMISING_TIMEOUT, ProgressCallback, Record, Stream, Waiter, seconds

PieceLike: TypeAlias = PatternLike | Catalyst


@dataclass(frozen=True, kw_only=True, repr=False)
class Welded(Outcome):
    """An outcome of `weld`, for one placement of the second piece. Its `pattern` is the weld alone.

    >>> welded = sl.weld("eater-1", "eater-1", turn="ccw", at=(12, -3))
    >>> welded.needed, [reaction.run(100) == welded.pattern for reaction in welded.reactions]
    (True, [True, True])
    """

    turn: Turn
    at: Point
    needed: bool
    """False if the pieces work as they lie."""
    reactions: list[Pattern]
    """The weld with each piece's active cells. Empty if there is no weld."""

    def _summary(self) -> str:
        return f"turn {self.turn} at {self.at}, {super()._summary()}{'' if self.needed else ', no weld needed'}"


@overload
def weld(
    first: PieceLike,
    second: PieceLike,
    *,
    at: Point,
    turn: Turn | None = ...,
    margin: MarginLike = ...,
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
    margin: MarginLike = ...,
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
    margin: MarginLike = 4,
    rule: str | None = None,
    seed: int | None = None,
    export: Path | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Welded | Stream[Welded]:
    """The smallest still life on which each of two pieces does what it does on its own.

    A piece is a pattern that settles, such as an eater with its glider or an oscillator, or a `Catalyst`. The first
    stays where it is. The second is given its `turn` about (0, 0), and is then moved by `at`. Without `at`, it returns
    a stream with an outcome for every close placement, in the one turn given or in all eight. The `timeout`, 10 seconds
    by default, is for each placement.

    >>> sl.weld("eater-1", "eater-1", turn="ccw", at=(12, -3))
    <Welded: turn ccw at (12, -3), optimal, 24 cells>
    >>> next(each for each in sl.weld("eater-1", "eater-1", turn="half") if each and each.needed).turn
    'half'
    """
    pieces, room, drawn = (_piece(first, rule), _piece(second, rule)), margin_of(margin), seed_or_drawn(seed)
    waiter = Waiter(None if at is None else timeout, progress, threads, optimises=at is not None)

    def welded(found: Record) -> Welded:
        return Welded._of(
            {**found, "reactions": [Pattern._of(each) for each in found["reactions"]]}, waiter.rule, drawn
        )

    limit = seconds(timeout, OPTIMISING_TIMEOUT)
    if at is not None:
        job = _native.weld(pieces, turn or "none", point_of("at", at), limit, room, drawn)
        return welded(waiter.wait(job, export))
    if export is not None:
        raise ValueError("export writes the problem of one placement; give at")
    waiter.start(_native.weld_map(pieces, turn, limit, room, drawn))
    return Stream(waiter, welded)


def _piece(source: PieceLike, rule: str | None) -> _native.Handle:
    if isinstance(source, Catalyst):
        # The marks tell its background from what the reaction leaves.
        board = source.reaction.board
        fixed = source.pattern.to_numpy(board)
        source = Pattern.from_numpy(source.reaction.to_numpy(), source.rule, at=(board.x, board.y), fixed=fixed)
    return pattern_of(source, rule)._handle
