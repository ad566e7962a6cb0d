"""Replay a simulated team whose jargon the shipped parser lacks: `python -m benchmarks.learning TEAM_FILE`.

The team talks to a real database. Each sentence that is misread is corrected as `zavhoz review` would record it, and
at each checkpoint `zavhoz learn` runs. docs/figures.md says what is counted.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from assistant import Assistant
from benchmarks.play import play
from dialogs.decision import Decision
from dialogs.hearing import Hearing
from dialogs.learning import queue
from dialogs.learning.meanings import program_of
from dialogs.learning.reviewing import Review
from graphdb import learnt, turn_log
from graphdb.context import Context
from parser.frames import Frame, read_frames
from parser.model import DESCRIPTION, ENCODER, STEP
from parser.rows import wording
from parser.russian import runtime
from parser.russian.corpus.generator import Example, new_world, render
from parser.russian.corpus.slots import Unsayable
from parser.russian.corpus.world import NOW, World
from parser.russian.evaluation import outcome


def _world(seed: int) -> World:
    worlds = (new_world(Random(f"team {seed} {attempt}"), "train") for attempt in count())
    return next(world for world in worlds if len(world.goods) > 20)


def _sentences(frames: Sequence[Frame], world: World, taken: set[str]) -> Iterator[Example]:
    """Each is new: its wording is added to `taken`."""
    while True:
        try:
            example = render([world.rng.choice(frames)], world, noisy=False)
        except Unsayable:
            continue
        if wording(example.text) not in taken:
            taken.add(wording(example.text))
            yield example


def _is_right(zavhoz: Assistant, decision: Decision, example: Example) -> bool:
    program, database = program_of(decision.meaning), zavhoz.database
    understood = program is not None and decision.reply.status != "unknown"
    return understood and program is not None and outcome(database, program) == outcome(database, example.program)


def _score(zavhoz: Assistant, unseen: Sequence[Example], corrected: Sequence[Example]) -> dict[str, float]:
    """In percent. Nothing is saved."""
    zavhoz.learnt.refresh()
    heard = [Hearing(zavhoz.database, zavhoz.learnt, Context()).hear(example.text) for example in unseen]
    right = [_is_right(zavhoz, decision, example) for decision, example in zip(heard, unseen, strict=True)]
    met = {example.frame for example in corrected}
    novel = [good for good, example in zip(right, unseen, strict=True) if example.frame not in met]
    silent = [not good and decision.reply.status == "done" for good, decision in zip(right, heard, strict=True)]
    shares = {"right": right, "right in uncorrected frames": novel, "silent wrong writes": silent}
    return {name: round(100 * sum(part) / max(len(part), 1), 1) for name, part in shares.items()}


def _correct_one(zavhoz: Assistant, stream: Iterator[Example]) -> Example:
    """Talk until a sentence is misread. Every change is taken back, so that all scores are of the same data."""
    for example in stream:
        zavhoz.user = zavhoz.user  # a new conversation
        status, decision = zavhoz.say(example.text).status, zavhoz.last
        line = next(turn_log.lines(zavhoz.learnt.link))
        if status == "done" and zavhoz.run("Undo()").status == "confirm":
            zavhoz.say("да")
        if decision and not _is_right(zavhoz, decision, example):
            Review(zavhoz.database, zavhoz.learnt).accept(queue.Group([line], queue.MISSED), str(example.program))
            return example
    raise AssertionError("the stream has no end")


def _with_lessons(database: Path, unseen: Sequence[Example], corrected: Sequence[Example]) -> float:
    """The share right if the same corrections were only taught as lessons, with no training."""
    with Assistant(database, "Ольга", NOW) as zavhoz:
        for example in corrected:
            zavhoz.teach(example.text, str(example.program))
        return _score(zavhoz, unseen, corrected)["right"]


def _write_model(zavhoz: Assistant, folder: Path) -> None:
    shutil.copytree(runtime.SHIPPED, folder, dirs_exist_ok=True)
    for name, content in zip(
        (DESCRIPTION, ENCODER, STEP), learnt.model_files(zavhoz.learnt.link, "russian") or (), strict=False
    ):
        (folder / name).write_bytes(content)


def replay(team: Path, checkpoints: Sequence[int], seed: int, folder: Path) -> list[dict[str, float]]:
    frames, world, taken = read_frames(team), _world(seed), set[str]()
    unseen, stream = list(islice(_sentences(frames, world, taken), 500)), _sentences(frames, world, taken)
    for name in ("team.db", "lessons.db"):
        with Assistant(folder / name, "Ольга", NOW) as zavhoz:
            for table, rows in world.tables.items():
                zavhoz.load(table, rows)
    corrected: list[Example] = []
    with Assistant(folder / "team.db", "Ольга", NOW, log=True) as zavhoz:
        start = _score(zavhoz, unseen, corrected)
        points = [{"corrections": 0, **start, "lessons alone": start["right"], "seconds": 0}]
        for checkpoint in sorted(checkpoints):
            known = len(corrected)
            corrected += [_correct_one(zavhoz, stream) for _ in range(checkpoint - known)]
            began = time.perf_counter()
            subprocess.run([sys.executable, "-m", "assistant", "learn", "--db", folder / "team.db"], check=False)
            seconds = round(time.perf_counter() - began)
            lessons = _with_lessons(folder / "lessons.db", unseen, corrected[known:])
            points.append(
                {
                    "corrections": checkpoint,
                    **_score(zavhoz, unseen, corrected),
                    "lessons alone": lessons,
                    "seconds": seconds,
                }
            )
            print(points[-1], flush=True)
        _write_model(zavhoz, folder / "model")
    return points


def _plot(points: Sequence[dict[str, float]], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    for key, label in (("right", "after zavhoz learn"), ("lessons alone", "lessons alone, no training")):
        axes.plot([point["corrections"] for point in points], [point[key] for point in points], "o-", label=label)
    axes.set(xlabel="corrections", ylabel="unseen sentences read rightly, %", ylim=(0, 100))
    axes.legend()
    figure.savefig(file)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("team", type=Path, help="a frame file, such as benchmarks/teams/cafe.txt")
    cli.add_argument("--at", type=int, nargs="+", default=[25, 50, 100], metavar="N", help="learn after N corrections")
    cli.add_argument("--seed", type=int, default=0)
    cli.add_argument("--scenarios", type=Path, nargs="*", default=[], help="scenario files to score before and after")
    cli.add_argument("--plot", type=Path, help="a picture to write")
    cli.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the last model")
    arguments = cli.parse_args()
    with TemporaryDirectory() as scratch:
        points = replay(arguments.team, arguments.at, arguments.seed, Path(scratch))
        for name, model in (("before", runtime.SHIPPED), ("after", Path(scratch, "model"))) * bool(arguments.scenarios):
            os.environ["ZAVHOZ_MODEL"] = str(model)
            print(f"{name}: {play(arguments.scenarios)}")
        if arguments.keep:
            shutil.copytree(Path(scratch, "model"), arguments.keep, dirs_exist_ok=True)
    if arguments.plot:
        _plot(points, arguments.plot)
    print(f"errors fell by {1 - (100 - points[-1]['right']) / (100 - points[0]['right']):.0%}")
    print(json.dumps(points))


if __name__ == "__main__":
    main()
