"""Checks of the numbers and names that many functions take, so that an error names the argument."""

import operator
import os
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

Path: TypeAlias = str | os.PathLike[str]
ShardLike: TypeAlias = str | tuple[int, int]

MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1
_MAX_GENERATIONS = 2**1024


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


def generations_text(name: str, value: SupportsIndex, least: int = 0) -> str:
    """The library takes numbers of any size as text."""
    if isinstance(value, int) and value > _MAX_GENERATIONS:
        raise ValueError(f"{name} must be at most 2**1024")
    return str(whole(name, value, least, _MAX_GENERATIONS))


def probability(name: str, value: float) -> float:
    if isinstance(value, str) or not 0 <= value <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
    return float(value)


def one_of(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def seed_or_drawn(seed: int | None) -> int:
    """A drawn seed is below 2**53, as the command's is."""
    return int.from_bytes(os.urandom(8)) >> 11 if seed is None else whole("seed", seed)


def shard_text(shard: ShardLike | None) -> str:
    return shard if isinstance(shard, str) else "/".join(map(str, shard or (1, 1)))
