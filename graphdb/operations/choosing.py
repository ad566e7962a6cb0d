"""The functions that choose things: where chains begin, and their filters."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from typing import Any

from graphdb import lookup
from graphdb.batches import expiry, quantity
from graphdb.errors import Refusal
from graphdb.graph import Graph, Node
from graphdb.language import ANY_STATUS, GOODS, PLACE, PROJECT, ROW, STOREROOM, TASK
from graphdb.operations import amounts, tasks
from graphdb.operations.selections import (
    Arguments,
    Named,
    Nodes,
    Selection,
    Subject,
    Wanted,
    implements,
    one_of,
    refuse_others,
    rows_in,
)  # fmt: skip
from graphdb.russian.numbers import Amount, convert
from graphdb.tables import NUMERIC, cell
from graphdb.turn import Result, Turn

EXPIRING_SOON = timedelta(days=30)


@implements("MatchOne/0")
def match_one(turn: Turn, _: None, arguments: Arguments) -> Named:
    return Named(arguments.get("type"), arguments.get("имя"), arguments.get("внутри") or arguments.get("проект"))


@implements("Match/0")
def match(turn: Turn, _: None, arguments: Arguments) -> Selection:
    kind, name = arguments.get("type"), arguments.get("имя")
    refuse_others(arguments, "проект" if kind == TASK else "внутри" if kind in (GOODS, PLACE, STOREROOM) else "")
    if kind == TASK:
        return tasks.choose(turn, arguments)
    if kind == GOODS:
        return Wanted(name, arguments.get("внутри"))
    if kind is None:
        nodes = lookup.anything(turn, name) if name else []
        return Nodes(nodes[0].kind if len({node.kind for node in nodes}) == 1 else None, nodes)
    kind = PLACE if kind == STOREROOM else kind
    nodes = lookup.candidates(turn, kind, name) if name else turn.graph.all(kind)
    if kind == PLACE and (text := lookup.named_place(turn, arguments.get("внутри"))):
        outer = lookup.existing(turn, PLACE, text)
        inside = lookup.places_in(turn, outer) - {outer.id}
        nodes = [node for node in nodes if node.id in inside]
    return Nodes(kind, nodes)


@implements("Stock/0")
def stock(turn: Turn, _: None, arguments: Arguments) -> Wanted:
    return Wanted(arguments.get("имя"), arguments.get("место"))


@implements("Tasks/0")
def tasks_by(turn: Turn, _: None, arguments: Arguments) -> Nodes:
    return tasks.choose(turn, arguments)


@implements("About/1")
def about(turn: Turn, _: None, arguments: Arguments) -> Subject:
    return Subject(arguments["имя"])


@implements("Help/0", "Nothing/1")
def remark(turn: Turn, _: None, arguments: Arguments) -> Result:
    return Result("remark" if arguments else "help", None, arguments)


@implements("child/0")
def child(turn: Turn, selection: Selection, arguments: Arguments) -> Selection:
    name = arguments.get("имя")
    if isinstance(selection, Named) and selection.kind in (PLACE, STOREROOM) and not selection.within:
        return Wanted(name, selection.name or STOREROOM)
    node = one_of(turn, selection) if isinstance(selection, Named) else None
    if node is None or node.kind not in (PLACE, PROJECT, TASK):
        raise Refusal("no_children")
    if node.kind == PLACE:
        return Wanted(name, lookup.pin(node))
    return tasks.choose(turn, {**arguments, "проект" if node.kind == PROJECT else "родитель": lookup.pin(node)})


def other_stock(selection: Selection, arguments: Arguments) -> Wanted:
    """Other goods in the same place, or the same goods in another."""
    if not isinstance(selection, Wanted):
        raise Refusal("only_for_stock")
    return Wanted(arguments.get("имя", selection.name), arguments.get("место", selection.place))


@implements("And/0")
def and_also(turn: Turn, selection: Wanted, arguments: Arguments) -> Wanted:
    other = other_stock(selection, arguments)
    return replace(selection, others=(*selection.others, other))


@implements("Except/0")
def except_for(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    found = rows_in(turn, selection)
    if found.kind == TASK and "место" not in arguments:
        unwanted = tasks.choose(turn, {"статус": ANY_STATUS} | arguments)
    else:
        refuse_others(arguments, "место")
        unwanted = rows_in(turn, Wanted(arguments.get("имя"), arguments.get("место")))
    dropped = {node.id for node in unwanted.nodes}
    return replace(found, nodes=[node for node in found.nodes if node.id not in dropped], answer=None)


def stock_rows(turn: Turn, selection: Selection, several: bool = True) -> Nodes:
    found = rows_in(turn, selection, several)
    if found.kind != ROW and any("количество" not in node.values for node in found.nodes):
        raise Refusal("only_for_stock")
    return found


def _keeping(
    turn: Turn, selection: Selection, view: str, test: Callable[..., bool], *arguments: Hashable, **details: Any
) -> Nodes:
    found = stock_rows(turn, selection)
    return Nodes(found.kind, turn.graph.those(test, found.nodes, *arguments), view, found.details | details)


def _is_low(_: Graph, row: Node) -> bool:
    return "минимум" in row.values and quantity(row) < Decimal(row.values["минимум"])


def _is_out(_: Graph, row: Node) -> bool:
    return not quantity(row)


def _expires(_: Graph, row: Node, day: str) -> bool:
    return (expiry(row) or "~") <= day and quantity(row) > 0


def _is_beyond(graph: Graph, row: Node, column: str, limit: Amount, sign: int) -> bool:
    value, unit = cell(graph, row, column), row.values["единица"]
    bound = convert(limit.value, limit.unit or unit, unit)
    return value is not None and bound is not None and (value - bound) * sign > 0


@implements("Low/0")
def low(turn: Turn, selection: Selection, _: Arguments) -> Nodes:
    return _keeping(turn, selection, "low", _is_low)


@implements("ToOrder/0")
def to_order(turn: Turn, selection: Selection, _: Arguments) -> Nodes:
    return _keeping(turn, selection, "order", _is_low)


@implements("Out/0")
def out(turn: Turn, selection: Selection, _: Arguments) -> Nodes:
    return _keeping(turn, selection, "out", _is_out)


@implements("Expiring/0")
def expiring(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    last = tasks.period(turn, arguments["срок"]).last if "срок" in arguments else (turn.now + EXPIRING_SOON).date()
    return _keeping(turn, selection, "expiring", _expires, last.isoformat(), by=last.isoformat())


def _beyond(turn: Turn, selection: Selection, arguments: Arguments, sign: int) -> Nodes:
    column, text = arguments["свойство"], arguments["значение"]
    if column not in NUMERIC:
        raise Refusal("no_column", column=column)
    limit = Amount(amounts.money(text)) if column == "цена" else amounts.stated(text)
    view = "above" if sign > 0 else "below"
    return _keeping(turn, selection, view, _is_beyond, column, limit, sign, column=column, limit=limit)


@implements("Above/2")
def above(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    return _beyond(turn, selection, arguments, 1)


@implements("Below/2")
def below(turn: Turn, selection: Selection, arguments: Arguments) -> Nodes:
    return _beyond(turn, selection, arguments, -1)
