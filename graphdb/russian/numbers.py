"""Numbers, amounts and sums of money, in digits or in words."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from graphdb.russian import lexicon
from graphdb.russian.words import fold, folded_words, is_russian, lemmas, misspelt

T = TypeVar("T")
# With these limits every sum and product of stored numbers is exact in Decimal's 28 digits or near it.
LARGEST = Decimal(10) ** 12
MOST_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    unit: str | None = None
    counted: bool = True
    """False when the words held no number, as in «коробку» or «пару»."""


def look_up(word: str, table: Mapping[str, T]) -> T | None:
    """A word's entry under any of its lemmas, forgiving one wrong letter in a long word."""
    for lemma in lemmas(word):
        if lemma in table:
            return table[lemma]
    near = {table[key] for key in misspelt(word, table.keys())} if len(word) >= 5 and is_russian(word) else set()
    return near.pop() if len(near) == 1 else None


def among(word: str, words: Collection[str]) -> bool:
    return any(lemma in words for lemma in lemmas(word))


@lru_cache(maxsize=5_000)
def unit_of(word: str) -> str | None:
    return look_up(word, lexicon.UNITS)


@lru_cache(maxsize=5_000)
def _cardinal(word: str) -> int | None:
    return None if among(word, lexicon.ORDINALS) and word != "сорока" else look_up(word, lexicon.CARDINALS)


@lru_cache(maxsize=5_000)
def ordinal(word: str) -> int | None:
    """2 for «вторую» or «2-ю»."""
    if found := re.fullmatch(r"([0-9]{1,4})-[а-я]{1,3}", word):
        return int(found[1])
    return None if among(word, lexicon.CARDINALS) else look_up(word, lexicon.ORDINALS)


def _digits(word: str) -> Decimal | None:
    if found := re.fullmatch(r"[xх]?([0-9]{1,18}(?:[.,][0-9]{1,18})?)(?:-(?:х|ти|ми|ух|ех))?", word):
        return Decimal(found[1].replace(",", "."))
    if found := re.fullmatch(r"([0-9]{1,3})/(2|4|5|8|10)", word):
        return Decimal(found[1]) / Decimal(found[2])
    return None


def is_number(word: str) -> bool:
    return _digits(word) is not None or read_number(split_halves([word]), 0) is not None


def split_halves(words: Sequence[str]) -> list[str]:
    """«полкило» and «пол-литра» as two words."""
    result = []
    for word in words:
        rest = word[3:].lstrip("-")
        glued = word.startswith("пол") and len(rest) > 2 and (unit_of(rest) or rest in ("года", "часа", "месяца"))
        result += ["пол", rest] if glued else [word]
    return result


def _read_group(words: Sequence[str], at: int) -> tuple[Decimal, int] | None:
    """A number with no multiplier: «1 200», «сто двадцать пять», «полтора»."""
    if at >= len(words):
        return None
    if (value := _digits(words[at])) is not None:
        grouped = words[at].isdigit() and len(words[at]) <= 3
        at += 1
        while grouped and at < len(words) and re.fullmatch(r"[0-9]{3}([.,][0-9]+)?", words[at]):
            value, grouped, at = value * 1000 + Decimal(words[at].replace(",", ".")), words[at].isdigit(), at + 1
        return value, at
    if words[at] != "поле" and (fraction := look_up(words[at], lexicon.FRACTIONS)) is not None:
        return fraction, at + 1
    start, total, room = at, 0, 1000
    while at < len(words) and (part := _cardinal(words[at])) is not None and part < room:
        total, at = total + part, at + 1
        room = 100 if part >= 100 else 10 if part >= 20 else 0
    return (Decimal(total), at) if at > start else None


def _read_fraction(words: Sequence[str], value: Decimal, at: int) -> tuple[Decimal, int]:
    """What may follow a whole number: «с половиной», «четверти», «целых пять десятых»."""
    rest = words[at:]
    if len(rest) > 1 and rest[0] == "с" and (fraction := look_up(rest[1], lexicon.FRACTIONS)):
        return value + fraction, at + 2
    if rest and rest[0] in ("четверти", "четверть") and value < 4:
        return value / 4, at + 1
    if rest and among(rest[0], lexicon.DECIMAL_POINTS) and (part := _read_group(words, at + 1)):
        digits, end = part
        places = look_up(words[end], lexicon.DECIMAL_PLACES) if end < len(words) else None
        written = words[at + 1] if words[at + 1].isdigit() else str(digits)
        return value + digits / (places or 10 ** len(written)), end + (places is not None)
    return value, at


