"""English and Chinese numbers and amounts, rewritten as the query language reads them."""

import re
import unicodedata
from decimal import Decimal

from graphdb.foreign import chinese, english
from graphdb.foreign.detection import has_han
from graphdb.foreign.forms import bases
from graphdb.foreign.text import simplified
from graphdb.foreign.wordlists import rewritten
from graphdb.russian.numbers import plain
from graphdb.russian.words import fold

_FIGURE = r"\d{1,15}(?:\.\d{1,6})?"
_WORDS = english.CARDINALS | english.ORDINALS
_WORD, _SCALE = "|".join(_WORDS), "|".join(english.MULTIPLIERS)
_IN_ENGLISH = re.compile(rf"\b(?:{_WORD}|{_FIGURE} ?(?:{_SCALE})|{_SCALE})\b(?: (?:{_WORD}|{_SCALE})\b)*")
_NUMERALS, _SCALES = "".join(chinese.DIGITS | chinese.MULTIPLIERS), "".join(chinese.MULTIPLIERS)
_IN_CHINESE = re.compile(rf"(?:{_FIGURE}(?=[{_SCALES}])|[{_NUMERALS}])+")


def normalised(text: str) -> str:
    """In lower case and simplified characters, with no full-width letters or digits."""
    return fold(simplified(unicodedata.normalize("NFKC", text)))


def _english_number(found: re.Match[str]) -> str:
    total = group = Decimal(0)
    for word in re.findall(rf"{_FIGURE}|[a-z]+", found[0]):
        if word not in english.MULTIPLIERS:
            group += Decimal(_WORDS.get(word, word))
        elif (scale := english.MULTIPLIERS[word]) < 1000:
            group = (group or Decimal(1)) * scale
        else:
            total, group = total + (group or 1) * scale, Decimal(0)
    return plain(total + group)


def _chinese_number(found: re.Match[str]) -> str:
    parts = re.findall(rf"{_FIGURE}|.", found[0])
    if all(part in chinese.DIGITS for part in parts):  # read out digit by digit, as years are
        return "".join(str(chinese.DIGITS[part]) for part in parts)
    total = digit = Decimal(0)
    for part in parts:
        if part not in chinese.MULTIPLIERS:
            digit = Decimal(chinese.DIGITS.get(part, part))
        elif (scale := chinese.MULTIPLIERS[part]) > total > 0:
            total, digit = (total + digit) * scale, Decimal(0)
        else:
            total, digit = total + (digit or 1) * scale, Decimal(0)
    # 一百五 is 150: a last digit straight after a multiplier counts in the next place down.
    place = chinese.MULTIPLIERS.get(parts[-2], 10) // 10 if len(parts) > 1 else 1
    return plain(total + digit * place)


def in_digits(text: str) -> str:
    """Normalised text, with its number words as digits."""
    if has_han(text):
        text = _IN_CHINESE.sub(_chinese_number, rewritten(text, chinese.NUMBER_IDIOMS))
        return rewritten(text, chinese.FRACTION_IDIOMS)
    return rewritten(_IN_ENGLISH.sub(_english_number, rewritten(text, english.NUMBER_IDIOMS)), english.FRACTION_IDIOMS)


def unit_of(word: str) -> str | None:
    """The stored unit. It is empty for a word that only counts, as 个 does."""
    return next((english.UNITS[base] for base in bases(word) if base in english.UNITS), chinese.UNITS.get(word))


def amount(text: str, money: bool = False) -> str | None:
    """ "two and a half kilos" or 五斤 as «2.5 кг». None unless every word is accounted for."""
    text = re.sub(f"{english.AMOUNT_FILLER}|{chinese.AMOUNT_FILLER}", "", in_digits(normalised(text)))
    found = re.fullmatch(rf"({_FIGURE}|an?\b) ?(\D*)", text.strip())
    if not found:
        return None
    word = found[2].strip()
    scale, unit = chinese.SCALED_UNITS.get(word) or ("1", unit_of(word) if word else "")
    if unit is None or (money and unit):
        return None
    return f"{plain(Decimal(1 if found[1].isalpha() else found[1]) * Decimal(scale))} {unit}".strip()


def position(text: str) -> int | None:
    """2 for "second", "2nd" or 第二, and -1 for the last."""
    text = normalised(text)
    if text in english.LAST | chinese.LAST:
        return -1
    found = re.fullmatch(r"第?(\d{1,3})(?:st|nd|rd|th|号)?", in_digits(text))
    return int(found[1]) if found else None
