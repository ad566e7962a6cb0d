"""What is kept of a change: its journal entry and its movements of stock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from secrets import token_hex

from graphdb.graph import Change

PROGRAM, LOAD, UNDO = "program", "load", "undo"


@dataclass(frozen=True, slots=True)
class Movement:
    number: int
    kind: str
    at: str
    author: str
    goods_id: int
    goods: str
    place_id: int
    place: str
    amount: Decimal
    """Positive, but for a count, where it is the difference, and for a reversing entry, where its sign is turned."""
    unit: str
    batches: Mapping[str, str] = field(default_factory=dict)
    target_id: int | None = None
    target: str | None = None
    price: Decimal | None = None
    worth: Decimal | None = None
    party_id: int | None = None
    party: str | None = None
    """Whom the goods went to, or came from."""
    reason: str | None = None
    cancels: int | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    at: str
    author: str
    kind: str
    program: str
    changes: list[Change]
    counters: Mapping[str, int]
    movements: list[Movement] = field(default_factory=list)
    undoes: int | None = None
    stamp: str = field(default_factory=lambda: token_hex(8), compare=False)
    """Tells this entry from another with its number: a rival writer's, or one made after a restore."""


@dataclass(frozen=True, slots=True)
class Head:
    """The last entry of a journal."""

    id: int = 0
    stamp: str = ""
