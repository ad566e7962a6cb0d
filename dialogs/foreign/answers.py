"""Wording the answers to questions, in either language. Names stay as they are stored."""

from typing import Any

from dialogs.foreign.wording import Wording, money
from dialogs.russian.wording import MOST_LINES, extra_column
from graphdb.language import DONE, HIGH, LOW, NORMAL, OPEN, OVERDUE, ROW, SALE, TASK, TASK_COLUMNS
from graphdb.russian.numbers import Amount
from graphdb.tables import Row
from graphdb.turn import Result

Details = dict[str, Any]


def describe(result: Result, words: Wording) -> str:
    if result.view == "extreme":
        return _extreme(result.details, words)
    describers = {ROW: _stock, TASK: _tasks, "history": _history}
    text = (_facts if result.view == "facts" else describers.get(result.details["of"], _things))(result, words)
    # "Are we out of milk?" and "Is there no milk?" are one program, and a bare "yes" would be wrong for one of them.
    return text if result.details.get("negated") else words.verdict(result.value, text)


def _stock_line(row: Row, details: Details, words: Wording) -> str:
    unit = row["единица"]
    line = words.say("row", name=row["имя"], place=row["место"], amount=words.amount(row["количество"], unit))
    if "заказать" in row:
        return words.join("comma", line, words.say("to_order", amount=words.amount(row["заказать"], unit)))
    if (column := extra_column(details)) and row[column] is not None:
        return words.join("comma", line, words.column(column, row[column], unit))
    return line


def _no_stock(details: Details, words: Wording, nothing: str) -> str:
    if details.get("typed") and not details["goods"]:
        return words.say("no_goods", name=details["typed"])
    if details.get("goods") and details["filter"] == "list":
        nothing = words.say("none_left", name=words.join("comma", *details["goods"][:MOST_LINES]))
    return words.aside(nothing, details.get("place"))


def _total(details: Details, words: Wording) -> str:
    return words.say("total", amount=words.join("comma", *(words.amount(a.value, a.unit) for a in details["totals"])))


def _unpriced(details: Details, words: Wording) -> str:
    return words.say("unpriced", count=details["unpriced"]) if details["unpriced"] else ""


def _stock(result: Result, words: Wording) -> str:
    details, view, rows, place = result.details, result.view, result.details["rows"], result.details.get("place")
    key, bound = details["filter"] if words.knows(f"no_{details['filter']}") else "list", ""
    if "limit" in details:
        bound = words.cell(details["column"], details["limit"].value, details["limit"].unit)
    bound = words.day(details["by"]) if key == "expiring" else bound
    column = details.get("column", "")
    heading, nothing = (words.say(name, bound=bound, column=words.word(column)) for name in (key, f"no_{key}"))
    if view == "count":
        return words.sentence(words.aside(words.say("kinds", count=result.value), place))
    if not rows:
        return words.sentence(_no_stock(details, words, nothing))
    if view == "worth":
        worth = words.aside(words.say("worth", money=money(result.value)), place)
        return words.sentence(worth) + _unpriced(details, words)
    if view == "values" and column not in ("место", "имя") and not isinstance(result.value, list):
        row = next((row for row in rows if row[column] == result.value), rows[0])
        return words.sentence(words.join("colon", row["имя"], words.column(column, result.value, row["единица"])))
    lines = [_stock_line(row, details, words) for row in rows[:MOST_LINES]]
    if len(rows) == 1 and key == "list":
        return words.sentence(lines[0])
    return words.listed(_total(details, words) if view == "sum" else heading, lines, len(rows))


def _title(row: Row, words: Wording) -> str:
    return words.say("task", name=row["имя"], number=row["номер"])


def _overdue(row: Row, words: Wording) -> str:
    late = row["срок"] and row["статус"] != DONE and row["срок"][:10] < words.now.date().isoformat()
    return words.word(OVERDUE) if late else ""


def task_marks(row: Row, words: Wording) -> list[str]:
    priority = {HIGH: "urgent", LOW: "not_urgent"}.get(row["приоритет"])
    status = words.word(row["статус"]) if row["статус"] != OPEN else None
    return list(filter(None, [_overdue(row, words), priority and words.say(priority), status]))


def _task_line(row: Row, words: Wording) -> str:
    due = row["срок"] and words.say("due", day=words.day(row["срок"], weekday=True))
    notes = [row["исполнитель"], due, *task_marks(row, words)]
    return words.join("colon", _title(row, words), words.join("semicolon", *notes))


