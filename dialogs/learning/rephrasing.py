"""Noticing that a line says again, in other words, what an earlier one failed to say."""

from dataclasses import dataclass

from dialogs.decision import CONFIRMED, Decision
from dialogs.learning.meanings import is_polite, is_remark, program_of
from dialogs.learning.teaching import LONGEST_PHRASE, Lesson, fixed_values
from graphdb.language import ALL, LEANING, PERSON
from graphdb.russian.numbers import is_number
from graphdb.russian.words import is_known, parses
from parser.alignment import DATE, Span, tokens
from parser.patterns import Pattern
from parser.slots import NEGATIONS, is_date_word

_LONGEST_IDIOM = 5
"""In words. A phrase that shares no value with the question after it is more likely small talk than a way to ask it."""


@dataclass(frozen=True, slots=True)
class Miss:
    text: str
    key: str
    """Of its line in the log."""
    decision: Decision


def is_unsure(decision: Decision) -> bool:
    """Whether the parser doubted its own reading, as against what the data made of it."""
    pending = decision.context.pending
    doubts = pending.doubts if pending and decision.confidence is not None else ()
    return any(doubt.reason in ("unsure", "unused_word") for doubt in doubts)


def _says_more(pattern: Pattern) -> bool:
    """Whether its own words hold a plan or a number, or for a change a negation or a date: the program ignores them."""

    def matters(word: str) -> bool:
        future = is_known(word) and parses(word)[0].tag.tense == "futr"
        return future or is_number(word) or (pattern.program.changes and (word in NEGATIONS or is_date_word(word)))

    hidden = any(call.arguments.get("количество") in (ALL, "0") for call in pattern.program.calls())
    return hidden or any(map(matters, pattern.words))


def is_miss(text: str, decision: Decision) -> bool:
    """Not understood, or read with so little confidence that the person may say it another way."""
    plain = "\n" not in text and len(text) <= LONGEST_PHRASE and not decision.lesson and decision.setting is not None
    return plain and not is_polite(decision.meaning) and (decision.reply.status == "unknown" or is_unsure(decision))


def lesson_from(miss: Miss, decision: Decision) -> Lesson | None:
    """The lesson that gives the miss the meaning of the line after it, if the two seem to say one thing."""
    program, guessed = program_of(decision.meaning), program_of(miss.decision.meaning)
    if not program or not decision.meaning or decision.reply.status in ("unknown", "refused") or is_remark(program):
        return None
    if decision.language != miss.decision.language or decision.reaction == CONFIRMED:
        return None
    if any(call.name in (*LEANING, "Undo", "Help") for call in program.calls()):
        return None
    if program == guessed and miss.decision.reply.status != "unknown":
        return None
    lesson = Lesson(miss.text, decision.language, decision.meaning, program, miss.decision.setting)
    pattern = lesson.pattern
    shares = any(isinstance(part, Span) for part in pattern.parts)
    # «Мои» and «на сегодня» may be just what an idiom stands for. A hidden amount or name would be a trap.
    implied = () if program.changes else (PERSON, DATE)
    if any(kind not in implied for _, kind in fixed_values(pattern)):
        return None
    if _says_more(pattern):
        return None
    is_idiom = not program.changes and len(tokens(miss.text, lesson.language)) <= _LONGEST_IDIOM
    return lesson if shares or is_idiom else None
