"""The history of stock as SQL rows. It may hold millions, so every question goes through an index."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from msgspec import json
from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, func, select

from graphdb.connection import Link
from graphdb.failures import decoded
from graphdb.journal import Movement
from graphdb.russian.dates import Period
from graphdb.russian.numbers import plain
from graphdb.schema import journal, movements

_FIELDS = [field.name for field in fields(Movement)]
_DECIMALS = ("amount", "price", "worth")
_READERS: dict[int, Any] = {_FIELDS.index(name): Decimal for name in _DECIMALS}
_READERS[_FIELDS.index("batches")] = json.Decoder(dict[str, str]).decode
_LARGEST_KEY = 2**31 - 1
_MOST_PARAMETERS = 100
_SELECTIVE = {"goods_id", "entry", "number"}
_LIVE = (
    select(*(cast(movements.c[name], Text) if name == "batches" else movements.c[name] for name in _FIELDS))
    .join(journal)
    .where(journal.c.undone_by.is_(None), movements.c.entry.not_in(bindparam("undone")))
)
_CANCELLED = _LIVE.with_only_columns(movements.c.cancels).where(movements.c.cancels > 0)


def row_of(movement: Movement, entry: int) -> dict[str, Any]:
    row = {name: getattr(movement, name) for name in _FIELDS}
    return row | {name: plain(row[name]) for name in _DECIMALS if row[name] is not None} | {"entry": entry}


def _movement(*values: Any) -> Movement:
    cells = list(values)
    for position, reader in _READERS.items():
        if cells[position] is not None:
            cells[position] = reader(cells[position])
    return Movement(*cells)


@lru_cache(maxsize=100)
def _query(listed: tuple[tuple[str, bool], ...], since: bool, until: bool) -> Select[Any]:
    """`listed` has the columns whose allowed values are given, and whether those are too many for parameters."""
    columns: dict[str, ColumnElement[Any]] = dict(movements.c.items())
    if _SELECTIVE.intersection(dict(listed)):  # SQLite, which knows no better, would go through all the sales
        columns["kind"] = movements.c.kind + ""
    query = _LIVE.order_by(movements.c.at, movements.c.number)
    for name, long in listed:
        query = query.where(
            columns[name].in_(bindparam(name, None, columns[name].type, expanding=True, literal_execute=long))
        )
    query = query.where(movements.c.at >= bindparam("since")) if since else query
    return query.where(movements.c.at < bindparam("until")) if until else query


def read(
    link: Link, undone: Collection[int], period: Period | None, wanted: Mapping[str, Collection[int | str] | None]
) -> list[Movement]:
    # Engines limit the size of integers.
    lists = {
        name: [value for value in values if isinstance(value, str) or abs(value) <= _LARGEST_KEY]
        for name, values in wanted.items()
        if values is not None
    }
    ends = {"since": period.first.isoformat()} if period else {}
    if period and period.last < date.max:
        ends["until"] = (period.last + timedelta(days=1)).isoformat()
    listed = tuple((name, len(values) > _MOST_PARAMETERS) for name, values in lists.items())
    rows = link.read(_query(listed, "since" in ends, "until" in ends), undone=list(undone), **lists, **ends)
    with decoded(link.url):
        return [_movement(*row) for row in rows]


class Parties:
    """Movements are only ever added, so each is read once."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._last = 0

    def names(self, link: Link) -> list[str]:
        ((last,),) = link.read(select(func.coalesce(func.max(movements.c.number), 0)))
        named = select(movements.c.party, movements.c.author).where(movements.c.number > self._last).distinct()
        self._names.update(name for row in link.read(named) for name in row if name is not None)
        self._last = last
        return sorted(self._names)


def cancelled(link: Link, undone: Collection[int]) -> set[int]:
    return {number for (number,) in link.read(_CANCELLED, undone=list(undone))}
