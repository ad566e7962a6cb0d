"""Published word vectors, loaded with gensim and cut down to the table that the parser reads."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from tqdm import tqdm

from graphdb.russian.words import fold, is_russian, parses
from parser.vectors import SCALE, Vectors

MOST_READ = 300_000


def read(path: Path) -> KeyedVectors:
    """A word2vec file (text, or binary if named .bin), a fastText model (.ftz or .fasttext), or navec (.tar)."""
    if path.suffix == ".tar":
        from navec import Navec

        navec = Navec.load(path)
        order = np.argsort(-np.array(navec.vocab.counts), kind="stable")
        keyed = KeyedVectors(navec.pq.dim)
        keyed.add_vectors([navec.vocab.words[row] for row in order], navec.pq.unpack()[order])
        return keyed
    if path.suffix in (".ftz", ".fasttext"):
        return load_facebook_vectors(str(path))
    return KeyedVectors.load_word2vec_format(str(path), binary=path.suffix == ".bin", limit=MOST_READ)


def prune(keyed: KeyedVectors, size: int = 50_000, width: int = 192) -> Vectors:
    """One vector a lemma, the mean of its forms', for the commonest lemmas, on the main axes.

    The parser is told a word's form by its tags, so a rare form gains from its lemma's common ones.
    """
    forms: dict[str, list[int]] = defaultdict(list)
    weights: dict[str, float] = defaultdict(float)
    for rank, key in enumerate(tqdm(keyed.index_to_key[:MOST_READ], desc="lemmas")):
        word = key.partition("_")[0]  # RusVectores appends the part of speech
        if is_russian(word):
            reading = parses(word)[0]
            lemma = fold(reading.normal_form)
            forms[lemma].append(rank)
            # News is full of names, which a storeroom has little use for.
            weights[lemma] += (0.1 if {"Surn", "Geox", "Name", "Orgn"} & reading.tag.grammemes else 1) / (rank + 10)
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:size]
    means = np.stack(
        [np.average(keyed.vectors[forms[lemma]], 0, (np.array(forms[lemma]) + 10.0) ** -0.5) for lemma in kept]
    )
    means -= means.mean(0)
    _, axes = np.linalg.eigh(means.T @ means)
    reduced = means @ axes[:, ::-1][:, :width]
    reduced *= np.sqrt(reduced.shape[1]) / np.maximum(np.linalg.norm(reduced, axis=1, keepdims=True), 1e-9)
    matrix = np.clip(np.round(reduced * SCALE), -127, 127).astype(np.int8)
    return Vectors({lemma: row for row, lemma in enumerate(kept, 1)}, np.vstack([np.zeros_like(matrix[:1]), matrix]))
