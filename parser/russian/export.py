"""The network as two int8 ONNX graphs: the encoder, and one step of the decoder."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from parser import weights
from parser.exporting import write_description, write_graph
from parser.model import ENCODER, STEP
from parser.russian.features import GRAMS, MOST_PROPERTIES, PROPERTY_FEATURES, SETTING_FEATURES, WORD_FEATURES
from parser.russian.network import Network
from parser.russian.runtime import VECTORS
from parser.vectors import Vectors


class _Encode(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, vectors: Tensor, grams: Tensor, features: Tensor, setting: Tensor, offered: Tensor
    ) -> tuple[Tensor, ...]:
        encoded = self.network.encode(vectors, grams, features, setting, torch.ones(1), offered)
        return *encoded, self.network.fixed_candidates()


class _Step(_Encode):
    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        state, token, clock, copied, cursor, memory, copyable, summary, fixed = inputs
        vector = torch.cat([fixed, copyable[0]])[token, : self.network.config.token_size]
        state = self.network.advance(state, vector, clock, summary)
        return state, self.network.choose(state, fixed, memory, copyable, copied, cursor)[0]


def export(network: Network, vectors: Vectors, description: dict[str, Any], folder: Path) -> None:
    network.eval()
    words, beam, width = 5, 2, vectors.matrix.shape[1]
    sentence = {
        "vectors": torch.zeros(1, words, width),
        "grams": torch.zeros(1, words, GRAMS, dtype=torch.long),
        "features": torch.zeros(1, words, WORD_FEATURES),
        "setting": torch.zeros(1, words, SETTING_FEATURES),
    }
    inputs = sentence | {"offered": torch.zeros(1, MOST_PROPERTIES, width + PROPERTY_FEATURES)}
    names = ["memory", "copyable", "summary", "fixed"]
    encoded_axes = {"memory": {1: "words"}, "copyable": {1: "copyable"}}
    write_graph(
        _Encode(network).eval(),
        inputs,
        names,
        {name: {1: "words"} for name in sentence} | encoded_axes,
        folder / ENCODER,
    )

    with torch.no_grad():
        encoded = dict(zip(names, _Encode(network)(*inputs.values()), strict=True))
    hypotheses = {
        "state": encoded["summary"].repeat(beam, 1),
        "token": torch.zeros(beam, dtype=torch.long),
        "clock": torch.zeros(beam, dtype=torch.long),
        "copied": torch.zeros(beam, words),
        "cursor": torch.zeros(beam),
    }
    axes = {name: {0: "beam"} for name in hypotheses} | {"copied": {0: "beam", 1: "words"}} | encoded_axes
    axes |= {"next": {0: "beam"}, "scores": {0: "beam", 1: "candidates"}}
    write_graph(_Step(network).eval(), hypotheses | encoded, ["next", "scores"], axes, folder / STEP)
    weights.save(network, folder)
    vectors.save(folder / VECTORS)
    write_description(description, folder)
