"""`zavhoz teach`, `zavhoz lessons` and `zavhoz unteach`."""

import click

from assistant.options import database_options, json_option, open_assistant, yes_option
from assistant.showing import finish, show_rows


@click.command()
@click.argument("text")
@click.argument("program")
@yes_option
@json_option
@database_options
def teach(text: str, program: str, yes: bool, json_wanted: bool) -> None:
    """Запомнить, что значит фраза TEXT.

    PROGRAM — программа или понятная фраза: zavhoz teach "вжух 3 лампы" "продали 3 лампы". Она не выполняется.
    """
    assistant = open_assistant()
    finish(assistant, assistant.teach(text, program), yes, json_wanted)


@click.command()
@json_option
@database_options
def lessons(json_wanted: bool) -> None:
    """Показать уроки."""
    show_rows(open_assistant().lessons(), json_wanted, "Уроков пока нет. Дать урок: zavhoz teach ФРАЗА СМЫСЛ")


@click.command()
@click.argument("number", type=int)
@json_option
@database_options
def unteach(number: int, json_wanted: bool) -> None:
    """Удалить урок с номером NUMBER."""
    assistant = open_assistant()
    finish(assistant, assistant.unteach(number), False, json_wanted)
