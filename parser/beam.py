"""Beam search under the grammar."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, log
from operator import itemgetter
from typing import Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Output = TypeVar("Output", covariant=True)
WIDTH = 5
FLOOR = 0.002
_LOG_FLOOR = log(FLOOR)


class Draft(Protocol[Output]):
    """An output in the making, as a grammar keeps it."""

    def allowed(self) -> NDArray[np.bool_]: ...
    def after(self, token: int) -> Self: ...
    @property
    def finished(self) -> bool: ...
    @property
    def output(self) -> Output: ...
    @property
    def copied(self) -> frozenset[int]: ...


@dataclass(frozen=True, slots=True)
class Hypothesis(Generic[Output]):
    output: Output
    probability: float
    copied: frozenset[int]
    """The positions of the words that it took from the sentence."""


def search(
    step: Callable[..., tuple[Floats, Floats]],
    memory: Floats,
    first: Draft[Output],
    longest: int,
    filtered: bool = True,
) -> list[Hypothesis[Output]]:
    """The likeliest outputs, best first.

    `step` takes the network's states, the tokens just written and the drafts, and gives new states and log scores.
    A branch less likely than FLOOR times the best is dropped, so a sure parse costs what a greedy one does.
    Without `filtered`, ill-formed tokens take their share of the probability before they are dropped.
    """
    states, tokens, probabilities = [first], [0], [1.0]
    finished: list[Hypothesis[Output]] = []
    best = 0.0
    for _ in range(longest):
        memory, scores = step(memory, tokens, states)
        branches = [
            (probabilities[parent] * share, parent, token)
            for parent, state in enumerate(states)
            for token, share in _shares(scores[parent], state.allowed(), filtered)
        ]
        branches.sort(key=itemgetter(0), reverse=True)
        cutoff = FLOOR * max(branches[0][0] if branches else 0.0, best)
        parents, tokens, alive, probabilities = [], [], [], []
        for probability, parent, token in branches[:WIDTH]:
            if probability <= cutoff:
                break
            state = states[parent].after(token)
            if state.finished:
                finished.append(Hypothesis(state.output, probability, state.copied))
                best = max(best, probability)
            else:
                parents.append(parent)
                tokens.append(token)
                alive.append(state)
                probabilities.append(probability)
        if not alive:
            break
        states, memory = alive, memory.take(parents, 0)
    return sorted(finished, key=lambda done: -done.probability)[:WIDTH]


def _shares(scores: Floats, allowed: NDArray[np.bool_], filtered: bool) -> list[tuple[int, float]]:
    """The allowed tokens that could pass the floor, with their probabilities. They are few, so lists beat arrays."""
    (tokens,) = allowed.nonzero()
    own = scores[tokens].tolist()
    if not own:
        return []
    rivals = own if filtered else scores.tolist()
    top, lowest = max(rivals), max(own) + _LOG_FLOOR
    total = sum([exp(score - top) for score in rivals])
    return [
        (token, exp(score - top) / total) for token, score in zip(tokens.tolist(), own, strict=True) if score > lowest
    ]
