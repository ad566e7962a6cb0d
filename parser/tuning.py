"""What fine-tuning either parser on a team's sentences has in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from parser.training import Batches, Objective, Schedule, fit

B = TypeVar("B")
N = TypeVar("N", bound=nn.Module)
SEED = 1_000_000
"""Far from those that training uses, so that the generated sentences are new to the model."""


@dataclass(frozen=True)
class Effort:
    """The sizes are fixed, so a run takes about as long with a thousand sentences as with ten."""

    general: int = 12_000
    """Generated sentences, which keep what the model knew."""
    variants: int = 8_000
    """Made of the team's sentences, in all."""
    most_variants: int = 300
    """Of one sentence."""
    checked: int = 1_500
    """Generated sentences from held-out frames, for the comparison before and after."""
    learning_rate: float = 4e-4
    word_rate: float = 30.0
    """How many times faster the vectors of words move than the rest."""
    holding: float = 1.0
    """The weight of keeping to the old answers, against learning the new ones."""
    batch_size: int = 64
    seed: int = 0

    @property
    def schedule(self) -> Schedule:
        return Schedule(epochs=1, learning_rate=self.learning_rate, weight_decay=0, checks=1, seed=self.seed)

    def each(self, sentences: int) -> int:
        return max(1, min(self.most_variants, self.variants // max(sentences, 1)))


class Tuner(Protocol):
    def usable(self, row: Row) -> bool:
        """Whether the parser could write the row's meaning at all."""

    def tune(self, rows: Sequence[Row], folder: Path) -> None:
        """Leave in the folder a model that was trained further from the base one."""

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
def quickened(embedding: nn.Embedding, rows: Iterable[int], rate: float) -> Iterator[None]:
    """The team's words must travel far, while other words stay and the rest of the network hardly moves."""
    rates = torch.zeros(len(embedding.weight), 1)
    rates[list(rows)] = rate
    parametrize.register_parametrization(embedding, "weight", _Shifted(embedding.weight.detach().clone(), rates))
    yield
    parametrize.remove_parametrizations(embedding, "weight")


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


def tune(
    network: N,
    learning: Callable[[N, B], tuple[Tensor, int, int]],
    scores: Callable[[N, B], Tensor],
    data: Paired[B],
    check: Paired[B],
    effort: Effort,
    folder: Path,
) -> None:
    """Learn the team's sentences, and on general ones keep to the scores that the network gave before.

    Training on the general sentences' own programs shakes the network far more than holding it to its old answers does.
    """
    teacher = deepcopy(network).eval()

    def loss(pair: tuple[B, B]) -> tuple[Tensor, int, int]:
        total, right, size = learning(network, pair[0])
        with torch.no_grad():
            before = scores(teacher, pair[1]).log_softmax(1)
        drift = nn.functional.kl_div(scores(network, pair[1]).log_softmax(1), before, reduction="sum", log_target=True)
        return total + effort.holding * drift / effort.batch_size, right, size

    fit(Objective(network, loss, {}), data, check, effort.schedule, folder)
