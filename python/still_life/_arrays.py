"""From whatever array a user has to the rows of bytes that the library takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_BYTE = np.dtype(np.uint8)


def plane_of(name: str, cells: ArrayLike) -> NDArray[Any]:
    """An array of two dimensions, with the dtype that it had."""
    array = np.asarray(cells)
    if array is not cells and isinstance(cells, np.ndarray) and np.any(getattr(cells, "mask", False)):
        raise ValueError(f"{name} has masked values, which are neither alive nor dead; fill them first")
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, not {array.ndim}: its shape is {array.shape}")
    return array


def bytes_of(name: str, plane: NDArray[Any]) -> NDArray[np.uint8]:
    """It may be the array itself. If it was of bytes already, the library checks them as it packs them."""
    if plane.dtype is _BYTE:
        return np.ascontiguousarray(plane)
    if plane.dtype.char in "B?":
        view = np.ascontiguousarray(plane).view(np.uint8)
        # A true may be any byte but 0: Pillow's is 255.
        return np.minimum(view, 1) if plane.dtype.char == "?" and view.max(initial=0) > 1 else view
    if plane.dtype.kind not in "iuf":
        raise ValueError(f"{name} must be bool, integer or float, not {plane.dtype}")
    alive = plane == 1
    if np.count_nonzero(alive) != np.count_nonzero(plane):
        y, x = np.unravel_index(np.argmax((plane != 0) & ~alive), plane.shape)
        raise ValueError(f"a cell must be 0 or 1, but the one at ({x}, {y}) is {plane[y, x]!s}")
    return np.ascontiguousarray(alive).view(np.uint8)
