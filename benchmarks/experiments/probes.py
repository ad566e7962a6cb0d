"""How well an encoder aligns the languages, at each of MASP's three levels."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from parser.masp.dataset import Dataset
from parser.masp.examples import Dictionary, Example
from parser.masp.features import PAIR_THRESHOLD, Vocabulary
from parser.masp.grammar import Grammar
from parser.masp.network import Network, pair_cosines


def _percent(outcomes: Tensor) -> float:
    return 100 * float(outcomes.float().mean())


def probe(summed: Tensor, language: Tensor) -> float:
    """A new linear judge, fitted on half of the questions and scored on the rest. It finds what the old one missed."""
    points, half = functional.pad(summed / summed.std(), (0, 1), value=1), len(summed) // 2
    seen, signs = points[:half], 2.0 * language[:half] - 1
    weights = torch.linalg.solve(seen.T @ seen + 10 * torch.eye(points.shape[1]), seen.T @ signs)
    return _percent((points[half:] @ weights > 0) == language[half:])


@torch.no_grad()
def measured(network: Network, vocabulary: Vocabulary, pairs: Sequence[Example], words: Dictionary) -> dict[str, float]:
    """In percent. The cosines are multiplied by 100."""
    (batch,) = Dataset(pairs, vocabulary, Grammar.induce([]), words, len(pairs)).batches(0)
    network.eval()
    memory, final = network.encoder(batch.words, batch.features, batch.language, batch.present)
    network.train()
    translated, random = pair_cosines(final, batch.pairs)
    known = torch.unique(torch.cat([batch.english, batch.chinese], 1), dim=0)
    english, chinese = known[:, :1], known[:, 1:]
    return {
        "discriminator": _percent(network.languages(memory).argmax(1) == batch.language),
        "probe": probe(memory.sum(1), batch.language),
        "translated words": 100 * (1 - float(network.word_loss(english, chinese))),
        "random words": 100 * (1 - float(network.word_loss(english, chinese.roll(len(known) // 2, 0)))),
        **{
            f"pairs at {cosine}": _percent(torch.cat([translated > cosine, random <= cosine]))
            for cosine in (0, PAIR_THRESHOLD)
        },
    }
