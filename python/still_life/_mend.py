"""Making a given pattern still."""

from typing import Literal

from . import _native
from ._arguments import Path, probability, seed_or_drawn
from ._geometry import MarginLike, RegionsLike
from ._outcome import Outcome
from ._pattern import Fix
from ._reading import PatternLike, pattern_of
from ._site import Free, site_of
from ._waiting import ProgressCallback, Waiter
from ._warning import warn


def stabilize(
    pattern: PatternLike,
    *,
    method: Literal["fast", "classic", "exact"] = "fast",
    noise: float = 1 / 3,
    symmetry: str = "C1",
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix = "marked",
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
    export: Path | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Outcome:
    """Toggles free cells until the board is still, staying close to the pattern. There is no `margin` by default.

    "classic" is the algorithm of Paul Callahan's applet. "exact" makes the fewest toggles, with a proof, and has 10
    seconds by default. `noise` runs from 0, always the best toggle, to 1, any toggle near a violation.

    >>> cells = np.random.default_rng(1).random((40, 40)) < 0.5
    >>> still = np.asarray(sl.stabilize(cells, rule="HighLife", seed=1).pattern)
    >>> np.array_equal(sl.step(still, "HighLife"), still)
    True
    >>> sl.stabilize("2o$o!", method="exact").changed
    1
    """
    source, seed = pattern_of(pattern, rule), seed_or_drawn(seed)
    site = site_of(source, margin, 0, wrap, fix, region, free)
    waiter = Waiter(timeout, progress, threads, optimises=method == "exact")
    ending = waiter.wait(_native.stabilize(site, method, probability("noise", noise), symmetry, seed), export)
    outcome = Outcome._of(ending, waiter.rule, seed, source)
    if source.population > 0 and outcome.population == 0 and export is None:
        warn(["the drawing came back empty; give it room with a margin, or keep its cells with complete()"])
    return outcome


def complete(
    pattern: PatternLike,
    *,
    first: bool = False,
    nearest: bool = False,
    symmetry: str = "C1",
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix = "marked",
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
    export: Path | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Outcome:
    """Adds as few cells as possible to make a pattern still, or proves that none will do. The `margin` is 6 by default.

    `first` stops at a first good completion; otherwise there are 10 seconds by default. With `nearest`, a drawing that
    cannot be completed first loses as few cells as possible, which the outcome lists as `dropped`.

    >>> sl.check(sl.complete("2o$obo!").pattern).name
    'boat'
    >>> len(sl.complete("3o$3o!", nearest=True).dropped)
    2
    """
    source, seed = pattern_of(pattern, rule), seed_or_drawn(seed)
    site = site_of(source, margin, 6, wrap, fix, region, free)
    waiter = Waiter(timeout, progress, threads, optimises=nearest or not first)
    ending = waiter.wait(_native.complete(site, bool(first), bool(nearest), symmetry, seed), export)
    return Outcome._of(ending, waiter.rule, seed, source)
