"""Patterns with slots, each made from one sentence and its program: the paper's baseline, and what users teach.

«вжух 3 лампы» becomes «вжух <amount> <goods>». Its other words must be typed as they were: matching by lemma would
take «привезут» for «привезли».
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from graphdb.foreign.text import RUSSIAN
from graphdb.graph import Graph, person_words
from graphdb.language import PERSON, TASK, THING
from graphdb.program import Program
from graphdb.russian import lexicon
from graphdb.russian.calendar_words import symbol
from graphdb.russian.dates import parse_moment, parse_period, parse_shift
from graphdb.russian.numbers import among, is_number, parse_amount, parse_money
from graphdb.russian.words import Token, fold, is_russian, parses
from parser.alignment import AMOUNT, DATE, MONEY, NAMES, TEXT, Span, align, excerpt, filled, tokens

SURE = 0.5
"""A match that fits less well than this may have cut the sentence wrongly."""
_IGNORED = frozenset([*',.!?:;…«»"“”—，。！？：', "пожалуйста", "please"])
_NEGATIONS = frozenset(["не", "нет", "ни"])
_LONGEST_VALUE, _LONGEST_TEXT, _MOST_CUTS = 10, 40, 16
_ANY_DAY = datetime(2027, 1, 4)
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
        own = set(left) - _IGNORED
        # With no word of its own, a pattern would take over sentences that have nothing to do with it.
        if not (own - lexicon.FUNCTION_WORDS if any(span.kind in (TEXT, TASK) for span in spans) else own):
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
        if not self.parts or (self.program.changes and text.endswith("?") and not self.text.endswith("?")):
            return None
        if fold(text) == fold(self.text):
            return Match(self, self.program, 1.0)
        if not (cuts := self._cuts(text, words, graph)):
            return None
        slots = [part for part in self.parts if isinstance(part, Span)]
        fit, values = cuts[0]
        program = filled(
            self.program, {spot: value for slot, value in zip(slots, values, strict=True) for spot in slot.spots}
        )
        return Match(self, program, fit if len(cuts) == 1 or cuts[1][0] < fit else min(fit, SURE / 2))

    def _cuts(self, text: str, words: Sequence[Token], graph: Graph) -> list[_Cut]:
        """The ways to share the words among the parts, the best first."""
        kept = [at for at, word in enumerate(words) if fold(word.text) not in _IGNORED]

        @cache
        def rest(part: int, at: int) -> list[_Cut]:
            if part == len(self.parts) or at == len(kept):
                return [(1.0, ())] * (part == len(self.parts) and at == len(kept))
            wanted = self.parts[part]
            if isinstance(wanted, str):
                return rest(part + 1, at + 1) if fold(words[kept[at]].text) == wanted else []
            found = []
            longest = _LONGEST_TEXT if wanted.kind == TEXT else _LONGEST_VALUE
            for stop in range(min(len(kept), at + longest), at, -1):
                value = excerpt(text, words, range(kept[at], kept[stop - 1] + 1))
                if (tails := rest(part + 1, stop)) and (fit := _fit(wanted.kind, value, self.language, graph)):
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
    typed = {fold(word.text) for word in tokens(text, language)}
    likely = (pattern for pattern in patterns if pattern.language == language and typed.issuperset(pattern.words))
    found = filter(None, (pattern.match(text, graph) for pattern in likely))
    return sorted(found, key=lambda match: (-len(match.pattern.words), -match.fit))


def _fit(kind: str, value: str, language: str, graph: Graph) -> float:
    """1 for a value that is read or stored, less for one that may be a new name, 0 for one that cannot be meant."""
    words = [fold(word.text) for word in tokens(value, language)]
    if language != RUSSIAN:  # such a line only asks, and a name that cannot be linked gets a question
        return 1.0
    if kind == TEXT:
        return float(words[0] not in _NEGATIONS)
    if kind in (AMOUNT, MONEY):
        return float((parse_amount if kind == AMOUNT else parse_money)(value) is not None)
    if kind == DATE:
        return float(bool(parse_moment(value, _ANY_DAY) or parse_period(value, _ANY_DAY) or parse_shift(value)))
    if _NEGATIONS.intersection(words) or {words[0], words[-1]} & lexicon.FUNCTION_WORDS:
        return 0.0
    if kind == PERSON and len(words) == 1 and among(words[0], lexicon.SPEAKER):
        return 1.0
    query = person_words(value) if kind == PERSON else None
    if any(graph.names[other].find(value, False, query).ids for other in (NAMES if kind == THING else [kind])):
        return 1.0
    return _as_new_name(words) if kind != TASK else 0.4 * bool(graph.names[TASK].resembling(value))


def _as_new_name(words: Sequence[str]) -> float:
    """«красных маркеров» and «болтов М8» are surely one name. «ламп Пете» and «ламп в зал» may well be more."""
    if is_number(words[0]) or not all(word[0].isalnum() for word in words):
        return 0.0
    russian = [word for word in words if is_russian(word)]
    sorts = [{reading.tag.POS for reading in parses(word) if reading.score > 0.05} for word in russian]
    if any(symbol(word) or not sort & {"NOUN", "ADJF", "PRTF"} for word, sort in zip(russian, sorts, strict=True)):
        return 0.0
    nouns = sum(not sort & {"ADJF", "PRTF"} for sort in sorts)
    bare_number = any(word.isdigit() for word in words)
    return 0.85 if nouns <= 1 and not bare_number else 0.3
