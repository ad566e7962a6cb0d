"""The shipped glossary: common goods, places, chores and properties in the three languages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product

from graphdb.foreign import chinese, english
from graphdb.foreign.forms import bases

GOODS_KINDS = ("goods", "mass")
ADJECTIVE, VERB = "adjective", "verb"
_SKIPPED = chinese.FUNCTION_WORDS | {" ", "-"}


@dataclass(frozen=True, slots=True)
class Entry:
    """One meaning, with its synonyms in each language."""

    kind: str
    russian: tuple[str, ...]
    english: tuple[str, ...]
    chinese: tuple[str, ...]


class Glossary:
    def __init__(self, text: str) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self.entries: list[Entry] = []
        self.english_words: list[str] = []
        for line in text.splitlines():
            if line.count("|") == 3 and not line.startswith("#"):
                kind, *cells = line.split("|")
                synonyms = (tuple(filter(None, map(str.strip, cell.split(",")))) for cell in cells)
                self._add(Entry(kind.strip(), *synonyms))
        self.english_words = list(dict.fromkeys(self.english_words))

    def _add(self, entry: Entry) -> None:
        self.entries.append(entry)
        phrases = [re.findall(r"[^\W\d]+|\d+", phrase.lower()) for phrase in entry.english]
        phrases = [[word for word in words if word not in english.FUNCTION_WORDS] or words for words in phrases]
        self.english_words += [word for words in phrases for word in words]
        characters = [[char for char in phrase.lower() if char not in _SKIPPED] for phrase in entry.chinese]
        # Keys have no spaces, so that "pillow case" is "pillowcase".
        for key in set(map("".join, [*phrases, *characters])):
            self._entries[key].append(entry)

    def look_up(self, words: Sequence[str], verbs: bool = False) -> list[Entry]:
        """The meanings of English words, in any form, or of Chinese characters."""
        forms = product(*(bases(word, verbs) if word.isascii() else (word,) for word in words))
        return list(dict.fromkeys(entry for form in forms for entry in self._entries.get("".join(form), ())))


@cache
def load() -> Glossary:
    return Glossary(files(__package__).joinpath("glossary.txt").read_text(encoding="utf-8"))
