"""An answer that lists things, as a table of all its rows in the language of the question."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from assistant.chat import words
from assistant.chat.paging import Listing, Shown
from assistant.tables import Figure, table
from dialogs.decision import Decision
from dialogs.foreign import answers as foreign
from dialogs.foreign.wording import Wording
from dialogs.russian import answers, movements, wording
from graphdb.foreign.text import RUSSIAN
from graphdb.language import COUNT, ROW, TASK
from graphdb.tables import Row

_ITEM = re.compile(r"\n  .*")
_FIGURES = ("количество", "минимум", "цена")


@dataclass(frozen=True, slots=True)
class _Voice:
    word: Callable[[str], str]
    cell: Callable[..., str]
    task_marks: Callable[[Row], list[str]]
    circumstances: Callable[[Row], str]


def _voice(language: str, now: datetime) -> _Voice:
    if language == RUSSIAN:
        return _Voice(
            lambda word: words.HEADINGS.get(word) or wording.column_name(word),
            lambda column, value, unit=None: wording.cell(column, value, now, unit),
            partial(answers.task_marks, now=now),
            movements.circumstances,
        )
    said = Wording(language, now)
    return _Voice(
        said.word, said.cell, partial(foreign.task_marks, words=said), partial(foreign.circumstances, words=said)
    )


def _cell(voice: _Voice, row: Row, column: str) -> str | None:
    if row.get(column) is None:
        return None
    kind = "количество" if column == "заказать" else column
    text = voice.cell(kind, row[column], row.get("единица"))
    return Figure(text) if kind in _FIGURES else text


def _cells(voice: _Voice, details: dict[str, Any], row: Row, position: int) -> dict[str, object]:
    def plain(*columns: str | None) -> dict[str, object]:
        return {column: _cell(voice, row, column) for column in columns if column}

    if details["of"] == ROW:
        return plain("имя", "место", "количество", "заказать", wording.extra_column(details))
    if details["of"] == TASK:
        first = {"": Figure(f"{position + 1}."), TASK: row["имя"], "номер": row["номер"]}
        return first | plain("исполнитель", "срок") | {"пометки": ", ".join(voice.task_marks(row))}
    if details["of"] != "history":
        return plain("имя", "внутри")
    if details["kind"] == "loan":
        return plain("имя", "количество") | {"у кого": row["кому"]}
    gained = "+" * (row["вид"] == COUNT and row["количество"] > 0)
    return {
        "номер": row["номер"],
        "когда": voice.cell("когда", row["когда"][:10]),
        "вид": voice.word(row["вид"]),
        "имя": row["имя"],
        "количество": Figure(f"{gained}{_cell(voice, row, 'количество')}"),
        "подробности": voice.circumstances(row),
    }


def tabulated(decision: Decision) -> Shown:
    """The reply's heading over a table, where its text has one list. Otherwise the reply as it is."""
    reply, turn = decision.reply, decision.planned
    if reply.status != "answer" or turn is None or len(turn.results) != 1 or not _ITEM.search(reply.text):
        return Shown(reply)
    details, voice = turn.results[0].details, _voice(decision.language, turn.now)
    rows = details.get("rows", ())
    if "of" not in details or len(rows) < 2:
        return Shown(reply)
    latest_first = details["of"] == "history"

    def render(page: range, width: int | None) -> str:
        cells = [_cells(voice, details, rows[len(rows) - 1 - at if latest_first else at], at) for at in page]
        filled = [column for column in cells[0] if any(row[column] for row in cells)]
        return table([{column and voice.word(column): row[column] for column in filled} for row in cells], width)

    return Shown(replace(reply, text=_ITEM.sub("", reply.text)), Listing(len(rows), render))
