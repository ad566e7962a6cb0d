"""A parser that lives in another Python environment: training it there, and asking it."""

import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.peers.cases import Case
from benchmarks.peers.meaning import Meaning
from benchmarks.peers.workers.serving import Json, read, write

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "runs" / "peers"
_RECORD = "training.json"
# One thread each, as Zavhoz's parser has. Rasa must neither report home nor leave a cache in the repository.
_SETTINGS = {
    **dict.fromkeys(
        ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS"), "1"
    ),
    "RASA_TELEMETRY_ENABLED": "false",
    "RASA_MAX_CACHE_SIZE": "0",
    "TF_CPP_MIN_LOG_LEVEL": "2",
}


class PeerError(Exception):
    """A peer was named, and does not work."""


@dataclass(frozen=True, slots=True)
class Effort:
    sentences: int
    epochs: int


@dataclass(frozen=True, slots=True)
class Lesson:
    task: Json
    """What the worker trains on."""
    description: str
    notes: Json
    """What must be kept to read its answers."""


@dataclass(frozen=True, slots=True)
class Answers:
    meanings: list[Meaning]
    milliseconds: list[float]
    """Of each parse, inside the peer's process."""
    first: float
    """Milliseconds from starting that process to its first answer."""


def run(command: Sequence[str | Path], settings: dict[str, str]) -> str:
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=os.environ | settings, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    except OSError as error:
        raise PeerError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise PeerError(f"{command[0]} failed:\n{done.stderr[-2_000:]}")
    return done.stdout


def program_in(variable: str) -> str:
    """Empty if the peer is absent. A link is not followed, since that would leave a virtual environment."""
    given = os.path.expanduser(os.environ.get(variable, ""))
    return os.path.abspath(given) if os.sep in given else given


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True, slots=True)
class Peer:
    name: str
    title: str
    worker: str
    """A module of `workers`."""
    effort: Effort
    lesson: Callable[[Effort], Lesson]
    request: Callable[[Case], Json]
    meaning: Callable[[Case, Json, Json], Meaning]
    """Of the worker's answer, given the lesson's notes."""

    @property
    def variable(self) -> str:
        """Holds the path of the environment's Python."""
        return f"ZAVHOZ_PEER_{self.name.upper()}"

    def is_installed(self) -> bool:
        return bool(program_in(self.variable))

    def is_ready(self, kept: Path) -> bool:
        return self.is_installed() and (kept / self.name / _RECORD).exists()

    def training(self, kept: Path) -> str:
        return str(read(kept / self.name / _RECORD)["description"])

    def _work(self, verb: str, kept: Path, given: object, scratch: Path) -> None:
        write(scratch / "given.json", given)
        worker = (program_in(self.variable), "-m", f"benchmarks.peers.workers.{self.worker}", verb)
        paths = ((kept / self.name).absolute(), scratch / "given.json", scratch / "answers.json")
        run([*worker, *paths], _SETTINGS | {"RASA_CACHE_DIRECTORY": str(scratch)})

    def train(self, kept: Path, effort: Effort) -> None:
        record = kept / self.name / _RECORD
        record.parent.mkdir(parents=True, exist_ok=True)
        lesson, before = self.lesson(effort), _seconds_of_children()
        with tempfile.TemporaryDirectory() as scratch:
            self._work("train", kept, lesson.task, Path(scratch))
        minutes = (_seconds_of_children() - before) / 60
        write(record, {"description": lesson.description.format(minutes=minutes), "notes": lesson.notes})

    def ask(self, kept: Path, cases: Sequence[Case]) -> Answers:
        requests = [self.request(case) for case in cases]
        with tempfile.TemporaryDirectory() as scratch:
            start = time.time()
            self._work("parse", kept, requests, Path(scratch))
            answers = read(Path(scratch) / "answers.json")
        notes = read(kept / self.name / _RECORD)["notes"]
        return Answers(
            [self.meaning(case, answer, notes) for case, answer in zip(cases, answers, strict=True)],
            [1000 * answer["seconds"] for answer in answers],
            1000 * (answers[0]["at"] - start),
        )
