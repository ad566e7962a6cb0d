"""English and Chinese date phrases, reduced to the symbols that the one date grammar reads."""

import re
from datetime import date, datetime

from graphdb.foreign import chinese, english
from graphdb.foreign.detection import has_han
from graphdb.foreign.numbers import in_digits, normalised
from graphdb.foreign.terms import slips
from graphdb.foreign.text import HAN
from graphdb.foreign.wordlists import rewritten
from graphdb.russian.dates import period_of

_CHINESE_WORD = re.compile("|".join([*sorted(chinese.DATE_WORDS, key=len, reverse=True), rf"[^\s{HAN}]+", r"\S"]))


def _respelt(word: str) -> str:
    return word if word in english.DATE_WORDS else next(iter(slips(word, list(english.DATE_WORDS))), word)


def symbols(text: str) -> str | None:
    """ "by next Friday" and 下周五之前 as "by next wd4". None if a word is no part of a date."""
    text = normalised(text)
    if has_han(text):
        text = rewritten(in_digits(rewritten(text.replace(" ", ""), chinese.WEEKDAY_IDIOMS)), chinese.DATE_IDIOMS)
        found = [chinese.DATE_WORDS.get(word, word if word.isascii() else None) for word in _CHINESE_WORD.findall(text)]
    else:
        words = rewritten(in_digits(text), english.DATE_IDIOMS).split()
        found = [word if word[0].isdigit() else english.DATE_WORDS.get(_respelt(word)) for word in words]
    return None if None in found else " ".join(filter(None, found))


def period(text: str, now: datetime, past: bool = False) -> str | None:
    """The days that a phrase names, as the query language writes them."""
    days = period_of(symbols(text), now, past)
    if days is None:
        return None
    if days.first == days.last:
        return days.first.isoformat()
    if days.first == date.min:
        return "за всё время" if days.last == date.max else f"до {days.last}"
    return f"с {days.first}" if days.last == date.max else f"с {days.first} по {days.last}"
