"""Counting all small still lifes."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, overload

from . import _native
from ._arguments import MAX_U32, ShardLike, one_of, shard_text, whole
from ._pattern import Pattern
from ._waiting import ProgressCallback, Record, Stream, Waiter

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


def _counts(rule: str, shard: str, branches: int, strict: list[int], pseudo: list[int]) -> Counts:
    return Counts(
        rule, len(strict) - 1, shard, branches, dict(enumerate(strict[1:], 1)), dict(enumerate(pseudo[1:], 1))
    )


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
        return _counts(*self._ending["counts"]) if self._ending and self._ending["counts"] else None


@overload
def count(
    cells: int,
    *,
    rule: str = ...,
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
    rule: str = ...,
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
    rule: str = "Life",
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
    one_of("only", only, ("strict", "pseudo", None))
    if only is not None and not list:
        raise ValueError("only chooses what is listed; add list=True")
    job = _native.count(whole("cells", cells, most=MAX_U32), rule, shard_text(shard), bool(list))
    waiter = Waiter(timeout, progress, threads)
    if not list:
        if (counts := waiter.wait(job)["counts"]) is None:
            raise TimeoutError("the count was cut short, so there are no totals")
        return _counts(*counts)
    waiter.start(job)
    canonical_rule = _native.from_masks([None] * 3, rule, None).rule()

    def listed(found: Record) -> Listed | None:
        return Listed(rule=canonical_rule, **found) if only in (None, found["kind"]) else None

    return Census(waiter, listed)


def merge_counts(shards: Iterable[Counts]) -> Counts:
    """The sum of all the shards of one count. One that is missing, repeated or of another count is refused.

    >>> sl.merge_counts(sl.count(9, shard=(i, 3)) for i in (1, 2, 3)).strict == sl.count(9).strict
    True
    """

    def column(counts: dict[int, int]) -> list[int]:
        return [0, *counts.values()]

    given = [(each.rule, each.shard, each.branches, column(each.strict), column(each.pseudo)) for each in shards]
    return _counts(*_native.sum_shards(given))
