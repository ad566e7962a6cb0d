"""The rows of the MASP paper's tables, each trained and run by the product's own code."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from gensim.parsing.porter import PorterStemmer

from benchmarks.experiments.probes import measured
from benchmarks.experiments.runs import Setting, cached, fingerprint
from benchmarks.public_data import rows
from graphdb.foreign.text import CHINESE, ENGLISH, tokenize
from parser.masp.config import Config
from parser.masp.examples import Corpus, Dictionary, Example, Question
from parser.masp.features import Vocabulary
from parser.masp.network import Network
from parser.masp.runtime import Parser
from parser.masp.terms import Term, read, write
from parser.masp.train import Recipe, pretrain, train
from parser.training import Schedule

Part = TypeVar("Part", Config, Schedule, Recipe)
_NONE = {"space": False, "word": False, "sentence": False}
SWITCHES: dict[str, dict[str, Any]] = {
    "separate": _NONE,
    "shared": _NONE,
    "masp": {},
    **{f"no-{alignment}": {alignment: False} for alignment in _NONE},
}
_SMALL = Config(
    word_size=64,
    encoder_size=80,
    encoder_layers=1,
    token_size=48,
    decoder_size=128,
    attention_size=48,
    loose_grammar=True,
    dropout=0.2,
    decoder_dropout=0.1,
    smoothing=0.1,
)
BASE = Recipe(_SMALL, Schedule(learning_rate=0.01, checks=1), pretraining_epochs=2, batch_size=16, vector_epochs=15)
_PAIRS = 8_000
_stem = cache(PorterStemmer().stem)


def stemmed(english: str) -> str:
    """ATIS comes stemmed, and the other sets are too small to learn each form of a word."""
    return " ".join(_stem(token.text) for token in tokenize(english))


def changed(recipe: Recipe, changes: Mapping[str, Any]) -> Recipe:
    """Each change goes to the part of the recipe that has a field of that name."""

    def part(old: Part) -> Part:
        return replace(old, **{name: value for name, value in changes.items() if name in vars(old)})

    return replace(part(recipe), config=part(recipe.config), schedule=part(recipe.schedule))


@cache
def _parallel(folder: Path) -> list[Example]:
    chosen = Random(0).sample(found := rows(folder / "tatoeba.jsonl.gz"), min(_PAIRS, len(found)))
    return [(Question(ENGLISH, stemmed(row["en"])), Question(CHINESE, row["zh"])) for row in chosen]


@cache
def _dictionary(folder: Path) -> Dictionary:
    translations = defaultdict(list)
    for line in (folder / "cedict.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        english, chinese = line.split("\t")
        translations[_stem(english)].append(chinese)
    return {english: sorted(set(chinese)) for english, chinese in translations.items()}


def corpus_of(examples: Sequence[Example], setting: Setting) -> Corpus:
    """As in the product, the task's own pairs are parallel text too. No run stops early, so dev is only for show."""
    texts, words = setting.beside("parallel_en_zh"), setting.beside("lexicon_en_zh")
    if not (texts and words):
        print("parallel_en_zh or lexicon_en_zh is missing: the alignments will lack its pairs", file=sys.stderr)
    own = [[replace(side, term=None) for side in example] for example in examples if len(example) == 2]
    parallel = [*(_parallel(texts) if texts else []), *own * 3]
    Random(0).shuffle(parallel)
    return Corpus(examples, examples[:32], parallel, _dictionary(words) if words else {})


def in_one_language(corpus: Corpus, language: str) -> Corpus:
    parts = (corpus.train, corpus.dev, corpus.parallel)
    taught, dev, parallel = ([[q] for example in part for q in example if q.language == language] for part in parts)
    return Corpus(taught, dev, parallel)


@dataclass(frozen=True)
class Run:
    """One model. Its folder's name follows from all that it is trained on and with."""

    name: str
    recipe: Recipe
    corpus: Corpus
    setting: Setting
    unseen: Sequence[Example] = ()
    """Pairs on which the alignments are measured as pretraining goes. Nothing is learnt from them."""

    @classmethod
    def of(cls, name: str, recipe: Recipe, corpus: Corpus, setting: Setting, **changes: Any) -> "Run":
        known = {*vars(recipe), *vars(recipe.config), *vars(recipe.schedule), "recombined"}
        if unknown := set(setting.changes) - known:
            raise SystemExit(f"the recipe has no field {', '.join(sorted(unknown))}")
        return cls(name, changed(recipe, {**changes, **setting.changes}), corpus, setting)

    def _folder(self, kind: str, recipe: Recipe) -> Path:
        data = self.corpus.train, self.corpus.parallel, len(self.corpus.dictionary)
        return self.setting.runs / self.name / f"{kind}-{fingerprint(asdict(recipe), data)}"

    def encoder(self) -> Path:
        """A row's seeds share one pretraining."""
        calm = {"dropout": 0.1, "decoder_dropout": 0.0, "smoothing": 0.0, "alignment_weight": 1.0}
        recipe = replace(changed(self.recipe, calm), schedule=Schedule(learning_rate=5e-3, checks=10), batch_size=64)
        folder = self._folder("encoder", recipe)

        def watch(network: Network, vocabulary: Vocabulary, step: int) -> None:
            if self.unseen:
                check = partial(measured, network, vocabulary, self.unseen, self.corpus.dictionary)
                cached(folder / "checks" / f"{step}.json", check)

        cached(folder / "finished.json", lambda: pretrain(folder, recipe, self.corpus, watch))
        return folder

    def model(self) -> Path:
        folder = self._folder(f"seed{self.recipe.schedule.seed}", self.recipe)
        aligned = self.recipe.config.aligning and self.recipe.pretraining_epochs and self.corpus.parallel

        def trained() -> float:
            return train(folder, self.recipe, self.corpus, encoder=self.encoder() if aligned else None)

        cached(folder / "finished.json", trained)
        return folder

    def parses(self, asked: Sequence[Question]) -> list[list[Term]]:
        """Each question's beam, best first, from the exported model."""
        folder = self.model()

        def beams() -> list[list[str]]:
            parser = Parser(folder)
            return [[write(found.output) for found in parser.parse(q.text, q.language, q.marks)] for q in asked]

        return [list(map(read, beam)) for beam in cached(folder / f"parses-{fingerprint(asked)}.json", beams)]
