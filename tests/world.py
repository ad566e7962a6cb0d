"""A small shop for the tests, and short ways to look at it. Today is Wednesday, 13 January 2027."""

from datetime import datetime

from assistant import Assistant

NOW = datetime(2027, 1, 13, 10, 0)
USER = "Ольга Смирнова"
TABLES = {
    "places": [{"имя": "склад"}, {"имя": "зал"}, {"имя": "полка 1", "внутри": "склад"}, {"имя": "подсобка"}],
    "people": [{"имя": name} for name in (USER, "Пётр Иванов", "Анна Иванова", "Рустам Галиев")],
    "projects": [{"имя": "ремонт"}],
    "stock": [
        {"имя": "подушка", "место": "склад", "количество": 10, "цена": 500, "артикул": "П-100"},
        {"имя": "одеяло", "место": "склад", "количество": 4, "минимум": 5, "цена": 1200},
        {"имя": "одеяло", "место": "зал", "количество": 2},
        {"имя": "сахар", "место": "подсобка", "количество": 2.5, "единица": "кг", "минимум": 3, "цена": 80},
        {"имя": "дрель", "место": "полка 1", "количество": 2},
        {"имя": "болт М8", "место": "полка 1", "количество": 100},
        {"имя": "болт М10", "место": "полка 1", "количество": 0, "минимум": 20},
        {"имя": "молоко овсяное", "место": "подсобка", "количество": 6, "единица": "л", "годен_до": "2027-01-20"},
    ],
    "tasks": [
        {"имя": "проверить склад", "исполнитель": "Пётр Иванов", "срок": "2027-01-15"},
        {"имя": "починить стеллаж", "исполнитель": USER, "срок": "2027-01-11", "проект": "ремонт"},
        {"имя": "купить краску", "проект": "ремонт", "срок": "2027-01-13", "приоритет": "высокий"},
        {"имя": "сдать отчёт", "статус": "готова"},
    ],
    "facts": [
        {"объект": "подушка", "свойство": "поставщик", "значение": "Ромашка"},
        {"объект": "Ромашка", "свойство": "телефон", "значение": "555-01-02"},
    ],
}


def without_parser(location="sqlite://", user=USER):
    """An assistant that fails if a line reaches the neural parser."""
    return Assistant(location, user=user, now=NOW, model="no-such-model")


def filled(target):
    """An Assistant or a Database, with the shop loaded."""
    for table, rows in TABLES.items():
        target.load(table, rows)
    return target


def tables(zavhoz):
    return {table: zavhoz.table(table) for table in TABLES}


def held(zavhoz):
    return {(row["имя"], row["место"]): row["количество"] for row in zavhoz.table("stock")}


OPENING = {(row["имя"], row["место"]): row["количество"] for row in TABLES["stock"]}


def moved(zavhoz):
    """Every quantity that is not the opening one. None is a row that is gone."""
    now = held(zavhoz)
    return {key: now.get(key) for key in OPENING | now if now.get(key) != OPENING.get(key)}


def column(zavhoz, table, name):
    return [row[name] for row in zavhoz.table(table)]


def expect(status, zavhoz, *lines):
    """Say each line, a program or an answer. The last reply must have this status, and change nothing unless done."""
    for line in lines[:-1]:
        reply = zavhoz.say(line)
        assert reply.status != "refused" or line == "нет", reply.text
    before = tables(zavhoz)
    reply = zavhoz.say(lines[-1])
    assert reply.status == status, reply.text
    assert status == "done" or tables(zavhoz) == before
    return reply


def done(zavhoz, *lines):
    return expect("done", zavhoz, *lines)


def answer(zavhoz, *lines):
    """The value of the last line's answer. Rows are given by their names."""
    value = expect("answer", zavhoz, *lines).value
    return (
        [item.get("имя", item) if isinstance(item, dict) else item for item in value] if type(value) is list else value
    )
