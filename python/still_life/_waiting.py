"""From a function's keywords to a running job, and its results as they come."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, Self, TypeAlias, TypeVar

from . import _native
from ._arguments import Path, as_json, whole_or_none
from ._drawing import Theme, look
from ._files import save
from ._warning import warn

Record: TypeAlias = dict[str, Any]
_Item = TypeVar("_Item")

_PROGRESS_INTERVAL = 0.05
_MAX_THREADS = 1024

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.before_fork, after_in_child=_native.after_fork_in_child)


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


class _Callbacks:
    """What the native half calls while a job runs."""

    warn = staticmethod(warn)

    def __init__(self, make: Callable[[Record], object], progress: ProgressCallback | None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function that takes a Progress, not {progress!r}")
        self._make = make
        self._progress = progress
        self._last_report = -_PROGRESS_INTERVAL

    def convert(self, keys: bytes, cells: object) -> object:
        return self._make({**json.loads(keys), "pattern": cells})

    def goes_on(self, values: tuple[Any, ...], is_last: bool) -> bool:
        progress = Progress(*values)
        if self._progress is None or (abs(progress.elapsed - self._last_report) < _PROGRESS_INTERVAL and not is_last):
            return True
        self._last_report = progress.elapsed
        try:
            self._progress(progress)
        except StopIteration:
            return False
        return True


class Stream(_native.Job[_Item], Iterator[_Item]):
    """A lazy iterator over a job's results. The job works only while you wait for the next.

    After Ctrl-C it can be asked again, and goes on where it was. Threads may share it. To stop early, just drop it.

    >>> still_lifes = sl.generate(size=3, count=100, seed=1)
    >>> sorted(each.apgcode for each in still_lifes)
    ['xs4_252', 'xs4_33', 'xs5_253', 'xs6_356']
    >>> still_lifes.count, still_lifes.status, still_lifes.exhaustive
    (4, 'exhausted', True)
    """

    @classmethod
    def _start(
        cls, job: str, keywords: Mapping[str, Any], make: Callable[[Record], _Item], film: Record | None = None
    ) -> Self:
        """The keywords are the request's options, besides `progress`, `threads` and `export`."""
        options = dict(keywords)
        callbacks = _Callbacks(make, options.pop("progress", None))
        threads = whole_or_none("threads", options.pop("threads", None), 1, _MAX_THREADS) or 0
        export = options.pop("export", None)
        attachments: list[Any] = []
        request = (job, as_json(options, attachments), attachments)
        drawn_seed = int.from_bytes(os.urandom(8)) >> 11
        stream = cls(request, drawn_seed, None if film is None else as_json(film), threads, callbacks)
        if export is not None:
            save(export, stream._export())
        return stream

    def _reported(self, key: str) -> Any:
        """None until the end."""
        return json.loads(self._report() or "{}").get(key)

    def _ending(self) -> Record:
        """The list's last object, which is empty until the end."""
        return self._reported("ending") or {}

    @property
    def status(self) -> Literal["running", "done", "exhausted", "undecided"]:
        """At the end: as many as were asked for; proven to be all; or neither, as after a timeout.

        >>> still_lifes = sl.generate(size=8, count=2)
        >>> still_lifes.status, len(list(still_lifes)), still_lifes.status
        ('running', 2, 'done')
        """
        if self._report() is None:
            return "running"
        if self._reported("exhaustive"):
            return "exhausted"
        return "done" if self._reported("is_satisfied") else "undecided"

    @property
    def exhaustive(self) -> bool:
        """Whether the stream has ended with a proof that it has left nothing out.

        >>> welds = sl.weld("eater-1", "eater-1")
        >>> welds.exhaustive
        False
        """
        return self.status == "exhausted"

    @property
    def summary(self) -> str:
        """Once it has ended, what the command would say of it.

        >>> still_lifes = sl.generate(size=2, count=2)
        >>> len(list(still_lifes)), still_lifes.summary
        (1, 'exhausted: the board has run out of new ones; it has exactly 1 still life')
        """
        return "\n".join(self._reported("summary") or [])

    @property
    def advice(self) -> list[str]:
        """Once it has ended, what to try next.

        >>> catalysts = sl.catalyze("glider", contact=1, active=0)
        >>> list(catalysts), "try a wider" in catalysts.advice[-1]
        ([], True)
        """
        return list(self._reported("advice") or [])

    def draw(
        self,
        format: Literal["png", "svg"] = "png",
        *,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> bytes:
        """Works to the end, and draws all the results: a sheet of them, or a map of welds.

        >>> sl.catalyze("glider", contact=1, active=2).draw("svg")[:4]
        b'<svg'
        """
        content, warnings = self._overview(format, None, look(cell_size, theme, padding))
        warn(warnings)
        return content

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> None:
        """Works to the end, and writes all the results to one file, as the command's `-o` does.

        The results that have not been asked for yet can still be.

        >>> catalysts = sl.catalyze("glider", contact=1, active=2)
        >>> catalysts.write("found.json")
        >>> len(list(sl.read_each("found.json"))) == len(list(catalysts))
        True
        """
        content, warnings = self._overview(format, path, look(cell_size, theme, padding))
        warn(warnings)
        save(path, content)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.status}, {self.count} so far>"


def only_record(job: str, keywords: Mapping[str, Any], film: Record | None = None) -> Record:
    """The result of a job that has one, with the report's `advice` and any `film`."""
    stream = Stream[Record]._start(job, keywords, dict, film)
    (record,) = stream
    return {**record, "advice": stream.advice, "film": stream._film()}
