"""Word lists for names, numbers and units. All words are folded: lower case, with е for ё."""

from decimal import Decimal


def _numbered(words: str, start: int, step: int) -> dict[str, int]:
    return {word: start + index * step for index, word in enumerate(words.split())}


# Names are matched without these.
FUNCTION_WORDS = frozenset("в во на с со из для по у к ко от о об про и за до под над при насчет".split())
NUMBER_SIGNS = frozenset(["номер", "no", "n"])
# Words of a question or a command that are seldom part of a name.
NO_NAMES = frozenset(["сколько", "задача", "цена", "остаток", "срочно", "штука", "шт"])
# Words that make a report a guess, a condition or a question: «сахар почти закончился» is not yet a count of 0.
HEDGES = frozenset(
    "почти практически скоро вот-вот если ежели когда сколько "
    "наверное наверно кажется вроде возможно якобы будто".split()
)
SPEAKER = frozenset(["я", "мой", "себя", "свой", "сам"])
QUOTES = {"«": "»", '"': '"', "“": "”", "„": "“", "'": "'"}
# Counted in pairs or eaten by the handful, so their names stay plural.
PAIRED_NOUNS = frozenset(
    (
        "перчатка варежка рукавица носок ботинок сапог тапок тапка тапочка тапочек туфля кроссовка кроссовок "
        "бахила наушник лыжа конек сливка макарона чипс пельмень щипец семечка специя"
    ).split()
)
# Suffix of a diminutive, and the endings that the plain word may have in its place.
DIMINUTIVE_SUFFIXES = {
    "ечка": ("ка", "а", "ь"), "очка": ("ка", "а", "ь"), "ичка": ("а", "ица"), "очко": ("око", "о"), "ечко": ("це", "о"),
    "ьце": ("о",), "ьцо": ("о",), "чик": ("", "ь", "ец"), "ик": ("", "ь"), "очек": ("ок", "ч"),
}  # fmt: skip
LATIN_LOOKALIKES = str.maketrans("abcehkmoptxy", "авсенкмортху")
# How Latin letters sound, longest first.
LATIN_SOUNDS = {
    "sch": "ш", "sh": "ш", "ch": "ч", "zh": "ж", "kh": "х", "ph": "ф", "th": "т", "ck": "к", "ts": "ц", "qu": "кв",
    "ce": "се", "ci": "си", "cy": "си", "oo": "у", "ee": "и", "ya": "я", "yu": "ю", "x": "кс", "j": "дж",
    **dict(zip("abcdefghiklmnopqrstuvwyz", "абкдефгхиклмнопкрстуввиз", strict=True)),
}  # fmt: skip

CARDINALS = {
    **_numbered("ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать", 0, 1),
    **_numbered("тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать", 13, 1),
    **_numbered("двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто", 20, 10),
    **_numbered("сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот", 100, 100),
    **_numbered("двое трое четверо пятеро шестеро семеро", 2, 1),
    **{
        "нуль": 0,
        "нисколько": 0,
        "оба": 2,
        "обе": 2,
        "полсотни": 50,
        "полтинник": 50,
        "пяток": 5,
        "полдюжины": 6,
        "двадцатка": 20,
    },
}
ORDINALS = {
    **_numbered("первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый одиннадцатый", 1, 1),
    **_numbered("двенадцатый тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый", 12, 1),
    **_numbered("восемнадцатый девятнадцатый двадцатый", 18, 1),
    **_numbered("тридцатый сороковой пятидесятый шестидесятый семидесятый восьмидесятый девяностый сотый", 30, 10),
}
LAST = frozenset(["последний", "крайний"])
# Words that count alone and also multiply the number before them: «дюжина», «три дюжины».
MULTIPLIERS = {
    "десяток": 10, "дюжина": 12, "сотня": 100, "тысяча": 1000, "тыща": 1000, "тыс": 1000, "косарь": 1000,
    "миллион": 10**6, "млн": 10**6, "миллиард": 10**9,
}  # fmt: skip
FRACTIONS = {
    "пол": Decimal("0.5"), "половина": Decimal("0.5"), "половинка": Decimal("0.5"), "четверть": Decimal("0.25"),
    "полтора": Decimal("1.5"), "полторы": Decimal("1.5"), "½": Decimal("0.5"), "¼": Decimal("0.25"),
}  # fmt: skip
COUPLE = frozenset(["пара", "парочка"])
DECIMAL_POINTS = frozenset(["точка", "запятая", "целый", "целое", "целая"])
DECIMAL_PLACES = {"десятый": 10, "десятая": 10, "сотый": 100, "сотая": 100, "тысячный": 1000, "тысячная": 1000}
# Said around an amount without changing it.
AMOUNT_FILLERS = frozenset("еще по на около примерно ровно всего где-то + - плюс минус x х × * . , ( ) =".split())

