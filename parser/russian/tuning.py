"""Fine-tuning the Russian parser on a team's sentences, mixed with generated ones."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from graphdb.program import Program
from graphdb.russian.words import fold, is_russian, tokenize
from graphdb.syntax import parse
from parser import weights
from parser.model import Files, files_of
from parser.rows import Row
from parser.russian import dataset, runtime, setting
from parser.russian.config import Config
from parser.russian.corpus.generator import generate
from parser.russian.dataset import Batch, Dataset, Prepared
from parser.russian.export import export
from parser.russian.features import Lexicon, read
from parser.russian.network import Network
from parser.russian.train import forced, loss
from parser.russian.variation import Labelled, Variants, canonical
from parser.training import Objective, fit
from parser.tuning import SEED, Effort, Paired, eased, quickened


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


def _loss(network: Network, teacher: Network, effort: Effort, pair: tuple[Batch, Batch]) -> tuple[Tensor, int, int]:
    """Learn the team's batch, and on the general one keep to the scores that the network gave before.

    Training on the general sentences' own programs shakes the network far more than holding it to its old answers.
    """
    own, general = pair
    total, right, size = loss(network, own)
    with torch.no_grad():
        before = forced(teacher, general)[0].log_softmax(1)
    drift = functional.kl_div(forced(network, general)[0].log_softmax(1), before, reduction="sum", log_target=True)
    return total + effort.holding * drift / effort.batch_size, right, size


class Tuner:
    def __init__(self, base: Path, effort: Effort) -> None:
        self._base, self._effort = base, effort

    def usable(self, row: Row) -> bool:
        return dataset.replay(*labelled(row)) is not None

    def load(self, files: Files | None) -> runtime.Parser:
        return runtime.Parser(self._base, files) if files else runtime.load(self._base)

    def tune(self, rows: Sequence[Row], folder: Path) -> Iterator[Files]:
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
        teacher = deepcopy(network).eval()

        def grams(words: Iterable[str]) -> list[int]:
            return [gram for word in words for gram in set(lexicon.word(word).grams.tolist())]

        usual = grams(word.text for sentence, _ in generated for word in sentence.source.words)
        with quickened(network.encoder.grams, grams(unnamed), usual, effort.word_rate):
            objective = Objective(network, partial(_loss, network, teacher, effort), {})
            fit(objective, data, check, effort.schedule, folder)
        words = {"vocabulary": vocabulary, "command_words": sorted(commands), "base": base.version}
        for _ in eased(network, teacher):
            export(network, lexicon.vectors, base.description | words, folder)
            yield files_of(folder)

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
