"""The installed Python package against scipy and the command, as ratios in one run.

    pip install . scipy && python benches/python/speed.py [NAME...]

The sides of a ratio take turns, and each counts with its best time.
"""

import math
import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.signal import convolve2d

import still_life as sl

# A binary from `cargo build --release` is the stricter yardstick, since it does not start Python.
COMMAND = os.environ.get("STILL_LIFE", str(Path(sysconfig.get_path("scripts")) / "still-life"))
BLOCK = np.ones((3, 3), dtype=np.uint8)


def soup(side: int) -> NDArray[np.uint8]:
    return np.random.default_rng(1).integers(0, 2, (side, side), dtype=np.uint8)


def best_times(rounds: int, *sides: tuple[Callable[[], object], int]) -> list[float]:
    """The seconds for one call of each side, which is called so many times in a row."""
    best = [math.inf] * len(sides)
    for _ in range(rounds):
        for index, (call, calls) in enumerate(sides):
            start = time.perf_counter()
            for _ in range(calls):
                call()
            best[index] = min(best[index], (time.perf_counter() - start) / calls)
    return best


def convolved(cells: NDArray[Any]) -> NDArray[Any]:
    total = convolve2d(cells, BLOCK, mode="same", boundary="wrap")
    later: NDArray[Any] = ((total == 3) | ((total == 4) & (cells == 1))).astype(cells.dtype)
    return later


def one_generation(cells: NDArray[Any], their_calls: int, our_calls: int) -> None:
    assert np.array_equal(sl.step(cells, wrap=True), convolved(cells))
    theirs, ours = best_times(
        9, (lambda: convolved(cells), their_calls), (lambda: sl.step(cells, wrap=True), our_calls)
    )
    print(f"step, {len(cells)}² {cells.dtype}: {ours * 1e6:.1f} µs, {theirs / ours:.1f}× convolve2d")


def step() -> None:
    one_generation(soup(1024), 1, 100)
    one_generation(soup(1024).astype(np.int64), 1, 10)
    one_generation(soup(32), 200, 2000)


def run() -> None:
    """Arrays in and out, against the command from a file to a file, less what it takes to run no generations."""
    cells = soup(1024)
    with tempfile.TemporaryDirectory() as folder:
        start, end = Path(folder, "start.rle"), Path(folder, "end.rle")
        sl.Pattern.from_numpy(cells, wrap=True).write(start)

        def command(generations: int) -> None:
            subprocess.run([COMMAND, "run", start, "-g", str(generations), "-o", end], check=True, capture_output=True)

        sides = (lambda: command(0), lambda: command(1000), lambda: sl.step(cells, generations=1000, wrap=True))
        idle, theirs, ours = best_times(25, *((side, 1) for side in sides))
        assert np.array_equal(sl.Pattern.read(end), sl.step(cells, generations=1000, wrap=True))
    print(
        f"1,000 generations, 1024²: {ours * 1e3:.1f} ms, {theirs / ours:.2f}× the command, "
        f"and {(theirs - idle) / ours:.2f}× the command less its start and files"
    )


def threads() -> None:
    """Two processes share nothing but the machine, so they show what its two cores can give."""
    pattern = sl.Pattern(soup(1536))

    def stabilize_in(count: int, kind: type[threading.Thread | multiprocessing.Process]) -> Callable[[], None]:
        def all_at_once() -> None:
            workers = [
                kind(target=sl.stabilize, args=[pattern], kwargs={"seed": 1, "threads": 1}) for _ in range(count)
            ]
            for worker in workers:
                worker.start()
            for worker in workers:
                worker.join()

        return all_at_once

    sides = [stabilize_in(count, kind) for kind in (threading.Thread, multiprocessing.Process) for count in (1, 2)]
    one, two, one_process, two_processes = best_times(16, *((side, 1) for side in sides))
    print(
        f"two threads stabilizing 1536²: {two * 1e3:.0f} ms, {2 * one / two:.2f}× the rate of one; "
        f"two processes, {2 * one_process / two_processes:.2f}×"
    )


def load() -> None:
    """The package is loaded at its first use, so that is counted too."""
    script = "import numpy, time; t = time.perf_counter(); import still_life{}; print(time.perf_counter() - t)"
    for name, use in (("import", ""), ("import and first use", "; still_life.step")):
        runs = [subprocess.check_output([sys.executable, "-c", script.format(use)]) for _ in range(7)]
        print(f"{name}, after numpy: {min(map(float, runs)) * 1e3:.1f} ms")


def interrupt() -> None:
    large = sl.Pattern(soup(4096))
    jobs: list[Callable[[], object]] = [
        lambda: sl.stabilize(large),
        lambda: large.wrap().run(10**9),
        lambda: sl.count(36),
        lambda: sl.generate(size=40, density="max"),
        lambda: sl.mosaic(text="Life", size=8000),
        lambda: list(sl.catalyze("r-pentomino", active=14, duration=60)),
    ]
    delay, slowest = 0.3, 0.0
    for job in jobs:
        start = time.perf_counter()
        threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
        try:
            job()
        except KeyboardInterrupt:
            slowest = max(slowest, time.perf_counter() - start - delay)
    print(f"Ctrl-C, the slowest of {len(jobs)} jobs: {slowest * 1e3:.0f} ms")


BENCHMARKS = {each.__name__: each for each in (step, run, threads, load, interrupt)}
if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
