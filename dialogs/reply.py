"""What a turn gives back."""

from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["done", "answer", "question", "confirm", "refused", "unknown"]


@dataclass(frozen=True, slots=True)
class Reply:
    status: Status
    """Only `done` changes data."""
    text: str
    program: str | None = None
    """The program that ran or is proposed."""
    value: Any = None
    """For an `answer`: a number, a bool, a string, None, or a list of strings or of rows."""
    expression: str | None = field(default=None, compare=False)
    """The λ-expression that an English or Chinese sentence was read as."""

    @property
    def succeeded(self) -> bool:
        return self.status in ("done", "answer")
