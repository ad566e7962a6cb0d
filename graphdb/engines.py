"""All that differs between SQLite and PostgreSQL: how to connect, and how to take the writers' lock."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from msgspec import Raw
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, func, select

from graphdb import schema
from graphdb.errors import StoreError
from graphdb.failures import FOREIGN, code_of, failure
from graphdb.locations import file_of
from graphdb.queueing import in_turn

LOCK_WAIT = 60.0
"""Seconds. Longer than the largest import holds the lock."""
_SMALLEST_FILE = 512
_LOCK_KEY = int.from_bytes(b"zavhoz")
# So that a dead network is noticed in half a minute. The URL can set others.
_NETWORK = {"connect_timeout": 10, "keepalives_idle": 15, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def _as_json(value: Any) -> str:
    return str(value, "utf-8") if isinstance(value, Raw) else _ENCODER.encode(value)


@lru_cache(maxsize=16)
def _engine(url: URL, **arguments: Any) -> Engine:
    """Kept for its compiled statements. It holds no connection, and leaves BEGIN and COMMIT to us."""
    engine = create_engine(
        url,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        connect_args=arguments,
        json_serializer=_as_json,
    )
    if engine.name == "sqlite":
        # On Ctrl-C SQLAlchemy would drop the connection, and with it a database that is in memory.
        event.listen(engine, "handle_error", lambda context: setattr(context, "is_disconnect", False))
    return engine


def _driver(connection: Connection) -> sqlite3.Connection:
    driver: Any = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._url, self._file = url, file_of(url)
        self._inode = 0

    def connect(self) -> Connection:
        if self._file:
            # For its owner only. SQLite gives its side files the mode of the main one.
            if not self._file.exists():
                self._file.touch(mode=0o600)
            if self._file.is_dir():
                raise StoreError(failure("открыть", self._url, "это папка, а нужен файл"))
            found = self._file.stat()
            self._inode = found.st_ino
            if 0 < found.st_size < _SMALLEST_FILE:  # SQLite would write over a file of one byte
                raise StoreError(failure("открыть", self._url, FOREIGN))
        return _engine(self._url, timeout=LOCK_WAIT, check_same_thread=False).connect()

    def adopt(self, connection: Connection) -> None:
        """Settings that may write to the file, and so wait until it is known to be ours."""
        driver = _driver(connection)
        driver.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        if self._file and driver.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            with suppress(sqlite3.OperationalError):  # a read-only copy stays as it is
                self._in_turn(driver, "PRAGMA journal_mode=WAL")

    def lock(self, connection: Connection, flushed: bool) -> None:
        # SQLite would go on writing to a file that has no name any more, and lose it all on closing.
        if self._file and not (self._file.exists() and self._file.stat().st_ino == self._inode):
            raise StoreError(failure("записать", self._url, "файл удалён или заменён: запустите Завхоза заново"))
        # Set for every transaction, so that none can inherit the weaker setting.
        _driver(connection).execute(f"PRAGMA synchronous={'FULL' if flushed else 'NORMAL'}").close()
        self._in_turn(_driver(connection), "BEGIN IMMEDIATE")

    def _in_turn(self, driver: sqlite3.Connection, statement: str) -> None:
        def attempt() -> bool:
            try:
                driver.execute(statement).close()
            except sqlite3.OperationalError as error:
                if not code_of(error).startswith("SQLITE_BUSY"):
                    raise
                return False
            return True

        driver.execute("PRAGMA busy_timeout=0")
        try:
            if not in_turn(self._file, attempt, LOCK_WAIT):
                driver.execute(statement).close()  # the last try, for its error
        finally:
            driver.execute(f"PRAGMA busy_timeout={LOCK_WAIT * 1000:.0f}")

    def freeze(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def roll_back(self, connection: Connection) -> None:
        _driver(connection).rollback()

    @contextmanager
    def shredding(self, connection: Connection) -> Iterator[None]:
        """What is deleted and committed in this block leaves no bytes in the file or in its write-ahead log."""
        _driver(connection).execute("PRAGMA secure_delete=ON").close()
        yield
        _driver(connection).execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def renumber(self, connection: Connection) -> None:
        """SQLite always goes on from the largest key."""


class Postgres:
    def __init__(self, url: URL) -> None:
        self._url = url

    def connect(self) -> Connection:
        defaults = {**_NETWORK, "application_name": "zavhoz"}
        arguments = {name: value for name, value in defaults.items() if name not in self._url.query}
        return _engine(self._url, client_encoding="utf8", **arguments).connect()

    def adopt(self, connection: Connection) -> None:
        connection.exec_driver_sql(
            f"SET lock_timeout = {LOCK_WAIT * 1000:.0f};"
            # A laptop that falls asleep with the lock must not stop the team.
            "SET idle_in_transaction_session_timeout = '2min';"
            "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        )

    def lock(self, connection: Connection, flushed: bool) -> None:
        """The server grants it in the order of asking."""
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED" + "; SET LOCAL synchronous_commit = off" * (not flushed)
        connection.exec_driver_sql(f"{begin}; SELECT pg_advisory_xact_lock({_LOCK_KEY})")

    def freeze(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def roll_back(self, connection: Connection) -> None:
        connection.exec_driver_sql("ROLLBACK")

    @contextmanager
    def shredding(self, connection: Connection) -> Iterator[None]:
        """The server's own vacuum reclaims deleted rows."""
        yield

    def renumber(self, connection: Connection) -> None:
        """Move the sequences past keys that were written as given."""
        for table in schema.metadata.sorted_tables:
            if (key := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, key.name)
                # Never back: a sequence is not rolled back with the transaction.
                connection.execute(select(func.setval(sequence, func.greatest(func.max(key), func.nextval(sequence)))))
