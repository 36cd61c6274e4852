"""Each kind of result as the start of the next step."""

import pickle

import pytest

import still_life as sl

RESULTS = {
    "catalyst": lambda: next(each for each in sl.catalyze("glider", contact=1, active=2) if each.name == "eater 1"),
    "conduit": lambda: next(sl.conduit("glider", to="nothing", catalysts="eater", most=1, contact=4)),
    "shrunk": lambda: sl.shrink(next(sl.conduit("eater-1", most=0))),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_job_for_pieces_takes_an_eater(kind):
    eater = pickle.loads(pickle.dumps(RESULTS[kind]()))
    assert sl.shrink(eater).background.population == 7
    assert sl.weld(eater, eater, at=(40, 0)).population == 14
    assert next(sl.conduit(eater, most=0)).repeat_time == 14
    (kept,) = sl.select([eater], to="nothing")
    assert (type(kept), kept.pattern) == (type(eater), eater.pattern)


def test_a_list_may_hold_any_pattern_or_none():
    kept = sl.select(["loaf", sl.example("block"), [[1, 1, 1]], sl.complete("3o$3o!")], sort="size")
    assert [each.population for each in kept] == [3, 4, 7]
    assert list(sl.select([])) == []


def test_catalysts_and_signals_may_be_names_or_a_files_text():
    def eaters(catalysts):
        found = sl.conduit("glider", to="nothing", catalysts=catalysts, most=1, contact=4, variants=True)
        return {each.pattern for each in found if each.population == 7}

    text = sl.Pattern("eater").rle
    assert "," in text
    assert eaters(text) == eaters("block,eater") == eaters(sl.catalyze("glider", contact=1, active=2)) != set()
    assert next(sl.conduit("b-heptomino", to=sl.Pattern("herschel").rle, catalysts="block", most=1)).population == 4
