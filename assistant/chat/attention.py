"""What needs attention, and reminders. These looks are dry runs: nothing is logged, and no context changes."""

from collections.abc import Callable
from datetime import datetime, timedelta

from assistant.chat import words
from dialogs.russian import wording
from graphdb.database import Database
from graphdb.errors import Stop
from graphdb.records import NAMED_KINDS
from graphdb.syntax import parse
from graphdb.tables import Row

_NAMED = 3
"""How many things a line of the summary names."""


def _rows(database: Database, source: str) -> list[Row]:
    rows: list[Row] = database.plan(parse(source)).results[0].value
    return rows


def _task(row: Row, now: datetime) -> str:
    time = row["срок"][11:] if row["срок"][:10] == now.date().isoformat() else ""
    notes = ", ".join(filter(None, [time, row["исполнитель"]]))
    return f"{row['имя']} ({notes})" if notes else row["имя"]


def _low(row: Row, _: datetime) -> str:
    minimum = wording.amount(row["минимум"], row["единица"])
    return f"{row['имя']} ({words.OUT_OF.format(held=wording.figure(row['количество']), minimum=minimum)})"


def _expiring(row: Row, now: datetime) -> str:
    phrase = words.EXPIRED if row["годен_до"] < now.date().isoformat() else words.UNTIL
    return f"{row['имя']} ({phrase.format(day=wording.cell('годен_до', row['годен_до'], now))})"


_LOOKS: tuple[tuple[tuple[str, str], str, Callable[[Row, datetime], str]], ...] = (
    (words.OVERDUE, 'Tasks({"статус":"просрочена"})', _task),
    (words.DUE_TODAY, 'Tasks({"срок":"сегодня"})', _task),
    (words.RUNNING_LOW, "Stock().Low()", _low),
    (words.EXPIRING, "Stock().Expiring()", _expiring),
)


def summary(database: Database) -> str:
    database.refresh()
    if not any(map(database.graph.count, NAMED_KINDS)):
        return words.EMPTY_DATABASE
    lines = []
    for (title, question), source, worded in _LOOKS:
        if rows := _rows(database, source):
            named = ", ".join(worded(row, database.now) for row in rows[:_NAMED])
            rest = words.THE_REST.format(count=len(rows) - _NAMED, question=question) if len(rows) > _NAMED else ""
            lines.append(f"  • {title}: {named} {rest}".rstrip())
    return "\n".join([words.ATTENTION, *lines]) if lines else words.ALL_IS_WELL


class Reminders:
    """The speaker's unfinished tasks whose time of day comes while the chat is open. Each is told once."""

    def __init__(self, database: Database) -> None:
        self._database, self._opened = database, database.now
        self._state: object = None
        self._waiting: list[Row] = []
        self._told: set[tuple[int, str]] = set()

    def _renew(self) -> None:
        """The tasks are read again only after the data, the day or the speaker has changed."""
        database, today = self._database, self._database.now.date()
        database.refresh()
        state = database.rehearse(lambda _: None).last_entry, today, database.user
        if state == self._state:
            return
        # From yesterday, for a computer that slept through midnight.
        days = f"с {today - timedelta(days=1)} по {today}"
        try:
            rows = _rows(database, f'Tasks({{"исполнитель":"мне","срок":"{days}"}})')
        except Stop:
            rows = []
        since = self._opened.isoformat(timespec="minutes")
        self._state, self._waiting = state, [row for row in rows if "T" in row["срок"] and row["срок"] >= since]

    def due(self) -> list[str]:
        self._renew()
        now = self._database.now.isoformat(timespec="minutes")
        come = [row for row in self._waiting if row["срок"] <= now and (row["номер"], row["срок"]) not in self._told]
        self._told.update((row["номер"], row["срок"]) for row in come)
        return [words.REMINDER.format(time=row["срок"][11:], title=row["имя"], number=row["номер"]) for row in come]
