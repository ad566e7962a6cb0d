"""From an English or Chinese name to the stored names of one kind that it means."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rapidfuzz import fuzz, process

from graphdb.foreign import chinese, sounds
from graphdb.foreign.detection import has_cyrillic, has_han
from graphdb.foreign.glossary import ADJECTIVE, GOODS_KINDS, VERB
from graphdb.foreign.heads import Kinship, kinship
from graphdb.foreign.matching import Match, Matcher
from graphdb.foreign.numbers import normalised
from graphdb.foreign.terms import Term, name_terms
from graphdb.foreign.text import HAN
from graphdb.language import FACT, GOODS, PERSON, TASK, THING
from graphdb.names import NameIndex

# How many stored names are read to learn their languages, or to offer some.
_SAMPLE = 300
_TITLES = "|".join(sorted(chinese.OPTIONAL - set(chinese.TRANSCRIPTION), key=len, reverse=True))


@dataclass(frozen=True, slots=True)
class Link:
    fits: tuple[Match, ...] = ()
    near: tuple[int, ...] = ()
    """What to offer if nothing fits, best first."""
    absent: bool = False
    """It was understood, and no such thing is stored."""

    @property
    def whole(self) -> bool:
        return any(match.share == 1 for match in self.fits)

    @property
    def ids(self) -> tuple[int, ...]:
        """A whole name beats a longer one, and the very words beat a translation."""
        ranks = [(match.share == 1, match.share == 1 and match.literal) for match in self.fits]
        best = max(ranks, default=None)
        return tuple(match.owner for match, rank in zip(self.fits, ranks, strict=True) if rank == best)


def _as_noun(terms: Sequence[Term]) -> list[Term]:
    """The last word of a thing's name is the thing: "paper" is no adjective there."""
    *rest, last = terms
    nouns = tuple(entry for entry in last.entries if entry.kind not in (ADJECTIVE, VERB))
    return [*rest, replace(last, entries=nouns or last.entries)]


def _proper_name(text: str) -> list[Term]:
    """Words that are only sounds, whatever the glossary says of them."""
    text = re.sub(rf"^[{chinese.FAMILIAR}](?=.$)|(?<=.)(?:{_TITLES}|的)$", "", normalised(text))
    if has_han(text):
        return [Term((word,), at) for at, word in enumerate(re.findall(rf"[{HAN}]+|[^\W{HAN}]+", text))]
    return [Term((word,), term.start, optional=term.optional) for term in name_terms(text) for word in term.words]


