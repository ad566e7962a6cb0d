"""A long past for a database. It is written straight into the tables, since a million turns would take an hour."""

import json
from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle
from typing import Any

from sqlalchemy import Connection, Table, Text, cast, func, select

from graphdb import schema
from graphdb.database import Database
from graphdb.journal import PROGRAM
from graphdb.language import GOODS, ISSUE, PLACE, RECEIPT, RETURN, ROW, SALE
from graphdb.russian.dates import iso

_SPAN = timedelta(days=730)
_BATCH = 20_000
# Goods come and go in pairs, so that every row ends as it began. One pair in a hundred is a loan.
_PAIRS = [(RECEIPT, SALE)] * 99 + [(RETURN, ISSUE)]
_MOVEMENT = "number, entry, kind, at, author, goods, place, amount, unit, goods_id, place_id, batches, price, worth"


def _insert(connection: Connection, table: Table, columns: str, rows: list[tuple[Any, ...]]) -> None:
    marks = ",".join("?" * len(rows[0]))
    connection.exec_driver_sql(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", rows)
    rows.clear()


def add_history(database: Database, count: int, authors: Sequence[str]) -> None:
    """Sales and receipts of one piece, up to now. The database must be SQLite, and be opened anew afterwards."""
    graph, link, nodes = database.graph, database.store.link, schema.nodes
    stored = dict(link.read(select(nodes.c.id, cast(nodes.c.data, Text)).where(nodes.c.kind == ROW)))
    ((last,),) = link.read(select(func.max(schema.journal.c.id)))
    counters, start = json.dumps(graph.counters)[:-1], database.now - _SPAN
    entries: list[tuple[Any, ...]] = []
    movements: list[tuple[Any, ...]] = []
    with link.writing() as connection:
        connection.exec_driver_sql("PRAGMA cache_size=-500000")
        for pair, row in zip(range(count // 2), cycle(graph.all(ROW))):
            goods, place, held = graph[row.links[GOODS]], graph[row.links[PLACE]], row.values["количество"]
            less = f'{{"id":{row.id},"kind":"{ROW}","name":"","data":{stored[row.id]}}}'
            more = less.replace(f'"количество":"{held}"', f'"количество":"{int(held) + 1}"')
            at, author, price = (
                iso(start + _SPAN * (2 * pair / count)),
                authors[pair % len(authors)],
                goods.values["цена"],
            )
            steps = zip(
                _PAIRS[pair % len(_PAIRS)], ("Receive", "Sell"), (f"{less},{more}", f"{more},{less}"), strict=True
            )
            for number, (kind, function, change) in enumerate(steps, 2 * pair + 1):
                program, entry = f'Stock({{"имя":"{goods.name}"}}).{function}({{"количество":"1"}})', last + number
                state = f'{counters}, "movement": {number}}}'
                entries.append((entry, at, author, PROGRAM, program, f"{number:016x}", f"[[{change}]]", state))
                moved = (goods.name, place.name, "1", row.values["единица"], goods.id, place.id, "{}", price, price)
                movements.append((number, entry, kind, at, author, *moved))
            if len(entries) >= _BATCH or pair == count // 2 - 1:
                _insert(connection, schema.journal, "id, at, author, kind, program, stamp, changes, counters", entries)
                _insert(connection, schema.movements, _MOVEMENT, movements)
        link.commit()
