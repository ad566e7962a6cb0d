"""The cells of a row that is being loaded, checked and turned into what the graph stores."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from graphdb.errors import TableError
from graphdb.language import PRIORITIES, STATUSES
from graphdb.russian.dates import iso, parse_moment
from graphdb.russian.numbers import parse_amount, parse_money, plain, stored_unit
from graphdb.russian.repeats import parse_repeat
from graphdb.russian.words import fold
from graphdb.syntax import clean, literal
from graphdb.tables import columns_of

Cells = dict[str, Any]
LONGEST_CELL = 2_000
_DIGITS = re.compile(r"[0-9]{1,12}(\.[0-9]{1,6})?")


class RowError(TableError):
    """One row does not fit. `number` counts from 1, so that a file can name its own line instead."""

    def __init__(self, table: str, number: int, cause: str) -> None:
        super().__init__(f"{table}, строка {number}: {cause}")
        self.number, self.cause = number, cause


def for_each_row(
    table: str, rows: Iterable[Mapping[str, Any]], now: datetime, take: Callable[[Cells, int], None]
) -> None:
    """Give `take` the cells and the number of each row that is not empty. Raises RowError."""
    columns, keys = columns_of(table)
    for number, row in enumerate(rows, 1):
        try:
            cells = _cells(row, columns, now)
            if not (missing := [key for key in keys if cells.get(key) is None]):
                take(cells, number)
            elif any(value is not None for value in cells.values()):
                raise TableError(f"не заполнен столбец «{missing[0]}»")
        except TableError as error:
            raise RowError(table, number, str(error)) from None


def _cells(row: Mapping[str, Any], columns: tuple[str, ...], now: datetime) -> Cells:
    cells: Cells = {}
    for key, value in row.items():
        column = key if key in columns else fold(str(key)).replace(" ", "_")
        if column not in columns:
            raise TableError(f"нет столбца «{literal(str(key))}»; есть {', '.join(columns)}")
        try:
            text = "" if value is None else as_text(value)
            cells[column] = (_read(column, text, now) if column in _READERS else text) if text else None
        except ValueError:
            text = "?"
        if len(text) > LONGEST_CELL:
            raise TableError(f"в столбце «{column}» больше {LONGEST_CELL} знаков")
        if text and cells.get(column) is None:
            raise TableError(f"в столбце «{column}» непонятное значение {value!r}")
    return cells


def as_text(value: Any) -> str:
    """Raises ValueError for anything but text, a finite number or a date."""
    if type(value) is str:
        return value if (text := clean(value)) == value else text  # no second copy of text that was clean
    if isinstance(value, datetime):
        return iso(value).removesuffix("T00:00")
    if isinstance(value, float) and abs(value) < 1e30:
        return plain(round(Decimal(value), 6) if abs(value) < 1e12 else Decimal(str(value)))
    return value.isoformat() if isinstance(value, date) else literal(value)


@lru_cache(maxsize=5_000)
def _read(column: str, text: str, now: datetime) -> Any:
    return _READERS[column](text, now)


def _number(text: str, _: datetime) -> Decimal | None:
    if _DIGITS.fullmatch(text):
        return Decimal(text)
    amount = None if text.startswith("-") else parse_amount(text)
    return amount.value if amount and amount.unit is None else None


def _money(text: str, _: datetime) -> Decimal | None:
    return Decimal(text) if _DIGITS.fullmatch(text) else None if text.startswith("-") else parse_money(text)


def _day(text: str, now: datetime) -> str | None:
    return parse_moment(text, now) if re.search(r"\d", text) and not text.isdigit() else None


def _one_of(words: tuple[str, ...]) -> Callable[[str, datetime], str | None]:
    return lambda text, _: fold(text) if fold(text) in words else None


_READERS: dict[str, Callable[[str, datetime], Any]] = {
    "количество": _number,
    "минимум": _number,
    "цена": _money,
    "единица": lambda text, _: stored_unit(text),
    "годен_до": _day,
    "срок": _day,
    "статус": _one_of(STATUSES),
    "приоритет": _one_of(PRIORITIES),
    "повтор": lambda text, _: parse_repeat(text),
}


def given(cells: Cells, *columns: str) -> Cells:
    """Those of the columns that the row has, as a node's values."""
    chosen = ((column, cells[column]) for column in columns if column in cells)
    return {column: plain(value) if isinstance(value, Decimal) else value for column, value in chosen}
