"""Each word's state in a frozen all-MiniLM-L6-v2, for MASP's encoder to read beside its own vectors."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tqdm import tqdm

from benchmarks.experiments.runs import fingerprint

MODEL = "Xenova/all-MiniLM-L6-v2"
"""The ONNX export of sentence-transformers/all-MiniLM-L6-v2."""


def _pieces(word: str, numbers: Mapping[str, int], prefix: str = "") -> list[int]:
    """WordPiece: the longest known piece first."""
    for end in range(len(word), 0, -1):
        if prefix + word[:end] in numbers:
            return [numbers[prefix + word[:end]], *_pieces(word[end:], numbers, "##")]
    return [numbers["[UNK]"]] * bool(word)


def _computed(sentences: Sequence[Sequence[str]]) -> NDArray[np.float16]:
    numbers = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    found = []
    for words in tqdm(sentences, "MiniLM", mininterval=2):
        cut = [[n for part in re.findall(r"\w+|\S", word.lower()) for n in _pieces(part, numbers)] for word in words]
        ids = np.array([[numbers["[CLS]"], *chain(*cut), numbers["[SEP]"]]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        hidden = session.run(None, inputs)[0][0, 1:]
        found += [part.mean(0) for part in np.split(hidden, np.cumsum([len(pieces) for pieces in cut]))[:-1]]
    return np.array(found, np.float16)


def states(sentences: Sequence[Sequence[str]], folder: Path) -> list[NDArray[np.float16]]:
    """[words, 384] for each sentence: the mean over a word's pieces. They are computed once, and kept in the folder."""
    path = folder / f"minilm-{fingerprint(sentences)}.npy"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.save(draft := path.with_suffix(".part.npy"), _computed(sentences))
        draft.replace(path)
    return np.split(np.load(path, allow_pickle=False), np.cumsum([len(words) for words in sentences])[:-1])
