import json
from datetime import datetime

import openpyxl
import pytest
from click.testing import CliRunner

from assistant import Assistant
from assistant.cli import zavhoz


class Desk:
    """A folder with a database, used through the command line."""

    def __init__(self, folder):
        self.folder, self.db = folder, folder / "test.db"
        folder.mkdir(exist_ok=True)

    def cli(self, *arguments):
        arguments = [*map(str, arguments), "--db", str(self.db), "--user", "Ольга"]
        return CliRunner().invoke(zavhoz, arguments, catch_exceptions=False)

    def open(self):
        return Assistant(self.db, "Ольга", datetime(2027, 1, 13, 10, 0))

    def text(self, content, name="in.csv", encoding="utf-8"):
        (self.folder / name).write_bytes(content.encode(encoding))
        return self.folder / name

    def book(self, rows, merged=(), edit=None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merged:
            book.active.merge_cells(cells)
        if edit:
            edit(book)
        book.save(self.folder / "in.xlsx")
        return self.folder / "in.xlsx"

    def take(self, source, *options, table="stock"):
        """Imports a file, or CSV text, and gives the report."""
        result = self.cli("import", table, self.text(source) if isinstance(source, str) else source, *options)
        assert result.exit_code == 0, result.output
        return result.output

    def refusal(self, source, *options, table="stock"):
        before = self.rows(table), self.rows("places")
        result = self.cli("import", table, self.text(source) if isinstance(source, str) else source, *options)
        assert result.exit_code == 1, result.output
        assert (self.rows(table), self.rows("places")) == before
        return result.stderr

    def rows(self, table="stock"):
        return json.loads(self.cli("export", table, "--json").stdout)

    def cells(self, columns="имя место количество", table="stock"):
        return [tuple(row[column] for column in columns.split()) for row in self.rows(table)]

    def undo(self):
        return self.cli("run", "Undo()", "--yes").exit_code == 0


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def other_desk(tmp_path):
    return Desk(tmp_path / "other")
