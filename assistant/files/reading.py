"""A file as sheets, by its extension."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from assistant.files import task_apps
from assistant.files.header import Titles
from assistant.files.sheet import (
    FORMULA_STARTS,
    HEADER_ROWS,
    MOST_ROWS,
    FileError,
    Options,
    Sheet,
    Unreadable,
    check_bytes,
    check_size,
)

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".json", ".jsonl")
_TEXT = (".csv", ".tsv", ".tab", ".txt", "")
_SEPARATORS = ";\t,|"
_LONGEST_HEAD = 200_000


def read(path: Path, titles: Titles, options: Options, now: datetime) -> list[Sheet]:
    suffix = path.suffix.lower()
    if suffix not in (*_WORKBOOKS, *_JSON, *_TEXT):
        raise FileError(f"не знаю формата {suffix}: читаю CSV, TSV, XLSX, XLS, ODS, JSON и todo.txt")
    check_bytes(path.stat().st_size)
    data = path.read_bytes()
    if suffix in _WORKBOOKS and data:
        from assistant.files import workbooks

        return workbooks.read(data)
    text = _decoded(data)
    if not text.strip():
        raise FileError("файл пуст")
    if suffix in _JSON:
        records = _records(text)
        is_taskwarrior = titles.table == "tasks" and task_apps.is_taskwarrior(records)
        return [task_apps.taskwarrior(records) if is_taskwarrior else _tabulated(records)]
    known, separator = _separator(text, titles)
    if titles.table == "tasks" and suffix == ".txt" and known < 2:
        return [task_apps.todo_txt(text)]
    sheet = Sheet(list(islice(_split(text, separator), MOST_ROWS + HEADER_ROWS + 1)), separator=separator)
    check_size(len(sheet.rows))
    if titles.table == "tasks" and task_apps.is_todoist(sheet):
        return [task_apps.todoist(sheet, path.stem, options.dates, now)]
    return [sheet]


def _decoded(data: bytes) -> str:
    # The threshold lets very short files through.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1251"], threshold=1).best()
    if match is None:
        raise FileError("это не текст в UTF-8, UTF-16 или Windows-1251: сохраните файл как «CSV UTF-8»")
    return str(match)


def _separator(text: str, titles: Titles) -> tuple[int, str]:
    """The separator that gives the best header, and how many of that header's titles are known."""

    def fit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(FileError):
            rows.extend(islice(_split(text[:_LONGEST_HEAD], separator), HEADER_ROWS))
        best = max(rows, key=lambda row: (titles.count(row), not titles.count(row) and len(row)), default=[])
        return titles.count(best), len(best)

    (known, _), separator = max(((fit(separator), separator) for separator in _SEPARATORS), key=lambda pair: pair[0])
    return known, separator


def _split(text: str, separator: str) -> Iterator[list[str]]:
    line = ""

    def lines() -> Iterator[str]:
        nonlocal line
        for line in io.StringIO(text, newline=""):  # noqa: UP028 - the handler below needs the line
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # 1C and people write «"Алёнка" шоколад» with no quotes around the whole cell.
            parts = [part.strip() for part in line.split(separator)]
            if "field limit" in str(error) or reader.line_num > start or any(part.count('"') % 2 for part in parts):
                raise FileError(f"строка {start}: не закрыта кавычка или ячейка слишком длинная") from None
            cells = [part[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', part) else part for part in parts]
        yield [_unguarded(cell) if cell.startswith(("'", '="')) else cell.strip() for cell in cells]


def _unguarded(cell: str) -> str:
    """Without what kept a spreadsheet from taking the text for a formula or a number."""
    if found := re.fullmatch(r"'([0-9]+)|=\"([^\"]*)\"", cell.strip()):
        return found[1] or found[2]
    return (cell[1:] if cell[0] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell).strip()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise FileError(f"в одной записи дважды встречается ключ {max(found, key=keys.count)!r}")
    return found


def _records(text: str) -> list[dict[str, Any]]:
    """A list of objects, an object around one such list, or objects one after another."""
    decoder, values, position = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_object), [], 0
    gap = re.compile(r"[^\s,]")
    try:
        while following := gap.search(text, position):
            value, position = decoder.raw_decode(text, following.start())
            values.append(value)
            check_size(len(values))
    except json.JSONDecodeError as error:
        raise FileError(f"это не JSON: ошибка в строке {error.lineno}, позиция {error.colno} ({error.msg})") from None
    except (ValueError, RecursionError):
        raise FileError("в JSON слишком длинное число или слишком глубокая вложенность") from None
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    elif len(values) == 1 and isinstance(values[0], dict) and not task_apps.is_taskwarrior(values):
        lists = [value for value in values[0].values() if isinstance(value, list) and value]
        lists = [value for value in lists if isinstance(value[0], dict)]
        values = lists[0] if len(lists) == 1 else values
    check_size(len(values))
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict | str):
            raise FileError(f'запись {number} — не объект: нужен список вида [{{"имя": "болт", "количество": 5}}]')
    return [{"имя": value} if isinstance(value, str) else value for value in values]


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list):
        return Unreadable("список или объект вместо одного значения") if value else ""
    return value.strip() if isinstance(value, str) else "" if value is None else value


def _tabulated(records: list[dict[str, Any]]) -> Sheet:
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(records), len(keys))
    rows = [[_cell(record.get(key)) for key in keys] for record in records]
    return Sheet([list(keys), *rows], labels=[f"запись {number}" for number in range(len(rows) + 1)])
