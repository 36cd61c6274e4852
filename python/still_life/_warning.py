"""What the command would print as a warning."""

import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class StillLifeWarning(UserWarning):
    """Something that was passed over in a file, that a format cannot hold, or that makes a result likely to disappoint.

    >>> import warnings
    >>> warnings.simplefilter("ignore", sl.StillLifeWarning)
    >>> sl.Pattern.parse("3o!\\nx = 2, y = 2\\n2o$2o!").population
    3
    """


def warn(messages: Iterable[str]) -> None:
    """Lays each warning at the door of the first caller outside this package."""
    for message in messages:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, StillLifeWarning, stacklevel=level)
