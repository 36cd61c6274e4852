"""The HighLife replicator, a stabilized soup, and a catalyst search piped into `weld`.

Needs matplotlib. `python tour.py` opens a window, and `python tour.py tour.png` writes a file.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike

import still_life as sl

COLOURS = ListedColormap(["#f4f1ea", "#22384f", "#e0662b"])
figure, grid = plt.subplots(3, 3, figsize=(9, 9.6), layout="constrained")
panels = iter(grid.flat)


def show(title: str, cells: ArrayLike) -> None:
    """Cells of 1 are dark, and cells of 2 orange."""
    panel = next(panels)
    panel.imshow(cells, cmap=COLOURS, vmin=0, vmax=2, interpolation="nearest")
    panel.set_title(title, fontsize=10)
    panel.set_axis_off()


def show_reaction(title: str, background: sl.Pattern, *reactions: sl.Pattern) -> None:
    x, y, width, height = background.bounds or background.board
    side = max(width, height) + 12
    window = (x - (side - width) // 2, y - (side - height) // 2, side, side)
    alive = np.any([reaction.to_numpy(window) for reaction in reactions], axis=0)
    show(title, np.where(background.to_numpy(window), 1, 2 * alive))


# The replicator copies itself every 12 generations.
cells = sl.example("replicator").to_numpy((-20, -20, 45, 45))
for generation in (0, 36, 84):
    show(f"HighLife's replicator, generation {generation}", sl.step(cells, "HighLife", generation))

# A soup, and a still life close to it.
soup = np.random.default_rng(1).random((45, 45)) < 0.5
outcome = sl.stabilize(soup, rule="HighLife", seed=1)
still = np.asarray(outcome.pattern)
show("A soup", soup)
show(f"Stabilized: {outcome.changed} cells changed", still)
show("In orange, the cells that were added", still * (2 - soup))

# The smallest catalyst that eats a glider, and two ways to make one still life of two of it.
eaters = (each for each in sl.catalyze("glider", contact=1, active=2) if each.leaves == "nothing")
eater = min(eaters, key=lambda catalyst: catalyst.population)
show_reaction(f"A catalyst: {eater.name}", eater.pattern, eater.reaction)
welds = (each for each in sl.weld(eater, eater, turn="flip-x", margin=2) if each and each.needed)
for welded in (next(welds), next(welds)):
    assert welded.pattern is not None
    show_reaction(f"Two of it, welded at {welded.at}", welded.pattern, *welded.reactions)

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1])
else:
    plt.show()
