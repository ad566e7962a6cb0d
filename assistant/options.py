"""The options that commands share, and opening the database that they name."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from graphdb.settings import without_passwords

if TYPE_CHECKING:
    from assistant.core import Assistant

Command = Callable[..., Any]
json_option = click.option("--json", "json_wanted", is_flag=True, help="Вывести JSON.")
yes_option = click.option("--yes", is_flag=True, help="Ответить «да», если понадобится подтверждение.")
_ELSEWHERE = "По умолчанию — из {} или config.toml, иначе {}."


def database_options(command: Command) -> Command:
    """Options that may stand before the subcommand or after it, and that `open_assistant` reads."""

    def remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
        if value is not None:
            context.meta[f"zavhoz.{option.name}"] = value

    for name, metavar, text, default in (
        ("user", "ИМЯ", "Кто говорит.", "имя в системе"),
        ("db", "ПУТЬ_ИЛИ_URL", "Файл базы или адрес postgresql://….", "файл в папке данных пользователя"),
    ):
        text += " " + _ELSEWHERE.format(f"ZAVHOZ_{name.upper()}", default)
        command = click.option(
            f"--{name}",
            metavar=metavar,
            help=text,
            expose_value=False,
            callback=remember,
            shell_complete=click.Path().shell_complete if name == "db" else None,
        )(command)
    return command


def chosen_database() -> str | None:
    return click.get_current_context().meta.get("zavhoz.db")


def chosen_user() -> str | None:
    return click.get_current_context().meta.get("zavhoz.user")


def assistant_opener() -> Callable[[], "Assistant"]:
    """It may be called later and in another thread, where click has no context."""
    database, user = chosen_database(), chosen_user()

    def opener() -> "Assistant":
        from assistant.core import Assistant

        return Assistant(database, user)

    return opener


def open_assistant() -> "Assistant":
    """It is closed when the command ends."""
    return click.get_current_context().with_resource(assistant_opener()())


class DiscreetGroup(click.Group):
    """A usage error quotes what was typed, which is a password if `--db` was left out before a URL."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except click.UsageError as error:
            if (message := without_passwords(error.format_message())) != error.format_message():
                raise click.UsageError(message, error.ctx) from None
            raise
