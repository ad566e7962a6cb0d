"""Time turns through Python, the command line and the chat: `python -m benchmarks.speed --rows 100 10000`."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from assistant import Assistant
from graphdb.russian.inflection import inflect
from parser.russian.corpus.wordlists import rows

USER = "Ольга Смирнова"
ROUNDS = 40


def fill(path: Path, size: int) -> tuple[list[str], list[str]]:
    """A database of this many stock rows and a tenth as many tasks. Gives their names."""
    rng = Random(size)
    plain = [row[0] for row in rows("goods") if row[1] == "шт"]
    goods = [f"{plain[index % len(plain)]} {1000 + index // len(plain)}" for index in rng.sample(range(10**5), size)]
    chores = [row[0] for row in rows("tasks") if "{" not in row[0]]
    titles = [
        f"{chores[index % len(chores)]} {1000 + index // len(chores)}" for index in range(max(size // 10, ROUNDS))
    ]
    people = [USER, *(f"{first} {last[0]}" for first in ("Пётр", "Олег") for last in rows("surnames")[:5])]
    with Assistant(path, USER) as zavhoz:
        places = [row[0] for row in rows("places")[:20]]
        zavhoz.load(
            "stock", ({"имя": name, "место": rng.choice(places), "количество": 500, "цена": 90} for name in goods)
        )
        tasks = [
            {"имя": title, "исполнитель": rng.choice(people), "срок": date.today() + timedelta(days=rng.randrange(300))}
            for title in titles
        ]
        zavhoz.load("tasks", tasks)
    return goods, titles


def turns(goods: list[str], titles: list[str]) -> Iterator[tuple[str, str]]:
    """Kinds of turn, each with a sentence. Names differ from round to round, so that caches do not flatter."""
    rng = Random(0)
    for title in rng.sample(titles, ROUNDS):
        name, other = (inflect(name, "gent", "plur") for name in rng.sample(goods, 2))
        yield "receipt", f"привезли 12 {name}"
        yield "count", f"сколько у нас {other}?"
        yield "typo", f"сколько у нас {other[:2]}{other[1:]}?"
        yield "sale", f"продали 5 {name}"
        yield "history", f"сколько продали {name} за неделю?"
        yield "undo", "отмени"
        yield "new task", f"напомни завтра {title}"
        yield "undo", "отмени"
        yield "finish task", f"закрой задачу {title}"
        yield "task list", "что у меня на завтра?"
        yield "running low", "что заканчивается?"
        yield "off topic", "какая сегодня погода в Москве?"


def _seconds(*arguments: str, typed: str = "") -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "assistant", *arguments], input=typed, text=True, capture_output=True)
    return time.perf_counter() - start


def measure(size: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speed.db"
        script = list(turns(*fill(path, size)))
        times: dict[str, list[float]] = defaultdict(list)
        with Assistant(path, USER) as zavhoz:
            zavhoz.warm_up()
            for kind, line in script:
                start = time.perf_counter()
                if zavhoz.say(line).status == "confirm":
                    zavhoz.say("да")
                times[kind].append(1000 * (time.perf_counter() - start))
        every = [each for kind in times.values() for each in kind]
        options = ("--db", str(path), "--user", USER)
        cold = statistics.median(_seconds("ask", script[1][1], *options) for _ in range(3))
        chat = (_seconds(*options, typed="\n".join(line for _, line in script)) - cold) / len(script)
    return {f"{kind}, ms": f"{statistics.median(each):.1f}" for kind, each in times.items()} | {
        "all turns: median, ms": f"{statistics.median(every):.1f}",
        "all turns: 99th percentile, ms": f"{statistics.quantiles(every, n=100)[98]:.0f}",
        "chat from a pipe: mean, ms": f"{1000 * chat:.1f}",
        "`zavhoz ask`, cold, s": f"{cold:.2f}",
    }


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--rows", type=int, nargs="+", default=[100, 10_000, 100_000])
    columns = {size: measure(size) for size in cli.parse_args().rows}
    print("| stock rows |", " | ".join(f"{size:,}" for size in columns), "|\n| --- |" + " ---: |" * len(columns))
    for label in next(iter(columns.values())):
        print(f"| {label} |", " | ".join(column[label] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
