"""The interpreter: each function that language.py declares has its code in one of these modules."""

from graphdb import followups
from graphdb.errors import Question
from graphdb.journal import PROGRAM
from graphdb.language import TASK
from graphdb.operations import (  # noqa: F401
    choosing,
    comparing,
    creating,
    editing,
    history,
    merging,
    moving,
    questions,
    removing,
    sets,
    undoing,
)
from graphdb.operations.selections import HANDLERS, Selection
from graphdb.program import Program, Statement
from graphdb.turn import Result, Turn

MOST_ROWS_UNASKED = 3
_TOPICS = {"Stock": "stock", "Moves": "stock", "Loans": "stock", "Tasks": "task"}


def run(turn: Turn, program: Program) -> None:
    """Raises Refusal or Question, and then the caller must roll the graph back."""
    turn.program = followups.expand(turn, program)
    doubts = list(turn.doubts)
    for index, statement in enumerate(turn.program.statements):
        turn.pinned.append(followups.pinned(turn, statement))
        try:
            _run_statement(turn, statement)
        except Question as question:
            question.program, question.statement, question.doubts = turn.program, index, doubts
            raise
    turn.seal(PROGRAM)
    turn.changing = True
    if (rows := undoing.rows_changed(turn.graph.changes())) > MOST_ROWS_UNASKED:
        turn.doubt("many_rows", count=rows)


def _run_statement(turn: Turn, statement: Statement) -> None:
    turn.changing = Program((statement,)).changes
    value: Selection | Result | None = None
    for call in statement:
        value = HANDLERS[call.token](turn, value, call.arguments)
    if value is not None and not turn.changing:
        turn.results.append(value if isinstance(value, Result) else questions.listing(turn, value))
    source = statement[0]
    topic = "task" if source.arguments.get("type") == TASK else _TOPICS.get(source.name)
    turn.topic = (
        f"{topic}.{'change' if turn.changing else 'ask'}" if topic else "fact" if source.name == "About" else ""
    )
