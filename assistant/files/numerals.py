"""Numbers as files write them: «1 000,500», «1,000.5», «2,5 кг», «350 руб.»."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from assistant.files import words
from assistant.files.sheet import quoted, text_of
from graphdb.russian.numbers import LARGEST, MOST_DECIMALS, Amount, parse_amount, parse_money, unit_of
from graphdb.russian.words import fold

_PARTS = re.compile(r"([-−+]?) ?([.,]?[0-9](?:[0-9 '’.,]*[0-9])?(?:e[-+]?[0-9]{1,2})?) ?([^0-9]*|м[23])")
_WHOLE = re.compile(r"[0-9]{1,9}")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}([ '’{other}])[0-9]{{3}}(?:\1[0-9]{{3}})*)(?:[{mark}][0-9]+)?"
        rf"|[0-9]+(?:[{mark}][0-9]+)?e[-+]?[0-9]+"
    )
    for mark, other in (",.", ".,")
}


def _value(digits: str, mark: str) -> Decimal | None:
    if not _WRITTEN_WITH[mark].fullmatch(digits):
        return None
    return Decimal(re.sub(rf"[^0-9e+\-{mark}]", "", digits).replace(mark, "."))


class Numerals:
    """Reads the numbers of one file. Its plain numbers settle what its «1,234» means."""

    def __init__(self, cells: Iterable[Any], usual_mark: str, chosen_mark: str | None) -> None:
        self._usual_mark, self._chosen_mark = usual_mark, chosen_mark
        self._marks: set[str] = set()
        """Those that some number can only be read with."""
        self._has_whole = False
        self.guessed: str | None = None
        """A number that only custom settled."""
        for cell in cells:
            if isinstance(cell, int | float | Decimal) or (isinstance(cell, str) and cell.isdigit()):
                self._has_whole = True
            elif isinstance(cell, str) and len(self._marks) < 2 and (parts := _PARTS.fullmatch(fold(cell))):
                marks = [mark for mark, written in _WRITTEN_WITH.items() if written.fullmatch(parts[2])]
                self._marks.update(marks if len(marks) == 1 else ())

    def _mark(self, digits: str) -> str | None:
        if self._chosen_mark or not (two_ways := _TWO_WAYS.fullmatch(digits)):
            return self._chosen_mark
        if self._marks == {two_ways[1]} or (self._marks == {self._usual_mark} == {"."}):
            return next(iter(self._marks))
        # A file that writes five as «5» would not write 1,2 as «1,200».
        if two_ways[1] != self._usual_mark or self._marks or (self._has_whole and digits.endswith("0")):
            whole, other = re.sub(r"\D", "", digits), {",": ".", ".": ","}[two_ways[1]]
            raise ValueError(
                f'{quoted(digits)} — дробь или {whole}? Для дроби: --decimal "{two_ways[1]}", иначе "{other}"'
            )
        self.guessed = self.guessed or digits
        return two_ways[1]

    def amount(self, cell: Any, money: bool = False) -> Amount:
        """Raises ValueError with the cause."""
        if isinstance(cell, str) and _WHOLE.fullmatch(cell):
            return Amount(Decimal(cell))
        text = fold(text_of(cell))
        found = self._typed(text, money) if isinstance(cell, str) else None
        if isinstance(cell, int | float | Decimal) and re.fullmatch(r"-?[0-9.]+", text):
            found = Amount(Decimal(text))
        if found is None:
            raise ValueError(f"{quoted(cell)} — не число")
        if found.value < 0:
            raise ValueError(f"отрицательное число {quoted(cell)}")
        if found.value >= LARGEST:
            raise ValueError(f"слишком большое число {quoted(cell)}")
        return Amount(abs(round(found.value, MOST_DECIMALS)), found.unit)

    def _typed(self, text: str, money: bool) -> Amount | None:
        if parts := _PARTS.fullmatch(re.sub(rf"^{words.CURRENCY} ?", "", text) if money else text):
            sign, digits, ending = parts.groups()
            values = (_value(digits, mark) for mark in self._mark(digits) or ",.")
            value = next((value for value in values if value is not None), None)
            unit = unit_of(ending.rstrip(".")) if ending and not money else None
            if value is None or not (not ending or unit or (money and re.fullmatch(words.CURRENCY, ending))):
                return None
            return Amount(-value if sign in ("-", "−") else value, unit)
        # Words: «пять», «2 кг 300 г», «12 руб. 50 коп.». In a cell, «5-6» and «5+2» are no amounts.
        if not re.fullmatch(r"[\w .]+", text):
            return None
        if money:
            return None if (price := parse_money(text)) is None else Amount(price)
        amount = parse_amount(text)
        return amount if amount and amount.counted else None
