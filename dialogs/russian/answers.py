"""Wording the answers to questions."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from dialogs.russian import messages, movements, wording
from dialogs.russian.wording import MOST_LINES, amount, bullets, column_name, how_many, sentence
from graphdb.language import (
    DONE,
    HIGH,
    LOW,
    NORMAL,
    OPEN,
    OVERDUE,
    PERSON,
    PLACE,
    PROJECT,
    ROW,
    SALE,
    TASK,
    TASK_COLUMNS,
)
from graphdb.russian.inflection import nominative
from graphdb.russian.numbers import Amount
from graphdb.tables import Row
from graphdb.turn import Result

Details = dict[str, Any]

# For each filter of stock: the heading of its rows, and what to say if there are none.
_STOCK_LISTS = {
    "list": ("в наличии", "ничего нет"),
    "low": ("ниже минимума", "всего хватает: ниже минимума ничего нет"),
    "order": ("пора заказать", "заказывать нечего: ниже минимума ничего нет"),
    "out": ("закончилось", "ничего не закончилось"),
    "expiring": ("истекает срок годности", "ни у чего не истекает срок годности"),
    "above": ("больше", "нет ничего больше"),
    "below": ("меньше", "нет ничего меньше"),
}
_PLURALS = {PLACE: "места", PERSON: "люди", PROJECT: "проекты"}
_GENITIVES = {PLACE: "мест", PERSON: "людей", PROJECT: "проектов"}
_EXTREMES = {
    "цена": ("дешевле всего", "дороже всего"),
    "срок": ("ближайший срок", "самый дальний срок"),
    "годен_до": ("раньше всего истекает", "позже всего истекает"),
}


def describe(result: Result, now: datetime) -> str:
    if result.details.get("negated"):
        plain = describe(Result(result.view, not result.value, result.details | {"negated": False}), now)
        return _verdict(result.value, plain.partition(". ")[2] or plain)
    if result.view == "help":
        return messages.HELP
    if result.view == "remark":
        return messages.REMARKS[result.details["вид"]]
    if result.view == "facts":
        return _facts(result, now)
    if result.view == "extreme":
        return _extreme(result.details, now)
    wording_for: Callable[[Result, datetime], str] = {ROW: _stock, TASK: _tasks, "history": _history}.get(
        result.details["of"], _things
    )
    return wording_for(result, now)


def _listed(heading: str, rows: list[Row], line: Callable[[Row], str], numbered: bool = False) -> str:
    if len(rows) == 1 and not numbered:
        return sentence(f"{heading}: {line(rows[0])}")
    return f"{sentence(f'{heading}:')}\n{bullets([line(row) for row in rows[:MOST_LINES]], numbered, len(rows))}"


def _verdict(value: bool, rest: str) -> str:
    return f"{'Да' if value else 'Нет'}. {rest}"


def _stock_line(row: Row, details: Details, now: datetime) -> str:
    unit = row["единица"]
    line = f"{row['имя']} {wording.at(row['место'])} — {amount(row['количество'], unit)}"
    if "заказать" in row:
        return f"{line}, заказать {amount(row['заказать'], unit)}"
    if (column := wording.extra_column(details)) and row[column] is not None:
        return f"{line}, {column_name(column)} — {wording.cell(column, row[column], now, unit)}"
    return line


def _absent(details: Details) -> str | None:
    """Why there are no rows, where goods were named."""
    if details.get("typed") and not details["goods"]:
        return f"Товара «{nominative(details['typed'], ('gent', 'nomn', 'accs'))}» в базе нет."
    if details.get("goods") and details["filter"] == "list":
        where = f" {wording.at(details['place'])}" if details.get("place") else ""
        return sentence(f"{', '.join(details['goods'][:MOST_LINES])}{where}: остаток 0")
    return None


def _stock(result: Result, now: datetime) -> str:
    details, view, rows = result.details, result.view, result.details["rows"]
    where = f" {wording.at(details['place'])}" if details.get("place") else ""
    heading, nothing = _STOCK_LISTS.get(details["filter"], _STOCK_LISTS["list"])
    if "limit" in details:
        limit = wording.cell(details["column"], details["limit"].value, now, details["limit"].unit)
        heading, nothing = (f"{'цена ' * (details['column'] == 'цена')}{text} {limit}" for text in (heading, nothing))
    if "by" in details:
        last = wording.day(details["by"], now, weekday=False)
        heading, nothing = (f"по {last} включительно {text}" for text in (heading, nothing))
    if view == "count":
        return sentence(f"всего{where} {how_many(result.value, 'наименование')}")
    if view == "worth" and rows:
        return sentence(f"стоимость запаса{where} — {wording.money(result.value)}") + _unpriced(details, "позиция")
    if not rows:
        text = _absent(details) or sentence(f"{where} {nothing}".strip())
        return _verdict(result.value, text) if view in ("any", "compare") else text
    if view == "values" and details["column"] not in ("место", "имя") and not isinstance(result.value, list):
        column = details["column"]
        row = next((row for row in rows if row[column] == result.value), rows[0])
        return sentence(f"{row['имя']}: {_column(column, result.value, now, row['единица'])}")
    if view == "sum" and len(rows) > 1:
        heading = f"всего{where} " + _totals(details)
    if len(rows) == 1 and details["filter"] == "list":
        text = sentence(_stock_line(rows[0], details, now))
    else:
        text = _listed(heading, rows, lambda row: _stock_line(row, details, now))
    return _verdict(result.value, text) if view in ("any", "compare") else text


def _unpriced(details: Details, noun: str) -> str:
    return f" Без цены, не в счёт: {how_many(details['unpriced'], noun)}." if details["unpriced"] else ""


def _totals(details: Details) -> str:
    return wording.listing([amount(total.value, total.unit) for total in details["totals"]])


def _column(column: str, value: Any, now: datetime, unit: str | None = None) -> str:
    if value is None:
        return f"поле «{column_name(column)}» не заполнено"
    return f"{column_name(column)} — {wording.cell(column, value, now, unit)}"


def task_marks(row: Row, now: datetime) -> list[str]:
    """What sets a task apart from an ordinary open one."""
    priority = {HIGH: "срочно", LOW: "не срочно"}.get(row["приоритет"])
    return list(filter(None, [OVERDUE * _is_late(row, now), priority, row["статус"] != OPEN and row["статус"]]))


def task_line(row: Row, now: datetime) -> str:
    due = row["срок"] and f"срок — {wording.day(row['срок'], now)}"
    notes = [row["исполнитель"], due, *task_marks(row, now)]
    return ": ".join(filter(None, [f"{row['имя']} (№ {row['номер']})", "; ".join(filter(None, notes))]))


def _is_late(row: Row, now: datetime) -> bool:
    return bool(row["срок"] and row["статус"] != DONE and row["срок"][:10] < now.date().isoformat())


def _task_card(row: Row, now: datetime) -> str:
    shown = [name for name in TASK_COLUMNS[2:] if row[name] and (name, row[name]) != ("приоритет", NORMAL)]
    title = (
        f"задача {wording.task_title(row['номер'], row['имя'])} {row['статус']}{f' и {OVERDUE}' * _is_late(row, now)}"
    )
    return sentence(": ".join(filter(None, [title, "; ".join(_column(name, row[name], now) for name in shown)])))


def _tasks(result: Result, now: datetime) -> str:
    details, rows = result.details, result.details["rows"]
    days = wording.period(details.get("period"), now)
    scope = f" ({days})" * bool(days)
    if result.view == "count":
        return sentence(how_many(result.value, "задача") + scope)
    if not rows:
        return f"{'Нет, т' if result.view == 'any' else 'Т'}аких задач нет{scope}."
    if result.view == "values" and len(rows) == 1:
        row, column = rows[0], details["column"]
        return sentence(f"задача {wording.task_title(row['номер'], row['имя'])}: {_column(column, row[column], now)}")
    if result.view == "values":
        shown = [wording.cell(details["column"], value, now) for value in result.value[:MOST_LINES]]
        return sentence(wording.listing(shown) or _column(details["column"], None, now))
    if details["filter"] == "one" and len(rows) == 1:
        text = _task_card(rows[0], now)
    else:
        text = _listed(how_many(len(rows), "задача") + scope, rows, lambda row: task_line(row, now), numbered=True)
    return _verdict(result.value, text) if result.view in ("any", "is") else text


def _history(result: Result, now: datetime) -> str:
    details, rows, kind = result.details, result.details["rows"], result.details["kind"]
    days = wording.period(details.get("period"), now)
    scope = f" ({days})" * bool(days)
    heading = "на руках" if kind == "loan" else (kind or "движения") + scope
    if result.view == "worth":
        title = f"выручка{scope}" if kind == SALE else f"{heading}, сумма"
        return sentence(f"{title} — {wording.money(result.value)}") + _unpriced(details, "движение")
    if result.view in ("sum", "count") and rows:
        heading += f", всего {_totals(details) if result.view == 'sum' else how_many(result.value, 'запись')}"
    if kind == "loan":
        text = _listed(heading, rows, movements.on_loan) if rows else "На руках ничего такого нет."
    elif len(rows) == 1 and not days:
        text = sentence(movements.in_history(rows[0], now))
    elif rows:
        lines = [movements.in_history(row, now) for row in rows[: -MOST_LINES - 1 : -1]]
        text = f"{sentence(f'{heading}:')}\n{bullets(lines, total=len(rows))}"
    else:
        text = sentence(f"{heading}: записей нет")
    return _verdict(result.value, text) if result.view == "any" else text


def _things(result: Result, now: datetime) -> str:
    rows, heading = result.details["rows"], _PLURALS.get(result.details["of"], "найдено")
    if result.view == "count":
        noun = _GENITIVES.get(result.details["of"])
        return sentence(f"всего {noun}: {result.value}" if noun else f"{heading}: {result.value}")
    if result.view == "values":
        return sentence(
            ", ".join(map(str, result.value)) if isinstance(result.value, list) else str(result.value or "нет данных")
        )
    if not rows:
        return "Ничего такого нет."
    text = _listed(
        heading, rows, lambda row: row["имя"] + f" ({wording.at(row['внутри'])})" if row.get("внутри") else row["имя"]
    )
    return _verdict(True, text) if result.view == "any" else text


def _extreme(details: Details, now: datetime) -> str:
    if not details["names"]:
        return "Сравнивать нечего."
    column = details["column"]
    heading = _EXTREMES.get(column, ("меньше всего", "больше всего"))[details["most"]]
    best = details["score"]
    score = amount(best.value, best.unit) if isinstance(best, Amount) else wording.cell(column, best, now)
    return sentence(f"{heading}: {', '.join(details['names'][:MOST_LINES])} ({score})")


def _facts(result: Result, now: datetime) -> str:
    lines = [f"{fact['объект']}: {fact['свойство']} — {fact['значение']}" for fact in result.details["facts"]]
    lines += [
        _stock_line(row, {"filter": "list", "column": "цена" if row["цена"] else None}, now)
        for row in result.details.get("stock", ())
    ]
    if not lines:
        return "Этого я не знаю."
    text = sentence(lines[0]) if len(lines) == 1 else f"Вот что я знаю:\n{bullets(lines)}"
    return _verdict(result.value, text) if isinstance(result.value, bool) else text
