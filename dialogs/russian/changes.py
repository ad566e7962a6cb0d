"""Saying exactly what a turn changed, or would change. The words come from the changes, not from the command."""

from datetime import datetime
from decimal import Decimal

from dialogs.russian import wording
from dialogs.russian.wording import COLUMN_NAMES, MOST_LINES, amount, sentence
from graphdb.batches import expiry, quantity
from graphdb.graph import SYNONYMS, Change, Node
from graphdb.journal import UNDO, Movement
from graphdb.language import (
    COUNT,
    FACT,
    GOODS,
    ISSUE,
    MOVE,
    NORMAL,
    OPEN,
    PERSON,
    PLACE,
    PROJECT,
    RECEIPT,
    RETURN,
    ROW,
    SALE,
    TASK,
    THING,
)
from graphdb.operations.amounts import PACKS
from graphdb.operations.rows import SHORT_NAMES, USUAL_FOR
from graphdb.russian.inflection import inflect, inflect_person, is_person
from graphdb.tables import COLUMNS
from graphdb.turn import Turn

_NEW = {
    PLACE: "новое место",
    PERSON: "новый человек",
    PROJECT: "новый проект",
    GOODS: "новый товар",
    TASK: "новая задача",
}
_GONE = {
    PLACE: "удалено место",
    PERSON: "удалён человек",
    PROJECT: "удалён проект",
    GOODS: "удалён товар",
    TASK: "удалена задача",
}
_HIDDEN = ("имя", "место", "количество", "номер")


def describe(turn: Turn, now: datetime, proposed: bool = False) -> list[str]:
    teller = _Teller(turn, now)
    lines = [teller.movement(movement, proposed) for entry in turn.entries for movement in entry.movements][:MOST_LINES]
    changes = sorted(turn.changes, key=lambda change: change.node.kind in (ROW, TASK, FACT))
    lines += [line for change in changes[:MOST_LINES] if (line := teller.change(change))]
    if len(changes) > MOST_LINES:
        lines.append(f"…и ещё {wording.how_many(len(changes) - MOST_LINES, 'изменение')}")
    if any(entry.kind == UNDO for entry in turn.entries):
        lines.insert(0, "отмена последнего изменения" if len(turn.entries) == 1 else "исправление")
    return [sentence(line) for line in lines]


class _Teller:
    def __init__(self, turn: Turn, now: datetime) -> None:
        self._turn, self._now = turn, now

    def _linked(self, node: Node, label: str) -> str | None:
        target = self._turn.seen.get(node.links.get(label, 0)) or self._turn.graph.linked(node, label)
        return target.name if target else None

    def movement(self, movement: Movement, proposed: bool) -> str:
        size = wording.goods_amount(abs(movement.amount), movement.unit, movement.goods)
        if movement.cancels:
            return f"отмена движения № {movement.cancels} ({movement.kind}: {size})"
        title = movement.kind if proposed else f"{movement.kind} № {movement.number}"
        if movement.kind == COUNT:
            size = f"{movement.goods}, " + (
                f"разница {'+' * (movement.amount > 0)}{amount(movement.amount, movement.unit)}"
                if movement.amount
                else "всё сходится"
            )
        parts = [size]
        if movement.kind == MOVE:
            parts[0] += f" {wording.out_of(movement.place)} {wording.to(movement.target or '')}"
        if movement.kind == SALE and movement.worth is not None:
            parts.append(f"на {wording.money(movement.worth)}")
        if movement.party:
            incoming = movement.kind in (RECEIPT, RETURN)
            case = "gent" if incoming else "datv"
            name = inflect_person(movement.party, case) if is_person(movement.party) else inflect(movement.party, case)
            parts.append(f"от {name}" if incoming else name if movement.kind in (SALE, ISSUE) else movement.party)
        if movement.at[:10] != self._now.date().isoformat():
            parts.append(wording.day(movement.at[:10], self._now, weekday=False))
        return f"{title}: {', '.join([*parts, *filter(None, [movement.reason])])}"

    def change(self, change: Change) -> str | None:
        node = change.node
        if node.kind == ROW:
            return self._row(change)
        if node.kind == FACT:
            return self._fact(change)
        title = f"№ {node.values['номер']} «{node.name}»" if node.kind == TASK else f"«{node.name}»"
        if node.kind == THING and not (change.before and change.after):
            return None
        if change.after is None:
            return f"{_GONE[node.kind]} {title}"
        details = "; ".join(self._details(change))
        if change.before is None:
            return f"{_NEW[node.kind]} {title}" + f": {details}" * bool(details)
        return f"{node.kind} {title}: {details}" if details else None

    def _cell(self, node: Node | None, column: str) -> str | None:
        if node is None:
            return None
        value = expiry(node) if column == "годен_до" else self._linked(node, column) or node.values.get(column)
        return value and wording.cell(column, value, self._now, node.values.get("единица"))

    def _details(self, change: Change) -> list[str]:
        before, after = change.before, change.node
        details = [f"прежнее название — «{before.name}»"] if before and before.name != after.name else []
        for column in (column for column in COLUMNS.get(after.kind, ()) if column not in _HIDDEN):
            old, new, name = self._cell(before, column), self._cell(after, column), COLUMN_NAMES.get(column, column)
            if old != new and (before or (new not in (OPEN, NORMAL) and column != "единица")):
                details.append(f"{name} — {new or 'нет'}" + f" (было: {old})" * bool(old))
        for key in (SYNONYMS, SHORT_NAMES, USUAL_FOR, PACKS):
            if (before.values.get(key) if before else None) != after.values.get(key):
                details.append(_extra(key, after.values.get(key, [])))
        return details

    def _row(self, change: Change) -> str:
        before, node = change.before, change.node
        title = f"{self._linked(node, GOODS)} {wording.at(self._linked(node, PLACE) or '?')}"
        unit = node.values["единица"]
        if change.after is None:
            return f"{title}: позиция удалена (было {amount(quantity(node), unit)})"
        details = self._details(change)
        if before is None or quantity(before) != quantity(node):
            was = f"было {wording.figure(quantity(before))}, стало " if before else "теперь "
            details.insert(0, was + amount(quantity(node), unit))
        return f"{title}: {'; '.join(details)}" if details else f"{title}: изменились партии"

    def _fact(self, change: Change) -> str:
        node = change.node
        value = node.values.get("текст") or self._linked(node, "значение")
        return (
            f"{'запись' if change.after else 'удалена запись'}: {self._linked(node, 'объект')} — {node.name} — {value}"
        )


def _extra(key: str, value: dict[str, list[str]] | list[str]) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount(1, pack)} = {amount(Decimal(size), unit)}" for pack, (size, unit) in value.items())
    if key == USUAL_FOR:
        return (
            f"место по умолчанию для {' и '.join(inflect(kind, 'gent') for kind in value)}"
            if value
            else "больше не место по умолчанию"
        )
    return f"{'другие названия' if key == SYNONYMS else 'коротко'} — {', '.join(value) or 'нет'}"
