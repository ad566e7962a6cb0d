"""Saying exactly what a turn changed, or would change. The words come from the changes, not from the command."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from itertools import islice

from dialogs.russian import movements, wording
from dialogs.russian.wording import MOST_LINES, amount, column_name, sentence
from graphdb.batches import expiry, quantity
from graphdb.graph import SYNONYMS, Change, Node
from graphdb.journal import PROGRAM, Movement
from graphdb.language import (
    COUNT,
    DONE,
    FACT,
    GOODS,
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
    STARTED,
    TASK,
    THING,
)
from graphdb.operations.amounts import PACKS
from graphdb.operations.history import FORMERLY
from graphdb.operations.questions import movement_row
from graphdb.operations.rows import SHORT_NAMES, USUAL_FOR
from graphdb.russian.inflection import inflect
from graphdb.tables import COLUMNS
from graphdb.turn import Turn

# What is said of a thing that is new, that an undo has brought back, and that is gone.
_MASCULINE = ("новый", "возвращён", "удалён")
_EVENTS = {
    PLACE: ("новое", "возвращено", "удалено"), TASK: ("новая", "возвращена", "удалена"),
    FACT: ("новая", "возвращена", "удалена"), PERSON: _MASCULINE, PROJECT: _MASCULINE, GOODS: _MASCULINE,
}  # fmt: skip
_STATUSES = {DONE: "выполнена", STARTED: "в работе", OPEN: "снова открыта"}
_TOLD_APART = ("имя", "место", "количество", "номер", "статус", "внутри")


@dataclass(slots=True)
class _Story:
    """All that happened to one kind of goods. It takes one line."""

    movements: list[Movement] = field(default_factory=list)
    undone: list[Movement] = field(default_factory=list)
    goods: Change | None = None
    rows: list[Change] = field(default_factory=list)


def describe(turn: Turn, now: datetime, proposed: bool = False) -> list[str]:
    teller = _Teller(turn, now, proposed)
    told = filter(None, teller.lines())
    lines = list(islice(told, MOST_LINES))
    if rest := sum(1 for _ in told):
        lines.append(f"…и ещё {wording.how_many(rest, 'изменение')}.")
    lines = lines or ["Данные остались прежними."]
    if teller.correcting:
        opening = "Исправление." if proposed else "Исправлено."
    elif turn.undone and not teller.undone:
        opening = "Отмена." if proposed else "Отменено."
    else:
        return lines
    return [f"{opening} {lines[0]}", *lines[1:]]


class _Teller:
    def __init__(self, turn: Turn, now: datetime, proposed: bool) -> None:
        self._turn, self._now, self._proposed = turn, now, proposed
        self.correcting = bool(turn.undone) and any(entry.kind == PROGRAM for entry in turn.entries)
        self._undoing = bool(turn.undone) and not self.correcting
        self.undone = turn.store.movements((), entry=turn.undone) if self._undoing else []
        changed = {change.node.id: change for change in turn.changes}
        self._merged = {
            source: change.node
            for change in turn.changes
            for source in change.node.values.get(FORMERLY, ())
            if change.after and source in changed and changed[source].after is None
        }

    def lines(self) -> Iterator[str | None]:
        """What was asked for comes first, and the places and people made on the way after it."""
        stories: dict[int, _Story] = defaultdict(_Story)
        facts: dict[tuple[int, str], list[Change]] = defaultdict(list)
        merges, others = [], []
        for movement in self.undone:
            stories[movement.goods_id].undone.append(movement)
        for movement in (movement for entry in self._turn.entries for movement in entry.movements):
            stories[movement.goods_id].movements.append(movement)
        for change in self._turn.changes:
            node = change.node
            if node.id in self._merged:
                merges.append(f"объединение: «{node.name}» — это теперь «{self._merged[node.id].name}»")
            elif change.after is None and self._merged.keys() & node.links.values():
                continue  # it went into its twin
            elif node.kind == GOODS:
                stories[node.id].goods = change
            elif node.kind == ROW:
                stories[node.links[GOODS]].rows.append(change)
            elif node.kind == FACT:
                facts[node.links["объект"], node.name].append(change)
            else:
                others.append(change)
        yield from map(sentence, merges)
        yield from map(self._stock, stories.values())
        yield from map(self._facts, facts.values())
        yield from map(self._thing, sorted(others, key=lambda change: change.node.kind != TASK))

    def _node(self, node_id: int) -> Node | None:
        return self._turn.seen.get(node_id) or self._turn.graph.get(node_id)

    def _linked(self, node: Node, label: str) -> str | None:
        target = self._node(node.links.get(label, 0))
        return target.name if target else None

    def _event(self, change: Change) -> str:
        new, returned, gone = _EVENTS[change.node.kind]
        return gone if change.after is None else returned if self._undoing else new

    def _stock(self, story: _Story) -> str:
        goods, booked = story.goods, bool(story.movements or story.undone)
        parts = [self._reversal(movement, movement.number) for movement in story.undone]
        parts += map(self._movement, story.movements)
        rows = sorted(story.rows, key=_gains)
        if goods and goods.after is None:
            held = [f"{self._where(row.node)} было {_held(row.node)}" for row in rows if not booked]
            parts, rows = [*parts, movements.phrase(self._title(goods), notes=tuple(held))], []
        elif goods:
            parts.append(self._thing(goods) or "")
        named = any(parts)
        for row in rows:
            if text := self._row(row, booked):
                where = self._where(row.node)
                parts.append(f"{where} {text}" if named else f"{self._linked(row.node, GOODS)} {where}: {text}")
                named = True
        return " ".join(map(sentence, filter(None, parts)))

    def _where(self, row: Node) -> str:
        return wording.at(self._linked(row, PLACE) or "?")

    def _reversal(self, movement: Movement, number: int) -> str:
        if movement.cancels == number or not movement.cancels:
            return f"отмена {inflect(movement.kind, 'gent')} № {number}: {movements.size(movement_row(movement))}"
        return f"{movement.kind} № {movement.cancels} снова в силе: {movements.size(movement_row(movement))}"

    def _movement(self, movement: Movement) -> str:
        if movement.cancels:
            return self._reversal(movement, movement.cancels)
        row, kind, now = movement_row(movement), movement.kind, self._now
        unchanged = kind == COUNT and not movement.amount
        goods = self._node(movement.goods_id)
        own_price = goods and "цена" in goods.values and Decimal(goods.values["цена"]) == movement.price
        priced = movement.worth is not None and (kind == SALE or not own_price) and not unchanged
        dates = movement.batches if kind in (RECEIPT, RETURN) else ()
        text = movements.phrase(
            movements.size(row),
            movements.route(row) if kind == MOVE or unchanged else None,
            movements.party(row),
            f"на {wording.money(movement.worth)}" if priced else None,
            notes=(
                wording.day(movement.at[:10], now, weekday=False) if movement.at[:10] != str(now.date()) else None,
                movement.author if movement.author not in (self._turn.user, movement.party) else None,
                movement.reason,
                *(f"срок годности — {wording.cell('годен_до', day, now)}" for day in dates),
            ),
        )
        return f"{kind}{f' № {movement.number}' * (not self._proposed)}: {text}{', всё сходится' * unchanged}"

    def _row(self, change: Change, booked: bool) -> str:
        before, node = change.before, change.node
        if change.after is None:
            return f"позиция удалена (было {_held(node)})"
        # A movement has told of its own batch, and an amount shows its unit.
        details = self._details(change, "единица", *["годен_до"] * booked)
        if before is None:
            details.insert(0, f"{'снова' if self._undoing else 'теперь'} {_held(node)}")
        elif before.values["единица"] != node.values["единица"]:
            details.insert(0, f"было {_held(before)}, стало {_held(node)}")
        elif quantity(before) != quantity(node):
            details.insert(0, f"было {wording.figure(quantity(before))}, стало {_held(node)}")
        return "; ".join(details)

    def _title(self, change: Change) -> str:
        node = change.before or change.node
        name = wording.task_title(node.values["номер"], node.name) if node.kind == TASK else f"«{node.name}»"
        title = name if node.kind == THING else f"{node.kind} {name}"
        return title if change.before and change.after else f"{self._event(change)} {title}"

    def _thing(self, change: Change) -> str | None:
        before, node = change.before, change.node
        if node.kind == THING and not (before and change.after):
            return None
        if change.after is None:
            return sentence(self._title(change))
        news, outer = [], self._linked(node, "внутри")
        if before and before.name != node.name:
            news.append(f"теперь называется «{node.name}»")
        if before and before.values.get("статус") != node.values.get("статус"):
            news.append(_STATUSES[node.values["статус"]])
        if (before.links.get("внутри") if before else None) != node.links.get("внутри"):
            news.append("теперь " * bool(before) + (wording.at(outer) if outer else "отдельно"))
        details = "; ".join(self._details(change))
        if before and not news and not details:
            return None
        return sentence(f"{self._title(change)} {' и '.join(news)}".strip() + f": {details}" * bool(details))

    def _cell(self, node: Node | None, column: str) -> str | None:
        if node is None:
            return None
        value = expiry(node) if column == "годен_до" else self._linked(node, column) or node.values.get(column)
        return value and wording.cell(column, value, self._now, node.values.get("единица"))

    def _details(self, change: Change, *skipped: str) -> list[str]:
        before, after, details = change.before, change.node, []
        for column in (column for column in COLUMNS.get(after.kind, ()) if column not in (*_TOLD_APART, *skipped)):
            old, new, name = self._cell(before, column), self._cell(after, column), column_name(column)
            if old != new and (before or (column, new) != ("приоритет", NORMAL)):
                text = f"{name} — {new}" if new else f"без {inflect(name, 'gent')}"
                details.append(text + f" (было: {old})" * bool(old))
        absorbed = any(node.id == after.id for node in self._merged.values())
        for key in (SHORT_NAMES, USUAL_FOR, PACKS, *[SYNONYMS] * (not absorbed)):
            if (before.values.get(key) if before else None) != after.values.get(key):
                details.append(_extra(key, after.values.get(key, [])))
        return details

    def _facts(self, changes: list[Change]) -> str | None:
        """The changes to one property of one thing."""

        def values(nodes: list[Node | None]) -> list[str]:
            return [node.values.get("текст") or self._linked(node, "значение") or "" for node in nodes if node]

        node = changes[0].node
        old, new = values([change.before for change in changes]), values([change.after for change in changes])
        if old == new:
            return None
        if old and new:
            text = f"теперь {node.name} — {', '.join(new)} (было: {', '.join(old)})"
        else:
            text = f"{self._event(changes[0])} запись «{node.name} — {', '.join(old or new)}»"
        return sentence(f"{self._linked(node, 'объект')}: {text}")


def _gains(row: Change) -> bool:
    return row.before is None or quantity(row.node) > quantity(row.before)


def _held(row: Node) -> str:
    return amount(quantity(row), row.values["единица"])


def _extra(key: str, value: dict[str, list[str]] | list[str]) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{amount(1, pack)} = {amount(Decimal(size), unit)}" for pack, (size, unit) in value.items())
    if key == USUAL_FOR:
        kinds = wording.listing([inflect(kind, "gent") for kind in value])
        return f"теперь основное для {kinds}" if value else "больше не основное"
    if not value:
        return "без размера упаковки" if key == PACKS else "без других названий"
    return f"можно называть {wording.listing([f'«{name}»' for name in value])}"
