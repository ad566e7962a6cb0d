"""Saying in one line why a database cannot be used."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from sqlite3 import Error as SqliteError

from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from graphdb.errors import StoreError, ZavhozError
from graphdb.locations import file_of, shown

FULL = "на диске нет места"
CORRUPT = "данные повреждены: нужна исправная копия (zavhoz restore КОПИЯ --db НОВЫЙ_ФАЙЛ)"
FOREIGN = "это не база Завхоза"
_READ_ONLY = "база доступна только для чтения"
_BUSY = "база слишком долго занята другой записью: повторите"

# By how an error's code begins. Those of PostgreSQL are SQLSTATEs.
_CAUSES = {
    "SQLITE_FULL": FULL,
    "SQLITE_READONLY": f"{_READ_ONLY}: нужны права на файл, на его папку и на файлы -wal и -shm рядом",
    "SQLITE_CANTOPEN": "файл не открывается: проверьте путь и права",
    "SQLITE_CORRUPT": CORRUPT,
    "SQLITE_NOTADB": f"{FOREIGN}, или файл повреждён",
    "SQLITE_IOERR": "ошибка диска: проверьте его и место на нём",
    "SQLITE_BUSY": _BUSY,
    "53100": f"{FULL} (на сервере)",
    "42501": "на сервере нет на это прав",
    "25006": _READ_ONLY,
    "55P03": _BUSY,
    "XX001": CORRUPT,
    "XX002": CORRUPT,
    "ENOSPC": FULL,
    "EDQUOT": FULL,
    "EROFS": "диск доступен только для чтения",
    "EACCES": "нет прав на файл или его папку",
    "ENOENT": "нет такого файла или папки",
}
# A failure to connect has no code.
_REFUSALS = {
    "password": "сервер не принял имя или пароль",
    "Connection refused": "сервер не отвечает",
    "timeout expired": "сервер не отвечает",
    "closed the connection": "сервер не отвечает",
    "terminating connection": "сервер не отвечает",
    "the database system is": "сервер запускается или останавливается",
    "does not exist": "на сервере нет такой базы или такого пользователя",
}
_NO_ROOM = 1 << 16


class ConnectionLost(StoreError):
    """The server went away in the middle of a transaction."""


class Unconfirmed(ZavhozError):
    """The change may have been saved. It is no StoreError, since that promises that nothing has changed."""


def code_of(error: BaseException) -> str:
    error = getattr(error, "orig", None) or error
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _cause(error: BaseException, url: URL) -> str:
    code, file = code_of(error), file_of(url)
    # With no room even for its side files, SQLite reports something else.
    with suppress(OSError):
        if file and code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
            code = "SQLITE_FULL" if shutil.disk_usage(file.parent).free < _NO_ROOM else code
    text = str(getattr(error, "orig", None) or error).partition("\n")[0]
    known = [cause for start, cause in _CAUSES.items() if code.startswith(start)]
    known += [cause for words, cause in _REFUSALS.items() if not code and words in text]
    if known:
        return known[0]
    if isinstance(error, ImportError):
        return "нет драйвера PostgreSQL: установите Завхоза с дополнением postgres (pip install '.[postgres]')"
    if "decode to UTF-8" in text:
        return CORRUPT
    return text.replace(url.password, "***") if url.password else text


def failure(doing: str, url: URL, cause: str) -> str:
    return f"не удалось {doing} базу {shown(url)}: {cause}"


@contextmanager
def reported(doing: str, url: URL) -> Iterator[None]:
    """Turns a failure of the database or the disk into a StoreError."""
    try:
        yield
    except (SQLAlchemyError, SqliteError, OSError, ImportError) as error:
        kind = ConnectionLost if getattr(error, "connection_invalidated", False) else StoreError
        # A driver's own error may hold the password, so it is kept out of tracebacks.
        raise kind(failure(doing, url, _cause(error, url))) from (None if url.host or url.password else error)


@contextmanager
def decoded(url: URL) -> Iterator[None]:
    """SQLite keeps no checksums, so a damaged value shows only when it is unpacked."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        raise StoreError(failure("прочитать", url, CORRUPT)) from error
