"""Tables: flat views of the graph."""

from decimal import Decimal
from typing import Any

from graphdb import records
from graphdb.batches import expiry
from graphdb.errors import TableError
from graphdb.graph import Graph, Node
from graphdb.language import FACT, GOODS, PERSON, PLACE, PROJECT, ROW, STOCK_COLUMNS, TASK, TASK_COLUMNS

Row = dict[str, Any]
Number = int | Decimal

# Each table's kind of node, its columns, and how many of those are its key.
TABLES = {
    "places": (PLACE, ("имя", "внутри"), 1),
    "people": (PERSON, ("имя",), 1),
    "projects": (PROJECT, ("имя",), 1),
    "stock": (ROW, STOCK_COLUMNS, 2),
    "tasks": (TASK, (*TASK_COLUMNS, "номер"), 1),
    "facts": (FACT, ("объект", "свойство", "значение"), 3),
}
COLUMNS = {kind: columns for kind, columns, _ in TABLES.values()} | {GOODS: ("имя", "цена", "артикул")}
NUMERIC = ("количество", "минимум", "цена")


def columns_of(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A table's columns, and its key columns."""
    if name not in TABLES:
        raise TableError(f"нет таблицы {name!r}; есть {', '.join(TABLES)}")
    _, columns, key_length = TABLES[name]
    return columns, columns[:key_length]


def number(value: Decimal | str) -> Number:
    """A whole number as an int, and any other as an exact decimal."""
    exact = Decimal(value)
    return int(exact) if exact == exact.to_integral_value() else exact.normalize()


def place_name(graph: Graph, place: Node) -> str:
    """With the enclosing place, where the name alone fits several."""
    outer = graph.linked(place, "внутри")
    return (
        f"{place_name(graph, outer)} / {place.name}"
        if outer and len(graph.spelt(PLACE, place.name)) > 1
        else place.name
    )


def cell(graph: Graph, node: Node, column: str) -> Any:
    if node.kind == FACT and column != "объект":
        return node.name if column == "свойство" else records.fact_value(graph, node)
    if node.kind == ROW and column in COLUMNS[GOODS]:
        node = graph[node.links[GOODS]]
    if column == "имя":
        return node.name
    if column == "годен_до":
        return expiry(node)
    if target := graph.linked(node, column):
        return place_name(graph, target) if target.kind == PLACE and node.kind != FACT else target.name
    value = node.values.get(column)
    return number(value) if value is not None and column in NUMERIC else value


def as_row(graph: Graph, node: Node) -> Row:
    return {column: cell(graph, node, column) for column in COLUMNS.get(node.kind, ("имя",))}


def table(graph: Graph, name: str) -> list[Row]:
    columns_of(name)
    return [as_row(graph, node) for node in graph.all(TABLES[name][0])]
