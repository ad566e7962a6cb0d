"""Reading the log of turns, marking its lines, and erasing them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from graphdb.connection import Link
from graphdb.russian.words import fold
from graphdb.schema import journal, log

Line = dict[str, Any]
_BATCH = 2_000


@dataclass(frozen=True, slots=True)
class Filter:
    """Both days are included. The author is matched whatever the letter case."""

    authors: Collection[str] = ()
    first: date | None = None
    last: date | None = None

    def conditions(self, link: Link) -> list[ColumnElement[bool]]:
        found = [log.c.at >= self.first.isoformat()] if self.first else []
        if self.last and self.last < date.max:
            found.append(log.c.at < (self.last + timedelta(days=1)).isoformat())
        if wanted := set(map(fold, self.authors)):
            known = link.read(select(log.c.author).distinct())
            found.append(log.c.author.in_([author for (author,) in known if fold(author) in wanted]))
        return found


def lines(link: Link, wanted: Filter | None = None, reviewed_only: bool = False) -> Iterator[Line]:
    """The latest first, a batch at a time. `undone` says whether the line's change has been taken back."""
    undone = journal.c.undone_by.is_not(None).label("undone")
    query = select(log, undone).outerjoin(journal, journal.c.id == log.c.entry).order_by(log.c.id.desc()).limit(_BATCH)
    query = query.where(*(wanted or Filter()).conditions(link), *[log.c.verdict.is_not(None)] * reviewed_only)
    page = query
    while rows := link.read(page):
        yield from (row._asdict() for row in rows)
        page = query.where(log.c.id < rows[-1].id)


def judge(link: Link, verdicts: Mapping[Any, Collection[int]]) -> None:
    """Record what a reviewer says that lines mean: their ids by the meaning, or by None to take that back."""
    rows = [{"line": line, "said": verdict} for verdict, ids in verdicts.items() for line in ids]
    with link.writing() as connection:
        connection.execute(update(log).where(log.c.id == bindparam("line")).values(verdict=bindparam("said")), rows)
        link.commit()


def count(link: Link, wanted: Filter) -> int:
    return int(link.read(select(func.count()).select_from(log).where(*wanted.conditions(link)))[0][0])


def erase(link: Link, wanted: Filter) -> int:
    conditions = wanted.conditions(link)
    with link.writing() as connection, link.engine.shredding(connection):
        erased = connection.execute(delete(log).where(*conditions)).rowcount
        link.commit()
    return erased
