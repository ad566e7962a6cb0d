"""Filling a frame's slots from a world."""

import re
from dataclasses import dataclass
from functools import cached_property

from graphdb.russian.inflection import inflect, inflect_person
from parser.frames import Slot
from parser.russian.corpus import amounts, mentions
from parser.russian.corpus.amounts import Goods
from parser.russian.corpus.mentions import Words
from parser.russian.corpus.wordlists import phrase, rows, verbs
from parser.russian.corpus.world import World

_CASES = {"": "nomn", "nom": "nomn", "gen": "gent", "dat": "datv", "acc": "accs", "ins": "ablt", "loc": "loct"}
_PHRASES = ("due", "shift", "repeat", "expiry", "when", "period", "span", "sku")
_VALUES = ("phone", "address", "email", "code", "hours", "day")
_ROLES = {"one": "item", "of": "thing", **dict.fromkeys(_VALUES, "value")}
_LISTABLE = ("receive", "return", "sell", "issue", "writeoff", "recount", "move")
# Intents whose names are often new to the database.
_INTRODUCING = ("receive", "recount", "fact.set", "fact.add", "task.create", "plan")


class Unsayable(Exception):
    """The chosen word has no such form. Another draw will do."""


@dataclass(slots=True)
class Piece:
    text: str
    role: str = ""
    """Empty for words that the program does not copy. After "!" the text is a constant and is not said."""
    entry: int = 0
    """Which entry of a list this is. Those after the first become statements of their own."""


