"""Bringing a database to the current schema."""

from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select

from graphdb import schema
from graphdb.errors import StoreError

FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name.split("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Raises StoreError for one that is not ours, or is newer than this program."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    found = connection.scalar(select(schema.version)) if schema.version.name in tables else None
    if found is None or schema.journal.name not in tables:
        raise StoreError("это не база Завхоза: в ней чужие таблицы")
    if found not in REVISIONS:
        raise StoreError(f"база создана более новой версией Завхоза (формат {found}): обновите программу")
    return str(found)


def create(connection: Connection) -> None:
    """What the migrations would make, without the time that importing Alembic takes. A test holds the two alike."""
    schema.metadata.create_all(connection, checkfirst=False)
    schema.version.create(connection)
    connection.execute(insert(schema.version).values(version_num=REVISIONS[-1]))


def upgrade(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
