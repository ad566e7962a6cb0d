"""One file into one table, as one entry of the journal."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.files import groups, reading
from assistant.files.header import Titles, has_header
from assistant.files.rows import Extract, Row, extract
from assistant.files.sheet import FileError, Options, Sheet, quoted
from graphdb import tables
from graphdb.cells import RowError
from graphdb.database import Database
from graphdb.journal import PROGRAM
from graphdb.language import GOODS, PERSON, PLACE, PROJECT
from graphdb.loading import load_rows
from graphdb.receipts import receive_rows
from graphdb.russian.words import fold
from graphdb.syntax import clean
from graphdb.turn import Turn

MOST_EXAMPLES = 10
Progress = Callable[[list[Row]], Iterable[Row]]


class AlreadyBooked(FileError):
    """This delivery note is in history already."""


@dataclass(slots=True)
class Outcome:
    """What an import did, or in a dry run would do."""

    extract: Extract
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    repeats: list[str] = field(default_factory=list)
    """Rows of the file whose key came earlier in it."""
    new: dict[str, list[str]] = field(default_factory=dict)
    """The names of what was made on the way, by kind."""
    examples: list[tuple[tables.Row | None, tables.Row]] = field(default_factory=list)
    """The first rows that changed and the first that were added, before and after."""


class Import:
    """A file that has been read and understood. Nothing is written until `run`."""

    def __init__(self, database: Database, table: str, path: Path, options: Options) -> None:
        self._database, self._table, self._options = database, table, options
        titles, graph = Titles(table, options), database.graph
        sheet = _choose(reading.read(path, titles, options, database.now), titles, options.sheet)
        # Of the cells and not of the bytes, which differ each time that a workbook is saved.
        digest = hashlib.sha256()
        for row in sheet.rows if options.receipt else ():
            digest.update(ascii(row).encode())
        self._mark = f"# receipt {digest.hexdigest()}" if options.receipt else f"# import {table}"
        self.extract = extract(sheet, titles, options, database.now, lambda name: bool(graph.spelt(PLACE, name)))
        if not self.extract.rows and self.extract.skipped.keys() & {groups.PLACE, groups.GROUP}:
            raise FileError("под шапкой только заголовки групп: не нашёл ни одной строки с товаром")
        if options.receipt:
            _drop_empty(self.extract)

    def run(self, again: bool = False, progress: Progress = iter) -> Outcome:
        """`again` books a delivery note that is booked already. Raises FileError."""
        return self._database.atomically(lambda: self._attempt(again, progress))

    def _attempt(self, again: bool, progress: Progress) -> Outcome:
        database, options, outcome = self._database, self._options, Outcome(self.extract)
        if options.receipt and not again and (booked := database.store.standing(self._mark)):
            raise AlreadyBooked(f"этот файл уже оприходован: {booked[0].replace('T', ' ')}, {booked[1]}")
        after: dict[int, tables.Row] = {}

        def fill(turn: Turn) -> None:
            rows = progress(self.extract.rows)
            ids = receive_rows(turn, rows) if options.receipt else load_rows(turn.graph, self._table, rows, turn.now)
            # As a program's entry, it is what «отмени» takes back.
            turn.seal(PROGRAM)
            turn.entries = [replace(entry, program=self._mark) for entry in turn.entries]
            after.update(self._tally(turn, ids, outcome))

        try:
            turn = database.rehearse(fill)
        except RowError as error:
            raise FileError(f"{self.extract.sources[error.number - 1]}: {clean(error.cause)}") from None
        for node_id, row in after.items():
            node = database.graph.get(node_id)
            outcome.examples.append((tables.as_row(database.graph, node) if node else None, row))
        if not options.dry_run:
            database.commit(turn)
        return outcome

    def _tally(self, turn: Turn, ids: list[int], outcome: Outcome) -> dict[int, tables.Row]:
        """Counts the rows, and gives the examples as they are now."""
        graph, kind = turn.graph, tables.TABLES[self._table][0]
        changes = {change.node.id: change for entry in turn.entries for change in entry.changes}
        added, changed, seen = [], [], Counter[int]()
        for node_id, source in zip(ids, self.extract.sources, strict=True):
            seen[node_id] += 1
            if seen[node_id] > 1:
                outcome.repeats.append(source)
            elif node_id in changes and changes[node_id].before is None:
                added.append(node_id)
            elif node_id in changes or graph[node_id].links.get(GOODS) in changes:
                changed.append(node_id)
        outcome.added, outcome.changed = len(added), len(changed)
        outcome.unchanged = len(seen) - len(added) - len(changed)
        told = {PLACE, PERSON, PROJECT, *[GOODS] * self._options.receipt}
        for change in changes.values():
            if (
                change.before is None
                and change.node.kind in told
                and (change.node.kind != kind or change.node.id not in seen)
            ):
                outcome.new.setdefault(change.node.kind, []).append(change.node.name)
        shown = changed[:MOST_EXAMPLES] + added[:MOST_EXAMPLES]
        return {node_id: tables.as_row(graph, graph[node_id]) for node_id in shown}


def _choose(sheets: list[Sheet], titles: Titles, wanted: str | None) -> Sheet:
    if not sheets:
        raise FileError("файл пуст")
    names = ", ".join(quoted(sheet.name) for sheet in sheets)
    if wanted is not None:
        fitting = [sheet for sheet in sheets if fold(sheet.name) == fold(wanted)]
        if not fitting:
            raise FileError(f"нет листа {quoted(wanted)}" + f"; есть {names}" * bool(sheets[0].name))
        return fitting[0]
    fitting = [sheet for sheet in sheets if has_header(sheet, titles)] or sheets
    if len(fitting) > 1:
        raise FileError(f'в книге несколько листов: {names}. Выберите один: --sheet "НАЗВАНИЕ"')
    if len(sheets) > 1:
        fitting[0].notes.append(f"Из листов {names} прочитан {quoted(fitting[0].name)}.")
    return fitting[0]


def _drop_empty(found: Extract) -> None:
    """Nothing arrived by a line with no quantity."""
    pairs = list(zip(found.rows, found.sources, strict=True))
    found.rows, found.sources = [], []
    for row, source in pairs:
        if (row["количество"] or "0").strip("0"):
            found.rows.append(row)
            found.sources.append(source)
        else:
            found.skipped.setdefault("empty", []).append(f"{source} {quoted(row['имя'])}")
