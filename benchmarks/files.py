"""Time and memory of a large import and export, through the command line: `python -m benchmarks.files`."""

import argparse
import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from benchmarks.speed.processes import ZAVHOZ, run

_NOUNS = ("саморез", "болт", "гайка", "краска", "плитка", "кабель", "лампа", "фильтр", "клей", "уголок", "труба")
_KINDS = ("белый", "чёрный", "оцинкованный", "матовый", "усиленный")


def stock(count: int) -> Iterator[list[str | float]]:
    """Every row is other goods, which is the slowest case."""
    yield ["Артикул", "Наименование", "Склад", "Ед. изм.", "Количество", "Цена"]
    for number in range(count):
        name = f"{_NOUNS[number % 11]} {_KINDS[number % 5]} {number % 97}x{number // 97}"
        yield [f"{number:07}", name, f"Склад {number % 7}", "шт", number % 500 + 1, number % 9000 + 0.5]


def write(path: Path, count: int) -> None:
    if path.suffix == ".csv":
        with path.open("w", encoding="cp1251", newline="") as file:
            rows = ([str(cell).replace(".5", ",50") for cell in row] for row in stock(count))
            csv.writer(file, delimiter=";").writerows(rows)
        return
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in stock(count):
        sheet.append(row)
    book.save(path)


def measure(label: str, status: int, *arguments: object) -> None:
    usage = run(*ZAVHOZ, *arguments, status=status)
    print(f"{label:28}{usage.seconds:6.1f} s {usage.busy:6.1f} s of CPU {usage.megabytes:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--all", action="store_true", help="also a receipt, a repeat, exports, undo and refusals")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for form in ("csv", "xlsx"):
            write(file := folder / f"stock.{form}", options.rows)
            measure(f"import {form}", 0, "import", "stock", file, "--db", folder / f"{form}.db")
        if not options.all:
            return
        file, database = folder / "stock.csv", ("--db", folder / "csv.db")
        measure("import csv again", 0, "import", "stock", file, *database)
        measure("import csv --receipt", 0, "import", "stock", file, "--receipt", "--db", folder / "receipt.db")
        for form in ("csv", "xlsx"):
            measure(f"export {form}", 0, "export", "stock", folder / f"out.{form}", *database)
        measure("undo", 0, "run", "Undo()", "--yes", *database)
        for form in ("csv", "xlsx"):
            write(file := folder / f"huge.{form}", 510_000)
            measure(f"refuse 510,000 rows of {form}", 1, "import", "stock", file, "--db", folder / "huge.db")


if __name__ == "__main__":
    main()
