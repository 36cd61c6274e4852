"""Making a given pattern still."""

from typing import Literal

from ._arguments import Path
from ._geometry import MarginLike, RegionsLike
from ._keywords import Free, options_of
from ._outcome import Outcome
from ._pattern import Fix
from ._reading import PatternLike
from ._results import result_of
from ._waiting import ProgressCallback, only_record


def stabilize(
    pattern: PatternLike,
    *,
    method: Literal["fast", "classic", "exact"] | None = None,
    noise: float | None = None,
    symmetry: str | None = None,
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix | None = None,
    region: RegionsLike | None = None,
    free: Free = None,
    seed: int | None = None,
    frames: int | None = None,
    export: Path | None = None,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
    threads: int | None = None,
) -> Outcome:
    """Toggles free cells until the board is still, staying close to the pattern. There is no `margin` by default.

    The `method` is "fast" by default. With a number of `frames`, the outcome has a `film` of the search.
    "classic" is the algorithm of Paul Callahan's applet. "exact" makes the fewest toggles, with a proof, and has 10
    seconds by default. `noise` runs from 0, always the best toggle, to 1, any toggle near a violation.

    >>> cells = np.random.default_rng(1).random((40, 40)) < 0.5
    >>> still = np.asarray(sl.stabilize(cells, rule="HighLife", seed=1).pattern)
    >>> np.array_equal(sl.step(still, "HighLife"), still)
    True
    >>> sl.stabilize("2o$o!", method="exact").changed
    1
    """
    options = options_of(stabilize, locals(), "pattern")
    del options["frames"]
    return result_of(Outcome, only_record("stabilize", options, None if frames is None else {"frames": frames}))


def complete(
    pattern: PatternLike,
    *,
    first: bool = False,
    nearest: bool = False,
    symmetry: str | None = None,
    margin: MarginLike | None = None,
    rule: str | None = None,
    wrap: bool = False,
    fix: Fix | None = None,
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
    return result_of(Outcome, only_record("complete", options_of(complete, locals(), "pattern")))
