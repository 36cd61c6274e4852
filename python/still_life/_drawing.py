"""Pictures, for files and for notebooks."""

from typing import Literal, TypeAlias

from . import _native
from ._arguments import MAX_U32, one_of, whole_or_none

Theme: TypeAlias = Literal["dark", "light"]

PICTURE_FORMATS = ("png", "svg", "gif")
# In a notebook, a picture is about the first of these across, in pixels, and never more than the second.
_WANTED_SIDE = 400
_LARGEST_SIDE = 800
_LARGEST_CELL = 20


def look(
    cell_size: float | None, theme: Theme, padding: int | None, violations: bool = False, hints: bool = False
) -> "_native.Look":
    one_of("theme", theme, ("dark", "light"))
    return {
        "cell_size": None if cell_size is None else str(cell_size).removesuffix(".0"),
        "is_light": theme == "light",
        "padding": whole_or_none("padding", padding, most=MAX_U32),
        "violations": bool(violations),
        "hints": bool(hints),
    }


def thumbnail(pattern: _native.Handle) -> bytes:
    """A PNG that suits a notebook, however large the pattern."""
    side = max(pattern.frame()[2:]) + 2
    settings = look(None, "dark", 1 if side <= _WANTED_SIDE else 0)
    pixels = min(-(-_WANTED_SIDE // side), _LARGEST_CELL)
    settings["cell_size"] = str(pixels) if side <= _LARGEST_SIDE else f"1/{-(-side // _LARGEST_SIDE)}"
    return pattern.draw("png", settings)


def figure(pattern: _native.Handle, caption: str) -> str:
    """The thumbnail over a caption, as HTML."""
    import base64
    import html

    picture, caption = base64.b64encode(thumbnail(pattern)).decode(), html.escape(caption)
    return f'<div><img src="data:image/png;base64,{picture}" alt="{caption}"><br><code>{caption}</code></div>'
