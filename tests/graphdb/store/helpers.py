from contextlib import closing

from sqlalchemy import select

from graphdb import schema
from graphdb.connection import Link

BOLTS = 'Stock({"имя":"болт"})'
COUNT = f"{BOLTS}.Sum()"


def sell(amount):
    return f'{BOLTS}.Sell({{"количество":"{amount}"}})'


def contents(location):
    """Every row of every table."""
    with closing(Link(location)) as link:
        return {
            table.name: [tuple(row) for row in link.read(select(table).order_by(*table.primary_key))]
            for table in schema.metadata.sorted_tables
        }


def execute(location, statement):
    with closing(Link(location)) as link, link.writing() as connection:
        connection.exec_driver_sql(statement)
        link.commit()
