"""Pictures, for files and for notebooks."""

from typing import Literal, TypeAlias

from . import _native
from ._arguments import as_json

Theme: TypeAlias = Literal["dark", "light"]

PICTURE_FORMATS = ("png", "svg", "gif")
# In a notebook, a picture is about the first of these across, in pixels, and never more than the second.
_WANTED_SIDE = 400
_LARGEST_SIDE = 800
_LARGEST_CELL = 20


def look(cell_size: float | str | None, theme: Theme, padding: int | None) -> str:
    size = None if cell_size is None else str(cell_size).removesuffix(".0")
    return as_json({"cell_size": size, "theme": theme, "padding": padding})


def thumbnail(pattern: _native.Handle) -> bytes:
    """A PNG that suits a notebook, however large the pattern."""
    side = max(pattern.frame()[2:]) + 2
    pixels = min(-(-_WANTED_SIDE // side), _LARGEST_CELL)
    cell_size = str(pixels) if side <= _LARGEST_SIDE else f"1/{-(-side // _LARGEST_SIDE)}"
    return pattern.draw("png", look(cell_size, "dark", 1 if side <= _WANTED_SIDE else 0), False, False)


def figure(picture: bytes, format: str, caption: str) -> str:
    """A picture over a caption, as HTML."""
    import base64
    import html

    source = f"data:image/{format};base64,{base64.b64encode(picture).decode()}"
    caption = html.escape(caption)
    return f'<div><img src="{source}" alt="{caption}"><br><code>{caption}</code></div>'
