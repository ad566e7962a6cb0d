"""The figures as Markdown tables, and how they stand against the targets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.chat import NEW_TASK, TASK_LIST, TYPING
from benchmarks.speed.commands import ASK, IMPORTS
from benchmarks.speed.trial import MEDIAN, MEMORY, P99, POINTED, Figures

BySize = Mapping[int, Figures]
SMALL, LARGE, TASKS = 100, 100_000, 10_000


@dataclass(frozen=True, slots=True)
class Target:
    measure: str
    found: float | None
    limit: float | None
    """None, as `found` may be, where this run did not take the figure."""
    rule: str = ""

    @property
    def verdict(self) -> str:
        if self.found is None or self.limit is None:
            return "not measured"
        return "met" if self.found <= self.limit else "missed"


def time_peers(folder: Path) -> Figures:
    from benchmarks.peers.timing import timings

    return timings(folder)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:,.{0 if value >= 100 else 1 if value >= 3.5 else 2}f}"


def table(heading: str, columns: Mapping[str, Figures]) -> str:
    lines = [f"| {heading} | {' | '.join(columns)} |", "| --- |" + " ---: |" * len(columns)]
    for label in dict.fromkeys(label for figures in columns.values() for label in figures):
        lines.append(f"| {label} | {' | '.join(_number(figures.get(label)) for figures in columns.values())} |")
    return "\n".join(lines)


def _times(factor: float, value: float | None) -> float | None:
    return None if value is None else factor * value


def targets(results: Mapping[str, BySize], peers: Figures, installed: float) -> Iterator[Target]:
    def figure(feature: str, size: int, label: str) -> float | None:
        return results.get(feature, {}).get(size, {}).get(label)

    def largest(label: str, sizes: range, *features: str) -> float | None:
        taken = (
            figure(feature, size, label) for feature in features for size in results.get(feature, ()) if size in sizes
        )
        return max(filter(None, taken), default=None)

    median, any_size = figure("python", SMALL, MEDIAN), range(LARGE + 1)
    yield Target("a turn: median at 100 rows, ms", median, _times(0.5, peers.get("rasa parse")), "half of Rasa's parse")
    yield Target(
        "the same at 100,000 rows, ms", figure("python", LARGE, MEDIAN), _times(1.5, median), "1.5 × that at 100"
    )
    pointed = figure("python", LARGE, POINTED), _times(1.5, figure("python", SMALL, POINTED))
    yield Target("the same without questions about everything, ms", *pointed, "1.5 × that at 100")
    yield Target("a turn: 99th percentile at any size, ms", largest(P99, any_size, "python"), 50)
    for kind, peer in ((NEW_TASK, "taskwarrior add"), (TASK_LIST, "taskwarrior list")):
        found, limit = figure("tasks", TASKS, f"{kind}, ms"), _times(0.2, peers.get(peer))
        yield Target(f"the chat, among 10,000 tasks: {kind}, ms", found, limit, "a fifth of Taskwarrior's")
    yield Target(TYPING, largest(TYPING, any_size, "chat"), 0.35)
    imports = _times(1.5, figure("commands", SMALL, IMPORTS))
    yield Target("`zavhoz ask`, cold, s", figure("commands", SMALL, ASK), imports, "1.5 × the bare imports")
    yield Target("the same at 100,000 rows, s", figure("commands", LARGE, ASK), 3)
    yield Target("memory up to 10,000 rows, MB", largest(MEMORY, range(10_001), *results), 300)
    yield Target("memory at 100,000 rows, MB", largest(MEMORY, range(LARGE, LARGE + 1), *results), 600)
    yield Target("installed without extras, MB", installed, 400)


def verdicts(results: Mapping[str, BySize], peers: Figures, installed: float) -> str:
    lines = ["| measure | found | limit | which is | |", "| --- | ---: | ---: | --- | --- |"]
    for target in targets(results, peers, installed):
        cells = target.measure, _number(target.found), _number(target.limit), target.rule, target.verdict
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
