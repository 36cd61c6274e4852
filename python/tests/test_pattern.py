"""Patterns as values, and their files."""

import base64
import copy
import csv
import io
import os
import pickle
import re
import warnings
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import still_life as sl

MARKED = "#CXRLE Pos=-7,3 Gen=12\n#N A <name>\n#C One\nx = 9, y = 4, rule = LifeHistory\n.ABC$DEF!"


def test_arrays_go_in_and_come_out_with_their_masks():
    states = np.random.default_rng(1).integers(0, 5, (9, 70))
    alive, fixed, unknown = np.isin(states, (1, 3)), states >= 3, states == 2
    pattern = sl.Pattern.from_numpy(alive.T.copy().T, "HighLife", at=(-3, 5), fixed=fixed, unknown=unknown)
    for same in (pattern, sl.Pattern(pattern.rle)):
        assert (same.board, same.rule, same.population) == ((-3, 5, 70, 9), "B36/S23", alive.sum())
        assert np.array_equal(np.asarray(same), alive)
        assert np.array_equal(same.to_numpy(layer="fixed"), fixed)
        assert np.array_equal(same.to_numpy(layer="unknown"), unknown)
    assert pattern.live_cells() == [(x - 3, y + 5) for y, x in np.argwhere(alive)]
    assert np.array(pattern, dtype=float).dtype == float
    assert np.array_equal(pattern.turn("ccw"), np.rot90(alive))
    torus = sl.Pattern.from_numpy(alive, wrap=True)
    assert (torus.rule, torus.board) == ("B3/S23:T70,9", (-35, -4, 70, 9))
    assert np.array_equal(torus, alive)
    assert torus == sl.Pattern.from_numpy(alive, "Life:T70,9")


def test_equality_is_of_rule_cells_and_marks():
    block = sl.example("block")
    same = [block.run(5), sl.Pattern("xs4_33"), sl.Pattern(np.pad(np.ones((2, 2)), 3)).translate(-3, -3)]
    assert all(each == block and hash(each) == hash(block) for each in same)
    others = [block.translate(1, 0), block.replace(rule="HighLife"), block.fix(), block.wrap(8).translate(1, 1)]
    others += [sl.example("glider"), sl.example("glider").run(2).translate(0, -1)]
    assert len({block, *others}) == 1 + len(others)
    assert all(a != b for a in (block, *others) for b in others if a is not b)
    assert block != "block"
    assert sl.Pattern("3o!").run(1).run(1) == sl.Pattern("3o!")
    assert sl.Pattern("o!").translate(5, 5).run(1) == sl.Pattern(np.zeros((3, 3)))


@pytest.mark.filterwarnings("ignore::still_life.StillLifeWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda: sl.Pattern(MARKED),
        lambda: sl.Pattern(np.zeros((0, 0))),
        lambda: sl.Pattern(np.zeros((3, 5))).translate(4, 4),
        lambda: sl.Pattern("3o!", rule="B03/S23:K8*,6"),
        lambda: sl.example("glider").run(2**62 - 4).replace(name="two\nlines", comments=["", "#N x"]),
        lambda: sl.example("replicator").run(2**60),
    ],
)
def test_a_pickle_keeps_everything(make):
    pattern = make()
    for again in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
        assert again == pattern
        assert hash(again) == hash(pattern)
        for name in ("rule", "board", "name", "comments", "generation", "population"):
            assert getattr(again, name) == getattr(pattern, name)
    picture = Image.open(io.BytesIO(pattern._repr_png_()))
    assert max(picture.size) <= 820


def test_results_pickle_and_draw_themselves():
    outcome = sl.complete("2o$obo!")
    for result in (outcome, sl.check("glider", hints=True), sl.count(5), sl.shrink("blinker")):
        assert pickle.loads(pickle.dumps(result)) == result
    assert base64.b64decode(re.search('base64,([^"]*)', outcome._repr_html_())[1]) == outcome.pattern._repr_png_()
    assert sl.complete("3o$3o!")._repr_html_() is None


@pytest.mark.parametrize("extension", ["rle", "mc", "cells", "lif", "l06", "apg", "png", "svg", "gif"])
def test_files_are_those_of_the_command(command, extension):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        sl.example("protein").write(Path(f"ours.{extension}"))
    done = command("convert", "protein", "-o", f"its.{extension}")
    assert Path(f"ours.{extension}").read_bytes() == Path(f"its.{extension}").read_bytes()
    assert [f"warning: {each.message}" for each in caught] == re.findall("warning: .*", done.stderr)


def test_files_as_people_save_them(root):
    folder = root / "tests/cases/files"
    cases = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(cases) > 50
    for case in cases:
        with warnings.catch_warnings(action="ignore", category=sl.StillLifeWarning):
            if case["rule"] == "refused":
                with pytest.raises(ValueError, match=f"(?i){re.escape(case['shape'])}"):
                    sl.Pattern.read(folder / case["file"]).run(int(case["generations"]))
                continue
            later = sl.Pattern.read(folder / case["file"]).run(int(case["generations"]))
        x, y = later.bounds[:2] if later.bounds else (0, 0)
        assert later.translate(0, 0).rule == case["rule"], case
        assert [(a - x, b - y) for a, b in later.live_cells()] == sl.Pattern(case["shape"]).live_cells(), case
        assert case["corner"] in ("-", f"{x},{y}"), case


def test_a_file_is_replaced_whole_or_not_at_all(command):
    sl.example("glider").write("kept.rle.gz")
    os.chmod("kept.rle.gz", 0o600)
    with pytest.raises(ValueError, match="apgcode"):
        sl.example("r-pentomino").write("kept.rle.gz", "apgcode")
    assert "glider" in command("check", "kept.rle.gz").stdout
    sl.example("block").write("kept.rle.gz")
    assert (os.listdir(), os.stat("kept.rle.gz").st_mode & 0o777) == (["kept.rle.gz"], 0o600)
    with pytest.raises(FileNotFoundError, match="nowhere/a.rle"):
        sl.example("block").write("nowhere/a.rle")


def test_a_warning_points_at_the_caller():
    with pytest.warns(sl.StillLifeWarning, match="fixed cells") as caught:
        sl.example("block").fix().write("block.cells")
    assert caught[0].filename == __file__


def test_each_pattern_of_a_file_is_read_lazily():
    Path("list.txt").write_text("xs4_33\nxs4_3\nxs6_696\n")
    patterns = sl.read_each("list.txt")
    assert next(patterns).population == 4
    with pytest.raises(ValueError, match="list.txt: line 2"):
        next(patterns)
    with pytest.warns(sl.StillLifeWarning, match="line 2"):
        assert [each.population for each in sl.read_each("list.txt", errors="warn")] == [4, 6]
    with pytest.raises(FileNotFoundError):
        list(sl.read_each("none.txt", errors="warn"))
