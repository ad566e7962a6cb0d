"""The SQL side of what a team has taught: its lessons and its own models."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from graphdb.connection import Link
from graphdb.schema import learnt, lessons, models

KEPT_MODELS = 3
"""Of each parser, for rolling back."""
_STAMP = select(learnt.c.stamp)


def stamp(link: Link) -> str:
    """It differs whenever lessons or models have changed."""
    return next((row.stamp for row in link.read(_STAMP)), "")


@contextmanager
def _changing(link: Link) -> Iterator[Connection]:
    with link.writing() as connection:
        yield connection
        connection.execute(delete(learnt))
        connection.execute(insert(learnt).values(stamp=token_hex(8)))
        link.commit()


def all_lessons(link: Link) -> list[dict[str, Any]]:
    return [row._asdict() for row in link.read(select(lessons).order_by(lessons.c.id))]


def add_lesson(link: Link, lesson: Mapping[str, Any], replacing: Collection[int] = ()) -> int:
    with _changing(link) as connection:
        number: int = connection.execute(insert(lessons).returning(lessons.c.id), lesson).scalar_one()
        connection.execute(delete(lessons).where(lessons.c.id.in_(replacing)))
    return number


def remove_lesson(link: Link, number: int) -> None:
    with _changing(link) as connection:
        connection.execute(delete(lessons).where(lessons.c.id == number))


def _model_ids(parser: str) -> Any:
    return select(models.c.id).where(models.c.parser == parser).order_by(models.c.id.desc())


def model_stamp(link: Link, parser: str) -> tuple[int, str] | None:
    """The number and the time of the model in use."""
    return next((tuple(row) for row in link.read(_model_ids(parser).add_columns(models.c.at).limit(1))), None)


def model_files(link: Link, parser: str) -> tuple[bytes, ...] | None:
    query = _model_ids(parser).with_only_columns(models.c.description, models.c.encoder, models.c.step)
    return next((tuple(map(bytes, row)) for row in link.read(query.limit(1))), None)


def add_model(link: Link, parser: str, files: tuple[bytes, ...], at: str, author: str) -> None:
    """One transaction puts it in use for the whole team."""
    contents = dict(zip(("description", "encoder", "step"), files, strict=True))
    with _changing(link) as connection:
        connection.execute(insert(models), {"parser": parser, "at": at, "author": author, **contents})
        connection.execute(delete(models).where(models.c.id.in_(_model_ids(parser).offset(KEPT_MODELS))))


def drop_model(link: Link, parser: str) -> bool:
    """Go back to the model before the one in use. False if that is the shipped one already."""
    with _changing(link) as connection:
        dropped = connection.execute(delete(models).where(models.c.id.in_(_model_ids(parser).limit(1)))).rowcount
    return bool(dropped)
