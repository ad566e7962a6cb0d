"""ATIS in English, in the anonymised form and the split of Dong and Lapata (2016)."""

import re
from dataclasses import replace

import numpy as np

from benchmarks.experiments.notation import folded, ordered, substituted, unfolded
from benchmarks.experiments.runs import Figures, Setting, percent
from benchmarks.experiments.variants import BASE, SWITCHES, Run, changed, corpus_of, stemmed
from benchmarks.public_data import Row, rows
from graphdb.foreign.text import ENGLISH, tokenize
from parser.masp.examples import Question
from parser.masp.features import MARKS
from parser.masp.terms import Term, read, subterms

ROWS = ("plain", "pretrained", "minilm")
SEEDS = 3
RECIPE = changed(BASE, {"epochs": 18, "batch_size": 32, "alignment_weight": 0})
_MINILM_SCALE = np.float16(0.15)
"""At full size its 384 numbers drown the word's own vector."""
PLACEHOLDER = re.compile(r"\b([a-z]{2})\d\b")


def renumbering(text: str) -> dict[Term, Term]:
    """Each type's placeholders, numbered from left to right."""
    found = list(dict.fromkeys((match[0], match[1]) for match in PLACEHOLDER.finditer(text)))
    return {old: f"{kind}{sum(other == kind for _, other in found[:at])}" for at, (old, kind) in enumerate(found)}


def _question(row: Row) -> tuple[Question, Term]:
    numbers = renumbering(row["en_anon"])
    text = PLACEHOLDER.sub(lambda match: str(numbers[match[0]]), row["en_anon"])
    reference = substituted(read(row["lf_anon"]), numbers)
    return Question(ENGLISH, text, folded(reference)), reference


def chosen(beam: list[Term], question: Question) -> Term | None:
    """The likeliest expression that has just the question's placeholders, or else the nearest to that."""
    given = {match[0] for match in PLACEHOLDER.finditer(question.text)}

    def faults(term: Term) -> tuple[int, int]:
        used = {part for part in subterms(term) if isinstance(part, str) and PLACEHOLDER.fullmatch(part)}
        return len(used - given), len(given - used)

    return min((term for term in beam if unfolded(term)), key=faults, default=None)


def _unstemmed(row: Row) -> list[str]:
    """For each word of the anonymised question, what was said."""
    said = [token.text for token in tokenize(row["en"] or "")]
    names = {placeholder: entity["en"] for placeholder, entity in (row["entities"] or {}).items()}
    stems = {word[:-cut]: word for cut in (4, 3, 2, 1) for word in said} | {stemmed(word): word for word in said}
    whole = stems | {word: word for word in said} | names
    return [whole.get(token.text) or token.text for token in tokenize(row["en_anon"])]


def _questions(entries: list[Row], with_minilm: bool, setting: Setting) -> list[Question]:
    plain = [_question(entry)[0] for entry in entries]
    if not with_minilm:
        return plain
    from benchmarks.experiments.minilm import states  # the other rows need no model hub

    found = states([_unstemmed(entry) for entry in entries], setting.runs / "atis")
    scaled = (np.pad(more * _MINILM_SCALE, ((0, 0), (MARKS, 0))) for more in found)
    return [replace(question, marks=marks) for question, marks in zip(plain, scaled, strict=True)]


def run(row: str, seed: int, setting: Setting) -> Figures:
    folder, with_minilm = setting.folder("atis"), row == "minilm"
    files = ["train.jsonl.gz", *["dev.jsonl"] * (setting.split == "test")]
    taught = [[question] for name in files for question in _questions(rows(folder / name), with_minilm, setting)]
    scored = rows(folder / f"{setting.split}.jsonl")
    asked, references = _questions(scored, with_minilm, setting), [_question(entry)[1] for entry in scored]
    changes = SWITCHES["masp" if row == "pretrained" else "shared"] | {"context_size": 384 * with_minilm}
    beams = Run.of("atis", RECIPE, corpus_of(taught, setting), setting, seed=seed, **changes).parses(asked)
    pairs = [(chosen(beam, q) or "", term) for beam, q, term in zip(beams, asked, references, strict=True)]
    return {
        "strict": percent([unfolded(found) == term for found, term in pairs]),
        "exact": percent([ordered(found) == ordered(folded(term)) for found, term in pairs]),
    }
