"""Check frame files, and show what they give."""

from functools import cache
from random import Random

from graphdb.syntax import parse
from parser import checking
from parser.frames import Frame
from parser.russian.corpus.generator import new_world, render
from parser.russian.corpus.slots import Unsayable
from parser.russian.corpus.wordlists import FOLDER
from parser.russian.corpus.world import World


@cache
def _world(rng: Random) -> World:
    return new_world(rng, "train")


def draw(frame: Frame, rng: Random) -> str:
    try:
        example = render([frame], _world(rng), noisy=False)
    except Unsayable:
        return ""
    return f"{example.text}\n    {parse(str(example.program))}"


if __name__ == "__main__":
    raise SystemExit(checking.main(FOLDER, draw))
