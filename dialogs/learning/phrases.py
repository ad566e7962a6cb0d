"""Reading what a person gives to be taught: a phrase, and its meaning as a program or in plain words."""

from typing import Any

from dialogs.hearing import Hearing
from dialogs.learning import words
from dialogs.learning.learnt import Learnt
from dialogs.learning.meanings import program_of
from dialogs.learning.teaching import LONGEST_PHRASE, Lesson
from dialogs.russian import messages
from graphdb.context import Context
from graphdb.database import Database
from graphdb.errors import ProgramError, ZavhozError
from graphdb.foreign.detection import detect
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.graph import Graph
from graphdb.program import Program
from graphdb.syntax import clean, looks_like_program, parse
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
    return Lesson(phrase, language, meaning, program, setting_of(phrase, language, database.graph))
