"""The SQL side of the graph: nodes, the journal, the history of stock and the log of turns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice, starmap
from typing import Any

from sqlalchemy import Connection, Row, Text, bindparam, cast, delete, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from graphdb import ledger, migrations
from graphdb.connection import Link, Location
from graphdb.errors import StoreError
from graphdb.failures import ConnectionLost, Unconfirmed, decoded
from graphdb.graph import Node
from graphdb.journal import PROGRAM, Entry, Head, Movement
from graphdb.packing import Unpacker, data_of, packed_changes
from graphdb.russian.dates import Period
from graphdb.schema import journal, log, movements, nodes, version

_BATCH = 5_000
_HEAD = select(version.c.version_num, journal.c.id, journal.c.stamp).outerjoin_from(
    version, journal, journal.c.id == select(func.max(journal.alias().c.id)).scalar_subquery()
)
_STAMP = select(journal.c.stamp).where(journal.c.id == bindparam("entry"))
_NODES = select(nodes.c.id, nodes.c.kind, nodes.c.name, cast(nodes.c.data, Text)).order_by(nodes.c.id).limit(_BATCH)
_ENTRIES = select(*(cast(column, Text) if column is journal.c.changes else column for column in journal.c))
_TAIL = _ENTRIES.where(journal.c.id > bindparam("after")).order_by(journal.c.id)
_STANDING = _ENTRIES.where(
    journal.c.author == bindparam("author"), journal.c.kind == PROGRAM, journal.c.undone_by.is_(None)
)
_LAST_CHANGE = _STANDING.where(journal.c.id.not_in(bindparam("skipping"))).order_by(journal.c.id.desc()).limit(1)
_DELETE_NODE = delete(nodes).where(nodes.c.id == bindparam("gone"))
_MARK_UNDONE = update(journal).where(journal.c.id == bindparam("undone")).values(undone_by=bindparam("by"))
_INSERT = {table.name: insert(table) for table in (nodes, journal, movements, log)}


class Conflict(Exception):
    """Another writer committed first."""


class _Unlogged(Exception):
    """The log did not take a line, and the transaction is spoilt."""


def _entry(row: Row[Any]) -> Entry:
    changes = Unpacker().changes(row.changes)
    return Entry(row.id, row.at, row.author, row.kind, row.program, changes, row.counters, stamp=row.stamp)


class Store:
    def __init__(self, location: Location) -> None:
        self.link = Link(location)
        self._read = self.link.read
        self._in_doubt: Entry | None = None
        self._parties = ledger.Parties()

    def close(self) -> None:
        self.link.close()

    def locked(self) -> AbstractContextManager[object]:
        """Keep other writers out until the first commit in this block."""
        return self.link.writing()

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Head, Mapping[str, int], Iterator[Node]]]:
        """The last entry, its counters, and the nodes as it left them."""

        def unpacked() -> Iterator[Node]:
            query, unpacker = _NODES, Unpacker()
            while rows := self._read(query):
                yield from starmap(unpacker.node, rows)
                query = _NODES.where(nodes.c.id > rows[-1].id)

        with self.link.frozen(), decoded(self.link.url):
            head = self._head()
            last = self._read(select(journal.c.counters).where(journal.c.id == head.id))
            yield head, last[0].counters if last else {}, unpacked()

    def _head(self) -> Head:
        ((revision, entry, stamp),) = self._read(_HEAD)
        migrations.known(revision)  # a colleague's newer program may have upgraded the database since it was opened
        return Head(entry, stamp) if entry else Head()

    def _holds(self, entry: Entry | Head) -> bool:
        return not entry.id or any(row.stamp == entry.stamp for row in self._read(_STAMP, entry=entry.id))

    def tail(self, after: Head) -> list[Entry]:
        """What others have committed since."""
        if self._head() == after:
            return []
        rows = self._read(_TAIL, after=after.id)
        # The conversation refers to nodes by their ids, which mean other things in another history.
        if not self._holds(after):
            raise StoreError("базу восстановили из копии: запустите Завхоза заново")
        with decoded(self.link.url):
            return [_entry(row) for row in rows]

    def last_change(self, author: str, skipping: Collection[int]) -> Entry | None:
        """The author's latest program that is not undone."""
        rows = self._read(_LAST_CHANGE, author=author, skipping=list(skipping))
        with decoded(self.link.url):
            return _entry(rows[0]) if rows else None

    def standing(self, program: str) -> tuple[str, str] | None:
        """The time and the author of an entry with this program that is not undone."""
        query = select(journal.c.at, journal.c.author).filter_by(program=program, undone_by=None)
        return next(((row.at, row.author) for row in self._read(query.order_by(journal.c.id.desc()).limit(1))), None)

    def movements(
        self, undone: Collection[int], period: Period | None = None, **wanted: Collection[int | str] | None
    ) -> list[Movement]:
        """Those of entries that are not undone, oldest first. `wanted` gives the values allowed in a column."""
        return ledger.read(self.link, undone, period, wanted)

    def parties(self) -> list[str]:
        """Everyone whom the history of stock names."""
        return self._parties.names(self.link)

    def cancelled(self, undone: Collection[int]) -> set[int]:
        return ledger.cancelled(self.link, undone)

    def logged(self) -> list[dict[str, Any]]:
        return [row._asdict() for row in self._read(select(log).order_by(log.c.id))]

    def commit(self, after: Head, entries: Sequence[Entry], turn: Mapping[str, Any] | None) -> None:
        """Write a turn's entries, all or nothing, and its line of the log if it can. They come straight `after`."""
        try:
            self._commit(after, entries, turn)
        except _Unlogged:
            if entries:
                self._commit(after, entries, None)

    def _commit(self, after: Head, entries: Sequence[Entry], turn: Mapping[str, Any] | None) -> None:
        sent = False
        try:
            with self.link.writing(flushed=bool(entries)) as connection:
                if entries and (self._head() != after or entries[0].id != after.id + 1):
                    raise Conflict
                for entry in entries:
                    _write(connection, entry)
                if turn is not None:
                    _log(connection, {**turn, "entry": entries[-1].id if entries else None})
                sent = True
                self.link.commit()
        except ConnectionLost:
            self._in_doubt = entries[-1] if sent and entries else None
            try:
                saved = self._was_saved()
            except StoreError as error:
                raise Unconfirmed(f"связь оборвалась, и неизвестно, записано ли изменение ({error})") from None
            if not saved:
                raise

    def _was_saved(self) -> bool:
        """Whether there is a commit in doubt that did go through."""
        if self._in_doubt is None:
            return False
        with self.locked():  # the lost transaction holds the lock until it ends, one way or the other
            saved, self._in_doubt = self._holds(self._in_doubt), None
        return saved

    def settle(self) -> None:
        """After Unconfirmed people repeat their command. If the first one was saved, say so and stop the second."""
        if self._was_saved():
            raise StoreError("изменение, на котором оборвалась связь, всё же записано; новую реплику повторите")


def _log(connection: Connection, line: Mapping[str, Any]) -> None:
    try:
        connection.execute(_INSERT["log"], line)
    except SQLAlchemyError as error:
        if connection.invalidated:
            raise
        raise _Unlogged from error


def _write(connection: Connection, entry: Entry) -> None:
    row = {name: getattr(entry, name) for name in ("id", "at", "author", "kind", "program", "stamp", "counters")}
    connection.execute(_INSERT["journal"], row | {"changes": packed_changes(entry.changes)})
    written = (change.after for change in entry.changes if change.after)
    for statement, rows in (
        (_DELETE_NODE, ({"gone": change.before.id} for change in entry.changes if change.before)),
        (_INSERT["nodes"], ({"id": n.id, "kind": n.kind, "name": n.name, "data": data_of(n)} for n in written)),
        (_INSERT["movements"], (ledger.row_of(movement, entry.id) for movement in entry.movements)),
        (_MARK_UNDONE, iter([{"undone": entry.undoes, "by": entry.id}] if entry.undoes else [])),
    ):
        while batch := list(islice(rows, _BATCH)):
            connection.execute(statement, batch)
