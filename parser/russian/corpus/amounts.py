"""Amounts, alone and with their goods, as people say them."""

from dataclasses import dataclass
from decimal import Decimal
from random import Random

from graphdb.language import ONE
from graphdb.russian.inflection import counted, inflect
from graphdb.russian.lexicon import MEASURES, PIECES
from graphdb.russian.numbers import parse_amount
from graphdb.russian.words import parses
from parser.russian.corpus.wordlists import phrase

PACKS = ("коробка", "пачка", "упаковка", "ящик", "мешок", "банка", "бутылка", "рулон", "пакет", "канистра", "набор")
_SPOKEN_UNITS = {
    "шт": ("штука", "штука", "шт", "шт", "шт.", "единица", "штучка"),
    "кг": ("кг", "кг", "килограмм", "кило", "г", "грамм"),
    "г": ("г", "грамм", "гр", "кг"), "л": ("л", "литр", "литр", "мл"), "мл": ("мл", "миллилитр", "л"),
    "м": ("м", "метр", "метр", "см"), "уп": ("уп", "уп.", "упаковка", "упаковка", "упак", "пачка"),
}  # fmt: skip
_UNINFLECTED = frozenset(["шт", "шт.", "кг", "кило", "г", "гр", "л", "мл", "м", "см", "уп", "уп.", "упак"])


@dataclass(frozen=True, slots=True)
class Goods:
    name: str
    unit: str
    countable: bool

    def form(self, case: str) -> str:
        """With no amount, countable goods are in the plural."""
        return inflect(self.name, case, "plur" if self.countable else None)


def _number(rng: Random, measured: bool, case: str) -> tuple[str, Decimal]:
    """The words, and a value that the noun after them agrees with."""
    if case == "gent":
        return phrase(rng.choice(["digits", "digits", "number_gen"]), rng), Decimal(5)
    kinds = ["digits", "number_words", "number_nouns", "fraction", "fraction_words"]
    kind = rng.choices(kinds, [70, 22, 5, 22 if measured else 0.5, 7 if measured else 0.5])[0]
    text = phrase(kind, rng)
    amount = parse_amount(text)
    return text, Decimal(5) if kind == "number_nouns" or amount is None else amount.value


def _agreeing(number: str, noun: str, case: str) -> str:
    gender = parses(noun.split()[0])[0].tag.gender
    if gender == "femn":
        return number.replace("один", "одну" if case == "accs" else "одна") if number.endswith("один") else (
            f"{number[:-1]}е" if number.endswith("два") else number
        )  # fmt: skip
    return f"{number[:-4]}одно" if gender == "neut" and number.endswith("один") else number


def with_unit(rng: Random, unit: str, case: str = "accs") -> str:
    """«3 коробки», «2,5кг», «штук пять», «полкило», «пачку»."""
    word = rng.choice(_SPOKEN_UNITS.get(unit, (unit,)))
    number, value = _number(rng, unit in MEASURES, case)
    luck = rng.random()
    if word in _UNINFLECTED:
        return f"{number}{'' if luck < 0.25 and number[-1].isdigit() else ' '}{word.rstrip('.')}"
    if luck < 0.06:
        return f"{inflect(word, 'gent', 'plur')} {number}"
    if luck < 0.18 and unit != PIECES:
        return inflect(word, case) if luck < 0.15 else phrase("half", rng)
    return f"{_agreeing(number, word, case)} {counted(word, value, case)}"


def _unit_for(rng: Random, goods: Goods) -> str:
    return rng.choice(PACKS) if rng.random() < (0.3 if goods.unit == PIECES else 0.15) else goods.unit


def alone(rng: Random, goods: Goods, case: str = "accs") -> str:
    if rng.random() < (0.6 if goods.countable else 0.3):
        number, _ = _number(rng, goods.unit in MEASURES, case)
        return _agreeing(number, goods.name, case)
    return with_unit(rng, _unit_for(rng, goods), case)


def before_goods(rng: Random, goods: Goods, case: str) -> tuple[str, str]:
    """«5» and «красных маркеров», or «2 мешка» and «цемента»."""
    if rng.random() < (0.78 if goods.countable and goods.unit not in MEASURES else 0.12):
        number, value = _number(rng, False, case)
        name = counted(goods.name, value, case) if goods.countable else goods.form("gent")
        return _agreeing(number, goods.name, case), name
    return with_unit(rng, _unit_for(rng, goods), case), goods.form("gent")


def with_goods(rng: Random, goods: Goods, case: str, listed: bool) -> list[tuple[str, str]]:
    """Words with their roles, in any of the usual orders. A role that begins with "!" is a constant."""
    luck = rng.random()
    if luck < 0.13 and goods.countable and goods.unit not in MEASURES:
        single = inflect(goods.name, case)
        if parses(single.split()[0])[0].tag.number != "plur" or goods.form("nomn") != goods.name:
            return [(single, "item"), (ONE, "!n")]
    if 0.11 < luck < 0.19 and not listed:
        return [(goods.form(rng.choice([case, case, "gent"])), "item")]
    if luck < 0.78:
        amount, name = before_goods(rng, goods, case)
        return [(amount, "n"), (name, "item")]
    name = rng.choice([goods.form(case), goods.form("gent"), goods.form("gent"), goods.name])
    between = rng.choices(["", "-", "—", ",", ":", "x"], [30, 2, 2, 1, 1, 1])[0]
    # A bare number after a name that ends in one could not be read by a person either.
    amount = with_unit(rng, goods.unit, case) if name[-1].isdigit() else alone(rng, goods, case)
    return [(name, "item"), (between, ""), (amount, "n")]