class Finder:
    def __init__(self, index: NameIndex, kind: str, name_of: Callable[[int], str]) -> None:
        self._index, self._kind, self._name_of = index, kind, name_of
        self._verbs = kind in (TASK, FACT)
        self._matcher = Matcher(index, self._verbs)

    def _readings(self, text: str) -> Iterator[list[Term]]:
        """Ways to read a name, the surest first."""
        matcher, kind = self._matcher, self._kind
        if kind != PERSON:
            for respelling in (False, True):
                terms = list(name_terms(text, self._verbs, respelling))
                terms = terms if self._verbs else _as_noun(terms)
                yield terms
                if not all(term.translated for term in terms):
                    yield [term if term.translated else self._guessed(term) for term in terms]
        if kind not in (GOODS, TASK, FACT):
            if has_han(text):
                yield _proper_name(text)
            yield [matcher.by_sound(term, personal=kind in (PERSON, THING)) for term in _proper_name(text)]

    def _guessed(self, term: Term) -> Term:
        if has_han(term.text):  # most Chinese words are no transcriptions, and many sound like some Russian one
            return self._matcher.by_sound(term, personal=False) if len(term.text) > 2 else term
        return self._matcher.by_sound(self._matcher.respelt(term), personal=self._kind == TASK)

    def find(self, text: str) -> Link:
        if not name_terms(text):
            return Link(absent=True)
        unsure: list[Match] = []
        readings = []
        for terms in filter(None, self._readings(text)):
            readings.append(terms)
            fits, doubtful = self._sorted_out(self._matcher.holding_all(terms))
            if fits:
                return Link(tuple(fits))
            unsure += doubtful
        partly = [match for terms in readings for match in self._matcher.holding_some(terms)]
        partly = list({match.owner: match for match in sorted(partly, key=_closeness)}.values())
        partly.sort(key=_closeness, reverse=True)
        fits, doubtful = self._sorted_out([match for match in partly if not match.missed])
        if self._kind == TASK and not fits:
            fits, doubtful = _titles(partly)
        if fits:
            return Link(tuple(fits))
        if unsure := unsure + doubtful:
            return Link(near=tuple(dict.fromkeys(match.owner for match in unsure)))
        alike = self._sounding_near(text)
        near = dict.fromkeys([*(match.owner for match in partly), *alike])
        absent = self._is_translated(readings[0]) or (not alike and self._needs_no_translation(text))
        if self._kind in (PERSON, THING) and not has_han(text) and (self._kind == PERSON or text[0].isupper()):
            absent = absent or not alike  # a name in Latin letters has been transliterated
        return Link(near=tuple(near), absent=absent)

    def _sorted_out(self, matches: Sequence[Match]) -> tuple[list[Match], list[Match]]:
        """Those that are what was asked for, and those that may be."""
        if self._kind != GOODS:
            return list(matches), []
        if whole := [match for match in matches if match.share == 1]:
            return whole, []
        verdicts = [(match, kinship(match.matched, self._name_of(match.owner))) for match in matches]
        same = [match for match, verdict in verdicts if verdict == Kinship.SAME]
        return same, [match for match, verdict in verdicts if verdict == Kinship.UNSURE]

    def _is_translated(self, terms: Sequence[Term]) -> bool:
        if self._kind == PERSON:
            return False
        # Characters that each mean something seldom mean just that together.
        loose_characters = sum(has_han(term.text) and len(term.text) == 1 and not term.optional for term in terms)
        known = all(term.translated or term.optional for term in terms)
        return known and (loose_characters < 2 or self._verbs)

    def _names(self) -> dict[int, str]:
        return {owner: self._name_of(owner) for owner in islice(self._index.owners(), _SAMPLE)}

    def _needs_no_translation(self, text: str) -> bool:
        names = [name for name in self._names().values() if any(map(str.isalpha, name))]
        return not any(has_cyrillic(name) or has_han(name) != has_han(text) for name in names)

    def _sounding_near(self, text: str) -> list[int]:
        """The things with a word that is spelt or sounds nearly as one of these."""
        words = [term.text for term in _proper_name(text) if len(term.text) > 3 and not has_han(term.text)]
        keys = {key: sounds.sound(key) for key in self._index.spellings(numbers=False) if words and key.isalpha()}
        found = [
            key
            for word in words
            for _, _, key in process.extract(sounds.sound(word), keys, scorer=fuzz.ratio, score_cutoff=80)
        ]
        return [owner for key in found for owner in sorted(self._index.holding((key,)))[:_SAMPLE]]


def _closeness(match: Match) -> tuple[int, float]:
    return -len(match.missed), match.share


def _is_verb(term: Term) -> bool:
    return term.is_a(VERB) and (not term.start or not term.is_a(*GOODS_KINDS, "object", "place"))


def _titles(partly: Sequence[Match]) -> tuple[list[Match], list[Match]]:
    """A title is retold in other words, so its verb may differ. What the task is about may not."""
    close = [
        match
        for match in partly
        if not all(map(_is_verb, match.matched)) and (len(match.matched) >= len(match.missed) or match.share == 1)
    ]
    close = [match for match in close if len(match.missed) == len(close[0].missed)]
    sure = [
        replace(match, share=min(match.share, 0.99))
        for match in close
        if not any(term.text[0].isdigit() for term in match.missed)
        and (match.share == 1 or all(_is_verb(term) or not term.translated for term in match.missed))
    ]
    return sure, close