class Filler:
    """Fills the slots of one statement, which share their goods and their fact."""

    def __init__(self, world: World, intent: str, lists: bool = False, counted_apart: bool = False) -> None:
        """`lists` allows several goods where one is asked for. `counted_apart` says that the frame has an amount."""
        self._counted_apart = counted_apart
        self.world, self.rng, self.intent, self._lists = world, world.rng, intent, lists
        self._stored = 0.55 if intent in _INTRODUCING else 0.9

    def fill(self, slot: Slot) -> list[Piece]:
        if slot.mark == "!":
            return [Piece(slot.text, f"!{slot.role}")]
        if slot.mark == "<":
            return [Piece(self._verb(slot))]
        role = "" if slot.role == "_" else _ROLES.get(slot.role, slot.role)
        if slot.text:
            return [Piece(self.rng.choice(slot.text.split("|")), role)]
        if slot.name in ("goods", "count", "entry"):
            pieces = self._entries() if slot.name == "entry" else self._counted(slot)
            return pieces if role else [Piece(piece.text) for piece in pieces if "!" not in piece.role]
        words = self._words(slot.name, slot.form)
        if not words:
            raise Unsayable
        return [Piece(text, role if copied else "") for text, copied in _as_words(words)]

    def _verb(self, slot: Slot) -> str:
        listed = verbs(slot.name, self.world.split)
        for _ in range(20):
            # Each class lists its commonest verbs first.
            verb = self.rng.choice(listed[:6] if self.rng.random() < 0.3 else listed)
            if form := mentions.verb_form(self.rng, verb, slot.form):
                return form
        raise Unsayable

    def _any_goods(self, countable: bool = False) -> Goods:
        while True:
            goods = self.world.pick(self.world.goods, self.world.new_goods, self._stored)
            if goods.countable or not countable:
                return mentions.goods_mention(self.rng, goods)

    @cached_property
    def _goods(self) -> Goods:
        return self._any_goods()

    @cached_property
    def _fact(self) -> tuple[str, str, str, str]:
        """Object, property, value, and the sort of object."""
        world = self.world
        if world.facts and self.rng.random() < (0.3 if self.intent in _INTRODUCING else 0.8):
            return self.rng.choice(world.facts)
        sort = world.any_sort()
        name, examples = world.new_property(sort)
        return world.owner(sort, 0.6), name, world.value(examples), sort

    def _counted(self, slot: Slot) -> list[Piece]:
        case = _CASES[slot.form or "acc"]
        if slot.name == "count":
            amount, name = amounts.before_goods(self.rng, self._goods, case)
            return [Piece(amount, "n"), Piece(name, "item")]
        several = self._lists and self.intent in _LISTABLE and self.rng.random() < 0.13
        count = self.rng.choice([2, 2, 2, 2, 3, 3, 4, 5]) if several else 1
        pieces, spoken = [], self.rng.random() < 0.12
        for entry in range(count):
            goods = self._any_goods() if entry else self._goods
            words = amounts.with_goods(self.rng, goods, case, several)
            if several and spoken:  # dictated, with no commas: only the order tells the entries apart
                words = list(zip(amounts.before_goods(self.rng, goods, case), ("n", "item"), strict=True))
            if entry and not (spoken and entry < count - 1):
                pieces.append(Piece(phrase("and" if entry == count - 1 else "comma", self.rng), "+"))
            pieces += [Piece(text, role, entry) for text, role in words]
        return pieces

    def _entries(self) -> list[Piece]:
        count, pieces = self.rng.choice([1, 1, 1, 2, 2, 3]) if self._lists else 1, []
        for entry in range(count):
            goods = self.world.pick(self.world.goods, self.world.new_goods, 0.4)
            text = self.rng.choice([goods.form("accs"), goods.form("accs"), inflect(goods.name, "accs")])
            if self.rng.random() < 0.12:
                text = " ".join(amounts.before_goods(self.rng, goods, "accs"))
            if entry:
                pieces.append(Piece("и" if entry == count - 1 and self.rng.random() < 0.8 else ",", "+"))
            pieces.append(Piece(text, "entry", entry))
        return pieces

    def _words(self, slot: str, form: str) -> str | Words | None:
        rng, world, name = self.rng, self.world, slot.rstrip("2")
        if name in _PHRASES or name in _VALUES:
            return phrase(f"{name}_{form}" if form else name, rng)
        if name in ("title", "task", "parent", "topic"):
            return self._task(name, form)
        if form not in _CASES:
            raise ValueError(f"no form {form} of {name}")
        case = _CASES[form]
        if name in ("item", "one", "n", "minimum", "size", "unit", "price", "total", "number", "choice"):
            return self._stock(slot, case)
        if name in ("at", "to", "from", "place", "newplace"):
            place = world.pick(world.places, world.new_place, 0.05 if name == "newplace" else 0.88)
            return mentions.place_mention(rng, place, case if "place" in name else name)
        if name in ("person", "who", "newperson"):
            person = world.pick(world.people, world.new_person, 0.05 if name == "newperson" else 0.8)
            return mentions.person_mention(rng, person, case)
        if name in ("thing", "of", "prop", "value"):
            return self._about(slot, case)
        if name == "newitem":
            return inflect(world.new_goods().name, case)
        if name == "reason":
            suited = [row[0] for row in rows("reasons") if row[1] == self.intent]
            return rng.choice(suited or [row[0] for row in rows("reasons")])
        stored, listing = {
            "firm": (world.firms, "firms"), "project": (world.projects, "projects"), "list": (world.lists, "lists"),
            "section": (world.sections, "sections"), "newproject": ([], "projects"), "alias": ([], "aliases"),
            "text": ([], "descriptions"),
        }.get(name, ([], ""))  # fmt: skip
        if not listing:
            raise ValueError(f"no slot {name}")
        text = world.pick(stored, lambda: world.word(listing), 0.75)
        return inflect(text, case) if form else text

    def _stock(self, slot: str, case: str) -> str:
        rng = self.rng
        if slot in ("item", "item2"):
            goods = self._goods if slot == "item" else self._any_goods()
            # In a movement a singular with no amount means one, and the frame would have to say so.
            luck = 1 if self.intent in _LISTABLE and not self._counted_apart and goods.countable else rng.random()
            return goods.name if luck < 0.08 else inflect(goods.name, case) if luck < 0.2 else goods.form(case)
        if slot.startswith("one"):
            return inflect(self._any_goods(countable=True).name, case)
        if slot == "unit":
            return inflect(rng.choice(amounts.PACKS), case)
        if slot.startswith(("price", "total")):
            return phrase("price", rng)
        if slot == "number":
            return str(rng.randint(1, 300))
        if slot == "choice":
            return phrase("choice", rng) if rng.random() < 0.5 else self._goods.form("nomn").split()[-1]
        return amounts.alone(rng, self._goods, "gent" if case == "gent" else "accs")

    def _about(self, slot: str, case: str) -> str | Words:
        owner, name, value, sort = self._fact
        if slot == "prop2":
            return inflect(self.world.new_property("firm")[0], case)
        if slot == "prop":
            return inflect(name, case)
        if slot.startswith("value"):
            return value
        case = "gent" if slot == "of" else case
        person = next((person for person in self.world.people if person.name == owner), None)
        text = mentions.person_mention(self.rng, person, case) if person else (
            inflect_person(owner, case) if sort == "person"
            else inflect(owner, case, "plur" if sort == "item" and self.rng.random() < 0.6 else None)
        )  # fmt: skip
        opening = self.rng.choice(["от", "от", "", "для"]) if slot == "of" and sort in ("object", "place") else ""
        return [(opening, ""), (text, "=")]

    def _task(self, name: str, form: str) -> str | Words | None:
        rng, world = self.rng, self.world
        task = world.pick(world.tasks, world.new_task, 0.04 if name == "title" else 0.97)
        if name == "title":
            form = form or ("inf" if rng.random() < 0.82 else "nom")
            if form == "noun" or form in _CASES:
                return inflect(task.noun if rng.random() < 0.6 else world.word("events"), _CASES.get(form, "nomn"))
            return mentions.conjugated_title(rng, task, form, whole=True)
        if name == "topic":
            return inflect(task.key, _CASES[form])
        if form in _CASES:
            return mentions.task_mention(rng, task, _CASES[form], may_be_pronoun=name == "task")
        if form == "key" and world.entries and rng.random() < 0.6:
            return inflect(rng.choice(world.entries).name, "accs")
        plain = {"title": task.title, "key": task.key, "number": str(rng.randint(1, 40))}
        return plain.get(form) or mentions.conjugated_title(rng, task, form, whole=False)

    def fill_text(self, pattern: str) -> str:
        """A line of a word list with its placeholders filled. The same placeholder is the same thing."""
        seeds: dict[str, float] = {}

        def filled(found: re.Match[str]) -> str:
            resume = self.rng.random()
            self.rng.seed(seeds.setdefault(found[1], resume))
            pieces = self.fill(Slot(found[1], found[2] or "", found[1], "", ""))
            self.rng.seed(resume + 1)
            return " ".join(piece.text for piece in pieces if piece.text)

        return re.sub(r"\{(\w+)(?::(\w+))?\}", filled, pattern)


def _as_words(words: str | Words) -> Words:
    return [(words, "=")] if isinstance(words, str) else words
