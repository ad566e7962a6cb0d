"""Wording a movement of stock: as it is booked, and as history lists it."""

from datetime import datetime

from dialogs.russian import wording
from graphdb.language import COUNT, ISSUE, MOVE, RECEIPT, RETURN, SALE
from graphdb.tables import Row

_INCOMING = (RECEIPT, RETURN)


def size(row: Row) -> str:
    if row["вид"] == COUNT:
        return str(row["имя"])
    return wording.goods_amount(abs(row["количество"]), row["единица"], row["имя"])


def route(row: Row) -> str:
    if row["вид"] == MOVE:
        return f"{wording.out_of(row['место'])} {wording.to(row['куда'])}"
    preposition = wording.to if row["вид"] in _INCOMING else wording.at if row["вид"] == COUNT else wording.out_of
    return preposition(row["место"])


def party(row: Row) -> str | None:
    if not row["кому"]:
        return None
    if row["вид"] in (SALE, ISSUE):
        return wording.party(row["кому"], "datv")
    return f"{'от' if row['вид'] in _INCOMING else 'для'} {wording.party(row['кому'], 'gent')}"


def phrase(*parts: str | None, notes: tuple[str | None, ...] = ()) -> str:
    remarks = "; ".join(filter(None, notes))
    return " ".join(filter(None, [*parts, remarks and f"({remarks})"]))


def _remarks(row: Row) -> tuple[str | None, ...]:
    return row["причина"], row["кто"] if row["кто"] != row["кому"] else None


def circumstances(row: Row) -> str:
    """A movement's places, people and reason."""
    return phrase(route(row), party(row), notes=_remarks(row))


def in_history(row: Row, now: datetime) -> str:
    when = row["когда"]
    today = when[:10] == now.date().isoformat()
    moment = f"сегодня в {when[11:]}" if today else wording.day(when[:10], now, weekday=False)
    change = row["количество"]
    difference = f"разница {'+' * (change > 0)}{wording.amount(change, row['единица'])}" if change else "всё сошлось"
    notes = (difference if row["вид"] == COUNT else None, *_remarks(row))
    return f"{row['вид']} № {row['номер']}, {moment}: {phrase(size(row), route(row), party(row), notes=notes)}"


def on_loan(row: Row) -> str:
    return f"{size(row)} у {wording.party(row['кому'], 'gent')}"
