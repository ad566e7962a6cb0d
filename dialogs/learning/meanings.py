"""A meaning is text: a program, or the λ-expression of an English or Chinese sentence."""

from graphdb.errors import ZavhozError
from graphdb.foreign.text import RUSSIAN
from graphdb.language import GREETING, OFF_TOPIC, THANKS
from graphdb.program import Call, Program
from graphdb.syntax import looks_like_program, parse

_NOTHING = Program(((Call("Nothing", (OFF_TOPIC,)),),))


def off_topic(language: str) -> str:
    return str(_NOTHING) if language == RUSSIAN else "offtopic"


def program_of(meaning: str | None) -> Program | None:
    """None if there is no meaning, or if this version of the language cannot say it."""
    if not meaning:
        return None
    try:
        return parse(meaning) if looks_like_program(meaning) else _compiled(meaning)
    except (ZavhozError, ValueError):
        return None


def _compiled(expression: str) -> Program | None:
    from parser.masp import compiler, terms

    try:
        return compiler.compile_term(terms.read(expression))
    except compiler.NoQuestion:
        return _NOTHING
    except compiler.Uncompilable:
        return None


def is_remark(program: Program) -> bool:
    return all(call.name == "Nothing" for call in program.calls())


def is_polite(meaning: str | None) -> bool:
    """A greeting or thanks changes nothing and answers nothing, but it was understood."""
    return meaning in (f'Nothing("{GREETING}")', f'Nothing("{THANKS}")', "hello", "thanks")
