"""The sample data of `zavhoz demo`: a small coffee shop, with its dates counted from today."""

from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.core import Assistant

USER, COLLEAGUE = "Ольга Смирнова", "Пётр Иванов"
INVITATION = """Это учебная база кофейни, она исчезнет при выходе. Попробуйте:
  • продали 3 круассана · что пора заказать? · мои задачи · у кого дрель?
  • How much sugar is left? · /tree · /chart · /chart круассаны"""

_PLACES = [("склад", None), ("стеллаж", "склад"), ("холодильник", "склад"), ("зал", None), ("витрина", "зал")]
# Name, place, opening quantity, unit, minimum, price, days of shelf life left.
_STOCK = [
    ("кофе", "стеллаж", 7, "кг", 5, 1800, None),
    ("сахар", "стеллаж", 2.5, "кг", 4, 80, None),
    ("чай зелёный", "стеллаж", 9, "уп", 4, 260, None),
    ("чай чёрный", "стеллаж", 5, "уп", 4, 240, None),
    ("бумажный стакан", "склад", 120, "шт", 300, 6, None),
    ("бумажный стакан", "зал", 45, "шт", None, 6, None),
    ("молоко", "холодильник", 14, "л", 10, 95, 3),
    ("круассан", "витрина", 8, "шт", 10, 150, None),
    ("салфетки", "зал", 1, "уп", 6, 70, None),
    ("дрель", "склад", 1, "шт", None, None, None),
]
# Title, assignee, days until it is due, project, section, parent.
_TASKS = [
    ("починить кофемолку", COLLEAGUE, -2, None, None, None),
    ("заказать стаканы", USER, 0, None, None, None),
    ("сдать отчёт", USER, 5, None, None, None),
    ("покрасить стены", COLLEAGUE, 9, "ремонт", "зал", None),
    ("купить краску", USER, 2, "ремонт", "зал", "покрасить стены"),
    ("заменить вывеску", "Анна Белова", 14, "ремонт", "фасад", None),
]
_FACTS = [("кофе", "поставщик", "Ромашка"), ("Ромашка", "телефон", "555-01-02"), ("домофон", "код", "2580")]
# Days ago, croissants received, croissants sold.
_TRADE = [(6, 30, 12), (5, 0, 17), (4, 24, 15), (3, 0, 9), (2, 30, 21), (1, 0, 11)]


def _rows(columns: str, values: list[tuple[Any, ...]]) -> list[dict[str, Any]]:
    return [dict(zip(columns.split(), row, strict=True)) for row in values]


def _fill(assistant: "Assistant", today: date) -> None:
    def day(days: int | None) -> str | None:
        return None if days is None else (today + timedelta(days=days)).isoformat()

    stock = _rows("имя место количество единица минимум цена годен_до", _STOCK)
    tasks = _rows("имя исполнитель срок проект раздел родитель", _TASKS)
    assistant.load("places", _rows("имя внутри", _PLACES))
    assistant.load("stock", [row | {"годен_до": day(row["годен_до"])} for row in stock])
    assistant.load("tasks", [row | {"срок": day(row["срок"])} for row in tasks])
    assistant.load("facts", _rows("объект свойство значение", _FACTS))
    for ago, received, sold in _TRADE:
        for call, amount in [("Receive", received)] * bool(received) + [("Sell", sold)]:
            assistant.run(f'Stock({{"имя":"круассан"}}).{call}({{"количество":{amount},"когда":"{day(-ago)}"}})')
    assistant.run(f'Stock({{"имя":"дрель"}}).Issue({{"количество":1,"кому":"{COLLEAGUE}","когда":"вчера"}})')


def open_demo(user: str | None = None, now: datetime | None = None) -> "Assistant":
    """A database in memory. A colleague has made its history, so that «отмени» does not take the samples back."""
    from assistant.core import Assistant

    assistant = Assistant("sqlite://", "Анна Белова", now)
    _fill(assistant, assistant.database.now.date())
    assistant.user = user or USER
    return assistant
