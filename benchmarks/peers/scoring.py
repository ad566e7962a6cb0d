"""Errors in command and slots, counted alike for Zavhoz and its peers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.peers.cases import Case
from benchmarks.peers.meaning import Meaning, meaning_of
from graphdb.graph import Graph
from graphdb.program import Program
from parser.russian import runtime

_RESAMPLES = 2_000


@dataclass(frozen=True, slots=True)
class Score:
    command: float
    """The share of sentences whose command is wrong."""
    wrong: list[bool]
    """For each sentence, whether its command or any slot is."""

    @property
    def errors(self) -> float:
        return sum(self.wrong) / len(self.wrong)


def score(cases: Sequence[Case], found: Sequence[Meaning]) -> Score:
    pairs = [(meaning_of(case.example.program), meaning) for case, meaning in zip(cases, found, strict=True)]
    command = sum(wanted.command != meaning.command for wanted, meaning in pairs) / len(pairs)
    return Score(command, [wanted != meaning for wanted, meaning in pairs])


def ours(cases: Sequence[Case], with_names: bool) -> list[Meaning]:
    """The shipped parser's first choice, with no reranking. Without names it sees an empty database."""
    parser, empty, found = runtime.load(), Graph(), []
    for case in cases:
        example = case.example
        hypotheses = parser.parse(
            example.text, example.world.graph if with_names else empty, example.previous
        ).hypotheses
        found.append(meaning_of(hypotheses[0].output if hypotheses else Program()))
    return found


def ratio(frames: Sequence[str], own: Score, rival: Score) -> tuple[float, float, float]:
    """Of errors, with a 95% interval. Sentences of one frame fail together, so it is frames that are resampled."""
    _, frame = np.unique(frames, return_inverse=True)
    errors = np.stack([np.bincount(frame, own.wrong), np.bincount(frame, rival.wrong)], axis=1)
    totals = errors[np.random.default_rng(0).integers(len(errors), size=(_RESAMPLES, len(errors)))].sum(axis=1)
    low, high = np.percentile(totals[:, 0] / np.maximum(totals[:, 1], 1), [2.5, 97.5])
    return sum(own.wrong) / max(sum(rival.wrong), 1), float(low), float(high)
