"""Training the Russian parser, from frames to a model folder."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from parser.grammar import FIXED
from parser.russian import dataset
from parser.russian.config import Config
from parser.russian.corpus.generator import generate
from parser.russian.dataset import Batch, Dataset, Prepared
from parser.russian.export import export
from parser.russian.features import Lexicon
from parser.russian.network import Network, padded
from parser.russian.runtime import SHIPPED, VECTORS
from parser.training import Objective, Schedule, fit, read_checkpoint
from parser.vectors import Vectors

_CHUNK = 10_000


@dataclass(frozen=True)
class Recipe:
    config: Config = field(default_factory=Config)
    schedule: Schedule = field(default_factory=Schedule)
    sentences: int = 800_000
    batch_size: int = 128


def forced(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """With the right tokens fed in: the scores [N, C], and the guess's distance from the right token [N]."""
    config, size = network.config, network.config.token_size
    hidden = torch.where(batch.names, config.name_dropout, config.word_dropout) * network.training
    seen = (torch.rand(hidden.shape) >= hidden)[..., None].float()
    encoded = network.encode(*batch.inputs, seen, batch.offered)
    fixed = network.fixed_candidates().to(encoded.copyable.dtype)

    def vectors(tokens: Tensor) -> Tensor:
        own = batch.sentence * encoded.copyable.shape[1] + tokens
        table = torch.cat([fixed, encoded.copyable.flatten(0, 1)])
        return table.index_select(0, torch.where(tokens < len(FIXED), tokens, own))[:, :size]

    states = network.advance(
        None, vectors(batch.previous), batch.clock, encoded.summary.index_select(0, batch.sentence)
    )
    steps = padded(torch.arange(len(states)), 128)
    memory, copyable = (part.index_select(0, batch.sentence[steps]) for part in (encoded.memory, encoded.copyable))
    chosen = network.choose(
        states.index_select(0, steps), fixed, memory, copyable, batch.copied[steps], batch.cursor[steps]
    )
    scores, guess = (part[: len(states)].float() for part in chosen)
    if config.candidates:
        scores = scores.masked_fill(~batch.allowed[:, : scores.shape[1]], -1e4)
    return scores, (guess - vectors(batch.target).detach()).norm(dim=1)


def loss(network: Network, batch: Batch) -> tuple[Tensor, int, int]:
    """The log loss plus the guess's distance."""
    scores, distance = forced(network, batch)
    total = nn.functional.cross_entropy(scores, batch.target, reduction="sum")
    if network.config.supervision:
        total = total + network.config.supervision * distance.sum()
    count = len(batch.names)
    wrong = set(batch.sentence[scores.argmax(1) != batch.target].tolist())
    # Divided by a constant, so that a small batch of rare long sentences weighs no more than its sentences do.
    return total / 128, count - len(wrong), count


def _chunk(split: str, outside: Sequence[str], seed: int, count: int) -> list[Prepared]:
    return list(islice(filter(None, map(dataset.prepare, generate(split, seed, outside))), count))


def _corpus(split: str, count: int, seed: int, outside: Sequence[str] = ()) -> list[Prepared]:
    sizes = [min(_CHUNK, count - done) for done in range(0, count, _CHUNK)]
    if len(sizes) == 1:
        return _chunk(split, outside, seed * _CHUNK, count)
    seeds = range(seed * _CHUNK, seed * _CHUNK + len(sizes))
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn")) as pool:
        chunks = pool.map(partial(_chunk, split, outside), seeds, sizes)
        return [example for chunk in tqdm(chunks, "sentences", len(sizes), unit_scale=_CHUNK) for example in chunk]


def warm_start(network: Network, checkpoint: Path) -> None:
    """Take a checkpoint's weights. Tokens and features that were added since keep their fresh ones."""
    weights, description = read_checkpoint(checkpoint)
    fixed, known = network.fixed.detach().clone(), {token: row for row, token in enumerate(description["tokens"])}
    for row, token in enumerate(FIXED):
        if token in known:
            fixed[row] = weights["fixed"][known[token]]
    own = network.state_dict()
    for name, tensor in (weights | {"fixed": fixed}).items():
        if name in own:
            shared = tuple(slice(min(sizes)) for sizes in zip(own[name].shape, tensor.shape, strict=True))
            own[name][shared] = tensor[shared]


def train(
    folder: Path,
    recipe: Recipe,
    vectors: Vectors | None = None,
    outside: Sequence[str] = (),
    start: Path | None = None,
    own: Sequence[Prepared] = (),
) -> float:
    """Leave a model and its checkpoints in a folder, and give its best dev accuracy. A second call resumes."""
    examples = [*_corpus("train", recipe.sentences, recipe.schedule.seed, outside), *own]
    return train_on(examples, _corpus("dev", min(3_000, recipe.sentences // 4), 0), folder, recipe, vectors, start)


def train_on(
    examples: list[Prepared],
    held_out: list[Prepared],
    folder: Path,
    recipe: Recipe,
    vectors: Vectors | None = None,
    start: Path | None = None,
) -> float:
    """As `train`, on these examples."""
    vectors = vectors or Vectors.load(SHIPPED / VECTORS)
    lexicon = Lexicon(vectors, dataset.vocabulary(examples))
    dev = Dataset(held_out, lexicon, recipe.batch_size)
    torch.manual_seed(recipe.schedule.seed)
    network = Network(recipe.config, vectors.matrix.shape[1])
    if start is not None:
        warm_start(network, start)
    description = {"tokens": FIXED, "recipe": asdict(recipe)}
    objective = Objective(network, partial(loss, network), description)
    progress = fit(objective, Dataset(examples, lexicon, recipe.batch_size), dev, recipe.schedule, folder)
    words = {"vocabulary": lexicon.vocabulary, "command_words": dataset.command_words(examples)}
    export(network, vectors, description | words, folder)
    return progress.best
