"""Words that differ and still name the same: diminutives, kindred words, Latin brands spelt in Cyrillic."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz.distance import Indel, Prefix

from graphdb.russian import lexicon
from graphdb.russian.words import fold

LATIN_MARK = "~"
_LATIN = re.compile("|".join(sorted(lexicon.LATIN_SOUNDS, key=len, reverse=True)))
_CLOSE_CONSONANTS = str.maketrans("зцчщ", "ссшш", "аеиоуыэюяйьъ")
_VERB_PREFIX = re.compile(r"^(?:пере|про|при|раз|рас|под|по|за|на|вы|от|до|из|с|о|у)")
_ENDING = re.compile(r"(?:[иыое]ва|ир|[аяиеуы])?(?:ть|ти|ться|ние|ка|ция|ж)?$|(?:ов|н|ск)?[иыо]й$")


def _in_cyrillic(word: str) -> str:
    return _LATIN.sub(lambda letters: lexicon.LATIN_SOUNDS[letters.group()], re.sub(r"([^eo])\1", r"\1", word))


@lru_cache(maxsize=20_000)
def sound_key(word: str) -> str:
    """A word's consonants, the same for Makita and «макиту»."""
    return LATIN_MARK + re.sub(r"(.)\1", r"\1", _in_cyrillic(word).translate(_CLOSE_CONSONANTS))


def sounds_alike(cyrillic: str, latin: str, strictly: bool) -> bool:
    return Indel.normalized_similarity(cyrillic, _in_cyrillic(latin)) >= (0.72 if strictly else 0.5)


def plain_words(keys: Sequence[str]) -> list[str]:
    """What a diminutive may come from: «подушечка» from «подушка»."""
    return [
        key.removesuffix(suffix) + ending
        for key in keys
        for suffix, endings in lexicon.DIMINUTIVE_SUFFIXES.items()
        if key.endswith(suffix) and len(key) - len(suffix) >= 3
        for ending in endings
    ]


def kindred(keys: Sequence[str], other: str) -> bool:
    """Whether words share a stem: проверка and проверить, чинить and починить."""
    theirs = _ENDING.sub("", other, count=1)
    for key in keys:
        ours = _ENDING.sub("", key, count=1)
        shared = Prefix.similarity(ours, theirs)
        if shared >= 4 and shared >= min(len(ours), len(theirs)) - 1 and shared >= max(len(ours), len(theirs)) - 4:
            return True
        if min(len(ours), len(theirs)) >= 3 and (
            _VERB_PREFIX.sub("", theirs) == ours or _VERB_PREFIX.sub("", ours) == theirs
        ):
            return True
    return False


@cache
def first_names() -> list[tuple[str, str, list[str]]]:
    """Each full name with its gender (m or f) and its short forms."""
    lines = files(__package__).joinpath("first_names.txt").read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in f"{line}|".split("|")] for line in lines if line.strip() and line[0] != "#"]
    return [(row[0], row[1], [short.strip() for short in row[2].split(",") if short.strip()]) for row in rows]


@cache
def _namesakes() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for full, _, shorts in first_names():
        for name in (full, *shorts):
            table[fold(name)].add(fold(full))
            # The bare stem is how people call each other: «Дим», «Кать».
            if name != full and name[-1] in "ая":
                table[fold(name[:-1] + ("ь" if name[-1] == "я" else ""))].add(fold(full))
    return table


def is_first_name(word: str) -> bool:
    return word in _namesakes()


def full_names(keys: Sequence[str]) -> list[str]:
    """The full first names that a word may stand for: Александр and Александра for «Саше»."""
    table = _namesakes()
    guesses = [*keys, *(keys[0][:-cut] + ending for cut in (1, 2) for ending in "ая")]
    known = [key for key in keys if key in table] or [key for key in guesses if key in table and len(key) > 3]
    return sorted({full for key in known for full in table[key]})
