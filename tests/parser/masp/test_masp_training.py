"""A tiny MASP on a corpus that has nothing to do with stock."""

from dataclasses import replace

import pytest
import torch

from parser.masp import runtime
from parser.masp.config import Config
from parser.masp.dataset import Dataset
from parser.masp.examples import Corpus, Question, questions
from parser.masp.features import Vocabulary
from parser.masp.grammar import Grammar
from parser.masp.network import Network
from parser.masp.terms import read
from parser.masp.train import Recipe, alignment_loss, pretrain, train
from parser.training import BEST, Schedule, read_checkpoint

TINY = Config(
    word_size=24, encoder_size=24, encoder_layers=1, token_size=16, decoder_size=32, attention_size=16, dropout=0
)
DICTIONARY = {"rivers": ["河流"], "directed": ["导演"]}


def pairs(names):
    for name in names:
        for english, chinese, source in (
            (f"which rivers are in {name}", f"{name}有哪些河流", f'(lambda $0 (and (river $0) (loc $0 "{name}")))'),
            (f"who directed {name} then", f"谁导演了{name}", f'(lambda $0 (director "{name}" $0))'),
        ):
            yield Question("en", english, read(source)), Question("zh", chinese, read(source))


EXAMPLES = list(pairs(f"{first}{last}" for first in "bcdfg" for last in ("ora", "umi", "elt", "ax")))


def test_any_corpus_trains_and_an_unseen_name_is_copied(tmp_path):
    schedule = Schedule(epochs=30, learning_rate=0.02, checks=2)
    recipe = Recipe(replace(TINY, name_dropout=0.5), schedule, pretraining_epochs=1, batch_size=20)
    train(tmp_path, recipe, Corpus(EXAMPLES, EXAMPLES, EXAMPLES, DICTIONARY))
    parser = runtime.Parser(tmp_path)
    for question in questions(pairs(["Inception"])):
        assert parser.parse(question.text, question.language)[0].output == question.term
    assert (tmp_path / "pretraining" / "best.safetensors").exists()


def test_a_run_starts_from_a_shared_pretraining(tmp_path):
    corpus, steps = Corpus(EXAMPLES, EXAMPLES, EXAMPLES, DICTIONARY), []
    recipe = Recipe(TINY, Schedule(epochs=1, checks=2), batch_size=20)
    pretrain(tmp_path / "shared", recipe, corpus, lambda network, vocabulary, step: steps.append(step))
    frozen = replace(recipe, schedule=Schedule(epochs=1, learning_rate=0, checks=1, seed=1))
    train(tmp_path / "run", frozen, corpus, encoder=tmp_path / "shared")
    before, after = (read_checkpoint(tmp_path / name / BEST)[0] for name in ("shared", "run"))
    assert steps == [1, 2] and not (tmp_path / "run" / "pretraining").exists()
    assert all(torch.equal(before[name], after[name]) != name.startswith("decoder.") for name in before)


def test_a_loose_grammar_shares_sorts_between_like_arguments():
    terms = [read("(size (largest x))"), read("(size texas)"), read("(area texas)"), read("(count (rivers y))")]
    assert Grammar.induce(terms).rules["(area/1 0"] == ["texas"]
    loose = Grammar.induce(terms, loose=True).rules
    assert loose["(area/1 0"] == ["(largest/1", "texas"] and loose["(count/1 0"] == ["(rivers/1"]


def trained_parts(**switches):
    torch.manual_seed(0)
    words = {
        code: sorted({w for q in questions(EXAMPLES) if q.language == code for w in q.words}) for code in ("en", "zh")
    }
    vocabulary, grammar = Vocabulary(words), Grammar.induce(question.term for question in questions(EXAMPLES))
    config = replace(TINY, **{"space": False, "word": False, "sentence": False} | switches)
    network = Network(config, len(vocabulary), len(grammar.tokens))
    (batch,) = Dataset(EXAMPLES, vocabulary, grammar, DICTIONARY, 64).batches(0)
    alignment_loss(network, batch)[0].backward()
    moved = [name for name, weight in network.named_parameters() if weight.grad is not None and weight.grad.any()]
    return {part for part in ("discriminator", "maps", "forwards", "decoder") if any(part in name for name in moved)}


@pytest.mark.parametrize(
    ("switches", "parts"),
    [
        ({}, set()),
        ({"space": True}, {"discriminator", "maps", "forwards"}),
        ({"word": True}, {"maps"}),
        ({"sentence": True}, {"maps", "forwards"}),
    ],
)
def test_each_alignment_trains_its_own_parts(switches, parts):
    assert trained_parts(**switches) == parts


def test_padding_does_not_change_an_encoding():
    torch.manual_seed(0)
    encoder = Network(replace(TINY, encoder_layers=2), 9, 3).encoder
    words, features, language = torch.tensor([[3, 4, 5, 7, 7]]), torch.rand(1, 5, 16), torch.tensor([1])
    padded = encoder(words, features, language, torch.tensor([[1.0, 1, 1, 0, 0]]))
    bare = encoder(words[:, :3], features[:, :3], language, torch.ones(1, 3))
    assert torch.allclose(padded[0][:, :3], bare[0], atol=1e-6) and torch.allclose(padded[1], bare[1], atol=1e-6)
