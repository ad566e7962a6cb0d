"""Examples as arrays, and batches of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from graphdb.program import Program
from graphdb.russian.words import fold, is_known, is_russian, parses
from parser.grammar import State, tokens_of
from parser.russian.corpus.generator import Example
from parser.russian.features import MOST_PROPERTIES, MOST_WORDS, Lexicon, Sentence, read

_NEVER = 10_000


@dataclass(frozen=True, slots=True)
class Prepared:
    """An example with its program replayed through the grammar. T is the number of its tokens."""

    words: tuple[str, ...]
    properties: Sequence[str]
    setting: NDArray[np.float16]
    offered: NDArray[np.float16]
    steps: NDArray[np.int16]  # [T, 3]: the token to write, the clock that the one before ticked, the cursor
    allowed: NDArray[np.uint8]  # [T, C], in bits
    copied_at: NDArray[np.int16]  # [n]: the first step at which the word counts as copied
    changes: bool


def prepare(example: Example) -> Prepared | None:
    return replay(read(example.text, example.world.graph, example.previous), example.program)


def replay(sentence: Sentence, program: Program) -> Prepared | None:
    """None if the program needs words that the sentence lacks."""
    source = sentence.source
    tokens = tokens_of(program, source)
    if tokens is None or not 0 < len(source.words) <= MOST_WORDS:
        return None
    state, steps = State(source), []
    allowed = np.zeros((len(tokens), source.size + MOST_PROPERTIES - len(source.properties)), np.bool_)
    copied_at = np.full(len(source.words), _NEVER, np.int16)
    for step, token in enumerate(tokens):
        allowed[step, : source.size] = state.allowed()
        if not allowed[step, token]:
            return None
        steps.append((token, state.clock if step else -1, state.cursor))
        before, state = state, state.after(token)
        copied_at[list(state.copied - before.copied)] = step + 1
    return Prepared(
        tuple(word.text for word in source.words), source.properties, sentence.setting, sentence.offered,
        np.array(steps, np.int16), np.packbits(allowed, 1), copied_at, program.changes,
    )  # fmt: skip


def vocabulary(examples: Iterable[Prepared]) -> list[str]:
    """The words that typos are corrected to, the commonest first. A common typo is not among them."""
    counts = Counter(fold(word) for example in examples for word in example.words)
    total = counts.total()
    return [
        word
        for word, count in counts.most_common()
        if is_russian(word) and count >= (3 if is_known(word) else total / 40_000)
    ]


def uncopied(examples: Iterable[Prepared]) -> set[str]:
    return {
        fold(word)
        for example in examples
        for word, step in zip(example.words, example.copied_at.tolist(), strict=True)
        if step == _NEVER
    }


def command_words(examples: Iterable[Prepared]) -> list[str]:
    """The words that a change may leave uncopied: verbs, prepositions and fillers, but not what is mostly a name."""
    counts = Counter(
        (fold(word), step == _NEVER)
        for example in examples
        if example.changes
        for word, step in zip(example.words, example.copied_at.tolist(), strict=True)
    )
    return sorted(
        word
        for (word, left), count in counts.items()
        if left and is_russian(word) and (count >= 5 or is_known(word))
        if parses(word)[0].tag.POS not in ("NOUN", "ADJF") or 3 * count > counts[word, False]
    )


@dataclass(frozen=True, slots=True)
class Batch:
    """Sentences of one length, and the N steps of their programs, laid end to end."""

    inputs: tuple[Tensor, Tensor, Tensor, Tensor]  # vectors, grams, features, setting
    offered: Tensor
    names: Tensor  # [B, n]: which words the program copies
    sentence: Tensor  # [N]
    previous: Tensor
    clock: Tensor
    cursor: Tensor
    copied: Tensor
    allowed: Tensor
    target: Tensor


class Dataset:
    def __init__(self, examples: list[Prepared], lexicon: Lexicon, batch_size: int) -> None:
        self._examples, self._lexicon, self._batch_size = examples, lexicon, batch_size
        self._ids = {word: index for index, word in enumerate({word: None for e in examples for word in e.words})}
        described = [lexicon.word(word) for word in self._ids]
        self._rows = np.array([word.row for word in described])
        self._grams = np.stack([word.grams for word in described])
        self._features = np.stack([word.features for word in described])

    def __len__(self) -> int:
        return len(self._groups(0))

    def _groups(self, epoch: int) -> list[list[Prepared]]:
        """Sentences of equal length need no padding, which keeps the encoder on torch's fast path."""
        rng, by_length = Random(epoch), defaultdict(list)
        for example in rng.sample(self._examples, len(self._examples)):
            by_length[len(example.words)].append(example)
        groups = []
        for length, examples in sorted(by_length.items()):
            size = max(1, round(self._batch_size * min(1.5, (8 / length) ** 0.5)))
            groups += [examples[at : at + size] for at in range(0, len(examples), size)]
        rng.shuffle(groups)
        return groups

    def batches(self, epoch: int, skip: int = 0) -> Iterator[Batch]:
        return map(self._batch, self._groups(epoch)[skip:])

    def _batch(self, examples: list[Prepared]) -> Batch:
        ids = np.array([[self._ids[word] for word in example.words] for example in examples])
        vectors = self._lexicon.vectors.take(self._rows[ids])
        offered = np.stack([self._lexicon.offered(example.properties, example.offered) for example in examples])
        lengths = [len(example.steps) for example in examples]
        sentence = np.repeat(np.arange(len(examples)), lengths)
        time = np.concatenate([np.arange(length) for length in lengths])
        steps = np.concatenate([example.steps for example in examples]).astype(np.int64)
        previous = np.where(time > 0, np.roll(steps[:, 0], 1), 0)
        copied_at = np.stack([example.copied_at for example in examples])
        allowed = np.unpackbits(np.concatenate([example.allowed for example in examples]), 1).astype(np.bool_)
        setting = np.stack([example.setting for example in examples]).astype(np.float32)
        per_step = (
            sentence, previous, steps[:, 1], steps[:, 2].astype(np.float32),
            (copied_at[sentence] <= time[:, None]).astype(np.float32), allowed, steps[:, 0],
        )  # fmt: skip
        tensor = torch.from_numpy
        return Batch(
            (tensor(vectors), tensor(self._grams[ids]), tensor(self._features[ids]), tensor(setting)),
            tensor(offered), tensor(copied_at < _NEVER),
            *map(tensor, per_step),
        )  # fmt: skip
