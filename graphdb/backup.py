"""Whole copies of a database. A copy is an ordinary SQLite database of Zavhoz, whichever engine it came from."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, delete, func, insert, select, text

from graphdb import schema
from graphdb.connection import Link
from graphdb.errors import StoreError
from graphdb.failures import CORRUPT, FOREIGN, decoded, failure, reported
from graphdb.locations import Location, data_folder, file_of, shown, url_of

_BATCH = 2_000
_TABLES = schema.metadata.sorted_tables


class NotEmpty(StoreError):
    """A restore would replace data."""


@dataclass(frozen=True, slots=True)
class Copied:
    database: str
    file: Path
    rows: dict[str, int]
    """By table."""
    displaced: Path | None = None
    """Where the data that a restore replaced has been saved."""


def back_up(location: Location, file: Path | None = None) -> Copied:
    """Copy one moment of a database, while others write, to a new file. In a folder, the file is named by the time."""
    file = _dated(file or Path(), "zavhoz") if file is None or file.is_dir() else file
    url = url_of(location)
    if (own := file_of(url)) and not own.exists():
        raise StoreError(f"нет базы {own}")
    with closing(Link(url)) as source, source.frozen() as connection:
        return Copied(shown(url), file, _save(source, connection, file))


def restore(location: Location, file: Path, replace: bool = False) -> Copied:
    """Fill an empty database from a copy, all or nothing. With `replace`, what it holds is first saved to a file."""
    url, displaced = url_of(location), None
    if (own := file_of(url)) and own.resolve() == file.resolve():
        raise StoreError("копия и база — один и тот же файл")
    with _opened_copy(file) as source, source.frozen() as old, closing(Link(url)) as target:
        with target.writing() as connection:
            if any(connection.scalar(select(func.count()).select_from(table)) for table in _TABLES):
                if not replace:
                    raise NotEmpty(f"в базе {shown(target.url)} уже есть данные")
                displaced = _dated(own.parent if own else data_folder(), "before-restore")
                _save(target, connection, displaced)
                for table in reversed(_TABLES):
                    connection.execute(delete(table))
            rows = _copy(source, old, connection)
            target.engine.renumber(connection)
            target.commit()
        return Copied(shown(target.url), file, rows, displaced)


def _dated(folder: Path, stem: str) -> Path:
    stem += f"-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def _batches(source: Link, connection: Connection, table: Table) -> Iterator[list[dict[str, object]]]:
    (key,) = table.primary_key
    query = first = select(table).order_by(key).limit(_BATCH)
    with decoded(source.url), reported("прочитать", source.url):
        while rows := [row._asdict() for row in connection.execute(query)]:
            yield rows
            query = first.where(key > rows[-1][key.name])


def _copy(source: Link, old: Connection, new: Connection) -> dict[str, int]:
    copied = dict.fromkeys((table.name for table in _TABLES), 0)
    for table in _TABLES:
        for rows in _batches(source, old, table):
            new.execute(insert(table), rows)
            copied[table.name] += len(rows)
    return copied


def _save(source: Link, connection: Connection, file: Path) -> dict[str, int]:
    """The file gets its name only when it is whole and on the disk."""
    if os.path.lexists(file):
        raise StoreError(f"файл {file} уже есть: выберите другое имя")
    with reported("создать", url_of(file)), TemporaryDirectory(prefix=".zavhoz-", dir=file.parent) as folder:
        draft = Path(folder, "copy.db")
        with closing(Link(draft)) as target:
            # Without a write-ahead log the copy is one file, and can be read from a read-only disk.
            target.read(text("PRAGMA journal_mode=DELETE"))
            with target.writing() as new:
                rows = _copy(source, connection, new)
                target.commit()
        draft.rename(file)
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    return rows


@contextmanager
def _opened_copy(file: Path) -> Iterator[Link]:
    """A scratch duplicate, checked and brought to the current format. The copy itself is only read."""
    url = url_of(file)
    if not file.is_file():
        raise StoreError(f"нет файла {file}")
    with TemporaryDirectory(prefix="zavhoz-") as folder:
        scratch = Path(folder, "copy.db")
        with (
            reported("прочитать", url),
            closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(scratch)) as duplicate,
        ):
            original.backup(duplicate)
            if not duplicate.execute("SELECT 1 FROM sqlite_master").fetchall():
                raise StoreError(failure("прочитать", url, FOREIGN))
            if duplicate.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise StoreError(failure("прочитать", url, CORRUPT))
        with closing(Link(scratch)) as link:
            link.url = url  # for messages
            yield link
