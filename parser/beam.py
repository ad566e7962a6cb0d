"""Beam search under the grammar."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Output = TypeVar("Output", covariant=True)
WIDTH = 5
FLOOR = 0.002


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
    for _ in range(longest):
        memory, scores = step(memory, tokens, states)
        allowed = np.stack([state.allowed() for state in states])
        if filtered:
            scores = np.where(allowed, scores, np.float32(-1e9))
        weights = np.exp(scores - scores.max(1, keepdims=True))
        joint = (weights * allowed * (probabilities / weights.sum(1))[:, None]).ravel()
        cutoff = FLOOR * max([joint.max(), *(done.probability for done in finished)])
        chosen = np.flatnonzero(joint > cutoff)
        parents, tokens, alive, kept = [], [], [], []
        for index in sorted(chosen.tolist(), key=lambda index: -joint[index])[:WIDTH]:
            parent, token = divmod(index, scores.shape[1])
            state = states[parent].after(token)
            if state.finished:
                finished.append(Hypothesis(state.output, float(joint[index]), state.copied))
            else:
                parents.append(parent)
                tokens.append(token)
                alive.append(state)
                kept.append(index)
        if not alive:
            break
        states, memory, probabilities = alive, memory[parents], joint[kept]
    return sorted(finished, key=lambda done: -done.probability)[:WIDTH]
