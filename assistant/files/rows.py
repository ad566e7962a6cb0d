"""From a sheet's cells to rows of our table, or to the list of its bad cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain
from typing import Any

from assistant.files import words
from assistant.files.body import Body
from assistant.files.days import Days
from assistant.files.header import Header, Titles, find, unclear
from assistant.files.numerals import Numerals
from assistant.files.sheet import FileError, Options, Sheet, Unreadable, at, quoted, text_of
from assistant.files.task_apps import repeat_rule
from graphdb.russian.numbers import convert, plain, stored_unit
from graphdb.russian.words import fold
from graphdb.tables import NUMERIC

Row = dict[str, str | None]
_DATES = ("срок", "годен_до")
_NEVER_A_DASH = (*NUMERIC, *_DATES, "единица", "артикул", "исполнитель", "приоритет", "статус", "повтор", "родитель")
_MOST_FAULTS = 10


@dataclass(slots=True)
class Extract:
    rows: list[Row]
    sources: list[str]
    """Where in the file each row is."""
    skipped: dict[str, list[str]]
    """Rows that are no data, by their role."""
    used: dict[str, str]
    """Our columns, with their titles in the file."""
    left_out: list[str]
    notes: list[str]


def extract(sheet: Sheet, titles: Titles, options: Options, now: datetime, is_place: Callable[[str], bool]) -> Extract:
    """Raises FileError."""
    header = find(sheet, titles)
    body = Body(sheet, header)
    reader = _Reader(sheet, header, body, options, now)
    left_out = [
        header.title(position)
        for position in range(len(header.stacks))
        if position not in (*header.positions.values(), header.surname)
        and any(at(sheet.rows[i], position) != "" for i in body.indexes)
    ]
    if titles.table == "stock":
        # Without quantities a file is a price list, unless they may be in a column that was not understood.
        if "количество" not in header.positions and (
            options.receipt or (left_out and "количество" not in titles.chosen)
        ):
            raise unclear(header, "не нашёл столбца «количество»", "количество", optional=not options.receipt)
        body.ungroup(reader.numerals, options, is_place)
    else:
        body.drop_total()
    rows = reader.rows(titles)
    notes = [*sheet.notes, *_one_assignee_each(rows)]
    if guessed := reader.numerals.guessed:
        other = "." if "," in guessed else ","
        notes.append(f'Числа вроде {quoted(guessed)} прочитаны как дроби. Если это тысячи: --decimal "{other}".')
    used = {ours: header.title(header.positions[ours]) for ours in titles.columns if ours in header.positions}
    return Extract(rows, [sheet.where(index) for index in body.indexes], body.skipped, used, left_out, notes)


class _Reader:
    def __init__(self, sheet: Sheet, header: Header, body: Body, options: Options, now: datetime) -> None:
        self._sheet, self._header, self._body, self._options = sheet, header, body, options
        is_russian = any(not title.isascii() for stack in header.stacks for title in stack)
        uses_comma = sheet.separator == ";" or (is_russian and sheet.separator != "," and not sheet.labels)
        numbers = chain.from_iterable(map(body.column, NUMERIC))
        self.numerals = Numerals(numbers, "," if uses_comma else ".", options.decimal)
        self._days = {ours: Days(body.column(ours), options.dates, now) for ours in _DATES}

    def rows(self, titles: Titles) -> list[Row]:
        rows, faults, header = [], [], self._header
        shared: dict[str, str] = {}  # a value that repeats is kept once
        # The unit comes first, since a quantity may be written in another.
        positions = sorted(header.positions.items(), key=lambda pair: pair[0] != "единица")
        for index in self._body.indexes:
            row: Row = {}
            for ours, position in positions:
                try:
                    value = self._value(ours, at(self._sheet.rows[index], position), row)
                    row[ours] = value and shared.setdefault(value, value)
                    if value is None and ours in titles.required:
                        raise ValueError("пусто")
                except ValueError as error:
                    faults.append(f"{self._sheet.where(index)}, столбец {quoted(header.title(position))}: {error}")
            if header.surname is not None and row.get("имя"):
                row["имя"] = f"{row['имя']} {text_of(at(self._sheet.rows[index], header.surname))}"
            if titles.table == "stock":
                row["место"] = row.get("место") or self._body.places.get(index) or self._options.place
                if header.unit and not row.get("единица"):
                    row["единица"] = header.unit
            rows.append(row)
            if len(faults) > _MOST_FAULTS:
                break
        if faults:
            shown = [*faults[:_MOST_FAULTS], *["…и дальше есть ещё"] * (len(faults) > _MOST_FAULTS)]
            raise FileError(shown[0] if len(shown) == 1 else "\n  ".join(["исправьте ячейки:", *shown]))
        for index, row in zip(self._body.indexes, rows, strict=True):
            if titles.table == "stock" and not row["место"]:
                raise FileError(
                    f"{self._sheet.where(index)}: не сказано, где лежит {quoted(row['имя'])}. "
                    'Укажите место для таких строк: --place "склад"'
                )
        return rows

    def _value(self, ours: str, cell: Any, row: Row) -> str | None:
        """Raises ValueError with the cause."""
        if isinstance(cell, Unreadable):
            raise ValueError(cell.cause)
        if ours in NUMERIC and isinstance(cell, str) and cell.isascii() and cell.isdigit() and len(cell) < 12:
            return cell
        text = text_of(cell)
        if not text or (text in words.DASHES and ours in _NEVER_A_DASH):
            return None
        if ours in NUMERIC:
            return self._number(ours, cell, row)
        if ours in _DATES:
            return self._days[ours].moment(cell, needs_year=ours == "годен_до")
        if ours in words.CHOICES:
            if (choice := words.CHOICES[ours].get(fold(text))) is None:
                allowed = ", ".join(dict.fromkeys(words.CHOICES[ours].values()))
                raise ValueError(f"не знаю значения {quoted(text)}; подойдут: {allowed}")
            return choice
        if ours == "повтор":
            if (rule := repeat_rule(text)) is None:
                raise ValueError(f"не разобрал повтор {quoted(text)}")
            return rule
        if ours == "артикул" and (isinstance(cell, date) or re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", text)):
            raise ValueError(f"Excel превратил артикул в {quoted(text)}: задайте столбцу текстовый формат")
        if text in words.SPREADSHEET_ERRORS:
            raise ValueError(f"ошибка формулы {text}")
        if ours == "единица" and not any(map(str.isalpha, text)):
            raise ValueError(f"{quoted(text)} — не единица измерения")
        return text

    def _number(self, ours: str, cell: Any, row: Row) -> str:
        amount = self.numerals.amount(cell, money=ours == "цена")
        if amount.unit is None:
            return plain(amount.value)
        unit = row["единица"] = stored_unit(row.get("единица") or self._header.unit or amount.unit)
        if (value := convert(amount.value, amount.unit, unit)) is None:
            raise ValueError(f"{quoted(cell)} не перевести в единицы строки ({unit})")
        return plain(value)


def _one_assignee_each(rows: list[Row]) -> list[str]:
    """A task has one assignee. «Антон, Саша» is two people if either also stands alone in the column."""
    known, shared = {row.get("исполнитель") for row in rows}, 0
    for row in rows if known - {None} else ():
        people = re.split(r" ?[,;/] ?| и ", row["исполнитель"] or "")
        if len(people) > 1 and known.intersection(people):
            row["описание"] = " ".join(filter(None, [row.get("описание"), f"(исполнители: {', '.join(people)})"]))
            row["исполнитель"], shared = people[0], shared + 1
    return [f"Задач с несколькими исполнителями: {shared}. Назначен первый, остальные — в описании."] * bool(shared)
