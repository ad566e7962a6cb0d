"""Comparing terms with the stored names of one kind."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from graphdb.foreign.detection import has_han
from graphdb.foreign.spellings import AS_WRITTEN, spellings_of
from graphdb.foreign.terms import Term, comparable, slips
from graphdb.names import Name, NameIndex, Word, share_a_key
from graphdb.owners import Owners, in_all, in_any, sample
from graphdb.russian.variants import kindred
from graphdb.russian.words import is_russian

# How many names that share only some of the terms are looked at, for each term.
_SAMPLE = 48
_OTHER: Word = ("",)
"""Stands for any word that no term can match."""


@dataclass(frozen=True, slots=True)
class Match:
    owner: int
    matched: tuple[Term, ...]
    missed: tuple[Term, ...]
    """The terms that it should hold and does not."""
    share: float
    """How much of the stored name the terms account for."""
    literal: bool
    """Nothing was translated."""


def _same(ours: Word, theirs: Word, loosely: bool) -> bool:
    return share_a_key(ours, theirs) or (loosely and _are_kindred(ours, theirs))


@lru_cache(maxsize=20_000)
def _are_kindred(ours: Word, theirs: Word) -> bool:
    return is_russian(ours[0]) and is_russian(theirs[0]) and kindred(ours[:-1], theirs[:-1][-1])


def _positions(variant: Name, name: Name, taken: set[int], loosely: bool) -> set[int] | None:
    """Where a name holds all these words. Chinese characters must stand together and in order."""
    free = [at for at, word in enumerate(name) if word is not _OTHER and at not in taken]
    if len(free) < len(variant):
        return None
    if len(variant) > 1 and all(has_han(word[0]) for word in variant):
        spans = (range(at, at + len(variant)) for at in free if at + len(variant) <= len(name))
        fitting = (
            span for span in spans if all(name[at][0] == word[0] for at, word in zip(span, variant, strict=True))
        )
        return next((set(span) for span in fitting if taken.isdisjoint(span)), None)
    found: set[int] = set()
    for word in variant:
        at = next((at for at in free if at not in found and _same(word, name[at], loosely)), None)
        if at is None:
            return None
        found.add(at)
    return found or None


class Matcher:
    """With `verbs` the names are phrases, as task titles are, and any word may be stored as a kindred one."""

    def __init__(self, index: NameIndex, verbs: bool = False) -> None:
        self._index, self._verbs, self._spellings = index, verbs, spellings_of(index)

    def by_sound(self, term: Term, personal: bool) -> Term:
        """The term, with the stored words that it transliterates. Chinese may run two of them together."""
        text = term.text
        cuts = [(text[:at], text[at:]) for at in range(1, len(text))] if has_han(text) and personal else []
        variants: list[Name] = []
        for pieces in [(text,), *cuts]:
            found = [self._spellings.sounding_like(piece, personal) for piece in pieces]
            latin = [tuple(AS_WRITTEN + key for key in sorted(keys) if not has_han(key)) for keys in found]
            variants += [tuple(latin)] if all(latin) else []
            variants += [tuple((char,) for char in key) for key in sorted(found[0]) if has_han(key)]
        return replace(term, others=(*term.others, *variants))

    def respelt(self, term: Term) -> Term:
        """The term, with the stored English words that it is a typo of."""
        found = slips(term.text, list(self._spellings.latin))
        return replace(term, others=(*term.others, *(((word,),) for word in found)))

    def _holders(self, term: Term) -> Owners:
        groups = [self._spellings.holders(self._index, variant) for variant in term.variants(self._verbs)]
        return in_any([*groups, in_all(map(self._holders, term.parts))])

    def _words(self, terms: Iterable[Term]) -> Iterator[Word]:
        for term in terms:
            yield from (word for variant in term.variants(self._verbs) for word in variant)
            yield from self._words(term.parts)

    def _place(self, term: Term, name: Name, taken: set[int], loosely: bool) -> tuple[set[int], bool] | None:
        """The most words of a name that a term accounts for, and whether it does so as it was typed."""
        options = [_positions(variant, name, taken, loosely) for variant in term.variants(self._verbs)]
        used = set(taken)
        for part in term.parts:
            if (found := self._place(part, name, used, loosely)) is None:
                break
            used |= found[0]
        else:
            options.append(used - taken)
        best = max(options, key=lambda positions: len(positions or ()))
        return (best, best is options[0]) if best else None

    def _match(self, terms: Sequence[Term], name: Name, loosely: bool) -> Match:
        taken: set[int] = set()
        matched, literal = [], True
        for term in sorted(terms, key=lambda term: term.optional):
            found = self._place(term, name, taken, False)
            # The noun that names a thing is never loose: "paper" is not «бумажное полотенце».
            if not found and loosely and (self._verbs or term is not terms[-1]):
                found = self._place(term, name, taken, True)
            if found:
                taken, literal = taken | found[0], literal and found[1]
                matched.append(term)
        missed = tuple(term for term in terms if not term.optional and term not in matched)
        return Match(0, tuple(matched), missed, len(taken) / max(len(name), 1), literal)

    def _matches(self, owners: set[int], terms: Sequence[Term], loosely: bool) -> list[Match]:
        """Names that differ only in words that no term can match are compared once."""
        words = set(self._words(terms)) if owners else set()
        keys = {key for word in words for key in word}
        russian = [word for word in words if loosely and is_russian(word[0])]

        @cache
        def blanked(word: Word) -> Word:
            near = not keys.isdisjoint(word) or (
                word[0].isalpha() and any(_are_kindred(ours, word) for ours in russian)
            )
            return word if near else _OTHER

        match_of = cache(lambda name: self._match(terms, name, loosely))
        found = []
        for owner in sorted(owners):
            names = (tuple(map(blanked, comparable(name, self._verbs))) for name in self._index.of(owner))
            best = max(map(match_of, names), key=lambda match: (-len(match.missed), match.share, match.literal))
            found.append(Match(owner, best.matched, best.missed, best.share, best.literal))
        return found

    def holding_all(self, terms: Sequence[Term]) -> list[Match]:
        owners = in_all(self._holders(term) for term in terms if not term.optional)
        found = self._matches({*owners}, terms, loosely=False)
        return [match for match in found if not match.missed]

    def holding_some(self, terms: Sequence[Term], loosely: bool = True) -> list[Match]:
        """Best first."""
        groups = sorted(filter(None, (self._holders(term) for term in terms if not term.optional)), key=len)
        pairs = [first & second for first, second in pairwise(groups) if len(first) > _SAMPLE]
        found = [match for match in self._matches(sample([*groups, *pairs], _SAMPLE), terms, loosely) if match.matched]
        return sorted(found, key=lambda match: (len(match.missed), -match.share))
