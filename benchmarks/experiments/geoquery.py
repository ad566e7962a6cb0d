"""GeoQuery in English and Chinese, scored by exact match and by the answer from a Zavhoz graph."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.experiments.geobase import Geobase
from benchmarks.experiments.geonames import Asked, Names
from benchmarks.experiments.notation import folded, ordered, unfolded
from benchmarks.experiments.recombination import recombined
from benchmarks.experiments.runs import Figures, Setting, percent
from benchmarks.experiments.variants import BASE, SWITCHES, Run, changed, corpus_of, in_one_language
from benchmarks.public_data import Row, rows
from parser.masp.examples import Corpus
from parser.masp.features import LANGUAGES
from parser.masp.terms import Term, read, subterms

ROWS = tuple(SWITCHES)
RECIPE = changed(BASE, {"epochs": 30, "dropout": 0.15})
RECOMBINED = 300
_names, _geobase = cache(Names), cache(Geobase)


def split(setting: Setting) -> tuple[list[Row], list[Row]]:
    """The rows to train on and to score. The 60 rows that are marked as dev are too few, so every sixth joins them."""
    folder = setting.folder("geoquery")
    taught = rows(folder / "train.jsonl")
    if setting.split == "test":
        return taught, rows(folder / "test.jsonl")
    dev = [row for at, row in enumerate(taught) if row["dev"] or at % 6 == 0]
    return [row for row in taught if row not in dev], dev


def asked(row: Row, language: str, setting: Setting) -> Asked:
    return _names(setting.folder("geoquery")).found(language, row[language])


def corpus(setting: Setting) -> Corpus:
    names = _names(setting.folder("geoquery"))
    pairs = [
        [
            (side, names.hidden(folded(read(row["lambda"])), side))
            for side in (asked(row, language, setting) for language in LANGUAGES)
        ]
        for row in split(setting)[0]
    ]
    made = recombined(pairs, setting.changes.get("recombined", RECOMBINED))
    own, more = ([[side.question(term) for side, term in pair] for pair in part] for part in (pairs, made))
    return replace(corpus_of(own, setting), train=own + more)


def _chosen(beam: list[Term], question: Asked, folder: Path) -> tuple[Term, frozenset[object] | None]:
    """The likeliest expression that links and runs, with its answer. Those that leave out a name come last."""
    beam = sorted(beam, key=lambda found: sum(f"name{at}" not in subterms(found) for at in range(len(question.names))))
    linked = [term for found in beam if (term := _names(folder).linked(found, question))]
    answered = ((term, _geobase(folder).answer(whole)) for term in linked if (whole := unfolded(term)))
    return next((pair for pair in answered if pair[1] is not None), (linked[0] if linked else "", None))


def _scored(model: Run, language: str, setting: Setting) -> Figures:
    folder, scored = setting.folder("geoquery"), split(setting)[1]
    questions = [asked(row, language, setting) for row in scored]
    beams = model.parses([question.question() for question in questions])
    exact, right = [], []
    for row, question, beam in zip(scored, questions, beams, strict=True):
        term, answer = _chosen(beam, question, folder)
        exact.append(ordered(term) == ordered(folded(read(row["lambda"]))))
        if (recorded := _geobase(folder).recorded(row)) is not None:
            right.append(answer == recorded)
    return {"exact": percent(exact), "answer": percent(right)}


def model(row: str, seed: int, setting: Setting) -> Run:
    """Of both languages."""
    unseen = [[asked(entry, language, setting).question() for language in LANGUAGES] for entry in split(setting)[1]]
    return replace(Run.of("geoquery", RECIPE, corpus(setting), setting, seed=seed, **SWITCHES[row]), unseen=unseen)


def run(row: str, seed: int, setting: Setting) -> Figures:
    both, figures = model(row, seed, setting), {}
    for language in LANGUAGES:
        own = replace(both, corpus=in_one_language(both.corpus, language)) if row == "separate" else both
        figures[language] = _scored(own, language, setting)
    return figures


def note(_: Sequence[str], setting: Setting) -> str:
    share = _geobase(setting.folder("geoquery")).check(split(setting)[1])
    return f"The reference expressions give the recorded answer for {share:.1f}% of these questions."
