"""The exports of Taskwarrior and Todoist, and todo.txt, as sheets with our own columns."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from assistant.files import words
from assistant.files.days import Days
from assistant.files.sheet import FileError, Sheet, at, check_size, quoted
from graphdb.language import DONE, HIGH, LOW, NORMAL, OPEN, STARTED
from graphdb.russian.repeats import DAY_CODES, parse_repeat

Task = dict[str, Any]


def _sheet(tasks: dict[str, Task], notes: list[str]) -> Sheet:
    """`tasks` are keyed by where they are in the file."""
    columns = list(dict.fromkeys(["имя", *(column for task in tasks.values() for column in task)]))
    rows = [[task.get(column) or "" for column in columns] for task in tasks.values()]
    return Sheet([list(columns), *rows], labels=["", *tasks], notes=notes)


def repeat_rule(text: str) -> str | None:
    """A rule, a Russian phrase, or a period of the English programs: "weekly", "2w", "every 3 days"."""
    found = re.fullmatch(r"(?:every!? |\+)?([1-9][0-9]{0,2})? ?([a-z]+)", text.lower())
    if found and found[2] in words.PERIODS:
        frequency, step = words.PERIODS[found[2]]
        step *= int(found[1] or 1)
        return f"FREQ={frequency}" + f";INTERVAL={step}" * (step > 1)
    if found and not found[1] and len(found[2]) > 2:
        days = [code for code, day in zip(DAY_CODES, words.WEEKDAYS, strict=True) if day.startswith(found[2])]
        if days := list(DAY_CODES[:5]) if found[2] in words.WORKDAYS else days:
            return f"FREQ=WEEKLY;BYDAY={','.join(days)}"
    return parse_repeat(text)


def _joined(*parts: Any) -> str:
    return "; ".join(str(part) for part in parts if part)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def is_taskwarrior(records: list[dict[str, Any]]) -> bool:
    keys = {key.lower() for record in records[:100] for key in record}
    return "description" in keys and bool(keys & {"uuid", "entry", "urgency"}) and not keys & {"name", "title", "имя"}


def taskwarrior(records: list[dict[str, Any]]) -> Sheet:
    tasks: dict[str, Task] = {}
    deleted, latest = 0, {}
    records = [{key.lower(): value for key, value in record.items()} for record in records]
    for record in sorted(records, key=lambda record: str(record.get("due"))):
        latest[str(record.get("parent"))] = record if record.get("status") != "deleted" else None
    for number, record in enumerate(records, 1):
        status = record.get("status")
        deleted += status == "deleted"
        # A repeating task is a template and its instances. Only the last instance has to bring the next.
        if status == "deleted" or (status == "recurring" and latest.get(str(record.get("uuid")))):
            continue
        repeats = not record.get("parent") or latest[str(record["parent"])] is record
        notes = [
            note.get("description") if isinstance(note, dict) else note for note in _listed(record.get("annotations"))
        ]
        tasks[f"запись {number}"] = {
            "имя": record.get("description"),
            "статус": DONE if status == "completed" else STARTED if record.get("start") else OPEN,
            "проект": record.get("project"),
            "срок": record.get("due"),
            "приоритет": record.get("priority") or NORMAL,
            "описание": _joined(*notes, " ".join(f"+{tag}" for tag in _listed(record.get("tags")))),
            "повтор": record.get("recur") if repeats else None,
        }
    return _sheet(tasks, [f"Пропущено удалённых задач: {deleted}."] * bool(deleted))


def _todoist_header(sheet: Sheet) -> int | None:
    return next((at for at, row in enumerate(sheet.rows[:10]) if {"TYPE", "CONTENT"} <= set(map(str.upper, row))), None)


def is_todoist(sheet: Sheet) -> bool:
    return _todoist_header(sheet) is not None


def todoist(sheet: Sheet, file_name: str, order: str | None, now: datetime) -> Sheet:
    """A file is one project, and Todoist names it so."""
    project = re.sub(r"( ?\[\w+\]| \([0-9]+\))+$", "", file_name)
    start = _todoist_header(sheet) or 0
    titles = [title.upper() for title in sheet.rows[start]]
    days = Days((cell for row in sheet.rows for cell in row), order, now)
    tasks: dict[str, Task] = {}
    section, parents, task, undated = None, list[str](), Task(), 0
    for index, row in enumerate(sheet.rows[start + 1 :], start + 1):
        cells = {title: at(row, position) for position, title in enumerate(titles)}
        kind, text = cells["TYPE"].lower(), cells["CONTENT"]
        if kind == "section":
            section, parents = text, []
        elif kind == "note" and task:
            attached = re.sub(r'\[\[file .*?"file_name": ?"(.*?)".*\]\]', r"(файл \1)", text)
            task["описание"] = _joined(task["описание"], attached)
        elif kind == "task":
            depth, priority = (_digit(cells, title, sheet.where(index)) for title in ("INDENT", "PRIORITY"))
            parents = [*parents[: (depth or 1) - 1], text]
            task = tasks[sheet.where(index)] = {
                "имя": text,
                "проект": project,
                "раздел": section,
                "исполнитель": re.sub(r" ?\([0-9]+\)$", "", cells.get("RESPONSIBLE", "")),
                "приоритет": HIGH if priority in (1, 2) else NORMAL,
                "родитель": parents[-2] if len(parents) > 1 else None,
                "описание": cells.get("DESCRIPTION"),
            }
            for said in filter(None, (cells.get("DATE"), cells.get("DEADLINE"))):
                undated += not _schedule(task, said, days)
        elif kind not in ("note", "meta") and any(row):
            raise FileError(f"{sheet.where(index)}, столбец «TYPE»: {quoted(kind)} — не task, section или note")
    note = f"Сроки вроде «in 5 days», из которых не узнать дату, записаны в описание: {undated}."
    return _sheet(tasks, [note] * bool(undated))


def _digit(cells: dict[str, str], title: str, where: str) -> int | None:
    if not re.fullmatch(r"([1-9]([.,]0)?)?", text := cells.get(title, "")):
        raise FileError(f"{where}, столбец «{title}»: {quoted(text)} — не число от 1 до 9")
    return int(text[0]) if text else None


def _schedule(task: Task, said: str, days: Days) -> bool:
    """Todoist exports a date as it was typed, so not every one can be read."""
    with suppress(ValueError):
        task["срок"] = days.moment(said)
        return True
    if re.search(r"^every|[а-я]", said, re.IGNORECASE) and (rule := repeat_rule(said)):
        task["повтор"] = rule
        return True
    task["описание"] = _joined(task["описание"], f"срок: {said}")
    return False


_TODO_LINE = re.compile(r"(x )?(?:\(([A-Z])\) )?(?:[0-9]{4}-[0-9]{2}-[0-9]{2} ){0,2}(.*)")


def todo_txt(text: str) -> Sheet:
    tasks: dict[str, Task] = {}
    lines = re.split(r"\r\n?|\n", text)
    check_size(len(lines))
    for number, line in enumerate(lines, 1):
        if not (found := _TODO_LINE.fullmatch(" ".join(line.split()))) or not found[3]:
            continue
        title, tags = [], dict[str, str]()
        for word in found[3].split():
            tag = re.fullmatch(r"(\+(?=[^\W\d])|due:|rec:|pri:)(.+)", word)
            if tag and tag[1] not in tags:
                tags[tag[1]] = tag[2]
            else:
                title.append(word)
        letter = found[2] or tags.get("pri:", "B")
        tasks[f"строка {number}"] = {
            "имя": " ".join(title),
            "статус": DONE if found[1] else OPEN,
            "проект": tags.get("+"),
            "срок": tags.get("due:"),
            "приоритет": HIGH if letter == "A" else NORMAL if letter in ("B", "C") else LOW,
            "повтор": tags.get("rec:"),
        }
    return _sheet(tasks, [])
