"""How a command prints its reply or its rows."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

from assistant.output import as_json, printable, reply_as_json
from assistant.tables import table
from dialogs.reply import Reply

if TYPE_CHECKING:
    from assistant.core import Assistant


def finish(assistant: "Assistant", reply: Reply, yes: bool, json_wanted: bool) -> None:
    if yes and reply.status == "confirm":
        reply = assistant.say("да")
    click.echo(reply_as_json(reply) if json_wanted else printable(reply.text))
    if reply.status == "confirm" and not json_wanted:
        click.echo("Ничего не записано. Чтобы подтвердить, повторите команду с --yes.", err=True)
    click.get_current_context().exit(0 if reply.succeeded else 1)


def show_rows(rows: Sequence[Mapping[str, object]], json_wanted: bool = False, if_none: str = "") -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    click.echo(as_json(rows) if json_wanted else table(rows, width) or if_none)
