"""Bad input gets a `ValueError` that names the cause, and never a panic."""

import contextlib
import inspect
import math
import re
from pathlib import Path

import numpy as np
import pytest

import still_life as sl


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: sl.check("bad.rle"), "check bad.rle"),
        (lambda: sl.check("cut.rle.gz"), "check cut.rle.gz"),
        (lambda: sl.check("no-such-thing"), "check no-such-thing"),
        (lambda: sl.check("block", rule="B3/S23V"), "check block --rule B3/S23V"),
        (lambda: sl.stabilize("eater", symmetry="X"), "stabilize eater --symmetry X"),
        (lambda: sl.complete("blinker", symmetry="C4"), "complete blinker --symmetry C4"),
        (lambda: sl.complete("block", region=(50, 50, 1, 1)), "complete block --region 50,50,1,1"),
        (lambda: sl.generate(size=100_000), "generate --size 100000"),
        (lambda: sl.generate(size=9, rule="B0/S"), "generate --size 9 --rule B0/S"),
        (lambda: sl.generate(size=5000, count=2), "generate --size 5000 --count 2"),
        (lambda: sl.shrink("glider"), "shrink glider"),
        (lambda: sl.weld("eater-1", "replicator-eater", at=(0, 0)), "weld eater-1 replicator-eater --at 0,0"),
        (lambda: sl.count(41), "count --cells 41"),
        (lambda: sl.count(4, shard=(3, 2)), "count --cells 4 --shard 3/2"),
        (lambda: sl.catalyze("glider", duration=999), "catalyze glider --duration 999"),
        (lambda: sl.shrink("blinker", minimize="mass"), "shrink blinker --minimize mass"),
        (lambda: sl.example("block").write("a.doc"), "convert block -o a.doc"),
    ],
)
def test_the_message_is_the_commands(command, call, arguments):
    Path("bad.rle").write_text("x = 3, y = 1\n3o?!\n")
    sl.example("glider-gun").write("cut.rle.gz")
    Path("cut.rle.gz").write_bytes(Path("cut.rle.gz").read_bytes()[:-20])
    with pytest.raises(ValueError, match=r"\w+ \w+") as raised:
        call()
    done = command(*arguments.split())
    assert done.returncode == 2
    said = done.stderr.splitlines()[0].removeprefix("error: ")
    # Each names an option in its own way, before the same cause.
    assert str(raised.value) == re.sub(r"^invalid value '.*' for '--([a-z]+) <.*>'", r"\1", said)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sl.generate(), "give a size"),
        (lambda: sl.generate("block", size=4), "either a pattern or a size"),
        (lambda: sl.generate(size=(4, 0)), "size: a size must be at least 1"),
        (lambda: sl.generate(size=4, seed=-1), "seed must be at least 0"),
        (lambda: sl.generate(size=4, density=math.nan), "density: expected a number from 0 to 1"),
        (lambda: sl.generate(size=4, timeout=-1), "timeout: expected a number of seconds"),
        (lambda: sl.complete("block", margin=(1, 2)), "margin: a margin is one whole number of cells, or four"),
        (lambda: sl.complete("block", region=[]), "no rectangle"),
        (lambda: sl.complete("block", free="history", margin=1), "no room"),
        (lambda: sl.example("glidr"), "there are replicator, block"),
        (lambda: sl.mosaic(np.full((4, 4), 200.0)), "from 0 to 1, but one is 200.0"),
        (lambda: sl.mosaic(np.full((4, 4), np.nan)), "one is nan"),
        (lambda: sl.mosaic("none.png"), "none.png: No such file"),
        (lambda: sl.Pattern.from_numpy([[1]], fixed=[[1, 1]]), "shape"),
        (lambda: sl.Pattern.from_numpy([[1]], unknown=[[1]]), "neither alive nor fixed"),
        (lambda: sl.weld("eater-1", sl.example("glider"), at=(0, 0)), "the second piece"),
    ],
)
def test_a_bad_keyword_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


GLIDER = sl.example("glider")
CALLS = [
    (sl.step, {"cells": np.eye(3)}),
    (sl.soup, {"size": 4}),
    (sl.generate, {"size": 4}),
    (sl.stabilize, {"pattern": GLIDER}),
    (sl.complete, {"pattern": "blinker"}),
    (sl.shrink, {"pattern": "blinker"}),
    (sl.weld, {"first": "blinker", "second": "blinker", "at": (9, 0)}),
    (sl.catalyze, {"pattern": GLIDER, "contact": 1, "active": 1}),
    (sl.conduit, {"pattern": GLIDER, "catalysts": "block", "most": 1, "contact": 2}),
    (sl.census, {"soups": 1}),
    (sl.select, {"results": [GLIDER]}),
    (sl.check, {"pattern": GLIDER, "hints": True}),
    (sl.count, {"cells": 4}),
    (sl.mosaic, {"image": np.eye(4), "size": 8}),
    (sl.Pattern.from_numpy, {"cells": np.eye(3)}),
    (GLIDER.run, {"generations": 1}),
    (GLIDER.translate, {"dx": 0, "dy": 0}),
    *((method, {}) for method in (GLIDER.frames, GLIDER.to_numpy, GLIDER.draw, GLIDER.wrap, GLIDER.replace)),
]
NUMBERS = [0, -1, 2**32 - 1, 2**62 - 1, -(2**62), 2**64 - 1, 2**64]
EXTREMES = [
    *NUMBERS,
    *((number, number) for number in NUMBERS),
    *((number, number, 1, 1) for number in NUMBERS),
    *((0, 0, number, number) for number in NUMBERS),
    *[(2**62 - 1,) * 4, math.nan, math.inf, 1e-300, "", "\0é", (), np.zeros((0, 3))],
]


@pytest.mark.filterwarnings("ignore::still_life.StillLifeWarning")
@pytest.mark.parametrize(("function", "usual"), CALLS, ids=[function.__name__ for function, _ in CALLS])
def test_no_extreme_value_is_met_with_a_panic(function, usual, capfd):
    parameters = inspect.signature(function).parameters
    names = {name for name, each in parameters.items() if each.default is not False} - {"export", "threads"}
    no_wait = {"timeout": 0} if "timeout" in names else {}
    for name in sorted(names - {"timeout"}):
        for value in EXTREMES:
            print(name, repr(value))
            with contextlib.suppress(ValueError, TypeError, TimeoutError):
                result = function(**{**usual, **no_wait, name: value})
                if function == GLIDER.frames:
                    next(result, None)
    assert "panicked" not in capfd.readouterr().err
