"""What patterns and soups leave."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict, Unpack, overload

from ._arguments import Path, ShardLike
from ._drawing import Theme
from ._keywords import options_of
from ._pattern import Pattern
from ._reading import PatternLike, file_of, source_of
from ._results import maker, result_of
from ._waiting import ProgressCallback, Record, Stream


class Object(NamedTuple):
    """The copies of one object. A list of these is a table that `pandas.DataFrame` takes.

    >>> sl.census("3o$bo!").objects
    [Object(apgcode='xp2_7', name='blinker', count=4, population=3, period=2, samples=None)]
    """

    apgcode: str | None
    """None if it leans on the edge of a finite grid, or goes right round one."""
    name: str | None
    count: int  # type: ignore[assignment]  # The JSON key, which hides the method of a tuple.
    population: int | None
    """In its smallest phase. None, as `period` is, for what grows."""
    period: int | None
    samples: list[str] | None
    """In a census of soups, the ids of the first that leave it, up to ten."""


@dataclass(frozen=True, kw_only=True)
class Ash:
    """What one pattern or one soup leaves.

    >>> ash = sl.census("r-pentomino")
    >>> ash.settles, ash.lifespan, ash.objects[0].name
    (True, 1103, 'block')
    """

    rule: str
    settles: bool
    fate: Literal["settles", "grows", "explodes", "spreads", "churns", "unknown"]
    """There are objects only if it settles or grows."""
    lifespan: int | None
    objects: list[Object]
    """The commonest first."""
    id: str | None
    """Of a soup."""
    pattern: Pattern | None
    """The soup, if it was found with `find`."""


class Unsettled(NamedTuple):
    """The soups that could be neither settled nor classified.

    >>> sl.census(soups=2, root="k_", rule="B2/S").unsettled
    Unsettled(count=2, samples=['k_0', 'k_1'])
    """

    count: int  # type: ignore[assignment]  # As for `Object`.
    samples: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class SoupCensus:
    """What many soups leave. If it was cut short, it is the census of those before `next`.

    >>> sl.census(soups=100, root="k_")
    <SoupCensus: 100 C1 soups in B3/S23>
    """

    rule: str
    symmetry: str
    root: str | None
    """None, as `start` and `next` are, for a sum of soups that do not follow each other."""
    start: int | None
    soups: int
    next: int | None
    objects: list[Object]
    """The commonest first."""
    unsettled: Unsettled
    explodes: bool
    """Whether the run gave up, because most soups do not settle."""
    _json_keys: Record = field(default_factory=dict, compare=False)

    def draw(self, format: Literal["png", "svg"] = "png", *, theme: Theme = "dark") -> bytes:
        """A sheet of the objects with their counts.

        >>> sl.census(soups=10).draw("svg")[:4]
        b'<svg'
        """
        return self._alone().draw(format, theme=theme)

    def write(self, path: Path, format: str | None = None, *, theme: Theme = "dark") -> None:
        """Writes a table (.csv, .json), a haul (.txt), a sheet (.png, .svg) or the objects (.rle).

        >>> census = sl.census(soups=10)
        >>> census.write("haul.txt")
        >>> sl.merge_censuses(["haul.txt"]) == census
        True
        """
        self._alone().write(path, format, theme=theme)

    def _alone(self) -> Stream[Record]:
        keys = {**self._json_keys, "shard": None}
        return Stream[Record]._start("census", {"merge": [json.dumps(keys).encode()]}, dict)

    def __repr__(self) -> str:
        return f"<SoupCensus: {self.soups:,} {self.symmetry} soups in {self.rule}>"


class _Keywords(TypedDict, total=False):
    rule: str | None
    timeout: float | None
    progress: ProgressCallback | None
    threads: int | None


class _SoupKeywords(_Keywords, total=False):
    root: str | None
    start: int | None
    symmetry: str | None
    shard: ShardLike | None


@overload
def census(pattern: PatternLike, *, wrap: bool = ..., **keywords: Unpack[_Keywords]) -> Ash: ...
@overload
def census(*, soups: int, each: Literal[False] = ..., **keywords: Unpack[_SoupKeywords]) -> SoupCensus: ...
@overload
def census(*, soups: int, each: Literal[True], **keywords: Unpack[_SoupKeywords]) -> Stream[Ash]: ...
@overload
def census(
    *, find: PatternLike, count: int | None = ..., soups: int | None = ..., **keywords: Unpack[_SoupKeywords]
) -> Stream[Ash]: ...
def census(
    pattern: PatternLike | None = None,
    *,
    rule: str | None = None,
    wrap: bool = False,
    soups: int | None = None,
    root: str | None = None,
    start: int | None = None,
    symmetry: str | None = None,
    each: bool = False,
    find: PatternLike | None = None,
    count: int | None = None,
    shard: ShardLike | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Ash | SoupCensus | Stream[Ash]:
    """The objects that a pattern or an array leaves, or that so many of Catagolue's `soups` do.

    With `each`, it returns a stream of the soups one by one; with `find`, of the first `count` that leave that object.

    >>> cells = np.zeros((8, 8), bool)
    >>> cells[0, [0, 1, 7]] = True
    >>> [each.name for each in sl.census(cells, wrap=True).objects]
    ['blinker']
    >>> next(sl.census(find="xs8_6996", root="k_shared")).id
    'k_shared9'
    """
    options = options_of(census, locals())
    for name in ("pattern", "find"):
        if options[name] is not None:
            options[name] = source_of(options[name], rule)
    if pattern is None and not each and find is None:
        return _soups(options)
    stream = Stream[Ash]._start("census", options, maker(Ash))
    return stream if pattern is None else next(stream)


def _soups(options: Record) -> SoupCensus:
    (record,) = Stream[Record]._start("census", options, dict)
    return result_of(SoupCensus, record)


def merge_censuses(censuses: Iterable[SoupCensus | Path]) -> SoupCensus:
    """The sum of censuses of one rule and symmetry: shards, other runs, their JSON files, or apgsearch's hauls.

    A soup that would be counted twice is refused, and so is a missing shard.

    >>> sl.merge_censuses(sl.census(soups=30, root="k_", shard=(i, 3)) for i in (1, 2, 3)).soups
    30
    """
    files = [
        json.dumps(each._json_keys).encode() if isinstance(each, SoupCensus) else file_of(each) for each in censuses
    ]
    return _soups({"merge": files or [b""]})
