"""Patterns with slots, each made from one sentence and its program: the paper's baseline, and what users teach.

«вжух 3 лампы» becomes «вжух <amount> <goods>». Its other words must be typed as they were: matching by lemma would
take «привезут» for «привезли».
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from graphdb.foreign.text import RUSSIAN
from graphdb.graph import Graph
from graphdb.language import PLACE
from graphdb.program import Program
from graphdb.russian import lexicon
from graphdb.russian.words import Token, fold
from parser import slots
from parser.alignment import TEXT, Span, align, excerpt, filled, tokens

SURE = 0.5
"""A match that fits less well than this may have cut the sentence wrongly."""
_IGNORED = frozenset([*',.!?:;…«»"“”—，。！？：', "пожалуйста", "please"])
# Which of these a place takes depends on the place: «в зал», but «на кухню».
_ALIKE = ({"в", "во", "на"}, {"из", "с", "со"})
_LONGEST_VALUE, _LONGEST_TEXT, _MOST_CUTS = 10, 40, 16
_Cut = tuple[float, tuple[str, ...]]
"""How well the values fit their slots, and the values."""


@dataclass(frozen=True, slots=True)
class Pattern:
    parts: tuple[str | Span, ...]
    program: Program
    language: str
    text: str

    @classmethod
    def of(cls, text: str, program: Program, language: str = RUSSIAN) -> "Pattern":
        words, spans = [fold(word.text) for word in tokens(text, language)], align(text, program, language)
        left = [word for at, word in enumerate(words) if all(at not in span.words for span in spans)]
        # With no word of its own, a pattern would take over sentences that have nothing to do with it.
        if not set(left) - _IGNORED - lexicon.FUNCTION_WORDS:
            spans = []
        starts = {span.words.start: span for span in spans}
        inside = {at for span in spans for at in span.words}
        parts = [
            starts.get(at, word)
            for at, word in enumerate(words)
            if at in starts or (at not in inside and word not in _IGNORED)
        ]
        return cls(tuple(parts), program, language, text)

    @property
    def words(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    def match(self, text: str, graph: Graph) -> "Match | None":
        words = tokens(text, self.language)
        if not self.parts or (self.program.changes and "?" in text and "?" not in self.text):
            return None
        if fold(text) == fold(self.text):
            return Match(self, self.program, 1.0)
        if not (cuts := self._cuts(text, words, graph)):
            return None
        spans = [part for part in self.parts if isinstance(part, Span)]
        fit, values = cuts[0]
        program = filled(
            self.program, {spot: value for slot, value in zip(spans, values, strict=True) for spot in slot.spots}
        )
        return Match(self, program, fit if len(cuts) == 1 or cuts[1][0] < fit else min(fit, SURE / 2))

    def _spellings(self, part: int) -> set[str | Span]:
        following = self.parts[part + 1 : part + 2]
        before_place = any(isinstance(slot, Span) and slot.kind == PLACE for slot in following)
        return {
            self.parts[part],
            *(word for alike in _ALIKE if before_place and self.parts[part] in alike for word in alike),
        }

    def _cuts(self, text: str, words: Sequence[Token], graph: Graph) -> list[_Cut]:
        """The ways to share the words among the parts, the best first."""
        own = tokens(self.text, self.language)
        kept = [at for at, word in enumerate(words) if fold(word.text) not in _IGNORED]

        @cache
        def rest(part: int, at: int) -> list[_Cut]:
            if part == len(self.parts) or at == len(kept):
                return [(1.0, ())] * (part == len(self.parts) and at == len(kept))
            wanted = self.parts[part]
            if isinstance(wanted, str):
                return rest(part + 1, at + 1) if fold(words[kept[at]].text) in self._spellings(part) else []
            found = []
            longest = _LONGEST_TEXT if wanted.kind == TEXT else _LONGEST_VALUE
            for stop in range(min(len(kept), at + longest), at, -1):
                value = excerpt(text, words, range(kept[at], kept[stop - 1] + 1))
                if not (tails := rest(part + 1, stop)):
                    continue
                # English and Chinese lines only ask, and a name that cannot be linked gets a question.
                taught = excerpt(self.text, own, wanted.words)
                if fit := slots.fit(wanted.kind, value, taught, graph) if self.language == RUSSIAN else 1.0:
                    found += [(fit * other, (value, *values)) for other, values in tails]
            return sorted(found, key=lambda cut: -cut[0])[:_MOST_CUTS]

        return rest(0, 0)


@dataclass(frozen=True, slots=True)
class Match:
    pattern: Pattern
    program: Program
    fit: float


def matches(patterns: Iterable[Pattern], text: str, graph: Graph, language: str = RUSSIAN) -> list[Match]:
    """The best first: the pattern with more words of its own, and then the one whose values fit better."""
    typed = {fold(word.text) for word in tokens(text, language)} | lexicon.FUNCTION_WORDS
    likely = (pattern for pattern in patterns if pattern.language == language and typed.issuperset(pattern.words))
    found = filter(None, (pattern.match(text, graph) for pattern in likely))
    return sorted(found, key=lambda match: (-len(match.pattern.words), -match.fit))
