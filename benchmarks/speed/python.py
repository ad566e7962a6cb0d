"""Through the `Assistant` class."""

import resource
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.processes import Failed, apart, megabytes
from benchmarks.speed.script import Line, lines
from benchmarks.speed.shops import USER
from benchmarks.speed.trial import MEMORY, Figures, Trial, summary

_MOST_MISREAD = 0.05


def _play(database: Path, script: Sequence[Line], cpu: bool) -> Figures:
    from assistant import Assistant

    clock = time.process_time if cpu else time.perf_counter
    seconds: dict[str, list[float]] = defaultdict(list)
    misread, started = [], clock()
    with Assistant(database, USER) as zavhoz:
        opening = clock() - started
        zavhoz.warm_up()
        for line in script:
            for text in (line.text, "да"):
                started = clock()
                reply = zavhoz.say(text)
                seconds[line.kind].append(clock() - started)
                if reply.status != "confirm":
                    break
            if reply.status != line.status:
                misread.append(f"{line.text}: {reply.text}")
    if len(misread) > _MOST_MISREAD * len(script):  # a refusal is quicker than the work
        raise Failed("\n".join(["too many turns did not do what they were meant to:", *misread[:10]]))
    return summary(seconds) | {
        "turns that were misread, %": 100 * len(misread) / len(script),
        "opening the database, ms": 1000 * opening,
        MEMORY: megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss),
    }


def measure(trial: Trial) -> Figures:
    return apart(_play, trial.database, lines(trial.shop, trial.rounds), trial.cpu)
