"""Rectangles, and the ways to give a place, a size or a margin."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ._arguments import whole

Point: TypeAlias = tuple[int, int]
SizeLike: TypeAlias = int | tuple[int, int] | str
MarginLike: TypeAlias = int | Sequence[int]
RectLike: TypeAlias = Sequence[int]
RegionsLike: TypeAlias = RectLike | Sequence[RectLike]

_COORDINATE_LIMIT = 2**62
_MAX_SIDE = 2**32 - 1


class Rect(NamedTuple):
    """A rectangle of cells, from its top left corner. x grows to the right and y downwards.

    >>> sl.example("glider").run(4).bounds
    Rect(x=1, y=1, width=3, height=3)
    """

    x: int
    y: int
    width: int
    height: int


def _numbers(name: str, value: Any, form: str) -> list[Any]:
    numbers = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    if len(numbers) != form.count(",") + 1:
        raise ValueError(f"{name} must be {form}, not {value!r}")
    return numbers


def _coordinate(name: str, value: int) -> int:
    return whole(name, value, -_COORDINATE_LIMIT, _COORDINATE_LIMIT)


def point_of(name: str, value: Sequence[int]) -> Point:
    x, y = _numbers(name, value, "(x, y)")
    return _coordinate(name, x), _coordinate(name, y)


def rect_of(name: str, value: RectLike, least_side: int = 1) -> Rect:
    x, y, *sides = _numbers(name, value, "(x, y, width, height)")
    width, height = (whole(f"a side of {name}", side, least_side, _COORDINATE_LIMIT - 1) for side in sides)
    return Rect(_coordinate(name, x), _coordinate(name, y), width, height)


def size_of(name: str, value: SizeLike) -> tuple[int, int]:
    sides: Any = value
    if isinstance(value, str):
        sides = [int(side) if side.strip().isdecimal() else None for side in value.lower().split("x")]
        if None in sides or len(sides) > 2:
            raise ValueError(f"{name} must be a number of cells such as 64, or a pair such as (80, 40), not {value!r}")
        sides = sides[0] if len(sides) == 1 else sides
    width, height = _numbers(name, sides, "(width, height)") if isinstance(sides, Iterable) else (sides, sides)
    return whole(name, width, 1, _MAX_SIDE), whole(name, height, 1, _MAX_SIDE)
