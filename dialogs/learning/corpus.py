"""The team's corpus: what people have taught or reviewed. A guess that nobody reviewed is never in it."""

from collections.abc import Iterator
from dataclasses import replace

from dialogs.learning.meanings import program_of
from graphdb import learnt, turn_log
from graphdb.connection import Link
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.syntax import looks_like_program
from parser.alignment import as_typed
from parser.rows import Row, split_of, wording

TAUGHT, REVIEWED, CORRECTED = "taught", "reviewed", "corrected"


def _sources(link: Link) -> Iterator[Row]:
    """Lessons first, and the latest first, since the first of equal wordings is kept."""
    for lesson in reversed(learnt.all_lessons(link)):
        yield Row(lesson["text"], lesson["meaning"], lesson["language"], "", lesson["setting"], origin=TAUGHT)
    for line in turn_log.lines(link, reviewed_only=True):
        origin = REVIEWED if line["verdict"] == line["meaning"] else CORRECTED
        yield Row(line["text"], line["verdict"], line["language"], line["previous"], line["setting"], origin=origin)


def rows(link: Link) -> list[Row]:
    """An English or Chinese sentence is left out if it was given a program, since MASP learns λ-expressions."""
    found: dict[str, Row] = {}
    for row in _sources(link):
        program, text = program_of(row.meaning), row.text if row.language == RUSSIAN else simplified(row.text)
        if program and looks_like_program(row.meaning) == (row.language == RUSSIAN):
            meaning = str(as_typed(text, program)) if row.language == RUSSIAN else row.meaning
            found.setdefault(wording(text), replace(row, text=text, meaning=meaning, split=split_of(text)))
    return sorted(found.values(), key=lambda row: (row.language, row.text))
