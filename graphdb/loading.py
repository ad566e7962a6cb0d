"""Rows of a table into the graph. Names are taken exactly as given, and quantities are set, not added."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from graphdb import records
from graphdb.batches import batches, expiry, quantity, stored, take_out, with_expiry
from graphdb.cells import Cells, RowError, for_each_row, given
from graphdb.errors import TableError
from graphdb.graph import Graph, Node
from graphdb.language import GOODS, PERSON, PLACE, PROJECT, ROW, TASK, THING
from graphdb.russian.lexicon import PIECES
from graphdb.russian.numbers import plain


def load_rows(graph: Graph, table: str, rows: Iterable[Mapping[str, Any]], now: datetime) -> list[int]:
    """A row with a stored key updates it, column by column. Gives the id of each row's node. Raises TableError."""
    loader, ids = _Loader(graph), []

    def take(cells: Cells, number: int) -> None:
        loader.number = number
        ids.append(getattr(loader, table)(cells).id)

    for_each_row(table, rows, now, take)
    loader.count()
    loader.nest()
    return ids


def place_named(graph: Graph, name: str) -> Node:
    """The place that a table calls so, made if need be."""
    found = records.named(graph, PLACE, name) or records.places_by_path(graph, name)
    # Of places that share a name, a table gives the bare name only to the one that is inside no other.
    found = [place for place in found if "внутри" not in place.links] or found
    if len(found) > 1:
        raise TableError(f"название «{name}» носят несколько мест: напишите «внешнее место / {name}»")
    return found[0] if found else graph.create(PLACE, name)


def goods_named(graph: Graph, name: str, sku: str | None, last_stored: int) -> Node | None:
    """The goods that a row means. Nodes up to `last_stored` were there before its table."""
    same = [(goods, goods.values.get("артикул")) for goods in records.named(graph, GOODS, name)]
    fitting = (
        [goods for goods, own in same if own == sku]
        # Excel drops the leading zeros of a CSV file that is saved again.
        or [goods for goods, own in same if own and own.lstrip("0") == sku and goods.id <= last_stored]
        or [goods for goods, own in same if sku is None or own is None]
    )
    if len(fitting) > 1:
        raise TableError(f"товаров «{name}» несколько: укажите артикул")
    return fitting[0] if fitting else None


@dataclass(slots=True)
class _Count:
    """What the table says of one row of stock. It may list the row again, as one more batch."""

    dated: bool
    amount: Decimal | None
    parts: list[tuple[str | None, Decimal]] = field(default_factory=list)


