"""A corpus of real sentences, as the trainers take it: JSON Lines, one row a line."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from graphdb.context import PREVIOUS_TURNS
from graphdb.errors import ZavhozError
from graphdb.foreign.text import CHINESE, ENGLISH, RUSSIAN
from graphdb.russian.words import fold
from graphdb.syntax import parse
from parser.russian import setting

SPLITS = ("train",) * 6 + ("dev",) * 3 + ("test",)


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    meaning: str
    """A program for Russian, a λ-expression for English and Chinese."""
    language: str = RUSSIAN
    previous: str = ""
    """The kind of turn that came before."""
    setting: Any = None
    """Which of its words were in stored names."""
    split: str = "train"
    origin: str = ""


def wording(text: str) -> str:
    """What is left of a sentence without its letter case, ё and punctuation."""
    return " ".join("".join(char if char.isalnum() or char in "+-" else " " for char in fold(text)).split())


def split_of(text: str) -> str:
    """60:30:10 by the sentence alone, so that a row never moves."""
    return SPLITS[crc32(wording(text).encode()) % len(SPLITS)]


def written(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(asdict(row), ensure_ascii=False) + "\n" for row in rows)


def read(path: Path) -> list[Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            rows += [_checked(Row(**json.loads(line)))] if line.strip() else []
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError, ZavhozError) as error:
            raise ZavhozError(f"{path}, строка {number}: это не строка корпуса ({error})") from None
    return rows


def _checked(row: Row) -> Row:
    from parser.masp import terms  # a Russian-only chat imports this module too

    if row.language not in (RUSSIAN, ENGLISH, CHINESE) or row.split not in SPLITS or row.previous not in PREVIOUS_TURNS:
        raise ValueError("неизвестное значение language, split или previous")
    if row.language == RUSSIAN:
        parse(row.meaning)
        setting.restore(row.text, row.previous, row.setting)
    else:
        terms.read(row.meaning)
    return row
