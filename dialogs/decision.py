"""A reply, with what must be saved and remembered if it is given."""

from dataclasses import dataclass, replace
from typing import Any

from dialogs.reply import Reply
from graphdb.context import Context
from graphdb.foreign.text import RUSSIAN
from graphdb.turn import Turn

# What a line did to the one before it.
CONFIRMED, DECLINED, ANSWERED, CORRECTED, REPHRASED = "confirmed", "declined", "answered", "corrected", "rephrased"


@dataclass(frozen=True, slots=True)
class Decision:
    reply: Reply
    context: Context
    turn: Turn | None = None
    confidence: float | None = None
    language: str = RUSSIAN
    model: str | None = None
    """The version of the parser that read the line, if one did."""
    planned: Turn | None = None
    """The dry run that the reply tells of, whether or not it is to be saved."""
    lesson: int | None = None
    """The taught phrase that read the line, if one did."""
    meaning: str | None = None
    """The program or λ-expression that the line was read as, before any earlier turn was written into it."""
    setting: Any = None
    """What the parser was told of the database, as JSON data."""
    reaction: str | None = None

    def adding(self, line: str) -> "Decision":
        return replace(self, reply=replace(self.reply, text=f"{self.reply.text}\n{line}"))
