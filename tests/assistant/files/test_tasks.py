"""Tasks from spreadsheets and from other programs."""

import json
from datetime import UTC, datetime


def test_a_spreadsheet(desk):
    text = (
        "№ задачи;Задача;Назначена;Статус;Важность;Дедлайн;Повтор\n"
        "1;Позвонить;Антон;Решена;Срочно;15.03.2027 14:30;\n"
        "2;Позвонить;Антон, Саша;В РАБОТЕ;;;каждый вторник\n"
    )
    desk.take(text, table="tasks")
    assert "без изменений: 2" in desk.take(text, table="tasks")
    assert desk.cells("статус исполнитель приоритет срок повтор описание", "tasks") == [
        ("готова", "Антон", "высокий", "2027-03-15T14:30", None, None),
        ("в работе", "Антон", "обычный", None, "FREQ=WEEKLY;BYDAY=TU", "(исполнители: Антон, Саша)"),
    ]
    assert "не знаю значения «думаем»" in desk.refusal("Задача;Статус\nМыть;думаем\n", table="tasks")
    assert "строка 2: в столбце «родитель»" in desk.refusal("Задача;Родитель\nМыть;Уборка\n", table="tasks")


def test_taskwarrior(desk):
    def due(day):
        return datetime(2027, 2, day).astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")

    tasks = [
        {"description": "Call", "uuid": "a", "status": "pending", "start": "x", "priority": "H", "project": "home"}
        | {"annotations": [{"description": "after 5"}], "tags": ["phone"]},
        {"description": "Gone", "uuid": "b", "status": "deleted"},
        {"description": "Water", "uuid": "c", "status": "recurring", "recur": "2w", "due": due(1)},
        {"description": "Water", "uuid": "d", "status": "completed", "recur": "2w", "parent": "c", "due": due(1)},
        {"description": "Water", "uuid": "e", "status": "pending", "recur": "2w", "parent": "c", "due": due(15)},
    ]
    assert "удалённых задач: 1" in desk.take(desk.text(json.dumps(tasks), "export.json"), table="tasks")
    assert desk.cells("имя статус проект приоритет срок описание повтор", "tasks") == [
        ("Call", "в работе", "home", "высокий", None, "after 5; +phone", None),
        ("Water", "готова", None, "обычный", "2027-02-01", None, None),
        ("Water", "открыта", None, "обычный", "2027-02-15", None, "FREQ=WEEKLY;INTERVAL=2"),
    ]


def test_todoist(desk):
    text = (
        "TYPE,CONTENT,PRIORITY,INDENT,RESPONSIBLE,DATE\n"
        "task,Стены,1,1,Оля (12),15/03/2027\nnote,белые,,,,\n,,,,,\ntask,Краска,4,2,,in 5 days\n"
        "section,Кухня,,,,\ntask,Мыть,4,1,,every monday\n"
    )
    desk.take(desk.text(text, "Ремонт [123].csv"), table="tasks")
    assert desk.cells("имя проект раздел исполнитель приоритет родитель срок описание повтор", "tasks") == [
        ("Стены", "Ремонт", None, "Оля", "высокий", None, "2027-03-15", "белые", None),
        ("Краска", "Ремонт", None, None, "обычный", "Стены", None, "срок: in 5 days", None),
        ("Мыть", "Ремонт", "Кухня", None, "обычный", None, None, None, "FREQ=WEEKLY;BYDAY=MO"),
    ]


def test_todo_txt(desk):
    text = "(A) 2027-01-05 Позвонить, +7 900 +дом @тел due:2027-03-15\r\n\r\n"
    text += "x 2027-01-02 2027-01-01 Клей\r\n(D) 1 + 2 rec:+1m"
    desk.take(desk.text(text, "todo.txt"), table="tasks")
    assert desk.cells("имя статус проект приоритет срок повтор", "tasks") == [
        ("Позвонить, +7 900 @тел", "открыта", "дом", "высокий", "2027-03-15", None),
        ("Клей", "готова", None, "обычный", None, None),
        ("1 + 2", "открыта", None, "низкий", None, "FREQ=MONTHLY"),
    ]


def test_a_table_saved_as_txt(desk):
    desk.take(desk.text("Задача\tСтатус\r\nМыть\tготово\r\n", "in.txt", "utf-16"), table="tasks")
    assert desk.cells("имя статус", "tasks") == [("Мыть", "готова")]
