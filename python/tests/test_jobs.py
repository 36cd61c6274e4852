"""Every job against the command: keywords are its flags, and attributes its JSON keys."""

import csv
import dataclasses
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import still_life as sl

SOUP = "x = 9, y = 9, rule = LifeHistory\nA.2A.3BA$.2A.A2B$2C2.A.A$2C2.3A$D2.A3BA$2A.A3B$2.3A2B$A.A2.A!"


def as_json(value):
    if isinstance(value, sl.Pattern):
        return value.rle
    if isinstance(value, sl.Output):
        return as_json({key: each for key, each in dataclasses.asdict(value).items() if each is not None})
    if hasattr(value, "_asdict") and not isinstance(value, sl.Hint):
        return as_json(value._asdict())
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    return [as_json(each) for each in value] if isinstance(value, list | tuple) else value


def assert_same(result, printed, but=()):
    keys = printed.keys() - set(but)
    assert {key: as_json(getattr(result, key)) for key in keys} == {key: printed[key] for key in keys}


@pytest.mark.parametrize(
    ("job", "source", "keywords"),
    [
        ("stabilize", "soup.rle", {}),
        ("stabilize", "soup.rle", {"method": "classic", "noise": 0.4, "margin": (1, 2, 3, 0)}),
        ("stabilize", "soup.rle", {"rule": "HighLife", "wrap": True, "margin": 1, "fix": "none", "symmetry": "D4+"}),
        ("stabilize", "soup.rle", {"region": (0, 0, 2, 2)}),
        ("stabilize", "soup.rle", {"free": "history"}),
        ("stabilize", "glider", {"fix": "live", "margin": 3}),
        ("stabilize", "r-pentomino", {"method": "exact", "margin": 1}),
        ("complete", "blinker", {"symmetry": "C2"}),
        ("complete", "blinker", {"first": True}),
        ("complete", "blinker", {"margin": 1}),
        ("complete", "r-pentomino", {}),
        ("complete", "r-pentomino", {"nearest": True, "margin": 2}),
        ("generate", None, {"size": "20x12", "rule": "HighLife", "density": 0.3}),
        ("generate", None, {"size": 9, "strict": True, "symmetry": "C2"}),
        ("generate", None, {"rule": "Life:T12,10"}),
        ("generate", None, {"size": 5, "density": "max"}),
        ("generate", "block", {"fix": "live", "margin": 4}),
        ("shrink", "eater-1", {}),
        ("shrink", "eater-1", {"generations": 8, "minimize": ["height", "area"], "margin": (0, 0, 2, -1)}),
        ("shrink", "blinker", {"symmetry": "C2"}),
        ("mosaic", None, {"text": "A", "size": 40, "invert": True, "max_density": 0.3, "rule": "HighLife"}),
    ],
)
@pytest.mark.filterwarnings("ignore:the result departs")
def test_a_search_gives_what_the_command_does(objects, job, source, keywords):
    Path("soup.rle").write_text(SOUP)
    (printed,) = objects(job, *filter(None, [source]), seed=5, **keywords)
    assert_same(getattr(sl, job)(source, seed=5, **keywords), printed)


@pytest.mark.parametrize(
    ("source", "keywords"),
    [
        ("xs8_rr", {}),
        ("glider", {"hints": True, "region": (0, 0, 2, 2)}),
        ("soup.rle", {"hints": True, "free": "history"}),
        ("soup.rle", {"hints": True, "wrap": True, "rule": "HighLife", "fix": "live"}),
    ],
)
def test_check(objects, source, keywords):
    Path("soup.rle").write_text(SOUP)
    assert_same(sl.check(source, **keywords), *objects("check", source, **keywords), but=["file"])


def test_soup_and_run(objects):
    assert_same(
        sl.soup(size=(30, 7), density=0.2, seed=3), *objects("soup", size="30x7", density=0.2, seed=3), ["seed"]
    )
    assert_same(sl.example("glider-gun").run(100, engine="tiles"), *objects("run", "glider-gun", generations=100))
    printed = objects("run", "glider", generations=30, wrap=True, size="9x7")
    assert_same(sl.example("glider").wrap((9, 7)).run(30), *printed)


def test_a_drawn_seed_repeats_the_result():
    first, second = sl.generate(size=16), sl.generate(size=16)
    assert first.seed != second.seed
    assert sl.generate(size=16, seed=first.seed, threads=1) == first


def test_many_still_lifes(objects):
    stream = sl.generate(size=7, count=12, strict=True, seed=2)
    printed = objects("generate", size=7, count=12, strict=True, seed=2)
    for found, line in zip(stream, printed[:12], strict=True):
        assert_same(found, line)
    assert (stream.count, stream.status, stream.exhaustive) == (12, "done", False)


def test_counts_are_the_published_ones(objects):
    counts = sl.count(10)
    assert list(counts.strict.values()) == [0, 0, 0, 2, 1, 5, 4, 9, 10, 25]
    assert_same(sl.count(9, rule="HighLife", shard=(2, 3)), *objects("count", cells=9, rule="HighLife", shard="2/3"))
    census = sl.count(10, list=True, only="pseudo")
    assert {sl.check(each.pattern).kind for each in census} == {"pseudo"}
    assert (census.count, census.counts) == (9, counts)
    with pytest.raises(ValueError, match="missing"):
        sl.merge_counts([sl.count(6, shard="1/2")])


