"""`step` against scipy."""

import numpy as np
import pytest
from PIL import Image
from scipy.signal import convolve2d

import still_life as sl

RULES = {"Life": ([3], [2, 3]), "HighLife": ([3, 6], [2, 3]), "B2/S": ([2], []), "B01/S48": ([0, 1], [4, 8])}


def convolved(cells, rule="Life", generations=1, wrap=False):
    cells, (births, survivals) = np.asarray(cells, dtype=int), RULES[rule]
    for _ in range(generations):
        padded = np.pad(cells, 1, mode="wrap" if wrap else "constant")
        neighbours = convolve2d(padded, np.ones((3, 3), int), mode="valid") - cells
        cells = np.where(cells, np.isin(neighbours, survivals), np.isin(neighbours, births)).astype(int)
    return cells


def soup(*shape):
    return np.random.default_rng(sum(shape)).integers(0, 2, shape)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("generations", [0, 1, 2, 32, 33])
def test_every_shape_agrees_with_scipy(rule, wrap, generations):
    for shape in [(1, 1), (1, 7), (2, 2), (7, 1), (5, 63), (9, 64), (6, 65), (40, 131)]:
        cells = soup(*shape)
        assert np.array_equal(sl.step(cells, rule, generations, wrap), convolved(cells, rule, generations, wrap)), shape


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQefdg", ">i4", ">f8"])
@pytest.mark.parametrize("generations", [0, 1, 40])
def test_any_dtype_and_strides_come_back_in_a_new_array(dtype, generations):
    whole = soup(30, 40).astype(dtype)
    before = whole.copy()
    whole.flags.writeable = False
    for cells in [whole, whole.T, whole[::-1, ::3], whole[3:9, 5:], np.broadcast_to(whole[0], (5, 40))]:
        later = sl.step(cells, generations=generations, wrap=True)
        assert (later.dtype, later.shape) == (cells.dtype, cells.shape)
        assert np.array_equal(later, convolved(cells, "Life", generations, True))
        later[:] = 1
    assert np.array_equal(whole, before)


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0)])
@pytest.mark.parametrize("generations", [1, 1000])
def test_an_array_may_have_no_cells(shape, generations):
    assert sl.step(np.zeros(shape), generations=generations, wrap=True).shape == shape


def test_a_large_array_and_a_list():
    cells = soup(700, 515).astype(np.uint8)
    assert np.array_equal(sl.step(cells, generations=2), convolved(cells, generations=2))
    assert sl.step([[1, 1], [1, 0]], generations=np.int64(1), wrap=np.False_).tolist() == [[1, 1], [1, 1]]


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("B", 2), ("B", 255), ("b", -1), ("q", 256), ("q", 257), ("f", 0.1), ("d", np.nan), ("d", np.inf), ("e", -1.0)],
)
@pytest.mark.parametrize("generations", [0, 1, 100])
def test_a_value_that_is_no_cell_is_named(dtype, value, generations):
    cells = np.zeros((4, 70), dtype)
    cells[2, 66] = value
    with pytest.raises(ValueError, match=rf"0 or 1, but the one at \(66, 2\) is {value}$"):
        sl.step(cells, generations=generations)


@pytest.mark.parametrize(
    ("cells", "keywords", "cause"),
    [
        (np.zeros(4), {}, "2 dimensions, not 1"),
        (np.zeros((2, 2, 2)), {}, "2 dimensions, not 3"),
        (1, {}, "2 dimensions, not 0"),
        (np.zeros((2, 2), complex), {}, "complex128"),
        ([["0"]], {}, "<U1"),
        (np.ma.masked_equal([[0, 1]], 1), {}, "masked"),
        ([[0]], {"generations": -1}, "generations must be at least 0"),
        ([[0]], {"rule": "B9/S"}, "9"),
        ([[0]], {"rule": "Life:T8,8"}, "differs in size"),
    ],
)
def test_bad_input_is_named(cells, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        sl.step(cells, **keywords)


def test_a_suffix_gives_the_grid(objects):
    cells = soup(6, 8)
    assert np.array_equal(sl.step(cells, "Life:T8,6"), convolved(cells, wrap=True))
    sl.Pattern(cells, rule="B2-a/S12:K8*,6").write("bottle.rle")
    (later,) = objects("run", "bottle.rle", generations=5)
    assert np.array_equal(sl.step(cells, "B2-a/S12:K8*,6", 5), sl.Pattern(later["rle"]))


def test_runs_and_frames_agree_with_scipy():
    cells = np.pad(soup(12, 12), 25)
    frames = list(sl.Pattern(cells).frames(every=7, count=4))
    assert np.array_equal(frames, [convolved(cells, generations=7 * n) for n in range(4)])
    assert np.array_equal(sl.Pattern(cells).run(21).to_numpy((0, 0, 62, 62)), frames[-1])


def test_pillows_one_bit_arrays_and_numpys_small_integers_are_taken():
    cells = np.random.default_rng(1).random((200, 200)) < 0.5
    one_bit = np.asarray(Image.fromarray(cells))
    assert one_bit.view(np.uint8).max() == 255
    assert np.array_equal(sl.step(one_bit, generations=np.int16(2)), sl.step(sl.step(cells)))
    assert sl.Pattern.from_numpy(one_bit, fixed=one_bit) == sl.Pattern(cells).fix()
    assert sl.generate(size=np.int8(100), seed=np.uint8(1)) == sl.generate(size=100, seed=1)
