"""The table of Tarasov, Lukina and Izotova (2017), on our own sentences: patterns, seq2seq, then each part in turn."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import torch

from benchmarks.experiments.russian_data import Corpus, corpus
from graphdb.graph import Graph
from graphdb.language import OFF_TOPIC
from graphdb.program import Call, Program
from parser.patterns import Pattern, matches
from parser.russian.config import Config
from parser.russian.corpus.generator import Example
from parser.russian.dataset import prepare
from parser.russian.evaluation import Reader, first_choice, score
from parser.russian.network import Network
from parser.russian.runtime import Parser
from parser.russian.train import Recipe, train_on
from parser.training import Schedule, write_checkpoint

PLAIN = Config(
    candidates=False, supervision=0, clocks=False,
    bidirectional=False, attention=False, word_features=False, database_features=False,
    gram_size=8, word_size=96, encoder_size=96, encoder_layers=1, token_size=64, blocks=(100, 200, 200),
)  # fmt: skip
_200_CELLS = (40, 80, 80)  # with no clocks, the blocks are one LSTM


def _recipe(config: Config, learning_rate: float, epochs: int = 30) -> Recipe:
    return Recipe(config, Schedule(epochs, learning_rate, checks=5), batch_size=28)


RECIPES = {
    "seq2seq-200": _recipe(replace(PLAIN, blocks=_200_CELLS), 3e-3),
    "seq2seq-500": _recipe(PLAIN, 2e-3),
    "candidates": _recipe(replace(PLAIN, blocks=_200_CELLS, candidates=True), 3e-3),
    "supervision": _recipe(replace(PLAIN, candidates=True, supervision=Config.supervision), 2e-3),
    "clocks": _recipe(replace(PLAIN, candidates=True, supervision=Config.supervision, clocks=True), 3e-3),
    "full": _recipe(Config(), 2e-3, epochs=20),
}
ROWS: tuple[str, ...] = ("patterns", "patterns-train", *RECIPES)


def by_patterns(examples: Iterable[Example]) -> Reader:
    """A sentence that fits no pattern is off topic."""
    patterns = [Pattern.of(example.text, example.program) for example in examples]
    off_topic = Program(((Call("Nothing", (OFF_TOPIC,)),),))

    def reader(text: str, graph: Graph, previous: str) -> Program:
        return next((match.program for match in matches(patterns, text, graph)), off_topic)

    return reader


def _wide_softmax(config: Config, seed: int, folder: Path) -> Path:
    """A checkpoint with large first weights for the vocabulary's softmax.

    From torch's small ones, the tanh before it saturates and plain seq2seq learns next to nothing.
    """
    torch.manual_seed(seed)
    weights = 0.5 * torch.randn_like(Network(config, vector_size=1).vocabulary.weight)
    folder.mkdir(parents=True, exist_ok=True)
    write_checkpoint(path := folder / "start.safetensors", {"vocabulary.weight": weights}, {"tokens": []})
    return path


def trained(recipe: Recipe, data: Corpus, seed: int, folder: Path) -> Reader:
    """The exported model, as the chat would run it. Training resumes from the folder."""
    train, dev = (list(filter(None, map(prepare, split))) for split in (data.train, data.dev))
    start = None if recipe.config.candidates else _wide_softmax(recipe.config, seed, folder)
    train_on(train, dev, folder, replace(recipe, schedule=replace(recipe.schedule, seed=seed)), start=start)
    return first_choice(Parser(folder))


def run(row: str, seed: int, folder: Path) -> dict[str, float]:
    """The seed draws the sentences as well as the weights, and every row has the same sentences for it."""
    data = corpus(seed)
    if row in RECIPES:
        reader = trained(RECIPES[row], data, seed, folder)
    else:
        reader = by_patterns({"patterns": data.seed_queries, "patterns-train": data.seed_queries + data.train}[row])
    report = score(reader, data.test)
    return {"execution": 100 * report.execution, "bleu": report.bleu}
