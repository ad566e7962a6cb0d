"""A graph kept in step with its store. A turn either reaches both or leaves both as they were."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from graphdb import loading, lookup, operations, settings, tables
from graphdb.collector import uncollected
from graphdb.connection import Location
from graphdb.context import Context
from graphdb.errors import StoreError, ZavhozError
from graphdb.failures import ConnectionLost
from graphdb.graph import Change, Graph, Node
from graphdb.journal import LOAD, Entry, Head
from graphdb.language import PERSON
from graphdb.program import Program
from graphdb.store import Conflict, Store
from graphdb.syntax import clean
from graphdb.turn import Turn

T = TypeVar("T")
_ATTEMPTS = 4


class Database:
    def __init__(self, location: Location = None, user: str | None = None, now: datetime | None = None) -> None:
        self._now = now and now.replace(tzinfo=None)
        self.user = clean(user or "") or clean(settings.user())
        self.store = Store(location)
        try:
            with uncollected(), self.store.snapshot() as (head, counters, nodes):
                self._head, self.graph = head, Graph(nodes, counters)
        except BaseException:
            self.close()
            raise
        if self.graph.count(PERSON) and not self.graph.spelt(PERSON, self.user):
            with suppress(ZavhozError):  # a name that fits several stays as it was given
                self.change_user(self.user)

    def change_user(self, name: str) -> None:
        """«Катя» is Екатерина Белова, if she is the only one. Raises ZavhozError if the name fits several."""
        self.refresh()
        people = lookup.people(self.graph, name, forgiving=False).ids
        if len(people) > 1 or not name:
            raise ZavhozError(
                f"кто именно: {', '.join(self.graph[person].name for person in people) or 'укажите имя'}?"
            )
        self.user = self.graph[people[0]].name if people else name

    def close(self) -> None:
        self.store.close()

    @property
    def now(self) -> datetime:
        return self._now or datetime.now()

    def refresh(self) -> None:
        """Take in what other processes have committed."""
        self._apply(self.store.tail(self._head))

    def _apply(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for change in entry.changes:
                self.graph.put(change.node.id, change.after)
            self._head, self.graph.counters = Head(entry.id, entry.stamp), dict(entry.counters)
        self.graph.settle()

    def atomically(self, work: Callable[[], T]) -> T:
        """Run work that plans on a fresh state and commits once.

        The first run keeps nobody waiting. If another writer commits in between, the second holds the writers' lock,
        so that a slow turn cannot be overtaken for ever. Only a lost connection calls for more.
        """
        self.store.settle()
        for attempt in range(_ATTEMPTS):
            with uncollected(), suppress(Conflict, ConnectionLost), self.store.locked() if attempt else nullcontext():
                self.refresh()
                return work()
        raise StoreError("связь с базой всё время обрывается: повторите")

    def plan(self, program: Program, context: Context | None = None) -> Turn:
        """A dry run. Raises Refusal or Question."""
        return self._dry_run(lambda turn: operations.run(turn, program), context)

    def rehearse(self, work: Callable[[Turn], None], context: Context | None = None) -> Turn:
        """A dry run of work that is no program, such as an import. The work seals its own entries."""
        return self._dry_run(work, context)

    def _dry_run(self, work: Callable[[Turn], None], context: Context | None = None) -> Turn:
        turn = Turn(self.graph, self.store, self.user, self.now, context or Context(), self._head.id)
        try:
            work(turn)
            turn.changes = self.graph.changes()
            turn.seen = self._around(turn.changes)
            return turn
        finally:
            self.graph.roll_back()

    def _around(self, changes: list[Change]) -> dict[int, Node]:
        seen = {change.node.id: change.node for change in reversed(changes)}
        versions = chain(seen.values(), filter(None, (change.before for change in changes)))
        targets = dict.fromkeys(chain.from_iterable(node.links.values() for node in versions))
        return seen | {node.id: node for node in filter(None, map(self.graph.get, targets))}

    def commit(self, turn: Turn | None, logged: Mapping[str, Any] | None = None) -> None:
        """Save a planned turn, a line of the log, or both. Call it inside `atomically`."""
        entries = turn.entries if turn else []
        if entries or logged:
            self.store.commit(self._head, entries, logged)
        self._apply(entries)

    def load(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        listed = list(rows)

        def fill(turn: Turn) -> None:
            loading.load_rows(self.graph, table, listed, turn.now)
            turn.seal(LOAD)

        self.atomically(lambda: self.commit(self._dry_run(fill)))

    def table(self, name: str) -> list[tables.Row]:
        self.refresh()
        with uncollected():
            return tables.table(self.graph, name)
