"""Measure Zavhoz on sentences, names and dates that people wrote: `python -m benchmarks.public_data FOLDER`.

The folder holds russian_utterances, russian_names and russian_dates, as docs/figures.md describes.
"""

import argparse
import gzip
import json
import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from assistant import Assistant, Reply
from benchmarks.play import opened
from graphdb.russian.dates import parse_moment
from graphdb.russian.numbers import convert, parse_amount, parse_position
from graphdb.russian.words import fold

Row = dict[str, Any]
Outcomes = Iterator[tuple[bool, str]]
"""For each case, whether it came out right, and what to show if not."""

WORLD = Path(__file__).parent / "scenarios" / "dev-vet.json"
QUESTIONS = ("сколько {}?", "сколько осталось {}", "какой остаток {}", "сколько у нас {}?", "{} сколько на складе?")
# A phrase that names a zone, a range, the past, a holiday, a season or seconds is no deadline.
NO_DEADLINE = re.compile(r"gmt|utc|cet|мск|секунд|назад|прошл|последн|вчера|предыдущ", re.IGNORECASE)
# The contract reads these otherwise than the sources do: next week's day, and a day before its month.
RULED_OTHERWISE = re.compile(r"след\w*\.? (понед|втор|сред|четв|пятн|суб|воскр)|^\d\d?/\d", re.IGNORECASE)
NAMES_A_TIME = re.compile(r"\d[:ч]|час|минут|полд|полн|в \d", re.IGNORECASE)
UNITS = {"gram": "г", "litre": "л", "millilitre": "мл"}


def rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _said_alone(texts: list[str]) -> Iterator[tuple[str, Reply, int]]:
    """Each sentence in a fresh conversation over a small database: its reply, and the tasks that it makes."""
    suite = json.loads(WORLD.read_text(encoding="utf-8"))
    for text in texts:
        with opened(suite) as zavhoz:
            reply = zavhoz.say(text)
            if reply.status == "confirm":
                zavhoz.say("да")
            yield text, reply, len(zavhoz.table("tasks")) - len(suite["world"]["tasks"])


def _massive_dev(folder: Path) -> list[Row]:
    return [row for row in rows(folder / "russian_utterances/massive_ru.jsonl.gz") if row["partition"] == "dev"]


def off_topic(folder: Path) -> Outcomes:
    """Right if nothing changes unasked. Lists, calendars, alarms and reminders are left out: they are near."""
    texts = [
        row["text"]
        for row in _massive_dev(folder)
        if row["scenario"] not in ("lists", "calendar", "alarm") and "напом" not in row["text"]
    ]
    texts += [row["text"] for row in rows(folder / "russian_utterances/chitchat_ru.jsonl")[::5]]
    return ((reply.status != "done", f"{text}: {reply.program}") for text, reply, _ in _said_alone(texts))


def reminders(folder: Path) -> Outcomes:
    """Right if a task is made, at once or after «да»."""
    texts = [
        row["text"]
        for row in _massive_dev(folder)
        if (row["intent"] == "calendar_set" and "напомни" in row["text"])
        or (row["intent"] == "lists_createoradd" and re.search(r"\bдобав", row["text"]))
    ]
    return ((made > 0, f"{text}: {reply.status} {reply.program}") for text, reply, made in _said_alone(texts))


def names(folder: Path) -> Outcomes:
    """A thousand names from each list, as stock. Right if a question in lower case gets that row's quantity."""
    rng = Random(0)
    chosen: dict[str, str] = {}
    for file in ("goods_retail.jsonl.gz", "goods_1c_ventilation.jsonl", "groceries.jsonl"):
        listed = {fold(row["name"]): row["name"] for row in rows(folder / "russian_names" / file)}
        chosen |= dict(rng.sample([item for item in listed.items() if item[0] not in chosen], 1000))
    with Assistant("sqlite://") as zavhoz:
        stock = [{"имя": name, "место": "склад", "количество": count} for count, name in enumerate(chosen.values(), 1)]
        zavhoz.load("stock", stock)
        for count, name in enumerate(chosen.values(), 1):
            zavhoz.user = "кладовщик"  # which begins the conversation anew
            text = rng.choice(QUESTIONS).format(name.lower())
            reply = zavhoz.say(text)
            yield reply.value == count, f"{text}: {reply.status} {reply.program}"


def dates(folder: Path) -> Outcomes:
    """Right if the deadline is the expected moment or lies in the expected stretch."""
    for row in rows(folder / "russian_dates/dates.jsonl"):
        text, expected, now = row["text"], row["expected"] or {}, datetime.fromisoformat(row["reference"])
        start = expected.get("value") or expected.get("from") or expected.get("before")
        is_range = "from" in expected and re.search(r"\d.*(-|—| по | до ).*\d|между|^следующие", text)
        if not start or is_range or NO_DEADLINE.search(text) or RULED_OTHERWISE.search(text):
            continue
        first = datetime.fromisoformat(start)
        days = {"week": 7, "month": 31, "quarter": 92, "year": 366}.get(row["grain"], 1)
        end = datetime.fromisoformat(expected["to_exclusive"]) if "from" in expected else first + timedelta(days=days)
        if end <= now or (end - first).days > 366:
            continue
        found = parse_moment(text, now) or ""
        if "before" in expected:
            right = found in (start[:16], (first - timedelta(minutes=1)).date().isoformat())
        # A deadline has a time only if the phrase gives one, where some sources carry over or invent an hour.
        elif "value" in expected and row["grain"] in ("hour", "minute", "second") and NAMES_A_TIME.search(text):
            right = found[:13] == start[:13] and (row["grain"] == "hour" or found == start[:16])
        else:
            right = start[:10] <= found[:10] <= (end - timedelta(minutes=1)).date().isoformat()
        yield right, f"{text} ({row['source']}, {row['reference']}): {found or None}, expected {expected}"


def amounts(folder: Path) -> Outcomes:
    """Durations, negative numbers and units that nobody counts stock in are left out."""
    for row in rows(folder / "russian_dates/numbers.jsonl"):
        text, amount = row["text"], parse_amount(row["text"])
        if row["kind"] == "not_one_number":
            yield amount is None, f"{text}: {amount}"
        elif row["kind"] == "ordinal":
            yield parse_position(text) == row["value"], text
        elif row["kind"] != "duration" and row["value"] >= 0 and (row["unit"] is None or row["unit"] in UNITS):
            value = amount and (
                convert(amount.value, amount.unit or "", UNITS[row["unit"]]) if row["unit"] else amount.value
            )
            yield value == Decimal(str(row["value"])), f"{text}: {amount}, expected {row['value']}"


MEASURES: dict[str, Callable[[Path], Outcomes]] = {
    measure.__name__: measure for measure in (off_topic, reminders, names, dates, amounts)
}


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("folder", type=Path)
    cli.add_argument("--only", action="append", choices=list(MEASURES))
    cli.add_argument("--show", type=int, default=0, metavar="N", help="print the first N failures of each")
    arguments = cli.parse_args()
    for name in arguments.only or MEASURES:
        outcomes = list(MEASURES[name](arguments.folder))
        failures = [text for right, text in outcomes if not right]
        for text in failures[: arguments.show]:
            print("   ", text)
        print(f"{name}: {1 - len(failures) / len(outcomes):.2%} right, {len(failures)} wrong of {len(outcomes)}")


if __name__ == "__main__":
    main()
