"""The network as two ONNX graphs: the encoder, and one step of the decoder."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from parser import weights
from parser.exporting import write_description, write_graph
from parser.masp.network import Network
from parser.model import ENCODER, STEP


class _Encode(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        memory, final = self.network.encoder(*inputs)
        return memory, final, *self.network.decoder.prepare(memory, final)


class _Step(_Encode):
    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        state, action, actions, *fixed = inputs
        state, scores = self.network.decoder(state, actions[0][action][:, None], *fixed)
        return state, scores[:, 0]


def export(network: Network, description: dict[str, Any], folder: Path) -> None:
    network.eval()
    words, beam, by_word = 5, 2, {1: "words"}
    question = {
        "words": torch.zeros(1, words, dtype=torch.long),
        "features": torch.zeros(1, words, network.encoder.features.in_features),
        "language": torch.zeros(1, dtype=torch.long),
        "present": torch.ones(1, words),
    }
    names = ["memory", "final", "actions", "keys", "start"]
    axes = dict.fromkeys(("memory", "keys", "present"), by_word) | {"actions": {1: "actions"}}
    write_graph(
        _Encode(network).eval(), question, names, axes | dict.fromkeys(("words", "features"), by_word), folder / ENCODER
    )

    with torch.no_grad():
        encoded = dict(zip(names, _Encode(network)(*question.values()), strict=True))
    inputs = {
        "state": encoded["start"].repeat(beam, 1),
        "action": torch.zeros(beam, dtype=torch.long),
        **{name: encoded[name] for name in ("actions", "memory", "keys")},
        "present": question["present"],
        "spelt": torch.zeros(1, words, len(network.decoder.tokens)),
    }
    axes |= {name: {0: "beam"} for name in ("state", "action", "next")} | {
        "spelt": by_word,
        "scores": {0: "beam", 1: "actions"},
    }
    write_graph(_Step(network).eval(), inputs, ["next", "scores"], axes, folder / STEP)
    weights.save(network, folder)
    write_description(description, folder)
