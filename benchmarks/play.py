"""Play scenario files and score them: `python -m benchmarks.play benchmarks/scenarios/dev-*.json`.

docs/figures.md gives the format of a scenario and what is counted.
"""

import argparse
import json
import resource
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from assistant import Assistant, Reply
from graphdb.russian.words import fold
from graphdb.tables import TABLES, columns_of

Row = dict[str, Any]
Tables = dict[str, list[Row]]
_FRESH_TASK: Row = dict.fromkeys(("проект", "раздел", "исполнитель", "срок", "родитель", "описание"))
_FRESH_TASK |= {"статус": "открыта", "приоритет": "обычный"}
_NO_QUOTES = str.maketrans("", "", '«»"“”„')


@contextmanager
def opened(suite: Row) -> Iterator[Assistant]:
    """A fresh copy of a file's world."""
    with Assistant("sqlite://", suite["user"], datetime.fromisoformat(suite["now"])) as zavhoz:
        for table in TABLES:
            zavhoz.load(table, suite["world"].get(table, []))
        yield zavhoz


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        return fold(value.translate(_NO_QUOTES)).rstrip(".")
    return str(value) if value is None or isinstance(value, bool) else round(Decimal(str(value)), 6)


def _fits(pattern: Row, row: Row, columns: tuple[str, ...] | None = None) -> bool:
    """A list in the pattern's cell holds equally good values."""
    options = {column: cell if isinstance(cell, list) else [cell] for column, cell in pattern.items()}
    return all(
        not isinstance(row[column], list) and _comparable(row[column]) in map(_comparable, options[column])
        for column in columns or options
    )


def _tables(zavhoz: Assistant) -> Tables:
    return {table: zavhoz.table(table) for table in TABLES}


def _changed_as_expected(before: Tables, after: Tables, turn: Row) -> bool:
    for table in TABLES:
        changes, dropped = (turn.get(part, {}).get(table, []) for part in ("set", "drop"))
        if table in ("people", "projects") and not changes and not dropped:
            continue  # these are made on the way
        key = columns_of(table)[1]
        patterns = [dict(row) for row in before[table] if not any(_fits(gone, row, key) for gone in dropped)]
        for change in changes:
            target = next((pattern for pattern in patterns if _fits(change, pattern, key)), None)
            if target is None:
                patterns.append(target := dict(_FRESH_TASK) if table == "tasks" else {})
            target |= change
        unmatched = list(after[table])
        for pattern in patterns:
            pattern = {column: cell for column, cell in pattern.items() if column not in ("номер", "повтор")}
            if (row := next((row for row in unmatched if _fits(pattern, row)), None)) is None:
                return False
            unmatched.remove(row)
        if unmatched:
            return False
    return True


def _is_answer(expected: Any, reply: Reply) -> bool:
    def as_set(value: Any) -> set[Any]:
        return set(map(_comparable, value if isinstance(value, list) else [value])) or {"None"}

    value = reply.value
    is_table = isinstance(value, list) and value and isinstance(value[0], dict)
    columns = [[row[column] for row in value] for column in value[0]] if is_table else [value]
    return reply.status == "answer" and as_set(expected) in map(as_set, columns)


def _play_turn(zavhoz: Assistant, turn: Row, counts: Counter[str], times: list[float]) -> Reply | None:
    """The reply, if it was wrong."""
    before, start = _tables(zavhoz), time.perf_counter()
    reply = zavhoz.say(turn["say"])
    times.append(time.perf_counter() - start)
    writes, asked = "set" in turn or "drop" in turn, reply.status == "confirm"
    if writes and asked:
        zavhoz.say("да")
    after = _tables(zavhoz)
    right = _changed_as_expected(before, after, turn) if writes else after == before
    counts.update(writes=writes, confirmations=writes and asked, silent=not right and not asked and after != before)
    right &= "answer" not in turn or _is_answer(turn["answer"], reply)
    right &= reply.status == "question" if turn.get("asks") else not (turn.get("inert") and asked)
    return None if right else reply


def play(files: list[Path], show: int = 0) -> str:
    counts: Counter[str] = Counter()
    times: list[float] = []
    for path in files:
        suite = json.loads(path.read_text(encoding="utf-8"))
        for scenario in suite["scenarios"]:
            with opened(suite) as zavhoz:
                wrong = next(
                    filter(None, (_play_turn(zavhoz, turn, counts, times) for turn in scenario["turns"])), None
                )
            counts.update(scenarios=1, wrong=wrong is not None)
            if wrong and counts["wrong"] <= show:
                print(" / ".join(turn["say"] for turn in scenario["turns"]), f"\n    {wrong.status}: {wrong.program}")
    total = counts["scenarios"]
    return (
        f"{total} scenarios: {1 - counts['wrong'] / total:.1%} right, "
        f"{counts['silent'] / total:.1%} silent wrong writes, "
        f"{counts['confirmations'] / max(counts['writes'], 1):.1%} confirmations; "
        f"median turn {1000 * statistics.median(times):.1f} ms, "
        f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
    )


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("files", nargs="+", type=Path)
    cli.add_argument("--show", type=int, default=0, metavar="N", help="print the first N failures")
    arguments = cli.parse_args()
    print(play(arguments.files, arguments.show))


if __name__ == "__main__":
    main()
