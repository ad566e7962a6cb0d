"""Rasa 3.6: its suggested pipeline for a language without pretrained vectors, with DIET at its default size."""

import asyncio
import logging
import re
from pathlib import Path

import structlog  # type: ignore[import-not-found]
from rasa.core.agent import Agent  # type: ignore[import-not-found]
from rasa.model_training import train_nlu  # type: ignore[import-not-found]

from benchmarks.peers.workers.serving import Json, Parse, places, serve, words_between, write

_MODEL = "diet"


def _config(epochs: int) -> Json:
    # A short run needs many steps, so batches stay small; and rare features would take most of each step's time.
    diet = {"epochs": epochs, "batch_size": 32, "batch_strategy": "sequence", "constrain_similarities": True}
    pipeline = [
        {"name": "WhitespaceTokenizer"},
        {"name": "LexicalSyntacticFeaturizer"},
        {"name": "CountVectorsFeaturizer", "max_features": 3_000},
        {
            "name": "CountVectorsFeaturizer",
            "analyzer": "char_wb",
            "min_ngram": 1,
            "max_ngram": 4,
            "max_features": 8_000,
        },
        {"name": "DIETClassifier", "random_seed": 1, **diet},
    ]
    return {"recipe": "default.v1", "language": "ru", "pipeline": pipeline}


def _words(request: Json) -> list[str]:
    """The previous turn goes first, as a word. Marks become words too, or the tokenizer would drop «?»."""
    words = [re.sub(r"\W$", lambda mark: f"u{ord(mark[0])}", word) for word in request["words"]]
    return [f"_{request['previous'].replace('.', '_')}", *words]


def _example(case: Json) -> Json:
    words = _words(case)
    text, bounds = " ".join(words), places(words)[1:]
    spans = [(slot, bounds[start][0], bounds[stop - 1][1]) for slot, start, stop in case["spans"]]
    entities = [{"entity": slot, "start": start, "end": end, "value": text[start:end]} for slot, start, end in spans]
    return {"text": text, "intent": case["intent"], "entities": entities}


def train(folder: Path, task: Json) -> None:
    config, data = folder / "config.yml", folder / "examples.json"
    write(config, _config(task["epochs"]))
    write(data, {"rasa_nlu_data": {"common_examples": [_example(case) for case in task["cases"]]}})
    train_nlu(str(config), str(data), str(folder), fixed_model_name=_MODEL)


def load(folder: Path) -> Parse:
    agent, loop = Agent.load(str(folder / f"{_MODEL}.tar.gz")), asyncio.new_event_loop()

    def parse(request: Json) -> Json:
        words = _words(request)
        found = loop.run_until_complete(agent.parse_message(" ".join(words)))
        spans = [(each["entity"], *words_between(words, each["start"], each["end"])) for each in found["entities"]]
        return {
            "intent": found["intent"]["name"],
            "spans": [(slot, max(start - 1, 0), stop - 1) for slot, start, stop in spans],
        }

    return parse


if __name__ == "__main__":
    # Left alone, structlog prints a debug line for each parse.
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    serve(train, load)
