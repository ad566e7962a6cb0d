"""The table of pretrained word vectors that a model reads. It does not change in training, so it has its own file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SCALE = 40.0
"""Stored bytes are components, of variance about 1, times this."""


@dataclass(frozen=True)
class Vectors:
    rows: dict[str, int]
    matrix: NDArray[np.int8]
    """Row 0 is zeros, for unknown words."""

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        with np.load(path, allow_pickle=False) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            return cls({word: row for row, word in enumerate(words, 1)}, arrays["matrix"])

    def save(self, path: Path) -> None:
        np.savez(path, words=np.frombuffer("\n".join(self.rows).encode(), np.uint8), matrix=self.matrix)

    def take(self, rows: NDArray[np.integer]) -> NDArray[np.float32]:
        return np.asarray(self.matrix[rows] * np.float32(1 / SCALE))
