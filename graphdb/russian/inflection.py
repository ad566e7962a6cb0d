"""Putting noun phrases into a case and number."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files

from graphdb.russian.lexicon import PAIRED_NOUNS
from graphdb.russian.variants import full_names, is_first_name
from graphdb.russian.words import Parse, fold, is_known, is_russian, lemmas, parses

ANY_CASE = ("nomn", "accs", "gent", "datv", "loct", "ablt")
_MAIN_CASE = {"gen2": "gent", "loc2": "loct", "acc2": "accs"}
_PROPER = {"Name", "Surn", "Patr", "Geox"}


def _case(parse: Parse) -> str:
    case = str(parse.tag.case)
    return _MAIN_CASE.get(case, case)


def _readings(word: str, parts_of_speech: Sequence[str]) -> list[Parse]:
    if not is_russian(word) or len(word) < 2 or (word.isupper() and len(word) < 5):
        return []
    return [parse for parse in parses(word) if str(parse.tag.POS) in parts_of_speech and "Abbr" not in parse.tag]


def _agree(adjective: Parse, noun: Parse) -> bool:
    if _case(adjective) == "gent" and adjective.tag.number == "plur" and _case(noun) == "gent":
        return True  # «2 красных маркера»
    same_gender = adjective.tag.number == "plur" or noun.tag.gender in (None, adjective.tag.gender)
    return bool(_case(adjective) == _case(noun) and adjective.tag.number == noun.tag.number and same_gender)


def _analyse(words: Sequence[str], cases: Sequence[str], number: str | None) -> tuple[Parse, dict[int, Parse]] | None:
    """The head noun, and the readings of the words that inflect with it, by position."""
    position = 0
    while position + 1 < len(words) and _is_modifier(words[position], words[position + 1]):
        position += 1
    leading = [_readings(word, ("ADJF", "PRTF")) for word in words[:position]]
    nouns = _readings(words[position], ("NOUN",)) or _readings(words[position], ("ADJF", "PRTF"))
    if not nouns:
        return None

    def merit(noun: Parse) -> tuple[float, ...]:
        case = _case(noun)
        return (
            all(any(_agree(adjective, noun) for adjective in readings) for readings in leading),
            words[position][0].isupper() or not _PROPER & noun.tag.grammemes,
            case in cases,
            number in (None, noun.tag.number) or "Pltm" in noun.tag,
            "Pltm" in noun.tag if is_known(words[position]) else "Pltm" not in noun.tag,
            noun.score > 0.1 * nouns[0].score or number is not None,
            -cases.index(case) if case in cases else 0,
            noun.score,
        )

    head = max(nouns, key=merit)
    chosen = {position: head}
    for index, word in enumerate(words):
        if index == position:
            continue
        agreeing = [reading for reading in _readings(word, ("ADJF", "PRTF")) if _agree(reading, head)]
        following = _readings(words[index + 1], ("NOUN",)) if position < index < len(words) - 1 else []
        if agreeing and not any(_agree(agreeing[0], noun) for noun in following):
            chosen[index] = agreeing[0]
        elif index > position:
            break
    return head, chosen


def _is_modifier(word: str, following: str) -> bool:
    adjectives = _readings(word, ("ADJF", "PRTF"))
    if not adjectives or not _readings(following, ("NOUN", "ADJF", "PRTF")):
        return False
    if not _readings(word, ("NOUN",)):
        return True
    return any(_agree(adjective, noun) for adjective in adjectives for noun in _readings(following, ("NOUN",)))


def _inflected(word: str, parse: Parse, head: Parse, case: str, number: str) -> str:
    wanted = {case, number}
    if parse is not head:
        wanted = {_MAIN_CASE.get(case, case), number}
        if number == "sing" and head.tag.gender:
            wanted.add(head.tag.gender)
        if case == "accs" and (number == "plur" or head.tag.gender == "masc"):
            wanted.add(head.tag.animacy or "inan")
    elif parse.tag.POS != "NOUN" and case == "accs" and (number == "plur" or parse.tag.gender == "masc"):
        wanted.add("inan")
    form = parse.inflect(wanted)
    return word if form is None else like(word, form.word)


def like(model: str, word: str) -> str:
    """The word with the model's capitals, and with its е or ё where the two begin alike."""
    shared = 0
    while shared < min(len(model), len(word)) and fold(model[shared]) == fold(word[shared]):
        shared += 1
    # «Пётр» loses its ё with its stress: «Петру».
    kept = "".join("е" if (ours, word[at]) == ("ё", "е") else ours for at, ours in enumerate(model[:shared]))
    return kept + (word[shared:].upper() if model.isupper() else word[shared:])


@lru_cache(maxsize=20_000)
def inflect(phrase: str, case: str, number: str | None = None, *, after_few: bool = False) -> str:
    """A nominative phrase in another case. `after_few` is the form after 2, 3 or 4: «красных маркера»."""
    words = phrase.split()
    analysis = _analyse(words, ("nomn",), None) if words else None
    if analysis is None or _case(analysis[0]) != "nomn":
        return phrase
    head, chosen = analysis
    if "Pltm" in head.tag or head.tag.number == "plur":
        number = "plur"
    elif "Sgtm" in head.tag or number is None:
        number = "sing"
    for index, parse in chosen.items():
        adjective_after_few = after_few and parse.tag.POS != "NOUN"
        words[index] = _inflected(words[index], parse, head, case, "plur" if adjective_after_few else number)
    return " ".join(words)


