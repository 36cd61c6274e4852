"""The peer: the least background with some histories in Life, for OR-Tools CP-SAT on one worker.

This is stator-optimizer's method: a variable for each cell outside the rotor, and a linear constraint for each way in
which the rotor around a cell ever stands. The problem comes as JSON on standard input:

    board     [x, y, width, height]
    minimize  "population" or "area"
    runs      each with a `background` and a `start`, as lists of [x, y], and its `generations`

Prints the status, the population, and the processor seconds that building and solving the model took. Starting Python
and running the pattern are left out.
"""

import json
import sys
import time
from collections import Counter, defaultdict

from ortools.sat.python import cp_model

CAP_SECONDS = 20

Cell = tuple[int, int]
# Whether the cell differs from the background now and next, and what the differences add to its neighbour count.
Demand = tuple[bool, bool, int]
REST: Demand = (False, False, 0)


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells: set[Cell]) -> set[Cell]:
    counts = Counter(near for cell in cells for near in neighbours(cell))
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


class Histories:
    def __init__(self) -> None:
        self.rotor: dict[Cell, bool] = {}
        self.demands: dict[Cell, set[Demand]] = defaultdict(set)
        self.busy: Counter[Cell] = Counter()
        self.generations = 0
        self.is_torn = False

    def record(self, background: set[Cell], cells: set[Cell], generations: int) -> None:
        for _ in range(generations):
            later = step(cells)
            now, after, added = cells ^ background, later ^ background, Counter[Cell]()
            for cell in now:
                self.is_torn |= self.rotor.setdefault(cell, cell in background) != (cell in background)
                for near in neighbours(cell):
                    added[near] += -1 if cell in background else 1
            for cell in added.keys() | now | after:
                self.demands[cell].add((cell in now, cell in after, added[cell]))
                self.busy[cell] += 1
            cells = later
        self.generations += generations

    def of(self, cell: Cell) -> set[Demand]:
        return self.demands[cell] | ({REST} if self.busy[cell] < self.generations else set())


def solve(board: list[int], minimize: str, histories: Histories) -> tuple[str, int]:
    left, top, width, height = board
    model = cp_model.CpModel()
    cells = {(x, y): model.new_bool_var("") for y in range(top, top + height) for x in range(left, left + width)}
    dead = model.new_bool_var("")
    model.add(dead == 0)
    for cell, alive in histories.rotor.items():
        model.add(cells.get(cell, dead) == int(alive))
    model.add(dead == int(histories.is_torn))
    for cell in ((x, y) for y in range(top - 1, top + height + 1) for x in range(left - 1, left + width + 1)):
        count = cp_model.LinearExpr.sum([cells.get(near, dead) for near in neighbours(cell)])
        for rests_alive in (False, True):
            if histories.rotor.get(cell, rests_alive and cell in cells) != rests_alive:
                continue
            allowed = set(range(9))
            for differs, differs_next, added in histories.of(cell):
                lives = {2, 3} if rests_alive != differs else {3}
                allowed &= {n for n in range(9) if (n + added in lives) == (rests_alive != differs_next)}
            own = cells.get(cell, dead)
            domain = cp_model.Domain.from_values(sorted(allowed))
            model.add_linear_expression_in_domain(count, domain).only_enforce_if(own if rests_alive else ~own)
    population = cp_model.LinearExpr.sum(list(cells.values()))
    if minimize == "area":
        model.minimize(len(cells) * area(model, cells, set(histories.rotor)) + population)
    else:
        model.minimize(population)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = CAP_SECONDS
    status = solver.solve(model)
    if status == cp_model.OPTIMAL:
        return "optimal", solver.value(population)
    return ("impossible" if status == cp_model.INFEASIBLE else "unproven"), 0


def area(model: cp_model.CpModel, cells: dict[Cell, cp_model.IntVar], rotor: set[Cell]) -> cp_model.IntVar:
    """That of the box around the rotor and the live cells."""
    sides = []
    for axis in (0, 1):
        inner, outer = [cell[axis] for cell in rotor], [cell[axis] for cell in (*cells, *rotor)]
        low, high = model.new_int_var(min(outer), min(inner), ""), model.new_int_var(max(inner), max(outer), "")
        for cell, alive in cells.items():
            model.add(low <= cell[axis]).only_enforce_if(alive)
            model.add(high >= cell[axis]).only_enforce_if(alive)
        sides.append(model.new_int_var(1, max(outer) - min(outer) + 1, ""))
        model.add(sides[-1] == high - low + 1)
    product = model.new_int_var(1, 1 << 20, "")
    model.add_multiplication_equality(product, sides)
    return product


def main() -> None:
    problem, histories = json.load(sys.stdin), Histories()
    for run in problem["runs"]:
        background, start = ({(x, y) for x, y in run[key]} for key in ("background", "start"))
        histories.record(background, start, run["generations"])
    began = time.process_time()
    status, population = solve(problem["board"], problem["minimize"], histories)
    print(status, population, time.process_time() - began)


if __name__ == "__main__":
    main()
