"""Check frame files, and show what they give."""

import argparse
from pathlib import Path
from random import Random

from graphdb.syntax import parse
from parser.russian.corpus.frames import FOLDER, Frame, read_frames
from parser.russian.corpus.generator import new_world, render
from parser.russian.corpus.intents import intents
from parser.russian.corpus.slots import Unsayable


def faults(frames: list[Frame], draws: int = 12) -> list[str]:
    """What is wrong with each frame, found by expanding it a few times."""
    world, found = new_world(Random(1), "train"), []
    for frame in frames:
        for _ in range(draws):
            try:
                if frame.intent not in intents():
                    raise ValueError(f"no intent {frame.intent}")
                parse(str(render([frame], world, noisy=False).program))
            except Unsayable:
                continue
            except Exception as error:
                found.append(f"{frame.where}: {error!r}")
                break
    return found


def main() -> int:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("files", nargs="*", type=Path, default=sorted((FOLDER / "frames").glob("*.txt")))
    cli.add_argument("--show", type=int, default=0, metavar="N", help="print N sentences with their programs")
    arguments = cli.parse_args()
    frames = [frame for path in arguments.files for frame in read_frames(path)]
    problems = faults(frames)
    print(*problems, f"{len(frames)} frames, {len(problems)} faulty", sep="\n")
    rng = Random()
    for frame in [] if problems else rng.choices(frames, k=arguments.show):
        try:
            example = render([frame], new_world(rng, "train"))
        except Unsayable:
            continue
        print(f"{example.text}\n    {example.program}")
    return bool(problems)


if __name__ == "__main__":
    raise SystemExit(main())
