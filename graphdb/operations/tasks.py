"""Tasks: choosing them, making them, and setting their columns."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any

from graphdb import lookup, records
from graphdb.errors import Option, Question, Refusal
from graphdb.graph import SECTION, Graph, Node
from graphdb.language import (
    ANY_STATUS,
    DONE,
    IT,
    NONE,
    NORMAL,
    OPEN,
    OVERDUE,
    PERSON,
    PRIORITIES,
    PROJECT,
    STATUSES,
    TASK,
)
from graphdb.operations.selections import Arguments, Nodes
from graphdb.russian.dates import Period, iso, parse_moment, parse_period, parse_shift
from graphdb.russian.repeats import anchored, occurrence, parse_repeat
from graphdb.russian.words import fold
from graphdb.turn import Turn

AUTHOR, FINISHED = "автор", "закрыта"
_LINKS = ("исполнитель", "проект", "родитель")


def moment(turn: Turn, text: str, key: str = "срок", past: bool = False) -> str:
    if (found := parse_moment(text, turn.now, past)) is None:
        raise Question("bad_date", key, text, text=text)
    return found


def period(turn: Turn, text: str, key: str = "срок", past: bool = False) -> Period:
    if (found := parse_period(text, turn.now, past)) is None:
        raise Question("bad_date", key, text, text=text)
    return found


def _has_status(_: Graph, task: Node, status: str | None, today: date) -> bool:
    if status == OVERDUE:
        return lookup.unfinished(task) and bool(task.values.get("срок", "~")[:10] < today.isoformat())
    # «Открытые» are all that are not finished, those in progress too.
    return lookup.unfinished(task) if status in (None, OPEN) else status in (ANY_STATUS, task.values["статус"])


def has_status(turn: Turn, task: Node, status: str | None) -> bool:
    return _has_status(turn.graph, task, status, turn.now.date())


def _day(_: Graph, task: Node, column: str) -> str:
    return str(task.values.get(column) or task.values.get("срок", ""))[:10]


def _rank(_: Graph, task: Node) -> str:
    """By due date, then priority, then age. One text is compared faster than three values."""
    return (
        f"{task.values.get('срок', '~')} {len(PRIORITIES) - PRIORITIES.index(task.values['приоритет'])} {task.id:012}"
    )


def _section(turn: Turn, text: str) -> str | None:
    labels = turn.graph.find_labels(SECTION, text)
    labels = [label for label in labels if fold(label) == fold(text)] or labels
    if len(labels) > 1:
        raise Question(
            "which", "раздел", text, tuple(Option(name, name) for name in labels), name=text, count=len(labels)
        )
    return labels[0] if labels else None


def _assigned_to(turn: Turn, text: str) -> Callable[[Node], bool]:
    if text == NONE:
        return lambda task: "исполнитель" not in task.links
    if not lookup.is_speaker(text):
        person = lookup.existing(turn, PERSON, text)
        return lambda task: task.links.get("исполнитель") == person.id
    mine = lookup.find(turn, PERSON, text, forgiving=False).ids
    return lambda task: (
        task.links["исполнитель"] in mine if "исполнитель" in task.links else task.values.get(AUTHOR) == turn.user
    )


def choose(turn: Turn, arguments: Arguments) -> Nodes:
    graph, status = turn.graph, arguments.get("статус")
    details: dict[str, Any] = {key: arguments[key] for key in ("статус", "приоритет") if key in arguments}
    tests: list[Callable[[Node], bool]] = []
    title = arguments.get("имя")
    found = graph.all(TASK) if title is None else lookup.tasks(turn, title, lambda task: has_status(turn, task, status))
    if "исполнитель" in arguments:
        tests.append(_assigned_to(turn, arguments["исполнитель"]))
    if "приоритет" in arguments:
        tests.append(lambda task: bool(task.values["приоритет"] == arguments["приоритет"]))
    if "проект" in arguments:
        project = lookup.existing(turn, PROJECT, arguments["проект"])
        tests.append(lambda task: task.links.get("проект") == project.id)
    if "родитель" in arguments:
        parent = lookup.task(turn, arguments["родитель"])
        tests.append(lambda task: task.links.get("родитель") == parent.id)
    if "раздел" in arguments:
        if (section := _section(turn, arguments["раздел"])) is None:
            raise Refusal("unknown", kind=SECTION, name=arguments["раздел"], similar=[])
        tests.append(lambda task: task.values.get(SECTION) == section)
    if arguments.get("срок") == NONE:
        tests.append(lambda task: "срок" not in task.values)
    elif "срок" in arguments:
        days = details["period"] = period(turn, arguments["срок"], past=status == DONE)
        first, last = days.first.isoformat(), days.last.isoformat()
        due = graph.computed(_day, found, FINISHED if status == DONE else "срок")
        found = [task for task, day in zip(found, due, strict=True) if first <= day <= last]
    found = graph.those(_has_status, found, status, turn.now.date())
    for test in tests:
        found = list(filter(test, found))
    ranks = graph.computed(_rank, found)
    found = [found[position] for position in sorted(range(len(found)), key=ranks.__getitem__)]
    turn.mention(*found[: lookup.MOST_OPTIONS])
    return Nodes(TASK, found, "list", details)


def create(turn: Turn, arguments: Arguments) -> None:
    if arguments.get("имя", IT) == IT:
        raise Question("no_title", "имя")
    task = records.new_task(turn.graph, lookup.unquoted(arguments["имя"]), {AUTHOR: turn.user}, {})
    for column in ("исполнитель", "проект", "раздел", "родитель", "приоритет", "описание", "срок", "повтор"):
        if column in arguments:
            set_column(turn, turn.graph[task.id], column, arguments[column], new=True)
    turn.mention(task)


def set_column(turn: Turn, task: Node, column: str, text: str, new: bool = False) -> None:
    graph = turn.graph
    if text == NONE and column in ("срок", "повтор", *_LINKS):
        clear_column(turn, task, column)
    elif column == "статус":
        _set_status(turn, task, text)
    elif column == "приоритет":
        if text not in PRIORITIES:
            raise Refusal("bad_value", column=column, allowed=PRIORITIES)
        graph.update(task, {column: text})
    elif column == "срок":
        graph.update(task, {column: _due(turn, task, text)})
    elif column == "повтор":
        _set_repeat(turn, task, text)
    elif column == "раздел":
        graph.update(task, {column: _section(turn, text) or lookup.unquoted(text)})
    elif column == "описание":
        graph.update(task, {column: lookup.unquoted(text)})
    elif column == "родитель":
        parent = lookup.task(turn, text, lambda other: lookup.unfinished(other) and other.id != task.id)
        if records.would_loop(graph, task, parent, column):
            raise lookup.missing(turn, TASK, text) if new else Refusal("loop", kind=TASK, name=task.name)
        graph.update(task, links={column: parent.id})
    else:
        graph.update(task, links={column: (lookup.project if column == "проект" else lookup.assignee)(turn, text).id})


def clear_column(turn: Turn, task: Node, column: str) -> None:
    if column in _LINKS:
        turn.graph.update(task, links={column: None})
    else:
        turn.graph.update(task, {column: {"статус": OPEN, "приоритет": NORMAL}.get(column)})


def _due(turn: Turn, task: Node, text: str) -> str:
    old, shift = task.values.get("срок"), parse_shift(text)
    if shift is None or old is None:
        due = moment(turn, text)
        if due[:10] < turn.now.date().isoformat():
            turn.doubt("past_due", day=due)
        return due
    try:
        moved = iso(datetime.fromisoformat(old) + shift)
    except (ValueError, OverflowError):
        raise Question("bad_date", "срок", text, text=text) from None
    return moved if "T" in old or not moved.endswith("T00:00") else moved[:10]


def _set_repeat(turn: Turn, task: Node, text: str) -> None:
    rule, today = parse_repeat(text), datetime.combine(turn.now.date(), time())
    start = turn.now if rule and "BYHOUR" in rule else today
    # As «в пятницу» is never today, neither is the first of «каждую пятницу».
    weekly = rule is not None and "BYDAY" in rule and "BYHOUR" not in rule
    due = rule and (task.values.get("срок") or occurrence(rule, today.date().isoformat(), start, inclusive=not weekly))
    if not rule or not due:
        raise Question("bad_repeat", "повтор", text, text=text)
    turn.graph.update(task, {"повтор": anchored(rule, due), "срок": due})


def _set_status(turn: Turn, task: Node, status: str) -> None:
    if status not in STATUSES:
        raise Refusal("bad_value", column="статус", allowed=STATUSES)
    if status == task.values["статус"]:
        return
    today, rule = turn.now.date().isoformat(), task.values.get("повтор")
    turn.graph.update(task, {"статус": status, FINISHED: today if status == DONE else None})
    if status != DONE or rule is None:
        return
    due = task.values.get("срок", today)
    rule = anchored(rule, due)
    following = occurrence(rule, due, datetime.fromisoformat(due))
    twins = [
        twin
        for twin in records.named(turn.graph, TASK, task.name)
        if twin.values.get("срок") == following and twin.links == task.links
    ]
    if following and not twins:  # one that was reopened has made its next already
        values = {**task.values, "статус": OPEN, "срок": following, "повтор": rule}
        records.new_task(turn.graph, task.name, values, task.links)
