"""Which language a line is in. The words that ask decide, not the names that are asked about."""

import re

from graphdb.foreign import chinese, english
from graphdb.foreign.text import CHINESE, ENGLISH, HAN, RUSSIAN, simplified
from graphdb.graph import Graph
from graphdb.records import NAMED_KINDS
from graphdb.russian import lexicon
from graphdb.russian.words import fold, parses

_CYRILLIC = re.compile("[а-яё]+", re.IGNORECASE)
_HAN = re.compile(f"[{HAN}]")
# Not the letters of a size or a code: M8, 4x40, XL.
_LATIN_WORD = re.compile(r"(?<![\w-])(?![x]*[slm]\b)[a-z]{2,}(?![\d-]*\d)\b|'s\b")
_QUOTED = re.compile(r'«[^»]*»|"[^"]*"|“[^”]*”')
# The parts of speech that stored names seldom hold.
_ASKING = ("VERB", "PRTS", "PRED", "ADVB", "NPRO", "CONJ", "PRCL", "NUMR")


def has_cyrillic(text: str) -> bool:
    return _CYRILLIC.search(text) is not None


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def _is_russian_cue(word: str) -> bool:
    best = parses(word)[0]
    return best.tag.POS in _ASKING or "Apro" in best.tag or best.normal_form in lexicon.NO_NAMES


def _in_russian_name(word: str, graph: Graph) -> bool:
    owners = (owner for kind in NAMED_KINDS for owner in graph.names[kind].find(word, forgiving=False).ids[:1])
    return any(has_cyrillic(graph[owner].name) for owner in owners)


def detect(line: str, current: str, graph: Graph) -> str:
    """A line with no words of its own, such as a number or a stored brand, keeps the `current` language."""
    text = fold(line).replace("’", "'")
    unquoted = _QUOTED.sub(" ", text)
    text = unquoted if any(map(str.isalpha, unquoted)) else text
    russian, latin, han = _CYRILLIC.findall(text), _LATIN_WORD.findall(text), has_han(text)
    if not latin and not han:
        return RUSSIAN if russian else current
    opens = bool(latin) and text.startswith(latin[0]) and latin[0] in english.OPENERS
    cues = {
        CHINESE: len(re.findall(chinese.CUES, simplified(text))),
        ENGLISH: sum(word in english.CUES for word in latin) + 2 * opens,
    }
    likelier = max(cues, key=cues.__getitem__)
    if russian:
        if not cues[likelier] or (text.startswith(russian[0]) and _is_russian_cue(russian[0])):
            return RUSSIAN
        return likelier if cues[likelier] > sum(map(_is_russian_cue, russian)) else RUSSIAN
    if han:
        return likelier
    return current if not cues[ENGLISH] and all(_in_russian_name(word, graph) for word in latin) else ENGLISH
