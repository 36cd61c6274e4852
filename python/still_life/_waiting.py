"""The one loop that waits for a job: it owns the clock, the progress callback and the decision to stop."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._arguments import Path, whole_or_none
from ._files import save
from ._warning import warn

Record: TypeAlias = dict[str, Any]
_Item = TypeVar("_Item")

OPTIMISING_TIMEOUT = 10.0
_SLICE = 0.1
_MAX_THREADS = 1024


class Progress(NamedTuple):
    """How far a job has come. A job leaves `None` in the fields that mean nothing for it.

    A `progress` callback is given one about ten times a second. If it raises `StopIteration`, the job ends as it would
    at its `timeout`, with the best that it has.

    >>> def good_enough(progress):
    ...     if progress.best is not None:
    ...         raise StopIteration
    >>> sl.complete("heart", progress=good_enough, timeout=600).status in ("feasible", "optimal")
    True
    """

    elapsed: float
    """The seconds that the job has worked."""
    fraction: float | None
    """The share of the work done, from 0 to 1."""
    steps: int | None
    """The toggles made."""
    violations: int | None
    """The violations left."""
    best: int | None
    """The population of the best answer so far, or its toggles if those are minimised."""
    lower_bound: int | None
    """No answer is smaller than this."""
    detail: str | None
    """Anything else, in a few words."""


ProgressCallback: TypeAlias = Callable[[Progress], object]


def seconds(timeout: float | None, default: float) -> float:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, such as 10 or 0.5, not {timeout!r}")
    return default if timeout is None else float(timeout)


class Waiter:
    """Takes one job from its start to its end. Only the time in which the job works counts for the timeout."""

    def __init__(
        self, timeout: float | None, progress: ProgressCallback | None, threads: int | None, optimises: bool = False
    ) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function that takes a Progress, not {progress!r}")
        self._timeout = seconds(timeout, OPTIMISING_TIMEOUT if optimises else math.inf)
        self._progress = progress
        self._threads = whole_or_none("threads", threads, 1, _MAX_THREADS) or 0
        self._elapsed = 0.0
        self._next_report = 0.0
        self._found: list[Record] = []
        self.rule = ""
        self.is_finished = False
        self.is_over = False

    def start(self, job: _native.Job, export: Path | None = None) -> None:
        """With `export`, the problem is written there in place of being solved."""
        notes = job.start(self._threads, export is not None)
        self._job, self.rule = job, notes["rule"]
        warn(notes["warnings"])
        if export is not None:
            save(export, notes["wcnf"] or b"")
            self.is_over = True

    def advance(self) -> list[Record]:
        """Does a slice of the work, and returns its results. If the callback fails, they come with the next."""
        before = time.monotonic()
        length = min(_SLICE, max(self._timeout - self._elapsed, 0))
        self.is_finished, progress, found = self._job.advance(self._threads, length)
        self._found += found
        self._elapsed += time.monotonic() - before
        is_over = self.is_finished or self._elapsed >= self._timeout
        if self._progress is not None and (is_over or self._elapsed >= self._next_report):
            self._next_report = self._elapsed + _SLICE / 2
            try:
                self._progress(Progress(elapsed=self._elapsed, **progress))
            except StopIteration:
                is_over = True
        self.is_over = is_over
        found, self._found = self._found, []
        return found

    def finish(self) -> Record:
        return self._job.finish(self._threads)

    def wait(self, job: _native.Job, export: Path | None = None) -> Record:
        self.start(job, export)
        while not self.is_over:
            self.advance()
        return self.finish()


class Stream(Iterator[_Item]):
    """A lazy iterator over a job's results. The job works only while you wait for the next.

    After Ctrl-C it can be asked again, and goes on where it was. To stop early, just drop it.

    >>> still_lifes = sl.generate(size=3, count=100, seed=1)
    >>> sorted(each.apgcode for each in still_lifes)
    ['xs4_252', 'xs4_33', 'xs5_253', 'xs6_356']
    >>> still_lifes.count, still_lifes.status, still_lifes.exhaustive
    (4, 'exhausted', True)
    """

    count: int
    """The results that have been handed over."""
    status: Literal["running", "done", "exhausted", "undecided"]
    """At the end: as many as were asked for; proven to be all; or neither, as after a timeout."""

    def __init__(self, waiter: Waiter, convert: Callable[[Record], _Item | None]) -> None:
        self._waiter = waiter
        self._convert = convert
        self._in_hand: deque[Record] = deque()
        self._ending: Record | None = None
        self.count = 0
        self.status = "running"

    @property
    def exhaustive(self) -> bool:
        """Whether the stream has ended with a proof that it has left nothing out.

        >>> welds = sl.weld("eater-1", "eater-1")
        >>> welds.exhaustive
        False
        """
        return self.status == "exhausted"

    def __next__(self) -> _Item:
        while self._in_hand or self._ending is None:
            if self._in_hand:
                if (item := self._convert(self._in_hand.popleft())) is not None:
                    self.count += 1
                    return item
            elif self._waiter.is_over:
                self._ending = self._finish()
                self._in_hand.extend(self._ending.pop("rest", ()))
            else:
                self._in_hand.extend(self._waiter.advance())
        if self._ending.get("exhaustive"):
            self.status = "exhausted"
        else:
            self.status = "done" if self._ending.get("is_satisfied") else "undecided"
        raise StopIteration

    def _finish(self) -> Record:
        return self._waiter.finish()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.status}, {self.count} so far>"
