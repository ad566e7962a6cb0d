"""Sentences of the Russian corpus that an intent with slots can express."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from benchmarks.peers.meaning import Tagging, tagging_of
from graphdb.russian.lexicon import COMMON_PROPERTIES
from graphdb.russian.words import tokenize
from parser.grammar import Source
from parser.russian.corpus.generator import Example, generate


@dataclass(frozen=True, slots=True)
class Case:
    example: Example
    words: list[str]
    tagging: Tagging


def case_of(example: Example) -> Case | None:
    tokens = tokenize(example.text)
    properties = (*COMMON_PROPERTIES, *(fact[1] for fact in example.world.facts))
    tagging = tagging_of(example.program, Source(example.text, tokens, properties))
    return Case(example, [token.text for token in tokens], tagging) if tagging and tokens else None


def held_out(split: str, count: int) -> tuple[list[Case], int]:
    """The first cases of a split, and how many sentences were passed over among them."""
    drawn = enumerate(map(case_of, generate(split, seed=0)), 1)
    kept = list(islice(((number, case) for number, case in drawn if case), count))
    return [case for _, case in kept], kept[-1][0] - count


def for_training(count: int, longest: int) -> Iterator[Case]:
    """No frame may take much of a sample, or a small one would be spent on the plainest few."""
    uses: Counter[str] = Counter()

    def is_fresh(example: Example) -> bool:
        uses[example.frame] += 1
        return uses[example.frame] <= 2 + count // 5_000

    cases = map(case_of, filter(is_fresh, generate("train", seed=0)))
    return islice((case for case in cases if case and len(case.words) <= longest), count)
