"""Text cut into terms: words and glossary phrases, each with all the ways in which it may be stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphdb.foreign import chinese, english, glossary
from graphdb.foreign.detection import has_cyrillic, has_han
from graphdb.foreign.forms import bases
from graphdb.foreign.glossary import Entry
from graphdb.foreign.numbers import in_digits, normalised, unit_of
from graphdb.foreign.spellings import AS_WRITTEN
from graphdb.foreign.text import simplified
from graphdb.names import Name, Word, name_words
from graphdb.russian.lexicon import LATIN_SOUNDS

_LONGEST_ENGLISH, _LONGEST_CHINESE = 4, 8
_FUNCTION_WORDS = english.FUNCTION_WORDS | chinese.FUNCTION_WORDS
_OPTIONAL = english.OPTIONAL | chinese.OPTIONAL
_STOREROOM = Entry("place", ("склад",), ("warehouse",), ("仓库",))


@dataclass(frozen=True, slots=True)
class Term:
    words: tuple[str, ...]
    start: int
    """The position of its first word."""
    entries: tuple[Entry, ...] = ()
    others: tuple[Name, ...] = ()
    """Ways to store it that the glossary does not give: a digit, a unit, a transliteration."""
    parts: tuple["Term", ...] = ()
    """A phrase may also be stored word for word."""
    optional: bool = False
    _variants: dict[bool, list[Name]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def text(self) -> str:
        return ("" if has_han(self.words[-1]) else " ").join(self.words)

    @property
    def translated(self) -> bool:
        """Digits, the letters of a code and Russian words need no translation."""
        text = self.text
        return bool(self.entries or self.others) or has_cyrillic(text) or text[0].isdigit() or _is_code(text)

    def is_a(self, *kinds: str) -> bool:
        return any(entry.kind in kinds for entry in self.entries)

    def variants(self, verbs: bool) -> list[Name]:
        """As it was typed, and then in other words, the longest first."""
        if verbs not in self._variants:
            typed = comparable(name_words(self.text), verbs)
            self._variants[verbs] = [typed, *_translations(self.entries, verbs), *self.others]
        return self._variants[verbs]


def _is_code(word: str) -> bool:
    return word.isascii() and (len(word) <= 2 or not re.search("[aeiouy]", word))


@lru_cache(maxsize=5_000)
def _translations(entries: tuple[Entry, ...], verbs: bool) -> list[Name]:
    phrases = dict.fromkeys(text for entry in entries for text in (*entry.russian, *entry.english, *entry.chinese))
    return sorted(filter(None, (comparable(name_words(text), verbs) for text in phrases)), key=len, reverse=True)


def _number(word: str) -> list[str]:
    digits = in_digits(word)
    return [digits] if digits != word and digits.isdigit() else []


def _is_kept(word: str, following: str | None) -> bool:
    """The A of "shelf A" and of "A4" is no article."""
    return word not in _FUNCTION_WORDS or (word == "a" and (following or "0")[0].isdigit())


@lru_cache(maxsize=20_000)
def _comparable_word(word: Word, verbs: bool) -> Name:
    if has_han(word[0]):
        return tuple((char, *_number(char)) for char in simplified(word[0]))
    if word[0].isascii() and word[0].isalpha():
        keys = (*bases(word[0], verbs), *_number(word[0]), *(word[1:] if len(word[0]) < 3 else ()))
        return ((*keys, AS_WRITTEN + word[0]),)
    return ((*word, AS_WRITTEN + word[0]),)


@lru_cache(maxsize=5_000)
def comparable(name: Name, verbs: bool) -> Name:
    """A name with its English words in their plain forms too, and with each Chinese character as a word."""
    words = [part for word in name for part in _comparable_word(word, verbs)]
    following = [*(word[0] for word in words[1:]), None]
    return tuple([word for word, after in zip(words, following, strict=False) if _is_kept(word[0], after)] or words)


def words_of(text: str) -> list[str]:
    text = re.sub(r"(?<=\d) ?(?:by|乘) ?(?=\d)", "x", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", normalised(text)))
    return [word[0] for word in comparable(name_words(text), False)]


def is_slip(typed: str, word: str) -> bool:
    """Whether one is a typo of the other. A short word with one letter changed is likelier another word."""
    if OSA.distance(typed, word) != 1 or len(typed) < 5 or typed[0] != word[0]:
        return False
    if sorted(typed) == sorted(word) or re.sub(r"(.)\1", r"\1", typed) == re.sub(r"(.)\1", r"\1", word):
        return True
    return typed[-1] == word[-1] and max(len(typed), len(word)) >= (8 if len(typed) == len(word) else 7)


def slips(typed: str, words: Sequence[str]) -> list[str]:
    return [
        word
        for base in bases(typed)
        for word, _, _ in process.extract(base, words, scorer=OSA.distance, score_cutoff=1)
        if is_slip(base, word) or is_slip(typed, f"{word}s")
    ]


def _term(words: Sequence[str], start: int, verbs: bool) -> Term:
    term, known = Term(tuple(words), start), glossary.load()
    text = term.text
    entries = known.look_up(words, verbs) or known.look_up(words, verbs=True)
    if text in english.STOREROOMS | chinese.STOREROOMS:
        entries.append(_STOREROOM)
    others = [*_number(text), *filter(None, [unit_of(text) if text.isascii() or len(text) > 1 else None])]
    if len(text) == 1 and text in LATIN_SOUNDS:
        others.append(LATIN_SOUNDS[text])
    return replace(term, entries=tuple(entries), others=tuple(((key,),) for key in others), optional=text in _OPTIONAL)


def _cut(words: Sequence[str], start: int, verbs: bool, longest: int) -> Iterator[Term]:
    """From the end, where the noun is in both languages, taking the longest phrase each time."""
    end = len(words)
    while end:
        most = min(end, longest, _LONGEST_CHINESE if has_han(words[end - 1]) else _LONGEST_ENGLISH)
        size = next((size for size in range(most, 1, -1) if _is_phrase(words[end - size : end], verbs)), 1)
        end -= size
        term = _term(words[end : end + size], start + end, verbs)
        parts = tuple(_cut(term.words, term.start, verbs, size - 1))[::-1] if size > 1 else ()
        yield replace(term, parts=parts if all(part.translated for part in parts) else ())


def _is_phrase(words: Sequence[str], verbs: bool) -> bool:
    listed = "".join(words) in chinese.OPTIONAL | chinese.STOREROOMS or "".join(words) in chinese.UNITS
    return listed or bool(glossary.load().look_up(words, verbs))


def cut(words: Sequence[str], verbs: bool) -> list[Term]:
    """Each Chinese character outside the glossary is a term of its own."""
    return list(_cut(words, 0, verbs, len(words)))[::-1]


def _corrected(word: str) -> str:
    if not word.isascii() or not word.isalpha() or glossary.load().look_up([word], verbs=True):
        return word
    found = slips(word, glossary.load().english_words)
    return found[0] if len({bases(other)[-1] for other in found}) == 1 else word


@lru_cache(maxsize=2_000)
def name_terms(text: str, verbs: bool = False, respelling: bool = False) -> tuple[Term, ...]:
    """The terms of a name. Without `verbs` it names a thing, so characters outside the glossary stay together."""
    words = words_of(text)
    terms: list[Term] = []
    for term in cut([_corrected(word) for word in words] if respelling else words, verbs):
        if not verbs and terms and all(map(_is_unknown_chinese, (terms[-1], term))):
            terms[-1] = replace(terms[-1], words=terms[-1].words + term.words)
        else:
            terms.append(term)
    # "bags of cement", and the measure word of 几盆兰花
    packed = terms and unit_of(terms[0].text) is not None and re.match(r"\w+ of ", text.lower())
    measured = len(terms) == 2 and terms[0].text in chinese.MEASURE_WORDS and len(terms[1].text) > 1
    if len(terms) > 1 and (packed or measured):
        terms[0] = replace(terms[0], optional=True)
    required = not all(term.optional for term in terms)
    return tuple(terms if required else [replace(term, optional=False) for term in terms])


def _is_unknown_chinese(term: Term) -> bool:
    return has_han(term.text) and not term.translated and not term.optional
