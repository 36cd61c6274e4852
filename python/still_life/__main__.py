"""The `still-life` command, which is also `python -m still_life`."""

import signal
import sys

from ._native import command


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit code."""
    # Python's own handler only takes a note for Python code, of which none will run.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["still-life", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
