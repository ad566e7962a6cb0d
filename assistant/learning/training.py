"""`zavhoz corpus` and `zavhoz learn`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.learning import words
from assistant.learning.log import open_link
from assistant.options import database_options, open_assistant
from assistant.showing import show_rows
from assistant.tables import Figure
from assistant.training_commands import train_extra
from graphdb.errors import ZavhozError

if TYPE_CHECKING:
    from dialogs.learning.learning import Comparison, Report


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--anonymous", is_flag=True, help="Заменить имена, названия и значения фактов, чтобы корпусом делиться.")
@database_options
def corpus(file: Path | None, anonymous: bool) -> None:
    """Выгрузить уроки и разобранные реплики для обучения: в новый файл FILE или на стандартный вывод."""
    from dialogs.learning import corpus as own
    from dialogs.learning.disguising import disguised
    from parser.rows import written

    if file and file.exists():
        raise ZavhozError(words.FILE_EXISTS.format(file=file))
    found = own.rows(open_link())
    rows = list(disguised(found)) if anonymous else found
    if file:
        file.touch(mode=0o600)
        file.write_text(written(rows), encoding="utf-8")
    else:
        click.echo(written(rows), nl=False)
    sizes = Counter(row.split for row in rows)
    summary = words.CORPUS.format(count=len(rows), **{split: sizes[split] for split in ("train", "dev", "test")})
    click.echo(summary + words.LEFT_OUT.format(count=len(found) - len(rows)) * (len(found) > len(rows)), err=True)


def _row(name: str, comparison: "Comparison") -> dict[str, object]:
    total = len(comparison.before)
    before, after = (Figure(f"{sum(right) / total:.1%}") for right in (comparison.before, comparison.after))
    return {"проверка": name, "фраз": total, "было": before, "стало": after}


def _tell(report: "Report") -> None:
    click.echo(
        words.TRAINED.format(count=report.trained)
        + words.UNUSABLE.format(count=report.unusable) * bool(report.unusable)
    )
    show_rows([_row(words.TEAM, report.team), _row(words.GENERAL, report.general)])
    click.echo(words.SWITCHED if report.switched else words.WORSE if report.team.gain > 0 else words.NOT_BETTER)


@click.command()
@click.option(
    "--parser", type=click.Choice(list(words.PARSERS)), default="russian", help="Русский (по умолчанию) или MASP."
)
@click.option("--rollback", is_flag=True, help="Вернуть модель, которая работала до последнего дообучения.")
@database_options
def learn(parser: str, rollback: bool) -> None:
    """Дообучить парсер на уроках и разобранных репликах. Новая модель включится, только если она лучше."""
    from graphdb import learnt

    if rollback:
        if not learnt.drop_model(open_link(), parser):
            raise ZavhozError(words.NO_OWN_MODEL)
        click.echo(words.ROLLED_BACK.format(parser=words.PARSERS[parser]))
        return
    with train_extra():
        from dialogs.learning import learning

        assistant = open_assistant()
        click.echo(words.LEARNING.format(parser=words.PARSERS[parser]), err=True)
        report = learning.learn(assistant.database, assistant.learnt, parser)
    _tell(report)
    click.get_current_context().exit(0 if report.switched else 1)
