"""The thread behind the prompt: it opens the database, loads the model, and then watches for reminders.

The graph and the connection serve one thread at a time, so whoever uses them holds `lock`.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from assistant.chat.paging import Shown
from dialogs.reply import Reply
from graphdb.collector import uncollected
from graphdb.errors import StoreError

if TYPE_CHECKING:
    from assistant.chat.attention import Reminders
    from assistant.chat.completion import Hints
    from assistant.chat.session import Session
    from assistant.core import Assistant

_MINUTE = 60
_PATIENCE = 0.3
"""Seconds for which leaving waits for the thread to let go of the database."""


class Backstage:
    def __init__(self, opener: Callable[[], "Assistant"], invitation: str | None = None) -> None:
        self._opener, self._invitation = opener, invitation
        self.lock, self.settled, self._leaving = Lock(), Event(), Event()
        self._assistant: Assistant | None = None
        self.hints: Hints | None = None
        self.session: Session | None = None
        self.failure: Exception | None = None
        self.notices: deque[Shown] = deque()
        """What is to be printed at the first chance."""
        self.wake: Callable[[], None] = lambda: None
        """Called from the thread when there is a notice, a failure, or news for the toolbar."""
        self._thread = Thread(target=self._work, name="backstage", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def loaded(self) -> "Session":
        """Waits until everything has loaded. Raises whatever stopped that."""
        self.start()
        self.settled.wait()
        if self.session is None:
            raise self.failure or StoreError()
        return self.session

    def close(self) -> bool:
        """False if the thread is still loading, or waiting for a server."""
        self._leaving.set()
        if self._thread.is_alive():
            self._thread.join(_PATIENCE)
        if self._assistant and not self._thread.is_alive():
            self._assistant.close()
        return not self._thread.is_alive()

    def _tell(self, text: str, alarm: bool = False) -> None:
        self.notices.append(Shown(Reply("answer", text), alarm=alarm))
        self.wake()

    def _work(self) -> None:
        try:
            with self.lock, uncollected():
                reminders = self._load()
        except Exception as error:  # the main thread raises it
            self.failure = error
            return
        finally:
            self.settled.set()
            self.wake()
        # Times of tasks are whole minutes.
        while not self._leaving.wait(_MINUTE - time.time() % _MINUTE):
            with self.lock, suppress(StoreError):  # the next turn will say what is wrong
                self._remind(reminders)

    def _remind(self, reminders: "Reminders") -> None:
        for text in reminders.due():
            self._tell(text, alarm=True)

    def _load(self) -> "Reminders":
        assistant = self._assistant = self._opener()
        from assistant.chat import attention, completion, session

        self._tell("\n".join(filter(None, [attention.summary(assistant.database), self._invitation])))
        reminders = attention.Reminders(assistant.database)
        self._remind(reminders)
        assistant.warm_up()
        self.hints, self.session = completion.Hints(assistant), session.Session(assistant, tables=True)
        return reminders
