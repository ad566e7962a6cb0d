"""Tables: flat views of the graph."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, Generic, TypeVar

from graphdb import records
from graphdb.batches import expiry
from graphdb.errors import TableError
from graphdb.graph import Graph, Node
from graphdb.language import FACT, GOODS, PERSON, PLACE, PROJECT, ROW, STOCK_COLUMNS, TASK, TASK_COLUMNS

T = TypeVar("T")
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
_OF_GOODS = ("имя", "цена", "артикул")
COLUMNS = {kind: columns for kind, columns, _ in TABLES.values()} | {GOODS: _OF_GOODS}
NUMERIC = ("количество", "минимум", "цена")
_MOST_KEPT = 20_000


def columns_of(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A table's columns, and its key columns."""
    if name not in TABLES:
        raise TableError(f"нет таблицы {name!r}; есть {', '.join(TABLES)}")
    _, columns, key_length = TABLES[name]
    return columns, columns[:key_length]


def number(value: Decimal | str) -> Number:
    """A whole number as an int, and any other as an exact decimal."""
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    exact = Decimal(value)
    return int(exact) if exact == exact.to_integral_value() else exact.normalize()


def place_name(graph: Graph, place: Node) -> str:
    """With the enclosing place, where the name alone fits several."""
    outer = graph.linked(place, "внутри")
    if outer and len(graph.spelt(PLACE, place.name)) > 1:
        return f"{place_name(graph, outer)} / {place.name}"
    return place.name


def cell(graph: Graph, node: Node, column: str) -> Any:
    if node.kind == ROW and column in _OF_GOODS:
        node = graph.linked(node, GOODS) or node  # a later page of a list may be read after its goods are gone
    elif node.kind == FACT and column != "объект":
        return node.name if column == "свойство" else records.fact_value(graph, node)
    if column == "имя":
        return node.name
    if column == "годен_до":
        return expiry(node)
    if column in node.links and (target := graph.linked(node, column)):
        return place_name(graph, target) if target.kind == PLACE and node.kind != FACT else target.name
    value = node.values.get(column)
    return number(value) if value is not None and column in NUMERIC else value


def as_row(graph: Graph, node: Node) -> Row:
    return {column: cell(graph, node, column) for column in COLUMNS.get(node.kind, ("имя",))}


def as_rows(graph: Graph, nodes: Sequence[Node]) -> list[Row]:
    """For a list that may be asked for again. The longest are not kept, for the memory that they take."""
    if len(nodes) > _MOST_KEPT:
        return [as_row(graph, node) for node in nodes]
    return list(map(dict.copy, graph.computed(as_row, nodes)))


class LazyRows(Sequence[Row], Generic[T]):
    """Rows that are made when they are read. The wording of a sum or a count reads only the first few."""

    def __init__(self, things: Sequence[T], row_of: Callable[[T], Row]) -> None:
        self._things, self._row_of = things, row_of

    def __len__(self) -> int:
        return len(self._things)

    def __getitem__(self, at: int | slice) -> Any:
        return list(map(self._row_of, self._things[at])) if isinstance(at, slice) else self._row_of(self._things[at])


def table(graph: Graph, name: str) -> list[Row]:
    columns_of(name)
    return [as_row(graph, node) for node in graph.all(TABLES[name][0])]
