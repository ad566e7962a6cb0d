"""What MASP trains on. Any corpus of questions and λ-expressions can be put in this form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from graphdb.foreign.text import tokenize
from parser.masp.features import Marks
from parser.masp.terms import Term


@dataclass(frozen=True, slots=True)
class Question:
    language: str
    text: str
    term: Term | None = None
    """None in parallel text, which serves the alignments alone."""
    marks: Marks | None = None

    @property
    def words(self) -> list[str]:
        return [token.text for token in tokenize(self.text)]


Example = Sequence[Question]
"""One question, or an English one and its Chinese translation."""
Dictionary = Mapping[str, Sequence[str]]
"""An English word's Chinese translations."""


@dataclass(frozen=True)
class Corpus:
    train: Sequence[Example]
    dev: Sequence[Example]
    parallel: Sequence[Example] = ()
    dictionary: Dictionary = field(default_factory=dict)


def questions(examples: Iterable[Example]) -> Iterator[Question]:
    return (question for example in examples for question in example)
