"""The functions that answer: lists, values and sums."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from graphdb import lookup
from graphdb.batches import quantity
from graphdb.errors import Refusal
from graphdb.graph import MANY, Graph, Node
from graphdb.journal import Movement
from graphdb.language import GOODS, PERSON, ROW, STOCK_COLUMNS, TASK, TASK_COLUMNS, THING
from graphdb.operations import facts, tasks
from graphdb.operations.choosing import stock_rows
from graphdb.operations.history import party_of
from graphdb.operations.selections import (
    Arguments,
    Movements,
    Nodes,
    Selection,
    Subject,
    Wanted,
    implements,
    nodes_of,
    rows_in,
)  # fmt: skip
from graphdb.russian.numbers import Amount, convert
from graphdb.tables import COLUMNS, LazyRows, Number, Row, as_row, as_rows, cell, number
from graphdb.turn import Result, Turn


def movement_row(movement: Movement) -> Row:
    return {
        "номер": movement.number, "вид": movement.kind, "когда": movement.at, "имя": movement.goods,
        "место": movement.place, "куда": movement.target, "количество": number(movement.amount),
        "единица": movement.unit, "цена": None if movement.price is None else number(movement.price),
        "кто": movement.author, "кому": movement.party, "причина": movement.reason,
    }  # fmt: skip


def _is_held(_: Graph, row: Node) -> bool:
    return bool(quantity(row))


def _shown(turn: Turn, selection: Selection, several: bool = True) -> Nodes:
    """What a question is about. Plain stock is what is there: rows at 0 are left out."""
    found = rows_in(turn, selection, several) if isinstance(selection, Wanted) else nodes_of(turn, selection)
    if found.kind == ROW and found.view == "list":
        return Nodes(ROW, turn.graph.those(_is_held, found.nodes), found.view, found.details)
    return found


def _rows(turn: Turn, found: Nodes | Movements, all_read: bool) -> Sequence[Row]:
    if isinstance(found, Movements):
        rows = LazyRows(found.movements, movement_row)
        return rows[:] if all_read or len(rows) < MANY else rows
    # A program that changes the graph would change the rows before they were read.
    if all_read or len(found.nodes) < MANY or turn.program.changes:
        return as_rows(turn.graph, found.nodes)
    return LazyRows(found.nodes, partial(as_row, turn.graph))


def result_of(turn: Turn, view: str, value: Any, found: Nodes | Movements, **details: Any) -> Result:
    about = {"of": "history"} if isinstance(found, Movements) else {"of": found.kind, "filter": found.view}
    return Result(view, value, {**found.details, **about, "rows": _rows(turn, found, view == "list"), **details})


def listing(turn: Turn, selection: Selection) -> Result:
    """The answer of a chain that ends with the things themselves."""
    if isinstance(selection, Subject):
        return facts.everything(turn, selection)
    if isinstance(selection, Nodes) and selection.answer:
        return selection.answer
    found = selection if isinstance(selection, Movements) else _shown(turn, selection)
    result = result_of(turn, "list", None, found)
    rows = result.details["rows"]
    if isinstance(found, Nodes):
        if found.view == "order":
            for row in rows:
                row["заказать"] = number(row["минимум"] - row["количество"] + Decimal(0))
        if found.view != "one":
            turn.listed = [node.id for node in found.nodes]
            turn.mention(*found.nodes[: lookup.MOST_OPTIONS])
    return Result("list", rows, result.details)


def totals_of(parts: Iterable[tuple[Decimal, str]]) -> list[Amount]:
    """Sums by unit, with those that convert brought to the first of them."""
    sums: dict[str, Decimal] = {}
    for value, unit in parts:
        if unit in sums:
            sums[unit] += value
        else:
            target = next((known for known in sums if convert(value, unit, known) is not None), unit)
            sums[target] = sums.get(target, Decimal(0)) + (convert(value, unit, target) or 0)
    return [Amount(value, unit) for unit, value in sums.items()]


def row_totals(rows: Iterable[Node]) -> list[Amount]:
    return totals_of((quantity(row), row.values["единица"]) for row in rows)


@implements("Sum/0")
def total(turn: Turn, selection: Selection, _: Arguments) -> Result:
    found = selection if isinstance(selection, Movements) else stock_rows(turn, selection, several=False)
    if isinstance(found, Movements):
        totals = totals_of((abs(movement.amount), movement.unit) for movement in found.movements)
    else:
        totals = row_totals(found.nodes)
    totals = [amount for amount in totals if amount.value] or totals[:1]
    # Kilograms and pieces have no common sum.
    value = None if len(totals) > 1 else number(totals[0].value) if totals else 0
    return result_of(turn, "sum", value, found, totals=totals)


@implements("Count/0")
def count(turn: Turn, selection: Selection, _: Arguments) -> Result:
    if isinstance(selection, Movements):
        return result_of(turn, "count", len(selection.movements), selection)
    found = _shown(turn, selection)
    return result_of(turn, "count", len({node.links.get(GOODS, node.id) for node in found.nodes}), found)


@implements("NotEmpty/0")
def not_empty(turn: Turn, selection: Selection, _: Arguments) -> Result:
    if isinstance(selection, Movements):
        return result_of(turn, "any", bool(selection.movements), selection)
    found = _shown(turn, selection)
    if found.kind == TASK:
        turn.listed = [task.id for task in found.nodes]
    return result_of(turn, "any", bool(found.nodes), found)


@implements("Empty/0")
def empty(turn: Turn, selection: Selection, arguments: Arguments) -> Result:
    found = not_empty(turn, selection, arguments)
    return Result(found.view, not found.value, found.details | {"negated": True})


def _worth(graph: Graph, row: Node) -> Number | None:
    price, amount = cell(graph, row, "цена"), quantity(row)
    return 0 if not amount else None if price is None else number(price * amount)


@implements("Worth/0")
def worth(turn: Turn, selection: Selection, _: Arguments) -> Result:
    found = selection if isinstance(selection, Movements) else stock_rows(turn, selection, several=False)
    if isinstance(found, Movements):
        parts: Sequence[Number | None] = [movement.worth for movement in found.movements]
    else:
        parts = turn.graph.computed(_worth, found.nodes)
    priced = [part for part in parts if part is not None]
    return result_of(turn, "worth", number(Decimal(sum(priced))), found, unpriced=len(parts) - len(priced))


def single(values: list[Any]) -> Any:
    return None if not values else values[0] if len(values) == 1 else values


def _history_values(turn: Turn, found: Movements, column: str) -> Result:
    rows: list[Row] = [movement_row(movement) | {"кому": party_of(movement)} for movement in found.movements]
    if rows and column not in rows[0]:
        raise Refusal("no_column", column=column)
    values = list(dict.fromkeys(row[column] for row in rows if row[column] is not None))
    value = (values[-1][:10] if values else None) if column == "когда" else values
    return result_of(turn, "values", value, found, column=column)


@implements("Get/1")
def get(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    graph, key = turn.graph, arguments["свойство"]
    if isinstance(selection, Movements):
        return Nodes(None, [], answer=_history_values(turn, selection, key))
    if isinstance(selection, Subject):
        owners = facts.owners(turn, selection, key)
        found = Nodes(owners[0].kind if owners else None, owners, "one")
    else:
        found = nodes_of(turn, selection, several=False)
    if found.kind == GOODS and key in STOCK_COLUMNS:
        found = rows_in(turn, found)
    if found.kind == THING or key not in COLUMNS.get(found.kind or "", ("имя",)):
        return facts.follow(turn, facts.owners(turn, found, key), key)
    if found.kind == ROW and key == "количество":
        return Nodes(None, [], answer=total(turn, found, {}))
    if found.kind == ROW and key in ("место", "имя", "годен_до"):
        found = _shown(turn, found)
    values = list(dict.fromkeys(value for value in graph.computed(cell, found.nodes, key) if value is not None))
    many = key in ("место", "имя") if found.kind == ROW else found.view != "one"
    value = values if many else min(values, default=None) if key == "годен_до" else single(values)
    reached = list(filter(None, (graph.linked(node, key) for node in found.nodes)))
    return Nodes(None, reached, answer=result_of(turn, "values", value, found, column=key))


@implements("Whose/1")
def whose(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    key = arguments["свойство"]
    return facts.follow(turn, facts.owners(turn, selection, key, backwards=True), key, backwards=True)


@implements("Is/2")
def has_value(turn: Turn, selection: Selection, arguments: Arguments) -> Result:
    key, text = arguments["свойство"], arguments["значение"]
    nodes = facts.owners(turn, selection, key)
    if not nodes or any(node.kind != TASK for node in nodes) or key not in TASK_COLUMNS:
        return facts.holds(turn, nodes, key, text)
    if key == "статус":
        value = all(tasks.has_status(turn, task, text) for task in nodes)
    elif key == "исполнитель":
        value = all(task.links.get(key) in lookup.find(turn, PERSON, text).ids for task in nodes)
    else:
        value = all(cell(turn.graph, task, key) == text for task in nodes)
    return result_of(turn, "is", value, Nodes(TASK, nodes, "one"))
