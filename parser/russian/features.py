"""What the network is told of a sentence: of each word alone, and of how it stands to the database."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import sqrt
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphdb import records
from graphdb.context import PREVIOUS_TURNS
from graphdb.graph import SECTION, Graph
from graphdb.language import FACT, GOODS, PERSON, PLACE, PROJECT, TASK, THING
from graphdb.names import name_words
from graphdb.russian import lexicon
from graphdb.russian.calendar_words import PREPOSITIONS, symbol
from graphdb.russian.numbers import among, is_number, ordinal, split_halves, unit_of
from graphdb.russian.variants import full_names
from graphdb.russian.words import fold, is_known, is_russian, lemmas, parses, tokenize, without_particles
from parser.grammar import Source
from parser.vectors import Vectors

GRAMS = 20
GRAM_BUCKETS = 20_000
MOST_WORDS = 120
MOST_PROPERTIES = 20
_KINDS = (GOODS, PLACE, PERSON, PROJECT, TASK, THING, FACT, SECTION)
_GRAMMEMES = (
    "NOUN ADJF ADJS COMP VERB INFN PRTF PRTS GRND NUMR ADVB NPRO PRED PREP CONJ PRCL INTJ nomn gent datv "
    "accs ablt loct gen2 loc2 sing plur masc femn neut past pres futr impr perf impf 1per 2per 3per tran "
    "anim Name Surn Sgtm Pltm Ques Apro"
).split()
_SHAPES = 18
WORD_FEATURES = len(_GRAMMEMES) + _SHAPES
SETTING_FEATURES = 2 * len(_KINDS) + len(PREVIOUS_TURNS) + 2
PROPERTY_FEATURES = 2


@dataclass(frozen=True, slots=True)
class Sentence:
    source: Source
    setting: NDArray[np.float16]
    """For each word: how much of a stored name of each kind it is part of, the kind of the previous turn, and
    whether the goods that it names are counted in pieces or measured."""
    offered: NDArray[np.float16]
    """For each offered property: whether it is stored, and whether a thing in the sentence has it."""


def _properties_of(graph: Graph, owner: int) -> dict[str, None]:
    """Those that a thing has or is the value of. A place may have a great many neighbours, so only some are seen."""
    neighbours = (graph[source] for source in islice(graph.sources(owner), 200))
    return dict.fromkeys(node.name for node in neighbours if node.kind == FACT)


def read(text: str, graph: Graph, previous: str) -> Sentence:
    words = tokenize(text)
    setting = np.zeros((len(words), SETTING_FEATURES), np.float16)
    setting[:, 2 * len(_KINDS) + PREVIOUS_TURNS.index(previous)] = 1
    parts = [() if fold(word.text) in lexicon.FUNCTION_WORDS else name_words(word.text) for word in words]
    odd = [is_russian(word.text) and not is_known(word.text) for word in words]
    nearby: dict[str, None] = {}
    for column, kind in enumerate(_KINDS):
        index = graph.names[kind]
        seen = [index.respell(part) if unknown else part for part, unknown in zip(parts, odd, strict=True)]
        if kind == PERSON:
            seen = [tuple((*word, *full_names(word)) for word in part) for part in seen]
        for position, (share, owner) in enumerate(index.coverage(seen)):
            if not share:
                continue
            setting[position, 2 * column : 2 * column + 2] = share, share == 1
            if kind == GOODS and (rows := records.rows_of(graph, [graph[owner]])):
                unit = rows[0].values["единица"]
                setting[position, -2:] = unit == lexicon.PIECES, unit in lexicon.MEASURES
            if share >= 0.5 and kind not in (FACT, SECTION) and graph.count(FACT):
                nearby |= _properties_of(graph, owner)
    stored = graph.labels(FACT)
    names = [*islice(nearby, 8), *lexicon.COMMON_PROPERTIES, *islice(stored, MOST_PROPERTIES)]
    properties = tuple(dict.fromkeys(names))[:MOST_PROPERTIES]
    offered = np.array([(name in stored, name in nearby) for name in properties], np.float16)
    return Sentence(Source(text, words, properties), setting, offered)


@dataclass(frozen=True, slots=True)
class Word:
    row: int
    """Of its pretrained vector."""
    grams: NDArray[np.int64]
    """Hashes of its form, lemma and letter n-grams, which stand in for a vector that is missing."""
    features: NDArray[np.float32]


class Lexicon:
    """Describes words. A misspelt one is read as the nearest word of the training corpus."""

    def __init__(self, vectors: Vectors, vocabulary: Sequence[str]) -> None:
        self.vectors, self.vocabulary = vectors, vocabulary
        self._known: Collection[str] = frozenset(vocabulary)
        self.word = lru_cache(maxsize=20_000)(self._word)
        self._property = lru_cache(maxsize=2_000)(self._phrase)

    def respelt(self, word: str) -> str:
        word = without_particles(word)
        if len(word) < 4 or word in self._known or not is_russian(word) or is_known(word):
            return word
        # The vocabulary is ordered by frequency, and the first of equally near words wins.
        nearest = process.extractOne(word, self.vocabulary, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
        return nearest[0] if nearest else word

    def _row(self, word: str) -> int:
        word_lemmas = lemmas(word)
        first = fold(parses(word)[0].normal_form) if is_russian(word) else word
        return next((self.vectors.rows[key] for key in (first, *word_lemmas) if key in self.vectors.rows), 0)

    def _word(self, typed: str) -> Word:
        word = self.respelt(fold(typed))
        readings = parses(word) if is_russian(word) else ()
        total = sum(reading.score for reading in readings) or 1
        scores = dict.fromkeys(_GRAMMEMES, 0.0)
        for reading in readings:
            for grammeme in scores.keys() & reading.tag.grammemes:
                scores[grammeme] += reading.score
        tags = [score / total for score in scores.values()]
        # The square root keeps unlikely readings in sight.
        features = np.array([*map(sqrt, tags), *_shapes(typed, word)], np.float32)
        return Word(self._row(word), _grams(word, fold(readings[0].normal_form) if readings else word), features)

    def offered(self, names: Sequence[str], features: NDArray[np.float16]) -> NDArray[np.float32]:
        """Each offered property's vector and features, padded to MOST_PROPERTIES."""
        table = np.zeros((MOST_PROPERTIES, self.vectors.matrix.shape[1] + PROPERTY_FEATURES), np.float32)
        table[: len(names), :-PROPERTY_FEATURES] = [self._property(name) for name in names]
        table[: len(names), -PROPERTY_FEATURES:] = 4 * features
        return table

    def _phrase(self, name: str) -> NDArray[np.float32]:
        rows = np.array([self._row(word) for word in fold(name).split()])
        mean: NDArray[np.float32] = self.vectors.take(rows).mean(0) / 2
        return mean