def _task_card(row: Row, words: Wording) -> str:
    shown = [name for name in TASK_COLUMNS[2:] if row[name] and (name, row[name]) != ("приоритет", NORMAL)]
    notes = [words.word(row["статус"]), _overdue(row, words), *(words.column(name, row[name]) for name in shown)]
    return words.join("colon", _title(row, words), words.join("semicolon", *notes))


def _tasks(result: Result, words: Wording) -> str:
    details, rows = result.details, result.details["rows"]
    heading = words.say("tasks", count=len(rows)) if rows else words.say("no_tasks")
    heading = words.aside(heading, words.period(details.get("period")))
    if result.view == "count" or not rows:
        return words.sentence(heading)
    if result.view == "values":
        column = details["column"]
        if len(rows) == 1:
            return words.sentence(words.join("colon", _title(rows[0], words), words.column(column, rows[0][column])))
        shown = [words.cell(column, value) for value in result.value[:MOST_LINES]]
        return words.sentence(words.join("comma", *shown) or words.column(column, None))
    if details["filter"] == "one" and len(rows) == 1:
        return words.sentence(_task_card(rows[0], words))
    return words.listed(heading, [_task_line(row, words) for row in rows[:MOST_LINES]], len(rows), numbered=True)


def _route(row: Row) -> str:
    return " → ".join(filter(None, [row["место"], row["куда"]]))


def _people(row: Row, words: Wording) -> list[str | None]:
    return [row["кому"] and words.say("party", name=row["кому"]), words.say("by", name=row["кто"])]


def circumstances(row: Row, words: Wording) -> str:
    """A movement's places, people and reason."""
    return words.join("comma", _route(row), *_people(row, words), row["причина"])


def _movement(row: Row, words: Wording) -> str:
    what = words.aside(f"{row['имя']} — {words.amount(row['количество'], row['единица'])}", _route(row))
    when = words.join("comma", words.day(row["когда"][:10]), words.word(row["вид"]))
    return words.join("colon", when, words.join("comma", what, *_people(row, words), row["причина"]))


def _loan(row: Row, words: Wording) -> str:
    return words.say(
        "holder", party=row["кому"], name=row["имя"], amount=words.amount(row["количество"], row["единица"])
    )


def _history(result: Result, words: Wording) -> str:
    details, rows, kind = result.details, result.details["rows"], result.details["kind"]
    title = words.say(kind or "history") if kind in ("loan", None) else words.word(kind)
    title = words.say("takings") if kind == SALE and result.view == "worth" else title
    heading = words.aside(title, words.period(details.get("period")))
    if result.view == "worth":
        return words.sentence(words.join("colon", heading, money(result.value))) + _unpriced(details, words)
    if not rows:
        nothing = words.say("no_loans") if kind == "loan" else words.join("colon", heading, words.say("no_records"))
        return words.sentence(nothing)
    if result.view in ("sum", "count"):
        size = _total(details, words) if result.view == "sum" else words.say("records", count=result.value)
        heading = words.join("comma", heading, size)
    lines = [(_loan if kind == "loan" else _movement)(row, words) for row in rows[: -MOST_LINES - 1 : -1]]
    return words.listed(heading, lines, len(rows))


def _things(result: Result, words: Wording) -> str:
    rows, key = result.details["rows"], f"all_{result.details['of']}"
    heading = words.say(key if words.knows(key) else "found")
    if result.view == "count":
        return words.sentence(words.join("colon", heading, str(result.value)))
    if result.view == "values":
        values = result.value if isinstance(result.value, list) else [result.value]
        return words.sentence(words.join("comma", *values) or words.say("not_known"))
    if not rows:
        return words.sentence(words.say("nothing"))
    return words.listed(heading, [words.aside(row["имя"], row.get("внутри")) for row in rows[:MOST_LINES]], len(rows))


def _extreme(details: Details, words: Wording) -> str:
    if not details["names"]:
        return words.sentence(words.say("nothing_to_compare"))
    column, best, key = details["column"], details["score"], "most" if details["most"] else "least"
    heading = words.say(f"{key}_{column}" if words.knows(f"{key}_{column}") else key)
    score = words.amount(best.value, best.unit) if isinstance(best, Amount) else words.cell(column, best)
    names = words.join("comma", *details["names"][:MOST_LINES])
    return words.sentence(words.join("colon", heading, words.aside(names, score)))


def _facts(result: Result, words: Wording) -> str:
    facts, stock = result.details["facts"], result.details.get("stock", ())
    lines = [
        words.say("fact", thing=fact["объект"], property=fact["свойство"], value=fact["значение"]) for fact in facts
    ]
    lines += [_stock_line(row, {"filter": "list", "column": "цена"}, words) for row in stock]
    if not lines:
        return words.sentence(words.say("not_known"))
    return words.listed(words.say("known"), lines, len(lines))
