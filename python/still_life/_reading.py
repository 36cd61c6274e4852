"""All that can stand for a pattern."""

import json
import os
import pathlib
from collections.abc import Iterator
from typing import Any, Literal, Protocol, TypeAlias

from numpy.typing import ArrayLike

from . import _native
from ._arguments import Path, one_of
from ._pattern import Pattern
from ._warning import warn

PatternLike: TypeAlias = Pattern | Path | ArrayLike


class _Result(Protocol):
    @property
    def rle(self) -> str | None: ...


PieceLike: TypeAlias = PatternLike | _Result


def is_file_text(source: str) -> bool:
    """Whether a string is the content of a file, and not a name. An existing file wins."""
    return ("\n" in source or source.endswith("!")) and not os.path.isfile(source)


def pattern_of(source: PatternLike, rule: str | None = None) -> Pattern:
    if isinstance(source, Pattern):
        return source if rule is None else source.replace(rule=rule)
    if isinstance(source, bytes) or (isinstance(source, str) and is_file_text(source)):
        return Pattern.parse(source, rule=rule)
    if isinstance(source, str | os.PathLike):
        return Pattern.read(source, rule=rule)
    if source is None:
        raise TypeError("the pattern is None; an outcome has no pattern if it is impossible or undecided")
    if hasattr(source, "pattern"):
        raise TypeError(f"a {type(source).__name__} is not a pattern; give its .pattern")
    return Pattern.from_numpy(source, "Life" if rule is None else rule)


def source_of(source: Any, rule: str | None = None) -> str | bytes | _native.Handle:
    """A request's input. It reads files itself, since they need not be patterns alone."""
    if isinstance(source, str) and is_file_text(source):
        return source.encode()
    if isinstance(source, str | os.PathLike):
        return file_of(source)
    if getattr(source, "reactions", None):
        return json_of(source)
    return source if isinstance(source, bytes) else pattern_of(source, rule)._handle


def json_of(result: Any) -> bytes:
    """A result or a pattern as the line that the command would print for it."""
    return json.dumps({**getattr(result, "_json_keys", {}), "rle": result.rle}).encode() + b"\n"


def file_of(path: Path) -> str | bytes:
    """Its name, or its content if the name is no Unicode, which JSON cannot hold."""
    name = os.fsdecode(path)
    return name if name.encode(errors="replace").decode() == name else pathlib.Path(name).read_bytes()


def examples() -> list[str]:
    """The names of the built-in examples.

    >>> sl.examples()[:3]
    ['replicator', 'block', 'beehive']
    """
    return _native.example_names()


def example(name: str) -> Pattern:
    """A built-in example, with its rule.

    >>> sl.example("replicator")
    <Pattern 'replicator': 12 cells in 5x5, B36/S23>
    """
    handle = _native.example(name)
    if handle is None:
        raise ValueError(f"there is no example {name!r}; there are {', '.join(examples())}")
    return Pattern._of(handle)


def read_each(path: Path, *, rule: str | None = None, errors: Literal["raise", "warn"] = "raise") -> Iterator[Pattern]:
    """Every pattern of a file, lazily: a list of apgcodes, pattern files one after another, or the command's JSON.

    With `errors="warn"`, a bad pattern is reported and the rest go on.

    >>> with open("codes.txt", "w") as file:
    ...     print("xs4_33", "xs6_696", sep="\\n", file=file)
    >>> [pattern.population for pattern in sl.read_each("codes.txt")]
    [4, 6]
    """
    one_of("errors", errors, ("raise", "warn"))
    return _patterns(_native.Reader(path, rule), os.fspath(path), errors == "warn")


def _patterns(reader: _native.Reader, label: str, goes_on: bool) -> Iterator[Pattern]:
    while True:
        try:
            opened = reader.read()
        except ValueError as error:
            if not goes_on:
                raise
            warn([str(error)])
        else:
            if opened is None:
                return
            yield Pattern._of(opened[0], (f"{label}: {warning}" for warning in opened[1]))
