"""The chat without a terminal: one turn a line, and plain text."""

import sys

from assistant.chat.screen import print_plainly
from assistant.chat.session import Session
from assistant.chat.slash import respond
from assistant.core import Assistant


def run(assistant: Assistant) -> int:
    """The exit status: from a pipe, 1 if any line was refused or not understood, or the last was left waiting."""
    session, failed, waiting = Session(assistant), False, False
    for line in filter(str.strip, sys.stdin):
        shown = respond(session, line.rstrip("\r\n"))
        print_plainly(shown)
        failed |= shown.reply.status in ("refused", "unknown")
        waiting = shown.reply.status in ("question", "confirm")
        if session.finished:
            break
    return int(not sys.stdin.isatty() and (failed or waiting))
