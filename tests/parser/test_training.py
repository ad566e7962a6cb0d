"""Tiny networks, trained for a few steps: the machinery, not the accuracy."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

from graphdb.errors import ZavhozError
from graphdb.graph import Graph
from graphdb.syntax import parse
from parser import training
from parser.grammar import FIXED
from parser.russian import dataset, pretrained, runtime
from parser.russian.config import Config
from parser.russian.corpus.generator import generate
from parser.russian.evaluation import evaluate
from parser.russian.export import export
from parser.russian.features import Lexicon
from parser.russian.network import Network
from parser.russian.train import Recipe, loss, train, warm_start
from parser.training import Schedule
from parser.vectors import Vectors

TINY = Config(
    gram_size=8, word_size=32, encoder_size=32, encoder_layers=1, blocks=(16, 24, 16), token_size=32, filters=8
)
ABLATIONS = {
    "full": TINY,
    "paper": replace(TINY, bidirectional=False, attention=False, word_features=False, database_features=False),
    "no clocks": replace(TINY, clocks=False),
    "plain": replace(TINY, clocks=False, candidates=False, supervision=0),
}


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    """A user's own word2vec file."""
    words = ["склад", "склада", "подушка", "привезти", "привезли", "задача", "the"]
    keyed = KeyedVectors(12)
    keyed.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 12)))
    path = tmp_path_factory.mktemp("vectors") / "own.vec"
    keyed.save_word2vec_format(str(path))
    return pretrained.prune(pretrained.read(path))


@pytest.fixture(scope="module")
def examples():
    short = (example for example in generate("train", 0) if len(example.text.split()) == 3)
    return [example for example in islice(short, 40) if len(dataset.prepare(example).words) == 3]


def test_vectors_are_kept_by_lemma(vectors, tmp_path):
    vectors.save(tmp_path / "vectors.npz")
    loaded = Vectors.load(tmp_path / "vectors.npz")
    assert set(loaded.rows) == {"склад", "подушка", "привезти", "задача"}
    assert (loaded.matrix == vectors.matrix).all() and not loaded.matrix[0].any()


@pytest.mark.parametrize("name", ABLATIONS)
def test_each_variant_learns_and_its_export_writes_what_it_learnt(name, vectors, examples, tmp_path):
    torch.manual_seed(0)
    config = replace(ABLATIONS[name], dropout=0, word_dropout=0, name_dropout=0)
    network = Network(config, 12)
    (batch,) = dataset.Dataset([dataset.prepare(example) for example in examples], Lexicon(vectors, []), 64).batches(0)
    optimizer = torch.optim.Adam(network.parameters(), 0.01, betas=(0.9, 0.98))
    for _ in range(600):  # without the candidate list it learns far more slowly, as in the paper
        total, learnt, _ = loss(network, batch)
        if learnt >= 0.8 * len(examples):
            break
        optimizer.zero_grad()
        total.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
    description = {"tokens": FIXED, "recipe": {"config": vars(config)}, "vocabulary": [], "command_words": []}
    export(network, vectors, description, tmp_path)
    parser = runtime.Parser(tmp_path)
    parses = [parser.parse(example.text, example.world.graph, example.previous).hypotheses for example in examples]
    right = sum(found[0].output == example.program for found, example in zip(parses, examples, strict=True))
    assert learnt >= 0.5 * len(examples) and right >= 0.75 * learnt


def test_each_block_steps_on_its_own_clock():
    torch.manual_seed(0)
    network = Network(TINY, 12)
    clocks = torch.tensor([-1, 0, 1, 2, 2, 1, 2, 0, 1, 2])
    tokens, summary = torch.randn(len(clocks), 32), torch.randn(1, sum(network.state_sizes))
    state, states = summary, []
    for token, clock in zip(tokens, clocks, strict=True):
        states.append(state := network.advance(state, token[None], clock[None], summary))
    whole = torch.cat(states)
    assert torch.allclose(whole, network.advance(None, tokens, clocks, summary.expand(len(clocks), -1)), atol=1e-6)
    for level, block in enumerate(whole.split(network.state_sizes, 1)):
        assert (block[1:] != block[:-1]).any(1).tolist() == (clocks[1:] <= level).tolist()
    # A value starts afresh: what the fastest block held before the key has no effect on it.
    muddled = whole[4:5].clone()
    muddled[:, -network.state_sizes[2] :] = 1
    assert torch.equal(network.advance(muddled, tokens[5:6], clocks[5:6], summary), whole[5:6])


def test_an_interrupted_run_resumes_and_an_untrained_model_still_writes_programs(vectors, tmp_path, monkeypatch):
    recipe = Recipe(TINY, Schedule(epochs=2, checks=4), sentences=150, batch_size=32)
    save, saved = training._save, []

    def save_then_stop(*arguments):
        save(*arguments)
        saved.append(arguments[3].step)
        if len(saved) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "_save", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, recipe, vectors)
    with pytest.raises(ZavhozError, match="другими настройками"):
        train(tmp_path, replace(recipe, sentences=200), vectors)
    train(tmp_path, recipe, vectors)
    assert len(saved) == 4 and saved == sorted(set(saved))

    parser = runtime.Parser(tmp_path)
    programs = [found.output for text in ('спиши 2 «ж"уж»', "а?") for found in parser.parse(text, Graph()).hypotheses]
    assert programs and all(parse(str(program)) == program for program in programs)
    assert evaluate(parser, "dev", 25).execution < 0.5


def test_training_stops_early_when_nothing_is_gained(tmp_path):
    class Steps:
        def __len__(self):
            return 100

        def batches(self, epoch, skip=0):
            return iter(range(skip, 100))

    model = torch.nn.Linear(1, 1)
    objective = training.Objective(model, lambda _: (model.weight.sum(), 1, 2), {})
    assert training.fit(objective, Steps(), Steps(), Schedule(epochs=1, checks=10, patience=2), tmp_path).step == 30


def test_a_checkpoint_warm_starts_a_language_that_has_grown(tmp_path):
    old, new = Network(TINY, 12), Network(TINY, 12)
    fresh = new.fixed[0].clone()
    training.write_checkpoint(
        tmp_path / "old", old.state_dict() | {"fixed": old.fixed[1:].detach()}, {"tokens": FIXED[1:]}
    )
    warm_start(new, tmp_path / "old")
    assert torch.equal(new.fixed[1:], old.fixed[1:]) and torch.equal(new.fixed[0], fresh)
    assert torch.equal(new.spans.weight, old.spans.weight)
