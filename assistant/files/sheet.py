"""What every reader makes of a file: a grid of cells. And the options and limits of an import."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graphdb.cells import as_text
from graphdb.errors import ZavhozError

MOST_ROWS = 500_000
MOST_CELLS = 20_000_000
MOST_BYTES = 200_000_000
HEADER_ROWS = 50
"""The header is looked for among this many first rows."""

# A spreadsheet would run text that begins so as a formula. In CSV an apostrophe goes before it.
FORMULA_STARTS = ("=", "+", "-", "@", "'")

Corner = tuple[int, int]


class FileError(ZavhozError):
    """A file that cannot be imported or written. The message may have several lines."""


@dataclass(frozen=True, slots=True)
class Options:
    place: str | None = None
    """For rows that name none."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Ours to theirs: a title, a position from 1, or nothing to leave the column out."""
    sheet: str | None = None
    decimal: str | None = None
    """What «1,234» and «1.234» mean: the decimal mark."""
    dates: str | None = None
    """What «01/02/2027» means: dmy or mdy."""
    receipt: bool = False
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A cell with no usable value. It is a fault only in a column that is imported."""

    cause: str


@dataclass(slots=True)
class Sheet:
    rows: list[list[Any]]
    """Text is stripped, and an empty cell is ''. Rows may differ in length."""
    name: str = ""
    separator: str | None = None
    """Of a text table."""
    merged: Sequence[tuple[Corner, Corner]] = ()
    """First and last (row, column) of each merged range."""
    labels: Sequence[str] | None = None
    """What to call each row in a file of records, where the first row is the header and the rest are all data."""
    notes: list[str] = field(default_factory=list)
    """What the reader left out or changed, for the report."""

    def where(self, index: int) -> str:
        return self.labels[index] if self.labels else f"строка {index + 1}"


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS + HEADER_ROWS:
        raise too_many_rows()
    if rows * columns > MOST_CELLS:
        raise FileError(f"на листе больше {MOST_CELLS // 10**6} млн ячеек: удалите лишние столбцы и строки")


def too_many_rows() -> FileError:
    return FileError(f"в файле больше {MOST_ROWS:_} строк: разбейте его на части".replace("_", " "))


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise FileError(f"файл больше {MOST_BYTES // 10**6} МБ в распакованном виде: разбейте его на части")


def text_of(cell: Any) -> str:
    """Any cell as one line that is safe to print."""
    if isinstance(cell, str) and "\x1b" in cell:
        cell = re.sub(r"\x1b\[[0-9;]*m", "", cell)
    try:
        return as_text(cell)
    except ValueError:
        return cell.cause if isinstance(cell, Unreadable) else as_text(str(cell))


def quoted(cell: Any) -> str:
    text = text_of(cell)
    return f"«{text[:60]}…»" if len(text) > 60 else f"«{text}»"


def at(row: Sequence[Any], position: int | None) -> Any:
    return row[position] if position is not None and position < len(row) else ""
