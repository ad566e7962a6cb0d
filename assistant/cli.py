"""The command line: a thin layer over Assistant."""

import atexit
import gc
import io
import sys
from functools import partial

import click

from assistant import chat
from assistant.backup_commands import backup, restore
from assistant.files.commands import export, import_
from assistant.learning import commands as learning
from assistant.options import (
    DiscreetGroup,
    assistant_opener,
    chosen_user,
    database_options,
    json_option,
    open_assistant,
    yes_option,
)
from assistant.showing import finish
from assistant.training_commands import evaluate, train
from graphdb.errors import ZavhozError
from graphdb.settings import without_passwords
from graphdb.syntax import clean


@click.group(cls=DiscreetGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zavhoz", message="zavhoz %(version)s", help="Показать версию и выйти.")
@database_options
@click.pass_context
def zavhoz(context: click.Context) -> None:
    """Завхоз ведёт запасы, задачи и заметки. Без команды открывает чат."""
    if context.invoked_subcommand is None:
        context.exit(chat.start(assistant_opener()))


@zavhoz.command()
@click.argument("text", nargs=-1, required=True)
@yes_option
@json_option
@database_options
def ask(text: tuple[str, ...], yes: bool, json_wanted: bool) -> None:
    """Одна реплика: команда или вопрос."""
    assistant = open_assistant()
    finish(assistant, assistant.say(" ".join(text)), yes, json_wanted)


@zavhoz.command()
@click.argument("program")
@yes_option
@json_option
@database_options
def run(program: str, yes: bool, json_wanted: bool) -> None:
    """Одна программа на языке запросов."""
    assistant = open_assistant()
    finish(assistant, assistant.run(program), yes, json_wanted)


@zavhoz.command()
@click.option("--user", metavar="ИМЯ", help="Кто говорит. По умолчанию — хозяйка кофейни.")
@click.pass_context
def demo(context: click.Context, user: str | None) -> None:
    """Чат с учебной базой, которая исчезает при выходе."""
    from assistant.demo import INVITATION, open_demo

    context.exit(chat.start(partial(open_demo, user or chosen_user()), INVITATION, lasting_history=False))


@zavhoz.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Вывести скрипт, который дополняет команды по Tab.

    Например, для bash допишите в ~/.bashrc: eval "$(zavhoz completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(zavhoz, {}, "zavhoz", "_ZAVHOZ_COMPLETE", f"{shell}_source")


for _command in (import_, export, backup, restore, train, evaluate, *learning.COMMANDS):
    zavhoz.add_command(_command)


def main() -> None:
    # Importing makes many objects and no garbage, and what is left at the end need not be collected.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        zavhoz()
    except (ZavhozError, OSError) as error:
        sys.exit(f"Ошибка: {without_passwords(clean(str(error)))}")