def counted(phrase: str, amount: Decimal, case: str = "nomn") -> str:
    """The form of a phrase after a number: 1 подушка, 2 подушки, 5 подушек."""
    if amount != amount.to_integral_value():
        return inflect(phrase, "gent", "sing")
    last, tens = abs(int(amount)) % 10, abs(int(amount)) // 10 % 10
    if tens != 1 and last == 1:
        return inflect(phrase, case, "sing")
    if tens != 1 and last in (2, 3, 4):
        return inflect(phrase, "gent", "sing", after_few=True)
    return inflect(phrase, "gent", "plur")


def nominative(phrase: str, cases: Sequence[str] = ANY_CASE, number: str | None = None, singular: bool = False) -> str:
    """A typed phrase in the nominative. `cases` and `number` say which readings are likelier, the likeliest first."""
    words = phrase.split()
    analysis = _analyse(words, cases, number) if words else None
    if analysis is None:
        return phrase
    head, chosen = analysis
    # The dictionary can only guess at a firm's name, and «Аквалайн» is no genitive plural.
    if words[0][0].isupper() and not is_known(words[0]) and re.search(r"[бгджзклнпрстфцчшщ]$", words[0]):
        return phrase
    stays_plural = not singular or "Pltm" in head.tag or fold(head.normal_form) in PAIRED_NOUNS
    target = "plur" if head.tag.number == "plur" and stays_plural else "sing"
    for index, parse in chosen.items():
        words[index] = _inflected(words[index], parse, head, "nomn", target)
    return " ".join(words)


def is_singular(phrase: str) -> bool:
    """Whether a phrase can be the subject or object in the singular, as «дрель» can and «дрели» cannot."""
    words = phrase.split()
    analysis = _analyse(words, ("accs", "nomn"), "sing") if words else None
    return analysis is None or (analysis[0].tag.number == "sing" and _case(analysis[0]) in ("accs", "nomn"))


@cache
def _mass_nouns() -> frozenset[str]:
    return frozenset(
        files(__package__).joinpath("mass_nouns.txt").read_text(encoding="utf-8").partition("\n")[2].split()
    )


def is_countable(phrase: str) -> bool:
    """«Дрель» is, and «молоко» is not, even where it is kept in pieces."""
    analysis = _analyse(phrase.split(), ("accs", "nomn"), "sing") if phrase.split() else None
    return analysis is None or ("Sgtm" not in analysis[0].tag and fold(analysis[0].normal_form) not in _mass_nouns())


def _person_readings(word: str) -> list[Parse]:
    nouns = [parse for parse in _readings(word.capitalize(), ("NOUN", "ADJF")) if parse.tag.number == "sing"]
    return [parse for parse in nouns if {"Name", "Surn", "Patr"} & parse.tag.grammemes] or nouns


def is_person(name: str) -> bool:
    """Whether words that are not stored look like a person's name, and not like a firm's."""
    words = name.split()
    return len(words) <= 3 and all(
        is_russian(word)
        and (full_names(lemmas(word)) or (is_known(word) and {"Name", "Surn", "Patr"} & parses(word)[0].tag.grammemes))
        for word in words
    )


def genders(name: str, stored: bool = False) -> set[str]:
    """The genders that a name can have: «Ивановой» one, «Иванова» two, but one if it is a stored nominative."""
    possible = {"masc", "femn"}
    for word in name.split():
        readings = [parse for parse in _person_readings(word) if {"Name", "Surn", "Patr"} & parse.tag.grammemes]
        readings = [parse for parse in readings if _case(parse) == "nomn" or not stored]
        if readings and is_known(word) and not any({"ms-f", "Fixd"} & parse.tag.grammemes for parse in readings):
            possible &= {str(parse.tag.gender) for parse in readings}
    return possible or {"masc", "femn"}


@lru_cache(maxsize=20_000)
def inflect_person(name: str, case: str, source: Sequence[str] = ("nomn",)) -> str:
    """A person's name in another case. Unlike other phrases, each of its words is a noun."""
    possible = genders(name)
    words = []
    for word in name.split():
        readings = _person_readings(word)
        readings = [parse for parse in readings if parse.tag.gender in possible] or readings
        fitting = [parse for wanted in source for parse in readings if _case(parse) == wanted]
        # «Косте» may be Коста too, but Костя is the name that people have.
        fitting.sort(key=lambda parse: not is_first_name(fold(parse.normal_form)))
        form = fitting[0].inflect({case}) if fitting else None
        if fitting and fitting[0].tag.gender in possible and "ms-f" not in fitting[0].tag:
            possible = {str(fitting[0].tag.gender)}
        words.append(like(word, form.word) if form else word)
    return " ".join(words)


def capitalized(name: str) -> str:
    return re.sub(r"(?<!\w)\w", lambda letter: letter.group().upper(), name)
