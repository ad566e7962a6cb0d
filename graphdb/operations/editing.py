"""Setting and clearing columns and properties; synonyms, pack sizes and usual places."""

from decimal import Decimal
from functools import partial

from graphdb import batches, lookup, records
from graphdb.errors import Question, Refusal
from graphdb.graph import SYNONYMS, Node
from graphdb.language import DONE, GOODS, OPEN, PLACE, ROW, STOCK_COLUMNS, TASK, TASK_COLUMNS, THING
from graphdb.operations import amounts, facts, moving, rows, tasks
from graphdb.operations.selections import (
    Arguments,
    Named,
    Nodes,
    Selection,
    Subject,
    Wanted,
    as_wanted,
    implements,
    namesakes,
    nodes_of,
    one_of,
)  # fmt: skip
from graphdb.russian.lexicon import PIECES
from graphdb.russian.numbers import convert, plain, stored_unit
from graphdb.turn import Turn


def _rename(turn: Turn, node: Node, text: str) -> None:
    name = lookup.new_name(node.kind, text, ("nomn", "accs"))
    twins = [twin for twin in namesakes(turn, node.kind, name) if twin.id != node.id and twin.links == node.links]
    if twins and node.kind != TASK:
        raise Refusal("name_taken", kind=node.kind, name=twins[0].name, old=node.name)
    turn.graph.update(node, name=name)


def _set_unit(turn: Turn, row: Node, unit: str) -> None:
    turn.graph.update(row, {rows.UNIT_UNSAID: None})
    scale = convert(Decimal(1), row.values["единица"], unit)
    if scale is None:
        if batches.quantity(row):
            turn.doubt("relabel")
        turn.graph.update(row, {"единица": unit})
        return
    scaled = {
        key: plain(amounts.storable(Decimal(row.values[key]) * scale, turn.graph[row.links[GOODS]], unit))
        for key in ("количество", "минимум")
        if key in row.values
    }
    dated = batches.stored({day: part * scale for day, part in batches.batches(row).items()})
    turn.graph.update(row, {**scaled, "партии": dated, "единица": unit})


def set_stock(turn: Turn, wanted: Wanted, column: str, text: str | None) -> Wanted:
    """None clears the column. Gives the stock under a name that still finds it after a renaming."""
    graph, goods = turn.graph, rows.goods_of(turn, wanted)
    if text is None and column in ("имя", "место", "количество", "единица"):
        raise Refusal("cannot_clear", column=column)
    if column == "имя":
        _rename(turn, goods, text or "")
    elif column == "цена":
        graph.update(goods, {column: text and plain(amounts.money(text))})
    elif column == "артикул":
        graph.update(goods, {column: text and lookup.unquoted(text)})
    elif column == "количество":
        moving.recount(turn, wanted, {column: text or ""})
    elif column == "место":
        moving.move(turn, wanted, {"куда": text or ""})
    elif column == "единица":
        unit = stored_unit(text or "")
        held = records.rows_of(graph, [goods])
        if "цена" in goods.values and held and (scale := convert(Decimal(1), unit, held[0].values["единица"])):
            graph.update(goods, {"цена": plain(Decimal(goods.values["цена"]) * scale)})
        for row in held:
            _set_unit(turn, row, unit)
    else:
        row = rows.held_rows(turn, wanted)[0]
        if column == "минимум":
            graph.update(row, {column: text and plain(amounts.in_unit(turn, row, amounts.stated(text, "минимум")))})
        else:
            graph.update(row, {"партии": batches.with_expiry(row, text and tasks.moment(turn, text, column)[:10])})
    return Wanted(lookup.pin(goods), wanted.place) if column == "имя" else wanted


def _set_enclosing(turn: Turn, place: Node, text: str | None) -> None:
    outer = lookup.existing_or_new(turn, PLACE, text, ("accs", "loct", "nomn", "gent")) if text else None
    if outer and records.would_loop(turn.graph, place, outer, "внутри"):
        raise Refusal("loop", kind=PLACE, name=place.name)
    turn.graph.update(place, links={"внутри": outer.id if outer else None})


def _set_on(turn: Turn, node: Node, key: str, text: str | None, replacing: bool) -> None:
    graph = turn.graph
    if node.kind in (ROW, GOODS) and key in STOCK_COLUMNS:
        set_stock(turn, as_wanted(turn, Nodes(node.kind, [node])), key, text)
    elif key == "имя":
        if text is None:
            raise Refusal("cannot_clear", column=key)
        _rename(turn, node, text)
    elif node.kind == TASK and key in TASK_COLUMNS:
        if text is None:
            tasks.clear_column(turn, node, key)
        else:
            tasks.set_column(turn, node, key, text)
    elif node.kind == PLACE and key == "внутри":
        _set_enclosing(turn, node, text)
    elif text is None:
        facts.forget(turn, graph.linked(node, GOODS) or node, key)
    else:
        facts.write(turn, graph.linked(node, GOODS) or node, key, text, replacing)


