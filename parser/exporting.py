"""Writing a model folder: torch modules as int8 ONNX graphs, and their description."""

import json
import logging
import tempfile
import warnings
from pathlib import Path
from typing import Any
from zlib import crc32

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from parser.model import DESCRIPTION, ENCODER, STEP


def write_graph(
    module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: dict[str, Any], path: Path
) -> None:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact = Path(folder) / path.name
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # it advises a preprocessing step that changes nothing here
        quantize_dynamic(exact, path, ["MatMul", "LSTM", "Gather"], per_channel=True, reduce_range=True)
        logging.disable(logging.NOTSET)


def write_description(description: dict[str, Any], folder: Path) -> None:
    description = description | {"checksums": [crc32((folder / name).read_bytes()) for name in (ENCODER, STEP)]}
    (folder / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False, indent=0), encoding="utf-8")
