"""The peers that learn from tagged sentences: Rasa's DIET, and a logistic regression with a CRF."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from benchmarks.peers.cases import Case, for_training
from benchmarks.peers.meaning import Meaning, Tagging
from benchmarks.peers.peer import Effort, Lesson, Peer
from benchmarks.peers.workers.serving import Json
from graphdb.russian.words import fold, is_russian, parses
from parser.russian import runtime
from parser.russian.features import MOST_WORDS, read

# DIET pads a batch to its longest sentence. One in twenty is longer than this, and they would double its time.
_LONGEST_FOR_DIET = 14


def plain(case: Case) -> Json:
    return {"words": case.words, "previous": case.example.previous}


def lesson(cases: Iterable[Case], request: Callable[[Case], Json], epochs: int) -> Lesson:
    tagged = []
    slots: dict[str, set[str]] = defaultdict(set)
    for case in cases:
        tagged.append(request(case) | {"intent": case.tagging.intent, "spans": case.tagging.spans})
        slots[case.tagging.command].update(slot for slot, _, _ in case.tagging.spans)
    return Lesson(
        {"cases": tagged, "epochs": epochs},
        f"{len(tagged):,} sentences, {epochs} passes, {{minutes:.0f}} core-minutes",
        {command: sorted(names) for command, names in slots.items()},
    )


def meaning(case: Case, answer: Json, slots: Json) -> Meaning:
    """As a bot's own code would, it ignores a slot that the command does not take or that the intent has set."""
    intent = Tagging(answer["intent"])
    wanted = set(slots[intent.command]) - {slot for slot, _ in intent.slots(case.words)}
    spans = tuple((slot, start, stop) for slot, start, stop in answer["spans"] if slot in wanted)
    return Meaning.of(intent.command, Tagging(intent.intent, spans).slots(case.words))


def _diet_lesson(effort: Effort) -> Lesson:
    return lesson(for_training(effort.sentences, _LONGEST_FOR_DIET), plain, effort.epochs)


def described(case: Case) -> Json:
    """With what Zavhoz's network is told of each word, but for its vector: tags, shapes and stored names."""
    lexicon, example = runtime.load().lexicon, case.example
    spelt = [lexicon.respelt(fold(word)) for word in case.words]
    setting = read(example.text, example.world.graph, "").setting
    return plain(case) | {
        "words": spelt,
        "lemmas": [parses(word)[0].normal_form if is_russian(word) else word for word in spelt],
        "tags": [np.flatnonzero(lexicon.word(word).features > 0.5).tolist() for word in case.words],
        "stored": [np.flatnonzero(marks).tolist() for marks in setting],
    }


def _crf_lesson(effort: Effort) -> Lesson:
    return lesson(for_training(effort.sentences, MOST_WORDS), described, effort.epochs)


RASA = Peer("rasa", "Rasa 3.6 with DIET", "diet", Effort(16_000, 5), _diet_lesson, plain, meaning)
CRF = Peer("crf", "logistic regression and CRF", "linear", Effort(40_000, 12), _crf_lesson, described, meaning)