def set_value(turn: Turn, selection: Selection, arguments: Arguments, replacing: bool = True) -> Selection:
    key, text = arguments["свойство"], arguments.get("значение")
    if isinstance(selection, Wanted) and selection.name and not selection.others:
        if key in STOCK_COLUMNS:
            return set_stock(turn, selection, key, text)
        nodes = [rows.goods_of(turn, selection)]
    elif isinstance(selection, Subject):
        nodes = facts.owners_to_write(turn, selection, key) if text else facts.owners(turn, selection, key)
        if not nodes:
            raise Refusal("no_fact", name=selection.name)
        if key == "имя" and text and nodes[0].kind == THING:  # «имя директора — Иван» renames nothing
            facts.write(turn, nodes[0], key, text, replacing)
            return selection
    elif isinstance(selection, Named):
        reopening = (key, text) == ("статус", OPEN)
        nodes = [one_of(turn, selection, lambda task: (task.values["статус"] == DONE) == reopening)]
    else:
        nodes = nodes_of(turn, selection).nodes
    if not nodes:
        raise Refusal("nothing_fits")
    for node in nodes:
        if current := turn.graph.get(node.id):
            _set_on(turn, current, key, text, replacing)
    changed = nodes_of(turn, Nodes(nodes[0].kind, nodes))
    turn.mention(*changed.nodes)
    return changed


implements("Set/2", "Forget/1")(set_value)
implements("Add/2")(partial(set_value, replacing=False))


@implements("Remove/2", "ForgetAll/0")
def remove_facts(turn: Turn, selection: Selection, arguments: Arguments) -> Selection:
    owners = facts.owners(turn, selection, arguments.get("свойство"))
    if not owners:
        raise Refusal("nothing_fits")
    for owner in owners:
        facts.forget(turn, owner, arguments.get("свойство"), arguments.get("значение"))
    return selection


@implements("Pack/0")
def pack(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    goods = rows.goods_of(turn, as_wanted(turn, selection))
    if "единица" not in arguments or "количество" not in arguments:
        raise Refusal("bad_pack")
    outer = stored_unit(arguments["единица"])
    units = [row.values["единица"] for row in records.rows_of(turn.graph, [goods])]
    amounts.remember_pack(
        turn, goods, outer, arguments["количество"], next((unit for unit in units if unit != outer), PIECES)
    )


@implements("Default/1")
def make_usual(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    nodes, kind = nodes_of(turn, selection).nodes, arguments["вид"]
    if len(nodes) != 1 or nodes[0].kind != PLACE:
        raise Refusal("only_for_place")
    if old := rows.usual_place(turn, kind):
        turn.graph.update(old, {rows.USUAL_FOR: [other for other in old.values[rows.USUAL_FOR] if other != kind]})
    turn.graph.update(nodes[0], {rows.USUAL_FOR: sorted({*nodes[0].values.get(rows.USUAL_FOR, ()), kind})})


@implements("Synonym/0")
def synonym(turn: Turn, _: None, arguments: Arguments) -> None:
    """«X — это Y» is said both ways round, so the stored one of the two gets the other as its synonym."""
    if len(arguments) < 2:
        raise Question("no_name", "синоним" if "имя" in arguments else "имя")
    texts = [arguments["имя"], arguments["синоним"]]
    found = [
        [node for node in lookup.anything(turn, text) if node.kind not in (TASK, THING) or text == lookup.pin(node)]
        for text in texts
    ]
    whole = [
        any(lookup.find(turn, node.kind, text, forgiving=False).whole for node in nodes)
        for text, nodes in zip(texts, found, strict=True)
    ]
    if not any(found):
        raise lookup.missing(turn, GOODS, texts[0])
    known = 1 if not found[0] or (whole[1] and not whole[0]) else 0
    node = lookup.only(turn, found[known], texts[known])
    if all(whole) and found[0] != found[1]:
        raise Refusal("name_taken", kind=node.kind, name=node.name, old=found[1 - known][0].name)
    if not all(whole):
        name = lookup.new_name(THING, texts[1 - known], ("nomn", "accs", "ablt"))
        turn.graph.update(node, {SYNONYMS: [*node.values.get(SYNONYMS, ()), name]})
    turn.mention(node)
