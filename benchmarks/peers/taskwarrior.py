"""Taskwarrior, adding and listing among many tasks. It is kept away from the user's own tasks and settings."""

import os
import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.peers.peer import program_in, run
from benchmarks.peers.workers.serving import Json, write
from parser.russian.corpus.wordlists import rows

VARIABLE = "ZAVHOZ_PEER_TASKWARRIOR"
_ROUNDS = 15
_PEOPLE = 11


def tasks(count: int) -> list[Json]:
    """Each has one of a few assignees, as a tag, and is due within 300 days."""
    rng, chores = Random(count), [row[0] for row in rows("tasks") if "{" not in row[0]]
    return [
        {
            "description": f"{chores[index % len(chores)]} {1000 + index // len(chores)}",
            "tags": [f"person{rng.randrange(_PEOPLE)}"],
            "due": f"{date.today() + timedelta(days=rng.randrange(300))}T00:00:00",
            "status": "pending",
        }
        for index in range(count)
    ]


def timings(count: int = 10_000) -> dict[str, float]:
    """Median milliseconds of a whole command. The list is of one person's tasks for tomorrow."""
    if not (program := program_in(VARIABLE)):
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "taskrc").write_text("confirmation=off\nhooks=off\n", encoding="utf-8")
        # With no TZ, glibc checks the zone's file for each date, which doubles the time of a list.
        settings = {"TASKRC": str(folder / "taskrc"), "TASKDATA": scratch, "TZ": os.getenv("TZ", ":/etc/localtime")}

        def milliseconds(*arguments: str) -> float:
            start = time.perf_counter()
            run([program, *arguments], settings)
            return 1000 * (time.perf_counter() - start)

        write(folder / "tasks.json", tasks(count))
        milliseconds("import", str(folder / "tasks.json"))
        listing = [milliseconds("+person0", "due:tomorrow", "list") for _ in range(_ROUNDS)]
        adding = [milliseconds("add", task["description"], "+person0", "due:tomorrow") for task in tasks(_ROUNDS)]
    return {"taskwarrior add": statistics.median(adding), "taskwarrior list": statistics.median(listing)}
