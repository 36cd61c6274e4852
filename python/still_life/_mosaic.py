"""Still lifes that look like a picture or a word."""

import os
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Grey, Path
from ._geometry import SizeLike
from ._keywords import options_of
from ._outcome import Outcome
from ._reading import file_of
from ._results import result_of
from ._waiting import ProgressCallback, only_record

# The shares of red, green and blue in lightness, from ITU-R BT.709.
_LUMA = (0.2126, 0.7152, 0.0722)


def mosaic(
    image: Path | bytes | ArrayLike | None = None,
    *,
    text: str | None = None,
    font: Path | None = None,
    size: SizeLike | None = None,
    invert: bool = False,
    contrast: float | Literal["none", "equalise"] | None = None,
    max_density: float | None = None,
    rule: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Outcome:
    """A still life that looks like an image or a `text`. Live cells are the light parts, or with `invert` the dark.

    The image is a PNG, JPEG, GIF or WebP file, its bytes, a Pillow image, or an array as matplotlib takes it: grey, RGB
    or RGBA, with floats from 0 to 1 or integers from 0 to 255 (to 65535 for uint16). `size` is the width in cells (400),
    and the height follows; on a board of (width, height) the picture is centred. `contrast` runs from 0, which keeps the
    grey values, through 1, which equalises them and is the default, to 2. `max_density` is that of the lightest parts.

    >>> ramp = np.tile(np.linspace(0, 1, 100), (50, 1))
    >>> cells = np.asarray(sl.mosaic(ramp, size=64, seed=1).pattern)
    >>> cells.shape, bool(cells[:, :32].sum() < cells[:, 32:].sum())
    ((32, 64), True)
    >>> sl.mosaic(text="Hi", size=80).status
    'still'
    """
    options = options_of(mosaic, locals())
    options["font"] = None if font is None else file_of(font)
    if isinstance(image, str | os.PathLike):
        options["image"] = file_of(image)
    elif not isinstance(image, bytes | None):
        options["image"] = Grey(_grey(image, background=1.0 if invert else 0.0))
    return result_of(Outcome, only_record("mosaic", options))


def _grey(image: ArrayLike, background: float) -> NDArray[np.float32]:
    """Lightness from 0 to 1. What is transparent becomes the background."""
    if hasattr(image, "convert") and getattr(image, "mode", "L")[0] not in "IF":
        # A Pillow image's own array may be of a palette's numbers, or of inks.
        image = image.convert("RGBA")
    array = np.asarray(image)
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (1, 2, 3, 4)):
        raise ValueError(f"an image's shape must be (height, width), or that with up to 4 channels, not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise ValueError(f"an image must be bool, integer or float, not {array.dtype}")
    white = 1 if array.dtype.kind in "bf" else 65535 if array.dtype.char == "H" else 255
    strays = array[~((array >= 0) & (array <= white))]
    if strays.size > 0:
        raise ValueError(f"the values of a {array.dtype} image must be from 0 to {white}, but one is {strays[0]!s}")
    channels = np.atleast_3d(array).astype(np.float32) / np.float32(white)
    grey = channels[..., 0] if channels.shape[2] < 3 else sum(channels[..., i] * luma for i, luma in enumerate(_LUMA))
    if channels.shape[2] in (2, 4):
        grey = grey * channels[..., -1] + background * (1 - channels[..., -1])
    return np.asarray(np.clip(grey, 0, 1), dtype=np.float32)
