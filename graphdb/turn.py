"""One run of a program: what it may read, and what it has done so far."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from graphdb.context import Context, Doubt
from graphdb.graph import Change, Graph, Node
from graphdb.journal import PROGRAM, Entry, Movement
from graphdb.program import Program, Statement
from graphdb.russian.dates import iso
from graphdb.store import Store


@dataclass(frozen=True, slots=True)
class Result:
    """An answer. `view` and `details` are for wording it."""

    view: str
    value: Any
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Turn:
    graph: Graph
    store: Store
    user: str
    now: datetime
    context: Context
    last_entry: int

    program: Program = field(default_factory=Program)
    """With the turns that it leans on written out."""
    pinned: list[Statement] = field(default_factory=list)
    """Its statements with «это» and «вторую» tied to what they meant, so that a correction finds the same things."""
    changing: bool = False
    """Whether the running statement changes data. A guess at a name matters only then."""
    results: list[Result] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    movements: list[Movement] = field(default_factory=list)
    """Those not yet in an entry."""
    entries: list[Entry] = field(default_factory=list)
    subjects: list[int] = field(default_factory=list)
    listed: list[int] | None = None
    topic: str = ""
    strangers: int = 0
    """How many names the database did not know."""
    changes: list[Change] = field(default_factory=list)
    """Set when the turn ends."""
    seen: dict[int, Node] = field(default_factory=dict)
    """The nodes that the changes refer to, as they were when the turn ended."""

    def doubt(self, reason: str, **details: Any) -> None:
        if self.changing and Doubt(reason, details) not in self.doubts:
            self.doubts.append(Doubt(reason, details))

    def doubt_reading(self, reason: str = "unsure") -> None:
        """A doubt about the program as a whole, which stands whatever statement is running."""
        self.changing = True
        self.doubt(reason)

    def mention(self, *nodes: Node) -> None:
        """Make these the subject that «это» means in the next statement or turn."""
        self.subjects = [node.id for node in nodes]

    def next_context(self) -> Context:
        """What the next turn may lean on, once this one is saved."""
        old, made = self.context, [entry for entry in self.entries if entry.kind == PROGRAM]
        own = Program(tuple(statement for statement in self.pinned if statement[0].name != "Undo"))
        if all(statement[0].name in ("Nothing", "Help") for statement in self.program.statements):
            return replace(old, pending=None)
        listed = old.listed if self.listed is None else tuple(self.listed)
        change = (own, made[-1].id) if made else None if self.entries else old.change
        return Context(
            tuple(self.subjects) or old.subjects, listed, own if own.statements else None, change, self.topic
        )

    @property
    def undone(self) -> list[int]:
        return [entry.undoes for entry in self.entries if entry.undoes]

    def seal(self, kind: str, undoes: int | None = None) -> None:
        """Put what has changed since the last entry into a new one."""
        changes = self.graph.changes()
        if earlier := {change.node.id: change for entry in self.entries for change in entry.changes}:
            before = {change.node.id: change.before for change in changes}
            before |= {node_id: change.after for node_id, change in earlier.items()}
            changes = [Change(old, new) for node_id, old in before.items() if old != (new := self.graph.get(node_id))]
        if changes or self.movements or undoes:
            number, counters = self.last_entry + len(self.entries) + 1, dict(self.graph.counters)
            entry = Entry(
                number, iso(self.now), self.user, kind, str(self.program), changes, counters, self.movements, undoes
            )
            self.entries.append(entry)
            self.movements = []