def test_a_mosaic_of_an_array_is_that_of_its_file(objects):
    y, x = np.mgrid[:48, :48]
    grey = np.where(np.hypot(x - 20, y - 24) < 15, 255, 0).astype(np.uint8)
    Image.fromarray(grey).save("disc.png")
    (printed,) = objects("mosaic", "disc.png", size=48, seed=1)
    palette = Image.fromarray((grey == 0).astype(np.uint8), "P")
    palette.putpalette([255] * 3 + [0] * 3)
    clear = np.dstack([np.full_like(grey, 255)] * 3 + [grey])
    images = ["disc.png", Path("disc.png").read_bytes(), grey, grey > 0, np.asfortranarray(grey / 255), palette, clear]
    for image in [*images, grey.astype(np.uint16) * 257, np.dstack([grey] * 3)]:
        assert_same(sl.mosaic(image, size=48, seed=1), printed)


def test_every_optimum(objects):
    keywords = {"all": True, "seed": 1, "margin": 1, "timeout": 100}
    stream = sl.shrink("eater-1", **keywords)
    assert sorted(each.rle for each in stream) == sorted(
        each["rle"] for each in objects("shrink", "eater-1", **keywords)
    )
    assert stream.count > 0
    assert stream.exhaustive


def test_welds_have_their_proven_populations(root, objects):
    cases = list(csv.DictReader((root / "tests/cases/weld/expected.tsv").read_text().splitlines(), delimiter="\t"))
    for case in cases[:3]:
        keywords = {"turn": case["turn"], "at": tuple(map(int, case["at"].split(","))), "seed": 1, "timeout": 100}
        welded = sl.weld(case["first"], case["second"], **keywords)
        assert str(welded.population or welded.status) == case["population"]
        assert_same(welded, *objects("weld", case["first"], case["second"], **keywords))


def test_the_map_has_every_placement(objects):
    keywords = {"turn": "half", "margin": 0, "seed": 1, "timeout": 100}
    stream = sl.weld("blinker", "blinker", **keywords)
    welds = {each.at: each for each in stream}
    printed = objects("weld", "blinker", "blinker", **keywords)
    assert len(welds) == len(printed) > 20
    for line in printed:
        assert_same(welds[tuple(line["at"])], line)
    assert stream.exhaustive


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"distinct": "outcome", "duration": 9, "rest": 3, "margin": 6, "rule": "HighLife"},
        {"extent": "5x4", "bounds": "4x4", "population": 12, "region": (-2, 2, 12, 12)},
    ],
)
def test_catalysts(objects, keywords):
    stream = sl.catalyze("glider", contact=1, active=2, **keywords)
    by_rle = {catalyst.rle: catalyst for catalyst in stream}
    *printed, ending = objects("catalyze", "glider", contact=1, active=2, **keywords)
    assert printed
    assert (stream.count, stream.exhaustive) == (ending["count"], True)
    for line in printed:
        assert_same(by_rle[line["rle"]], line, but=["history", "outcome"])


def test_shards_together_have_every_catalyst():
    parts = [{each.pattern for each in sl.catalyze("glider", contact=1, active=2, shard=(i, 2))} for i in (1, 2)]
    assert parts[0] != parts[1]
    assert parts[0] | parts[1] == {each.pattern for each in sl.catalyze("glider", contact=1, active=2)}


def test_catalysts_that_meet_a_requirement():
    nothing = sl.Pattern.from_numpy(np.zeros((3, 3)), fixed=np.ones((3, 3)))
    eater = next(each for each in sl.catalyze("glider", contact=range(1, 2), active=2) if each.name == "eater 1")
    wanted = eater.pattern.fix().replace(generation=eater.recovery)
    for keywords in ({"require": wanted}, {"require_by": [wanted, nothing.translate(-9, -9).replace(generation=9)]}):
        found = list(sl.catalyze("glider", contact=(1, 1), active=2, **keywords))
        assert eater.pattern in [each.pattern for each in found]
        assert all(set(wanted.live_cells()) <= set(each.reaction.run(eater.recovery).live_cells()) for each in found)
    apart = sl.weld(eater, eater, at=(30, 0))
    assert (apart.needed, apart.population) == (False, 14)


@pytest.mark.parametrize(
    ("job", "sources", "keywords"),
    [
        ("complete", ["blinker"], {"margin": 2}),
        ("stabilize", ["glider"], {"method": "exact"}),
        ("shrink", ["eater-1"], {}),
        ("weld", ["eater-1", "eater-1"], {"at": (12, -3)}),
    ],
)
def test_exports(command, job, sources, keywords):
    getattr(sl, job)(*sources, export="ours.wcnf", **keywords)
    flags = [f"--{name}={str(value).strip('()').replace(' ', '')}" for name, value in keywords.items()]
    command(job, *sources, *flags, "--export", "its.wcnf")
    assert Path("ours.wcnf").read_text() == Path("its.wcnf").read_text()
