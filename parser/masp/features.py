"""What MASP is told of a question's words."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphdb.foreign.text import CHINESE, ENGLISH

LANGUAGES = (ENGLISH, CHINESE)
MARKS = 6
"""For each word, how much of a stored name it is part of: goods, place, person, project, task, other."""
FEATURES = 2 * MARKS + 4
MOST_WORDS = 80
UNKNOWN = 0
PAIR_THRESHOLD = 0.4
"""Two questions whose encodings have a larger cosine are taken to translate each other."""
Marks = Sequence[Sequence[float]] | NDArray[np.float16]
"""A row for each word: its MARKS shares, and then the `context_size` numbers that the network may expect."""


def spelling(word: str) -> str:
    """Which number it is says little, and would only be learnt by heart."""
    return re.sub(r"\d+", "9", word.lower().replace("’", "'"))


class Vocabulary:
    """Each language's words, commonest first, numbered one language after the other."""

    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self.words = words
        listed = [(language, word) for language in LANGUAGES for word in words[language]]
        self._ids = {entry: index for index, entry in enumerate(listed, UNKNOWN + 1)}
        self.id = lru_cache(maxsize=50_000)(self._id)

    def __len__(self) -> int:
        return len(self._ids) + 1

    def _id(self, language: str, typed: str) -> int:
        word = spelling(typed)
        if (language, word) not in self._ids and language == ENGLISH and len(word) > 3:
            nearest = process.extractOne(word, self.words[language], scorer=OSA.distance, score_cutoff=1)
            word = nearest[0] if nearest else word
        return self._ids.get((language, word), UNKNOWN)


def features(words: Sequence[str], marks: Marks | None) -> NDArray[np.float16]:
    shares = np.zeros((len(words), MARKS)) if marks is None else np.array(marks)
    shapes = [(word[0].isupper(), word[0].isdigit(), word.isascii(), bool(re.search("[А-я]", word))) for word in words]
    return np.hstack([shares, shares[:, :MARKS] == 1, shapes]).astype(np.float16)
