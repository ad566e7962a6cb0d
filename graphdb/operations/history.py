"""Reading the history of stock, and reversing a movement."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter

from graphdb import batches, lookup, records
from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.journal import Movement
from graphdb.language import COUNT, GOODS, ISSUE, MOVE, OUTGOING, PERSON, PLACE, RECEIPT, RETURN, SALE, WRITE_OFF
from graphdb.names import name_words, shared_words
from graphdb.operations import amounts
from graphdb.operations.selections import Arguments, Movements, Wanted, goods_for, implements
from graphdb.operations.tasks import period
from graphdb.russian.dates import Period, iso
from graphdb.russian.inflection import genders
from graphdb.russian.numbers import Amount, parse_label
from graphdb.turn import Turn

FORMERLY = "бывшие"
"""The ids of the things that were merged into a node. Their movements are its own."""


def _ids(nodes: Sequence[Node]) -> set[int]:
    return {node_id for node in nodes for node_id in (node.id, *node.values.get(FORMERLY, ()))}


def current(turn: Turn, kind: str, node_id: int | None) -> Node | None:
    if node_id is None or turn.graph.get(node_id):
        return turn.graph.get(node_id)
    return next((node for node in turn.graph.all(kind) if node_id in node.values.get(FORMERLY, ())), None)


def _standing(
    turn: Turn, goods: Sequence[Node] | None, kinds: Sequence[str] | None, days: Period | None = None
) -> list[Movement]:
    """Movements that are neither undone nor cancelled, this turn's included, under today's names."""
    ids = None if goods is None else _ids(goods)
    fresh = [
        movement
        for movement in turn.movements
        if (ids is None or movement.goods_id in ids)
        and movement.kind in (kinds or [movement.kind])
        and movement.at in (days or Period())
    ]
    cancelled = turn.store.cancelled(turn.undone) | {movement.cancels for movement in turn.movements}
    found = [*turn.store.movements(turn.undone, days, goods_id=ids, kind=kinds), *fresh]
    found = [movement for movement in found if not movement.cancels and movement.number not in cancelled]
    goods_now = {node_id: current(turn, GOODS, node_id) for node_id in {movement.goods_id for movement in found}}
    people_now = {node_id: current(turn, PERSON, node_id) for node_id in {movement.party_id for movement in found}}

    def renamed(movement: Movement) -> Movement:
        if (node := goods_now[movement.goods_id]) and (node.id, node.name) != (movement.goods_id, movement.goods):
            movement = replace(movement, goods_id=node.id, goods=node.name)
        if (node := people_now[movement.party_id]) and node.name != movement.party:
            movement = replace(movement, party_id=node.id, party=node.name)
        return movement

    return [renamed(movement) for movement in found]


def party_of(movement: Movement) -> str | None:
    """One who takes goods and names nobody has them himself."""
    return movement.party or (movement.author if movement.kind == ISSUE else None)


def _involving(
    turn: Turn, movements: list[Movement], text: str | None, name_in: Callable[[Movement], str | None]
) -> list[Movement]:
    if text is None:
        return movements
    people = lookup.candidates(turn, PERSON, text)
    wanted = lookup.only(turn, people, text).name if people else turn.user if lookup.is_speaker(text) else text
    query, possible = name_words(wanted), genders(wanted, stored=bool(people))

    def fits(movement: Movement) -> bool:
        name = name_in(movement) or ""
        return shared_words(query, name_words(name)) == len(query) and bool(possible & genders(name, stored=True))

    return list(filter(fits, movements))


def loans(turn: Turn, goods: Sequence[Node] | None, holder: str | None) -> list[Movement]:
    """For each holder and kind of goods, the last issue with the amount that is still out."""
    out: dict[tuple[int, str], Movement] = {}
    for movement in _involving(turn, _standing(turn, goods, (ISSUE, RETURN)), holder, attrgetter("party")):
        key = movement.goods_id, movement.party or ""
        if movement.party and (movement.kind == ISSUE or key in out):
            held = out[key].amount if key in out else 0
            issued = movement.kind == ISSUE
            out[key] = replace(
                movement if issued else out[key], amount=max(held + movement.amount * (1 if issued else -1), Decimal(0))
            )
    return [movement for movement in out.values() if movement.amount]


def _goods(turn: Turn, arguments: Arguments) -> list[Node] | None:
    if "имя" not in arguments:
        return None
    goods = goods_for(turn, Wanted(arguments["имя"], None), None)
    if goods:
        turn.mention(lookup.only(turn, goods, arguments["имя"]))
    return goods


@implements("Loans/0")
def on_loan(turn: Turn, _: None, arguments: Arguments) -> Movements:
    return Movements(loans(turn, _goods(turn, arguments), arguments.get("кому")), {"kind": "loan"})


@implements("Moves/0")
def moves(turn: Turn, _: None, arguments: Arguments) -> Movements:
    kind = arguments.get("вид")
    days = period(turn, arguments["когда"], "когда", past=True) if "когда" in arguments else None
    found = _standing(
        turn,
        _goods(turn, arguments),
        (SALE, ISSUE, WRITE_OFF) if kind == OUTGOING else (kind and (kind,)) or None,
        days,
    )
    if text := lookup.named_place(turn, arguments.get("место")):
        inside = _ids(turn.graph.below(lookup.existing(turn, PLACE, text), "внутри"))
        found = [movement for movement in found if inside & {movement.place_id, movement.target_id}]
    found = _involving(turn, found, arguments.get("кто"), attrgetter("author"))
    found = _involving(turn, found, arguments.get("кому"), party_of)
    return Movements(found, {"kind": kind, "period": days})


def refuse_if_recounted(turn: Turn, movements: Sequence[Movement]) -> None:
    """A later count says what is really there, whatever came before it. Reversing by the difference would spoil it."""
    if not movements:
        return
    rows = {(moved.goods_id, place) for moved in movements for place in (moved.place_id, moved.target_id)}
    last = max(moved.number for moved in movements)
    for count in turn.store.movements(turn.undone, goods_id={goods for goods, _ in rows}, kind=[COUNT]):
        standing = not count.cancels and count.number not in turn.store.cancelled(turn.undone)
        if count.number > last and (count.goods_id, count.place_id) in rows and standing:
            raise Refusal("recounted", goods=count.goods, number=count.number)


def _shift(turn: Turn, movement: Movement, place_id: int, amount: Decimal) -> None:
    graph = turn.graph
    goods, place = current(turn, GOODS, movement.goods_id), current(turn, PLACE, place_id)
    if goods is None or place is None:
        raise Refusal("cancel_gone", number=movement.number)
    row = records.row_at(graph, goods, place) or records.new_row(graph, goods, place, movement.unit)
    size = amounts.in_unit(turn, row, Amount(abs(amount), movement.unit))
    dated = {day: round(Decimal(part) * size / abs(amount), 6) for day, part in movement.batches.items()}
    if amount > 0:
        batches.put_in(graph, row, size, dated)
    elif size > batches.quantity(row):
        have, unit = batches.quantity(row), row.values["единица"]
        raise Refusal("not_enough", goods=goods.name, place=place.name, have=have, want=size, unit=unit)
    else:
        batches.take_out(graph, row, size, first=dated)


@implements("Cancel/1")
def cancel(turn: Turn, _: None, arguments: Arguments) -> None:
    if (number := parse_label(arguments["номер"])) is None:
        raise Question("bad_number", "номер", arguments["номер"], text=arguments["номер"])
    found = turn.store.movements(turn.undone, number=[number])
    if not found:
        raise Refusal("no_movement", number=number)
    movement = found[0]
    if movement.cancels or number in turn.store.cancelled(turn.undone) | {fresh.cancels for fresh in turn.movements}:
        raise Refusal("cancelled_already", number=number)
    if movement.amount:
        refuse_if_recounted(turn, [movement])
        if movement.kind == MOVE and movement.target_id:
            _shift(turn, movement, movement.target_id, -movement.amount)
        _shift(
            turn,
            movement,
            movement.place_id,
            movement.amount * (-1 if movement.kind in (RECEIPT, RETURN, COUNT) else 1),
        )
    worth = None if movement.worth is None else -movement.worth
    reversing = replace(
        movement, amount=-movement.amount, worth=worth, cancels=number, at=iso(turn.now), author=turn.user
    )
    turn.movements.append(replace(reversing, number=turn.graph.next("movement")))
