"""Beam search under the grammar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from graphdb.program import Program
from parser.grammar import State

Floats = NDArray[np.float32]
Step = Callable[[Floats, Sequence[int], Sequence[State]], tuple[Floats, Floats]]
"""From the network's states, the tokens just written and the grammar's states, to new states and candidates' scores."""


@dataclass(frozen=True, slots=True)
class Hypothesis:
    program: Program
    probability: float
    copied: frozenset[int]
    """The positions of the words that the program took from the sentence."""


def search(step: Step, memory: Floats, first: State, width: int, floor: float, filtered: bool) -> list[Hypothesis]:
    """The likeliest programs, best first.

    A branch less likely than `floor` times the best is dropped, so a sure parse costs what a greedy one does.
    Without `filtered`, ill-formed tokens take their share of the probability before they are dropped.
    """
    states, tokens, probabilities = [first], [0], np.ones(1)
    finished: list[Hypothesis] = []
    for _ in range(12 + 6 * len(first.source.words)):
        memory, scores = step(memory, tokens, states)
        allowed = np.stack([state.allowed() for state in states])
        if filtered:
            scores = np.where(allowed, scores, -np.inf)
        weights = np.exp(scores - scores.max(1, keepdims=True))
        joint = (weights * allowed * (probabilities / weights.sum(1))[:, None]).ravel()
        cutoff = floor * max([joint.max(), *(done.probability for done in finished)])
        chosen = np.flatnonzero(joint > cutoff)
        parents, tokens, alive, kept = [], [], [], []
        for index in sorted(chosen.tolist(), key=lambda index: -joint[index])[:width]:
            parent, token = divmod(index, scores.shape[1])
            state = states[parent].after(token)
            if state.finished:
                finished.append(Hypothesis(state.program, float(joint[index]), state.copied))
            else:
                parents.append(parent)
                tokens.append(token)
                alive.append(state)
                kept.append(index)
        if not alive:
            break
        states, memory, probabilities = alive, memory[parents], joint[kept]
    return sorted(finished, key=lambda done: -done.probability)[:width]
