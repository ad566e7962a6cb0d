"""English word lists, all in lower case."""

from graphdb.foreign.wordlists import listed, numbered, spelt

# Words that show that a line is English, though the names in it are not.
CUES = listed("""
    how what what's whats who whom whose where when which why is are was were do does did have has any anything anyone
    many much left there we our i show list tell give please can could 's due overdue tasks price phone stock about
""")
OPENERS = CUES | listed("and in at for on")

# Names are matched without these.
PREPOSITIONS = listed("for of with in on at to from about by")
FUNCTION_WORDS = PREPOSITIONS | listed("""
    the a an s and our my your their some any up out off all number no be been being is are was were has have
""")
# These may be part of a stored name, or only say what sort of thing is named.
OPTIONAL = listed("""
    project list task job section company firm ltd llc inc mr mrs ms dr area room size one ones do make get go
""")
ANY_GOODS = listed("item items goods stuff thing things product products stock inventory everything anything supplies")
STOREROOMS = listed("warehouse storage")
EVERYWHERE = listed("stock inventory")
SPEAKER = listed("i me my mine myself")
YES = listed("yes yeah yep y ok okay sure right correct exactly")
NO = listed("no nope n none neither cancel nevermind")
POLITE = listed("please thanks of them these those")
LAST = listed("last")
# Said around the answer to a question.
ANSWER_FILLER = (
    r"\b(?:i mean|i meant|it is|it's|that's|that is|please|the|ones?$|option|number|called)\b|^(?:in|at|on) "
)

IRREGULAR_PLURALS = spelt({
    "man": "men", "woman": "women", "child": "children", "foot": "feet", "tooth": "teeth", "mouse": "mice",
    "goose": "geese", "cactus": "cacti", "fungus": "fungi", "antenna": "antennae", "stylus": "styli", "die": "dice",
})  # fmt: skip
IRREGULAR_VERBS = spelt({
    "buy": "bought", "bring": "brought", "build": "built", "do": "did done", "draw": "drew drawn", "feed": "fed",
    "find": "found", "get": "got", "give": "gave given", "go": "went gone", "hang": "hung", "hold": "held",
    "lay": "laid", "make": "made", "meet": "met", "pay": "paid", "sell": "sold", "send": "sent", "sweep": "swept",
    "take": "took taken", "teach": "taught", "throw": "threw thrown", "write": "wrote written", "dig": "dug",
})  # fmt: skip
# First names that are translated rather than transliterated.
FIRST_NAMES = spelt({
    "александр": "alex", "алексей": "alex", "андрей": "andrew andy", "анна": "ann", "екатерина": "kate catherine",
    "елена": "helen", "евгений": "eugene", "мария": "mary", "михаил": "michael mike", "николай": "nick nicholas",
    "павел": "paul", "петр": "pete", "георгий": "george", "софья": "sophie", "наталья": "natalie", "максим": "max",
})  # fmt: skip