class _Loader:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._last_stored = graph, graph.counters.get("node", 0)
        self.number = 0
        """Of the row in hand."""
        self._loaded: dict[int, int] = {}
        """The row that each place or task came from."""
        self._counts: dict[int, _Count] = {}
        self._numbered: dict[str, int] = {}
        """Tasks by their numbers in the table, which need not be the stored ones."""
        self._parents: list[tuple[Node, str]] = []

    def places(self, cells: Cells) -> Node:
        graph = self._graph
        outer = place_named(graph, cells["внутри"]).id if cells.get("внутри") else None
        same = records.named(graph, PLACE, cells["имя"])
        fitting = [place for place in same if "внутри" not in cells or place.links.get("внутри") == outer]
        unplaced = [place for place in same if "внутри" not in place.links and place.id not in self._loaded]
        place = next(iter(fitting + unplaced), None) or graph.create(PLACE, cells["имя"])
        if outer is not None:
            if records.would_loop(graph, place, graph[outer], "внутри"):
                raise TableError(f"место «{place.name}» оказалось бы внутри самого себя")
            graph.update(place, links={"внутри": outer})
        self._loaded[place.id] = self.number
        return place

    def people(self, cells: Cells) -> Node:
        return records.ensure(self._graph, PERSON, cells["имя"])

    def projects(self, cells: Cells) -> Node:
        return records.ensure(self._graph, PROJECT, cells["имя"])

    def _goods(self, cells: Cells) -> Node:
        # The goods' own columns may be filled in on only one of its rows.
        own = {column: value for column, value in given(cells, "артикул", "цена").items() if value is not None}
        goods = goods_named(self._graph, cells["имя"], cells.get("артикул"), self._last_stored)
        if goods is None:
            return self._graph.create(GOODS, cells["имя"], own)
        if "артикул" in goods.values:
            own.pop("артикул", None)
        return self._updated(goods, own)

    def _updated(self, node: Node, values: Cells) -> Node:
        differs = any(node.values.get(key) != (value or None) for key, value in values.items())
        return self._graph.update(node, values) if differs else node

    def stock(self, cells: Cells) -> Node:
        graph, goods, unit = self._graph, self._goods(cells), cells.get("единица")
        place = place_named(graph, cells["место"])
        row = records.row_at(graph, goods, place)
        amount, day = cells.get("количество") or Decimal(0), cells.get("годен_до")
        if row is None:  # written once and not remembered: large files are mostly such rows
            values = {
                "количество": plain(amount),
                "единица": unit or PIECES,
                "партии": day and stored({day[:10]: amount}),
            }
            return graph.create(ROW, "", values | given(cells, "минимум"), {GOODS: goods.id, PLACE: place.id})
        if row.id > self._last_stored and row.id not in self._counts:
            self._counts[row.id] = _Count(bool(expiry(row)), quantity(row), [(expiry(row), quantity(row))])
        if (count := self._counts.get(row.id)) is None:
            row = self._updated(row, given(cells, "минимум") | {"единица": unit or row.values["единица"]})
            count = self._counts[row.id] = _Count("годен_до" in cells, amount if "количество" in cells else None)
        elif unit not in (None, row.values["единица"]):
            raise TableError(f"«{goods.name}» уже встречался в этом месте с другой единицей")
        elif "количество" in cells:
            count.amount = (count.amount or 0) + amount
        count.dated |= "годен_до" in cells
        count.parts.append((day and day[:10], amount))
        return row

    def count(self) -> None:
        """Quantities are set last, when all the batches of each row are known."""
        graph = self._graph
        for row_id, count in self._counts.items():
            row, day, had = graph[row_id], count.parts[0][0], quantity(graph[row_id])
            if count.amount is not None:
                if count.amount < had:
                    take_out(graph, row, had - count.amount)
                row = self._updated(graph[row_id], {"количество": plain(count.amount)})
            if count.dated and len(count.parts) > 1 and count.amount is not None:
                dated: dict[str, Decimal] = {}
                for part_day, part in count.parts:
                    if part_day and part:
                        dated[part_day] = dated.get(part_day, 0) + part
                self._updated(row, {"партии": stored(dated)})
            # A table shows only the earliest date. While that is the stored one, the batches stay as they are.
            elif count.dated and (day != expiry(row) or (len(batches(row)) == 1 and quantity(row) != had)):
                graph.update(row, {"партии": with_expiry(row, day)})

    def tasks(self, cells: Cells) -> Node:
        graph, number = self._graph, cells.get("номер") or ""
        values = given(cells, "статус", "раздел", "срок", "приоритет", "описание", "повтор")
        values = {key: value for key, value in values.items() if value or key not in ("статус", "приоритет")}
        kinds = {"проект": PROJECT, "исполнитель": PERSON}
        links = {
            column: cells[column] and records.ensure(graph, kind, cells[column]).id
            for column, kind in kinds.items()
            if column in cells
        }
        same = [task for task in records.named(graph, TASK, cells["имя"]) if task.id not in self._loaded]
        same = [task for task in same if str(task.values["номер"]) == number] or [
            task for task in same if "проект" not in links or task.links.get("проект") == links["проект"]
        ]
        if same:
            task = graph.update(same[0], values, links | ({"родитель": None} if "родитель" in cells else {}))
        else:
            if re.fullmatch(r"[0-9]{1,9}", number):  # it keeps its number, unless that has been given out
                graph.counters["task"] = max(graph.counters.get("task", 0), int(number) - 1)
            task = records.new_task(graph, cells["имя"], values, links)
        self._loaded[task.id], self._numbered[number] = self.number, task.id
        if cells.get("родитель"):
            self._parents.append((task, cells["родитель"]))
        return task

    def _parent(self, task: Node, title: str) -> Node | None:
        """Of tasks that share the title: one in the same project, and then the nearest above in the table."""
        parents = [parent for parent in records.named(self._graph, TASK, title) if parent.id != task.id]
        if not parents and (found := re.fullmatch(r".+ \(№ ([0-9]+)\)", title)):
            return self._graph.get(self._numbered.get(found[1]))

        def distance(parent: Node) -> tuple[bool, float]:
            rows_up = self._loaded[task.id] - self._loaded.get(parent.id, self._loaded[task.id])
            return parent.links.get("проект") != task.links.get("проект"), rows_up if rows_up > 0 else float("inf")

        return min(parents, key=distance, default=None)

    def nest(self) -> None:
        """Parents are linked last, since one may come after its subtask."""
        for task, title in self._parents:
            parent = self._parent(task, title)
            if parent is None:
                raise RowError("tasks", self._loaded[task.id], f"в столбце «родитель» неизвестная задача «{title}»")
            if records.would_loop(self._graph, task, parent, "родитель"):
                cause = f"задача «{title}» не может быть родителем задачи «{task.name}»"
                raise RowError("tasks", self._loaded[task.id], cause)
            self._graph.update(task, links={"родитель": parent.id})

    def facts(self, cells: Cells) -> Node:
        graph, name, text = self._graph, cells["свойство"], cells["значение"]
        owner = records.any_named(graph, cells["объект"]) or graph.create(THING, cells["объект"])
        known = (fact for fact in records.facts_of(graph, owner, name) if records.fact_value(graph, fact) == text)
        return next(known, None) or records.add_fact(graph, owner, name, text, records.any_named(graph, text))
