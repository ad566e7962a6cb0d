"""Short ways to write the word lists, and to apply them."""

import re
from collections.abc import Iterable, Mapping


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + index * step for index, word in enumerate(words.split())}


def spelt(spellings: Mapping[str, str]) -> dict[str, str]:
    """Each spelling with what it stands for."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def rewritten(text: str, rules: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text
