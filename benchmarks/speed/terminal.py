"""The chat behind a pseudo-terminal, with the time at which each piece of its output came."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from contextlib import suppress

from benchmarks.speed.processes import ZAVHOZ, Failed, Usage, finished

_WHERE_IS_THE_CURSOR, _AT_THE_TOP = b"\x1b[6n", b"\x1b[1;1R"
_PROMPT_OPENS, _PROMPT_CLOSES = b"\x1b[?2004h", b"\x1b[?2004l"  # it turns bracketed paste on and off
_SIZE = struct.pack("4H", 40, 120, 0, 0)
_PATIENCE = 120.0
_QUIET = 0.05
"""Seconds without output, after which the chat is taken to be idle. Its menu waits for less."""


class Terminal:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, _SIZE)
        self._pieces: list[tuple[float, bytes]] = []
        self.started = time.perf_counter()
        settings = os.environ | {"TERM": "xterm-256color"}
        self._process = subprocess.Popen(
            [*ZAVHOZ, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=settings
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.returncode is None:
            self._process.kill()
            self._process.wait()
        os.close(self._ours)

    @property
    def _output(self) -> bytes:
        return b"".join(piece for _, piece in self._pieces)

    def _read(self, patience: float) -> bool:
        """False if nothing came. Raises EOFError if the chat has ended."""
        if not select.select([self._ours], [], [], patience)[0]:
            return False
        try:
            piece = os.read(self._ours, 1 << 16)
        except OSError:
            piece = b""
        if not piece:
            raise EOFError(self._output.decode(errors="replace"))
        self._pieces.append((time.perf_counter(), piece))
        os.write(self._ours, _AT_THE_TOP * piece.count(_WHERE_IS_THE_CURSOR))
        return True

    def _until(self, wanted: bytes, after: int = 0) -> int:
        """The position in the output where it ends."""
        while (found := self._output.find(wanted, after)) < 0:
            if not self._read(_PATIENCE):
                raise Failed(f"the chat did not show {wanted!r}:\n{self._output.decode(errors='replace')}")
        return found + len(wanted)

    def _time_of(self, position: int) -> float:
        for moment, piece in self._pieces:
            if (position := position - len(piece)) <= 0:
                return moment
        raise IndexError(position)

    def _send(self, keys: str) -> float:
        self._pieces.clear()
        sent = time.perf_counter()
        os.write(self._ours, keys.encode())
        return sent

    def settle(self) -> None:
        while self._read(_QUIET):
            pass

    def first_key(self) -> float:
        """Seconds from the start until the prompt has shown a typed letter, which is then erased."""
        self._until(b">", self._until(_PROMPT_OPENS))
        self._send("ъ")
        shown = self._time_of(self._until("ъ".encode()))
        self._send("\x7f")
        return shown - self.started

    def key(self, typed: str, key: str) -> float:
        """Seconds until the screen changes for a key after some text. The line is then dropped."""
        self._send(typed)
        self.settle()
        sent = self._send(key)
        changed = self._time_of(self._until(b"\x1b"))
        self._send("\x03")
        self._until(_PROMPT_OPENS)
        return changed - sent

    def say(self, line: str) -> tuple[float, float]:
        """Seconds from Enter until the reply's last line is out, and until the next prompt is."""
        self._send(line)
        self.settle()
        sent = self._send("\r")
        closed = self._until(_PROMPT_CLOSES)
        opened = self._until(_PROMPT_OPENS, closed)
        replied = self._output.rfind(b"\n", closed, opened)
        if replied < 0:
            raise Failed(f"the chat did not reply to {line}")
        return self._time_of(replied + 1) - sent, self._time_of(opened) - sent

    def leave(self) -> Usage:
        self._send("\x04")
        with suppress(EOFError):
            while self._read(_PATIENCE):
                pass
            raise Failed("the chat did not end")
        return finished(self._process, self.started)
