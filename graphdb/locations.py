"""Where a database is: from a path or a URL to what SQLAlchemy opens."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from graphdb import settings
from graphdb.errors import StoreError

Location = str | os.PathLike[str] | URL | None

# A server's address with a slip in it. Taken for a path, it would make a new, empty database named after the password.
_MISTYPED_URL = re.compile(r"^(postgres(ql)?|sqlite)(\+\w+)?:|^[^/\\:]{2,}:.*@|\b(host|dbname|password)=", re.I)
_BAD_URL = "не разобрать адрес базы: нужен путь к файлу или postgresql://имя:пароль@сервер/база (@ в пароле — это %40)"


def data_folder() -> Path:
    folder = user_data_path("zavhoz", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def url_of(location: Location) -> URL:
    """With no location: the one in the settings, or else a file in the user's data folder."""
    if isinstance(location, URL):
        return location
    if location is None:
        location = settings.get("db") or data_folder() / "zavhoz.db"
    if isinstance(location, str) and "://" in location:
        url = _parsed(location)
    elif isinstance(location, str) and (not location.strip() or _MISTYPED_URL.search(location)):
        raise StoreError(_BAD_URL)
    else:
        url = URL.create("sqlite", database=os.path.expanduser(location))
    file = file_of(url)
    return url.set(database=str(file.absolute())) if file else url


def _parsed(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StoreError(_BAD_URL) from None  # the text may hold a password
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        return url
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StoreError("Завхоз хранит данные только в SQLite или PostgreSQL")
    # After a bare @ the rest of the password would be sent out, and shown, as the name of a host.
    if url.password and text.count("@") > 1 + (url.username or "").count("@"):
        raise StoreError(_BAD_URL)
    return url.set(drivername="postgresql+psycopg")


def file_of(url: URL) -> Path | None:
    """None for a server, for memory, and for a `file:` URI, which is left to SQLite."""
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:") or "uri" in url.query:
        return None
    return Path(str(url.database))


def shown(url: URL) -> str:
    """A database's name for messages, without anything secret."""
    if url.get_backend_name() == "sqlite":
        return url.database or "в памяти"
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()
