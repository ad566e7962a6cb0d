"""A network's weights in a model folder, as int8, so that an installed Zavhoz can go on training from them."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn

from parser.model import reading

WEIGHTS = "weights.safetensors"
_SCALE = "/scale"


def save(network: nn.Module, folder: Path) -> None:
    tensors = {}
    for name, tensor in network.state_dict().items():
        tensors[name] = tensor.contiguous()
        if tensor.dim() == 2:
            scale = tensors[name + _SCALE] = tensor.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name] = (tensor / scale).round().to(torch.int8).contiguous()
    save_file(tensors, folder / WEIGHTS)


def load(network: nn.Module, folder: Path) -> None:
    with reading(folder):
        tensors = load_file(folder / WEIGHTS)
        network.load_state_dict({name: tensors[name] * tensors.get(name + _SCALE, 1) for name in network.state_dict()})
