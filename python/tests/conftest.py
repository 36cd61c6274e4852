"""The tests are of the installed package, and of the command that came with it."""

import json
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def hearing_ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and Python leaves it so."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def executable():
    return Path(sysconfig.get_path("scripts")) / "still-life"


@pytest.fixture
def command(executable):
    def run(*arguments):
        return subprocess.run(
            [executable, *map(str, arguments)], capture_output=True, text=True, timeout=120, check=False
        )

    return run


@pytest.fixture
def objects(command):
    """The JSON that the command prints for these arguments and keywords."""

    def flag(name, value):
        text = ",".join(map(str, value)) if isinstance(value, tuple | list) else value
        return f"--{name.replace('_', '-')}" + ("" if value is True else f"={text}")

    def run(*arguments, **keywords):
        done = command(*arguments, *(flag(*each) for each in keywords.items()), "--json")
        assert done.returncode != 2, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
