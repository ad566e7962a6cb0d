"""Time every feature through Python, the command line and the chat, and hold the figures against the targets."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import chat, commands, python, report
from benchmarks.speed.footprint import installed_megabytes
from benchmarks.speed.processes import ZAVHOZ, Failed, apart, run
from benchmarks.speed.shops import Shop
from benchmarks.speed.trial import Figures, Trial

_RUNS = Path(__file__).parents[2] / "runs"
_FEATURES: dict[str, Callable[[Trial], Figures]] = {
    "python": python.measure,
    "commands": commands.measure,
    "chat": chat.measure,
    "files": commands.measure_files,
}
_TASKS = "tasks"


def _arguments(given: Sequence[str] | None) -> argparse.Namespace:
    cli, features = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__), [*_FEATURES, _TASKS]
    cli.add_argument("--rows", type=int, nargs="+", default=[100, 10_000, 100_000], help="of stock, 100 or more")
    cli.add_argument("--features", nargs="+", choices=features, default=features, help="tasks: a chat among 10,000")
    cli.add_argument("--rounds", type=int, default=40, help="of each kind of turn in Python; fewer in the slower ways")
    cli.add_argument("--cpu", action="store_true", help="count CPU time outside the chat, for a busy machine")
    cli.add_argument("--cache", type=Path, default=_RUNS / "speed", help="keeps the databases: 1 GB for the largest")
    cli.add_argument("--peers", type=Path, nargs="?", const=_RUNS / "peers", metavar="MODELS", help="time them too")
    arguments = cli.parse_args(given)
    if min(arguments.rows) < 100 or arguments.rounds < 1:
        cli.error("it takes at least 100 rows and one round")
    return arguments


def _isolate(folder: Path, cache: Path) -> None:
    """Children see none of the user's settings or history, and keep their bytecode as an installed program does."""
    for name in [name for name in os.environ if name.startswith("ZAVHOZ_") or name == "PYTHONDONTWRITEBYTECODE"]:
        del os.environ[name]
    (config := folder / "config.toml").touch()
    os.environ.update(ZAVHOZ_CONFIG=str(config), XDG_DATA_HOME=str(folder), PYTHONPYCACHEPREFIX=str(cache / "bytecode"))
    for line in ("сколько ламп?", "What is running low?"):
        run(*ZAVHOZ, "ask", line, "--db", "sqlite://")


def _measure(arguments: argparse.Namespace, cache: Path) -> dict[str, dict[int, Figures]]:
    chosen = {name: measure for name, measure in _FEATURES.items() if name in arguments.features}
    plan = [(size, Shop.of(size), chosen) for size in arguments.rows if chosen]
    if _TASKS in arguments.features:
        plan.append((report.TASKS, Shop(100, report.TASKS), {_TASKS: chat.measure_tasks}))
    results: dict[str, dict[int, Figures]] = {}
    for size, shop, features in plan:
        with TemporaryDirectory(dir=cache) as folder:
            trial = Trial(shop, Path(folder, "speed.db"), arguments.rounds, arguments.cpu)
            apart(shop.copy, cache, trial.database)
            for name, measure in features.items():
                print(f"{name} at {size:,}…", file=sys.stderr)
                results.setdefault(name, {})[size] = measure(trial)
    return results


def main(given: Sequence[str] | None = None) -> None:
    arguments = _arguments(given)
    (cache := arguments.cache.absolute()).mkdir(parents=True, exist_ok=True)
    peers = apart(report.time_peers, arguments.peers) if arguments.peers else {}
    with TemporaryDirectory() as home:
        try:
            _isolate(Path(home), cache)
            results = _measure(arguments, cache)
        except (Failed, EOFError) as error:
            sys.exit(f"Failed: {error}")
    for name, by_size in results.items():
        print(report.table(name, {f"{size:,}": figures for size, figures in by_size.items()}), end="\n\n")
    if peers:
        print(report.table("peers", {"ms": peers}), end="\n\n")
    print(report.verdicts(results, peers, installed_megabytes()))


if __name__ == "__main__":
    main()
