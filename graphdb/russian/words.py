"""Cutting text into words, and looking words up in pymorphy."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import pymorphy3
import pymorphy3_dicts_ru  # type: ignore[import-untyped]
from rapidfuzz import process
from rapidfuzz.distance import OSA

Parse = Any  # pymorphy3 has no type information

_TOKEN = re.compile(
    r"""
      \d+(?:[.,:/]\d+)*(?=[а-яё]+(?![\w-]))          # the 5 of «5шт»
    | [^\W_]+ (?: (?: - | (?<=\d)[.,:/*×](?=\d) | (?<=[a-z\d])[.@_'/](?=[a-z]) | (?<=[a-z])[.@_/](?=\d) )
                  [^\W_]+ )* %?
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RUSSIAN = re.compile(r"[а-яёА-ЯЁ]+(-[а-яёА-ЯЁ]+)*")


@dataclass(frozen=True, slots=True)
class Token:
    """A word, number or mark, with its place in the text."""

    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return [Token(found.group(), *found.span()) for found in _TOKEN.finditer(text)]


def fold(text: str) -> str:
    """Text without the differences of letter case, ё and spacing."""
    return " ".join(text.casefold().replace("ё", "е").split())


def without_particles(text: str) -> str:
    """«мёду-то» as «мёду», but «что-то» as it is."""
    if "-" not in text:
        return text
    return re.sub(r"(\w+)-(?:то|ка|таки)\b", lambda word: word[0] if is_known(word[0]) else word[1], text)


def folded_words(text: str) -> list[str]:
    return _TOKEN.findall(without_particles(fold(text)))


@cache
def analyzer() -> Any:
    # With no path, it would read the entry points of every installed package.
    return pymorphy3.MorphAnalyzer(pymorphy3_dicts_ru.get_path(), lang="ru")


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """Every reading of a word, the likeliest first."""
    word = word.lower()
    # pymorphy asks Unicode for each letter's name and fails on those that have none.
    return tuple(analyzer().parse(word if word.isascii() or is_russian(word) else "?"))


def is_russian(word: str) -> bool:
    return _RUSSIAN.fullmatch(word) is not None


@lru_cache(maxsize=50_000)
def is_known(word: str) -> bool:
    """Whether the word is in the dictionary, and so is no typo."""
    return is_russian(word) and bool(analyzer().word_is_known(word.lower()))


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> tuple[str, ...]:
    """The folded word and all its possible lemmas. The first lemma alone is no key: банки → банк, банок → банка."""
    word = fold(word)
    if not is_russian(word):
        return (word,)
    return tuple(dict.fromkeys([word, *(fold(parse.normal_form) for parse in parses(word))]))


@lru_cache(maxsize=2_000)
def forms(word: str) -> frozenset[str]:
    """Every inflected form of a word."""
    if not is_russian(word):
        return frozenset([word])
    return frozenset(fold(form.word) for parse in parses(word)[:3] for form in parse.lexeme)


def misspelt(word: str, keys: Collection[str]) -> list[str]:
    """The keys that have a form one typo away from the word, or two if it is long. A real word is no typo."""
    if len(word) < 4 or is_known(word):
        return []
    allowed = 1 if len(word) < 9 else 2
    # An ending may add three letters to the distance from a lemma. A typo does not change most of a word.
    near = process.extract(word, keys, scorer=OSA.distance, score_cutoff=min(allowed + 3, len(word) // 2), limit=8)
    return [
        key for key, _, _ in near if key.isalpha() and any(OSA.distance(word, form) <= allowed for form in forms(key))
    ]
