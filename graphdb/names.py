"""Finding things by name: any form, any word order, a part of the name, a typo."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from graphdb.russian import lexicon
from graphdb.russian.numbers import among, ordinal
from graphdb.russian.variants import LATIN_MARK, kindred, plain_words, sound_key, sounds_alike
from graphdb.russian.words import fold, is_known, is_russian, lemmas, misspelt, without_particles

Word = tuple[str, ...]
"""One word of a name: its folded form, then its lemmas. Two words match if they share any of these keys."""
Name = tuple[Word, ...]

_PART = re.compile(r"\d+(?:[.x/]\d+)*|[\u3400-\u9fff]+|[^\W\d_\u3400-\u9fff]+")
# How many names that share a word are looked at, where looking at all would cost time on every turn.
_SAMPLE = 48


@lru_cache(maxsize=20_000)
def name_words(text: str) -> Name:
    """The words that a name is matched by. Sizes are made alike: 4x40, 4х40, 4*40 and «4 на 40»."""
    text = re.sub(r"(?<=\d) ?(?:[xх*×]|на) ?(?=\d)", "x", re.sub(r"(?<=\d),(?=\d)", ".", without_particles(fold(text))))
    text = re.sub(r"\b(\d+)-[а-я]{1,2}\b", r"\1", text)
    parts = _PART.findall(text)
    # A one-letter preposition at the end or before a number is a label: «стеллаж В», «витамин С 500».
    kept = [
        part
        for part, following in zip(parts, [*parts[1:], "0"], strict=False)
        if (part not in lexicon.FUNCTION_WORDS or (len(part) == 1 and following[0].isdigit()))
        and (part not in lexicon.NUMBER_SIGNS or not following[0].isdigit() or part is parts[-1])
    ]
    return tuple(_word(part) for part in kept or parts)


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


def _share(first: Word, second: Word) -> bool:
    return any(key in second and key[0] != LATIN_MARK for key in first)


def shared_words(query: Sequence[Word], name: Name) -> int:
    """How many words of the query are matched, each by a word of its own."""
    left = list(name)
    for word in query:
        if (found := next((other for other in left if _share(word, other)), None)) is not None:
            left.remove(found)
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
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._keys: list[str] = []

    def add(self, owner: int, names: Sequence[Name]) -> None:
        self._names[owner] = names
        for key in {key for name in names for word in name for key in word}:
            self._holders[key].add(owner)

    def remove(self, owner: int) -> None:
        for key in {key for name in self._names.pop(owner, ()) for word in name for key in word}:
            self._holders[key].discard(owner)

    def owners(self) -> Collection[int]:
        return self._names.keys()

    def of(self, owner: int) -> Sequence[Name]:
        return self._names[owner]

    def holding(self, word: Word) -> set[int]:
        """The things with this word in a name. The set may be the index's own."""
        groups = [self._holders[key] for key in word if key[0] != LATIN_MARK and self._holders.get(key)]
        return groups[0] if len(groups) == 1 else set().union(*groups)

    def _containing(self, query: Sequence[Word]) -> Found:
        groups = sorted((self.holding(word) for word in query), key=len)
        whole, partial = [], []
        for owner in sorted(groups[0].intersection(*groups[1:])):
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
        if self.holding(word) or not typed.isalpha() or len(typed) < 3:
            return word
        extra = [
            other[0]
            for key in {sound_key(form) for form in word if form.isalpha()}
            for owner in islice(self._holders.get(key, ()), _SAMPLE)
            for name in self._names[owner]
            for other in name
            if key in other and sounds_alike(typed, other[0], strictly=is_known(typed))
        ]
        if len(typed) > 3 and not is_known(typed):
            extra += misspelt(typed, self.spellings())
            abbreviated = process.extract(typed, self.spellings(), scorer=Prefix.similarity, score_cutoff=len(typed))
            extra += [key for key, _, _ in abbreviated if is_russian(key)]
        return (*word, *extra)

    def spellings(self) -> list[str]:
        """Every key that a name has had, the newest last."""
        if len(self._keys) != len(self._holders):
            self._keys = list(self._holders)
        return self._keys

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
        near = process.extract(word[0], self.spellings(), scorer=OSA.distance, score_cutoff=7, limit=24)
        return (*word, *(key for key, _, _ in near if kindred(word, key)))

    def _sample(self, query: Iterable[Word]) -> set[int]:
        """The things worth comparing with these words: those with the rarer words, and with pairs of common ones."""
        groups = sorted((self.holding(word) for word in query if not word[0][0].isdigit()), key=len)
        groups = [group for group in groups if group]
        owners: set[int] = set()
        for index, group in enumerate(groups):
            owners.update(islice(group, _SAMPLE))
            if len(group) > _SAMPLE:
                for other in groups[index + 1 : index + 3]:
                    owners.update(islice(group & other, _SAMPLE))
        return owners

    def coverage(self, sentence: Sequence[Name]) -> list[tuple[float, int]]:
        """For each token, the largest share that the sentence holds of a name with that token, and whose name it is."""
        words = [word for token in sentence for word in token]
        positions: dict[str, list[int]] = defaultdict(list)
        for position, token in enumerate(sentence):
            for key in {key for word in token for key in word if key[0] != LATIN_MARK}:
                positions[key].append(position)
        best = [(0.0, 0)] * len(sentence)
        for owner in self._sample(words):
            for name in self._names[owner]:
                hits = [{position for key in word for position in positions.get(key, ())} for word in name]
                share = sum(map(bool, hits)) / max(len(name), 1)
                for position in set().union(*hits):
                    best[position] = max(best[position], (share, owner))
        return best

    def respell(self, token: Name) -> Name:
        return tuple(self._respelt(word) for word in token)
