"""The chat: a prompt with history in a terminal, or one turn a line from a pipe."""

import os
import sys
from collections.abc import Iterator

import click

from assistant.core import Assistant
from assistant.slash import COMMANDS, Session
from dialogs.reply import Reply
from graphdb.connection import data_folder

_COLOURS = {"done": "green", "question": "yellow", "confirm": "yellow", "refused": "red"}
_GREETING = "Завхоз слушает. Примеры: /help. Выход: Ctrl-D."


def _typed_lines(assistant: Assistant) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory

    history = data_folder() / "history"
    history.touch(mode=0o600)
    completer = WordCompleter(
        list(COMMANDS), meta_dict={name: command.help for name, command in COMMANDS.items()}, sentence=True
    )
    prompt: PromptSession[str] = PromptSession(
        "> ", history=FileHistory(history), completer=completer, complete_while_typing=False, enable_history_search=True
    )
    click.echo(_GREETING)
    assistant.warm_up()
    while True:
        try:
            yield prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _show(reply: Reply, with_program: bool) -> None:
    colour = False if os.environ.get("NO_COLOR") else None
    click.secho(reply.text, fg=_COLOURS.get(reply.status), color=colour)
    for source in filter(None, (reply.expression, reply.program) if with_program else ()):
        click.secho(f"  {source}", dim=True, color=colour)


def start(assistant: Assistant) -> int:
    """The exit status: from a pipe, 1 if any line was refused or not understood, or the last was left waiting."""
    session, typed = Session(assistant), sys.stdin.isatty()
    failed, waiting = False, False
    for line in _typed_lines(assistant) if typed else sys.stdin:
        if not line.strip() and not typed:
            continue
        reply = session.respond(line.rstrip("\r\n"))
        _show(reply, session.show_program)
        failed |= reply.status in ("refused", "unknown")
        waiting = reply.status in ("question", "confirm")
        if session.finished:
            break
    return int(not typed and (failed or waiting))
