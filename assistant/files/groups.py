"""Which rows of a stock report are goods, and which are headings, totals and signatures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from assistant.files import words
from assistant.files.sheet import FileError, quoted


@dataclass(slots=True)
class Line:
    """What matters of a row for telling its role."""

    index: int
    text: str
    """The name, or in a row with none, the only text."""
    amount: Decimal | None
    detailed: bool
    """It has a unit, a price or the like, which a heading has not."""
    nameless: bool = False
    """The text stands outside the column of names, or is merged across the table."""
    is_place: bool = False
    """The text stands in the column of places."""
    is_total: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    stacked: bool
    """The header has «Склад» over «Номенклатура», as 1C shows that rows are grouped by warehouse."""
    has_units: bool
    """All goods have a unit, while some may lack a price or an артикул, and so look like headings."""
    needs_places: bool
    """Neither a column nor --place gives any."""
    is_stored_place: Callable[[str], bool]


GOODS, PLACE, GROUP, TOTAL, FOOTER = "goods", "place", "group", "total", "footer"


class Outline:
    def __init__(self, lines: list[Line], layout: Layout) -> None:
        self._lines, self._layout = lines, layout
        self._has_details = any(line.detailed for line in lines) and (layout.has_units or not layout.stacked)
        self._grouped = False
        """The first row was a heading."""
        self._nested = False
        """Groups of goods stand inside the places."""
        self._left: Decimal | None = None
        """How much of the last place's subtotal is still to come."""

    def roles(self) -> Iterator[tuple[Line, str]]:
        lines = self._lines
        end = max((at for at, line in enumerate(lines) if line.detailed or line.amount is not None), default=0)
        closed, previous = False, None
        for position, line in enumerate(lines):
            closed |= line.is_total and position >= end
            if line.is_total or (not line.text and position == end and self._sums_all(position)):
                role, closed = TOTAL, position >= end
            elif position > end and (closed or line.nameless):
                role = FOOTER
            elif not line.detailed and line.text and self._is_heading(position):
                self._grouped |= previous is None
                self._nested |= previous == PLACE and not self._is_called_place(line)
                role = PLACE if self._is_place(position, previous) else GROUP
                self._left = line.amount if role == PLACE else self._left
            else:
                role = GOODS
                self._left = self._left and self._left - (line.amount or 0)
            yield line, role
            previous = role

    def _is_called_place(self, line: Line) -> bool:
        return bool(
            line.is_place
            or words.PLACE_LABEL.fullmatch(line.text)
            or words.PLACE_NAME.fullmatch(line.text)
            or self._layout.is_stored_place(line.text)
        )

    def _sums_all(self, position: int) -> bool:
        above = [line.amount or 0 for line in self._lines[:position] if not line.is_total]
        return len(above) > 1 and sum(above) == self._lines[position].amount

    def _summed(self, position: int) -> int:
        """How many of the rows below add up to this one's amount. 0 if none do."""
        left, count = self._lines[position].amount, 0
        while left and left > 0 and (position := position + 1) < len(self._lines):
            line = self._lines[position]
            if not (line.is_total or line.nameless) and (line.detailed or not self._has_details):
                left, count = left - (line.amount or 0), count + 1
        return count if left == 0 else 0

    def _is_heading(self, position: int) -> bool:
        line, stacked = self._lines[position], self._layout.stacked
        if line.nameless:  # with an amount that is no subtotal, it is goods that lack a name
            return line.amount is None or self._summed(position) > 0
        if stacked and self._has_details:
            return True
        if line.amount is None:
            if self._is_called_place(line) or (position == 0 and stacked):
                return True
            first = self._lines[0]
            if (
                position
                and self._grouped
                and (first.amount is not None or first.nameless)
                and not self._layout.has_units
            ):
                return False  # this file's headings look otherwise
            may_head = stacked or (self._has_details and (self._grouped or position == 0))
            may_head = may_head and position + 1 < len(self._lines)
            if may_head and position and not self._layout.has_units and self._is_place(position, GOODS):
                raise FileError(_unclear(line, "склад или товар без количества"))
            return may_head
        if self._is_called_place(line) or (stacked and not self._left):
            return self._summed(position) > 0
        if self._has_details and (self._grouped or position == 0):
            return self._summed(position) > (position == 0)
        return False

    def _is_place(self, position: int, previous: str | None) -> bool:
        """A heading is a place or else a group of goods, such as «Крепёж»."""
        line, layout = self._lines[position], self._layout
        if self._is_called_place(line):
            return True
        if not self._nested:
            first = self._lines[0]
            return layout.stacked or layout.needs_places or (self._grouped and self._is_called_place(first))
        if self._left is not None:
            return self._left == 0 and bool(line.amount)
        following = self._lines[position + 1 : position + 2]
        if (
            previous not in (PLACE, GROUP)
            and following
            and not following[0].detailed
            and self._is_heading(position + 1)
        ):
            raise FileError(_unclear(line, "склад или группа товаров"))
        return False


def _unclear(line: Line, choice: str) -> str:
    return (
        f"строка {line.index + 1}: неясно, {quoted(line.text)} — {choice}. "
        "Перед названием склада напишите «Склад:», а товару поставьте количество"
    )
