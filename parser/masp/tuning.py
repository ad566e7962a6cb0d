"""Fine-tuning MASP on a team's English and Chinese questions, mixed with generated ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random

import torch

from graphdb.foreign.text import tokenize
from parser import weights
from parser.masp import runtime, terms
from parser.masp.config import Config
from parser.masp.corpus.generator import generate
from parser.masp.dataset import Dataset
from parser.masp.examples import Question, questions
from parser.masp.export import export
from parser.masp.features import LANGUAGES, MARKS, UNKNOWN, Vocabulary, spelling
from parser.masp.network import Network
from parser.masp.terms import Apply, Term, Text
from parser.masp.train import joint_loss
from parser.model import Files, files_of
from parser.rows import Row
from parser.training import Objective, fit
from parser.tuning import SEED, Effort, eased, quickened

_Value = tuple[str, list[Sequence[float]]]
"""Copied words with their marks."""


def question_of(row: Row) -> Question:
    return Question(row.language, row.text, terms.read(row.meaning), row.setting)


def _values(question: Question) -> Iterator[tuple[str, str, range]]:
    """Each copied text with the predicate that takes it, and its words' positions."""
    words = question.words
    for part in (part for part in terms.subterms(question.term or "") if isinstance(part, Apply)):
        for text in (one for one in part.arguments if isinstance(one, Text)):
            wanted = [word.text for word in tokenize(text.value)]
            starts = [at for at in range(len(words)) if words[at : at + len(wanted)] == wanted]
            if starts:
                yield part.head, text.value, range(starts[0], starts[0] + len(wanted))


def _marks(question: Question) -> list[Sequence[float]]:
    return list(question.marks or [(0.0,) * MARKS] * len(question.words))


def _renamed(term: Term, old: str, new: str) -> Term:
    if isinstance(term, Apply):
        return Apply(term.head, tuple(_renamed(part, old, new) for part in term.arguments))
    return Text(new) if term == Text(old) else term


def _varied(own: Sequence[Question], generated: Iterable[Question], each: int, rng: Random) -> Iterator[Question]:
    """The team's questions with the names and numbers of generated ones, so that these are not learnt by heart."""
    pools: dict[tuple[str, str], list[_Value]] = defaultdict(list)
    for donor in generated:
        for head, text, run in _values(donor):
            pools[donor.language, head].append((text, _marks(donor)[run.start : run.stop]))
    for question in list(own) * each:
        text, term, marks, words = question.text, question.term or "", _marks(question), tokenize(question.text)
        for head, old, run in sorted(set(_values(question)), key=lambda found: (-found[2].start, found[:2])):
            if (pool := pools[question.language, head]) and rng.random() < 0.85:
                new, marks[run.start : run.stop] = rng.choice(pool)
                text = text[: words[run[0]].start] + new + text[words[run[-1]].end :]
                term = _renamed(term, old, new)
        text = text.rstrip("?？") if rng.random() < 0.4 else text
        if len(tokenize(text)) in (len(marks), len(marks) - 1):
            yield Question(question.language, text, term, marks[: len(tokenize(text))])


def _unnamed(question: Question) -> list[str]:
    copied = {at for _, _, run in _values(question) for at in run}
    return [spelling(word) for at, word in enumerate(question.words) if at not in copied]


def _own_words(own: Sequence[Question], known: Vocabulary) -> Vocabulary:
    """The vocabulary with the words of these questions that are no names."""
    words = {language: list(known.words[language]) for language in LANGUAGES}
    for question in own:
        words[question.language] += _unnamed(question)
    return Vocabulary({language: list(dict.fromkeys(listed)) for language, listed in words.items()})


class Tuner:
    def __init__(self, base: Path, effort: Effort) -> None:
        self._base, self._effort = base, effort

    def usable(self, row: Row) -> bool:
        return self.load(None).grammar.actions(terms.read(row.meaning), tokenize(row.text)) is not None

    def load(self, files: Files | None) -> runtime.Parser:
        return runtime.Parser(self._base, files) if files else runtime.load(self._base)

    def tune(self, rows: Sequence[Row], folder: Path) -> Iterator[Files]:
        base, effort, own = self.load(None), self._effort, list(map(question_of, rows))
        generated = list(questions(islice(generate("train", SEED + effort.seed), effort.general // 2)))
        known = Vocabulary(base.description["words"])
        vocabulary = _own_words(own, known)

        torch.manual_seed(effort.seed)
        apart = {"space": False, "word": False, "sentence": False, "word_dropout": 0.0}
        network = Network(Config(**base.description["recipe"]["config"] | apart), len(known), len(base.grammar.tokens))
        weights.load(network, self._base)
        # A new word starts as the one that it was read as until now.
        earlier = [
            UNKNOWN,
            *(known.id(language, word) for language in LANGUAGES for word in vocabulary.words[language]),
        ]
        table = network.encoder.vectors.weight.detach()[earlier]
        network.encoder.vectors = torch.nn.Embedding(len(table), table.shape[1], _weight=table)
        start = deepcopy(network)

        def batched(listed: Iterable[Question]) -> Dataset:
            return Dataset(([one] for one in listed), vocabulary, base.grammar, {}, effort.batch_size)

        moving = {vocabulary.id(one.language, word) for one in own for word in _unnamed(one)}
        mixed = batched([*_varied(own, generated, effort.each(len(own)), Random(effort.seed)), *generated])
        usual = (vocabulary.id(one.language, word) for one in generated for word in one.words)
        with quickened(network.encoder.vectors, moving, usual, effort.word_rate):
            fit(Objective(network, partial(joint_loss, network), {}), mixed, batched(own), effort.schedule, folder)
        for _ in eased(network, start):
            export(network, base.description | {"words": vocabulary.words, "base": base.version}, folder)
            yield files_of(folder)

    def _right(self, parser: runtime.Parser, asked: Iterable[Question]) -> list[bool]:
        return [
            [found.output for found in parser.parse(one.text, one.language, one.marks)[:1]] == [one.term]
            for one in asked
        ]

    def right(self, parser: runtime.Parser, rows: Sequence[Row]) -> list[bool]:
        return self._right(parser, map(question_of, rows))

    @cached_property
    def _checked(self) -> list[Question]:
        return list(questions(islice(generate("dev", 0), self._effort.checked // 2)))

    def general(self, parser: runtime.Parser) -> list[bool]:
        return self._right(parser, self._checked)
