"""A corpus of real sentences, as the trainers take it: JSON Lines, one row a line."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from zlib import crc32

from graphdb.context import PREVIOUS_TURNS
from graphdb.errors import ZavhozError
from graphdb.foreign.text import CHINESE, ENGLISH, RUSSIAN, tokenize
from graphdb.russian.words import fold
from graphdb.syntax import clean, parse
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
    if not rows:
        raise ZavhozError(f"в {path} нет ни одной строки корпуса")
    return rows


def _checked(row: Row) -> Row:
    from parser.masp import terms  # a Russian-only chat imports this module too
    from parser.masp.features import MARKS

    if row.language not in (RUSSIAN, ENGLISH, CHINESE) or row.split not in SPLITS or row.previous not in PREVIOUS_TURNS:
        raise ValueError("неизвестное значение language, split или previous")
    row = replace(row, text=clean(row.text))
    if row.language == RUSSIAN:
        parse(row.meaning)
        marks = setting.restore(row.text, row.previous, row.setting).setting.tolist()
    else:
        terms.read(row.meaning)
        marks = row.setting or [[0.0] * MARKS] * len(tokenize(row.text))
        if [len(shares) for shares in marks] != [MARKS] * len(tokenize(row.text)):
            raise ValueError("setting не подходит к словам text: уберите его")
    if not marks or not all(0 <= share <= 1 for shares in marks for share in shares):
        raise ValueError("нужен непустой text, а в setting — числа от 0 до 1")
    return row
