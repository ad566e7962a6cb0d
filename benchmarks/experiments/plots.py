"""The alignment experiment's curves as one picture."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from parser.masp.features import PAIR_THRESHOLD

Curve = Mapping[int, Mapping[str, float]]
"""The figures at each checked step."""
_PANELS = {
    "discriminator": "Discriminator's accuracy, %",
    "translated words": "Word cosine × 100 (dotted: random)",
    f"pairs at {PAIR_THRESHOLD}": f"Pairs told apart at {PAIR_THRESHOLD}, %",
}


def draw(curves: Mapping[str, Curve], path: Path) -> Path:
    figure = Figure(figsize=(11, 3.4), layout="constrained")
    for at, (name, title) in enumerate(_PANELS.items(), 1):
        panel = figure.add_subplot(1, len(_PANELS), at, title=title, xlabel="pretraining step")
        for colour, (row, curve) in enumerate(curves.items()):
            if (name, row) != ("discriminator", "no-space"):  # there it is never trained
                panel.plot(list(curve), [check[name] for check in curve.values()], f"C{colour}", label=row)
            if name == "translated words":
                panel.plot(list(curve), [check["random words"] for check in curve.values()], f"C{colour}:")
    figure.legend(*panel.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=80)
    return path
