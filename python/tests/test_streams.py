"""No result of a stream is lost or repeated: by Ctrl-C, by threads or by a fork."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import still_life as sl

STREAMS = {
    "count": lambda: sl.count(13, list=True),
    "catalyze": lambda: sl.catalyze("glider", contact=3, active=2),
    "weld": lambda: sl.weld("eater-1", "eater-1", turn="half", margin=1, seed=1),
}


def keys(results):
    return sorted(repr(getattr(each, "at", None) or getattr(each, "history", None) or each.apgcode) for each in results)


@pytest.mark.parametrize("name", STREAMS)
def test_a_storm_of_interrupts_loses_nothing(name):
    stream, found, interrupts = STREAMS[name](), [], 0
    is_listening, is_over = False, threading.Event()

    def interrupt(*_):
        nonlocal is_listening
        if is_listening:
            is_listening = False
            raise KeyboardInterrupt

    def storm():
        while not is_over.wait(0.0002):
            os.kill(os.getpid(), signal.SIGINT)

    usual = signal.signal(signal.SIGINT, interrupt)
    sender = threading.Thread(target=storm)
    sender.start()
    try:
        while stream.status == "running":
            try:
                is_listening = True
                for result in stream:
                    found.append(result)  # noqa: PERF402
                is_listening = False
            except KeyboardInterrupt:
                interrupts += 1
    finally:
        is_over.set()
        sender.join()
        signal.signal(signal.SIGINT, usual)
    assert interrupts > 0
    assert stream.status == "exhausted"
    assert keys(found) == keys(STREAMS[name]())


def test_a_result_whose_making_is_interrupted_comes_again(monkeypatch):
    stream = sl.count(6, list=True)
    with monkeypatch.context() as patch:
        patch.setattr("json.loads", lambda _: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            next(stream)
    assert len(list(stream)) == 8


@pytest.mark.parametrize("name", STREAMS)
def test_threads_share_a_stream(name):
    stream = STREAMS[name]()
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(list, [stream] * 4))
    assert keys(each for part in parts for each in part) == keys(STREAMS[name]())
    assert stream.exhaustive


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_goes_on_with_a_stream_that_was_interrupted_at_work():
    stream = sl.count(36, list=True, only="pseudo", timeout=0.6)
    threading.Timer(0.03, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        list(stream)
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        try:
            list(stream)
        finally:
            os._exit(0 if stream.status == "undecided" else 1)
    assert os.waitpid(child, 0)[1] == 0
