"""The chat in a terminal. The prompt comes first, and all that is slow to load follows behind it."""

import os
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.utils import is_dumb_terminal

from assistant.chat import words
from assistant.chat.backstage import Backstage
from assistant.chat.history import History, private_file
from assistant.chat.paging import Pager, Shown
from assistant.chat.prompt import editor
from assistant.chat.screen import Screen
from assistant.chat.toolbar import toolbar
from dialogs.reply import Reply
from graphdb.settings import without_passwords

_NOTICEABLE = 0.5
"""Seconds that a line typed early waits before the chat says why."""


def _crash(error: Exception) -> Shown:
    """A short message on the screen, and the traceback in a file."""
    file = private_file("errors.log")
    with file.open("a", encoding="utf-8", errors="replace") as log:
        log.write(without_passwords("".join(traceback.format_exception(error))) + "\n")
    return Shown(Reply("refused", words.CRASHED.format(error=type(error).__name__, file=file)))


class Terminal:
    def __init__(self, backstage: Backstage, lasting_history: bool) -> None:
        self._backstage, self._screen, self._history = backstage, Screen(), History(lasting_history)
        self._editor = editor(backstage, self._history, self._toolbar)
        # Not before the prompt is drawn: two threads that import take twice as long.
        self._editor.app.after_render += lambda _: backstage.start()
        backstage.wake = self._wake

    def _toolbar(self) -> str:
        return toolbar(self._backstage.session, self._screen.pager.left, shutil.get_terminal_size().columns)

    def _wake(self) -> None:
        """From any thread. With no prompt open there is nothing to do: the next one catches up."""
        if loop := self._editor.app.loop:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._catch_up)

    def _catch_up(self) -> None:
        app = self._editor.app
        if not app.is_running or app.future is None or app.future.done():
            return
        if self._backstage.failure:
            app.exit(exception=self._backstage.failure)
        elif self._backstage.notices:
            run_in_terminal(self._print_notices)

    def _print_notices(self) -> None:
        while self._backstage.notices:
            self._screen.show(self._backstage.notices.popleft())

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        with self._backstage.lock:
            try:
                yield
            except Exception as error:  # one faulty turn must not end the chat
                self._screen.pager = Pager()
                self._screen.show(_crash(error))

    def _answer(self, line: str) -> bool:
        """Whether the chat goes on."""
        self._backstage.start()
        if not self._backstage.settled.wait(_NOTICEABLE):
            self._screen.note(words.OPENING)
        session = self._backstage.loaded()
        from assistant.chat.slash import respond

        self._print_notices()
        self._history.keep(session.assistant.logging)
        self._screen.pager = Pager()
        with self._at_work():
            self._screen.show(respond(session, line))
        return not session.finished

    def _exchange(self) -> bool:
        try:
            line = self._editor.prompt(pre_run=self._wake)
        except KeyboardInterrupt:
            self._screen.pager = Pager()
            return True
        except EOFError:
            return False
        try:
            if line.strip():
                return self._answer(line)
            if self._screen.pager.left:
                with self._at_work():
                    self._screen.turn_page()
        except KeyboardInterrupt:
            self._screen.note(words.INTERRUPTED if self._backstage.settled.is_set() else words.DROPPED_EARLY)
        return True

    def run(self) -> None:
        self._screen.greet()
        try:
            if is_dumb_terminal():  # it cannot print above an open prompt
                self._backstage.loaded()
                self._print_notices()
            while self._exchange():
                pass
        finally:
            closed = self._backstage.close()
        if not closed:
            # Python cannot shut down cleanly under a thread that is inside a library's C code. Nothing is unsaved.
            sys.stdout.flush()
            os._exit(0)
