"""New tasks, places, people, projects and goods."""

from graphdb import lookup, records
from graphdb.batches import quantity
from graphdb.errors import Question, Refusal
from graphdb.language import BY_TOKEN, GOODS, IT, PLACE, PROJECT, RECEIPT, STOCK_COLUMNS, STOREROOM, TASK, TASK_COLUMNS
from graphdb.operations import editing, moving, rows, tasks
from graphdb.operations.selections import (
    Arguments,
    Named,
    Selection,
    Wanted,
    implements,
    namesakes,
    one_of,
    refuse_others,
)
from graphdb.russian.numbers import stored_unit
from graphdb.turn import Turn

_AS_SAID = ("nomn", "accs", "gent", "datv")
_DESCRIBING = ("минимум", "артикул")
_DETAILS = {TASK: TASK_COLUMNS, PLACE: ("внутри",), STOREROOM: ("внутри",), GOODS: STOCK_COLUMNS}


@implements("Create/0")
def create(turn: Turn, _: None, arguments: Arguments) -> None:
    graph, kind = turn.graph, arguments.get("type", TASK)
    refuse_others(arguments, *_DETAILS.get(kind, ()))
    if kind == TASK:
        tasks.create(turn, arguments)
        return
    if arguments.get("имя", IT) == IT:
        raise Question("no_name", "имя")
    kind = PLACE if kind == STOREROOM else kind
    if kind == GOODS:
        _create_goods(turn, rows.new_goods_name(arguments["имя"], None), arguments)
        return
    name, outer = lookup.new_name(kind, arguments["имя"], _AS_SAID), None
    if kind == PLACE and "внутри" in arguments:
        outer = lookup.existing_or_new(turn, PLACE, arguments["внутри"], ("loct", "accs", "nomn", "gent"))
    for twin in namesakes(turn, kind, name):
        if outer is None or twin.links.get("внутри") == outer.id:
            raise Refusal("exists", kind=kind, name=twin.name)
    turn.mention(graph.create(kind, name, links={"внутри": outer.id if outer else None}))


def _create_goods(turn: Turn, name: str, arguments: Arguments) -> None:
    graph, place = turn.graph, rows.destination(turn, arguments.get("место"))
    goods = next(iter(namesakes(turn, GOODS, name)), None)
    if goods and (place is None or records.row_at(graph, goods, place)):
        raise Refusal("exists", kind=GOODS, name=goods.name)
    goods = goods or graph.create(GOODS, name)
    turn.mention(goods)
    # With no place to put them in, goods get their first row from their first receipt.
    if place or graph.count(PLACE) < 2 or "минимум" in arguments or "единица" in arguments:
        unit = stored_unit(arguments["единица"]) if "единица" in arguments else None
        row = rows.row_for_arrival(turn, goods, place, unit)
        if unit is None and len(records.rows_of(graph, [goods])) == 1 and not quantity(row):
            graph.update(row, {rows.UNIT_UNSAID: True})
    for column in ("цена", "минимум", "артикул"):
        if column in arguments:
            editing.set_stock(
                turn, Wanted(lookup.pin(goods), lookup.pin(place) if place else None), column, arguments[column]
            )


@implements("Add/0")
def add_child(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    if isinstance(selection, Wanted):
        _receive(turn, Wanted(arguments.get("имя", selection.name), selection.place), arguments)
        return
    if not isinstance(selection, Named):
        raise Refusal("no_children")
    if selection.kind in (PLACE, STOREROOM) and not selection.within:
        kind, parent = PLACE, selection.name or STOREROOM
    else:
        node = one_of(turn, selection)
        kind, parent = node.kind, lookup.pin(node)
    if kind in (PROJECT, TASK):
        create(turn, None, {**arguments, "type": TASK, "проект" if kind == PROJECT else "родитель": parent})
    elif kind != PLACE:
        raise Refusal("no_children")
    elif arguments.get("type") in (PLACE, STOREROOM):
        create(turn, None, {**arguments, "внутри": parent})
    else:
        _receive(turn, Wanted(arguments.get("имя"), parent), arguments)


def _receive(turn: Turn, wanted: Wanted, arguments: Arguments) -> None:
    refuse_others(arguments, *BY_TOKEN["Receive/0"].keys, *_DESCRIBING)
    moving.receive(RECEIPT, turn, wanted, arguments)
    graph, movement = turn.graph, turn.movements[-1]
    for column in (column for column in _DESCRIBING if column in arguments):
        row = Wanted(lookup.pin(graph[movement.goods_id]), lookup.pin(graph[movement.place_id]))
        editing.set_stock(turn, row, column, arguments[column])
