"""The Russian paper's experiment, on a tenth of its sentences: the machinery, not the accuracy."""

from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.experiments import russian
from benchmarks.experiments.russian_data import corpus
from graphdb.graph import Graph
from graphdb.syntax import parse
from parser.rows import wording
from parser.russian.evaluation import score

OFF_TOPIC = parse('Nothing("не по теме")')


@pytest.fixture(scope="module")
def data():
    return corpus(0, 101)


def test_the_corpus_has_the_papers_mix_and_split_and_no_sentence_twice(data):
    rows, seeds = data.train + data.dev + data.test, {example.frame for example in data.seed_queries}
    kinds = Counter("off" if row.program == OFF_TOPIC else "varied" if row.frame in seeds else "new" for row in rows)
    assert kinds == {"varied": 61, "new": 30, "off": 10}
    assert [len(part) for part in (seeds, data.train, data.dev, data.test)] == [63, 61, 30, 10]
    assert len({wording(row.text) for row in rows + data.seed_queries}) == 101 + 63


def test_a_seed_gives_the_same_sentences_again(data):
    assert [row.text for row in corpus.__wrapped__(0, 101).train] == [row.text for row in data.train]


def test_patterns_read_their_own_sentences_and_take_the_rest_for_off_topic(data):
    reader = russian.by_patterns(data.seed_queries)
    assert score(reader, data.seed_queries[:20]).execution >= 0.7
    assert reader("шла собака по роялю", Graph(), "") == OFF_TOPIC


def test_any_reader_can_be_scored(data):
    programs = {row.text: row.program for row in data.test}
    perfect = score(lambda text, graph, previous: programs[text], data.test)
    silent = score(lambda text, graph, previous: None, data.test)
    assert (perfect.execution, round(perfect.bleu), perfect.errors) == (1, 100, [])
    assert (silent.execution, silent.bleu, len(silent.errors)) == (0, 0, 10)


def test_a_row_is_trained_and_scored_and_a_second_run_gives_the_same_figures(data, tmp_path, monkeypatch):
    recipe = russian.RECIPES["seq2seq-200"]
    brief = replace(recipe, schedule=replace(recipe.schedule, epochs=1, checks=1))
    monkeypatch.setitem(russian.RECIPES, "seq2seq-200", brief)
    monkeypatch.setattr(russian, "corpus", lambda seed: data)
    figures = russian.run("seq2seq-200", 0, tmp_path)
    assert set(figures) == {"execution", "bleu"} and figures["execution"] < 50
    assert russian.run("seq2seq-200", 0, tmp_path) == figures
