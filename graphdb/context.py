"""The plain record of what a turn may lean on."""

from dataclasses import dataclass, field
from typing import Any

from graphdb.errors import Question
from graphdb.program import Program

# The kinds of previous turn that the parser is told of. "ask" means that a question waits for its answer.
PREVIOUS_TURNS = (
    "", "stock.change", "stock.ask", "task.change", "task.ask", "fact",
    "ask.amount", "ask.place", "ask.choice", "ask.title",
)  # fmt: skip
_ASKED = {"количество": "ask.amount", "в_упаковке": "ask.amount", "место": "ask.place", "куда": "ask.place"}


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason to ask before a change is saved."""

    reason: str
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Pending:
    """A program that waits for an answer, or for «да» if there is no question."""

    program: Program
    question: Question | None = None
    said: str = ""
    """The sentence that it came from."""
    doubts: tuple[Doubt, ...] = ()
    """Those about the sentence, which stand however the program is completed."""
    shown: tuple[Doubt, ...] = ()
    """Those that its dry run raised, which «да» settles."""


@dataclass(frozen=True, slots=True)
class Context:
    subjects: tuple[int, ...] = ()
    """What was talked about, the latest first."""
    listed: tuple[int, ...] = ()
    """The last list shown, for «вторую»."""
    program: Program | None = None
    """The last program that ran."""
    change: tuple[Program, int] | None = None
    """The last change of this conversation, with its journal entry."""
    topic: str = ""
    pending: Pending | None = None

    @property
    def previous(self) -> str:
        question = self.pending and self.pending.question
        if not question:
            return self.topic
        return _ASKED.get(question.key) or ("ask.title" if question.reason == "no_title" else "ask.choice")
