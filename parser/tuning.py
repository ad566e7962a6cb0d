"""What fine-tuning either parser on a team's sentences has in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from parser.model import Files
from parser.rows import Row
from parser.training import Schedule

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
    def __init__(self, table: Tensor, rate: float) -> None:
        super().__init__()
        self.table, self.rate = table, rate

    def forward(self, shift: Tensor) -> Tensor:
        return self.table + self.rate * shift

    def right_inverse(self, _: Tensor) -> Tensor:
        return torch.zeros_like(self.table)


@contextmanager
def quickened(embedding: nn.Embedding, rate: float) -> Iterator[None]:
    """A new word must travel far, while the rest of the network should hardly move."""
    parametrize.register_parametrization(embedding, "weight", _Shifted(embedding.weight.detach().clone(), rate))
    yield
    parametrize.remove_parametrizations(embedding, "weight")
