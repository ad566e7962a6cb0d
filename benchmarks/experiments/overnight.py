"""Overnight: trained on English and machine-translated Chinese, and tested on Chinese that people wrote."""

from collections import defaultdict

from benchmarks.experiments.runs import Figures, Setting, percent
from benchmarks.experiments.variants import BASE, SWITCHES, Run, changed, corpus_of, in_one_language, stemmed
from benchmarks.public_data import Row, rows
from graphdb.foreign.text import CHINESE, ENGLISH
from parser.masp.examples import Example, Question
from parser.masp.terms import Apply, Term, read

ROWS = ("separate", "shared", "masp")
DOMAINS = ("calendar", "publications")
"""The two smallest."""
RECIPE = changed(BASE, {"epochs": 20})


def shortened(term: Term) -> Term:
    """A call's function becomes its head, and a literal one token. Different forms stay different."""
    if not isinstance(term, Apply):
        return term
    if term.head == "call":
        return Apply(str(term.arguments[0]), tuple(map(shortened, term.arguments[1:])))
    return f"{'|'.join(map(str, term.arguments))}:{term.head}"


def paired(english: list[Row], chinese: list[Row]) -> list[Example]:
    """The files are not aligned, so a question is paired with the translation of one that has the same form."""
    translations = defaultdict(list)
    for row in reversed(chinese):
        translations[row["lf"]].append(row["zh"])
    pairs: list[Example] = []
    for row in english:
        term, translation = shortened(read(row["lf"])), translations[row["lf"]].pop()
        pairs.append([Question(ENGLISH, stemmed(row["en"]), term), Question(CHINESE, translation.lower(), term)])
    return pairs


def _exact(domain: str, row: str, seed: int, setting: Setting) -> float:
    folder = setting.folder("overnight")
    english, scored = (
        [entry for entry in rows(folder / name) if entry["domain"] == domain]
        for name in ("train_en.jsonl.gz", f"{setting.split}.jsonl")
    )
    corpus = corpus_of(paired(english, rows(folder / "train_zh_mt.jsonl.gz")), setting)
    corpus = in_one_language(corpus, CHINESE) if row == "separate" else corpus
    model = Run.of("overnight", RECIPE, corpus, setting, seed=seed, **SWITCHES[row])
    beams = model.parses([Question(CHINESE, entry["zh"].lower()) for entry in scored])
    return percent([beam[:1] == [shortened(read(entry["lf"]))] for beam, entry in zip(beams, scored, strict=True)])


def run(row: str, seed: int, setting: Setting) -> Figures:
    return {domain: _exact(domain, row, seed, setting) for domain in DOMAINS}
