"""Running an exported MASP with onnxruntime. Nothing here imports torch."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphdb.foreign.text import tokenize
from parser.beam import Floats, Hypothesis, search
from parser.masp.features import LANGUAGES, MOST_WORDS, Marks, Vocabulary, features
from parser.masp.grammar import Grammar, State
from parser.masp.terms import Term
from parser.model import Files, Model, reading

SHIPPED = Path(__file__).parent / "model"
LONGEST_TERM = 200


class Parser:
    def __init__(self, folder: Path, tuned: Files | None = None) -> None:
        with reading(folder):
            self._model = Model(folder, tuned)
            description = self.description = self._model.description
            self._vocabulary = Vocabulary(description["words"])
            self.grammar = Grammar(description["tokens"], description["rules"])
        self.version = self._model.version

    def encode(self, words: Sequence[str], language: str, marks: Marks | None = None) -> dict[str, NDArray[Any]]:
        inputs: dict[str, NDArray[Any]] = {
            "words": np.array([[self._vocabulary.id(language, word) for word in words]], np.int64),
            "features": features(words, marks)[None].astype(np.float32),
            "language": np.array([LANGUAGES.index(language)], np.int64),
            "present": np.ones((1, len(words)), np.float32),
        }
        return inputs | self._model.encode(inputs)

    def parse(self, text: str, language: str, marks: Marks | None = None) -> list[Hypothesis[Term]]:
        """The likeliest λ-expressions for a cleaned question. `marks` tells which of its words are in stored names."""
        tokens = tokenize(text)
        if not 0 < len(tokens) <= MOST_WORDS:
            return []
        words = [token.text for token in tokens]
        spelt = np.zeros((1, len(words), len(self.grammar.tokens)), np.float32)
        spelt[0, range(len(words)), self.grammar.spelt(words)] = 1
        spelt[..., 0] = 0
        fixed = self.encode(words, language, marks) | {"spelt": spelt}

        def step(state: Floats, actions: Sequence[int], _: object) -> tuple[Floats, Floats]:
            state, scores = self._model.step(fixed | {"state": state, "action": np.array(actions, np.int64)})
            return state, scores

        return search(step, fixed["start"], State(self.grammar, text, tokens), LONGEST_TERM)


@cache
def load(folder: Path = SHIPPED) -> Parser:
    """Each model is loaded once a process, and only when a question first needs it."""
    return Parser(folder)
