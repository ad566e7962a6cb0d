"""Training MASP: word vectors, pretraining on the alignments, and then parsing and alignment together."""

from collections.abc import Callable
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
from parser.masp.examples import Corpus, questions
from parser.masp.export import export
from parser.masp.features import LANGUAGES, PAIR_THRESHOLD, UNKNOWN, Vocabulary, spelling
from parser.masp.grammar import Grammar
from parser.masp.network import Network, pair_cosines
from parser.model import Model
from parser.training import BEST, Objective, Schedule, fit, read_checkpoint

Watch = Callable[[Network, Vocabulary, int], None]


@dataclass(frozen=True)
class Recipe:
    config: Config = field(default_factory=Config)
    schedule: Schedule = field(default_factory=lambda: Schedule(epochs=3, learning_rate=3e-3))
    pretraining_epochs: int = 1
    sentences: int = 160_000
    """How many pairs the product's generator makes. Other corpora are taken whole."""
    batch_size: int = 48
    vector_epochs: int = 4
    """Of word2vec. A small corpus needs more, or its rarer words all point one way."""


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
    dropped = partial(functional.dropout, p=network.config.decoder_dropout, training=network.training)
    read = dropped(memory)
    vectors, keys, state = decoder.prepare(read, dropped(final))
    before = functional.pad(batch.actions.clamp(min=0), (1, -1))
    previous = vectors.gather(1, before[..., None].expand(-1, -1, vectors.shape[2]))
    spelt = functional.one_hot(batch.constants, len(decoder.tokens)) * (batch.constants > 0)[..., None]
    _, scores = decoder(state, dropped(previous), read, keys, batch.present, spelt.float())
    loss = functional.nll_loss(scores.flatten(0, 1), batch.actions.flatten(), reduction="sum") / len(known)
    if share := network.config.smoothing:
        loss = (1 - share) * loss - share * scores[known][:, : len(decoder.tokens)].mean(1).sum() / len(known)
    # A word that spells a constant is scored both as that constant and as a copy, and the grammar allows only one.
    copying = torch.arange(scores.shape[2]) >= len(decoder.tokens)
    rival = (copying == (batch.actions >= len(decoder.tokens))[..., None]) | (before >= len(decoder.tokens))[..., None]
    right = ((scores.masked_fill(~rival, -1e4).argmax(2) == batch.actions) | ~known).all(1) & known[:, 0]
    return (
        loss + network.config.alignment_weight * _alignment(network, batch, memory, final),
        int(right.sum()),
        len(known),
    )


def word_vectors(corpus: Corpus, language: str, recipe: Recipe) -> KeyedVectors:
    """Monolingual vectors, trained on one side of all the text. One worker keeps the run repeatable."""
    sentences = [
        list(map(spelling, q.words)) for q in questions([*corpus.train, *corpus.parallel]) if q.language == language
    ]
    size, rarest = recipe.config.word_size, 2 + len(sentences) // 50_000
    if not sentences:
        return KeyedVectors(size)
    return Word2Vec(
        sentences, vector_size=size, min_count=rarest, workers=1, seed=recipe.schedule.seed, epochs=recipe.vector_epochs
    ).wv


def _grammar(corpus: Corpus, config: Config) -> Grammar:
    return Grammar.induce((q.term for q in questions(corpus.train) if q.term is not None), config.loose_grammar)


def _fresh(corpus: Corpus, recipe: Recipe) -> tuple[Vocabulary, Grammar, Network]:
    keyed = {language: word_vectors(corpus, language, recipe) for language in LANGUAGES}
    vocabulary = Vocabulary({language: vectors.index_to_key for language, vectors in keyed.items()})
    config, grammar = recipe.config, _grammar(corpus, recipe.config)
    network = Network(config, len(vocabulary), len(grammar.tokens))
    table = torch.from_numpy(np.vstack([vectors.vectors for vectors in keyed.values()]))
    network.encoder.vectors.weight.data[1:] = functional.normalize(table - table.mean(0)) * config.word_size**0.5
    return vocabulary, grammar, network


def restored(checkpoint: Path, config: Config) -> tuple[Vocabulary, Grammar, Network]:
    """From a checkpoint in a finished run's folder."""
    description = Model(checkpoint.parent).description
    vocabulary, grammar = Vocabulary(description["words"]), Grammar(description["tokens"], description["rules"])
    network = Network(config, len(vocabulary), len(grammar.tokens))
    network.load_state_dict(read_checkpoint(checkpoint)[0])
    return vocabulary, grammar, network


def _pretrained(folder: Path, corpus: Corpus, config: Config) -> tuple[Vocabulary, Grammar, Network]:
    """The encoder that `pretrain` left in a folder, under a new decoder for the corpus."""
    weights, description = read_checkpoint(folder / BEST)
    vocabulary, grammar = Vocabulary(description["words"]), _grammar(corpus, config)
    network = Network(config, len(vocabulary), len(grammar.tokens))
    network.load_state_dict({name: weights[name] for name in weights if not name.startswith("decoder.")}, strict=False)
    return vocabulary, grammar, network


def pretrain(folder: Path, recipe: Recipe, corpus: Corpus, watch: Watch = lambda *_: None) -> None:
    """Word vectors, and then the alignments alone on the parallel text. `watch` is called at each check."""
    torch.manual_seed(recipe.schedule.seed)
    vocabulary, grammar, network = _fresh(corpus, recipe)
    held_out = 1 + len(corpus.parallel) // 30
    taught, checked = (
        Dataset(examples, vocabulary, grammar, corpus.dictionary, recipe.batch_size, recipe.schedule.seed)
        for examples in (corpus.parallel[held_out:], corpus.parallel[:held_out])
    )
    description = {"recipe": asdict(recipe), "words": vocabulary.words}
    objective = Objective(network, partial(alignment_loss, network), description, partial(watch, network, vocabulary))
    checks = recipe.schedule.checks
    schedule = replace(recipe.schedule, epochs=recipe.pretraining_epochs, patience=checks + 1)
    fit(objective, taught, checked, schedule, folder)


def train(
    folder: Path, recipe: Recipe, corpus: Corpus, start: Path | None = None, encoder: Path | None = None
) -> float:
    """Leave a model and its checkpoints in a folder, and give its best dev accuracy. A second call resumes.

    `start` is a finished run's checkpoint to go on from, with that run's words and grammar. `encoder` is a folder
    that `pretrain` has filled, so that several runs can share one pretraining.
    """
    config, seed = recipe.config, recipe.schedule.seed
    if config.aligning and recipe.pretraining_epochs and corpus.parallel and not (start or encoder):
        pretrain(encoder := folder / "pretraining", recipe, corpus)
    torch.manual_seed(seed)
    if start:
        vocabulary, grammar, network = restored(start, config)
    else:
        vocabulary, grammar, network = _pretrained(encoder, corpus, config) if encoder else _fresh(corpus, recipe)
    taught, checked = (
        Dataset(examples, vocabulary, grammar, corpus.dictionary, recipe.batch_size, seed)
        for examples in (corpus.train, corpus.dev)
    )
    description = {"recipe": asdict(recipe), "tokens": grammar.tokens}
    objective = Objective(network, partial(joint_loss, network), description)
    progress = fit(objective, taught, checked, recipe.schedule, folder)
    export(network, description | {"rules": grammar.rules, "words": vocabulary.words}, folder)
    return progress.best
