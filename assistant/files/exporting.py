"""Tables and history as CSV, XLSX or JSON, and the whole graph as GraphML or node-link JSON."""

import csv
import io
import json
import os
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import networkx as nx

from assistant.files.sheet import FORMULA_STARTS, FileError
from assistant.output import as_json
from graphdb import tables
from graphdb.database import Database
from graphdb.graph import Graph
from graphdb.language import PLACE, TASK
from graphdb.tables import Row

HISTORY, GRAPH = "history", "graph"
_HISTORY_COLUMNS = {
    "номер": "number", "когда": "at", "вид": "kind", "имя": "goods", "место": "place", "куда": "target",
    "количество": "amount", "единица": "unit", "цена": "price", "сумма": "worth", "кто": "author", "кому": "party",
    "причина": "reason", "отменяет": "cancels",
}  # fmt: skip
_DATES = ("срок", "годен_до", "когда")
_MOST_SHEET_ROWS = 1_048_575
_WIDEST_COLUMN = 60


def render(database: Database, what: str, form: str) -> bytes:
    """`form` is a file's extension without the dot. Text is UTF-8 with no byte-order mark."""
    database.refresh()
    if what == GRAPH:
        network = _network(database.graph)
        if form == "json":
            return f"{as_json(nx.node_link_data(network, edges='edges'))}\n".encode()
        nx.write_graphml(network, data := io.BytesIO(), named_key_ids=True)
        return data.getvalue()
    columns = tuple(_HISTORY_COLUMNS) if what == HISTORY else tables.columns_of(what)[0]
    rows = _history(database) if what == HISTORY else _rows(database.graph, what)
    if form == "json":
        return f"{as_json(rows)}\n".encode()
    return _xlsx(what, columns, rows) if form == "xlsx" else _csv(columns, rows, "\t" if form == "tsv" else ";")


def save(path: Path, data: bytes) -> None:
    """A failed write leaves the old file as it was."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    try:
        if target.exists() and not target.is_file():  # a pipe or a device
            target.write_bytes(data)
            return
        temporary.touch(mode=target.stat().st_mode if target.exists() else 0o666)
        temporary.write_bytes(data)
        temporary.replace(target)
    except OSError as error:
        temporary.unlink(missing_ok=True)
        raise FileError(f"не удалось записать {path}: {error.strerror}") from None


def _rows(graph: Graph, table: str) -> list[Row]:
    """The table, in a shape that says the same when it is imported into an empty database."""
    nodes = graph.all(tables.TABLES[table][0])
    if table == "places":
        depths = {place.id: 0 for place in nodes if "внутри" not in place.links}
        for top in list(depths):
            for place in graph.below(graph[top], "внутри")[1:]:
                depths[place.id] = depths[place.links["внутри"]] + 1
        if any(len(graph.spelt(PLACE, place.name)) > 1 for place in nodes):  # a path needs its places made first
            nodes.sort(key=lambda place: depths[place.id])
    rows = [tables.as_row(graph, node) for node in nodes]
    for node, row in zip(nodes, rows, strict=True):
        parent = graph.linked(node, "родитель")
        if parent and len(graph.spelt(TASK, parent.name)) > 1:
            row["родитель"] = f"{parent.name} (№ {parent.values['номер']})"
    return rows


def _history(database: Database) -> list[Row]:
    def plain(value: Any) -> Any:
        return tables.number(value) if isinstance(value, Decimal) else value

    return [
        {column: plain(getattr(movement, name)) for column, name in _HISTORY_COLUMNS.items()}
        for movement in database.store.movements(())
    ]


def _network(graph: Graph) -> "nx.MultiDiGraph[int]":
    """With flat attributes, as GraphML needs them. Lists and batches are JSON text."""
    network: nx.MultiDiGraph[int] = nx.MultiDiGraph()
    nodes = sorted(graph.nodes(), key=lambda node: node.id)
    for node in nodes:
        values = {
            key: value if isinstance(value, str | int) else json.dumps(value, ensure_ascii=False)
            for key, value in node.values.items()
        }
        network.add_node(node.id, **{**values, "type": node.kind, "name": node.name})
    edges = ((node.id, target, label) for node in nodes for label, target in node.links.items())
    for key, (source, target, label) in enumerate(edges):  # GraphML takes the key for an id, which must be unique
        network.add_edge(source, target, key, label=label)
    return network


def _csv(columns: Sequence[str], rows: list[Row], separator: str) -> bytes:
    def cell(value: Any) -> Any:
        if isinstance(value, Decimal):
            return f"{value:f}".replace(".", ",")
        return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([columns, *([cell(row[name]) for name in columns] for row in rows)])
    return text.getvalue().encode()


def _xlsx(title: str, columns: Sequence[str], rows: list[Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if len(rows) > _MOST_SHEET_ROWS:
        raise FileError("столько строк не помещается на лист Excel: выгрузите их в CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for position, column in enumerate(columns, 1):
        longest = max(len(str(row[column] or "")) for row in [{column: column}, *rows])
        sheet.column_dimensions[get_column_letter(position)].width = min(longest + 3, _WIDEST_COLUMN)

    def cell(column: str, value: Any) -> Any:
        # A time of 00:00 stays text, or it would come back as a bare date.
        if column in _DATES and value and not value.endswith("T00:00"):
            dated = WriteOnlyCell(sheet, datetime.fromisoformat(value))
            dated.number_format = "DD.MM.YYYY HH:MM" if "T" in value else "DD.MM.YYYY"
            return dated
        if isinstance(value, str) and not value[0].isalpha():
            text = WriteOnlyCell(sheet, value)
            text.data_type, text.quotePrefix = "s", True
            return text
        return value

    sheet.append(list(columns))
    for row in rows:
        sheet.append([cell(column, row[column]) for column in columns])
    book.save(data := io.BytesIO())
    return data.getvalue()
