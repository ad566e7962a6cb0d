"""Wording the answers to questions."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from dialogs.russian import messages, wording
from dialogs.russian.wording import COLUMN_NAMES, MOST_LINES, amount, bullets, how_many, sentence
from graphdb.language import COUNT, DONE, HIGH, NORMAL, OPEN, OUTGOING, OVERDUE, PERSON, PLACE, PROJECT, ROW, SALE, TASK
from graphdb.tables import Row
from graphdb.turn import Result

Details = dict[str, Any]

# For each filter of stock: the heading of its rows, and what to say if there are none.
_STOCK_LISTS = {
    "list": ("в наличии", "ничего нет"),
    "low": ("ниже минимума", "ничто не опустилось ниже минимума"),
    "order": ("пора заказать", "заказывать нечего: ничто не опустилось ниже минимума"),
    "out": ("закончилось", "ничего не закончилось"),
    "expiring": ("срок годности выходит", "ни у чего срок годности не выходит"),
    "above": ("больше", "нет ничего больше"),
    "below": ("меньше", "нет ничего меньше"),
}
_PLURALS = {PLACE: "места", PERSON: "люди", PROJECT: "проекты"}
_EXTREMES = {
    "цена": ("дешевле всего", "дороже всего"),
    "срок": ("ближайший срок", "самый дальний срок"),
    "годен_до": ("раньше всего истекает", "позже всего истекает"),
}


def describe(result: Result, now: datetime) -> str:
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
    column = {"low": "минимум", "expiring": "годен_до"}.get(details["filter"]) or details.get("column")
    if column in ("минимум", "годен_до", "цена", "артикул"):
        return f"{line}, {COLUMN_NAMES.get(column, column)} {wording.cell(column, row[column], now, unit)}"
    return line


def _absent(details: Details) -> str | None:
    """Why there are no rows, where goods were named."""
    if details.get("typed") and not details["goods"]:
        return f"Товара «{details['typed']}» в базе нет."
    if details.get("goods") and details["filter"] == "list":
        where = wording.at(details["place"]) if details.get("place") else "в наличии"
        return sentence(f"{', '.join(details['goods'][:MOST_LINES])}: {where} нет")
    return None


def _stock(result: Result, now: datetime) -> str:
    details, view, rows = result.details, result.view, result.details["rows"]
    where = f" {wording.at(details['place'])}" if details.get("place") else ""
    heading, nothing = _STOCK_LISTS.get(details["filter"], _STOCK_LISTS["list"])
    if "limit" in details:
        limit = wording.cell(details["column"], details["limit"].value, now, details["limit"].unit)
        heading, nothing = (f"{'цена ' * (details['column'] == 'цена')}{text} {limit}" for text in (heading, nothing))
    if "by" in details:
        heading, nothing = (
            f"{text} по {wording.day(details['by'], now, weekday=False)}" for text in (heading, nothing)
        )
    if view == "count":
        return sentence(f"всего{where} {how_many(result.value, 'наименование')}")
    if view == "worth" and rows:
        return sentence(f"стоимость запаса{where} — {wording.money(result.value)}") + _unpriced(details, "позиция")
    if not rows:
        text = _absent(details) or sentence(f"{where} {nothing}".strip())
        return _verdict(result.value, text) if view in ("any", "compare") else text
    if view == "values" and details["column"] not in ("место", "имя") and not isinstance(result.value, list):
        column = details["column"]
        value = "нет данных" if result.value is None else wording.cell(column, result.value, now, rows[0]["единица"])
        return sentence(f"{rows[0]['имя']}: {COLUMN_NAMES.get(column, column)} — {value}")
    if view == "sum" and len(rows) > 1:
        heading = f"всего{where} " + " и ".join(amount(total.value, total.unit) for total in details["totals"])
    if len(rows) == 1 and details["filter"] == "list":
        text = sentence(_stock_line(rows[0], details, now))
    else:
        text = _listed(heading, rows, lambda row: _stock_line(row, details, now))
    return _verdict(result.value, text) if view in ("any", "compare") else text


def _unpriced(details: Details, noun: str) -> str:
    return f" Без цены и потому не в счёт: {how_many(details['unpriced'], noun)}." if details["unpriced"] else ""


def _task_line(row: Row, now: datetime) -> str:
    due = row["срок"] and f"срок — {wording.day(row['срок'], now)}"
    late = row["срок"] and row["статус"] != DONE and row["срок"][:10] < now.date().isoformat()
    priority = "срочно" if row["приоритет"] == HIGH else row["приоритет"] != NORMAL and f"приоритет {row['приоритет']}"
    notes = [row["исполнитель"], due, late and OVERDUE, priority, row["статус"] != OPEN and row["статус"]]
    return "; ".join(filter(None, [f"{row['имя']} (№ {row['номер']})", *notes]))


def _tasks(result: Result, now: datetime) -> str:
    details, rows = result.details, result.details["rows"]
    days = wording.period(details.get("period"), now)
    scope = f" ({days})" * bool(days)
    if result.view == "count":
        return sentence(how_many(result.value, "задача") + scope)
    if not rows:
        return f"{'Нет, т' if result.view == 'any' else 'Т'}аких задач нет{scope}."
    if result.view == "values":
        column = details["column"]
        values = result.value if isinstance(result.value, list) else [result.value]
        shown = ", ".join(wording.cell(column, value, now) for value in values[:MOST_LINES] if value) or "нет"
        subject = f"задача «{rows[0]['имя']}»: " * (len(rows) == 1)
        return sentence(f"{subject}{COLUMN_NAMES.get(column, column)} — {shown}")
    if details["filter"] == "one":
        row = rows[0]
        columns = ("статус", "проект", "раздел", "родитель", "повтор", "описание")
        extra = [
            f"{COLUMN_NAMES.get(name, name)} — {wording.cell(name, row[name], now)}" for name in columns if row[name]
        ]
        text = sentence(
            "; ".join(
                [
                    f"задача {_task_line(row | {'статус': OPEN} if row['статус'] != DONE else row, now)}",
                    *extra[row["статус"] == DONE :],
                ]
            )
        )
    else:
        text = _listed(how_many(len(rows), "задача") + scope, rows, lambda row: _task_line(row, now), numbered=True)
    return _verdict(result.value, text) if result.view in ("any", "is") else text


def _movement_line(row: Row, now: datetime) -> str:
    size = wording.goods_amount(row["количество"], row["единица"], row["имя"])
    place = f"{row['место']} → {row['куда']}" if row["куда"] else row["место"]
    kind = f"{COUNT}, разница" if row["вид"] == COUNT else row["вид"]
    notes = filter(None, [place, row["кто"], row["кому"] and f"с кем: {row['кому']}", row["причина"]])
    return f"№ {row['номер']}, {wording.day(row['когда'], now, weekday=False)}, {kind}: {size} ({'; '.join(notes)})"


def _history(result: Result, now: datetime) -> str:
    details, rows, kind = result.details, result.details["rows"], result.details["kind"]
    if kind == "loan":
        return _listed("на руках", rows, _loan_line) if rows else "На руках ничего такого нет."
    days = wording.period(details["period"], now)
    heading = ("движения" if kind is None else "расход" if kind == OUTGOING else kind) + f" ({days})" * bool(days)
    if result.view == "worth":
        title = "выручка" + f" ({days})" * bool(days) if kind == SALE else f"{heading}, сумма"
        return sentence(f"{title} — {wording.money(result.value)}") + _unpriced(details, "движение")
    if not rows:
        return ("Нет. " * (result.view == "any")) + sentence(f"{heading}: записей нет")
    if result.view == "sum":
        heading += ", всего " + " и ".join(amount(total.value, total.unit) for total in details["totals"])
    text = _listed(heading, rows[::-1], lambda row: _movement_line(row, now))
    return _verdict(True, text) if result.view == "any" else text


def _loan_line(row: Row) -> str:
    return f"{row['кому']}: {wording.goods_amount(row['количество'], row['единица'], row['имя'])}"


def _things(result: Result, now: datetime) -> str:
    rows, heading = result.details["rows"], _PLURALS.get(result.details["of"], "найдено")
    if result.view == "count":
        return sentence(f"{heading}: {result.value}")
    if result.view == "values":
        return sentence(
            ", ".join(map(str, result.value)) if isinstance(result.value, list) else str(result.value or "нет данных")
        )
    if not rows:
        return "Ничего такого нет."
    return _listed(
        heading, rows, lambda row: row["имя"] + f" ({wording.at(row['внутри'])})" if row.get("внутри") else row["имя"]
    )


def _extreme(details: Details, now: datetime) -> str:
    if not details["names"]:
        return "Сравнивать нечего."
    column = details["column"]
    heading = _EXTREMES.get(column, ("меньше всего", "больше всего"))[details["most"]]
    score = wording.cell(column, details["score"], now) if column in _EXTREMES else wording.figure(details["score"])
    return sentence(f"{heading}: {', '.join(details['names'][:MOST_LINES])} ({score})")


def _facts(result: Result, now: datetime) -> str:
    lines = [f"{fact['объект']} — {fact['свойство']} — {fact['значение']}" for fact in result.details["facts"]]
    lines += [
        _stock_line(row, {"filter": "list", "column": "цена" if row["цена"] else None}, now)
        for row in result.details.get("stock", ())
    ]
    if not lines:
        return "Этого я не знаю."
    text = lines[0][:1].upper() + lines[0][1:] if len(lines) == 1 else f"Вот что я знаю:\n{bullets(lines)}"
    return _verdict(result.value, text) if isinstance(result.value, bool) else text
