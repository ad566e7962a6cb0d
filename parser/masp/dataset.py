"""Examples as padded batches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from graphdb.foreign.text import CHINESE, ENGLISH, tokenize
from parser.masp.examples import Dictionary, Example, Question
from parser.masp.features import LANGUAGES, MOST_WORDS, Vocabulary, features
from parser.masp.grammar import Grammar

IGNORED = -100
_LONGEST_CHINESE_WORD = 4


@dataclass(frozen=True, slots=True)
class _Prepared:
    language: int
    words: list[int]
    constants: list[int]
    features: NDArray[np.float16]
    actions: list[int] | None


@dataclass(frozen=True, slots=True)
class Batch:
    words: Tensor  # [B, n]
    features: Tensor
    language: Tensor
    present: Tensor
    constants: Tensor  # [B, n]: the token that each word spells, or 0
    actions: Tensor  # [B, T]
    pairs: Tensor  # [P, 2]: rows that translate each other
    english: Tensor  # [W, 1] and [W, 4]: the dictionary pairs that occur in those
    chinese: Tensor


def _padded(rows: Sequence[Sequence[int]], width: int, filler: int = 0) -> Tensor:
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], dtype=torch.long).reshape(
        len(rows), width
    )


def _rounded(length: int, multiple: int) -> int:
    """torch compiles a kernel for each new shape, so there should be few."""
    return -(-length // multiple) * multiple


class Dataset:
    def __init__(
        self,
        examples: Iterable[Example],
        vocabulary: Vocabulary,
        grammar: Grammar,
        dictionary: Dictionary,
        batch_size: int,
        seed: int = 0,
    ) -> None:
        self._vocabulary, self._grammar, self._batch_size, self._seed = vocabulary, grammar, batch_size, seed
        self._examples = [
            (prepared, self._word_pairs(example, dictionary))
            for example in examples
            if all(0 < len(question.words) <= MOST_WORDS for question in example)
            and (prepared := list(map(self._prepare, example)))
        ]

    def _prepare(self, question: Question) -> _Prepared:
        tokens = tokenize(question.text)
        words = [token.text for token in tokens]
        return _Prepared(
            LANGUAGES.index(question.language),
            [self._vocabulary.id(question.language, word) for word in words],
            self._grammar.spelt(words),
            features(words, question.marks),
            None if question.term is None else self._grammar.actions(question.term, tokens),
        )

    def _word_pairs(self, example: Example, dictionary: Dictionary) -> list[tuple[list[int], list[int]]]:
        if len(example) != 2:
            return []
        identify = self._vocabulary.id
        pairs = [
            ([identify(ENGLISH, word)], [identify(CHINESE, char) for char in translation])
            for word in example[0].words
            for translation in dictionary.get(word.lower(), ())
            if translation in example[1].text and len(translation) <= _LONGEST_CHINESE_WORD
        ]
        return [pair for pair in pairs if all(pair[0] + pair[1])]

    def __len__(self) -> int:
        return -(-len(self._examples) // self._batch_size)

    def batches(self, epoch: int, skip: int = 0) -> Iterator[Batch]:
        """Examples of like length go together, which halves the padding."""
        rng, size = Random(epoch + 1000 * self._seed), self._batch_size
        lengths = [len(rows[-1].words) + len(rows[-1].actions or ()) for rows, _ in self._examples]
        order = sorted(range(len(lengths)), key=lambda at: lengths[at] * rng.uniform(1, 1.6))
        groups = [rng.sample(order[at : at + size], len(order[at : at + size])) for at in range(0, len(order), size)]
        rng.shuffle(groups)
        return map(self._batch, groups[skip:])

    def _batch(self, chosen: list[int]) -> Batch:
        rows: list[_Prepared] = []
        pairs, word_pairs = [], []
        for prepared, known in map(self._examples.__getitem__, chosen):
            pairs += [[len(rows), len(rows) + 1]] * (len(prepared) == 2)
            rows += prepared
            word_pairs += known
        width = _rounded(max(len(row.words) for row in rows), 2)
        steps = _rounded(max(len(row.actions or [0]) for row in rows), 4)
        word_pairs = word_pairs[: len(word_pairs) // 32 * 32 or None]
        described = np.zeros((len(rows), width, rows[0].features.shape[1]), np.float32)
        for padded, row in zip(described, rows, strict=True):
            padded[: len(row.words)] = row.features
        return Batch(
            _padded([row.words for row in rows], width),
            torch.from_numpy(described),
            torch.tensor([row.language for row in rows]),
            _padded([[1] * len(row.words) for row in rows], width).float(),
            _padded([row.constants for row in rows], width),
            _padded([row.actions or [] for row in rows], steps, IGNORED),
            _padded(pairs, 2),
            _padded([english for english, _ in word_pairs], 1),
            _padded([chinese for _, chinese in word_pairs], _LONGEST_CHINESE_WORD),
        )