CARDINALS = {
    **numbered("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0),
    **numbered("sixteen seventeen eighteen nineteen", 16),
    **numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
}
ORDINALS = {
    **numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 1),
    **numbered("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 14),
    "thirtieth": 30,
}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6}
# Rewritten in order, before and after number words become digits.
NUMBER_IDIOMS = (
    (r"(?<=\d),(?=\d{3}\b)", ""), (r"\bhalf (?:a )?dozen", "6"), (r"\b(?:a )?couple(?: of)?\b", "2"),
    (r"(?<=[a-z])-(?=[a-z])", " "), (r"\b(hundred|thousand) and\b(?! a half)", r"\1"),
    (r"\ban? (?=dozen|hundred|thousand|million)", ""),
)  # fmt: skip
FRACTION_IDIOMS = (
    (r"(\d+) and a half", r"\1.5"), (r"\b(?:a )?half(?: of)?(?: an?\b)?", "0.5"), (r"(\d) point (\d)", r"\1.\2"),
)  # fmt: skip
AMOUNT_FILLER = r"\b(?:of|about|around|each|apiece|at least|roubles?|rubles?|rub|dollars?|bucks|yuan|euros?)\b|[$€£₽¥]"
UNITS = spelt({
    "": "unit item", "шт": "piece pc pcs", "кг": "kg kilo kilogram kilogramme", "г": "g gram gramme", "т": "ton tonne",
    "мг": "mg milligram", "л": "l liter litre", "мл": "ml milliliter millilitre", "м": "m meter metre",
    "см": "cm centimeter centimetre", "мм": "mm millimeter millimetre", "км": "km", "уп": "package pack",
    "коробка": "box carton", "пачка": "packet ream", "бутылка": "bottle", "банка": "can jar tin", "мешок": "bag sack",
    "рулон": "roll", "ящик": "crate case", "комплект": "set", "набор": "kit", "пара": "pair", "лист": "sheet",
    "канистра": "canister", "ведро": "bucket", "тюбик": "tube", "флакон": "vial", "ампула": "ampoule",
    "паллета": "pallet", "бочка": "barrel", "катушка": "spool", "таблетка": "tablet", "буханка": "loaf",
})  # fmt: skip

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)  # fmt: skip
# Rewritten in order, once numbers are digits. What is left must be in DATE_WORDS.
DATE_IDIOMS = (
    (r"['’]s\b|,", ""), (r"(?<=\d)(?:st|nd|rd|th)\b", ""), (r"day after tomorrow", "rel2"),
    (r"day before yesterday", "rel-2"), (r"no later than|on or before|up (?:to|until)", "by"),
    (r"^(?:so far|ever|(?:of |for )?all time)$", "always"), (r"so far|to date|from (?:now|today)$|^(?:due|as of) ", ""),
    (r"fortnight", "2 weeks"), (r"^soon$", "within 30 days"), (r"(?:a )?few", "3"), (r"\ban?\b", "1"),
    (r"^(?:lately|recently)$", "past week"), (r"last night", "yesterday"), (r"(?:the )?rest of", ""),
    (r"^(?:in|over|during|for|within) the last", "past"), (r"^(?:in|over|during|within) the next", "coming"),
    (r"^between (.+) and ", r"from \1 by "), (r"^(?!from|since)(\w.*) (?:to|through) ", r"from \1 by "),
    (r"^in (?=\d+ (?:day|week|month|year))", "within "), (r"\bthis coming\b", "coming"),
    (r"(?<![\d/])(0?[1-9]|1[0-2])/(\d\d?)(?:/(?=\d)|\b)", r"\2.\1."), (r"\.(?!\d)", ""),
    (r"\b(\d\d?)(?::\d\d)? ?[ap]m\b|\bnoon\b", ""), (r"\bq([1-4])\b", r"\1 quarter"), (r"christmas", "25 december"),
    (r"end of (?:the )?day|\beod\b", "today"), ("24 hours", "1 day"), ("(coming|past) days", r"\1 3 days"),
)  # fmt: skip
DATE_WORDS = spelt({
    **{f"wd{day}": f"{name} {name[:3]} {name[:4]} {name[:5]}".lower() for day, name in enumerate(WEEKDAYS)},
    **{f"mon{month}": f"{name} {name[:3]} {name[:4]}".lower() for month, name in enumerate(MONTHS, 1)},
    **{word: word for word in listed("this next last start middle end ago within spring summer winter always")},
    **{word: word for word in listed("morning afternoon evening night rel2 rel-2 weekend")},
    **{unit: f"{unit} {unit}s" for unit in ("day", "week", "month", "quarter", "year")},
    "rel0": "today tonight now", "rel1": "tomorrow tmrw", "rel-1": "yesterday", "this": "this current",
    "coming": "coming upcoming", "next": "next following", "last": "last previous", "recent": "past recent",
    "start": "start beginning", "autumn": "autumn fall", "by": "by before until till to through",
    "from": "from since starting", "beyond": "after", "": "the of on in at for during over later earlier time",
})  # fmt: skip
