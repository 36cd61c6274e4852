import os
from collections.abc import Sequence
from typing import Any, Final, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Handle",
    "Job",
    "Reader",
    "catalyze",
    "command",
    "complete",
    "count",
    "densest",
    "discover",
    "example",
    "example_names",
    "format_for",
    "from_masks",
    "generate",
    "mosaic",
    "open",
    "parse",
    "run",
    "sample",
    "shrink",
    "soup",
    "stabilize",
    "step",
    "sum_shards",
    "weld",
    "weld_map",
]

_Cells: TypeAlias = NDArray[np.uint8]
_Counts: TypeAlias = tuple[str, str, int, list[int], list[int]]
_Opened: TypeAlias = tuple[Handle, list[str]]
_Pair: TypeAlias = tuple[int, int]
_Path: TypeAlias = str | os.PathLike[str]
_Record: TypeAlias = dict[str, Any]
_Rect: TypeAlias = tuple[int, int, int, int]
_Sides: TypeAlias = Sequence[int]

VERSION: Final[str]

@type_check_only
class Look(TypedDict):
    cell_size: str | None
    is_light: bool
    padding: int | None
    violations: bool
    hints: bool

@type_check_only
class Engine(TypedDict):
    name: str
    memory: int | None
    vectors: str | None

@type_check_only
class Site(TypedDict):
    pattern: Handle
    margin: _Sides
    wrap: bool
    regions: Sequence[_Rect]
    only_unknown: bool

@type_check_only
class Tones(TypedDict):
    max_density: float | None
    invert: bool
    contrast: float

@type_check_only
class Limits(TypedDict):
    contact: _Pair | None
    duration: int | None
    rest: int | None
    active: int | None
    extent: _Pair | None
    bounds: _Pair | None
    population: int | None
    require: list[Handle]
    require_by: list[Handle]
    first: bool
    distinct: str | None
    count: int | None
    shard: str

@type_check_only
class Notes(TypedDict):
    warnings: list[str]
    rule: str
    wcnf: bytes | None

@final
class Handle:
    def rule(self) -> str: ...
    def population(self) -> int: ...
    def bounds(self) -> _Rect | None: ...
    def frame(self) -> _Rect: ...
    def generation(self) -> str: ...
    def name(self) -> str | None: ...
    def comments(self) -> list[str]: ...
    def live_cells(self) -> list[_Pair]: ...
    def mask(self, layer: str, area: _Rect) -> _Cells: ...
    def with_rule(self, rule: str) -> Handle: ...
    def with_frame(self, frame: _Rect) -> Handle: ...
    def described(self, name: str | None, comments: Sequence[str], generation: str) -> Handle: ...
    def translated(self, dx: int, dy: int) -> Handle: ...
    def turned(self, turn: str) -> Handle: ...
    def wrapped(self, width: int, height: int) -> Handle: ...
    def with_live_fixed(self) -> Handle: ...
    def freed(self) -> Handle: ...
    def plain(self) -> Handle: ...
    def write(self, format: str) -> tuple[bytes, list[str]]: ...
    def draw(self, format: str, look: Look) -> bytes: ...
    def check(self, hints: bool) -> _Record: ...

@final
class Job:
    def start(self, threads: int, export: bool) -> Notes: ...
    def advance(self, threads: int, slice: float) -> tuple[bool, _Record, list[_Record]]: ...
    def finish(self, threads: int) -> _Record: ...

@final
class Reader:
    def __new__(cls, path: _Path, rule: str | None) -> Self: ...
    def read(self) -> _Opened | None: ...

def command(arguments: Sequence[str]) -> int: ...
def step(cells: _Cells, rule: str, wrap: bool, generations: int) -> _Cells: ...
def from_masks(layers: Sequence[_Cells | None], rule: str, at: _Pair | None) -> Handle: ...
def sample(pattern: Handle, window: _Rect, first: str, every: str, engine: Engine) -> Job: ...
def format_for(path: _Path) -> str: ...
def open(name: _Path, rule: str | None) -> _Opened: ...
def parse(file: bytes, rule: str | None) -> _Opened: ...
def example(name: str) -> Handle | None: ...
def example_names() -> list[str]: ...
def run(pattern: Handle, generations: str, engine: Engine) -> Job: ...
def soup(site: Site, density: float, seed: int) -> _Opened: ...
def stabilize(site: Site, method: str, noise: float, symmetry: str, seed: int) -> Job: ...
def complete(site: Site, first: bool, nearest: bool, symmetry: str, seed: int) -> Job: ...
def generate(site: Site, density: float | None, strict: bool, symmetry: str, seed: int) -> Job: ...
def densest(site: Site, symmetry: str, seed: int) -> Job: ...
def discover(site: Site, count: int, density: float | None, strict: bool, symmetry: str, seed: int) -> Job: ...
def mosaic(
    subject: bytes | tuple[str, bytes | None] | NDArray[np.float32],
    size: tuple[int, int | None],
    tones: Tones,
    rule: str,
    seed: int,
) -> Job: ...
def count(cells: int, rule: str, shard: str, list: bool) -> Job: ...
def sum_shards(shards: Sequence[_Counts]) -> _Counts: ...
def shrink(
    site: Site, inset: _Sides, generations: int | None, minimize: Sequence[str], symmetry: str, all: bool, seed: int
) -> Job: ...
def weld(patterns: tuple[Handle, Handle], turn: str, at: _Pair, timeout: float, margin: _Sides, seed: int) -> Job: ...
def weld_map(patterns: tuple[Handle, Handle], turn: str | None, timeout: float, margin: _Sides, seed: int) -> Job: ...
def catalyze(file: bytes, rule: str | None, room: _Sides | None, regions: Sequence[_Rect], limits: Limits) -> Job: ...
