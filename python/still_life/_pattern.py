"""What files hold."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _drawing, _native
from ._arguments import Path, one_of, whole, whole_or_none
from ._arrays import bytes_of, plane_of
from ._drawing import Theme
from ._files import save
from ._geometry import Point, Rect, RectLike, SizeLike, point_of, rect_of, size_of
from ._waiting import ProgressCallback, Stream, only_record
from ._warning import warn

if TYPE_CHECKING:
    from ._film import Film

Turn: TypeAlias = Literal["none", "cw", "half", "ccw", "flip-x", "flip-y", "transpose", "antitranspose"]
Fix: TypeAlias = Literal["marked", "live", "none"]
Engine: TypeAlias = Literal["auto", "dense", "tiles", "hashlife"]
TextFormat: TypeAlias = Literal["rle", "mc", "cells", "life105", "life106", "apgcode"]
PictureFormat: TypeAlias = Literal["png", "svg", "gif"]

# More live cells than this are compared and pickled as a tree, which may be all that can hold them.
_MOST_CELLS_AS_RUNS = 2**24
_MAX_GENERATIONS = 2**1024


class Pattern:
    """Cells on the open plane or a finite grid, with their rule, marks, name, comments and generation.

    A pattern never changes, and may be huge and sparse. It draws itself in Jupyter, converts with `np.asarray`, and
    pickles. Two are equal if they have the same rule and grid, and the same cells and marks in the same places.
    `Pattern(source)` takes all that the functions do: an array, a file, an apgcode, an example or a file's text.

    >>> blinker = sl.Pattern("blinker")
    >>> blinker
    <Pattern 'blinker': 3 cells in 3x1, B3/S23>
    >>> blinker.run(1) == blinker, blinker.run(2) == blinker
    (False, True)
    >>> np.asarray(blinker)
    array([[1, 1, 1]], dtype=uint8)
    """

    __slots__ = ("_handle", "_hash")
    __module__ = "still_life"
    _handle: _native.Handle
    _hash: int | None

    def __init__(self, source: Pattern | Path | ArrayLike, *, rule: str | None = None) -> None:
        from ._reading import pattern_of

        self._handle, self._hash = pattern_of(source, rule)._handle, None

    @classmethod
    def _of(cls, handle: _native.Handle, warnings: Iterable[str] = ()) -> Pattern:
        warn(warnings)
        pattern = cls.__new__(cls)
        pattern._handle, pattern._hash = handle, None
        return pattern

    @classmethod
    def from_numpy(
        cls,
        cells: ArrayLike,
        rule: str = "Life",
        *,
        at: Point | None = None,
        wrap: bool = False,
        fixed: ArrayLike | None = None,
        unknown: ArrayLike | None = None,
    ) -> Pattern:
        """The cells of an array, indexed `[y, x]`, whose top left corner is `at` (0, 0), or which becomes a torus.

        `fixed` and `unknown` are masks of the same shape: the cells that searches leave alone, and the dead ones that
        are left for a search to decide (History state 2).

        >>> sl.Pattern.from_numpy(np.ones((2, 2)), "HighLife", at=(5, -1)).bounds
        Rect(x=5, y=-1, width=2, height=2)
        """
        alive = bytes_of("the array", plane_of("the array", cells))
        masks = {
            name: bytes_of(name, plane_of(name, mask))
            for name, mask in (("fixed", fixed), ("unknown", unknown))
            if mask is not None
        }
        for name, mask in masks.items():
            if mask.shape != alive.shape:
                raise ValueError(f"{name} must have the shape of the cells, {alive.shape}, not {mask.shape}")
        if "unknown" in masks and np.any(masks["unknown"] & (alive | masks.get("fixed", alive))):
            raise ValueError("an unknown cell can be neither alive nor fixed")
        if wrap and at is not None:
            raise ValueError("a torus has a place of its own; give either at or wrap")
        corner = None if at is None else point_of("at", at)
        pattern = cls._of(_native.from_masks([alive, masks.get("fixed"), masks.get("unknown")], rule, corner))
        return pattern.wrap() if wrap else pattern

    @classmethod
    def read(cls, path: Path, *, rule: str | None = None) -> Pattern:
        """Reads a file in any format, gzipped or not. `rule` overrides the file's, but keeps its grid.

        >>> sl.example("eater").write("eater.cells")
        >>> sl.Pattern.read("eater.cells").population
        7
        """
        handle, warnings = _native.open(path, rule)
        return cls._of(handle, (f"{path}: {warning}" for warning in warnings))

    @classmethod
    def parse(cls, text: str | bytes, *, rule: str | None = None) -> Pattern:
        """Reads the content of a file in any format, or an apgcode.

        >>> sl.Pattern.parse("2o$2o!") == sl.Pattern.parse("OO\\nOO\\n")
        True
        """
        return cls._of(*_native.parse(text.encode() if isinstance(text, str) else text, rule))

    @property
    def rule(self) -> str:
        """The rule with any grid, as Golly writes it.

        >>> sl.example("replicator").wrap(64).rule
        'B36/S23:T64,64'
        """
        return self._handle.rule()

    @property
    def population(self) -> int:
        """The number of live cells.

        >>> sl.example("replicator").run(2**60).population
        8321499136
        """
        return self._handle.population()

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the live cells, if there are any.

        >>> sl.Pattern("x = 9, y = 9\\n$b2o!").bounds
        Rect(x=1, y=1, width=2, height=1)
        """
        bounds = self._handle.bounds()
        return bounds and Rect(*bounds)

    @property
    def board(self) -> Rect:
        """A finite grid, or else the rectangle that the file or the array had, grown to hold the cells.

        >>> sl.Pattern("x = 9, y = 9\\n$b2o!").board
        Rect(x=0, y=0, width=9, height=9)
        """
        return Rect(*self._handle.frame())

    @property
    def generation(self) -> int:
        """The file's own generation, plus those run.

        >>> sl.example("glider").run(4).run(3).generation
        7
        """
        return int(self._handle.generation())

    @property
    def name(self) -> str | None:
        """The name that the file gave. `check` knows the common names.

        >>> sl.Pattern("#N Two\\n2o!").name
        'Two'
        """
        return self._handle.name()

    @property
    def comments(self) -> tuple[str, ...]:
        """The file's comments, a line each.

        >>> sl.Pattern("#C It dies.\\n2o!").comments
        ('It dies.',)
        """
        return tuple(self._handle.comments())

    @property
    def rle(self) -> str:
        """The pattern as RLE, in the History form of its rule if it has marks.

        >>> sl.Pattern([[1, 1, 1]]).rle
        '#CXRLE Pos=0,0\\nx = 3, y = 1, rule = B3/S23\\n3o!\\n'
        """
        return self.to_text()

    def live_cells(self) -> list[Point]:
        """The (x, y) of each live cell, in reading order.

        >>> sl.example("blinker").live_cells()
        [(0, 0), (1, 0), (2, 0)]
        """
        return self._handle.live_cells()

    def to_numpy(
        self,
        region: RectLike | None = None,
        *,
        dtype: DTypeLike = np.uint8,
        layer: Literal["alive", "fixed", "unknown"] = "alive",
    ) -> NDArray[Any]:
        """A new array, indexed `[y, x]`, of the `board` or of any `region`: (x, y, width, height).

        >>> sl.example("blinker").to_numpy((-1, 0, 5, 1), dtype=bool)
        array([[False,  True,  True,  True, False]])
        """
        area = self.board if region is None else rect_of("region", region, least_side=0)
        return self._handle.mask(layer, area).astype(dtype, copy=False)

    def to_text(self, format: TextFormat = "rle") -> str:
        """The content of a pattern file.

        >>> sl.example("glider").to_text("apgcode").strip()
        'xq4_153'
        """
        content, warnings = self._handle.write(format)
        warn(warnings)
        return content.decode()

    def draw(
        self,
        format: PictureFormat = "png",
        *,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
        violations: bool = False,
        hints: bool = False,
    ) -> bytes:
        """The content of a picture file. `cell_size` is in pixels; a fraction such as 1/4 shades by density.

        >>> sl.example("glider").draw("svg", theme="light", violations=True)[:4]
        b'<svg'
        """
        return self._handle.draw(format, _drawing.look(cell_size, theme, padding), bool(violations), bool(hints))

    def write(
        self,
        path: Path,
        format: TextFormat | PictureFormat | None = None,
        *,
        plain: bool = False,
        cell_size: float | None = None,
        theme: Theme = "dark",
        padding: int | None = None,
    ) -> None:
        """Writes a file, whole or not at all. `plain` leaves out the marks; the other options are for pictures.

        The extension picks the format: .rle, .mc, .cells, .lif, .l06 or .apg, each also with .gz; .png, .svg or .gif.

        >>> sl.example("glider-gun").write("gun.mc.gz")
        >>> sl.example("glider-gun").write("gun.png", cell_size=8)
        """
        name, handle = format or _native.format_for(path), self._handle.plain() if plain else self._handle
        if name in _drawing.PICTURE_FORMATS:
            save(path, handle.draw(name, _drawing.look(cell_size, theme, padding), False, False))
        else:
            content, warnings = handle.write(name)
            warn(warnings)
            save(path, content)

    def run(
        self,
        generations: int,
        *,
        engine: Engine | None = None,
        memory: int | None = None,
        vectors: str | None = None,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
        threads: int | None = None,
    ) -> Pattern:
        """The pattern so many generations later, up to 2**1024. The engine may take `memory` bytes, 1 GiB by default.

        At the `timeout`, it warns and returns the generation that it has reached.

        >>> sl.example("r-pentomino").run(1103).population
        116
        """
        return self._of(only_record("run", _run_options(locals()))["pattern"])

    def film(
        self,
        generations: int,
        *,
        frames: int | None = None,
        engine: Engine | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
        threads: int | None = None,
    ) -> Film:
        """A run as an animation, of at most so many `frames` (256) at even intervals.

        >>> [frame.generation for frame in sl.example("glider").film(8, frames=3).frames]
        [0, 4, 8]
        """
        options = _run_options(locals())
        from ._film import Film

        handles, shows_violations = only_record("run", options, film={"frames": options.pop("frames")})["film"]
        return Film([self._of(handle) for handle in handles], shows_violations)

    def frames(
        self,
        region: RectLike | None = None,
        *,
        every: int = 1,
        count: int | None = None,
        engine: Engine | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
        threads: int | None = None,
    ) -> Iterator[NDArray[np.uint8]]:
        """Arrays of the `board` or of a `region`: now, and after `every` so many generations of one run.

        Cells go on evolving outside the region. Without a `count` there is no end.

        >>> [int(frame.sum()) for frame in sl.example("replicator").frames((-20, -20, 45, 45), every=12, count=4)]
        [12, 24, 24, 48]
        """
        options = _run_options({**locals(), "every": generation_count("every", every, least=1), "generations": 0})
        samples = Stream[NDArray[np.uint8]]._start("sample", options, lambda found: found["pattern"])
        return itertools.islice(samples, whole_or_none("count", count))

    def translate(self, dx: int, dy: int) -> Pattern:
        """The pattern moved to the right and down, with its marks and its board.

        >>> sl.example("glider").translate(1, 1) == sl.example("glider").run(4)
        True
        """
        return self._of(self._handle.translated(*point_of("the offset", (dx, dy))))

    def turn(self, turn: Turn) -> Pattern:
        """The pattern turned or reflected about the cell (0, 0), as `weld` turns a piece.

        >>> sl.example("blinker").turn("ccw").live_cells()
        [(0, -2), (0, -1), (0, 0)]
        """
        return self._of(self._handle.turned(turn))

    def wrap(self, size: SizeLike | None = None) -> Pattern:
        """The pattern centred on a torus of this (width, height), or of its board's size.

        >>> torus = sl.example("glider").wrap(10)
        >>> torus.run(40) == torus
        True
        """
        width, height = size_of("size", (max(self.board.width, 1), max(self.board.height, 1)) if size is None else size)
        return self._of(self._handle.wrapped(width, height))

    def fix(self, which: Fix = "live") -> Pattern:
        """The pattern with its live cells fixed as well, or with "none" fixed. `from_numpy` takes any mask.

        >>> sl.example("block").fix().to_numpy(layer="fixed").tolist()
        [[1, 1], [1, 1]]
        """
        one_of("fix", which, ("marked", "live", "none"))
        if which == "marked":
            return self
        return self._of(self._handle.with_live_fixed() if which == "live" else self._handle.freed())

    def plain(self) -> Pattern:
        """The pattern with no marks: just live and dead cells.

        >>> sl.example("block").fix().plain() == sl.example("block")
        True
        """
        return self._of(self._handle.plain())

    def replace(
        self,
        *,
        rule: str | None = None,
        board: RectLike | None = None,
        name: str | None = None,
        comments: str | Iterable[str] | None = None,
        generation: int | None = None,
    ) -> Pattern:
        """The same cells with something else changed. A rule with no suffix keeps the grid; a name of "" is none.

        >>> sl.example("block").replace(rule="HighLife", name="Mine", board=(-1, -1, 4, 4))
        <Pattern 'Mine': 4 cells in 2x2, B36/S23>
        """
        handle = self._handle if rule is None else self._handle.with_rule(rule)
        if board is not None:
            handle = handle.with_frame(rect_of("board", board, least_side=0))
        if (name, comments, generation) != (None, None, None):
            lines = comments.splitlines() if isinstance(comments, str) else comments
            handle = handle.described(
                self.name if name is None else name or None,
                list(self.comments if lines is None else lines),
                generation_count("generation", self.generation if generation is None else generation),
            )
        return self._of(handle)

    def _cells_file(self) -> bytes:
        """The rule, the cells and their marks, and nothing else. Equal patterns give equal bytes."""
        bare = self._handle.described(None, [], "0").with_frame((0, 0, 0, 0))
        return bare.write("rle" if self.population <= _MOST_CELLS_AS_RUNS else "mc")[0]

    def __or__(self, other: Pattern) -> Pattern:
        """The cells and marks of both, each in its place. They must have the same rule.

        >>> (sl.Pattern("herschel") | sl.Pattern("block").fix().translate(6, -9)).population
        11
        """
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(self._handle.joined(other._handle))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        is_alike = (self.population, self.bounds, self.rule) == (other.population, other.bounds, other.rule)
        return self is other or (is_alike and self._cells_file() == other._cells_file())

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._cells_file())
        return self._hash

    def __getstate__(self) -> tuple[Any, ...]:
        return self._cells_file(), tuple(self.board), self.name, self.comments, self.generation

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        file, board, name, comments, generation = state
        self._handle = _native.parse(file, None)[0].with_frame(board).described(name, comments, str(generation))
        self._hash = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern keeps its cells as bits, so an array of them is always a copy")
        return self.to_numpy(dtype=np.uint8 if dtype is None else dtype)

    def __repr__(self) -> str:
        name, bounds = "" if self.name is None else f" {self.name!r}", self.bounds
        box = f" in {bounds.width}x{bounds.height}" if bounds else ""
        return f"<Pattern{name}: {self.population} cell{'' if self.population == 1 else 's'}{box}, {self.rule}>"

    def _repr_png_(self) -> bytes:
        return _drawing.thumbnail(self._handle)


def generation_count(name: str, value: int, least: int = 0) -> str:
    """The library takes numbers of any size as text."""
    if isinstance(value, int) and value > _MAX_GENERATIONS:
        raise ValueError(f"{name} must be at most 2**1024")
    return str(whole(name, value, least, _MAX_GENERATIONS))


def _run_options(arguments: dict[str, Any]) -> dict[str, Any]:
    options = {**arguments, "generations": generation_count("generations", arguments["generations"])}
    options["pattern"] = options.pop("self")._handle
    return options
