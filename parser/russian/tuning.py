"""Fine-tuning the Russian parser on a team's sentences, mixed with generated ones."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random

import torch
from tqdm import tqdm

from graphdb.program import Program
from graphdb.russian.words import fold, is_russian, tokenize
from graphdb.syntax import parse
from parser import weights
from parser.model import Files
from parser.rows import Row
from parser.russian import dataset, runtime, setting
from parser.russian.config import Config
from parser.russian.corpus.generator import generate
from parser.russian.dataset import Dataset, Prepared
from parser.russian.export import export
from parser.russian.features import Lexicon, read
from parser.russian.network import Network
from parser.russian.train import forced, loss
from parser.russian.variation import Labelled, Variants, canonical
from parser.tuning import SEED, Effort, Paired, quickened, tune


def labelled(row: Row) -> Labelled:
    return setting.restore(row.text, row.previous, row.setting), canonical(row.text, parse(row.meaning))


def generated_sentences(split: str, seed: int, count: int) -> list[Labelled]:
    examples = tqdm(islice(generate(split, seed), count), "sentences", count, leave=False, disable=None)
    return [(read(one.text, one.world.graph, one.previous), one.program) for one in examples]


def _prepared(examples: Iterable[Labelled]) -> list[Prepared]:
    return [prepared for example in examples if (prepared := dataset.replay(*example))]


def varied(rows: Sequence[Row], generated: Sequence[Labelled], each: int, seed: int) -> list[Prepared]:
    variants = Variants(generated, Random(seed))
    own = [(*labelled(row), row.previous) for row in rows]
    return _prepared(variant for one in own for variant in (one[:2], *islice(variants.of(*one), each)))


def _words(program: Program) -> list[str]:
    return [word.text for word in tokenize(fold(str(program)))]


class Tuner:
    def __init__(self, base: Path, effort: Effort) -> None:
        self._base, self._effort = base, effort

    def usable(self, row: Row) -> bool:
        return dataset.replay(*labelled(row)) is not None

    def load(self, files: Files | None) -> runtime.Parser:
        return runtime.Parser(self._base, files) if files else runtime.load(self._base)

    def tune(self, rows: Sequence[Row], folder: Path) -> None:
        base, effort = runtime.load(self._base), self._effort
        generated = generated_sentences("train", SEED + effort.seed, effort.general)
        own = varied(rows, generated, effort.each(len(rows)), effort.seed)
        # The team's words are no typos, and a change need not account for them.
        said = _prepared(map(labelled, rows))
        unnamed = sorted(
            filter(is_russian, dataset.uncopied(one for one in own if one.changes) | dataset.uncopied(said))
        )
        vocabulary = list(dict.fromkeys([*base.lexicon.vocabulary, *unnamed]))
        commands = {*base.description["command_words"], *dataset.uncopied(one for one in own if one.changes)}
        lexicon = Lexicon(base.lexicon.vectors, vocabulary)

        torch.manual_seed(effort.seed)
        # A hidden word would teach that any unknown verb means what one of the team's does.
        plain = dict.fromkeys(("dropout", "word_dropout", "name_dropout", "supervision"), 0.0)
        network = Network(Config(**base.description["recipe"]["config"] | plain), lexicon.vectors.matrix.shape[1])
        weights.load(network, self._base)
        batched = partial(Dataset, lexicon=lexicon, batch_size=effort.batch_size)
        data, check = Paired(batched(own), batched(_prepared(generated))), Paired(batched(said), batched(said))
        grams = {int(gram) for word in unnamed for gram in lexicon.word(word).grams}
        with quickened(network.encoder.grams, grams, effort.word_rate):
            tune(network, loss, lambda one, batch: forced(one, batch)[0], data, check, effort, folder)
        words = {"vocabulary": vocabulary, "command_words": sorted(commands), "base": base.version}
        export(network, lexicon.vectors, base.description | words, folder)

    def _right(self, parser: runtime.Parser, examples: Iterable[Labelled]) -> list[bool]:
        return [
            any(_words(found.output) == _words(program) for found in parser.decode(sentence).hypotheses[:1])
            for sentence, program in examples
        ]

    def right(self, parser: runtime.Parser, rows: Sequence[Row]) -> list[bool]:
        return self._right(parser, map(labelled, rows))

    @cached_property
    def _checked(self) -> list[Labelled]:
        return generated_sentences("dev", 0, self._effort.checked)

    def general(self, parser: runtime.Parser) -> list[bool]:
        return self._right(parser, self._checked)
