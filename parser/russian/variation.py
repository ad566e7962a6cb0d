"""Many sentences from one of a team's: its own words, around the names and amounts of generated sentences.

A few dozen real sentences would be learnt by heart, names and all. Their variants leave the team's expression as the
one thing that tells the command.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from graphdb.context import PREVIOUS_TURNS
from graphdb.language import LEANING, NO_COMMAND, ONE
from graphdb.program import Call, Program
from graphdb.russian.lexicon import FUNCTION_WORDS
from graphdb.russian.words import fold, is_russian, parses, tokenize
from parser.alignment import Spot, align, as_typed, column, filled, open_values
from parser.grammar import Source
from parser.russian import setting
from parser.russian.corpus.intents import intents
from parser.russian.corpus.negation import negate
from parser.russian.corpus.slots import Piece
from parser.russian.features import Sentence

Labelled = tuple[Sentence, Program]
_OPTIONAL = frozenset(["место", "кому", "кто", "от", "когда", "цена", "сумма", "срок", "исполнитель"])
_AMOUNT = "количество"
_FORMS = ({"past", "plur"}, {"past", "masc"}, {"past", "femn"}, {"impr", "sing", "excl"})
_PLAN = Program(((Call("Nothing", (NO_COMMAND,)),),))


@dataclass(frozen=True, slots=True)
class _Chunk:
    """A value with the preposition before it, or one word that is no value."""

    words: tuple[str, ...]
    marks: NDArray[np.float16]
    role: tuple[int, str] | None = None
    spots: tuple[Spot, ...] = ()
    preposition: str = ""

    @property
    def value(self) -> str:
        return " ".join(self.words[bool(self.preposition) :])


@dataclass(frozen=True, slots=True)
class _Cut:
    chunks: list[_Chunk]
    program: Program

    @property
    def values(self) -> dict[tuple[int, str], _Chunk]:
        return {chunk.role: chunk for chunk in self.chunks if chunk.role}

    @property
    def skeleton(self) -> str:
        """The command, whatever its names and amounts."""
        loose = {spot for chunk in self.chunks for spot in chunk.spots}
        constants = [
            (at, key, value)
            for at, call in enumerate(self.program.calls())
            for key, value in call.arguments.items()
            if (at, key) not in loose and (key, value) != (_AMOUNT, ONE)
        ]
        return repr(([call.token for call in self.program.calls()], constants))


@cache
def _key_order(token: str) -> list[str]:
    calls = (call for intent in intents().values() for call in intent.template if call.token == token)
    return list(
        dict.fromkeys(key for call in sorted(calls, key=lambda call: -len(call.pairs)) for key in call.arguments)
    )


def canonical(text: str, program: Program) -> Program:
    """As the parser was trained to write it: in the sentence's words, and with the keys in the corpus's order."""

    def ordered(call: Call) -> Call:
        order = _key_order(call.token)
        return replace(call, pairs=tuple(sorted(call.pairs, key=lambda pair: [*order, pair[0]].index(pair[0]))))

    return Program(tuple(tuple(map(ordered, statement)) for statement in as_typed(text, program).statements))


def _cut(sentence: Sentence, program: Program) -> _Cut:
    words, calls = [word.text for word in sentence.source.words], list(program.calls())
    chunks, done = [], 0
    for span in align(sentence.source.text, program):
        start, stop, (call, key) = span.words.start, span.words.stop, span.spots[0]
        preposition = fold(words[start - 1]) if start > done and fold(words[start - 1]) in FUNCTION_WORDS else ""
        start -= bool(preposition)
        chunks += [_Chunk((words[at],), sentence.setting[at : at + 1]) for at in range(done, start)]
        role = call, column(calls[call], key)
        chunks.append(_Chunk(tuple(words[start:stop]), sentence.setting[start:stop], role, span.spots, preposition))
        done = stop
    return _Cut(
        chunks + [_Chunk((words[at],), sentence.setting[at : at + 1]) for at in range(done, len(words))], program
    )


class Variants:
    def __init__(self, generated: Iterable[Labelled], rng: Random) -> None:
        self._rng = rng
        self._donors: dict[str, list[_Cut]] = defaultdict(list)
        self._values: dict[tuple[str, str], list[_Chunk]] = defaultdict(list)
        for sentence, program in generated:
            cut = _cut(sentence, program) if len(program.statements) == 1 else None
            if cut and len(cut.values) >= sum(value != "0" for _, value, _ in open_values(program)):
                self._donors[cut.skeleton].append(cut)
                for chunk in cut.values.values():
                    self._values[self._sort(cut, chunk)].append(chunk)

    @staticmethod
    def _sort(cut: _Cut, chunk: _Chunk) -> tuple[str, str]:
        assert chunk.role is not None
        call = list(cut.program.calls())[chunk.role[0]]
        named = call.arguments.get("type", "") if call.name != "Add" else ""
        return f"{chunk.role[1]} {named}{call.name == 'About'}", chunk.preposition

    def of(self, sentence: Sentence, program: Program, previous: str) -> Iterator[Labelled]:
        """Without end. A sentence that leans on the turn before keeps its `previous`."""
        own, rng = _cut(sentence, program), self._rng
        free = _OPTIONAL if not any(call.name in ("Move", "Set") for call in program.calls()) else _OPTIONAL - {"место"}

        def needed(cut: _Cut) -> set[tuple[int, str]]:
            calls = list(cut.program.calls())
            return {role for role in cut.values if role[1] not in free or calls[role[0]].values}

        goods = any(call.name == "Stock" and "имя" in call.arguments for call in program.calls()) and program.changes
        donors = [
            donor
            for donor in self._donors[own.skeleton]
            if needed(own) <= set(donor.values)
            and all(goods and role[1] == _AMOUNT for role in needed(donor) - needed(own))
        ]
        leans = program.statements[0][0].name in LEANING or '"это"' in str(program)
        while True:
            grafted = donors and rng.random() < 0.7
            chunks, meaning = self._grafted(own, rng.choice(donors)) if grafted else self._refilled(own)
            chunks = self._reordered(list(map(self._inflected, chunks)) if program.changes else chunks)
            if program.changes and rng.random() < 0.07 and (denied := self._negated(chunks)):
                chunks, meaning = denied, _PLAN
            before = previous if leans else rng.choice(["", "", *PREVIOUS_TURNS[:6]])
            if (built := _joined(chunks, sentence, before)) is not None:
                yield built, meaning

    def _refilled(self, own: _Cut) -> tuple[list[_Chunk], Program]:
        """The same sentence with other values."""
        chunks = [
            replace(self._rng.choice(pool), role=chunk.role, spots=chunk.spots)
            if chunk.role and (pool := self._values[self._sort(own, chunk)]) and self._rng.random() < 0.8
            else chunk
            for chunk in own.chunks
        ]
        return chunks, filled(own.program, {spot: chunk.value for chunk in chunks for spot in chunk.spots})

    def _grafted(self, own: _Cut, donor: _Cut) -> tuple[list[_Chunk], Program]:
        """The team's words around another sentence's values, which may be more or fewer than their own."""
        left, chunks = donor.values, []
        for chunk in own.chunks:
            if chunk.role is None:
                chunks.append(chunk)
            elif given := left.pop(chunk.role, None):
                if chunk.preposition and not given.preposition:  # it may be part of the expression
                    chunks.append(_Chunk(chunk.words[:1], chunk.marks[:1]))
                if chunk.role[1] == "имя":
                    amounts = [role for role in left if role[1] == _AMOUNT and role not in own.values]
                    chunks += [left.pop(role) for role in amounts]
                chunks.append(given)
        end = len(chunks) - (chunks[-1].words[0] in ".?!") if chunks else 0
        for role, extra in left.items():
            first = role[1] == "кто" or (role[1] != "цена" and self._rng.random() < 0.25)
            chunks.insert(0 if first else end, extra)
            end += 1
        return chunks, filled(donor.program, {spot: chunk.value for chunk in chunks for spot in chunk.spots})

    def _inflected(self, chunk: _Chunk) -> _Chunk:
        """«Вжухнули» is also said as «вжухнул» and «вжухни»."""
        if chunk.role or not is_russian(word := chunk.words[0]) or self._rng.random() < 0.6:
            return chunk
        reading = parses(word)[0]
        fits = reading.tag.POS == "VERB" and (reading.tag.tense == "past" or reading.tag.mood == "impr")
        form = reading.inflect(self._rng.choice(_FORMS)) if fits else None
        return replace(chunk, words=(form.word,)) if form else chunk

    def _reordered(self, chunks: list[_Chunk]) -> list[_Chunk]:
        """Sometimes without punctuation, and sometimes with the team's words all before or after the values."""
        luck = self._rng.random()
        if luck > 0.55:
            return chunks
        chunks = [chunk for chunk in chunks if chunk.role or chunk.words[0] not in ",.:—!"] or chunks
        governs = any(one.value in FUNCTION_WORDS and other.role for one, other in pairwise(chunks))
        if luck > 0.3 or governs:
            return chunks
        first = luck < 0.15
        return sorted(chunks, key=lambda chunk: 2 if chunk.words == ("?",) else bool(chunk.role) == first)

    def _negated(self, chunks: list[_Chunk]) -> list[_Chunk] | None:
        """A minimal pair, so that «не вжухай» and «завтра вжухнем» change nothing."""
        pieces = [Piece(" ".join(chunk.words), "value" if chunk.role else "") for chunk in chunks]
        if not negate(self._rng, pieces):
            return None
        return [
            chunk if chunk.role else _Chunk(words, chunk.marks.repeat(len(words), 0))
            for chunk, piece in zip(chunks, pieces, strict=True)
            for words in [tuple(word.text for word in tokenize(piece.text))]
        ]


def _joined(chunks: list[_Chunk], like: Sentence, previous: str) -> Sentence | None:
    text = " ".join(word for chunk in chunks for word in chunk.words)
    words = tokenize(text)
    if not words or len(words) != sum(len(chunk.words) for chunk in chunks):
        return None
    marks = setting.after(previous, np.concatenate([chunk.marks for chunk in chunks]))
    return Sentence(Source(text, words, like.source.properties), marks, like.offered)
