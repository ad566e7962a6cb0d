"""The SQL side of the graph: nodes, the journal, the history of stock and the log of turns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from datetime import date, timedelta
from decimal import Decimal
from itertools import starmap
from typing import Any

from sqlalchemy import Connection, Executable, Row, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from graphdb.connection import Location, connect, reported
from graphdb.graph import Change, Node
from graphdb.journal import PROGRAM, Entry, Movement
from graphdb.russian.dates import Period
from graphdb.russian.numbers import plain
from graphdb.schema import journal, log, movements, nodes

_DECIMALS = ("amount", "price", "worth")
_MOVEMENT_FIELDS = [field.name for field in fields(Movement)]
_TAIL = select(journal).where(journal.c.id > bindparam("after")).order_by(journal.c.id)
_DELETE_NODE = delete(nodes).where(nodes.c.id == bindparam("gone"))
_MARK_UNDONE = update(journal).where(journal.c.id == bindparam("undone")).values(undone_by=bindparam("by"))
_INSERT = {table.name: insert(table) for table in (nodes, journal, movements, log)}
_LIVE = select(*(movements.c[name] for name in _MOVEMENT_FIELDS)).join(journal).where(journal.c.undone_by.is_(None))


class Conflict(Exception):
    """Another writer committed first."""


def _packed(node: Node) -> dict[str, Any]:
    data = {"values": node.values, "links": node.links, "keys": node.keys}
    return {"id": node.id, "kind": node.kind, "name": node.name, "data": data}


def _unpacked(id: int, kind: str, name: str, data: Mapping[str, Any]) -> Node:
    keys = tuple(tuple(map(tuple, key)) for key in data["keys"])
    return Node(id, kind, name, data["values"], data["links"], keys)


def _entry(row: Row[Any]) -> Entry:
    changes = [Change(*(node and _unpacked(**node) for node in pair)) for pair in row.changes]
    return Entry(row.id, row.at, row.author, row.kind, row.program, changes, row.counters)


def _movement(row: Row[Any]) -> Movement:
    values = row._asdict()
    values.update({name: Decimal(values[name]) for name in _DECIMALS if values[name] is not None})
    return Movement(**values)


class Store:
    def __init__(self, location: Location) -> None:
        self._connection = connect(location)

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _transaction(self, doing: str) -> Iterator[Connection]:
        with reported(doing), self._connection.begin():
            yield self._connection

    def _read(self, query: Executable, **parameters: Any) -> Sequence[Row[Any]]:
        with self._transaction("прочитать") as connection:
            return connection.execute(query, parameters).all()

    def snapshot(self) -> tuple[int, Mapping[str, int], Iterator[Node]]:
        """The last entry's id and counters, and the nodes. If they are newer, replaying the tail is still safe."""
        last = self._read(select(journal.c.id, journal.c.counters).order_by(journal.c.id.desc()).limit(1))
        entry, counters = last[0] if last else (0, {})
        return entry, counters, starmap(_unpacked, self._read(select(nodes)))

    def tail(self, after: int) -> list[Entry]:
        return [_entry(row) for row in self._read(_TAIL, after=after)]

    def last_change(self, author: str, skipping: Collection[int]) -> Entry | None:
        """The author's latest program that is not undone."""
        query = select(journal).where(
            journal.c.author == author, journal.c.kind == PROGRAM, journal.c.undone_by.is_(None)
        )
        rows = self._read(query.where(journal.c.id.not_in(skipping)).order_by(journal.c.id.desc()).limit(1))
        return _entry(rows[0]) if rows else None

    def movements(
        self, undone: Collection[int], period: Period | None = None, **wanted: Collection[int | str] | None
    ) -> list[Movement]:
        """Those of entries that are not undone, oldest first. `wanted` gives the values allowed in a column."""
        query = _LIVE.where(*(movements.c[name].in_(values) for name, values in wanted.items() if values is not None))
        if period is not None:
            query = query.where(movements.c.at >= period.first.isoformat())
            if period.last < date.max:
                query = query.where(movements.c.at < (period.last + timedelta(days=1)).isoformat())
        if undone:
            query = query.where(movements.c.entry.not_in(undone))
        return [_movement(row) for row in self._read(query.order_by(movements.c.at, movements.c.number))]

    def cancelled(self, undone: Collection[int]) -> set[int]:
        query = _LIVE.with_only_columns(movements.c.cancels).where(
            movements.c.cancels > 0, movements.c.entry.not_in(undone)
        )
        return {number for (number,) in self._read(query)}

    def logged(self) -> list[dict[str, Any]]:
        return [row._asdict() for row in self._read(select(log).order_by(log.c.id))]

    def commit(self, entries: Sequence[Entry], turn: Mapping[str, Any] | None) -> None:
        """Write a turn's entries and its line of the log, all or nothing."""
        with self._transaction("записать") as connection:
            for entry in entries:
                _write(connection, entry)
            if turn is not None:
                connection.execute(_INSERT["log"], {**turn, "entry": entries[-1].id if entries else None})


def _write(connection: Connection, entry: Entry) -> None:
    changes = [[node and _packed(node) for node in (change.before, change.after)] for change in entry.changes]
    row = {name: getattr(entry, name) for name in ("id", "at", "author", "kind", "program", "counters")}
    try:
        connection.execute(_INSERT["journal"], row | {"changes": changes})
    except IntegrityError:
        raise Conflict from None
    moved = [{name: getattr(movement, name) for name in _MOVEMENT_FIELDS} for movement in entry.movements]
    for values in moved:
        values |= {name: plain(values[name]) for name in _DECIMALS if values[name] is not None} | {"entry": entry.id}
    for statement, rows in (
        (_DELETE_NODE, [{"gone": before["id"]} for before, _ in changes if before]),
        (_INSERT["nodes"], [after for _, after in changes if after]),
        (_INSERT["movements"], moved),
        (_MARK_UNDONE, [{"undone": entry.undoes, "by": entry.id}] if entry.undoes else []),
    ):
        if rows:
            connection.execute(statement, rows)
