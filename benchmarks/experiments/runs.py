"""What every experiment is given, and the cache that lets an interrupted one go on."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Figures = Mapping[str, "float | Figures"]


@dataclass(frozen=True)
class Setting:
    runs: Path
    """Where checkpoints, models and parses are kept."""
    data: Path = Path()
    """The folder of the public sets, or one set's own folder."""
    split: str = "test"
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Fields of the recipe to replace, for trials on dev."""

    def beside(self, name: str) -> Path | None:
        """The folder of a set that an experiment can do without."""
        return next((path for path in (self.data / name, self.data.resolve().parent / name) if path.is_dir()), None)

    def folder(self, name: str) -> Path:
        return self.data / name if (self.data / name).is_dir() else self.data


def fingerprint(*parts: object) -> str:
    """A name for whatever follows from these settings and data, so that a change in them starts a new run."""
    return sha256(repr(parts).encode()).hexdigest()[:10]


def cached(path: Path, compute: Callable[[], T]) -> T:
    """The value is kept as JSON. An interrupted write leaves no file."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        content, draft = json.dumps(compute(), ensure_ascii=False), path.with_suffix(".part")
        draft.write_text(content, encoding="utf-8")
        draft.replace(path)
    value: T = json.loads(path.read_text(encoding="utf-8"))
    return value


def percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / max(len(outcomes), 1)
