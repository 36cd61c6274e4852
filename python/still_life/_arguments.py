"""Python's values on their way to the library. An error names the argument."""

import json
import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Handle

Path: TypeAlias = str | os.PathLike[str]
ShardLike: TypeAlias = str | tuple[int, int]

MAX_U64 = 2**64 - 1


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = MAX_U64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be {f'at least {least}' if number < least else f'at most {most}'}, not {number}")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0, most: int = MAX_U64) -> int | None:
    return None if value is None else whole(name, value, least, most)


def one_of(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def as_json(options: Mapping[str, Any], attachments: list[Any] | None = None) -> str:
    """Those that are None are left out. Patterns, files and pictures go into `attachments`."""

    def plain(name: str, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        if isinstance(value, bool | int | float | str | None):
            return value
        if attachments is not None and isinstance(value, bytes | Handle | Grey):
            attachments.append(value.lightness if isinstance(value, Grey) else value)
            return {"attached": len(attachments) - 1}
        if isinstance(value, Sequence | np.ndarray):
            return [plain(name, each) for each in value]
        if isinstance(value, SupportsIndex):
            return operator.index(value)
        if isinstance(value, SupportsFloat):
            return float(value)
        raise TypeError(f"{name} cannot be {value!r}")

    return json.dumps({name: plain(name, value) for name, value in options.items() if value is not None})


class Grey(NamedTuple):
    """A picture, with values from 0 for black to 1 for white."""

    lightness: NDArray[np.float32]
