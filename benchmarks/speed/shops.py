"""The databases that are timed. They take a while to make, so they are kept for the day."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from graphdb import migrations
from graphdb.foreign import glossary
from parser.russian.corpus.wordlists import rows

USER = "Ольга Смирнова"
PEOPLE = (USER, *(f"{first} {last[0]}" for first in ("Пётр", "Олег") for last in rows("surnames")[:5]))
PLACES = ("подсобка", *(f"стеллаж {number}" for number in range(1, 20)))
_FIRMS = ("Ромашка", "Вектор", "Меридиан", "Прогресс", "Альянс")


@dataclass(frozen=True, slots=True)
class Goods:
    russian: str
    english: str
    chinese: str
    place: str


@dataclass(frozen=True)
class Shop:
    """Every row is other goods, with an артикул. Of a hundred, one is low, one has run out, and ten have a supplier."""

    rows: int
    tasks: int
    entries: int = 0
    """In the journal, each with a movement of stock, over the last two years."""

    @classmethod
    def of(cls, rows: int) -> "Shop":
        return cls(rows, max(rows // 10, 40), 10 * rows)

    @cached_property
    def goods(self) -> list[Goods]:
        counted = {row[0] for row in rows("goods") if row[1:] == ("шт", "count")}
        entries = (entry for entry in glossary.load().entries if entry.russian[0] in counted)
        kinds = list({entry.russian[0]: entry for entry in entries}.values())
        rng, found = Random(self.rows), []
        for index in rng.sample(range(max(self.rows, 100_000)), self.rows):
            kind, model = kinds[index % len(kinds)], f"K{100 + index // len(kinds)}"
            names = (f"{spellings[0]} {model}" for spellings in (kind.russian, kind.english, kind.chinese))
            found.append(Goods(next(names), next(names), next(names), rng.choice(PLACES)))
        return found

    @cached_property
    def titles(self) -> list[str]:
        chores = [row[0] for row in rows("tasks") if "{" not in row[0]]
        return [f"{chores[index % len(chores)]} {1000 + index // len(chores)}" for index in range(self.tasks)]

    def stock(self) -> Iterator[dict[str, Any]]:
        rng = Random(0)
        for index, goods in enumerate(self.goods):
            yield {
                "имя": goods.russian,
                "место": goods.place,
                "количество": {98: 3, 99: 0}.get(index % 100, rng.randrange(100, 900)),
                "минимум": 10 if index % 4 == 2 else None,
                "цена": rng.randrange(20, 9000),
                "артикул": f"{index:07}",
                "годен_до": _day(rng.randrange(700)) if index % 10 == 5 else None,
            }

    def _tasks(self) -> Iterator[dict[str, Any]]:
        rng = Random(0)
        for title in self.titles:
            yield {"имя": title, "исполнитель": rng.choice(PEOPLE), "срок": _day(rng.randrange(-10, 300))}

    def _facts(self) -> Iterator[dict[str, Any]]:
        for index, goods in enumerate(self.goods[::10]):
            yield {"объект": goods.russian, "свойство": "поставщик", "значение": _FIRMS[index % len(_FIRMS)]}

    def _make(self, path: Path) -> None:
        from benchmarks.speed.history import add_history
        from graphdb.database import Database

        with closing(Database(path, USER)) as database:
            for table, content in (("stock", self.stock), ("tasks", self._tasks), ("facts", self._facts)):
                database.load(table, content())
            add_history(database, self.entries, PEOPLE)

    def copy(self, cache: Path, target: Path) -> None:
        """Its dates count from today, so yesterday's database is made anew."""
        stem = f"{self.rows}-{self.tasks}-{self.entries}"
        kept = cache / f"{stem}-{migrations.REVISIONS[-1]}-{date.today()}.db"
        if not kept.exists():
            cache.mkdir(parents=True, exist_ok=True)
            for stale in cache.glob(f"{stem}-*"):
                stale.unlink()
            self._make(draft := kept.with_suffix(".draft"))
            draft.rename(kept)
        shutil.copy(kept, target)
        with target.open("rb+") as file:  # or the first commits would wait for the whole copy to reach the disk
            os.fsync(file.fileno())


def _day(ahead: int) -> str:
    return (date.today() + timedelta(days=ahead)).isoformat()
