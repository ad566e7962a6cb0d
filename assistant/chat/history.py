"""The lines that were typed before."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from platformdirs import user_data_path
from prompt_toolkit.history import FileHistory

_MOST_RECALLED = 2_000


def private_file(name: str) -> Path:
    """A file in the user's data folder that only they can read."""
    path = user_data_path("zavhoz", appauthor=False) / name
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    return path


class History(FileHistory):
    """A line is recalled at once, but goes to the disk only through `keep`, when it is known that it may."""

    def __init__(self, lasting: bool) -> None:
        super().__init__(user_data_path("zavhoz", appauthor=False) / "history")
        self._lasting, self._unsaved = lasting, list[str]()

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            yield from islice(super().load_history_strings(), _MOST_RECALLED) if self._lasting else ()

    def store_string(self, string: str) -> None:
        self._unsaved.append(string)

    def keep(self, allowed: bool) -> None:
        lines, self._unsaved = self._unsaved, []
        with suppress(OSError):  # a home that cannot be written is no reason to refuse a turn
            for line in lines if allowed and self._lasting else ():
                private_file("history")
                super().store_string(line.encode(errors="replace").decode())
