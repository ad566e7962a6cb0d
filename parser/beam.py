"""Beam search under the grammar."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Output = TypeVar("Output", covariant=True)
WIDTH = 5
FLOOR = 0.002
_IMPOSSIBLE = np.float32(-1e9)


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
    states, tokens, probabilities = [first], [0], np.ones(1)
    finished: list[Hypothesis[Output]] = []
    best = 0.0
    for _ in range(longest):
        memory, scores = step(memory, tokens, states)
        allowed = np.array([state.allowed() for state in states])
        if filtered:
            scores = np.where(allowed, scores, _IMPOSSIBLE)
        weights = np.exp(scores - np.maximum.reduce(scores, 1, keepdims=True))
        joint = (weights * allowed * (probabilities / np.add.reduce(weights, 1))[:, None]).ravel()
        (chosen,) = (joint > FLOOR * max(joint[joint.argmax()], best)).nonzero()
        parents, tokens, alive, kept = [], [], [], []
        branches = sorted(zip(joint[chosen].tolist(), chosen.tolist(), strict=True), key=itemgetter(0), reverse=True)
        for probability, index in branches[:WIDTH]:
            parent, token = divmod(index, scores.shape[1])
            state = states[parent].after(token)
            if state.finished:
                finished.append(Hypothesis(state.output, probability, state.copied))
                best = max(best, probability)
            else:
                parents.append(parent)
                tokens.append(token)
                alive.append(state)
                kept.append(probability)
        if not alive:
            break
        states, memory, probabilities = alive, memory.take(parents, 0), np.array(kept)
    return sorted(finished, key=lambda done: -done.probability)[:WIDTH]
