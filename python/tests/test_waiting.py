"""Timeouts, progress, Ctrl-C, threads and processes."""

import itertools
import math
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import still_life as sl

CHAOS = np.random.default_rng(1).integers(0, 2, (256, 256))

# None of these would end for hours.
ENDLESS = {
    "step": lambda **waiting: sl.step(CHAOS, "B2/S", 10**12, True, **waiting),
    "run": lambda **waiting: sl.Pattern(CHAOS, rule="B2/S").wrap().run(10**12, **waiting),
    "count": lambda **waiting: sl.count(36, **waiting),
    "densest": lambda **waiting: sl.generate(size=40, density="max", **waiting),
    "catalyze": lambda **waiting: list(sl.catalyze("r-pentomino", active=14, duration=60, **waiting)),
    "generate": lambda **waiting: list(sl.generate(size=20, count=10**12, **waiting)),
}


def interrupt_soon():
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_ends_a_job(job):
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[job](timeout=60)
    assert sl.count(4).strict[4] == 2


def test_ctrl_c_ends_what_has_no_slices():
    os.mkfifo("pipe")
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        sl.Pattern.read("pipe")
    # The reader still waits for the pipe, and other work does not wait for the reader.
    assert sl.count(4, threads=1).strict[4] == 2
    open("pipe", "w").close()


def test_a_stream_goes_on_after_ctrl_c():
    def interrupt_once(_, calls=itertools.count()):  # noqa: B008
        if next(calls) == 0:
            raise KeyboardInterrupt

    stream = sl.generate(size=6, count=30, seed=1, progress=interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        next(stream)
    assert list(stream) == list(sl.generate(size=6, count=30, seed=1))


def stop(_):
    raise StopIteration


@pytest.mark.parametrize("waiting", [{"timeout": 0.05}, {"timeout": math.inf, "progress": stop}])
def test_a_job_that_is_cut_short_says_so(waiting):
    for job in ("step", "count"):
        with pytest.raises(TimeoutError):
            ENDLESS[job](**waiting)
    with pytest.warns(sl.StillLifeWarning, match="stopped at generation"):
        reached = ENDLESS["run"](**waiting)
    assert np.array_equal(reached, sl.step(CHAOS, "B2/S", reached.generation, True))
    assert ENDLESS["densest"](**waiting).status in ("feasible", "undecided")
    for stream in (sl.generate(size=20, count=10**12, **waiting), sl.catalyze("glider", **waiting)):
        assert len(list(stream)) == stream.count
        assert (stream.status, stream.exhaustive) == ("undecided", False)


def test_progress_is_reported_to_the_end():
    reports = []
    outcome = sl.stabilize(CHAOS[:96, :96], seed=1, progress=lambda progress: reports.append(progress) or True)
    assert outcome.status == "still"
    assert reports[-1].violations == 0
    assert [each.elapsed for each in reports] == sorted(each.elapsed for each in reports)


def test_a_stream_works_only_when_it_is_asked():
    reports = []
    stream = sl.generate(size=20, count=10**12, progress=reports.append)
    assert reports == []
    assert sl.check(next(stream).pattern).still
    assert (stream.count, stream.status) == (1, "running")


def test_a_slow_consumer_does_not_use_up_the_timeout(monkeypatch):
    stream = sl.generate(size=8, count=300, seed=1, timeout=600)
    next(stream)
    monkeypatch.setattr(time, "monotonic", lambda clock=time.monotonic: clock() + 3600)
    assert len(list(stream)) == 299


def test_the_gil_is_released():
    """A reader that held it would keep the writer from ever opening the pipe."""
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(sl.Pattern.read, "pipe")
        time.sleep(0.1)
        sl.example("glider").write("pipe")
        assert read.result(timeout=60) == sl.example("glider")


def stabilized(seed):
    return sl.stabilize(CHAOS[:48, :48], seed=seed)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_forked_processes_give_the_same_cells():
    alone = [stabilized(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stabilized, range(4))) == alone
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(stabilized, range(4)).get(timeout=60) == alone
