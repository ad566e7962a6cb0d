"""Random small databases, so that the parser's view of stored names is as noisy in training as in use."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from graphdb.graph import Graph
from graphdb.language import PRIORITIES, STATUSES
from graphdb.loading import load_rows
from graphdb.russian.inflection import inflect, nominative
from graphdb.russian.variants import first_names
from graphdb.russian.words import parses
from parser.russian.corpus.amounts import Goods
from parser.russian.corpus.wordlists import phrase, rows

T = TypeVar("T")
NOW = datetime(2027, 4, 14, 10, 0)


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    preposition: str


@dataclass(frozen=True, slots=True)
class Person:
    first: str
    last: str
    shorts: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()


@dataclass(frozen=True, slots=True)
class Task:
    title: str
    noun: str
    key: str
    imperfective: str


class World:
    """What is stored, and a supply of names that are not."""

    def __init__(self, rng: Random, split: str, fill: Callable[["World", str], str]) -> None:
        self.rng, self.split = rng, split
        size = rng.choices([0, 0.3, 1, 1.6], [12, 16, 55, 17])[0]

        def several(count: int, make: Callable[[], T]) -> list[T]:
            return list(dict.fromkeys(make() for _ in range(round(count * size))))

        # Neighbours in the list are of one trade and often share words, as in a real stock.
        self._trade = rng.randrange(len(rows("goods", split)))
        self.goods = several(16, self.new_goods)
        self.places = several(4, self.new_place)
        if self.places and rng.random() < 0.5 and all(place.name != "склад" for place in self.places):
            self.places[0] = Place("склад", "на")
        self.people = several(4, self.new_person)
        self.firms = several(3, lambda: self.word("firms"))
        self.objects = several(3, lambda: self.word("objects"))
        self.projects = several(3, lambda: self.word("projects"))
        self.lists = several(1, lambda: self.word("lists"))
        self.sections = several(3, lambda: self.word("sections"))
        self._fill = fill
        self.tasks = several(10, self.new_task)
        self.entries = several(2, self.new_goods)
        self.facts = several(8, self._new_fact)

    def word(self, listing: str) -> str:
        return self.rng.choice(rows(listing, self.split))[0]

    def pick(self, stored: list[T], make: Callable[[], T], chance: float) -> T:
        return self.rng.choice(stored) if stored and self.rng.random() < chance else make()

    def new_goods(self) -> Goods:
        rng, listed = self.rng, rows("goods", self.split)
        near = (self._trade + rng.randrange(40)) % len(listed)
        name, unit, kind = listed[near] if rng.random() < 0.6 else rng.choice(listed)
        if rng.random() < 0.18:
            name, unit, kind = rng.choice(rows("nouns", self.split))
        elif rng.random() < 0.08:  # a word that no dictionary has
            name = self.word("nouns")[: rng.randint(3, 5)] + self.word("nouns")[-rng.randint(3, 5) :]
        if rng.random() < 0.12:
            name = f"{self._adjective_for(name)} {name}".strip()
        if rng.random() < 0.05:
            name = f"{name} {self.word('firms') if rng.random() < 0.3 else phrase('brand', rng)}"
        elif rng.random() < 0.12:
            name = " ".join([name, *(phrase("catalogue", rng) for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 4, 6])))])
        elif rng.random() < 0.03:
            name = self.word("aliases")
        return Goods(name, unit, kind == "count")

    def _adjective_for(self, name: str) -> str:
        noun = parses(name.split()[0])[0].tag
        form = parses(self.word("adjectives"))[0].inflect(
            {"nomn", "plur" if noun.number == "plur" else noun.gender or "masc"}
        )
        return str(form.word) if form and noun.POS == "NOUN" else ""

    def new_place(self) -> Place:
        if self.rng.random() < 0.06:  # goods are kept in all sorts of things
            return Place(self.word("nouns"), self.rng.choice(["в", "в", "на"]))
        return Place(*self.rng.choice(rows("places", self.split)))

    def new_person(self) -> Person:
        first, gender, shorts = self.rng.choice(first_names())
        last = self.rng.choice(rows("surnames"))[gender == "f"] if self.rng.random() < 0.8 else ""
        return Person(first, last, tuple(shorts))

    def new_task(self) -> Task:
        listed = rows("tasks", self.split)
        row = self.rng.choice(listed)
        if self.rng.random() < 0.12:
            row = self.rng.choice([row for row in listed if "{" in row[0]] or listed)
        task = Task(*self._fill(self, "|".join(row)).split("|"))
        return self._recombined(task) if self.rng.random() < 0.5 else task

    def _recombined(self, task: Task) -> Task:
        """Another chore's verb, or another object. Otherwise the parser would learn the listed titles by heart."""
        rng, (verb, _, rest) = self.rng, task.title.partition(" ")
        if rng.random() < 0.4:
            title, _, _, imperfective = rng.choice(rows("tasks", self.split))
            return Task(f"{title.split()[0]} {rest}".strip(), task.key, task.key, imperfective)
        name = self.owner(rng.choice(["item", "item", "item", "place", "object"]), 0.3)
        where = f" {self._fill(self, rng.choice(['{at}', '{to}', 'для {person:gen}']))}" * (rng.random() < 0.2)
        title = f"{verb} {inflect(name, 'accs', rng.choice(['plur', None]))}{where}"
        return Task(title, f"{task.noun.split()[0]} {inflect(name, 'gent')}", name, task.imperfective)

    def new_property(self, owner: str) -> tuple[str, list[str]]:
        """A property that suits this sort of owner, with examples of its values. The list has the commonest first."""
        suited = [row for row in rows("properties") if owner in row[1]]
        name, _, values = self.rng.choice(suited[:12] if self.rng.random() < 0.35 else suited)
        return name, [value.strip() for value in values.split(";")]

    def owner(self, sort: str, chance: float) -> str:
        if sort == "item":
            return self.pick(self.goods, self.new_goods, chance).name
        if sort == "place":
            return self.pick(self.places, self.new_place, chance).name
        if sort == "person":
            return self.pick(self.people, self.new_person, chance).name
        stored, listing = (self.firms, "firms") if sort == "firm" else (self.objects, "objects")
        return self.pick(stored, lambda: self.word(listing), chance)

    def any_sort(self) -> str:
        return self.rng.choices(["item", "place", "person", "firm", "object"], [3, 1, 3, 4, 3])[0]

    def value(self, examples: list[str]) -> str:
        return self._fill(self, self.rng.choice(examples))

    def _new_fact(self) -> tuple[str, str, str, str]:
        sort = self.any_sort()
        name, examples = self.new_property(sort)
        if sort == "item" and self.rng.random() < 0.6:
            name, examples = "поставщик", ["{firm}"]
        return self.owner(sort, 1), name, self.value(examples), sort

    @cached_property
    def tables(self) -> dict[str, list[dict[str, Any]]]:
        rng = Random(self.rng.random())
        lists = [nominative(name) for name in self.lists]

        def maybe(values: list[Any]) -> Any:
            return rng.choice(values) if values and rng.random() < 0.6 else None

        stock = [
            {"имя": goods.name, "место": place.name, "количество": rng.randrange(1500), "единица": goods.unit}
            | {"цена": 10 * len(goods.name), "минимум": maybe([100, 700])}
            for goods in {goods.name: goods for goods in self.goods}.values()
            for place in rng.sample(self.places, min(len(self.places), rng.choice([1, 1, 1, 2])))
        ]
        tasks = [
            {"имя": task.title, "проект": maybe(self.projects), "раздел": maybe(self.sections)}
            | {"исполнитель": maybe([person.name for person in self.people]), "статус": maybe([*STATUSES])}
            | {"приоритет": maybe([*PRIORITIES]), "срок": maybe([NOW.date() + timedelta(days=rng.randint(-5, 20))])}
            for task in self.tasks
        ]
        return {
            "places": [{"имя": place.name} for place in self.places],
            "people": [{"имя": person.name} for person in self.people],
            "projects": [{"имя": name} for name in [*self.projects, *lists]],
            "stock": stock,
            "tasks": tasks + [{"имя": goods.name, "проект": maybe(lists)} for goods in self.entries],
            "facts": [{"объект": fact[0], "свойство": fact[1], "значение": fact[2]} for fact in self.facts],
        }

    @cached_property
    def graph(self) -> Graph:
        graph = Graph()
        for table, table_rows in self.tables.items():
            load_rows(graph, table, table_rows, NOW)
        graph.settle()
        return graph
