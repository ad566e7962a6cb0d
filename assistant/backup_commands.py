"""`zavhoz backup` and `zavhoz restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.options import chosen_database, database_options
from graphdb.errors import ZavhozError

if TYPE_CHECKING:
    from graphdb.backup import Copied

_COUNTED = {"nodes": "записей", "journal": "изменений", "movements": "движений", "log": "реплик"}


def _contents(copied: "Copied") -> str:
    return ", ".join(f"{word}: {copied.rows[table]}" for table, word in _COUNTED.items()).capitalize() + "."


def _file(context: click.Context, parameter: click.Parameter, text: str | None) -> Path | None:
    if text and "://" in text:
        raise click.BadParameter("копия — это файл; адрес базы указывают после --db")
    return None if text is None else Path(text).expanduser()


@click.command()
@click.argument("file", required=False, callback=_file)
@database_options
def backup(file: Path | None) -> None:
    """Сохранить всю базу в новый файл.

    Если FILE не указан или это папка, файл получает имя по дате и времени. Другие в это время могут работать.
    """
    from graphdb.backup import back_up

    copied = back_up(chosen_database(), file)
    click.echo(f"Копия базы {copied.database} сохранена в {copied.file}. {_contents(copied)}")


@click.command()
@click.argument("file", callback=_file)
@click.option("--replace", is_flag=True, help="Заменить данные непустой базы. Прежние сначала сохраняются в файл.")
@database_options
def restore(file: Path, replace: bool) -> None:
    """Восстановить базу из копии."""
    from graphdb import backup

    try:
        copied = backup.restore(chosen_database(), file, replace)
    except backup.NotEmpty as error:
        raise ZavhozError(f"{error}: укажите другую базу в --db или замените их с --replace") from None
    click.echo(f"База {copied.database} восстановлена из {copied.file}. {_contents(copied)}")
    if copied.displaced:
        click.echo(f"Прежние данные сохранены в {copied.displaced}. Открытые чаты нужно запустить заново.")
