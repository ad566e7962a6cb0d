"""A small corpus of generated sentences, in the mix and the split of Tarasov, Lukina and Izotova (2017)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from graphdb.russian.words import tokenize
from parser.frames import Frame, frames_in
from parser.rows import wording
from parser.russian.corpus.generator import Example, new_world, render
from parser.russian.corpus.intents import intents
from parser.russian.corpus.slots import Unsayable
from parser.russian.corpus.wordlists import FOLDER
from parser.russian.corpus.world import World
from parser.russian.dataset import prepare

SENTENCES, SEED_QUERIES = 1_344, 63
VARIATIONS, NEW, OFF_TOPIC = 61, 30, 10
"""The paper's percentages. They add up to 101, so they serve as weights."""
TRAIN, DEV = 0.6, 0.3
MOST_WORDS = 12
"""Punctuation included. A batch holds sentences of one length, so rare lengths would take most of the training time."""
_SENTENCES_A_WORLD = 50


@dataclass(frozen=True)
class Corpus:
    seed_queries: list[Example]
    """They are not among the rows."""
    train: list[Example]
    dev: list[Example]
    test: list[Example]


class _Writer:
    """Says frames as the first turn of a chat, and never the same thing twice."""

    def __init__(self, rng: Random, worlds: Sequence[World]) -> None:
        self._rng, self._worlds = rng, worlds
        self._said: set[str] = set()

    def say(self, frame: Frame, noisy: bool) -> Example | None:
        world = self._rng.choice(self._worlds)
        try:
            example = replace(render([frame], world, noisy), previous="")
        except Unsayable:
            return None
        said = wording(example.text)
        if said in self._said or len(tokenize(example.text)) > MOST_WORDS or prepare(example) is None:
            return None
        self._said.add(said)
        return example

    def rows(self, frames: Sequence[Frame], count: int) -> Iterator[Example]:
        while count:
            if example := self.say(self._rng.choice(frames), noisy=True):
                count -= 1
                yield example


def _is_query(frame: Frame) -> bool:
    """Whether it asks for something, and needs no earlier turn."""
    intent = intents()[frame.intent]
    return not intent.contexts and intent.template[0].name != "Nothing"


@cache
def corpus(seed: int, sentences: int = SENTENCES) -> Corpus:
    """A variation is another draw of a seed query's frame, and a new query is a draw of any other frame."""
    rng, frames = Random(f"russian {seed}"), frames_in(FOLDER)
    worlds = [new_world(Random(rng.random()), "train") for _ in range(1 + sentences // _SENTENCES_A_WORLD)]
    writer, queries = _Writer(rng, [world for world in worlds if world.tasks]), list(filter(_is_query, frames))

    seeds: dict[Frame, Example] = {}
    while len(seeds) < SEED_QUERIES:
        (frame,) = rng.choices(queries, [frame.weight for frame in queries])  # the plainest wordings weigh most
        if frame not in seeds and (example := writer.say(frame, noisy=False)):
            seeds[frame] = example

    varied, new = (round(sentences * share / (VARIATIONS + NEW + OFF_TOPIC)) for share in (VARIATIONS, NEW))
    rows = [
        *writer.rows(list(seeds), varied),
        *writer.rows([frame for frame in queries if frame not in seeds], new),
        *writer.rows([frame for frame in frames if frame.intent == "offtopic"], sentences - varied - new),
    ]
    rng.shuffle(rows)
    dev, test = round(sentences * TRAIN), round(sentences * (TRAIN + DEV))
    splits = (
        sorted(part, key=lambda row: worlds.index(row.world)) for part in (rows[:dev], rows[dev:test], rows[test:])
    )
    return Corpus(list(seeds.values()), *splits)
