"""Running an exported parser with onnxruntime. Nothing here imports torch."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from graphdb.errors import ZavhozError
from graphdb.graph import Graph
from graphdb.russian.words import Token, fold, lemmas
from parser.beam import Floats, Hypothesis, search
from parser.grammar import FIXED, State
from parser.russian.features import MOST_WORDS, Lexicon, read
from parser.vectors import Vectors

SHIPPED = Path(__file__).parent / "model"
ENCODER, STEP, VECTORS, DESCRIPTION = "encoder.onnx", "step.onnx", "vectors.npz", "model.json"
BEAM_WIDTH = 5
BEAM_FLOOR = 0.002


@dataclass(frozen=True, slots=True)
class Parse:
    words: Sequence[Token]
    hypotheses: list[Hypothesis]


class Parser:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The products are too small to gain from threads.
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        try:
            description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
            graphs = [(folder / name).read_bytes() for name in (ENCODER, STEP)]
            # Damaged weights would still load, and give wrong programs. The vectors' archive checks itself.
            if [crc32(graph) for graph in graphs] != description["checksums"]:
                raise ValueError("файл весов повреждён")
            if tuple(description["tokens"]) != FIXED:
                raise ValueError("она обучена для другой версии языка запросов")
            self._encoder, self._step = (onnxruntime.InferenceSession(graph, options) for graph in graphs)
            self.lexicon = Lexicon(Vectors.load(folder / VECTORS), description["vocabulary"])
            self._filtered = description["recipe"]["config"]["candidates"]
            self._command_words = frozenset(description["command_words"])
        except Exception as error:  # onnxruntime's errors share no base class of their own
            raise ZavhozError(f"модель в {folder} не читается: {error}") from error
        self.version = f"{description['checksums'][1]:08x}"
        # The exporter drops the inputs that an ablated network does not read.
        self._inputs = [{entry.name for entry in session.get_inputs()} for session in (self._encoder, self._step)]

    def is_command_word(self, word: str) -> bool:
        """Whether training showed this word in a change, outside its names."""
        return self.lexicon.respelt(fold(word)) in self._command_words or any(
            lemma in self._command_words for lemma in lemmas(word)
        )

    def parse(self, text: str, graph: Graph, previous: str = "") -> Parse:
        """The likeliest programs for a cleaned sentence. `previous` is the kind of turn that came before."""
        sentence = read(text, graph, previous)
        source = sentence.source
        if not 0 < len(source.words) <= MOST_WORDS:
            return Parse(source.words, [])
        words = [self.lexicon.word(word.text) for word in source.words]
        inputs: dict[str, NDArray[Any]] = {
            "vectors": self.lexicon.vectors.take(np.array([word.row for word in words])),
            "grams": np.stack([word.grams for word in words]),
            "features": np.stack([word.features for word in words]),
            "setting": sentence.setting.astype(np.float32),
            "offered": self.lexicon.offered(source.properties, sentence.offered),
        }
        outputs = self._encoder.run(None, {name: inputs[name][None] for name in self._inputs[0]})
        encoded = dict(zip(("memory", "copyable", "summary", "fixed"), outputs, strict=True))

        def step(memory: Floats, tokens: Sequence[int], states: Sequence[State]) -> tuple[Floats, Floats]:
            copied = np.zeros((len(states), len(words)), np.float32)
            for row, state in enumerate(states):
                copied[row, list(state.copied)] = 1
            feed = encoded | {
                "state": memory,
                "token": np.array(tokens, np.int64),
                "clock": np.array([state.clock if state.function else -1 for state in states], np.int64),
                "copied": copied,
                "cursor": np.array([state.cursor for state in states], np.float32),
            }
            memory, scores = self._step.run(None, {name: feed[name] for name in self._inputs[1]})
            return memory, scores[:, : source.size]

        return Parse(
            source.words, search(step, encoded["summary"], State(source), BEAM_WIDTH, BEAM_FLOOR, self._filtered)
        )


@cache
def load(folder: Path = SHIPPED) -> Parser:
    """Each model is loaded once a process."""
    return Parser(folder)
