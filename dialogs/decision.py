"""A reply, with what must be saved and remembered if it is given."""

from dataclasses import dataclass

from dialogs.reply import Reply
from graphdb.context import Context
from graphdb.foreign.text import RUSSIAN
from graphdb.turn import Turn


@dataclass(frozen=True, slots=True)
class Decision:
    reply: Reply
    context: Context
    turn: Turn | None = None
    confidence: float | None = None
    language: str = RUSSIAN
    model: str | None = None
    """The version of the parser that read the line, if one did."""
