"""Has an outside MaxSAT solver, python-sat's RC2, confirm what the command proves. Usage: confirm.py COMMAND"""

import json
import subprocess
import sys
from pathlib import Path

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

CASES = Path(__file__).parent.parent / "cases"

# The arguments, and the key of the answer that the file's optimum must be.
PROBLEMS = [
    ("complete complete/hook.rle", "population"),
    ("complete complete/window-12.rle", "population"),
    ("complete complete/line-10.rle --margin 5", "population"),
    ("complete complete/line-10-highlife.rle --margin 4 --symmetry C2", "population"),
    ("complete drawings/circle-6.rle --symmetry D4+", "population"),
    ("complete glider --margin 1 --wrap", "population"),
    ("complete complete/line-10-tight.rle --margin 1", "population"),
    ("stabilize r-pentomino --method exact --margin 2", "changed"),
    ("stabilize drawings/word-hi.rle --method exact --margin 1", "changed"),
    ("shrink protein", "population"),
    ("shrink weld/eater-2.rle", "population"),
]


def run(arguments, stdin=None):
    command = [Path(sys.argv[1]).resolve(), *arguments.split()]
    return subprocess.run(command, cwd=CASES, input=stdin, capture_output=True, text=True, check=False)


def confirm(arguments, key):
    ours = json.loads(run(f"{arguments} --json").stdout)
    exported = run(f"{arguments} --export -")
    assert exported.returncode == 0, exported.stderr
    with RC2(WCNF(from_string=exported.stdout), exhaust=True, minz=True) as solver:
        model = solver.compute()
        if model is None:
            assert ours["status"] == "impossible", ours
            return "impossible"
        assert (ours["status"], ours[key]) == ("optimal", solver.cost), (solver.cost, ours)
    if ours["rule"] == "B3/S23" and not arguments.startswith("shrink"):
        # The comments must name the cells rightly: read through them, RC2's own answer is a still life.
        named = [line.split()[2:] for line in exported.stdout.splitlines() if line.startswith("c cell ")]
        cells = "".join(f"{x} {y}\n" for variable, x, y in named if int(variable) in model)
        assert run("check -", f"#Life 1.06\n{cells}").returncode == 0, cells
    return ours[key]


answers = []
for problem in PROBLEMS:
    answers.append(confirm(*problem))
    print(f"{problem[0]}: {answers[-1]}")
assert answers.count("impossible") == 1
