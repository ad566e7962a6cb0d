"""The command line: a thin layer over Assistant."""

import io
import sys
from typing import TYPE_CHECKING

import click

from assistant.backup_commands import backup, restore
from assistant.files.commands import export, import_
from assistant.options import DiscreetGroup, database_options, json_option, open_assistant, yes_option
from assistant.output import reply_as_json
from assistant.training_commands import evaluate, train
from dialogs.reply import Reply
from graphdb.errors import ZavhozError
from graphdb.settings import without_passwords
from graphdb.syntax import clean

if TYPE_CHECKING:
    from assistant.core import Assistant


@click.group(cls=DiscreetGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zavhoz")
@database_options
@click.pass_context
def zavhoz(context: click.Context) -> None:
    """Завхоз ведёт запасы, задачи и заметки. Без команды открывает чат."""
    if context.invoked_subcommand is None:
        from assistant import chat

        context.exit(chat.start(open_assistant()))


def _finish(assistant: "Assistant", reply: Reply, yes: bool, json_wanted: bool) -> None:
    if yes and reply.status == "confirm":
        reply = assistant.say("да")
    click.echo(reply_as_json(reply) if json_wanted else reply.text)
    if reply.status == "confirm" and not json_wanted:
        click.echo("Ничего не записано. Чтобы подтвердить, повторите команду с --yes.", err=True)
    click.get_current_context().exit(0 if reply.succeeded else 1)


@zavhoz.command()
@click.argument("text", nargs=-1, required=True)
@yes_option
@json_option
@database_options
def ask(text: tuple[str, ...], yes: bool, json_wanted: bool) -> None:
    """Одна реплика: команда или вопрос."""
    assistant = open_assistant()
    _finish(assistant, assistant.say(" ".join(text)), yes, json_wanted)


@zavhoz.command()
@click.argument("program")
@yes_option
@json_option
@database_options
def run(program: str, yes: bool, json_wanted: bool) -> None:
    """Одна программа на языке запросов."""
    assistant = open_assistant()
    _finish(assistant, assistant.run(program), yes, json_wanted)


zavhoz.add_command(import_)
zavhoz.add_command(export)
zavhoz.add_command(backup)
zavhoz.add_command(restore)
zavhoz.add_command(train)
zavhoz.add_command(evaluate)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        zavhoz()
    except (ZavhozError, OSError) as error:
        sys.exit(f"Ошибка: {without_passwords(clean(str(error)))}")
