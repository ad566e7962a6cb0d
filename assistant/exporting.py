"""A table as CSV that Russian Excel opens rightly."""

import csv
import io
from decimal import Decimal
from typing import Any

from graphdb.tables import Row, columns_of


def _cell(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", ",")
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "'")) else value


def as_csv(table: str, rows: list[Row]) -> str:
    columns, text = columns_of(table)[0], io.StringIO()
    csv.writer(text, delimiter=";").writerows([columns, *([_cell(row[column]) for column in columns] for row in rows)])
    return text.getvalue()
