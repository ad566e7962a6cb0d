"""Numbers, amounts, dates and places as a reply words them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from graphdb.russian.calendar_words import MONTHS, WEEKDAYS
from graphdb.russian.dates import Period
from graphdb.russian.inflection import counted, inflect, inflect_person, is_person, is_singular
from graphdb.russian.lexicon import MEASURES, PIECES
from graphdb.russian.numbers import among
from graphdb.russian.repeats import DAY_CODES
from graphdb.russian.words import folded_words

MOST_LINES = 30
_SHORT_UNITS = (PIECES, "уп", *MEASURES)
# One is «на» these and «в» all other places.
_SURFACES = frozenset({
    "склад", "полка", "стеллаж", "кухня", "витрина", "этаж", "объект", "точка", "дача", "стол", "стойка", "площадка",
    "улица", "чердак", "балкон", "база", "ресепшн", "касса", "рынок", "участок", "стройка", "верстак", "паллета",
    "поддон", "подоконник", "антресоль", "веранда", "мойка", "ферма", "станция", "пост", "стенд", "прилавок",
    "производство", "парковка", "стоянка", "крыша", "пасека", "сцена", "причал", "пирс", "выставка", "пол",
    "завод", "фабрика", "лоджия", "терраса", "берег",
})  # fmt: skip
# «В шкафу». The dictionary also has «на складу» and «в дому», which nobody says.
_SECOND_LOCATIVE = frozenset({"шкаф", "угол", "пол", "сад", "ряд", "пост", "порт", "берег", "цех", "аэропорт"})
_COLUMN_NAMES = {"годен_до": "срок годности", "родитель": "родительская задача", "имя": "название"}


def column_name(column: str) -> str:
    return _COLUMN_NAMES.get(column, column.replace("_", " "))


def extra_column(details: Mapping[str, Any]) -> str | None:
    """What a list of stock shows beside the quantity: the column that the question was about."""
    column = {"low": "минимум", "expiring": "годен_до"}.get(details["filter"]) or details.get("column")
    return column if column in ("минимум", "годен_до", "цена", "артикул") else None


def figure(value: Any) -> str:
    """1 200,5"""
    exact = Decimal(value).normalize()
    return f"{exact:,f}".replace(",", " " if abs(exact) >= 10_000 else "").replace(".", ",")


def money(value: Any) -> str:
    """Whole roubles, or kopecks in two digits. The price of a gram may need more."""
    text = figure(value)
    return f"{text}{'0' * (text[-2:-1] == ',')} ₽"


def how_many(count: int, noun: str) -> str:
    return f"{count} {counted(noun, Decimal(count))}"


def amount(value: Any, unit: str | None) -> str:
    return (
        f"{figure(value)} {unit if unit in _SHORT_UNITS else counted(unit, Decimal(value))}" if unit else figure(value)
    )


def goods_amount(value: Any, unit: str, name: str) -> str:
    """«3 подушки», «2 кг сахара»; «ножницы — 2 шт», where a number cannot stand before the name."""
    if unit == PIECES and is_singular(name) and inflect(name, "gent", "plur") != inflect(name, "gent", "sing"):
        return f"{figure(value)} {counted(name, Decimal(value))}"
    return f"{name} — {amount(value, unit)}"


def _place(name: str, case: str, upon: str, within: str) -> str:
    outer, _, name = name.rpartition(" / ")
    words = folded_words(name)
    head = next((word for word in words if not word.endswith(("ый", "ий", "ой", "ая", "яя", "ое", "ее"))), "")
    inflected = inflect(name, "loc2" if case == "loct" and head in _SECOND_LOCATIVE else case)
    preposition = upon if among(head, _SURFACES) else within
    if inflected == name and inflect(name, "gent") == name:
        inflected = f"«{name}»"
    cluster = (
        inflected[:1].lower() in {"с": "сзшж", "в": "вф"}.get(preposition, "") and inflected[1:2] not in "аеёиоуыэюя"
    )
    return f"{preposition}{'о' * cluster} {inflected}" + f" ({outer})" * bool(outer)


def at(place: str) -> str:
    return _place(place, "loct", "на", "в")


def to(place: str) -> str:
    return _place(place, "accs", "на", "в")


def out_of(place: str) -> str:
    return _place(place, "gent", "с", "из")


def party(name: str, case: str) -> str:
    """A person or a firm."""
    return inflect_person(name, case) if is_person(name) else inflect(name, case)


def task_title(number: int, name: str) -> str:
    return f"№ {number} «{name}»"


def listing(items: Sequence[str]) -> str:
    """«склад, зал и подсобка»"""
    return " и ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def day(moment: str, now: datetime | None = None, weekday: bool = True) -> str:
    """«пятница, 15 января, 14:30». The year is left out where it is this one."""
    when = date.fromisoformat(moment[:10])
    text = f"{when.day} {inflect(MONTHS[when.month - 1], 'gent')}" + f" {when.year}" * (
        now is None or when.year != now.year
    )
    return ", ".join(filter(None, [WEEKDAYS[when.weekday()] if weekday else "", text, moment[11:]]))


def period(days: Period | None, now: datetime) -> str:
    if days is None:
        return ""
    first, last = (day(end.isoformat(), now, weekday=False) for end in (days.first, days.last))
    if days.first == days.last:
        return first
    if (days.first.year, days.first.month) == (days.last.year, days.last.month):
        first = str(days.first.day)
    return " ".join([f"с {first}"] * (days.first > date.min) + [f"по {last}"] * (days.last < date.max))


def repeat(rule: str) -> str:
    parts = dict(part.split("=") for part in rule.split(";"))
    unit = {"DAILY": "день", "WEEKLY": "неделя", "MONTHLY": "месяц", "YEARLY": "год"}[parts["FREQ"]]
    interval = Decimal(parts.get("INTERVAL", 1))
    text = f"раз в {inflect(unit, 'accs')}" if interval == 1 else f"раз в {interval} {counted(unit, interval, 'accs')}"
    codes = parts.get("BYDAY", "").split(",")
    if all(code in DAY_CODES for code in codes):
        days = listing([inflect(WEEKDAYS[DAY_CODES.index(code)], "datv", "plur") for code in codes])
        text = f"по {days}" if unit == "неделя" and interval == 1 else f"{text}, по {days}"
    elif len(codes) == 1 and codes[0][-2:] in DAY_CODES:
        weekday, place = WEEKDAYS[DAY_CODES.index(codes[0][-2:])], codes[0][:-2].lstrip("+")
        text += f", {weekday} ({'последняя' if place == '-1' else f'{place}-я'} неделя)"
    if number := parts.get("BYMONTHDAY", "").split(",")[-1]:
        text += ", в последний день" if number == "-1" else f", {number}-го"
    return text


def cell(column: str, value: Any, now: datetime, unit: str | None = None) -> str:
    if value is None:
        return "—"
    if column in ("срок", "годен_до", "когда"):
        return day(value, now, weekday=column == "срок")
    if column in ("количество", "минимум"):
        return amount(value, unit)
    return money(value) if column == "цена" else repeat(value) if column == "повтор" else str(value)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!:…")


def bullets(lines: Sequence[str], numbered: bool = False, total: int | None = None) -> str:
    """Lines under a heading, cut off where they would flood the screen."""
    shown = [f"  {number}. {line}" if numbered else f"  • {line}" for number, line in enumerate(lines[:MOST_LINES], 1)]
    rest = (total or len(lines)) - len(shown)
    return "\n".join([*shown, *[f"  …и ещё {rest}"] * (rest > 0)])
