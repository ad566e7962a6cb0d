"""The corpus that the shipped MASP is trained on, and its measurement on held-out frames."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from graphdb.foreign import glossary
from graphdb.foreign.text import CHINESE, ENGLISH
from parser.masp.corpus.generator import generate
from parser.masp.examples import Corpus, Question
from parser.masp.features import LANGUAGES, PAIR_THRESHOLD
from parser.masp.runtime import Parser
from parser.masp.terms import Term


def _pairs(path: Path | None) -> list[tuple[str, str]]:
    """A file of `English<TAB>Chinese` lines."""
    lines = path.read_text(encoding="utf-8").splitlines() if path else []
    return [(row[0], row[1]) for row in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if len(row) > 1]


def corpus(size: int, seed: int, parallel: Path | None = None, dictionary: Path | None = None) -> Corpus:
    """The generated questions are parallel text too, and the glossary is a dictionary. The files add to them."""
    train = list(tqdm(islice(generate("train", seed), size), "pairs", size))
    texts = [(Question(ENGLISH, english), Question(CHINESE, chinese)) for english, chinese in _pairs(parallel)]
    aligned = [*texts, *train[: size // 10]]
    Random(seed).shuffle(aligned)
    own = [(word, other) for entry in glossary.load().entries for word in entry.english for other in entry.chinese]
    translations = defaultdict(list)
    for english, chinese in dict.fromkeys([*own, *_pairs(dictionary)]):
        translations[english].append(chinese)
    return Corpus(train, list(islice(generate("dev", 0), min(1_500, size // 4))), aligned, translations)


@dataclass(frozen=True)
class Report:
    exact: dict[str, float]
    """By language."""
    pairs: float
    """The share of translation pairs and as many random ones that the encoder tells apart."""
    errors: list[tuple[Question, Term | None]]


def evaluate(parser: Parser, split: str, count: int) -> Report:
    errors, finals = [], []
    for pair in tqdm(islice(generate(split, 0), count), "pairs", count, disable=None):
        finals.append([parser.encode(side.words, side.language, side.marks)["final"][0] for side in pair])
        for side in pair:
            hypotheses = parser.parse(side.text, side.language, side.marks)
            if (term := hypotheses[0].output if hypotheses else None) != side.term:
                errors.append((side, term))
    english, chinese = (np.array(finals) / np.linalg.norm(finals, axis=2, keepdims=True)).transpose(1, 0, 2)
    translated, random = ((english * np.roll(chinese, shift, 0)).sum(1) > PAIR_THRESHOLD for shift in (0, 1))
    exact = {language: 1 - sum(side.language == language for side, _ in errors) / count for language in LANGUAGES}
    return Report(exact, float(translated.mean() + 1 - random.mean()) / 2, errors)
