"""A connection to a database of the current schema, which outlives a restart of the server."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import SQLAlchemyError

from graphdb import migrations
from graphdb.engines import Postgres, Sqlite
from graphdb.errors import StoreError
from graphdb.failures import decoded, reported
from graphdb.locations import Location, data_folder, url_of

__all__ = ["Link", "Location", "data_folder"]

T = TypeVar("T")
RECONNECT_WAIT = 10.0
"""Seconds for which a turn waits for a server that has gone. The next turn tries again."""


class Link:
    """A database that is foreign or newer is refused untouched. Any failure is a StoreError."""

    def __init__(self, location: Location) -> None:
        try:
            self.url = url_of(location)
        except OSError as error:
            raise StoreError(f"не удалось создать папку для базы: {error}") from error
        self.engine = Sqlite(self.url) if self.url.get_backend_name() == "sqlite" else Postgres(self.url)
        self._in_transaction = self._closed = False
        with reported("открыть", self.url):
            self._connection = self.engine.connect()
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        revision = migrations.revision_of(self._connection)
        self.engine.adopt(self._connection)
        if revision != migrations.REVISIONS[-1]:
            with self.writing("создать" if revision is None else "обновить") as connection:
                migrations.bring_up_to_date(connection)
                self.commit()

    def close(self) -> None:
        self._closed = True
        with suppress(SQLAlchemyError):
            self._connection.close()

    def _reconnecting(self, doing: str, step: Callable[[Connection], T]) -> T:
        """Do a step that is safe to repeat, on a new connection if the old one turns out to be lost."""
        if self._closed:
            raise StoreError("база уже закрыта")
        deadline = time.monotonic() + RECONNECT_WAIT
        while True:
            try:
                with reported(doing, self.url):
                    if self._is_lost() and not self._in_transaction:
                        self._connection = self.engine.connect()
                        self.engine.adopt(self._connection)
                    return step(self._connection)
            except StoreError as error:
                if self._in_transaction or not self._is_lost():
                    raise
                if time.monotonic() >= deadline:
                    raise StoreError(str(error)) from None
                time.sleep(0.1)

    def _is_lost(self) -> bool:
        return self._connection.invalidated

    def read(self, query: Executable, **parameters: Any) -> Sequence[Any]:
        with decoded(self.url):
            return self._reconnecting("прочитать", lambda connection: connection.execute(query, parameters).all())

    @contextmanager
    def _transaction(self, doing: str, begin: Callable[[Connection], None]) -> Iterator[Connection]:
        finished = False
        try:
            if not self._in_transaction:
                self._reconnecting(doing, begin)
                self._in_transaction = True
            with reported(doing, self.url):
                yield self._connection
            finished = not self._in_transaction
        finally:
            self._in_transaction = False
            if not finished and not self._closed and not self._is_lost():
                with suppress(StoreError), reported(doing, self.url):
                    self.engine.roll_back(self._connection)

    def writing(self, doing: str = "записать", flushed: bool = True) -> AbstractContextManager[Connection]:
        """Hold the writers' lock until `commit`. What is not committed when the block ends is rolled back.

        Without `flushed` the commit does not wait for the disk, so a power cut may lose it, and nothing else.
        """
        return self._transaction(doing, lambda connection: self.engine.lock(connection, flushed))

    def frozen(self) -> AbstractContextManager[Connection]:
        """Read one state of the database, while others go on writing."""
        return self._transaction("прочитать", self.engine.freeze)

    def commit(self) -> None:
        """After ConnectionLost from here, and only from here, the transaction may have been saved."""
        self._connection.exec_driver_sql("COMMIT")
        self._in_transaction = False
