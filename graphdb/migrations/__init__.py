"""Bringing a database to the current schema."""

from pathlib import Path

from sqlalchemy import Connection, insert, inspect, select

from graphdb import schema
from graphdb.errors import StoreError

FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name.split("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Raises StoreError for one that is not ours, or is newer than this program."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    ours = {table.name for table in (schema.version, schema.journal, schema.nodes)} <= tables
    found = connection.scalar(select(schema.version)) if ours else None
    if found is None:
        raise StoreError("это не база Завхоза: в ней чужие таблицы")
    return known(found)


def known(revision: str) -> str:
    if revision not in REVISIONS:
        raise StoreError(f"база создана более новой версией Завхоза (формат {revision}): обновите программу")
    return revision


def bring_up_to_date(connection: Connection) -> None:
    """Call it under the writers' lock: another process may have come first."""
    revision = revision_of(connection)
    if revision != REVISIONS[-1]:
        (upgrade if revision else create)(connection)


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
