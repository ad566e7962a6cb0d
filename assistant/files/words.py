"""The words of other people's files: titles of columns, statuses, priorities, totals."""

import re

from graphdb.language import DONE, HIGH, LOW, NORMAL, OPEN, STARTED

# A column's titles come in ranks, the surest first. Case, spaces and punctuation do not matter.
_NAME = "имя, название, наименование, name, title"
_RETAIL = "розничная цена, цена розничная, цена продажи, продажная цена, розница, retail price, sale price"
_PURCHASE = "закупочная цена, цена закупки, цена поставщика, цена поступления, purchase price, unit cost"
_PRICE = "цена, цена за ед, цена за единицу, цена за шт, цена ед, цена с ндс, стоимость за ед, ціна, price, unit price"
TITLES: dict[str, dict[str, tuple[str, ...]]] = {
    "places": {
        "имя": (_NAME, "место, место хранения, название места, склад, помещение, place, location, warehouse"),
        "внутри": ("внутри, входит в, родитель, родительское место, где, inside, parent",),
    },
    "people": {
        "имя": ("фио, полное имя, сотрудник, full name, employee", f"{_NAME}, человек, работник, person, first name")
    },
    "projects": {"имя": (f"{_NAME}, название проекта, project name", "проект, список, project")},
    "stock": {
        "имя": (
            f"{_NAME}, номенклатура, наименование товара, название товара, наименование номенклатуры, "
            "номенклатура характеристика, товары работы услуги, наименование материала, найменування, назва, "
            "product name, item name",
            "товар, товары, материал, тмц, продукт, препарат, позиция, предмет, полное наименование, item, product",
        ),
        "место": (
            "место, склад, место хранения, местоположение, расположение, где, где лежит, помещение, "
            "place, location, warehouse, storage",
            "магазин, кабинет, ячейка, полка, стеллаж, store, shelf, bin",
        ),
        "количество": (
            "конечный остаток, остаток на конец, остаток на конец периода, кон остаток, closing stock",
            "количество, кол-во, кол, к-во, колич, остаток, остатки, наличие, в наличии, на складе, текущий остаток, "
            "остаток на складе, количество на складе, факт, по факту, фактический остаток, фактическое количество, "
            "кількість, quantity, qty, stock, in stock, on hand, quantity on hand, quantity in stock, count, balance",
        ),
        "единица": (
            "единица, единицы, ед, ед изм, единица измерения, единицы измерения, ед измерения, еи, базовая единица, "
            "unit, units, uom, unit of measure",
        ),
        "минимум": (
            "минимум, мин, мин остаток, минимальный остаток, неснижаемый остаток, минимальный запас, мин запас, "
            "минимальное количество, мин кол-во, точка заказа, minimum, min, min qty, min stock, reorder level, "
            "reorder point",
        ),
        "цена": (_PRICE, _RETAIL, _PURCHASE),
        "артикул": (
            "артикул, арт, артикул товара, sku, article, part number",
            "код, код товара, номенклатурный номер, инвентарный номер, инв номер, code, item code, product code",
            "штрихкод, barcode, ean",
        ),
        "годен_до": (
            "годен до, срок годности, годность, годен, срок годности до, дата окончания срока годности, expiry, "
            "expiry date, expires, expiration, expiration date, best before, use by",
        ),
    },
    "tasks": {
        "имя": (
            f"{_NAME}, задача, задачи, название задачи, наименование задачи, заголовок, что сделать, поручение, "
            "task, task name, summary",
            "дело, тема, subject, content, todo",
        ),
        "статус": ("статус, состояние, status, state", "выполнено, выполнена, готово, сделано, done, completed"),
        "проект": ("проект, project", "список, list"),
        "раздел": ("раздел, секция, section", "категория, category"),
        "исполнитель": (
            "исполнитель, исполнители, назначена, назначено, assignee, assigned to",
            "ответственный, кто, кому, responsible, owner",
        ),
        "срок": (
            "срок, срок исполнения, срок выполнения, крайний срок, дедлайн, сделать до, due, due date, deadline",
            "дата окончания, когда, end date",
        ),
        "приоритет": ("приоритет, важность, priority",),
        "родитель": ("родитель, родительская задача, надзадача, parent, parent task",),
        "описание": ("описание, description", "комментарий, примечание, заметки, comment, comments, note, notes"),
        "повтор": ("повтор, повторение, периодичность, repeat, recurrence, rrule",),
        "номер": ("номер",),
    },
    "facts": {
        "объект": ("объект, object, subject, entity", f"{_NAME}, кто, что"),
        "свойство": ("свойство, атрибут, параметр, характеристика, property, attribute, predicate, key",),
        "значение": ("значение, value",),
    },
}
# Under «Остаток» or «Количество», these are some other figure.
OTHER_FIGURES = re.compile(r"сумм|стоимост|приход|расход|нач|на начало|резерв|вес|масс|amount|value|total|opening")
RECEIPT_PRICES = (_PRICE, _PURCHASE, _RETAIL)
FIRST_NAME, SURNAME = ("имя", "name", "first name"), ("фамилия", "surname", "last name")
CURRENCY = r"(?:руб(?:л[ьяей]+)?\.?|р\.?|₽|rub|rur)"


