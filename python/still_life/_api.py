"""All that the package offers."""

from ._catalyze import Catalyst, Catalysts, Debris, Ship, catalyze, merge_catalysts
from ._census import Ash, Object, SoupCensus, Unsettled, census, merge_censuses
from ._check import Hint, Natural, Part, Repeats, Verdict, check
from ._conduit import Conduit, ConduitCatalyst, conduit, merge_conduits
from ._count import Census, Counts, Listed, count, merge_counts
from ._film import Film
from ._generate import Discovery, generate, soup
from ._geometry import Rect
from ._mend import complete, stabilize
from ._mosaic import mosaic
from ._native import VERSION
from ._outcome import Outcome
from ._pattern import Pattern
from ._piece import Output, Unclean
from ._reading import PatternLike, example, examples, read_each
from ._select import select
from ._shrink import Shrunk, shrink
from ._step import step
from ._waiting import Progress, Stream
from ._warning import StillLifeWarning
from ._weld import Welded, weld

__version__ = VERSION

__all__ = [
    "Ash",
    "Catalyst",
    "Catalysts",
    "Census",
    "Conduit",
    "ConduitCatalyst",
    "Counts",
    "Debris",
    "Discovery",
    "Film",
    "Hint",
    "Listed",
    "Natural",
    "Object",
    "Outcome",
    "Output",
    "Part",
    "Pattern",
    "PatternLike",
    "Progress",
    "Rect",
    "Repeats",
    "Ship",
    "Shrunk",
    "SoupCensus",
    "StillLifeWarning",
    "Stream",
    "Unclean",
    "Unsettled",
    "Verdict",
    "Welded",
    "__version__",
    "catalyze",
    "census",
    "check",
    "complete",
    "conduit",
    "count",
    "example",
    "examples",
    "generate",
    "merge_catalysts",
    "merge_censuses",
    "merge_conduits",
    "merge_counts",
    "mosaic",
    "read_each",
    "select",
    "shrink",
    "soup",
    "stabilize",
    "step",
    "weld",
]
