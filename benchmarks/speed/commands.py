"""Through the command line, where every command starts cold."""

import statistics
import sys

from benchmarks.speed.processes import ZAVHOZ, run
from benchmarks.speed.script import lines
from benchmarks.speed.shops import USER
from benchmarks.speed.trial import MEMORY, Figures, Trial

ASK, IMPORTS = "ask: how many, s", "importing the four libraries, s"
_KINDS = ("how many", "receipt", "running low", "English: how many")
_BARE = (sys.executable, "-c", "import networkx, sqlalchemy, onnxruntime, pymorphy3")


def measure(trial: Trial) -> Figures:
    said = {line.kind: line.text for line in lines(trial.shop, 1, seed=1)}
    commands = {
        IMPORTS: _BARE,
        "--help, s": (*ZAVHOZ, "--help"),
        **{f"ask: {kind}, s": (*ZAVHOZ, "ask", said[kind], "--yes", *trial.options) for kind in _KINDS},
        "run, s": (*ZAVHOZ, "run", said["program"], *trial.options),
    }
    # In turn, so that a slow spell of the machine falls on all alike.
    rounds = [{label: run(*command) for label, command in commands.items()} for _ in range(1 + trial.rounds // 20)]
    figures = {label: statistics.median(trial.seconds(each[label]) for each in rounds) for label in commands}
    return figures | {MEMORY: max(usage.megabytes for each in rounds for usage in each.values())}


def measure_files(trial: Trial) -> Figures:
    """The stock goes out to a file, into an empty database, and is taken back."""
    file = trial.database.with_name("stock.csv")
    fresh = ("--db", trial.database.with_name("imported.db"), "--user", USER)
    figures: Figures = {}
    for label, arguments in {
        "export": ("export", "stock", file, *trial.options),
        "import": ("import", "stock", file, *fresh),
        "undo of the import": ("run", "Undo()", "--yes", *fresh),
    }.items():
        usage = run(*ZAVHOZ, *arguments)
        figures |= {f"{label}, s": trial.seconds(usage), f"{label}: {MEMORY}": usage.megabytes}
    return figures
