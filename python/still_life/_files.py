"""Whole files, in and out."""

import os
import stat

from ._arguments import Path


def save(path: Path, content: bytes) -> None:
    """Replaces the file only once all of it is written, through gzip if its name says so."""
    if os.fspath(path).lower().endswith(".gz"):
        import gzip

        # Higher levels take several times as long over a soup, for a few percent.
        content = gzip.compress(content, compresslevel=3, mtime=0)
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    if mode is not None and not stat.S_ISREG(mode):
        # A device or a pipe must be written to, and not replaced.
        with open(path, "wb") as device:
            device.write(content)
        return
    if mode is not None and not mode & stat.S_IWUSR:
        raise PermissionError(f"cannot write {os.fspath(path)}: it is read-only")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".still-life-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(content)
        if mode is not None:
            os.chmod(draft, stat.S_IMODE(mode))
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
