"""The ways in which a program or a database can fail."""

from dataclasses import dataclass
from typing import Any

from graphdb.program import Program


class ZavhozError(Exception):
    """Anything that is reported to the person in one line, with no traceback."""


class ProgramError(ZavhozError):
    """The text is no program of the query language."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(f"строка {line}, позиция {column}: {message}")
        self.line, self.column = line, column


class StoreError(ZavhozError):
    """The database cannot be opened, read or written."""


class TableError(ZavhozError, ValueError):
    """Rows that do not fit their table."""


class Stop(ZavhozError):
    """A well-formed program that cannot go on. `dialogs` words the reason for the person."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(f"{reason}: {details}" if details else reason)
        self.reason, self.details = reason, details


class Refusal(Stop):
    """Understood, but not possible."""


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    """What to put into the program to mean this option alone."""


class Question(Stop):
    """A detail is missing or ambiguous. The answer replaces the value `old`, or else fills `key`."""

    def __init__(
        self, reason: str, key: str, old: str | None = None, options: tuple[Option, ...] = (), **details: Any
    ) -> None:
        super().__init__(reason, **details)
        self.key, self.old, self.options = key, old, options
        self.program, self.statement = Program(), 0
        self.doubts: list[Any] = []
        """Where it arose, and the doubts about how a follow-up was written out. The interpreter fills these in."""
