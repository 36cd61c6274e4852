"""Arrays in, arrays out."""

from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import bytes_of, plane_of
from ._pattern import generation_count
from ._waiting import ProgressCallback, Record, Stream

_Scalar = TypeVar("_Scalar", bound=np.generic)

# Up to here, generations one by one are done before an engine would have rearranged the cells, and before Ctrl-C could
# matter. A single generation always is.
_FEW_GENERATIONS = 32
_FEW_CELL_UPDATES = 2**26


@overload
def step(
    cells: NDArray[_Scalar],
    rule: str = ...,
    generations: int = ...,
    wrap: bool = ...,
    *,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> NDArray[_Scalar]: ...
@overload
def step(
    cells: ArrayLike,
    rule: str = ...,
    generations: int = ...,
    wrap: bool = ...,
    *,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> NDArray[Any]: ...
def step(
    cells: ArrayLike,
    rule: str = "Life",
    generations: int = 1,
    wrap: bool = False,
    *,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The cells so many generations later, in a new array of the same shape and dtype.

    `cells` is indexed `[y, x]`, and holds only 0 and 1. With `wrap`, opposite edges are joined. Without it, all outside
    the array stays dead; for the open plane, use `Pattern.run`. A rule's suffix, such as ":K64*,32", gives the array
    another of Golly's grids. At the `timeout`, `TimeoutError` is raised.

    >>> blinker = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    >>> sl.step(blinker)
    array([[0, 1, 0],
           [0, 1, 0],
           [0, 1, 0]])
    >>> soup = np.random.default_rng(1).random((64, 64)) < 0.5
    >>> sl.step(soup, rule="HighLife", generations=1000, wrap=True).dtype
    dtype('bool')
    """
    plane = plane_of("the array", cells)
    now = bytes_of("the array", plane)
    # A numpy integer would overflow in its own few bits.
    generations = int(generations) if isinstance(generations, np.integer) else generations
    is_few = generations == 1 or (0 <= generations <= _FEW_GENERATIONS and now.size * generations <= _FEW_CELL_UPDATES)
    if is_few and ":" not in rule:
        later = _native.step(now, rule, bool(wrap), generations)
    else:
        waiting = {"timeout": timeout, "progress": progress, "threads": threads}
        later = _run(now, rule, generation_count("generations", generations), wrap, waiting)
    if later.dtype is plane.dtype:
        return later
    return later.view(plane.dtype) if plane.itemsize == 1 else later.astype(plane.dtype)


def _run(cells: NDArray[np.uint8], rule: str, generations: str, wrap: bool, waiting: Record) -> NDArray[np.uint8]:
    height, width = cells.shape
    plain_rule, _, grid = rule.partition(":")
    if cells.size == 0:
        return _native.step(cells, plain_rule, False, 0)
    if wrap or not grid:
        rule = f"{plain_rule}:{'T' if wrap else 'P'}{width},{height}"
    pattern = _native.from_masks([cells, None, None], rule, None)
    if ":" not in pattern.rule() or pattern.frame()[2:] != (width, height):
        raise ValueError(f"the array, {width}x{height}, differs in size from the grid of rule {rule}")
    options = {"pattern": pattern, "generations": generations, **waiting}
    for later in Stream[NDArray[np.uint8]]._start("sample", options, lambda found: found["pattern"]):
        return later
    raise TimeoutError(f"the run was stopped before generation {generations}")
