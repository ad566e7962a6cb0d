"""`zavhoz import` and `zavhoz export`. They import their libraries only when they run."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.options import database_options, json_option, open_assistant, yes_option
from graphdb.collector import uncollected

if TYPE_CHECKING:
    from assistant.files.importing import Import, Outcome

TABLES = ("places", "people", "projects", "stock", "tasks", "facts")
_TABLE_FORMS, _GRAPH_FORMS = ("csv", "tsv", "xlsx", "json"), ("graphml", "json")
"""The first is the default."""
_ROWS_WORTH_A_BAR = 2_000


def _pairs(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if bad := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f'нужно НАШ=ИХ, например "имя=Название товара", а не {bad[0]!r}')
    columns = dict(pair.split("=", 1) for pair in pairs)
    if len(columns) < len(pairs):
        raise click.BadParameter("один столбец назван дважды")
    return columns


def _with_bar(rows: list[Any]) -> Iterator[Any]:
    if len(rows) < _ROWS_WORTH_A_BAR:
        yield from rows
        return
    with click.progressbar(rows, label=f"Разбираю строки ({len(rows)})", file=sys.stderr, update_min_steps=500) as bar:
        yield from bar
    click.echo("Проверяю и завершаю…", err=True)


def _run(job: "Import", yes: bool, dry_run: bool) -> "Outcome":
    from assistant.files.importing import AlreadyBooked
    from dialogs.russian.messages import yes_or_no

    try:
        return job.run(yes, _with_bar)
    except AlreadyBooked as booked:
        if dry_run:
            job.extract.notes.append(f"Внимание: {booked}.")
        elif not sys.stdin.isatty():
            raise AlreadyBooked(f"{booked}. Чтобы оприходовать его ещё раз, добавьте --yes") from None
        elif not yes_or_no(click.prompt(f"Внимание: {booked}. Оприходовать ещё раз? (да/нет)", "нет")):
            raise
    return job.run(True, _with_bar)


@click.command("import")
@click.argument("table", type=click.Choice(TABLES))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--place", metavar="МЕСТО", help="Место для строк, в которых оно не названо.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="НАШ=ИХ",
    callback=_pairs,
    help='Какой столбец файла брать: "имя=Товар" или "имя=3". "цена=" — не брать никакой.',
)
@click.option("--sheet", metavar="ЛИСТ", help="Какой лист книги читать.")
@click.option("--decimal", type=click.Choice([",", "."]), help="Десятичный знак, если по файлу его не понять.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Что идёт первым в 01/02/2027: день или месяц.")
@click.option("--receipt", is_flag=True, help="Это накладная: прибавить количества и записать приход.")
@click.option("--dry-run", is_flag=True, help="Показать, что изменится, и ничего не записывать.")
@yes_option
@database_options
def import_(table: str, file: Path, yes: bool, **chosen: Any) -> None:
    """Загрузить таблицу из CSV, TSV, XLSX, XLS, ODS или JSON, а задачи — ещё из Taskwarrior, Todoist и todo.txt."""
    from assistant.files import report
    from assistant.files.importing import Import
    from assistant.files.sheet import FileError, Options

    options = Options(**chosen)
    if table != "stock" and (options.receipt or options.place):
        raise click.UsageError("--place и --receipt подходят только для таблицы stock")
    try:
        with uncollected():
            outcome = _run(Import(open_assistant().database, table, file, options), yes, options.dry_run)
    except FileError as error:
        click.echo(f"Ошибка: {error}\nНичего не записано.", err=True)
        click.get_current_context().exit(1)
    click.echo(report.describe(table, outcome, options))


@click.command()
@click.argument("table", type=click.Choice([*TABLES, "history", "graph"]))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@json_option
@database_options
def export(table: str, file: Path | None, json_wanted: bool) -> None:
    """Выгрузить таблицу или историю в .csv, .tsv, .xlsx или .json, а граф — в .graphml или .json.

    Без FILE выводит на экран.
    """
    from assistant.files import exporting

    forms = ("json",) if json_wanted else _GRAPH_FORMS if table == exporting.GRAPH else _TABLE_FORMS
    form = (file.suffix.lower().lstrip(".") if file else "") or forms[0]
    if form not in forms:
        raise click.UsageError(f"у файла должно быть расширение {', '.join(f'.{form}' for form in forms)}")
    with uncollected():
        data = exporting.render(open_assistant().database, table, form)
    if file is None:
        click.echo(data, nl=False)
    else:
        # Without the mark, Excel reads the file in the system's code page.
        exporting.save(file, codecs.BOM_UTF8 + data if form in ("csv", "tsv") else data)
        click.echo(f"Записано в {click.format_filename(file)}.", err=True)
