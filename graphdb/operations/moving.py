"""Movements of stock: in, out, counted and moved."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from graphdb import batches, lookup
from graphdb.batches import quantity
from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.journal import Movement
from graphdb.language import ALL, COUNT, GOODS, ISSUE, IT, MOVE, ONE, PERSON, PLACE, RECEIPT, RETURN, SALE, WRITE_OFF
from graphdb.operations import amounts, history, rows
from graphdb.operations.selections import Arguments, Selection, Wanted, as_wanted, implements
from graphdb.operations.tasks import moment
from graphdb.russian.dates import iso
from graphdb.russian.inflection import is_countable, is_person, is_singular
from graphdb.russian.lexicon import HALF, MEASURES, PIECES
from graphdb.russian.numbers import LARGEST, Amount, among, convert, plain
from graphdb.turn import Turn


def _stated(arguments: Arguments) -> Amount | None:
    text = arguments.get("количество")
    return None if text in (None, ALL, ONE) else amounts.stated(text or "")


def _amount(turn: Turn, wanted: Wanted, row: Node, arguments: Arguments, whole: Decimal | None) -> Decimal | None:
    """None if no amount was given. `whole` is what «все» means, where it means anything."""
    text = arguments.get("количество")
    name, unit = wanted.name or IT, row.values["единица"]
    if text is None or text == ALL:
        return whole if text else None
    if text == ONE:
        singular = name == IT or name.startswith("@") or (is_singular(name) and is_countable(name))
        return Decimal(1) if singular and unit not in MEASURES else None
    if whole is not None and among(text, HALF):
        return amounts.in_unit(turn, row, Amount(whole / 2))
    return amounts.in_unit(turn, row, amounts.stated(text), arguments.get("в_упаковке"))


def _one_implied(turn: Turn, wanted: Wanted, row: Node, arguments: Arguments) -> Arguments:
    """«Выдал дрель» is one drill. The parser may leave that unsaid, and the stored row settles it."""
    is_stored = all(change.before or change.node.id != row.links[GOODS] for change in turn.graph.changes())
    is_named = wanted.name != IT and not (wanted.name or "@").startswith("@")
    return {"количество": ONE} | arguments if is_stored and is_named and row.values["единица"] == PIECES else arguments


def _required(turn: Turn, row: Node, amount: Decimal | None, may_be_zero: bool = False) -> Decimal:
    if amount is None:
        raise Question("no_amount", "количество", goods=turn.graph[row.links[GOODS]].name, unit=row.values["единица"])
    if not amount and not may_be_zero:
        raise Refusal("zero_amount")
    if amount + quantity(row) >= LARGEST:
        raise Refusal("too_large")
    return amount


def _someone(turn: Turn, text: str | None, cases: tuple[str, ...]) -> tuple[int | None, str | None]:
    """A stored person, a new one, or just the name of a firm or a customer."""
    if text is None:
        return None, None
    if lookup.find(turn, PERSON, text).ids or lookup.is_speaker(text) or is_person(text):
        person = lookup.existing_or_new(turn, PERSON, text, cases)
        return person.id, person.name
    known = [node for node in lookup.anything(turn, text) if node.kind != GOODS]
    return None, known[0].name if len(known) == 1 else lookup.new_name("", text, cases)


def _party(kind: str, arguments: Arguments) -> str | None:
    """One who takes goods or brings them back, and names nobody else, is the one who has them."""
    return arguments.get("кому") or arguments.get("от") or (arguments.get("кто") if kind in (ISSUE, RETURN) else None)


def _priced_units(said: Amount | None, amount: Decimal) -> Decimal:
    """A price is of the pack that was counted («2 коробки по 500»), or of the larger measure («300 г по 80»)."""
    if said is None or said.unit is None or not said.counted:
        return amount
    return min(said.value, amount) if said.unit in MEASURES else said.value


def _record(
    turn: Turn, kind: str, row: Node, amount: Decimal, dated: Mapping[str, Decimal], arguments: Arguments, **extra: Any
) -> None:
    graph, at = turn.graph, iso(turn.now)
    goods, place = graph[row.links[GOODS]], graph[row.links[PLACE]]
    if "когда" in arguments:
        day = moment(turn, arguments["когда"], "когда", past=True)
        if day[:10] > at[:10]:
            raise Refusal("future", day=day)
        at = day if "T" in day else day + at[10:]
    price = Decimal(goods.values["цена"]) if "цена" in goods.values else None
    worth = price * amount if price is not None else None
    if "сумма" in arguments:
        worth = amounts.money(arguments["сумма"])
    elif "цена" in arguments:
        worth = amounts.money(arguments["цена"]) * _priced_units(_stated(arguments), amount)
    if worth is not None and amount and ("сумма" in arguments or "цена" in arguments):
        if worth / amount >= LARGEST:
            raise Refusal("too_large")
        price = round(worth / amount, 6)
    party_id, party = _someone(turn, _party(kind, arguments), ("nomn", "datv", "gent", "accs"))
    fields: dict[str, Any] = {
        "party_id": party_id,
        "party": party,
        "reason": arguments.get("причина"),
        "price": price,
        "worth": worth,
    }
    author = _someone(turn, arguments.get("кто"), ("nomn", "gent", "datv"))[1] or turn.user
    turn.movements.append(
        Movement(
            graph.next("movement"), kind, at, author, goods.id, goods.name, place.id, place.name, amount,
            row.values["единица"], batches.stored(dated), **fields | extra,
        )
    )  # fmt: skip


def _unit_of_new_row(arguments: Arguments) -> str | None:
    amount = _stated(arguments)
    if amount and amount.unit and "в_упаковке" in arguments:
        return amounts.stated(arguments["в_упаковке"], "в_упаковке").unit or PIECES
    return amounts.without_couple(amount).unit if amount else None


def receive(kind: str, turn: Turn, selection: Selection, arguments: Arguments) -> None:
    graph, wanted = turn.graph, as_wanted(turn, selection)
    place = rows.arrival_place(turn, wanted) or rows.usual_place(turn, kind)
    known = graph.count(GOODS)
    goods = rows.goods_to_receive(turn, wanted, place, _stated(arguments), arriving=kind == RECEIPT)
    loan = _loan(turn, goods, arguments) if kind == RETURN else None
    row = rows.row_for_arrival(
        turn, goods, place or graph.get(loan.place_id if loan else None), _unit_of_new_row(arguments)
    )
    amount = _amount(turn, wanted, row, _one_implied(turn, wanted, row, arguments), loan.amount if loan else None)
    if amount is None and loan and loan.amount == 1:
        amount = loan.amount
    amount = _required(turn, row, amount)
    dated = {moment(turn, arguments["годен_до"], "годен_до")[:10]: amount} if "годен_до" in arguments else {}
    batches.put_in(graph, row, amount, dated)
    _record(
        turn, kind, row, amount, dated, arguments, **({"party": loan.party, "party_id": loan.party_id} if loan else {})
    )
    # Stored goods keep their selling price.
    if graph.count(GOODS) > known and (price := turn.movements[-1].price) is not None:
        graph.update(goods, {"цена": plain(price)})


def _loan(turn: Turn, goods: Node, arguments: Arguments) -> Movement | None:
    """What the returner still holds; with no returner named, what the only holder does."""
    held = history.loans(turn, [goods], _party(RETURN, arguments))
    return held[0] if len(held) == 1 else None


def _take(turn: Turn, row: Node, amount: Decimal | None) -> tuple[Decimal, dict[str, Decimal]]:
    graph = turn.graph
    if not quantity(row) or (amount is not None and amount > quantity(row)):
        goods, place = graph[row.links[GOODS]].name, graph[row.links[PLACE]].name
        raise Refusal(
            "not_enough", goods=goods, place=place, have=quantity(row), want=amount, unit=row.values["единица"]
        )
    amount = _required(turn, row, amount)
    return amount, batches.take_out(graph, row, amount)


def send_out(kind: str, turn: Turn, selection: Selection, arguments: Arguments) -> None:
    wanted = as_wanted(turn, selection)
    for row in rows.held_rows(turn, wanted, kind, everything=arguments.get("количество") == ALL):
        amount, dated = _take(
            turn, row, _amount(turn, wanted, row, _one_implied(turn, wanted, row, arguments), quantity(row))
        )
        _record(turn, kind, row, amount, dated, arguments)


implements("Receive/0")(partial(receive, RECEIPT))
implements("Return/0")(partial(receive, RETURN))
implements("Sell/0")(partial(send_out, SALE))
implements("Issue/0")(partial(send_out, ISSUE))
implements("WriteOff/0")(partial(send_out, WRITE_OFF))


@implements("Recount/0")
def recount(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    graph, wanted, said = turn.graph, as_wanted(turn, selection), _stated(arguments)
    if said and not said.value:
        counted = rows.held_rows(turn, wanted, COUNT, everything=True)
    else:
        place = rows.arrival_place(turn, wanted)
        goods = rows.goods_to_receive(turn, wanted, place, said, arriving=False)
        counted = [rows.row_for_arrival(turn, goods, place, _unit_of_new_row(arguments))]
    for row in counted:
        difference = _required(turn, row, _amount(turn, wanted, row, arguments, None), may_be_zero=True) - quantity(row)
        dated = batches.take_out(graph, row, -difference) if difference < 0 else {}
        if difference > 0:
            # What turns up in a row that is all one batch is more of that batch.
            held = batches.batches(row)
            dated = dict.fromkeys(held, difference) if list(held.values()) == [quantity(row)] else {}
            batches.put_in(graph, row, difference, dated)
        _record(turn, COUNT, row, difference, dated, arguments)


@implements("Move/0")
def move(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    graph, wanted = turn.graph, as_wanted(turn, selection)
    goods, place = rows.goods_of(turn, wanted), rows.destination(turn, arguments.get("куда"))
    if wanted.name == IT and wanted.place is None:
        wanted = Wanted(lookup.pin(goods), None)
    for row in rows.held_rows(turn, wanted, MOVE, arguments.get("количество", ALL) == ALL, other_than=place):
        if place is None and "куда" not in arguments:
            others = [node for node in graph.all(PLACE) if node.id != row.links[PLACE]]
            raise Question("to_where", "куда", None, lookup.options(turn, others), goods=goods.name)
        if place and place.id == row.links[PLACE]:
            raise Refusal("same_place", goods=goods.name, place=place.name)
        target = rows.row_for_arrival(turn, goods, place, None, "куда", other_than=row)
        asked = _amount(turn, wanted, row, arguments, quantity(row))
        amount, dated = _take(turn, row, quantity(row) if asked is None else asked)
        unit, to = row.values["единица"], graph[target.links[PLACE]]
        arrived = amounts.in_unit(turn, target, Amount(amount, unit), arguments.get("в_упаковке"))
        scale = convert(Decimal(1), unit, target.values["единица"]) or arrived / amount
        batches.put_in(
            graph, target, arrived, {day: min(arrived, round(part * scale, 6)) for day, part in dated.items()}
        )
        _record(turn, MOVE, row, amount, dated, arguments, target_id=to.id, target=to.name)
