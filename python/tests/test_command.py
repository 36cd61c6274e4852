"""The command that the wheel carries."""

import http.client
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import still_life as sl


def test_it_has_the_version_and_the_exit_codes(command):
    assert command("--version").stdout == f"still-life {sl.__version__}\n"
    assert "Usage: still-life " in command("--help").stdout
    assert [command("check", name).returncode for name in ("block", "glider", "nothing")] == [0, 1, 2]


def test_it_starts_without_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "still_life", "check", "block"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "still in B3/S23" in done.stdout
    assert "still_life._native" in done.stderr
    assert "numpy" not in done.stderr


def test_ctrl_c_winds_a_job_up(executable):
    arguments = [executable, "count", "--cells", "34", "--list"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("xs")
        process.send_signal(signal.SIGINT)
        assert "undecided" in process.communicate(timeout=60)[1]
        assert process.returncode == 3


def test_it_serves_the_workbench_until_ctrl_c(executable, root):
    with subprocess.Popen([executable, "ui", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = http.client.HTTPConnection(urlsplit(server.stdout.readline().strip()).netloc, timeout=60)
            for name in ("index.html", "main.js"):
                connection.request("GET", f"/{name}")
                assert connection.getresponse().read() == (root / "web" / name).read_bytes()
            connection.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=60) == -signal.SIGINT
        finally:
            server.kill()
