"""The words of dates, each reduced to a symbol that the date grammar reads."""

import re
from functools import lru_cache

from graphdb.russian.numbers import hyphenated, look_up, ordinal, read_number, split_halves
from graphdb.russian.words import folded_words

WEEKDAYS = ("понедельник", "вторник", "среда", "четверг", "пятница", "суббота", "воскресенье")
MONTHS = (
    "январь", "февраль", "март", "апрель", "май", "июнь", "июль", "август", "сентябрь", "октябрь", "ноябрь", "декабрь",
)  # fmt: skip
_SHORT_WEEKDAYS = ("пн пнд пон", "вт втр", "ср срд", "чт чтв чет", "пт птн пят", "сб сбт суб", "вс вск воскресение")
_SHORT_MONTHS = ("янв", "фев февр", "мар", "апр", "", "июн", "июл", "авг", "сен сент", "окт", "ноя нояб", "дек")

_SPELLINGS = {
    **{f"wd{day}": f"{name} {_SHORT_WEEKDAYS[day]}" for day, name in enumerate(WEEKDAYS)},
    **{f"mon{month + 1}": f"{name} {_SHORT_MONTHS[month]}" for month, name in enumerate(MONTHS)},
    "rel0": "сегодня сегодняшний сейчас щас седня сег",
    "rel1": "завтра завтрашний",
    "rel2": "послезавтра",
    "rel3": "послепослезавтра",
    "rel-1": "вчера вчерашний вчерась",
    "rel-2": "позавчера",
    "minute": "минута мин минутка",
    "hour": "час ч часик часок",
    "day": "день дн сутки денек",
    "week": "неделя нед неделька",
    "month": "месяц мес месяцок",
    "quarter": "квартал",
    "year": "год г лет годик",
    "weekend": "выходной выходные",
    "workday": "будни будний рабочий",
    "this": "этот текущий нынешний",
    "coming": "ближайший близкий предстоящий грядущий",
    "next": "следующий след будущий",
    "last": "прошлый прошедший предыдущий минувший",
    "recent": "последний",
    "start": "начало",
    "middle": "середина",
    "end": "конец",
    "after": "через спустя",
    "ago": "назад раньше пораньше",
    "within": "течение",
    "by": "до к ко",
    "from": "с со начиная",
    "beyond": "после",
    "for": "на",
    "during": "за",
    "at": "в во около",
    "on": "по",
    "every": "каждый раз",
    "every day": "ежедневно ежедневный",
    "every week": "еженедельно еженедельный",
    "every month": "ежемесячно ежемесячный",
    "every quarter": "ежеквартально",
    "every year": "ежегодно ежегодный",
    "morning": "утро утром утречко",
    "afternoon": "днем пополудни",
    "new": "новый",
    "7 mon1": "рождество",
    "spring": "весна весной",
    "summer": "лето летом",
    "autumn": "осень осенью",
    "winter": "зима зимой",
    "evening": "вечер вечером вечерок",
    "night": "ночь ночью",
    "lunch": "обед",
    "12:00": "полдень",
    "0:00": "полночь",
    "nth": "число",
    "always": "время",
    "": "вперед позже попозже позднее не включительно еще ровно примерно уже же тому и весь самый . , -",
}
SYMBOLS = {word: symbol for symbol, words in _SPELLINGS.items() for word in words.split()}
PREPOSITIONS = ("by", "from", "beyond", "for", "during", "at", "on")


@lru_cache(maxsize=5_000)
def symbol(word: str) -> str | None:
    return "summer" if word == "лета" else look_up(word, SYMBOLS)


def symbols(text: str) -> str | None:
    """«до пятнадцатого марта» as "by 15th mon3". None if a word is no part of a date."""
    words = split_halves([part for word in folded_words(hyphenated(text)) for part in _pieces(word)])
    result, at = [], 0
    while at < len(words):
        word, number = words[at], read_number(words, at)
        if re.fullmatch(r"[0-9]{1,4}(?:[-./:][0-9]{1,4}){0,2}", word) and words[at + 1 : at + 2] != ["с"]:
            result.append(word)
            at += 1
        elif (position := ordinal(word)) is not None:
            result.append(f"{position}th")
            at += 1
        elif number is not None and word not in SYMBOLS:
            value, at = number
            units = ordinal(words[at]) if at < len(words) and value >= 20 and value % 10 == 0 else None
            result.append(f"{value.normalize():f}".replace(".", ",") if units is None else f"{int(value) + units}th")
            at += units is not None
        elif (found := symbol(word)) is not None and (word != "г" or (result and len(result[-1]) >= 4)):
            result.append(found)
            at += 1
        else:
            return None
    phrase = " ".join(" ".join(result).split())
    return (
        phrase.replace("beyond 12:00", "afternoon").replace("by new year", "by 31 mon12").replace("new year", "1 mon1")
    )


def _pieces(word: str) -> list[str]:
    """An ISO moment as its day and its time."""
    found = re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})t([0-9]{2}:[0-9]{2})(?::[0-9]{2})?", word)
    return list(found.groups()) if found else [word]