def _shapes(typed: str, word: str) -> list[bool]:
    date_symbol = symbol(word) or ""
    return [
        typed[0].isupper(),
        typed.isupper() and len(typed) > 1,
        not typed[0].isalnum(),
        typed.isdigit(),
        any(char.isdigit() for char in typed),
        bool(re.search("[a-z]", word)),
        is_russian(typed) and not is_known(typed),
        word != fold(typed),
        is_number(word),
        ordinal(word) is not None,
        unit_of(split_halves([word])[-1]) is not None,
        unit_of(word) in (lexicon.PIECES, *lexicon.MEASURES),
        among(word, lexicon.ROUBLES),
        bool(date_symbol) and date_symbol not in PREPOSITIONS,
        date_symbol.startswith(("wd", "mon", "rel")),
        bool(re.fullmatch(r"\d\d?[./](0\d|1[012])([./]\d+)?|\d\d?:\d\d|\d{4}-\d\d-\d\d", word)),
        among(word, lexicon.SPEAKER),
        is_russian(word) and bool(full_names(lemmas(word))),
    ]


def _grams(word: str, lemma: str) -> NDArray[np.int64]:
    # Which number it is says little, and would only be learnt by heart.
    shape = word if word in ("0", "1") else re.sub(r"\d", "9", word)
    marked = f"<{shape}>"
    pieces = [marked[at : at + size] for size in (4, 3) for at in range(len(marked) - size + 1)]
    whole = [f"form {shape}", f"lemma {lemma if lemma != word else shape}"]
    chosen = [*whole, *whole, marked[:4], marked[-3:], marked[-4:], *pieces[:: 1 + len(pieces) // (GRAMS - 6)]]
    return np.resize(np.array([crc32(piece.encode()) % GRAM_BUCKETS for piece in chosen], np.int64), GRAMS)
