"""The command line that the workers share: `train FOLDER TASK`, or `parse FOLDER REQUESTS ANSWERS`.

They talk through JSON files, since a peer may print what it likes.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Parse = Callable[[Json], Json]
"""From `words` and `previous` to `intent` and `spans`."""


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")


def places(words: Sequence[str]) -> list[tuple[int, int]]:
    """Where each word starts and ends, once they are joined with spaces."""
    found, start = [], 0
    for word in words:
        found.append((start, start + len(word)))
        start += len(word) + 1
    return found


def words_between(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The words that these letters of the joined text touch."""
    bounds = places(words)
    return sum(last <= start for _, last in bounds), sum(first < end for first, _ in bounds)


def serve(train: Callable[[Path, Json], None], load: Callable[[Path], Parse]) -> None:
    verb, folder, given, *answers = sys.argv[1:]
    if verb == "train":
        train(Path(folder), read(Path(given)))
        return
    parse, found = load(Path(folder)), []
    for request in read(Path(given)):
        start = time.perf_counter()
        answer = parse(request)
        found.append(answer | {"seconds": time.perf_counter() - start, "at": time.time()})
    write(Path(answers[0]), found)
