"""Repeat the two papers' experiments: `python benchmarks/papers.py EXPERIMENT --data DIR`. See docs/papers.md.

It prints a table of means and standard deviations over the seeds and, as its last line, the means as JSON.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from statistics import mean, stdev
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
if not __package__:  # run as a file, whose own folder is on the path in place of the repository's
    sys.path[0] = str(ROOT)

from benchmarks.experiments.runs import Figures, Setting, cached  # noqa: E402

EXPERIMENTS = ("russian", "geoquery", "atis", "overnight", "alignment")


def _columns(figures: Figures, prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in figures.items():
        yield from _columns(value, f"{prefix}{name} ") if isinstance(value, Mapping) else [(prefix + name, value)]


def means(seeds: Sequence[Any]) -> Any:
    if isinstance(seeds[0], Mapping):
        return {name: means([figures[name] for figures in seeds]) for name in seeds[0]}
    return round(mean(seeds), 2)


def table(results: Mapping[str, Sequence[Figures]]) -> str:
    """In Markdown."""

    def cell(values: list[float]) -> str:
        return f"{mean(values):.1f}" + (f" ± {stdev(values):.1f}" if len(values) > 1 else "")

    flat = {row: [dict(_columns(figures)) for figures in seeds] for row, seeds in results.items()}
    names = list(next(iter(flat.values()))[0])
    lines = [["", *names], ["---"] * (1 + len(names))]
    lines += [[row, *(cell([seed[name] for seed in seeds]) for name in names)] for row, seeds in flat.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _figures(name: str, experiment: ModuleType, row: str, seed: int, setting: Setting) -> Figures:
    run: Callable[..., Figures] = experiment.run
    if name != "russian":
        return run(row, seed, setting)
    folder = setting.runs / name / f"{row}-{seed}"  # it makes its own data
    return cached(folder / "figures.json", lambda: run(row, seed, folder))


def _change(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    return name, json.loads(value)


def _options() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=__doc__)
    add = options.add_argument
    add("experiment", choices=EXPERIMENTS)
    add("--data", type=Path, metavar="DIR", help="the folder of the public sets, or one set's own folder")
    add("--only", action="append", metavar="ROW", help="run this row alone; may be repeated")
    add("--seeds", type=int, metavar="N", help="how many seeds to run (default: as in docs/papers.md)")
    add("--split", choices=("dev", "test"), default="test", help="choose MASP's settings on dev only")
    add("--set", type=_change, action="append", default=[], metavar="FIELD=JSON", help="change MASP's recipe")
    add("--runs", type=Path, default=ROOT / "runs" / "papers", metavar="DIR", help="where runs are kept and resumed")
    return options


def main(argv: Sequence[str] | None = None) -> None:
    options = _options()
    given = options.parse_args(argv)
    if given.experiment == "russian":
        if given.split != "test" or given.set:
            options.error("russian takes neither --split nor --set")
    elif not (given.data and given.data.is_dir()):
        options.error(f"{given.experiment} needs --data, a folder")
    if given.seeds is not None and given.seeds < 1:
        options.error("--seeds must be at least 1")
    experiment = import_module(f"benchmarks.experiments.{given.experiment}")
    if not set(given.only or ()) <= set(experiment.ROWS):
        options.error(f"the rows are {', '.join(experiment.ROWS)}")
    setting = Setting(given.runs, given.data or Path(), given.split, dict(given.set))
    seeds = range(given.seeds or getattr(experiment, "SEEDS", 3))
    try:
        with redirect_stdout(sys.stderr):  # the trainer reports its checks there
            results = {
                row: [_figures(given.experiment, experiment, row, seed, setting) for seed in seeds]
                for row in given.only or experiment.ROWS
            }
    except FileNotFoundError as error:
        options.error(f"{error.filename} is missing")
    if hasattr(experiment, "note"):
        print(experiment.note(list(results), setting), end="\n\n")
    print(table(results))
    print(json.dumps({row: means(figures) for row, figures in results.items()}))


if __name__ == "__main__":
    main()
