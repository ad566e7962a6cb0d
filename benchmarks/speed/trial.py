"""One database under test, and the figures that come of it."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.processes import Usage
from benchmarks.speed.script import SURVEYS
from benchmarks.speed.shops import USER, Shop

Figures = dict[str, float]
"""By label. A label ends with its unit."""
MEDIAN, P99, MEMORY = "all turns: median, ms", "all turns: 99th percentile, ms", "peak memory, MB"
POINTED = "turns about one thing: median, ms"


@dataclass(frozen=True, slots=True)
class Trial:
    shop: Shop
    database: Path
    """A copy, in a folder of its own."""
    rounds: int
    cpu: bool
    """Whether to count CPU time, which a busy machine distorts less. It leaves out waiting for the disk."""

    @property
    def options(self) -> tuple[str, ...]:
        return "--db", str(self.database), "--user", USER

    def seconds(self, usage: Usage) -> float:
        return usage.busy if self.cpu else usage.seconds


def medians(seconds: Mapping[str, Sequence[float]]) -> Figures:
    return {f"{kind}, ms": 1000 * statistics.median(each) for kind, each in seconds.items()}


def summary(seconds: Mapping[str, Sequence[float]]) -> Figures:
    """Each kind's median, and then all the turns together, the first of each kind included."""
    every = [1000 * one for each in seconds.values() for one in each]
    pointed = [1000 * one for kind, each in seconds.items() if kind not in SURVEYS for one in each]
    return medians(seconds) | {
        POINTED: statistics.median(pointed),
        MEDIAN: statistics.median(every),
        P99: statistics.quantiles(every, n=100, method="inclusive")[-1],
        "all turns: slowest, ms": max(every),
    }
