"""How often soups leave each common object, in Life and in HighLife, from the built-in censuses.

Needs matplotlib. `python ash.py` opens a window, and `python ash.py ash.png` writes a file.
"""

import sys

import matplotlib.pyplot as plt
from matplotlib.colors import Normalize
from matplotlib.offsetbox import AnnotationBbox, OffsetImage

import still_life as sl

OBJECTS = {
    "block": "xs4_33",
    "blinker": "xp2_7",
    "beehive": "xs6_696",
    "glider": "xq4_153",
    "loaf": "xs7_2596",
    "boat": "xs5_253",
    "ship": "xs6_356",
    "tub": "xs4_252",
    "pond": "xs8_6996",
    "long boat": "xs7_25ac",
    "toad": "xp2_7e",
    "beacon": "xp2_318c",
    "eater 1": "xs7_178c",
    "LWSS": "xq4_6frc",
    "elevener": "xs11_g0s453z11",
}

figure, chart = plt.subplots(figsize=(7.5, 5.5), layout="constrained")
for rule, colour, marker in [("Life", "#22384f", "o"), ("HighLife", "#e0662b", "D")]:
    found = [sl.check(code, rule=rule).natural for code in OBJECTS.values()]
    shares = [natural.count / natural.of if natural else float("nan") for natural in found]
    chart.scatter(shares, list(OBJECTS), color=colour, marker=marker, label=rule, alpha=0.85, zorder=2)
for row, code in enumerate(OBJECTS.values()):
    cells = OffsetImage(
        sl.Pattern.parse(code).to_numpy(), zoom=3, cmap="Greys", norm=Normalize(0, 1), interpolation="nearest"
    )
    chart.add_artist(AnnotationBbox(cells, (-0.03, row), xycoords=("axes fraction", "data"), frameon=False))
chart.set(xscale="log", xlabel="share of all objects")
chart.tick_params(axis="y", pad=28, length=0)
chart.invert_yaxis()
chart.grid(color="#e4e4e4")
chart.legend(loc="upper left")

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1], dpi=100)
else:
    plt.show()
