"""How much of what people type is understood: by week, by kind of command, and the commonest misses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

from dialogs.learning import signals, words
from dialogs.learning.meanings import is_remark, program_of
from dialogs.learning.queue import likeness
from graphdb.language import TASK
from graphdb.turn_log import Line


@dataclass(slots=True)
class Tally:
    lines: int = 0
    understood: int = 0


@dataclass(frozen=True, slots=True)
class Stats:
    total: Tally = field(default_factory=Tally)
    weeks: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    """By the date of their Monday."""
    kinds: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    misses: Counter[str] = field(default_factory=Counter)
    """By the latest of each group of near-duplicates."""


@lru_cache(maxsize=4_000)
def kind_of(meaning: str | None) -> str:
    program = program_of(meaning)
    if program is None or is_remark(program):
        return words.KINDS["none"]
    first, last = program.statements[0][0], program.statements[0][-1]
    if last.name in words.KINDS:
        return words.KINDS[last.name]
    topic = (
        "task"
        if first.name == "Tasks" or first.arguments.get("type") == TASK
        else words.TOPICS.get(first.name, "other")
    )
    return words.KINDS[f"{topic}.{'change' if program.changes else 'ask'}"]


def count(lines: Iterable[Line]) -> Stats:
    """Of lines that have their sequels. A miss counts under the kind that review or a rephrasing showed it to be."""
    stats, shown = Stats(), dict[tuple[str, ...], str]()
    for line in filter(signals.was_read, lines):
        meaning = (
            line["verdict"]
            or line["instead"]
            or (None if signals.is_missed(line) else line["meaning"] or line["program"])
        )
        understood = signals.is_understood(line)
        if line["verdict"]:  # small talk that was rightly left alone is no miss
            truth = program_of(line["verdict"])
            right = line["verdict"] == line["meaning"] and not signals.is_missed(line)
            understood = right or bool(truth and is_remark(truth) and line["status"] == "unknown")
        day = date.fromisoformat(line["at"][:10])
        for tally in (stats.total, stats.weeks[str(day - timedelta(day.weekday()))], stats.kinds[kind_of(meaning)]):
            tally.lines += 1
            tally.understood += understood
        if not understood:
            stats.misses[shown.setdefault(likeness(line), line["text"])] += 1
    return stats
