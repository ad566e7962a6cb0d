"""First come, first served for the writers of one SQLite file.

SQLite has no queue: a waiting writer looks at the lock now and then, and a busy one can keep it out for ever. Here a
writer that has to wait leaves a ticket in a folder beside the file, and only the oldest ticket tries for the lock. The
queue only orders the attempts, so if it fails, fairness is lost and nothing else.
"""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_PAUSE = 0.0005
_LONGEST_PAUSE = 0.05
_ABANDONED = 2.0
"""Seconds. A waiting writer keeps touching its ticket, so an older one is that of a killed process."""


def in_turn(file: Path | None, attempt: Callable[[], bool], patience: float) -> bool:
    """Repeat `attempt`, after all who came earlier, until it succeeds. False if `patience` seconds go by first."""
    folder = Path(f"{file}-queue") if file else None
    if not (folder and os.path.exists(folder)) and attempt():
        return True
    ticket = folder and folder / f"{time.time_ns():020}-{os.getpid()}-{threading.get_ident()}"
    started = time.monotonic()
    try:
        while (waited := time.monotonic() - started) < patience:
            ahead = _ahead_of(ticket) if ticket else 0
            if not ahead and attempt():
                return True
            time.sleep(min(_LONGEST_PAUSE, _PAUSE * (1 + ahead) + waited / 100))
        return False
    finally:
        with suppress(OSError):
            if ticket:
                ticket.unlink()
                ticket.parent.rmdir()  # succeeds for the last in the queue


def _ahead_of(ticket: Path) -> int:
    folder = ticket.parent
    try:
        with suppress(FileExistsError):
            folder.mkdir()
            folder.chmod(folder.parent.stat().st_mode)  # whoever shares the database shares the queue
        ticket.touch()
        earlier = [name for name in os.listdir(folder) if name < ticket.name]
        while earlier and abs(time.time() - (first := folder / min(earlier)).stat().st_mtime) > _ABANDONED:
            earlier.remove(first.name)
            first.unlink()
        return len(earlier)
    except FileNotFoundError:  # the queue moved while it was being read
        return 1
    except OSError:
        return 0
