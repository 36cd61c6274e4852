"""A function's arguments as a request's options. Their defaults and checks are the request's, in the library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._arguments import Path
from ._geometry import MarginLike, RegionsLike
from ._pattern import Fix
from ._reading import file_of, is_file_text, source_of
from ._waiting import ProgressCallback, Record, Stream

Free: TypeAlias = Literal["history"] | None


class SearchKeywords(TypedDict, total=False):
    """The keywords that searches share, for the overloads of those that may also return a stream."""

    symmetry: str | None
    margin: MarginLike | None
    rule: str | None
    wrap: bool
    fix: Fix | None
    region: RegionsLike | None
    free: Free
    seed: int | None
    timeout: float | None
    progress: ProgressCallback | None
    threads: int | None


def options_of(function: Callable[..., object], arguments: Mapping[str, Any], *patterns: str) -> Record:
    """`arguments` are the function's `locals()` as it starts, and `patterns` names those that are patterns."""
    options = dict(arguments)
    for name, default in (function.__kwdefaults__ or {}).items():
        if default is False:
            options[name] = bool(options[name])
    for name in patterns:
        options[name] = source_of(options[name], options.get("rule"))
    if options.get("region") is not None:
        options["region"] = _regions(options["region"])
    return options


def listed(value: Any) -> list[Any]:
    """For a keyword that takes one value or several."""
    return list(value) if isinstance(value, list | tuple | Stream) else [] if value is None else [value]


def names_of(names: str | Sequence[str]) -> Sequence[str]:
    """For a keyword that takes a list of names, or one string with commas."""
    return names.split(",") if isinstance(names, str) else names


def sources_of(given: Any) -> list[Any]:
    """For a keyword that takes several patterns, or one string of names. The commas of a file's text part nothing."""
    is_names = isinstance(given, str) and not is_file_text(given)
    return [source_of(each) for each in (names_of(given) if is_names else listed(given))]


def generation_span(span: int | tuple[int, int] | range | None) -> int | tuple[int, int] | None:
    if not isinstance(span, range):
        return span
    if span.step != 1:
        raise ValueError(f"contact must be generations in a row, not {span}")
    return span.start, span.stop - 1


def shard_files(shards: Iterable[Stream[Any] | Path]) -> list[str | bytes]:
    """A stream is first taken to its end."""
    files = [each._overview("json", None, "{}")[0] if isinstance(each, Stream) else file_of(each) for each in shards]
    return files or [b""]


def _regions(given: Any) -> Any:
    is_list = isinstance(given, Iterable) and all(isinstance(each, Iterable) for each in given)
    if is_list and len(given) == 0:
        raise ValueError("region has no rectangle; give None to let every cell change")
    return given if is_list else [given]
