"""Training MASP: word vectors, pretraining on the alignments, and then parsing and alignment together."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from gensim.models import KeyedVectors, Word2Vec
from torch import Tensor
from torch.nn import functional

from parser.masp.config import Config
from parser.masp.dataset import IGNORED, Batch, Dataset
from parser.masp.examples import Corpus, Example, questions
from parser.masp.export import export
from parser.masp.features import LANGUAGES, PAIR_THRESHOLD, UNKNOWN, Vocabulary, spelling
from parser.masp.grammar import Grammar
from parser.masp.network import Network, pair_cosines
from parser.model import Model
from parser.training import Objective, Schedule, fit, read_checkpoint


@dataclass(frozen=True)
class Recipe:
    config: Config = field(default_factory=Config)
    schedule: Schedule = field(default_factory=lambda: Schedule(epochs=3, learning_rate=3e-3))
    pretraining_epochs: int = 1
    sentences: int = 160_000
    """How many pairs the product's generator makes. Other corpora are taken whole."""
    batch_size: int = 48


def _encoded(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    config, size = network.config, len(network.decoder.tokens)
    copied = (batch.actions[:, :, None] == size + torch.arange(batch.words.shape[1])).any(1)
    hidden = torch.rand(copied.shape) < torch.where(copied, config.name_dropout, config.word_dropout) * network.training
    memory, final = network.encoder(
        batch.words.masked_fill(hidden, UNKNOWN), batch.features, batch.language, batch.present
    )
    return memory, final


def _alignment(network: Network, batch: Batch, memory: Tensor, final: Tensor) -> Tensor:
    config, total = network.config, final.sum() * 0
    if config.space:
        total = total + sum(network.space_losses(memory, batch.language))
    if config.word and len(batch.english):
        total = total + network.word_loss(batch.english, batch.chinese)
    if config.sentence and len(batch.pairs) > 1:
        total = total + network.sentence_loss(final, batch.pairs)
    return total


def alignment_loss(network: Network, batch: Batch) -> tuple[Tensor, int, int]:
    """With the number of translation pairs and random pairs that are told apart."""
    memory, final = _encoded(network, batch)
    translated, random = pair_cosines(final, batch.pairs)
    right = (translated > PAIR_THRESHOLD).sum() + (random <= PAIR_THRESHOLD).sum()
    return _alignment(network, batch, memory, final), int(right), 2 * len(batch.pairs)


def joint_loss(network: Network, batch: Batch) -> tuple[Tensor, int, int]:
    """With the number of questions whose every action comes first. One that cannot be written counts as wrong."""
    memory, final = _encoded(network, batch)
    decoder, known = network.decoder, batch.actions != IGNORED
    vectors, keys, state = decoder.prepare(memory, final)
    before = functional.pad(batch.actions.clamp(min=0), (1, -1))
    previous = vectors.gather(1, before[..., None].expand(-1, -1, vectors.shape[2]))
    spelt = functional.one_hot(batch.constants, len(decoder.tokens)) * (batch.constants > 0)[..., None]
    _, scores = decoder(state, previous, memory, keys, batch.present, spelt.float())
    loss = functional.nll_loss(scores.flatten(0, 1), batch.actions.flatten(), reduction="sum") / len(known)
    # A word that spells a constant is scored both as that constant and as a copy, and the grammar allows only one.
    copying = torch.arange(scores.shape[2]) >= len(decoder.tokens)
    rival = (copying == (batch.actions >= len(decoder.tokens))[..., None]) | (before >= len(decoder.tokens))[..., None]
    right = ((scores.masked_fill(~rival, -1e4).argmax(2) == batch.actions) | ~known).all(1) & known[:, 0]
    return (
        loss + network.config.alignment_weight * _alignment(network, batch, memory, final),
        int(right.sum()),
        len(known),
    )


def word_vectors(corpus: Corpus, language: str, size: int, seed: int) -> KeyedVectors:
    """Monolingual vectors, trained on one side of all the text. One worker keeps the run repeatable."""
    sentences = [
        list(map(spelling, q.words)) for q in questions([*corpus.train, *corpus.parallel]) if q.language == language
    ]
    if not sentences:
        return KeyedVectors(size)
    return Word2Vec(
        sentences, vector_size=size, min_count=2 + len(sentences) // 50_000, workers=1, seed=seed, epochs=4
    ).wv


def _fresh(corpus: Corpus, config: Config, seed: int) -> tuple[Vocabulary, Grammar, Network]:
    keyed = {language: word_vectors(corpus, language, config.word_size, seed) for language in LANGUAGES}
    vocabulary = Vocabulary({language: vectors.index_to_key for language, vectors in keyed.items()})
    grammar = Grammar.induce(question.term for question in questions(corpus.train) if question.term is not None)
    network = Network(config, len(vocabulary), len(grammar.tokens))
    table = torch.from_numpy(np.vstack([vectors.vectors for vectors in keyed.values()]))
    network.encoder.vectors.weight.data[1:] = functional.normalize(table - table.mean(0)) * config.word_size**0.5
    return vocabulary, grammar, network


def _trained(checkpoint: Path, config: Config) -> tuple[Vocabulary, Grammar, Network]:
    description = Model(checkpoint.parent).description
    vocabulary, grammar = Vocabulary(description["words"]), Grammar(description["tokens"], description["rules"])
    network = Network(config, len(vocabulary), len(grammar.tokens))
    network.load_state_dict(read_checkpoint(checkpoint)[0])
    return vocabulary, grammar, network


def train(folder: Path, recipe: Recipe, corpus: Corpus, start: Path | None = None) -> float:
    """Leave a model and its checkpoints in a folder, and give its best dev accuracy. A second call resumes.

    `start` is a finished run's checkpoint to go on from, with that run's words and grammar.
    """
    config, seed = recipe.config, recipe.schedule.seed
    torch.manual_seed(seed)
    vocabulary, grammar, network = _trained(start, config) if start else _fresh(corpus, config, seed)

    def batched(examples: Sequence[Example]) -> Dataset:
        return Dataset(examples, vocabulary, grammar, corpus.dictionary, recipe.batch_size)

    description = {"recipe": asdict(recipe), "tokens": grammar.tokens}
    aligning = config.space or config.word or config.sentence
    if aligning and recipe.pretraining_epochs and corpus.parallel and not start:
        held_out = 1 + len(corpus.parallel) // 30
        schedule = replace(recipe.schedule, epochs=recipe.pretraining_epochs, checks=4)
        objective = Objective(network, partial(alignment_loss, network), description)
        fit(
            objective,
            batched(corpus.parallel[held_out:]),
            batched(corpus.parallel[:held_out]),
            schedule,
            folder / "pretraining",
        )
    objective = Objective(network, partial(joint_loss, network), description)
    progress = fit(objective, batched(corpus.train), batched(corpus.dev), recipe.schedule, folder)
    export(network, description | {"rules": grammar.rules, "words": vocabulary.words}, folder)
    return progress.best
