"""Reading a line as the answer to a waiting question."""

import re
from dataclasses import dataclass

from dialogs.russian.messages import yes_or_no as russian_yes_or_no
from graphdb import followups, lookup
from graphdb.errors import Question
from graphdb.foreign import chinese, dates, english, linking, numbers
from graphdb.foreign.finding import Finder
from graphdb.graph import Node
from graphdb.language import FACT, PERSON
from graphdb.names import NameIndex, name_words
from graphdb.records import NAMED_KINDS
from graphdb.russian.dates import parse_period
from graphdb.turn import Turn

_MARKS = " .,!?。，！？"


@dataclass(frozen=True, slots=True)
class Answer:
    value: str
    """What goes into the waiting program."""
    meant: Node | None = None
    """The thing that an untranslated name turned out to mean."""


def yes_or_no(line: str) -> bool | None:
    words = set(re.split(f"[{_MARKS}]+", numbers.normalised(line).strip(_MARKS))) - english.POLITE - chinese.POLITE
    for verdict, known in ((True, english.YES | chinese.YES), (False, english.NO | chinese.NO)):
        if words and words <= known:
            return verdict
    return russian_yes_or_no(line)


def _bare(line: str) -> str | None:
    """The line without the words said around an answer. None if it asks something itself."""
    text = re.sub(f"{english.ANSWER_FILLER}|{chinese.ANSWER_FILLER}", "", numbers.normalised(line).strip(_MARKS))
    asks = re.search(chinese.ASKING, text) or english.CUES & set(text.split()[:2])
    return None if asks else text.strip(_MARKS) or line.strip(_MARKS)


def _option(question: Question, line: str, bare: str | None) -> str | None:
    options = question.options
    if yes_or_no(line) and len(options) == 1:
        return options[0].value
    if (found := followups.chosen(question, line) or (bare and followups.chosen(question, bare))) or not bare:
        return found or None
    if (position := numbers.position(bare)) and position <= len(options) and not bare.isdigit():
        return options[position - (position > 0)].value
    index = NameIndex()
    for at, option in enumerate(options):
        index.add(at, [name_words(option.label)])
    # A word of any part of speech may tell the options apart, as in the names of properties.
    links = (Finder(index, kind, lambda at: options[at].label).find(bare) for kind in (FACT, PERSON))
    ids = next((link.ids for link in links if link.ids), ())
    return options[ids[0]].value if len(ids) == 1 else None


def _named(turn: Turn, kind: str, text: str) -> list[Node]:
    if linking.is_foreign(text):
        return [turn.graph[owner] for owner in linking.find(turn, kind, text).ids]
    return lookup.anything(turn, text) if kind == linking.ANYTHING else lookup.candidates(turn, kind, text)


def read(turn: Turn, question: Question, line: str) -> Answer | None:
    """None leaves the line to a parser."""
    bare, kind = _bare(line), question.details.get("kind") or linking.ANYTHING
    if question.reason == "bad_date":
        days = line.strip(_MARKS)
        return Answer(days) if dates.period(days, turn.now) or parse_period(days, turn.now) else None
    if question.reason in ("bad_amount", "bad_price"):
        return Answer(amount) if (amount := numbers.amount(line.strip(_MARKS))) else None
    value = _option(question, line, bare) if question.options else None
    if question.reason == "which" or kind not in (*NAMED_KINDS, linking.ANYTHING) or question.key == "значение":
        return Answer(value) if value else None
    text = value or bare
    nodes = _named(turn, kind, text) if text and (value or not text.isdigit()) else []
    if not nodes or not text:
        return None
    learnt = question.reason == "untranslated" and len(nodes) == 1
    return Answer(value or lookup.pin_all(nodes, text), nodes[0] if learnt else None)
