"""What fine-tuning either parser on a team's sentences has in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from parser.model import Files
from parser.rows import Row
from parser.training import Batches, Schedule

B = TypeVar("B")
SEED = 1_000_000
"""Far from those that training uses, so that the generated sentences are new to the model."""
_COMMON = 20
_STRENGTHS = (1.0, 0.85, 0.7)


@dataclass(frozen=True)
class Effort:
    """The sizes are fixed, so a run takes about as long with a thousand sentences as with ten."""

    general: int = 9_000
    """Generated sentences, which keep what the model knew."""
    variants: int = 7_000
    """Made of the team's sentences, in all."""
    most_variants: int = 300
    """Of one sentence."""
    checked: int = 1_500
    """Generated sentences from held-out frames, for the comparison before and after."""
    learning_rate: float = 2e-4
    word_rate: float = 150.0
    """How many times faster the vectors of words move than the rest."""
    holding: float = 2.5
    """The weight of keeping to the old answers, against learning the new ones."""
    batch_size: int = 48
    seed: int = 0

    @property
    def schedule(self) -> Schedule:
        return Schedule(epochs=1, learning_rate=self.learning_rate, weight_decay=0, checks=1, seed=self.seed)

    def each(self, sentences: int) -> int:
        return max(1, min(self.most_variants, self.variants // max(sentences, 1)))


class Tuner(Protocol):
    def usable(self, row: Row) -> bool:
        """Whether the parser could write the row's meaning at all."""

    def tune(self, rows: Sequence[Row], folder: Path) -> Iterator[Files]:
        """Models trained further from the base one, each more cautious than the last. The folder is for scratch."""

    def load(self, files: Files | None) -> Any:
        """A parser from these files, or the base one."""

    def right(self, parser: Any, rows: Sequence[Row]) -> list[bool]: ...

    def general(self, parser: Any) -> list[bool]:
        """On the same generated sentences each time."""


class _Shifted(nn.Module):
    def __init__(self, table: Tensor, rate: Tensor) -> None:
        super().__init__()
        self.table, self.rate = table, rate

    def forward(self, shift: Tensor) -> Tensor:
        return self.table + self.rate * shift

    def right_inverse(self, _: Tensor) -> Tensor:
        return torch.zeros_like(self.table)


@contextmanager
def quickened(embedding: nn.Embedding, own: Iterable[int], general: Iterable[int], rate: float) -> Iterator[None]:
    """The team's words must travel far, while other words stay and the rest of the network hardly moves.

    `own` are the rows that the team's words read. Each is slowed by how often it occurs in `general`.
    """
    rates, uses = torch.zeros(len(embedding.weight), 1), Counter(general)
    for row in own:
        rates[row] = rate / (1 + uses[row] / _COMMON)
    parametrize.register_parametrization(embedding, "weight", _Shifted(embedding.weight.detach().clone(), rates))
    yield
    parametrize.remove_parametrizations(embedding, "weight")


def eased(network: nn.Module, base: nn.Module) -> Iterator[None]:
    """Leave the network as it was trained, and then each time a little nearer to the base, where it forgets less."""
    trained, start = deepcopy(network.state_dict()), base.state_dict()
    for share in _STRENGTHS:
        network.load_state_dict({name: start[name].lerp(tensor, share) for name, tensor in trained.items()})
        yield


@dataclass(frozen=True)
class Paired(Generic[B]):
    """Each step takes a batch of the team's sentences and one of general sentences."""

    own: Batches[B]
    general: Batches[B]

    def __len__(self) -> int:
        return max(len(self.own), len(self.general))

    def batches(self, epoch: int, skip: int = 0) -> Iterator[tuple[B, B]]:
        own, general = (chain.from_iterable(map(part.batches, count(epoch))) for part in (self.own, self.general))
        return islice(zip(own, general, strict=True), skip, len(self))
