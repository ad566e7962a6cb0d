"""Rows of a table into the graph. Names are taken exactly as given, and quantities are set, not added."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from graphdb import records
from graphdb.batches import batches, expiry, put_in, quantity, take_out, with_expiry
from graphdb.errors import TableError
from graphdb.graph import Graph, Node
from graphdb.language import GOODS, PERSON, PLACE, PRIORITIES, PROJECT, STATUSES, TASK, THING
from graphdb.russian.dates import iso, parse_moment
from graphdb.russian.lexicon import PIECES
from graphdb.russian.numbers import parse_amount, parse_money, plain, stored_unit
from graphdb.russian.repeats import parse_repeat
from graphdb.russian.words import fold
from graphdb.syntax import literal
from graphdb.tables import columns_of

Cells = dict[str, Any]
LONGEST_CELL = 2_000


def load_rows(graph: Graph, table: str, rows: Iterable[Mapping[str, Any]], now: datetime) -> None:
    """A row with a stored key updates it, column by column. Raises TableError, naming the row and column."""
    loader, number = _Loader(graph), 0
    columns, keys = columns_of(table)
    try:
        for number, row in enumerate(rows, 1):  # noqa: B007 - the handler names the row
            cells = _cells(row, columns, now)
            if missing := [key for key in keys if cells.get(key) is None]:
                if any(value is not None for value in cells.values()):
                    raise TableError(f"не заполнен столбец «{missing[0]}»")
                continue
            getattr(loader, table)(cells)
        number = 0
        loader.nest()
    except TableError as error:
        raise TableError(f"{table}, строка {number}: {error}" if number else f"{table}: {error}") from None


def _cells(row: Mapping[str, Any], columns: tuple[str, ...], now: datetime) -> Cells:
    cells: Cells = {}
    for key, value in row.items():
        column = fold(str(key)).replace(" ", "_")
        if column not in columns:
            raise TableError(f"нет столбца «{literal(str(key))}»; есть {', '.join(columns)}")
        try:
            text = "" if value is None else _text(value)
            cells[column] = (_READERS[column](text, now) if column in _READERS else text) if text else None
        except ValueError:
            text = "?"
        if len(text) > LONGEST_CELL:
            raise TableError(f"в столбце «{column}» больше {LONGEST_CELL} знаков")
        if text and cells.get(column) is None:
            raise TableError(f"в столбце «{column}» непонятное значение {value!r}")
    return cells


def _text(value: Any) -> str:
    if isinstance(value, datetime):
        return iso(value).removesuffix("T00:00")
    if isinstance(value, float) and abs(value) < 1e30:
        return plain(round(Decimal(value), 6)) if abs(value) < 1e12 else literal(value)
    return value.isoformat() if isinstance(value, date) else literal(value)


def _number(text: str, _: datetime) -> Decimal | None:
    amount = None if text.startswith("-") else parse_amount(text)
    return amount.value if amount and amount.unit is None else None


def _day(text: str, now: datetime) -> str | None:
    return parse_moment(text, now) if re.search(r"\d", text) and not text.isdigit() else None


def _one_of(words: tuple[str, ...]) -> Callable[[str, datetime], str | None]:
    return lambda text, _: fold(text) if fold(text) in words else None


_READERS: dict[str, Callable[[str, datetime], Any]] = {
    "количество": _number,
    "минимум": _number,
    "цена": lambda text, _: None if text.startswith("-") else parse_money(text),
    "единица": lambda text, _: stored_unit(text),
    "годен_до": _day,
    "срок": _day,
    "статус": _one_of(STATUSES),
    "приоритет": _one_of(PRIORITIES),
    "повтор": lambda text, _: parse_repeat(text),
}


def _given(cells: Cells, *columns: str) -> Cells:
    chosen = {column: cells[column] for column in columns if column in cells}
    return {column: plain(value) if isinstance(value, Decimal) else value for column, value in chosen.items()}


class _Loader:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._loaded: set[int] = set()
        self._parents: list[tuple[Node, str]] = []

    def _link(self, kind: str, name: str | None) -> int | None:
        return self._only(kind, name).id if name else None

    def _only(self, kind: str, name: str) -> Node:
        found = (
            records.named(self._graph, kind, name)
            or (kind == PLACE and records.places_by_path(self._graph, name))
            or []
        )
        if len(found) > 1:
            raise TableError(f"название «{name}» носят несколько мест: напишите «внешнее место / {name}»")
        return found[0] if found else self._graph.create(kind, name)

    def places(self, cells: Cells) -> None:
        graph, outer = self._graph, self._link(PLACE, cells.get("внутри"))
        same = records.named(graph, PLACE, cells["имя"])
        fitting = [place for place in same if "внутри" not in cells or place.links.get("внутри") == outer]
        unplaced = [place for place in same if "внутри" not in place.links and place.id not in self._loaded]
        place = next(iter(fitting + unplaced), None) or graph.create(PLACE, cells["имя"])
        if outer is not None:
            if records.would_loop(graph, place, graph[outer], "внутри"):
                raise TableError(f"место «{place.name}» оказалось бы внутри самого себя")
            graph.update(place, links={"внутри": outer})
        self._loaded.add(place.id)

    def people(self, cells: Cells) -> None:
        records.ensure(self._graph, PERSON, cells["имя"])

    def projects(self, cells: Cells) -> None:
        records.ensure(self._graph, PROJECT, cells["имя"])

    def stock(self, cells: Cells) -> None:
        graph, sku = self._graph, cells.get("артикул")
        same = records.named(graph, GOODS, cells["имя"])
        fitting = [goods for goods in same if goods.values.get("артикул") == sku]
        fitting = fitting or [goods for goods in same if sku is None or "артикул" not in goods.values]
        if len(fitting) > 1:
            raise TableError(f"товаров «{cells['имя']}» несколько: укажите артикул")
        # The goods' own columns may be filled in on only one of its rows.
        own = {column: value for column, value in _given(cells, "цена", "артикул").items() if value is not None}
        goods = graph.update(fitting[0], own) if fitting else graph.create(GOODS, cells["имя"], own)
        place = self._only(PLACE, cells["место"])
        row = records.row_at(graph, goods, place) or records.new_row(
            graph, goods, place, cells.get("единица") or PIECES
        )
        amount, day = cells.get("количество") or Decimal(0), cells.get("годен_до")
        if row.id in self._loaded:  # the same goods and place again: one more batch
            if (cells.get("единица") or row.values["единица"]) != row.values["единица"]:
                raise TableError(f"«{goods.name}» уже встречался в этом месте с другой единицей")
            put_in(graph, row, amount, {day[:10]: amount} if day else {})
            return
        self._loaded.add(row.id)
        if "количество" in cells and amount < quantity(row):
            take_out(graph, row, quantity(row) - amount)
        values = _given(cells, "минимум") | {"единица": cells.get("единица") or row.values["единица"]}
        row = graph.update(row, values | ({"количество": plain(amount)} if "количество" in cells else {}))
        if "годен_до" in cells and (day != expiry(row) or len(batches(row)) == 1):
            graph.update(row, {"партии": with_expiry(row, day and day[:10])})

    def tasks(self, cells: Cells) -> None:
        graph = self._graph
        values = _given(cells, "статус", "раздел", "срок", "приоритет", "описание", "повтор")
        values = {key: value for key, value in values.items() if value or key not in ("статус", "приоритет")}
        kinds = {"проект": PROJECT, "исполнитель": PERSON}
        links = {column: self._link(kind, cells[column]) for column, kind in kinds.items() if column in cells}
        same = [
            task
            for task in records.named(graph, TASK, cells["имя"])
            if task.id not in self._loaded and task.links.get("проект") == links.get("проект", task.links.get("проект"))
        ]
        same.sort(key=lambda task: str(task.values["номер"]) != cells.get("номер"))
        task = graph.update(same[0], values, links) if same else records.new_task(graph, cells["имя"], values, links)
        self._loaded.add(task.id)
        if cells.get("родитель"):
            self._parents.append((task, cells["родитель"]))

    def nest(self) -> None:
        """Parents are linked last, since one may come after its subtask."""
        for task, title in self._parents:
            parents = [parent for parent in records.named(self._graph, TASK, title) if parent.id != task.id]
            parents.sort(key=lambda parent: parent.links.get("проект") != task.links.get("проект"))
            if not parents or records.would_loop(self._graph, task, parents[0], "родитель"):
                raise TableError(f"задача «{title}» не может быть родителем задачи «{task.name}»")
            self._graph.update(task, links={"родитель": parents[0].id})

    def facts(self, cells: Cells) -> None:
        graph, text = self._graph, cells["значение"]
        owner = records.any_named(graph, cells["объект"]) or graph.create(THING, cells["объект"])
        if all(records.fact_value(graph, fact) != text for fact in records.facts_of(graph, owner, cells["свойство"])):
            records.add_fact(graph, owner, cells["свойство"], text, records.any_named(graph, text))
