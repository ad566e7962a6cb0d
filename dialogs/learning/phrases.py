"""Reading what a person gives to be taught: a phrase, and its meaning as a program or in plain words."""

from dataclasses import replace
from typing import Any

from dialogs.deciding import ACT, attempt, effect
from dialogs.hearing import Hearing
from dialogs.learning import words
from dialogs.learning.learnt import Learnt
from dialogs.learning.meanings import is_remark, program_of
from dialogs.learning.rephrasing import is_unsure
from dialogs.learning.teaching import LONGEST_PHRASE, Lesson
from dialogs.russian import messages
from graphdb.context import Context
from graphdb.database import Database
from graphdb.errors import ProgramError, ZavhozError
from graphdb.foreign.detection import detect
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.graph import Graph
from graphdb.program import Program
from graphdb.russian.words import is_russian
from graphdb.syntax import clean, looks_like_program, parse
from graphdb.turn import Turn
from parser.rows import wording
from parser.russian import features, setting


class Unteachable(ZavhozError):
    pass


def meaning_of(said: str, language: str, database: Database, learnt: Learnt) -> tuple[str, Program]:
    """What a sentence or a program means, for a phrase in this language. Nothing is run. Raises Unteachable."""
    if looks_like_program(said):
        try:
            program = parse(said)
        except ProgramError as error:
            raise Unteachable(messages.BAD_PROGRAM.format(error=clean(str(error)))) from None
        meaning = str(program)
    else:
        database.refresh()
        learnt.refresh()
        readable = len(said) <= LONGEST_PHRASE and clean(said)
        heard = Hearing(database, learnt, Context()).hear(said) if readable else None
        # A λ-expression names things in its own language, and only the linked program serves another.
        found = heard and ((heard.meaning if heard.language in (language, RUSSIAN) else None) or heard.reply.program)
        if not heard or not found or heard.reply.status == "unknown" or not (read := program_of(found)):
            raise Unteachable(words.NO_MEANING.format(meaning=clean(said[:LONGEST_PHRASE])))
        if is_unsure(heard):
            raise Unteachable(words.UNSURE_MEANING.format(meaning=clean(said)))
        meaning, program = found, read
    if language != RUSSIAN and program.changes:
        raise Unteachable(words.ONLY_QUESTIONS)
    return meaning, program


def setting_of(text: str, language: str, graph: Graph) -> Any:
    if language == RUSSIAN:
        return setting.dump(features.read(text, graph, ""))
    from graphdb.foreign.marks import marks

    return marks(simplified(text), graph)


def lesson_of(text: str, said: str, database: Database, learnt: Learnt) -> Lesson:
    if len(text) > LONGEST_PHRASE or "\n" in text.strip() or not wording(phrase := clean(text)) or not said.strip():
        raise Unteachable(words.NO_PHRASE.format(limit=LONGEST_PHRASE))
    if messages.yes_or_no(phrase) is not None or phrase.startswith("/") or looks_like_program(phrase):
        raise Unteachable(words.RESERVED.format(text=phrase))
    database.refresh()
    language = detect(phrase, RUSSIAN, database.graph)
    meaning, program = meaning_of(said, language, database, learnt)
    lesson = Lesson(phrase, language, meaning, program, setting_of(phrase, language, database.graph))
    return replace(lesson, overrides=_ordinary_meaning(lesson, database, learnt))


def _ordinary_meaning(lesson: Lesson, database: Database, learnt: Learnt) -> Program | None:
    """What a phrase of everyday words, such as «отмени», surely means already, if that is something else."""
    if lesson.language != RUSSIAN:
        return None
    try:
        known = set(learnt.russian().lexicon.vocabulary)
    except ZavhozError:  # lessons need no model
        return None
    if any(is_russian(word) and word not in known for word in lesson.pattern.words):
        return None
    for reading in Hearing(database, learnt, Context()).parsed(lesson.text, Context())[0][:1]:
        sure = reading.confidence >= ACT and not reading.doubts and not is_remark(reading.program)
        guessed = isinstance(reading.outcome, Turn) and reading.outcome.strangers and not reading.program.changes
        differs = effect(reading.outcome) != effect(attempt(database, lesson.program, Context()).outcome)
        if sure and differs and not guessed:
            return reading.program
    return None
