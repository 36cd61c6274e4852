"""The census of arrays and of soups."""

import pickle

import numpy as np
import pytest

import still_life as sl


@pytest.mark.parametrize("rule", ["Life", "HighLife"])
def test_an_array_settles_when_stepping_it_first_repeats(rule):
    cells = np.random.default_rng(1).random((20, 24)) < 0.4
    ash = sl.census(cells, rule=rule, wrap=True)
    seen = {}
    while cells.tobytes() not in seen:
        seen[cells.tobytes()] = len(seen)
        cells = np.asarray(sl.step(cells, rule=rule, wrap=True), bool)
    assert ash.lifespan == seen[cells.tobytes()]


def test_soups_one_by_one_sum_to_their_census():
    census = sl.census(soups=20, root="k_", symmetry="C2_4")
    each = list(sl.census(soups=20, root="k_", symmetry="C2_4", each=True))
    blocks = sum(row.count for ash in each for row in ash.objects if row.name == "block")
    assert blocks == next(row.count for row in census.objects if row.name == "block")
    assert sl.census(sl.soup(id=each[3].id, symmetry="C2_4")).objects == each[3].objects


def test_shards_survive_pickling_and_a_missing_one_is_refused():
    shards = [pickle.loads(pickle.dumps(sl.census(soups=30, root="k_", shard=(i, 3)))) for i in (1, 2, 3)]
    assert sl.merge_censuses(shards) == sl.census(soups=30, root="k_")
    with pytest.raises(ValueError, match="missing 1 of 3"):
        sl.merge_censuses(shards[1:])
