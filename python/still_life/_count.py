"""Counting all small still lifes."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, overload

from ._arguments import Path, ShardLike
from ._keywords import options_of
from ._pattern import Pattern
from ._reading import file_of
from ._results import maker, result_of
from ._waiting import ProgressCallback, Record, Stream

Kind: TypeAlias = Literal["strict", "pseudo"]


class Counts(NamedTuple):
    """How many still lifes there are, up to rotation and reflection. `_asdict()` gives the command's JSON.

    >>> sl.count(8).strict
    {1: 0, 2: 0, 3: 0, 4: 2, 5: 1, 6: 5, 7: 4, 8: 9}
    """

    rule: str
    cells: int
    shard: str
    branches: int
    """The number of branches that were dealt to the shards, which tells one way of splitting from another."""
    strict: dict[int, int]
    """From a number of cells to the strict still lifes that have so many."""
    pseudo: dict[int, int]


class Listed(NamedTuple):
    """A still life that `count` has found.

    >>> list(sl.count(8, list=True, only="pseudo"))
    [Listed(kind='pseudo', apgcode='xs8_rr', rule='B3/S23')]
    """

    kind: Kind
    apgcode: str
    rule: str

    @property
    def pattern(self) -> Pattern:
        """Its cells.

        >>> next(sl.count(4, list=True)).pattern.population
        4
        """
        return Pattern.parse(self.apgcode, rule=self.rule)


class Census(Stream[Listed]):
    """The stream that `count` returns with `list=True`. Its order is not fixed.

    >>> census = sl.count(6, list=True)
    >>> len(list(census)), census.exhaustive
    (8, True)
    """

    @property
    def counts(self) -> Counts | None:
        """The totals, once the whole count has been done.

        >>> census = sl.count(6, list=True)
        >>> codes = [each.apgcode for each in census]
        >>> census.counts.strict[6]
        5
        """
        return result_of(Counts, self._ending()) if "strict" in self._ending() else None


@overload
def count(
    cells: int,
    *,
    rule: str | None = ...,
    list: Literal[False] = ...,
    shard: ShardLike | None = ...,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> Counts: ...
@overload
def count(
    cells: int,
    *,
    rule: str | None = ...,
    list: Literal[True],
    only: Kind | None = ...,
    shard: ShardLike | None = ...,
    timeout: float | None = ...,
    progress: ProgressCallback | None = ...,
    threads: int | None = ...,
) -> Census: ...
def count(
    cells: int,
    *,
    rule: str | None = None,
    list: bool = False,
    only: Kind | None = None,
    shard: ShardLike | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Counts | Census:
    """Counts every strict and pseudo still life of up to so many cells, at most 40.

    With `list`, it returns a stream of them, or of `only` one kind. `shard=(i, n)` does only part i, from 1, of n
    independent parts. A count that is cut short has no totals, and raises `TimeoutError`.

    >>> counts = sl.count(10, rule="HighLife")
    >>> counts.rule, counts.strict[10]
    ('B36/S23', 25)
    """
    options = options_of(count, locals())
    return Census._start("count", options, maker(Listed)) if list else _totals(options)


def _totals(options: Record) -> Counts:
    census = Census._start("count", options, maker(Listed))
    next(census, None)
    if census.counts is None:
        raise TimeoutError("the count was cut short, so there are no totals")
    return census.counts


def merge_counts(shards: Iterable[Counts | Path]) -> Counts:
    """The sum of all the shards of one count, or of their JSON files.

    One that is missing, repeated or of another count is refused.

    >>> sl.merge_counts(sl.count(9, shard=(i, 3)) for i in (1, 2, 3)).strict == sl.count(9).strict
    True
    """
    files = [json.dumps(each._asdict()).encode() if isinstance(each, Counts) else file_of(each) for each in shards]
    return _totals({"merge": files or [b""]})
