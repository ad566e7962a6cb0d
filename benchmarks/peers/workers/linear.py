"""A logistic regression picks the intent, and a CRF that is told of it tags the words. Neither is kept as a pickle."""

import re
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer  # type: ignore[import-not-found]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found]
from sklearn.multiclass import OneVsRestClassifier  # type: ignore[import-not-found]
from sklearn_crfsuite import CRF  # type: ignore[import-not-found]

from benchmarks.peers.workers.serving import Json, Parse, serve

_INTENTS, _SLOTS = "intents.npz", "slots.crfsuite"
_OUTSIDE = "O"


def _shapes(words: list[str]) -> list[str]:
    return [re.sub(r"\d+", "9", word) for word in words]


def _sentence_features(case: Json) -> list[str]:
    lemmas = ["<", *_shapes(case["lemmas"]), ">"]
    features = [f"previous {case['previous']}", *(f"pair {a} {b}" for a, b in pairwise(lemmas))]
    for at, word in enumerate(_shapes(case["words"])):
        marked, stored = f"<{word}>", case["stored"][at]
        features += [f"word {word}", f"lemma {lemmas[at + 1]}", f"after {lemmas[at]} {stored}"]
        features += [f"tag {tag}" for tag in case["tags"][at]] + [f"stored {mark}" for mark in stored]
        features += [f"tags {case['tags'][at]} {stored}"]
        features += [marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1)]
    return features


def _word_features(case: Json, intent: str) -> list[list[str]]:
    words, lemmas, command = _shapes(case["words"]), _shapes(case["lemmas"]), intent.partition("+")[0]
    rows = []
    for at, word in enumerate(words):
        row = [f"intent {intent}", f"command {command}", f"start {word[:3]}", f"end {word[-3:]}", f"end {word[-2:]}"]
        row += [f"{command} {lemmas[at]}", f"{command} after {words[at - 1] if at else ''}"]
        row += [f"{command} stored {case['stored'][at]}", f"{command} tags {case['tags'][at][:1]}"]
        for step in range(-2, 3):
            if not 0 <= (near := at + step) < len(words):
                row.append(f"{step} edge")
                continue
            row.append(f"{step} lemma {lemmas[near]}")
            if abs(step) < 2:
                row += [f"{step} word {words[near]}", f"{step} stored {case['stored'][near]}"]
                row += [f"{step} tag {tag}" for tag in case["tags"][near]]
        rows.append(row)
    return rows


def _labels(case: Json) -> list[str]:
    """A slot comes once a sentence, so its first word needs no label of its own."""
    labels = [_OUTSIDE] * len(case["words"])
    for slot, start, stop in case["spans"]:
        labels[start:stop] = [slot] * (stop - start)
    return labels


def train(folder: Path, task: Json) -> None:
    cases = task["cases"]
    vectorizer = TfidfVectorizer(analyzer=_sentence_features, sublinear_tf=True, min_df=2)
    regression = OneVsRestClassifier(LogisticRegression(solver="liblinear", dual=True, C=50, tol=0.1, random_state=0))
    regression.fit(vectorizer.fit_transform(cases), [case["intent"] for case in cases])
    np.savez(
        folder / _INTENTS,
        features=vectorizer.get_feature_names_out().astype(str),
        idf=vectorizer.idf_,
        intents=regression.classes_,
        weights=np.stack([each.coef_[0].astype(np.float32) for each in regression.estimators_], axis=1),
        biases=np.array([each.intercept_[0] for each in regression.estimators_]),
    )
    tagger = CRF(
        algorithm="l2sgd", c2=0.3, max_iterations=task["epochs"], all_possible_transitions=True,
        model_filename=str(folder / _SLOTS),
    )  # fmt: skip
    tagger.fit((_word_features(case, case["intent"]) for case in cases), map(_labels, cases))


def load(folder: Path) -> Parse:
    with np.load(folder / _INTENTS, allow_pickle=False) as arrays:
        kept = dict(arrays)
    vectorizer = TfidfVectorizer(
        analyzer=_sentence_features, sublinear_tf=True, vocabulary=kept["features"].tolist(), dtype=np.float32
    )
    vectorizer.idf_ = kept["idf"]
    tagger = CRF(model_filename=str(folder / _SLOTS))

    def parse(request: Json) -> Json:
        scores = vectorizer.transform([request]) @ kept["weights"] + kept["biases"]
        intent = str(kept["intents"][scores.argmax()])
        spans, start = [], 0
        for label, run in groupby(tagger.predict_single(_word_features(request, intent))):
            stop = start + len(list(run))
            if label != _OUTSIDE:
                spans.append((label, start, stop))
            start = stop
        return {"intent": intent, "spans": spans}

    return parse


if __name__ == "__main__":
    serve(train, load)