def read_number(words: Sequence[str], at: int) -> tuple[Decimal, int] | None:
    """The number that starts at a word, and the position after it."""
    start, total, last_scale = at, Decimal(0), LARGEST
    while at < len(words):
        group = _read_group(words, at)
        if group is None and at == start and among(words[at], lexicon.COUPLE):
            group = Decimal(2), at + 1
        value, end = _read_fraction(words, *group) if group else (Decimal(1), at)
        scale = look_up(words[end], lexicon.MULTIPLIERS) if end < len(words) else None
        if scale is None or scale >= last_scale:
            if group and value < last_scale * (1 if at > start else LARGEST):
                total, at = total + value, end
            break
        total, at, last_scale = total + value * scale, end + 1, Decimal(scale)
    return (total, at) if at > start else None


def _in_range(value: Decimal) -> bool:
    return value < LARGEST and value == round(value, MOST_DECIMALS)


def convert(value: Decimal, unit: str, target: str) -> Decimal | None:
    """The value in another unit, if that is the same one or measures the same thing."""
    if unit == target:
        return value
    source, goal = lexicon.MEASURES.get(unit), lexicon.MEASURES.get(target)
    return value * source[1] / goal[1] if source and goal and source[0] == goal[0] else None


def _amount_words(text: str) -> list[str]:
    """«,5» is 0,5 and «2к» is 2000. A mark between two numbers stays, so that «2, 300» is not read as 2300."""
    text = re.sub(r"(?<=\d)[кk]\b", " тыс", re.sub(r"(?<![\w.,])([.,]\d)", r"0\1", fold(text)))
    words = folded_words(text)
    return [
        word
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if word not in lexicon.AMOUNT_FILLERS or (before[-1:].isdigit() and after[:1].isdigit())
    ]


def parse_amount(text: str) -> Amount | None:
    """«5», «две коробки», «штук пять», «2 кг 300 г». None unless every word is accounted for."""
    words = split_halves(_amount_words(text))
    if not words:
        return None
    leading = unit_of(words[0])
    if leading and len(words) == 1:
        return Amount(Decimal(1), leading, counted=False)
    number = read_number(words, 0)
    if leading and (number is None or (number[1] == 1 and not unit_of(words[1]))):
        number = read_number(words, 1)
        fits = number is not None and number[1] == len(words) and _in_range(number[0])
        return Amount(number[0], leading) if number and fits else None
    if number is None or not _in_range(number[0]):
        return None
    value, at = number
    if at == len(words):
        return Amount(value)
    unit = unit_of(words[at])
    if unit is None or at + 1 == len(words):
        return Amount(value, unit) if unit else None
    if words[at + 1 :] == ["с", "половиной"]:
        return Amount(value + Decimal("0.5"), unit)
    rest = parse_amount(" ".join(words[at + 1 :]))
    extra = convert(rest.value, rest.unit, unit) if rest and rest.unit and rest.counted else None
    return Amount(value + extra, unit) if extra is not None and extra < 1 else None


def parse_money(text: str) -> Decimal | None:
    """«350», «1 200 руб», «полторы тысячи», «1,5к», «12 рублей 50 копеек»."""
    words = _amount_words(text)
    if words and among(words[0], lexicon.ROUBLES):
        words = words[1:]
    number = read_number(words, 0)
    if number is None:
        return None
    value, at = number
    if at < len(words) and among(words[at], lexicon.ROUBLES):
        at += 1
        if (kopecks := read_number(words, at)) and kopecks[0] < 100:
            value, at = value + kopecks[0] / 100, kopecks[1]
            at += at < len(words) and among(words[at], lexicon.KOPECKS)
    return value if at == len(words) and _in_range(value) else None


def hyphenated(text: str) -> str:
    """«3й» and «15 го» as «3-й» and «15-го»."""
    return re.sub(r"(?<=\d)(?:[ыои]?й|[аь]?я|[оь]?е|[уь]?ю| ?(?:о?го|о?му))\b", "-й", fold(text))


def parse_position(text: str) -> int | None:
    """«вторую» is 2 and «последнюю» is -1."""
    words = folded_words(hyphenated(text))
    if len(words) == 1 and among(words[0], lexicon.LAST):
        return -1
    last = ordinal(words[-1]) if words else None
    if last is None or len(words) == 1:
        return last
    tens = read_number(words, 0)
    return int(tens[0]) + last if tens and tens[1] == len(words) - 1 else None


def parse_label(text: str) -> int | None:
    """The number of a task or a movement: «5», «№ 5», «номер пять»."""
    words = [word for word in folded_words(text) if word not in lexicon.NUMBER_SIGNS and word not in "#№"]
    number = read_number(words, 0)
    whole = number and number[1] == len(words) and number[0] == number[0].to_integral_value()
    return int(number[0]) if number and whole and number[0] < 2**31 else None


def stored_unit(text: str) -> str:
    """How a unit is stored: «шт» for «штуки» or «Шт.», and an unknown one as it is."""
    word = fold(text).rstrip(".")
    return unit_of(word) or word


def plain(value: Decimal) -> str:
    """A decimal with no exponent and no trailing zeros."""
    return f"{value.normalize():f}"
