"""Random programs, derived from the language's declaration. Their values mostly fit the shop, so that they get far."""

from graphdb.language import FUNCTIONS, Type
from graphdb.program import Call, Program

_GOODS = ("подушки", "одеяла", "сахара", "дрель", "болтов", "болт М8", "молока", "овсяное молоко", "утюг")
_PLACES = ("склад", "зале", "полку 1", "подсобку", "гараж")
_PEOPLE = ("Пете", "Ивановой", "мне", "Диме", "Ромашки")
_TASKS = ("проверить склад", "стеллаж", "краску", "отчёт", "2", "позвонить")
_AMOUNTS = ("1", "2", "пару", "1,5", "300 г", "2 кг", "2 коробки", "половину", "коробку", "100")
_DATES = ("завтра", "вчера", "до пятницы", "на три дня", "31 января", "на этой неделе", "завтра в 9:30")
_REPEATS = ("каждый день", "каждый месяц 31-го", "по будням", "FREQ=DAILY;COUNT=1")
_NAMES = (*_GOODS, *_GOODS, *_PLACES, *_PEOPLE, *_TASKS, "ремонт", "вторую")
_ODD = (
    "?",
    "«»",
    "-",
    "-3",
    "0",
    "999999999999",
    "0,000001 мг",
    "@3",
    "@15",
    "@999",
    "и",
    "😀",
    '"',
    "31.12.2200",
    "{0}",
)
_ANY = (*_NAMES, *_AMOUNTS, *_DATES, *_REPEATS, *_ODD, "партии", "синонимы", "номер", "г", "т")
_VALUES = {
    "имя": _NAMES,
    "родитель": _TASKS,
    "повтор": _REPEATS,
    "единица": ("г", "кг", "т", "коробке", "шт"),
    "свойство": ("поставщик", "телефон"),
    **dict.fromkeys(("место", "куда", "внутри"), _PLACES),
    **dict.fromkeys(("кто", "кому", "от", "исполнитель"), _PEOPLE),
    **dict.fromkeys(("количество", "в_упаковке", "минимум"), _AMOUNTS),
    **dict.fromkeys(("цена", "сумма", "номер"), ("1", "2", "3", "350")),
    **dict.fromkeys(("срок", "когда", "годен_до"), _DATES),
    **dict.fromkeys(("проект", "раздел"), ("ремонт", "покупок")),
}
_NAMES_OF = {
    "товар": _GOODS,
    "место": _PLACES,
    "склад": _PLACES,
    "человек": _PEOPLE,
    "задача": _TASKS,
    "проект": ("ремонт",),
}
_USUAL_KEYS = ("type", "имя", "количество", "куда", "синоним")
_USUAL_STARTS = {"Stock": 16, "MatchOne": 10, "About": 4, "Create": 3, "Tasks": 2, "Fix": 3, "Also": 2, "Answer": 2}


def _call(random, function):
    arguments = {}
    for key, slot in (*function.values.items(), *function.keys.items()):
        usual = key in _USUAL_KEYS and len(function.keys) < 18
        if function.keys and random.random() > (0.85 if usual else 0.5 / len(function.keys) ** 0.8):
            continue
        pool = _VALUES.get(arguments["свойство"] if key == "значение" and "свойство" in arguments else key, _ANY)
        if key == "имя":
            pool = _NAMES_OF.get("товар" if function.name == "Stock" else arguments.get("type"), pool)
        constant = not slot.open or (slot.words and random.random() < (0.7 if slot.property else 0.15))
        arguments[key] = random.choice(slot.words if constant else _ANY if random.random() < 0.07 else pool)
    return Call.of(function, arguments)


def statement(random):
    calls, receiver = [], Type.START
    while receiver is not Type.END and (not calls or random.random() < (0.9 if len(calls) == 1 else 0.4)):
        functions = [function for function in FUNCTIONS if receiver in function.on]
        weights = [_USUAL_STARTS.get(function.name, 1) * (4 if function.name == "Set" else 1) for function in functions]
        (function,) = random.choices(functions, weights)
        calls.append(_call(random, function))
        receiver = function.gives
    return tuple(calls)


def program(random):
    return Program(tuple(statement(random) for _ in range(random.choice((1, 1, 1, 1, 2)))))


def reply_to_question(random):
    """What a person may say to a question, with no parser."""
    return random.choice((*_AMOUNTS, *_PLACES, *_DATES, "первый"))
