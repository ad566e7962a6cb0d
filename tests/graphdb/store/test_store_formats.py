"""The schema, its migrations, and databases made by earlier versions."""

import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from sqlalchemy import NullPool, create_engine, inspect

from graphdb import backup, migrations, schema
from graphdb.connection import Link
from graphdb.locations import url_of
from tests.graphdb.store.helpers import contents

# What the first version wrote. It is never made anew: a new format gets a dump of its own.
FIRST = Path(__file__).with_name("format_0001.sql")


def shape(connection):
    reader = inspect(connection)
    parts = (reader.get_columns, reader.get_indexes, reader.get_foreign_keys, reader.get_unique_constraints)
    described = {
        table: [*(repr(part(table)) for part in parts), reader.get_pk_constraint(table)["constrained_columns"]]
        for table in reader.get_table_names()
    }
    return described, migrations.revision_of(connection)


def test_the_migrations_make_exactly_the_declared_tables(location):
    shapes = []
    for make in (migrations.upgrade, migrations.create):
        with create_engine(url_of(location), poolclass=NullPool).begin() as connection:
            make(connection)
            shapes.append(shape(connection))
            schema.metadata.drop_all(connection)
            schema.version.drop(connection)
    assert shapes[0] == shapes[1]
    assert set(shapes[0][0]) == {*schema.metadata.tables, schema.version.name}


def first_format(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(FIRST.read_text(encoding="utf-8"))
    return file


def test_the_first_format_becomes_the_current_one(tmp_path):
    with (
        closing(Link(first_format(tmp_path / "old.db"))) as old,
        closing(Link("sqlite://")) as new,
        old.frozen() as upgraded,
        new.frozen() as fresh,
    ):
        assert shape(upgraded) == shape(fresh)


def test_a_database_of_the_first_format_opens_whole(location, tmp_path, opened):
    if "://" in location:
        backup.restore(location, first_format(tmp_path / "old.db"))
    else:
        first_format(location)
    assert [len(contents(location)[table]) for table in ("journal", "movements", "log")] == [9, 4, 7]
    olga = opened(location, "Ольга Смирнова")

    def table(name, *columns):
        return [tuple(row[column] for column in columns) for row in olga.table(name)]

    assert table("places", "имя", "внутри") == [("склад", None), ("полка", "склад")]
    assert table("stock", "имя", "место", "количество", "единица", "минимум", "цена", "артикул", "годен_до") == [
        ("мука", "склад", Decimal("11.5"), "кг", 5, Decimal("49.9"), "007", "2027-03-01"),
        ("мука", "полка", 2, "кг", None, Decimal("49.9"), "007", "2027-03-01"),
    ]
    assert table("tasks", "имя", "исполнитель", "срок", "проект") == [
        ("проверить склад", "Дмитрий Орлов", "2027-01-15", "ревизия")
    ]
    assert table("facts", "объект", "свойство", "значение") == [("мука", "поставщик", "Ромашка")]
    assert olga.run('Stock({"имя":"муки"}).Sum()').value == Decimal("13.5")
    assert olga.run('Moves({"вид":"продажа"}).Worth()').value == Decimal("74.85")
    assert olga.run("Undo()").status == "done"
    assert table("stock", "место", "количество") == [("склад", Decimal("13.5"))]
