"""Finding the good ones in a list of results."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from ._arguments import Path
from ._catalyze import Catalyst
from ._conduit import Conduit
from ._keywords import names_of, options_of
from ._pattern import Pattern
from ._reading import file_of, json_of, pattern_of
from ._results import result_of
from ._shrink import Shrunk
from ._waiting import ProgressCallback, Record, Stream
from ._weld import Welded

# Each kind of result, by a key that only it has.
_KINDS: dict[str, type[Any]] = {"history": Catalyst, "purpose": Conduit, "needed": Welded, "box": Shrunk}


def select(
    results: Iterable[Any] | Path,
    *,
    to: str | Sequence[str] = (),
    survives: bool = False,
    debris: int | None = None,
    population: int | None = None,
    sort: Literal["use", "size", "debris", "survival", "output", "repeat"] | None = None,
    count: int | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Stream[Any]:
    """A stream of the results, or of those in a JSON file, that pass a filter, best first.

    `to` names the outputs that are wanted: signals, "any", or "nothing" for an eater. `debris` and `population` are
    the most objects that may be left, and the most cells. With no filter, this is how to draw any list as a sheet.

    >>> catalysts = list(sl.catalyze("glider", contact=2, active=2))
    >>> next(sl.select(catalysts, to="nothing", sort="size")).name
    'eater 1'
    >>> sl.select(catalysts[:2]).write("two.png")
    """
    options = options_of(select, locals())
    del options["results"]
    options["to"] = names_of(to)
    if isinstance(results, str | os.PathLike):
        options["lists"] = [file_of(results)]
    else:
        found = (each if hasattr(each, "rle") else pattern_of(each) for each in results)
        lines = b"".join(json_of(each) for each in found if each.rle is not None)
        options["lists"] = [lines] if lines else []
    return Stream[Any]._start("select", options, _restored)


def _restored(record: Record) -> Any:
    for key, kind in _KINDS.items():
        if key in record:
            return result_of(kind, record)
    return Pattern._of(record["pattern"])
