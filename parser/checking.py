"""Checking frame files by expanding them, and showing what they give."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from parser.frames import Frame, read_frames

Draw = Callable[[Frame, Random], str]
"""One expansion with its meaning, as text. Raises an error if the frame is wrong."""


def faults(frames: Sequence[Frame], draw: Draw, draws: int = 12) -> list[str]:
    rng, found = Random(1), []
    for frame in frames:
        try:
            for _ in range(draws):
                draw(frame, rng)
        except Exception as error:
            found.append(f"{frame.where}: {error!r}")
    return found


def main(folder: Path, draw: Draw) -> int:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("files", nargs="*", type=Path, default=sorted((folder / "frames").glob("*.txt")))
    cli.add_argument("--show", type=int, default=0, metavar="N", help="print N sentences with their meanings")
    arguments = cli.parse_args()
    frames = [frame for path in arguments.files for frame in read_frames(path)]
    problems, rng = faults(frames, draw), Random()
    print(*problems, f"{len(frames)} frames, {len(problems)} faulty", sep="\n")
    for frame in [] if problems else rng.choices(frames, k=arguments.show):
        print(draw(frame, rng))
    return bool(problems)