def _meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in (meaning, *words.split(", "))}


CHOICES = {
    "статус": _meanings(
        {
            OPEN: "открыт, открыто, новая, новый, новое, не начата, не начато, к выполнению, запланирована, ожидает, "
            "в ожидании, отложена, не выполнена, не выполнено, не сделано, просрочена, нет, ложь, open, new, todo, "
            "to do, backlog, pending, waiting, not started, no, false",
            STARTED: "в процессе, выполняется, начата, делается, на проверке, in progress, doing, started, in review",
            DONE: "готов, готово, решена, решено, выполнена, выполнено, сделана, сделано, закрыта, закрыто, "
            "завершена, завершено, да, истина, +, ✓, done, completed, complete, closed, resolved, finished, yes, true",
        }
    ),
    "приоритет": _meanings(
        {
            LOW: "низкая, низ, не срочно, low, lowest, minor, l",
            NORMAL: "обычная, средний, средняя, нормальный, normal, medium, m",
            HIGH: "высокая, выс, срочно, срочный, срочная, важно, важная, критический, high, highest, urgent, "
            "critical, h",
        }
    ),
}
# Periods of Todoist, Taskwarrior and todo.txt: the iCalendar frequency, and how many of it.
PERIODS = {
    word: period
    for words, period in {
        "d day days daily": ("DAILY", 1),
        "w wk wks week weeks weekly": ("WEEKLY", 1),
        "biweekly fortnight": ("WEEKLY", 2),
        "m mo month months monthly": ("MONTHLY", 1),
        "q quarter quarters quarterly": ("MONTHLY", 3),
        "y yr year years yearly annual annually": ("YEARLY", 1),
    }.items()
    for word in words.split()
}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WORKDAYS = ("weekday", "weekdays", "workday")

DASHES = ("-", "–", "—")
"""Typed in a cell that has no value."""
# «Total Quartz» is an engine oil and «Всего понемногу» a salad.
TOTAL = re.compile(
    r"(?:(?:под|общий |промежуточный )?итого?|всего|(?:grand |sub-? ?)?totals?|сумма)(?: ?:.*)?"
    r"|итого\b.*|всего (?:по|на|наименований|позиций|к оплате)\b.*|(?:sub)?total for .*|.+ итог|в том числе ндс.*",
    re.IGNORECASE,
)
BARE_TOTAL = re.compile(r"(?:итого|всего|total)(?: ?:.*)?", re.IGNORECASE)
PLACE_LABEL = re.compile(r"(?:склад|место хранения|место|warehouse|location) ?: ?(.+)", re.IGNORECASE)
PLACE_NAME = re.compile(
    r"(?:\S+[иыо]й |\S+ая )?(?:склад|магазин|подсобка|кладовая|кладовка|цех|зал|офис|warehouse)\b(?! для).*|.* склад",
    re.IGNORECASE,
)
PLACE_TITLE = re.compile(r"склад|место хранения|магазин|warehouse", re.IGNORECASE)
SPREADSHEET_ERRORS = frozenset(
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#Н/Д", "#ССЫЛКА!", "#ЗНАЧ!", "#ДЕЛ/0!", "#ИМЯ?"]
)
