"""Every public name has an example, and the examples, the manual's Python and the tour all run."""

import doctest
import inspect
import re
import runpy
import warnings
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import still_life as sl
from still_life._piece import ListedPiece


def documented():
    yield "still_life", sl
    for name in sl.__all__:
        item = getattr(sl, name)
        if inspect.isfunction(item) or inspect.isclass(item):
            yield name, item
        owners = [each for each in getattr(item, "__mro__", ()) if each is item or each is ListedPiece]
        for member, value in (pair for owner in owners for pair in vars(owner).items()):
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property | classmethod)):
                yield f"{name}.{member}", value


@pytest.mark.parametrize(("name", "item"), list(documented()), ids=[name for name, _ in documented()])
def test_its_example_runs(name, item):
    test = doctest.DocTestParser().get_doctest(item.__doc__ or "", {"np": np, "sl": sl}, name, None, 0)
    assert test.examples, f"{name} has no example"
    with warnings.catch_warnings():
        assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual_runs(root, page):
    blocks = re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.MULTILINE | re.DOTALL)
    assert blocks or page == "README.md"
    Path("page.py").write_text("\n".join(blocks))
    runpy.run_path("page.py", run_name="__main__")


def test_the_tour_draws_its_picture(root, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr("sys.argv", ["tour.py", "tour.png"])
    runpy.run_path(root / "python/examples/tour.py", run_name="__main__")
    assert len(Image.open("tour.png").getcolors(2**24)) > 3
