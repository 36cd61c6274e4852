"""One request gives one report, whether it goes through the command, Python or the workbench."""

import inspect
import json
import re
import subprocess
import sysconfig
import warnings
from pathlib import Path

import pytest
from websockets.sync.client import connect

import still_life as sl
from still_life._waiting import Stream

EXECUTABLE = Path(sysconfig.get_path("scripts")) / "still-life"
CODES = {"done": 0, "no": 1, "undecided": 3}

# Each has its inputs by name, and then its options. A dict with a text is a file's content.
REQUESTS = [
    ("generate", {}, {"size": 6, "density": 0.9, "seed": 1}),
    ("generate", {}, {"size": 3, "count": 9, "seed": 1}),
    ("soup", {"pattern": "block"}, {"free": "history", "seed": 1}),
    ("stabilize", {"pattern": "blinker"}, {"seed": 1}),
    ("complete", {"pattern": "r-pentomino"}, {"seed": 1}),
    ("complete", {"pattern": {"text": "x = 4, y = 3, rule = LifeHistory\n3AB$4B$CC2B!"}}, {"seed": 1}),
    ("shrink", {"pattern": "xs7_178c"}, {"seed": 1}),
    ("shrink", {"pattern": "eater-1"}, {"generations": 2, "seed": 1}),
    ("weld", {"first": "eater-1", "second": "block"}, {"at": (9, 9), "seed": 1}),
    ("catalyze", {"pattern": "glider"}, {"contact": 1, "active": 2}),
    ("catalyze", {"pattern": "glider"}, {"contact": 1, "active": 0}),
    ("conduit", {"pattern": "glider"}, {"to": ["nothing"], "catalysts": ["eater"], "most": 1, "contact": 4}),
    ("select", {"lists": [{"text": "xs4_33\nxs7_178c\nxs5_253\n"}]}, {"population": 5}),
    ("census", {"pattern": "r-pentomino"}, {}),
    ("census", {}, {"soups": 20, "root": "parity"}),
    ("check", {"pattern": "glider"}, {"hints": True}),
    ("count", {}, {"cells": 8}),
    ("mosaic", {}, {"text": "still", "size": 20, "seed": 1}),
    ("run", {"pattern": "replicator"}, {"generations": 12}),
    ("convert", {"pattern": "loaf"}, {"fix": "live"}),
]


def command_report(job, inputs, options):
    def flag(name, value):
        text = ",".join(map(str, value)) if isinstance(value, tuple | list) else value
        return f"--{name.replace('_', '-')}" + ("" if value is True else f"={text}")

    sources = [each for source in inputs.values() for each in (source if isinstance(source, list) else [source])]
    names = ["-" if isinstance(source, dict) else source for source in sources]
    text = "".join(source["text"] for source in sources if isinstance(source, dict))
    arguments = [EXECUTABLE, job, *names, *(flag(*each) for each in options.items()), "--json", "--threads=1"]
    done = subprocess.run(arguments, input=text, capture_output=True, text=True, timeout=120, check=False)
    said = done.stderr.replace("standard input: ", "").splitlines()
    return {
        "objects": [json.loads(line) for line in done.stdout.splitlines()],
        "warnings": [line.removeprefix("warning: ") for line in said if line.startswith("warning: ")],
        "words": [line for line in said if not line.startswith(("warning: ", "best so far: "))],
        "exit": done.returncode,
    }


def comparable(report):
    return {
        "objects": report["results"] + ([report["ending"]] if report["ending"] else []),
        "warnings": report["warnings"],
        "words": "\n".join(report["summary"] + report["advice"]).splitlines(),
        "exit": CODES[report["exit"]],
    }


def python_report(job, inputs, options):
    def attached(source):
        if isinstance(source, list):
            return [attached(each) for each in source]
        return source["text"].encode() if isinstance(source, dict) else source

    def as_printed(record):
        handle = record.pop("pattern")
        return record | ({"rle": sl.Pattern._of(handle).rle} if handle else {})

    keywords = {name: attached(source) for name, source in inputs.items()} | options | {"threads": 1}
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        stream = Stream._start(job, keywords, as_printed)
        results = list(stream)
    given = {"results": results, "warnings": [str(each.message) for each in warned]}
    return comparable(json.loads(stream._report()) | given)


@pytest.fixture(scope="module")
def workbench():
    arguments = [EXECUTABLE, "ui", "--port", "0", "--no-open", "--threads=1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip().replace("http", "ws", 1)
            with connect(f"{address}socket", proxy=None) as socket:

                def send(command):
                    message = json.dumps({"commands": [command]}).encode()
                    socket.send(len(message).to_bytes(4, "little") + message)
                    reply = socket.recv(timeout=120)
                    update = json.loads(reply[4 : 4 + int.from_bytes(reply[:4], "little")])
                    assert not update["results"][0].get("error")
                    return update

                yield send
        finally:
            server.kill()


def workbench_report(send, job, inputs, options):
    update = send({"request": {"start": {"job": job, "options": inputs | options}}})
    while update["status"]["isBusy"]:
        update = send({"work": 0})
    return comparable(send({"listing": 0})["results"][0]["value"])


@pytest.mark.parametrize(("job", "inputs", "options"), REQUESTS)
def test_all_three_give_the_same_report(workbench, job, inputs, options):
    expected = command_report(job, inputs, options)
    assert expected["objects"]
    assert python_report(job, inputs, options) == expected
    assert workbench_report(workbench, job, inputs, options) == expected


def jobs():
    listed = subprocess.run([EXECUTABLE, "--help"], capture_output=True, text=True, check=True).stdout
    commands = re.findall(r"^  (\w+) ", listed.split("Commands:")[1].split("Options:")[0], re.MULTILINE)
    return set(commands) - {"ui", "completions", "man", "help"}


def test_every_job_is_tried():
    assert {job for job, _, _ in REQUESTS} == jobs()


@pytest.mark.parametrize("job", sorted({job for job, _, _ in REQUESTS} - {"run", "convert"}))
def test_each_of_a_jobs_flags_is_a_keyword(job):
    """Those for reading and writing are methods of the results, and `merge` is a function of its own."""
    text = subprocess.run([EXECUTABLE, job, "--help"], capture_output=True, text=True, check=True).stdout
    own = text.split("Input and output:")[0]
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ +(?:-\w, )?--([a-z-]+)", own, re.MULTILINE)}
    assert flags - {"help", "merge", "threads"} <= set(inspect.signature(getattr(sl, job)).parameters)


def test_the_functions_warn_and_advise_as_the_command_does():
    with pytest.warns(sl.StillLifeWarning, match="this is a still life"):
        assert sl.shrink("xs7_178c").population == 0
    assert "--nearest" in sl.complete("r-pentomino").advice[0]
