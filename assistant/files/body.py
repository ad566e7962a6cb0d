"""The rows under a header: merged cells filled in, and headings, totals and repeated headers set aside."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from assistant.files import groups, words
from assistant.files.header import Header
from assistant.files.numerals import Numerals
from assistant.files.sheet import MOST_ROWS, FileError, Options, Sheet, at, quoted, text_of, too_many_rows
from graphdb.russian.words import fold

HEADER = "header"
_DETAILS = ("место", "единица", "минимум", "цена", "артикул", "годен_до")


class Body:
    def __init__(self, sheet: Sheet, header: Header) -> None:
        self._sheet, self._header = sheet, header
        self.skipped: dict[str, list[str]] = defaultdict(list)
        """The rows that are no data, by their role."""
        self.places: dict[int, str] = {}
        """The place that a heading gives each row below it."""
        self.indexes = [index for index in range(header.last + 1, len(sheet.rows)) if self._is_row(index)]
        if len(self.indexes) > MOST_ROWS:
            raise too_many_rows()
        self._check_widths()
        self._banners = self._unmerge()

    def column(self, ours: str) -> list[Any]:
        position = self._header.positions.get(ours)
        return [] if position is None else [at(self._sheet.rows[index], position) for index in self.indexes]

    def _is_row(self, index: int) -> bool:
        rows, header, row = self._sheet.rows, self._header, self._sheet.rows[index]
        filled = [cell for cell in row if cell != ""]
        if not filled or self._sheet.labels:
            return bool(filled)
        if filled == ["```"]:  # copied from a chat
            return False
        # Printed forms number their columns, and repeat the header on each page.
        numbers = index == header.last + 1 and len(filled) > 2
        numbers = numbers and list(map(text_of, filled)) == [str(number + 1) for number in range(len(filled))]
        if numbers or (len(header.stacks) > 1 and row in rows[header.first : header.last + 1]):
            self.skipped[HEADER].append(self._sheet.where(index))
            return False
        return True

    def _check_widths(self) -> None:
        """A separator inside a value, such as a decimal comma, would shift the cells after it."""
        sheet, width = self._sheet, len(self._header.stacks)
        titled = max((position + 1 for position, stack in enumerate(self._header.stacks) if stack), default=0)
        narrowest = min((len(sheet.rows[index]) for index in self.indexes), default=0)
        for index in self.indexes if sheet.separator else ():
            row = sheet.rows[index]
            is_comma = sheet.separator == ","
            if any(row[titled if is_comma else width :]) or (is_comma and len(row) > max(width, narrowest)):
                raise FileError(
                    f"{sheet.where(index)}: ячеек больше, чем заголовков. "
                    f"Значение, в котором есть разделитель {sheet.separator!r}, нужно взять в кавычки"
                )

    def _unmerge(self) -> set[int]:
        """A merged cell serves each of its rows. Gives the rows where text is merged over the quantity."""
        rows, amount, banners = self._sheet.rows, self._header.positions.get("количество"), set()
        for (top, left), (bottom, right) in self._sheet.merged:
            if not self._header.last < top < len(rows) or left >= len(rows[top]):
                continue
            if amount is not None and left < amount <= right:
                banners.add(top)
            for row in rows[top + 1 : bottom + 1] if left != amount else ():  # a quantity must count once
                row[left] = rows[top][left]
        return banners

    def drop_total(self) -> None:
        """For the tables other than stock, where only a last «Итого» is no data."""
        if self.indexes and not self._sheet.labels:
            filled = [text_of(cell) for cell in self._sheet.rows[self.indexes[-1]] if cell != ""]
            is_exported = len(filled) == 1 and self._header.stacks[0] == ["имя"]
            if (
                not is_exported
                and words.BARE_TOTAL.fullmatch(filled[0])
                and all(text[:1].isdigit() for text in filled[1:])
            ):
                self.skipped[groups.TOTAL].append(f"{self._sheet.where(self.indexes.pop())} {quoted(filled[0])}")

    def ungroup(self, numerals: Numerals, options: Options, is_stored_place: Callable[[str], bool]) -> None:
        """For stock: keep the goods, each under the place of the heading above it."""
        if self._sheet.labels:
            return
        header, place = self._header, self._place_above()
        above_names = header.stacks[header.positions["имя"]][:-1]
        layout = groups.Layout(
            stacked=any(words.PLACE_TITLE.fullmatch(title) for title in above_names),
            has_units=any(self.column("единица")),
            needs_places=not (place or options.place or "место" in header.positions),
            is_stored_place=is_stored_place,
        )
        lines, self.indexes = [self._line(index, numerals) for index in self.indexes], []
        for line, role in groups.Outline(lines, layout).roles():
            if role == groups.GOODS:
                self.indexes.append(line.index)
                if place:
                    self.places[line.index] = place
                continue
            self.skipped[role].append(f"{self._sheet.where(line.index)} {quoted(line.text)}".removesuffix(" «»"))
            if role == groups.PLACE:
                place = found[1] if (found := words.PLACE_LABEL.fullmatch(line.text)) else line.text

    def _place_above(self) -> str | None:
        """A document names its warehouse in a line over the table: «Склад: Основной»."""
        for row in self._sheet.rows[: self._header.first]:
            filled = [text_of(cell) for cell in row if cell != ""]
            if len(filled) < 3 and (found := words.PLACE_LABEL.fullmatch(" ".join(filled))):
                return found[1]
        return None

    def _line(self, index: int, numerals: Numerals) -> groups.Line:
        row, positions = self._sheet.rows[index], self._header.positions
        cells = {ours: at(row, position) for ours, position in positions.items()}
        name, amount = text_of(cells["имя"]), None
        detailed = any(cells.get(ours, "") != "" for ours in _DETAILS)
        if cells.get("количество", "") not in ("", *words.DASHES):
            with suppress(ValueError):  # it is reported later, if the row proves to be goods
                amount = numerals.amount(cells["количество"]).value
            detailed |= amount is None and bool(name)
        if name and cells.get("место") and cells.get("единица"):  # goods, whatever they are called
            return groups.Line(index, name, amount, detailed)
        texts = [cell for cell in row if isinstance(cell, str) and any(map(str.isalpha, cell))]
        total = next((text for text in ([name] if name else texts) if words.TOTAL.fullmatch(fold(text))), None)
        if total is not None:
            return groups.Line(index, text_of(total), amount, detailed=False, is_total=True)
        if name:
            return groups.Line(index, name, amount, detailed, nameless=index in self._banners)
        alone = sum(cell != "" for cell in row) == 1
        if texts and (alone or (len(texts) == 1 and texts[0] != cells.get("единица") and self._heads(texts[0], cells))):
            is_place = texts[0] == cells.get("место")
            return groups.Line(index, text_of(texts[0]), amount, False, nameless=True, is_place=is_place)
        is_footer = bool(texts) and all(isinstance(cell, str) and not cell[:1].isdigit() for cell in row)
        return groups.Line(index, "", amount, detailed and not is_footer, nameless=is_footer)

    @staticmethod
    def _heads(text: str, cells: dict[str, Any]) -> bool:
        """Whether the only text of a row with numbers and no name can be a heading with its subtotal."""
        is_place = text == cells.get("место") or words.PLACE_LABEL.fullmatch(text) or words.PLACE_NAME.fullmatch(text)
        return bool(is_place) and cells.get("цена", "") == ""
