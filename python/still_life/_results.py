"""From a job's JSON to the classes that users see. Each class's annotations say how its keys are read."""

import dataclasses
import functools
import types
import typing
from collections.abc import Callable
from typing import Any, TypeVar

from ._pattern import Pattern
from ._waiting import Record

_Result = TypeVar("_Result")
_NOT_JSON = ("pattern", "advice", "film")


def result_of(kind: type[_Result], record: Record) -> _Result:
    """Keys that the class lacks are passed over. Its fields that have neither a key nor a default are None."""
    readers, required = _fields(typing.cast("type", kind))
    values = {name: read(record[name]) for name, read in readers.items() if record.get(name) is not None}
    if "_json_keys" in readers:
        values["_json_keys"] = {key: value for key, value in record.items() if key not in _NOT_JSON}
    return kind(**{**dict.fromkeys(required), **values})


def maker(kind: type[_Result]) -> Callable[[Record], _Result]:
    return functools.partial(result_of, kind)


@functools.cache
def _fields(kind: Any) -> tuple[dict[str, Callable[[Any], Any]], list[str]]:
    readers = {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}
    if not dataclasses.is_dataclass(kind):
        return readers, [name for name in readers if name not in kind._field_defaults]
    fields = dataclasses.fields(kind)
    return readers, [each.name for each in fields if each.default is each.default_factory is dataclasses.MISSING]


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return _reader(parts[0])
    if origin is list:
        read = _reader(parts[0])
        return lambda values: [None if value is None else read(value) for value in values]
    if origin is dict and parts[0] is int:
        return lambda values: {int(key): value for key, value in values.items()}
    if origin is tuple:
        return tuple
    if hint is Pattern:
        return lambda cells: Pattern.parse(cells) if isinstance(cells, str) else Pattern._of(cells)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return lambda value: result_of(hint, value if isinstance(value, dict) else _named(hint, value))
    return lambda value: value


def _named(kind: Any, values: list[Any]) -> Record:
    return dict(zip(_fields(kind)[0], values, strict=True))
