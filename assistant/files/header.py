"""Finding a sheet's header, and which of its columns is which of ours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from assistant.files import words
from assistant.files.sheet import HEADER_ROWS, FileError, Options, Sheet, at, quoted, text_of
from graphdb.russian.lexicon import UNITS
from graphdb.russian.words import fold
from graphdb.tables import NUMERIC, columns_of

_CHOSEN, _UNKNOWN = -1, 9
"""Ranks beside those of `words.TITLES`."""


def _key(title: str) -> str:
    return re.sub(r"[^\w№#%]|_", "", fold(title))


def _measured(title: str) -> tuple[str, str | None]:
    """«Остаток, кг» as the title and the unit. «Цена (руб.)» just loses its ending."""
    found = re.fullmatch(r"(.+?)[ ,(]+(?:в )?([^ ,()]+?)\.?\)?:?", fold(title))
    if found and (found[2] in UNITS or re.fullmatch(words.CURRENCY, found[2])):
        return found[1], UNITS.get(found[2])
    return title, None


class Titles:
    """What the titles in a file mean for one table."""

    def __init__(self, table: str, options: Options) -> None:
        self.table, (self.columns, keys) = table, columns_of(table)
        self.required = [key for key in keys if key != "место"]
        self.chosen = {"_".join(fold(ours).split()): theirs.strip() for ours, theirs in options.columns.items()}
        if unknown := [ours for ours in self.chosen if ours not in self.columns]:
            raise FileError(f"в таблице {table} нет столбца {quoted(unknown[0])}; есть {', '.join(self.columns)}")
        usual = words.TITLES[table] | ({"цена": words.RECEIPT_PRICES} if options.receipt else {})
        self._meanings = {
            _key(title): (ours, rank)
            for ours, ranks in usual.items()
            for rank, titles in enumerate(ranks)
            for title in titles.split(", ")
        }
        self._meanings |= {_key(theirs): (ours, _CHOSEN) for ours, theirs in self.chosen.items() if _key(theirs)}

    def meaning(self, cell: Any) -> tuple[str, int] | None:
        """Our column, and the rank of this title for it."""
        if not isinstance(cell, str) or not 0 < len(cell) < 200 or cell.isdigit():
            return None
        return self._meanings.get(_key(cell)) or self._meanings.get(_key(_measured(cell)[0]))

    def named(self, row: Sequence[Any]) -> set[str]:
        return {meaning[0] for meaning in map(self.meaning, row) if meaning}

    def count(self, row: Sequence[Any]) -> int:
        return len(self.named(row))


@dataclass(slots=True)
class Header:
    first: int
    main: int
    last: int
    """Indexes of its rows. The main one has the most titles."""
    stacks: list[list[str]]
    """Each column's titles, from the top."""
    positions: dict[str, int] = field(default_factory=dict)
    """Of our columns."""
    unit: str | None = None
    """Of the quantities, where the header gives it."""

    surname: int | None = None
    """The position of people's surnames, where they stand apart from their first names."""

    def title(self, position: int) -> str:
        return " / ".join(self.stacks[position]) or f"столбец {position + 1}"


def _main_row(sheet: Sheet, titles: Titles) -> int | None:
    def score(index: int) -> tuple[bool, int]:
        row = sheet.rows[index]
        # In a bare list of places, «Склад» is one of them.
        if index and len(_filled(row)) == 1 == len(_filled(sheet.rows[index - 1])) and len(titles.columns) == 2:
            return False, 0
        named = titles.named(row)
        return titles.required[0] in named and (len(named) > 1 or len(titles.columns) < 3), len(named)

    best = max(range(min(len(sheet.rows), 1 if sheet.labels else HEADER_ROWS)), key=score, default=None)
    return best if best is not None and score(best)[1] else None


def _filled(row: Sequence[Any]) -> list[Any]:
    return [cell for cell in row if cell != ""]


def has_header(sheet: Sheet, titles: Titles) -> bool:
    main = _main_row(sheet, titles)
    return main is not None and titles.required[0] in titles.named(sheet.rows[main])


def _is_upper(row: Sequence[Any], titles: Titles) -> bool:
    """A row of group titles, and not the title of the report or a line such as «Склад: | Основной»."""
    filled = _filled(row)
    if not titles.count(row) or any(not isinstance(cell, str) or cell.endswith(":") for cell in filled):
        return False
    return len(filled) > 1 or row[0] == "" or titles.named(row) == {"место"}


def _is_lower(row: Sequence[Any], main: Sequence[Any], titles: Titles) -> bool:
    """A row of subtitles or units: no name and no numbers."""
    name = next((index for index, cell in enumerate(main) if titles.named([cell]) == {titles.required[0]}), None)
    filled = _filled(row)
    if name is None or any(not isinstance(cell, str) or cell[0].isdigit() for cell in filled):
        return False
    if at(row, name) != "":  # «наименование» under «Товар»
        return titles.table == "stock" and titles.named([row[name]]) == {"имя"} and titles.count(row) > 1
    under_a_gap = any(cell != "" and at(main, position) == "" for position, cell in enumerate(row))
    has_units = bool(titles.named([title for title, cell in zip(main, row, strict=False) if cell]) & set(NUMERIC))
    return under_a_gap or has_units or bool(titles.named(row) - {"место"})


