"""Opening a database by its path or URL."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, NullPool, create_engine, make_url
from sqlalchemy.exc import SQLAlchemyError

from graphdb import migrations
from graphdb.errors import StoreError

Location = str | os.PathLike[str] | None


def data_folder() -> Path:
    folder = user_data_path("zavhoz", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@contextmanager
def reported(doing: str) -> Iterator[None]:
    """Turns a failure of the database or the disk into one line."""
    try:
        yield
    except (SQLAlchemyError, OSError, ImportError) as error:
        cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
        raise StoreError(f"не удалось {doing} базу: {cause}") from error


def _url(location: Location) -> URL:
    if location is None:
        location = data_folder() / "zavhoz.db"
    if isinstance(location, str) and "://" in location:
        try:
            return make_url(location)
        except (SQLAlchemyError, ValueError):
            raise StoreError("не разобрать адрес базы") from None  # the text may hold a password
    return URL.create("sqlite", database=str(Path(location).expanduser()))


def connect(location: Location) -> Connection:
    """A connection to a database of the current schema. One that is foreign or newer is left untouched."""
    with reported("открыть"):
        url = _url(location)
        is_sqlite = url.get_backend_name() == "sqlite"
        if (
            is_sqlite
            and url.database not in (None, "", ":memory:")
            and not url.query
            and not os.path.exists(str(url.database))
        ):
            # SQLite gives its side files the mode of the main one.
            Path(str(url.database)).touch(mode=0o600)
        arguments = {"timeout": 30, "check_same_thread": False} if is_sqlite else {}
        serializer = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
        connection = create_engine(
            url, poolclass=NullPool, connect_args=arguments, json_serializer=serializer
        ).connect()
        try:
            _prepare(connection, is_sqlite)
        except BaseException:
            connection.close()
            raise
        return connection


def _prepare(connection: Connection, is_sqlite: bool) -> None:
    if migrations.revision_of(connection) != migrations.REVISIONS[-1]:
        if is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # The driver would commit each CREATE alone. The lock also lets only one process do this.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        (migrations.upgrade if migrations.revision_of(connection) else migrations.create)(connection)
    connection.commit()
    if is_sqlite:
        connection.exec_driver_sql("PRAGMA synchronous=FULL")
        connection.commit()
