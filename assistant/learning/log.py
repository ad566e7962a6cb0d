"""`zavhoz log` and `zavhoz stats`."""

import sys
from contextlib import closing
from datetime import date, datetime
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from assistant.learning import words
from assistant.options import Command, chosen_database, database_options, json_option
from assistant.output import as_json
from assistant.showing import show_rows
from assistant.tables import Figure
from graphdb.errors import ZavhozError

if TYPE_CHECKING:
    from dialogs.learning.stats import Tally
    from graphdb.connection import Link

_DAY = click.DateTime(["%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y"])
_FIELDS = ("at", "author", "language", "text", "status", "program", "confidence", "model", "sequel", "verdict")
_COMMONEST = 10


def open_link() -> "Link":
    """The log needs no graph, so this is quick at any size."""
    from graphdb.connection import Link

    return click.get_current_context().with_resource(closing(Link(chosen_database())))


def _day(context: click.Context, option: click.Parameter, value: datetime | None) -> date | None:
    return value.date() if value else None


def _filters(command: Command) -> Command:
    for option in (
        click.option("--until", "last", type=_DAY, metavar="ДАТА", callback=_day, help="По этот день включительно."),
        click.option("--since", "first", type=_DAY, metavar="ДАТА", callback=_day, help="С этого дня: 2027-01-15."),
        click.option(
            "--by", "authors", multiple=True, metavar="ИМЯ", help="Реплики этого человека, как он назван в журнале."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("search", required=False)
@_filters
@click.option("--limit", type=click.IntRange(1, 10**9), help="Сколько последних реплик показать (50).")
@click.option("--erase", is_flag=True, help="Стереть реплики, выбранные через --by, --since, --until, или все.")
@click.option("--yes", is_flag=True, help="Стереть без вопроса.")
@json_option
@database_options
def log(search: str | None, limit: int | None, erase: bool, yes: bool, json_wanted: bool, **chosen: Any) -> None:
    """Показать или стереть журнал реплик. SEARCH — часть текста."""
    from dialogs.learning.signals import with_sequels
    from dialogs.russian.messages import yes_or_no
    from graphdb import turn_log
    from graphdb.russian.words import fold

    if erase and (search or limit):
        raise click.UsageError("стереть можно по человеку и датам, но не по тексту и не с --limit")
    link, wanted = open_link(), turn_log.Filter(**chosen)
    if erase:
        if (count := turn_log.count(link, wanted)) and not yes:
            click.echo(words.ERASE.format(count=count), nl=False, err=True)
            if not yes_or_no(sys.stdin.readline()):
                raise ZavhozError(words.NOT_ERASED)
        click.echo(words.ERASED.format(count=turn_log.erase(link, wanted)) if count else words.NO_LINES)
        return
    found = (line for line in with_sequels(turn_log.lines(link, wanted)) if fold(search or "") in fold(line["text"]))
    lines = list(islice(found, limit or 50))[::-1]
    rows = [{field: line[field] for field in _FIELDS} if json_wanted else _row(line) for line in lines]
    show_rows(rows, json_wanted, words.NO_LINES)


def _row(line: dict[str, Any]) -> dict[str, object]:
    return {
        "когда": line["at"].replace("T", " "),
        "кто": line["author"],
        "реплика": line["text"],
        "итог": words.STATUSES[line["status"]],
        "уверенность": None
        if line["confidence"] is None or line["status"] == "unknown"
        else Figure(f"{line['confidence']:.0%}"),
        "потом": words.SEQUELS[line["sequel"]],
    }


def _shares(heading: str, tallies: "list[tuple[str, Tally]]") -> list[dict[str, object]]:
    return [
        {heading: name, "реплик": tally.lines, "понято": Figure(f"{tally.understood / tally.lines:.0%}")}
        for name, tally in tallies
    ]


@click.command()
@_filters
@json_option
@database_options
def stats(json_wanted: bool, **chosen: Any) -> None:
    """Доля понятых реплик по неделям и видам команд, и самые частые промахи."""
    from dataclasses import asdict

    from dialogs.learning.signals import with_sequels
    from dialogs.learning.stats import count
    from graphdb import turn_log

    found = count(with_sequels(turn_log.lines(open_link(), turn_log.Filter(**chosen))))
    weeks, kinds = sorted(found.weeks.items()), sorted(found.kinds.items(), key=lambda entry: -entry[1].lines)
    misses = [{"промах": text, "раз": times} for text, times in found.misses.most_common(_COMMONEST)]
    if json_wanted:
        parts = {
            name: {key: asdict(tally) for key, tally in part} for name, part in (("weeks", weeks), ("kinds", kinds))
        }
        click.echo(as_json(asdict(found.total) | parts | {"misses": dict(found.misses.most_common(_COMMONEST))}))
    elif not found.total.lines:
        click.echo(words.NO_LINES)
    else:
        click.echo(words.UNDERSTOOD.format(share=found.total.understood / found.total.lines, **asdict(found.total)))
        for rows in filter(None, (_shares("неделя с", weeks), _shares("вид", kinds), misses)):
            click.echo()
            show_rows(rows)
        click.echo(words.REVIEW_HINT if misses else "", nl=bool(misses))
