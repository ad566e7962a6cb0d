"""Changing the details of a statement."""

from collections.abc import Callable, Mapping

from graphdb.errors import Refusal
from graphdb.language import (
    BY_TOKEN,
    COUNT,
    GOODS,
    ISSUE,
    MOVE,
    PLACE,
    RECEIPT,
    RETURN,
    SALE,
    STOREROOM,
    TASK,
    WRITE_OFF,
)
from graphdb.names import name_words, shared_words
from graphdb.program import Call, Statement
from graphdb.russian.numbers import parse_amount, parse_money

Spot = tuple[int, str]
"""Where a detail is: the position of its call, and its key."""

_BOOKED_BY = {
    RECEIPT: "Receive", RETURN: "Return", SALE: "Sell", ISSUE: "Issue", WRITE_OFF: "WriteOff",
    COUNT: "Recount", MOVE: "Move",
}  # fmt: skip
# The parser does not see the earlier statement, so it may give a detail the key that it has in a kindred one.
_KINDRED_KEYS = {
    "куда": ("место", "внутри"), "место": ("внутри",), "кому": ("от", "исполнитель"), "исполнитель": ("кому", "от"),
    "срок": ("когда", "годен_до"), "когда": ("срок",), "количество": ("минимум", "цена", "значение"),
    "цена": ("значение",),
}  # fmt: skip


def put(statement: Statement, index: int, key: str, value: str) -> Statement:
    call = statement[index]
    slot = call.function.keys.get(key) or call.function.values[key]
    if not slot.open and value not in slot.words:
        raise Refusal("bad_value", column=key, allowed=slot.words)
    return (*statement[:index], Call.of(call.function, call.arguments | {key: value}), *statement[index + 1 :])


def without(statement: Statement, *keys: str) -> Statement:
    return tuple(
        Call(call.name, call.values, tuple(pair for pair in call.pairs if pair[0] not in keys)) for call in statement
    )


def spots_of(statement: Statement, fits: Callable[[str], bool]) -> list[Spot]:
    return [
        (index, key)
        for index, call in enumerate(statement)
        for key, value in call.arguments.items()
        if key != "type" and fits(value)
    ]


def mentions(statement: Statement, text: str) -> list[Spot]:
    """The details that a text repeats: the same number however it is written, or some of their words."""

    def number(value: str) -> object:
        amount = parse_amount(value)
        return amount.value if amount else parse_money(value)

    wanted, words = number(text), name_words(text)

    def fits(value: str) -> bool:
        if wanted is not None and number(value) is not None:
            return number(value) == wanted
        return bool(words) and not value.startswith("@") and shared_words(words, name_words(value)) == len(words)

    return spots_of(statement, fits)


def _at_place(statement: Statement, place: str) -> Statement | None:
    """A change of stock that does not begin with Stock has no key for a place, so it begins anew."""
    source, rest = statement[0], statement[1:]
    kind, name = source.arguments.get("type"), source.arguments.get("имя")
    if source.name not in ("MatchOne", "About") or not rest:
        return None
    if kind in (PLACE, STOREROOM):
        return (
            (put(put(statement, 0, "type", PLACE), 0, "имя", place)) if rest[0].token in ("child/0", "Add/0") else None
        )
    return (Call("Stock", pairs=(("имя", name), ("место", place))), *rest) if name and kind in (GOODS, None) else None


def with_argument(statement: Statement, key: str, value: str) -> Statement:
    """The statement with this detail in place of the one it had, or added. Raises Refusal if it has no use for one."""
    order = range(len(statement)) if key == "имя" else range(len(statement) - 1, -1, -1)
    source = statement[0]
    if key == "имя" and source.arguments.get("type") in (PLACE, STOREROOM) and len(statement) > 1:
        order = range(1, len(statement)) if "имя" in statement[1].arguments else order  # the goods, not their place
    for name in (key, *_KINDRED_KEYS.get(key, ())):
        for index in order:
            arguments = statement[index].arguments
            if name in arguments:
                return put(statement, index, name, value)
            if arguments.get("свойство") == name and "значение" in arguments:
                return put(statement, index, "значение", value)
        if name == "место" and (placed := _at_place(statement, value)):
            return placed
        for index, call in enumerate(statement):
            slot = call.function.keys.get(name)
            if slot and (slot.open or value in slot.words) and (call.name != "MatchOne" or name == "имя"):
                return put(statement, index, name, value)
    if statement[-1].token == "Set/2" and source.arguments.get("type") == TASK and key in BY_TOKEN["Tasks/0"].keys:
        return (*statement, Call("Set", (key, value)))
    raise Refusal("unclear_followup")


def with_all(statement: Statement, arguments: Mapping[str, str]) -> Statement:
    for key, value in arguments.items():
        if key == "вид" and statement[-1].name in _BOOKED_BY.values() and value in _BOOKED_BY:
            function = BY_TOKEN[f"{_BOOKED_BY[value]}/0"]
            old = statement[-1].arguments
            if party := old.get("кому") or old.get("от"):
                old |= {"кому": party, "от": party}
            statement = (*statement[:-1], Call.of(function, {name: old[name] for name in old if name in function.keys}))
        elif key != "вместо":
            statement = with_argument(statement, key, value)
    return statement