def _stacks(sheet: Sheet, first: int, last: int) -> list[list[str]]:
    rows = [[text_of(cell) for cell in row] for row in sheet.rows[first : last + 1]]
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    for (top, left), (_, right) in sheet.merged:
        # A merged title heads each column that has a title of its own below it.
        for position in range(left + 1, min(right + 1, width)) if first <= top < last else ():
            if any(row[position] for row in rows[top - first + 1 :]):
                rows[top - first][position] = rows[top - first][left]
    return [list(dict.fromkeys(filter(None, column))) for column in zip(*rows, strict=True)]


def find(sheet: Sheet, titles: Titles) -> Header:
    """Raises FileError, which lists the columns, unless it is clear which are meant."""
    rows, main = sheet.rows, _main_row(sheet, titles)
    if main is None:
        main = max(range(min(len(rows), HEADER_ROWS)), key=lambda index: len(_filled(rows[index])))
    first = main - (not sheet.labels and main > 0 and _is_upper(rows[main - 1], titles))
    last = main + (not sheet.labels and main + 1 < len(rows) and _is_lower(rows[main + 1], rows[main], titles))
    header = Header(first, main, last, _stacks(sheet, first, last))
    header.positions = {ours: _chosen(header, ours, theirs) for ours, theirs in titles.chosen.items() if theirs}
    _guess(header, titles)
    for ours in titles.required:
        if ours not in header.positions:
            raise unclear(header, f"не нашёл столбца «{ours}»", ours)
    if titles.table == "people" and fold(header.title(header.positions["имя"])) in words.FIRST_NAME:
        surnames = (position for position in range(len(header.stacks)) if fold(header.title(position)) in words.SURNAME)
        header.surname = next(surnames, None)
    for title in header.stacks[header.positions["количество"]] if "количество" in header.positions else ():
        header.unit = _measured(title)[1] or UNITS.get(fold(title).strip("().[]")) or header.unit
    return header


def _chosen(header: Header, ours: str, theirs: str) -> int:
    positions = range(len(header.stacks))
    found = (
        [position for position in positions if fold(header.title(position)) == fold(theirs)]
        or [position for position in positions if _key(theirs) in map(_key, header.stacks[position])]
        or [position for position in positions if str(position + 1) == theirs]
    )
    if len(found) != 1:
        cause = f"столбцов {quoted(theirs)} несколько" if found else f"столбца {quoted(theirs)} нет"
        raise unclear(header, cause, ours)
    return found[0]


def _purpose(stack: list[str], titles: Titles) -> tuple[str, list[int]] | None:
    """A column's lowest known title says what it is for. With that, the ranks of the titles that agree."""
    meanings = [meaning for meaning in map(titles.meaning, stack) if meaning]
    if len(stack) > 1 and (whole := titles.meaning(" ".join(stack))):
        meanings = [whole, whole]
    if not meanings or (len(stack) > 1 and words.OTHER_FIGURES.match(fold(stack[-1]))):
        return None
    ours = meanings[-1][0]
    if meanings[0][0] == "единица" and ours in ("имя", "артикул"):  # the unit's own name and code, in delivery notes
        return ("единица", [0]) if ours == "имя" else None
    return ours, [*sorted(rank for meant, rank in meanings if meant == ours), _UNKNOWN]


def _guess(header: Header, titles: Titles) -> None:
    """Of several columns for one purpose, the best ranks win."""
    ranked: dict[str, dict[int, list[int]]] = {}
    # «Склад» over the names tells how rows are grouped, and nothing of the other columns that it spans.
    grouping = {stack[0] for stack in header.stacks if titles.named(stack) == {"место", "имя"}}
    for position, stack in enumerate(header.stacks):
        purpose = _purpose(stack[1:] if stack[1:] and stack[0] in grouping else stack, titles)
        if purpose and position not in header.positions.values() and purpose[0] not in titles.chosen:
            ranked.setdefault(purpose[0], {})[position] = purpose[1]
    for ours, ranks_at in ranked.items():
        best = [position for position, ranks in ranks_at.items() if ranks == min(ranks_at.values())]
        if len(best) > 1:
            rivals = ", ".join(quoted(header.title(position)) for position in best)
            raise unclear(
                header, f"под «{ours}» подходят несколько столбцов: {rivals}", ours, ours not in titles.required
            )
        header.positions[ours] = best[0]


def unclear(header: Header, cause: str, ours: str, optional: bool = False) -> FileError:
    titled = [position for position, stack in enumerate(header.stacks) if stack][:60]
    listed = ", ".join(f"{position + 1} {quoted(header.title(position))}" for position in titled)
    without = f'; чтобы обойтись без него: --column "{ours}="' * optional
    return FileError(
        f'{cause}.\nСтолбцы файла: {listed}.\nУкажите нужный: --column "{ours}=ЗАГОЛОВОК" или его номер{without}.'
    )
