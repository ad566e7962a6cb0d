"""How well some words fit a pattern's slot: 1 if they are read or stored, 0 if they cannot be meant."""

from collections.abc import Sequence
from datetime import datetime

from graphdb.graph import Graph, person_words
from graphdb.language import GOODS, PERSON, TASK, THING
from graphdb.russian import lexicon
from graphdb.russian.calendar_words import PREPOSITIONS, symbol
from graphdb.russian.dates import parse_moment, parse_period, parse_shift
from graphdb.russian.numbers import among, is_number, parse_amount, parse_money
from graphdb.russian.words import fold, is_russian, parses, tokenize
from parser.alignment import AMOUNT, DATE, MONEY, NAMES, TEXT

LIKELY, DOUBTFUL = 0.9, 0.3
NEGATIONS = frozenset(["не", "нет", "ни"])
_ANY_DAY = datetime(2027, 1, 4)
_PERSONAL = {"Name", "Surn"}


def fit(kind: str, value: str, taught: str, graph: Graph) -> float:
    """`taught` is what stood in the slot in the pattern's own sentence."""
    words = [fold(word.text) for word in tokenize(value)]
    if kind in (AMOUNT, MONEY):
        return float((parse_amount if kind == AMOUNT else parse_money)(value) is not None)
    if kind == DATE:
        # A longer date is the better cut: the 15 of «помыть окна 15 января» is no part of the title.
        is_date = parse_moment(value, _ANY_DAY) or parse_period(value, _ANY_DAY) or parse_shift(value)
        return bool(is_date) * (1 + len(words) / 100)
    if fold(value) == fold(taught):
        return 1.0
    if NEGATIONS.intersection(words) or {words[0], words[-1]} & lexicon.FUNCTION_WORDS:
        return 0.0
    return (
        _text(words, [fold(word.text) for word in tokenize(taught)])
        if kind == TEXT
        else _name(kind, value, words, graph)
    )


def is_date_word(word: str) -> bool:
    return is_russian(word) and (symbol(word) or "") not in ("", *PREPOSITIONS)


def _sort(word: str) -> str:
    return "code" if not is_russian(word) else "deed" if parses(word)[0].tag.POS == "INFN" else "name"


def _text(words: Sequence[str], taught: Sequence[str]) -> float:
    """Any words could be a title or a value, so only those of the sort that was taught are taken."""
    sort = _sort(words[0])
    if sort != _sort(taught[0]) or any(word in ".;!" for word in words):
        return 0.0
    if sort == "name":
        return _as_new_name(words)
    if sort == "code":
        return DOUBTFUL if any(map(is_russian, words)) else LIKELY
    if any(is_russian(word) and parses(word)[0].tag.POS == "VERB" for word in words):
        return 0.0
    return DOUBTFUL if any(map(is_date_word, words)) else LIKELY


def _name(kind: str, value: str, words: Sequence[str], graph: Graph) -> float:
    if kind == PERSON and len(words) == 1 and among(words[0], lexicon.SPEAKER):
        return 1.0
    stored = {
        other
        for other in NAMES
        if graph.names[other].find(value, False, person_words(value) if other == PERSON else None).ids
    }
    if kind in stored or (kind == THING and stored):
        return 1.0
    if kind == TASK:
        return DOUBTFUL * bool(graph.names[TASK].resembling(value))
    if kind == GOODS:
        return 0.0 if stored - {TASK, THING} or among(words[0], lexicon.NO_NAMES) else _as_new_name(words)
    is_person = all(is_russian(word) and _PERSONAL & parses(word)[0].tag.grammemes for word in words)
    return LIKELY if kind == PERSON and is_person else min(DOUBTFUL, _as_new_name(words))


def _as_new_name(words: Sequence[str]) -> float:
    """«красных маркеров» and «болтов М8» are surely one name. «ламп Пете» and «ламп в зал» may well be more."""
    if is_number(words[0]) or not all(word[0].isalnum() for word in words):
        return 0.0
    russian = [word for word in words if is_russian(word)]
    if any(symbol(word) or "Apro" in parses(word)[0].tag for word in russian):
        return 0.0
    sorts = [{reading.tag.POS for reading in parses(word) if reading.score > 0.05} for word in russian]
    if not all(sort & {"NOUN", "ADJF", "PRTF"} for sort in sorts):
        return 0.0
    nouns = sum(not sort & {"ADJF", "PRTF"} for sort in sorts)
    has_noun = not sorts or any("NOUN" in sort for sort in sorts) or len(russian) < len(words)
    return LIKELY if nouns <= 1 and has_noun and not any(word.isdigit() for word in words) else DOUBTFUL
