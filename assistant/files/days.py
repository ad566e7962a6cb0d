"""Dates as files write them. Russian words are left to the chat's own grammar."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from dateutil import parser

from assistant.files.sheet import quoted, text_of
from graphdb.russian.dates import iso, parse_moment

_EITHER_ORDER = re.compile(r"([0-9]{1,2})[/-]([0-9]{1,2})[/-]([0-9]{4}|[0-9]{2})\b(.*)")
_DAY_FIRST = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.([0-9]{4}|[0-9]{2})\b.*")
_YEAR_FIRST = re.compile(r"[0-9]{4}([-./])[0-9]{1,2}\1[0-9]{1,2}(?![0-9]).*|(19|20)[0-9]{6}(T[0-9]{6}Z?)?")
_ENGLISH = re.compile(r"(?=.*[a-z]{3})(?=.*\b([0-9]{4}\b|[0-9]{1,2}-[a-z]{3}-[0-9]{2}))[ -~]+", re.IGNORECASE)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_SERIALS = (20_000, 80_000)
"""Excel's numbers for the years 1954 to 2119."""


class Days:
    """Reads the dates of one column. A «31/01/2027» in it settles what «01/02/2027» means."""

    def __init__(self, cells: Iterable[Any], order: str | None, now: datetime) -> None:
        self._now, orders = now, set()
        for cell in cells:
            found = _EITHER_ORDER.fullmatch(cell) if isinstance(cell, str) else None
            if found and max(int(found[1]), int(found[2])) > 12:
                orders.add("dmy" if int(found[1]) > 12 else "mdy")
        self._order = order or (orders.pop() if len(orders) == 1 else None)

    def moment(self, cell: Any, needs_year: bool = False) -> str:
        """ISO text. Raises ValueError with the cause."""
        text = text_of(cell)
        if found := _EITHER_ORDER.fullmatch(text):
            if self._order is None and int(found[1]) != int(found[2]):
                raise ValueError(f"в {quoted(text)} неясно, день идёт первым (--dates dmy) или месяц (--dates mdy)")
            day, month = (found[2], found[1]) if self._order == "mdy" else (found[1], found[2])
            text = f"{day}.{month}.{found[3]}{found[4]}"
        if needs_year and re.fullmatch(r"[0-9]{1,2}[./-][0-9]{1,2}", text):
            raise ValueError(f"в {quoted(text)} нужен год из четырёх цифр")
        if (moment := _read(text, self._now)) is None:
            raise ValueError(f"{quoted(cell)} — не дата")
        return moment


@lru_cache(maxsize=5_000)
def _read(text: str, now: datetime) -> str | None:
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):
        serial = Decimal(text.replace(",", "."))
        moment = _EXCEL_EPOCH + timedelta(minutes=round(serial * 24 * 60))
        return text_of(moment) if _SERIALS[0] < serial < _SERIALS[1] else None
    if found := re.fullmatch(r"([0-9]{4})-([0-9]{2})", text):
        text = f"{found[2]}.{found[1]}"
    day_first = _DAY_FIRST.fullmatch(text)
    if day_first or _YEAR_FIRST.fullmatch(text) or _ENGLISH.fullmatch(text):
        with suppress(ValueError, OverflowError):
            # A month alone means its last day, as in the chat.
            moment = parser.parse(text, default=datetime(2000, 1, 31), dayfirst=bool(day_first), tzinfos=_zone)
            numbers = [int(number) for number in re.findall("[0-9]+", text)]
            # The library would swap a day and a month that do not fit.
            if (day_first and moment.day != numbers[0]) or not date(1900, 1, 1) <= moment.date() < date(2201, 1, 1):
                return None
            local = moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
            return iso(local) if text == iso(local) else text_of(local)
    # «Завтра» and «через 3 дня» count from a day that the file does not give.
    found_now, found_later = (parse_moment(text, now + timedelta(minutes=shift)) for shift in (0, 24 * 60))
    is_fixed = found_now == found_later or (found_now or "")[5:] == (found_later or "")[5:]
    return found_now if is_fixed and re.search(r"[0-9]\D|\D[0-9]", text) else None


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError("unknown time zone")
    return offset
