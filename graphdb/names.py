"""Finding things by name: any form, any word order, a part of the name, a typo."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, filterfalse, islice

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from graphdb.owners import Owners, in_all, in_any, sample
from graphdb.russian import lexicon
from graphdb.russian.numbers import among, ordinal
from graphdb.russian.variants import LATIN_MARK, kindred, plain_words, sound_key, sounds_alike
from graphdb.russian.words import fold, is_known, is_russian, lemmas, misspelt, without_particles

Word = tuple[str, ...]
"""One word of a name: its folded form, then its lemmas. Two words match if they share any of these keys."""
Name = tuple[Word, ...]

_PART = re.compile(r"\d+(?:[.x/]\d+)*|[\u3400-\u9fff]+|[^\W\d_\u3400-\u9fff]+")
_TIMES = re.compile(r"(?<=\d) ?(?:[xх*×]|на) ?(?=\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_ORDINAL_ENDING = re.compile(r"\b(\d+)-[а-я]{1,2}\b")
# How many names that share a word are looked at, where looking at all would cost time on every turn.
_SAMPLE = 48


@lru_cache(maxsize=20_000)
def name_words(text: str) -> Name:
    """The words that a name is matched by. Sizes are made alike: 4x40, 4х40, 4*40 and «4 на 40»."""
    if text.isdecimal():
        return ((text,),)
    text = _TIMES.sub("x", _DECIMAL_COMMA.sub(".", without_particles(fold(text))))
    text = _ORDINAL_ENDING.sub(r"\1", text) if "-" in text else text
    parts = _PART.findall(text)
    # A one-letter preposition at the end or before a number is a label: «стеллаж В», «витамин С 500».
    kept = [
        part
        for part, following in zip(parts, [*parts[1:], "0"], strict=False)
        if (part not in lexicon.FUNCTION_WORDS or (len(part) == 1 and following[0].isdigit()))
        and (part not in lexicon.NUMBER_SIGNS or not following[0].isdigit() or part is parts[-1])
    ]
    return tuple(map(_word, kept or parts))


@lru_cache(maxsize=50_000)
def _word(part: str) -> Word:
    if part[0].isdigit():
        return (part,)
    lookalike = part.translate(lexicon.LATIN_LOOKALIKES)
    if part.isascii():
        alike = [lookalike] if len(part) <= 4 and is_russian(lookalike) else []
        return (part, *alike, *([sound_key(part)] if len(part) > 2 else []))
    if len(lookalike) < 3:
        return (lookalike,)
    number = ordinal(lookalike) or next(
        (lexicon.CARDINALS[key] for key in lemmas(lookalike) if key in lexicon.CARDINALS), 0
    )
    unit = lexicon.UNITS.get(lemmas(lookalike)[-1])
    return (*lemmas(lookalike), *([str(number)] if number else []), *([unit] if unit in lexicon.MEASURES else []))


def share_a_key(first: Word, second: Word) -> bool:
    for key in first:  # noqa: SIM110 - a generator takes three times as long
        if key in second and key[0] != LATIN_MARK:
            return True
    return False


def shared_words(query: Sequence[Word], name: Name) -> int:
    """How many words of the query are matched, each by a word of its own."""
    left = list(name)
    for word in query:
        for other in left:
            if share_a_key(word, other):
                left.remove(other)
                break
    return len(name) - len(left)


@dataclass(frozen=True, slots=True)
class Found:
    """The things that fit a name equally well."""

    ids: tuple[int, ...] = ()
    whole: bool = False
    """No word of the stored name was left out."""
    guessed: bool = False
    """A real word was taken for a kindred one, so a change should be confirmed."""


class NameIndex:
    """The names of one kind of thing. A thing may have several: its own, synonyms, an артикул."""

    def __init__(self) -> None:
        self._names: dict[int, Sequence[Name]] = {}
        self._holders: dict[str, set[int] | tuple[int, ...]] = {}
        """A key of one thing alone, such as an артикул, has a tuple, which is a quarter of a set's size."""
        self._spellings: list[str] = []
        self._wordy: list[str] = []
        self._typo_of: dict[str, list[str]] = {}

    def add(self, owner: int, names: Sequence[Name]) -> None:
        self._names[owner] = names
        holders, alone = self._holders, (owner,)
        for name in names:
            for word in name:
                for key in word:
                    if isinstance(held := holders.setdefault(key, alone), set):
                        held.add(owner)
                    elif held != alone:
                        holders[key] = {*held, owner} if held else alone

    def remove(self, owner: int) -> None:
        for name in self._names.pop(owner, ()):
            for key in chain.from_iterable(name):
                if isinstance(held := self._holders[key], set):
                    held.discard(owner)
                else:
                    self._holders[key] = ()

    def owners(self) -> Collection[int]:
        return self._names.keys()

    def of(self, owner: int) -> Sequence[Name]:
        return self._names[owner]

    def holding(self, word: Word) -> Owners:
        """The things with this word in a name. The set may be the index's own."""
        if self._holders.keys().isdisjoint(word):
            return set()
        groups = (self._holders.get(key, ()) for key in word if key[0] != LATIN_MARK)
        return in_any([held if isinstance(held, set) else set(held) for held in groups])

    def _containing(self, query: Sequence[Word]) -> Found:
        whole, partial = [], []
        for owner in sorted({*in_all(map(self.holding, query))}):
            sizes = [len(name) for name in self._names[owner] if shared_words(query, name) == len(query)]
            if len(query) in sizes:
                whole.append(owner)
            elif sizes:
                partial.append(owner)
        return Found(tuple(whole or partial), whole=bool(whole))

    def find(self, text: str, forgiving: bool = True, query: Name | None = None) -> Found:
        """Things whose name holds every word of the text, or of `query`. A whole name beats a longer one."""
        query = query or name_words(text)
        if not query:
            return Found()
        found = self._containing(query)
        if found.ids or not forgiving:
            return found
        query = tuple(self._respelt(word) for word in query)
        if (found := self._containing(query)).ids:
            return found
        # A kindred word («собачий корм» for «корм для собак») is a fair guess only beside one that matches outright.
        widen = self._widened if any(map(self.holding, query)) else lambda word: word
        found = self._containing([word if self.holding(word) else (*widen(word), *plain_words(word)) for word in query])
        return Found(found.ids, found.whole, guessed=True)

    def _respelt(self, word: Word) -> Word:
        """The word with the stored keys that it may be a typo, an abbreviation or a transliteration of."""
        typed = word[0]
        if not self._names or not typed.isalpha() or len(typed) < 3 or self.holding(word):
            return word
        extra = [
            other[0]
            for key in {sound_key(form) for form in word if form.isalpha()}
            for owner in islice(self._holders.get(key, ()), _SAMPLE)
            for name in self._names[owner]
            for other in name
            if key in other and sounds_alike(typed, other[0], strictly=is_known(typed))
        ]
        return (*word, *extra, *(self._mistyped(typed) if len(typed) > 3 and not is_known(typed) else ()))

    def _mistyped(self, typed: str) -> list[str]:
        """The parser and each dry run ask in turn, and the search reads every stored word."""
        spellings = self.spellings(numbers=False)
        if (found := self._typo_of.get(typed)) is None:
            abbreviated = process.extract(typed, spellings, scorer=Prefix.similarity, score_cutoff=len(typed))
            found = [*misspelt(typed, spellings), *(key for key, _, _ in abbreviated if is_russian(key))]
            if len(self._typo_of) > _SAMPLE:
                self._typo_of.clear()
            self._typo_of[typed] = found
        return found

    def spellings(self, numbers: bool = True) -> list[str]:
        """Every key that a name has had, the newest last. With артикулы, most of them are `numbers`."""
        if unseen := len(self._holders) - len(self._spellings):
            newest = list(islice(reversed(self._holders), unseen))[::-1]
            self._spellings += newest
            self._wordy += [key for key in newest if not key[0].isdigit()]
            self._typo_of = {}
        return self._spellings if numbers else self._wordy

    def resembling(self, text: str) -> list[tuple[float, float, int]]:
        """Things that share words or stems with the text, best first: (share of the text, share of the name, id)."""
        query = [self._widened(word) for word in name_words(text) if not among(word[0], lexicon.SPEAKER)]
        numbers = [word for word in query if word[0][0].isdigit()]
        ranked = []
        for owner in self._sample(query):
            name = self._names[owner][0]
            shared = shared_words(query, name)
            if shared_words(numbers, name) == len(numbers) or not any(word[0][0].isdigit() for word in name):
                ranked.append((shared / len(query), shared / len(name), owner))
        return sorted(ranked, key=lambda entry: (-entry[0], -entry[1], entry[2]))

    def _widened(self, word: Word) -> Word:
        word = self._respelt(word)
        if len(word[0]) < 4 or not is_russian(word[0]):
            return word
        near = process.extract(word[0], self.spellings(numbers=False), scorer=OSA.distance, score_cutoff=7, limit=24)
        return (*word, *(key for key, _, _ in near if kindred(word, key)))

    def _sample(self, query: Iterable[Word]) -> set[int]:
        """The things worth comparing with these words: those with the rarer words, and with pairs of common ones."""
        if not self._names:
            return set()
        groups = sorted(filter(None, (self.holding(word) for word in query if not word[0][0].isdigit())), key=len)
        common = [(at, group) for at, group in enumerate(groups) if len(group) > _SAMPLE]
        pairs = [group & other for at, group in common for other in groups[at + 1 : at + 3]]
        return sample([*groups, *pairs], _SAMPLE)

    def coverage(self, sentence: Sequence[Name]) -> list[tuple[float, int]]:
        """For each token, the largest share that the sentence holds of a name with that token, and whose name it is."""
        best = [(0.0, 0)] * len(sentence)
        if not (owners := self._sample(word for token in sentence for word in token)):
            return best
        positions: dict[str, list[int]] = defaultdict(list)
        for position, token in enumerate(sentence):
            for key in {key for word in token for key in word if key[0] != LATIN_MARK}:
                positions[key].append(position)
        # Most of the names have the same words in common with the sentence, and then the last one stands for all.
        apart = positions.keys().isdisjoint
        alike: dict[tuple[int, Name], int] = {}
        for owner in sorted(owners):
            for name in self._names[owner]:
                alike[len(name), tuple(filterfalse(apart, name))] = owner
        for (size, shared), owner in alike.items():
            for position in {position for word in shared for key in word for position in positions.get(key, ())}:
                best[position] = max(best[position], (len(shared) / size, owner))
        return best

    def respell(self, token: Name) -> Name:
        return tuple(self._respelt(word) for word in token)
