"""The chat without a terminal: one turn a line, and plain text."""

import sys

import click

from assistant.chat.paging import Shown
from assistant.chat.session import Session
from assistant.chat.slash import respond
from assistant.core import Assistant
from assistant.output import printable


def print_plainly(shown: Shown) -> None:
    listed = shown.listing.render(range(shown.listing.size), None) if shown.listing else ""
    parts = [shown.reply.text, listed, *(f"  {source}" for source in shown.sources)]
    click.echo(printable("\n".join(filter(None, parts))))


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
