"""A model folder, run by onnxruntime: an encoder, one step of a decoder, and their description."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import onnxruntime
from numpy.typing import NDArray

from graphdb.errors import ZavhozError

ENCODER, STEP, DESCRIPTION = "encoder.onnx", "step.onnx", "model.json"
Arrays = Mapping[str, NDArray[Any]]
Files = tuple[bytes, ...]
"""The contents of a model's description, encoder and step."""


def files_of(folder: Path) -> Files:
    return tuple((folder / name).read_bytes() for name in (DESCRIPTION, ENCODER, STEP))


def version_of(description: Mapping[str, Any]) -> str:
    return f"{description['checksums'][1]:08x}"


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # onnxruntime's errors share no base class of their own
        raise ZavhozError(f"модель в {folder} не читается: {error}") from error


class _Graph:
    def __init__(self, content: bytes | Path) -> None:
        options = onnxruntime.SessionOptions()
        # The products are too small to gain from threads.
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(content, options)
        # The exporter drops the inputs that an ablated network does not read.
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self.outputs = [entry.name for entry in self._session.get_outputs()]

    def __call__(self, inputs: Arrays) -> list[NDArray[Any]]:
        return list(self._session.run(self.outputs, {name: inputs[name] for name in self._inputs}))


class Model:
    def __init__(self, folder: Path, tuned: Files | None = None) -> None:
        """`tuned` is a model that was trained further from the folder's, and takes its place."""
        description, *contents = tuned or files_of(folder)
        self.description = json.loads(description)
        if tuned and self.description["base"] != version_of(json.loads((folder / DESCRIPTION).read_bytes())):
            raise ValueError("она дообучена от другой модели")
        # Damaged weights would still load, and give wrong programs.
        if [crc32(content) for content in contents] != self.description["checksums"]:
            raise ValueError("файл весов повреждён")
        # A session that is given bytes keeps them beside its own copy.
        sources: Sequence[bytes | Path] = contents if tuned else [folder / ENCODER, folder / STEP]
        self._encoder, self.step = map(_Graph, sources)
        self.version = version_of(self.description)

    def encode(self, inputs: Arrays) -> dict[str, NDArray[Any]]:
        return dict(zip(self._encoder.outputs, self._encoder(inputs), strict=True))
