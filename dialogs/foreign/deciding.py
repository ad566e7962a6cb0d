"""Choosing among MASP's λ-expressions: each is compiled, linked to the stored names and tried on the graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialogs import deciding
from dialogs.deciding import Reading
from graphdb import operations
from graphdb.context import Context
from graphdb.database import Database
from graphdb.errors import Question, Refusal
from graphdb.foreign.linking import Linker
from graphdb.foreign.terms import words_of
from graphdb.program import Call, Program
from graphdb.turn import Turn
from parser.beam import Hypothesis
from parser.masp.compiler import NoQuestion, Uncompilable, compile_term
from parser.masp.terms import Term, pretty

# A remark is weighed against the questions as a program that always runs.
_REMARK = Program(((Call("Help"),),))


@dataclass(frozen=True, slots=True)
class Candidate:
    reading: Reading
    expression: str | None = None
    remark: str | None = None
    """The kind of sentence, if it is no question."""
    absent: tuple[str, ...] = ()
    """The names that were understood and are not stored."""


def attempt(database: Database, program: Program, context: Context, expression: str | None = None) -> Candidate:
    """Link a program and dry-run it. One that would change anything is a command, and is not run."""
    absent: list[str] = []
    linked = program

    def work(turn: Turn) -> None:
        nonlocal linked
        linked = Linker(turn, absent).link(program)
        operations.run(turn, linked)

    if program.changes:
        return Candidate(deciding.attempt(database, _REMARK, context), expression, "command")
    try:
        outcome: Turn | Refusal | Question = database.rehearse(work, context)
    except (Refusal, Question) as stop:
        outcome = stop
    if isinstance(outcome, Question) and outcome.reason == "pack_size":  # its answer would be stored
        outcome = Refusal("units_differ", units=[outcome.details["pack"], outcome.details["unit"]])
    return Candidate(Reading(linked, outcome), expression, absent=tuple(absent))


def _words(program: Program) -> set[str]:
    return {word for call in program.calls() for text in call.arguments.values() for word in words_of(text)}


def _shortens(program: Program, name: str) -> bool:
    """Whether a program has some words of a name and drops others, as "towels" does for "bath towels"."""
    words = set(words_of(name))
    return bool(words & _words(program)) and not words <= _words(program)


def choose(hypotheses: Sequence[Hypothesis[Term]], database: Database, context: Context) -> Candidate | None:
    """The best reading, if any is good enough."""
    tried: list[tuple[float, Candidate]] = []
    unseen = 1 - sum(hypothesis.probability for hypothesis in hypotheses)
    for hypothesis in hypotheses:
        expression = pretty(hypothesis.output)
        try:
            program = compile_term(hypothesis.output)
        except NoQuestion as remark:
            candidate = Candidate(deciding.attempt(database, _REMARK, context), expression, remark.kind)
        except Uncompilable:
            continue
        else:
            # That a name is not stored is an answer, and no reason to prefer a shorter one that is.
            if any(_shortens(program, name) for _, earlier in tried for name in earlier.absent):
                continue
            candidate = attempt(database, program, context, expression)
        tried.append((hypothesis.probability, candidate))
    ranked = deciding.ranked([(probability, candidate.reading) for probability, candidate in tried], unseen)
    best = tried[ranked[0][0]][1] if ranked else None
    return best if best and deciding.is_understood(best.reading) else None
