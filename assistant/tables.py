"""Rows as an aligned table of plain text."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import zip_longest

from assistant.widths import padded, width_of, wrapped
from graphdb.syntax import clean

RULE = "─"
_GAP = "  "
_NARROWEST = 10
"""A column is not squeezed below this. A table that still does not fit is written as a list."""


class Figure(str):
    """Text that is aligned like a number, such as «2,5 кг»."""


def table(rows: Sequence[Mapping[str, object]], width: int | None = None) -> str:
    """The keys are the headings. To fit `width`, cells are wrapped and never cut. None is an empty cell."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if not columns:
        return ""
    headings = [clean(column) for column in columns]
    cells = [["" if row.get(column) is None else clean(str(row[column])) for column in columns] for row in rows]
    right = [all(isinstance(row.get(name), Figure | int | float | Decimal | None) for row in rows) for name in columns]
    sizes = [max(map(width_of, column)) for column in zip(headings, *cells, strict=True)]
    if width is not None and not _squeeze(sizes, right, width - len(_GAP) * (len(sizes) - 1)):
        return "\n".join(_item(headings, row, width) for row in cells)
    rules = [RULE * size for size in sizes]
    return "\n".join(line for row in (headings, rules, *cells) for line in _lines(row, sizes, right))


def _squeeze(sizes: list[int], fixed: Sequence[bool], room: int) -> bool:
    """Narrow the widest columns of text until all fit. False if they cannot."""
    while sum(sizes) > room:
        loose = [at for at, size in enumerate(sizes) if size > _NARROWEST and not fixed[at]]
        if not loose:
            return False
        sizes[max(loose, key=sizes.__getitem__)] -= 1
    return True


def _lines(row: Sequence[str], sizes: Sequence[int], right: Sequence[bool]) -> list[str]:
    parts = [wrapped(cell, size, hanging=False) for cell, size in zip(row, sizes, strict=True)]
    return [_GAP.join(map(padded, line, sizes, right)).rstrip() for line in zip_longest(*parts, fillvalue="")]


def _item(headings: Sequence[str], row: Sequence[str], width: int) -> str:
    """A first column with no heading numbers the items."""
    (heading, first), *fields = zip(headings, row, strict=True)
    text = "; ".join(f"{name}: {cell}" for name, cell in [*[(heading, first)] * bool(heading), *fields] if cell)
    return "\n".join(wrapped(f"{'•' if heading else first} {text}", width))
