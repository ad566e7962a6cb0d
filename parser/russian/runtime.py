"""Running an exported parser with onnxruntime. Nothing here imports torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphdb.graph import Graph
from graphdb.program import Program
from graphdb.russian.words import Token, fold, lemmas
from parser.beam import Floats, Hypothesis, search
from parser.grammar import FIXED, State
from parser.model import Files, Model, reading
from parser.russian.features import MOST_WORDS, Lexicon, Sentence, read
from parser.vectors import Vectors

SHIPPED = Path(__file__).parent / "model"
VECTORS = "vectors.npz"


@dataclass(frozen=True, slots=True)
class Parse:
    sentence: Sentence
    hypotheses: list[Hypothesis[Program]]

    @property
    def words(self) -> Sequence[Token]:
        return self.sentence.source.words


class Parser:
    def __init__(self, folder: Path, tuned: Files | None = None) -> None:
        with reading(folder):
            self._model = Model(folder, tuned)
            description = self.description = self._model.description
            if tuple(description["tokens"]) != FIXED:
                raise ValueError("она обучена для другой версии языка запросов")
            self.lexicon = Lexicon(Vectors.load(folder / VECTORS), description["vocabulary"])
            self._filtered = description["recipe"]["config"]["candidates"]
            self._command_words = frozenset(description["command_words"])
        self.version = self._model.version

    def is_command_word(self, word: str) -> bool:
        """Whether training showed this word in a change, outside its names."""
        return self.lexicon.respelt(fold(word)) in self._command_words or any(
            lemma in self._command_words for lemma in lemmas(word)
        )

    def parse(self, text: str, graph: Graph, previous: str = "") -> Parse:
        """The likeliest programs for a cleaned sentence. `previous` is the kind of turn that came before."""
        return self.decode(read(text, graph, previous))

    def decode(self, sentence: Sentence) -> Parse:
        source = sentence.source
        if not 0 < len(source.words) <= MOST_WORDS:
            return Parse(sentence, [])
        words = [self.lexicon.word(word.text) for word in source.words]
        inputs: dict[str, NDArray[Any]] = {
            "vectors": self.lexicon.vectors.take(np.array([word.row for word in words])),
            "grams": np.stack([word.grams for word in words]),
            "features": np.stack([word.features for word in words]),
            "setting": sentence.setting.astype(np.float32),
            "offered": self.lexicon.offered(source.properties, sentence.offered),
        }
        encoded = self._model.encode({name: array[None] for name, array in inputs.items()})

        def step(memory: Floats, tokens: Sequence[int], states: Sequence[State]) -> tuple[Floats, Floats]:
            copied = np.zeros((len(states), len(words)), np.float32)
            for row, state in enumerate(states):
                copied[row, list(state.copied)] = 1
            feed: dict[str, NDArray[Any]] = encoded | {
                "state": memory,
                "token": np.array(tokens, np.int64),
                "clock": np.array([state.clock if state.function else -1 for state in states], np.int64),
                "copied": copied,
                "cursor": np.array([state.cursor for state in states], np.float32),
            }
            memory, scores = self._model.step(feed)
            return memory, scores[:, : source.size]

        longest = 12 + 6 * len(words)
        return Parse(sentence, search(step, encoded["summary"], State(source), longest, self._filtered))


@cache
def load(folder: Path = SHIPPED) -> Parser:
    """Each model is loaded once a process."""
    return Parser(folder)