PIECES = "шт"
_UNIT_SPELLINGS = {
    "шт": "штука штучка ед единица экземпляр экз pcs",
    "кг": "килограмм кило кила килограмма kg",
    "г": "грамм гр",
    "т": "тонна",
    "мг": "миллиграмм",
    "л": "литр",
    "мл": "миллилитр ml",
    "м": "метр пм",
    "см": "сантиметр",
    "мм": "миллиметр",
    "км": "километр",
    "м2": "м² квадрат",
    "м3": "м³ куб кубометр",
    "уп": "упаковка упак упаковочка",
    "коробка": "кор короб коробочка",
    "пачка": "пач",
    "бутылка": "бут бутыль бутылочка",
    "банка": "баночка",
    "мешок": "меш",
    "рулон": "рул",
    "ящик": "ящ",
    "комплект": "компл кт к-т",
    "флакон": "фл флак",
    "пакет": "пакетик",
    "ампула": "амп",
    "паллета": "паллет палета",
    **dict.fromkeys(
        (
            "пара набор канистра ведро бухта лист моток катушка тюбик туба баллон баллончик блок бочка кега "
            "поддон лоток связка пучок блистер доза порция плитка брикет буханка головка кусок палка сетка стопка "
            "тюк контейнер таблетка картридж кипа пласт"
        ).split(),
        "",
    ),
}
UNITS = {word: unit for unit, spellings in _UNIT_SPELLINGS.items() for word in (unit, *spellings.split())}
# Each measure's dimension, and its size in that dimension's main unit.
MEASURES = {
    "кг": ("mass", Decimal(1)), "г": ("mass", Decimal("0.001")), "мг": ("mass", Decimal("0.000001")),
    "т": ("mass", Decimal(1000)), "л": ("volume", Decimal(1)), "мл": ("volume", Decimal("0.001")),
    "м": ("length", Decimal(1)), "см": ("length", Decimal("0.01")), "мм": ("length", Decimal("0.001")),
    "км": ("length", Decimal(1000)), "м2": ("area", Decimal(1)), "м3": ("bulk", Decimal(1)),
}  # fmt: skip
# «Штука» of a row kept in one of these means a piece of what is inside. Of a row in bottles, it means a bottle.
MULTIPACKS = frozenset(["уп", "коробка", "пачка", "ящик", "блок", "паллета", "поддон", "лоток", "блистер", "связка"])
HALF = frozenset(["половина", "половинка"])
ROUBLES = frozenset(["р", "руб", "рубль", "рублик", "₽"])
KOPECKS = frozenset(["коп", "копейка"])

# Properties that are implied more often than named. The parser is offered these beside the stored ones.
COMMON_PROPERTIES = (
    "поставщик", "телефон", "адрес", "почта", "сайт", "ответственный", "производитель", "владелец", "должность",
    "день рождения", "график",
)  # fmt: skip
# Their values name a person or a firm, and so are stored in the nominative.
PARTY_PROPERTIES = frozenset(["поставщик", "ответственный", "производитель", "владелец"])
# Words for one and the same property.
PROPERTY_SYNONYMS = (
    ("телефон", "номер телефона", "тел", "номер", "телефончик", "номерок"),
    ("почта", "email", "e-mail", "имейл", "емейл", "мейл", "электронная почта"),
    ("поставщик", "поставлять", "возить", "привозить"),
    ("ответственный", "отвечать"),
    ("производитель", "производить", "изготовитель"),
    ("график", "график работы", "часы работы", "режим работы", "время работы"),
    ("день рождения", "др", "дата рождения", "днюха"),
    ("владелец", "хозяин"),
)
