"""Databases on both engines. PostgreSQL is the server in ZAVHOZ_TEST_POSTGRES, with a scratch schema for each test."""

import os
from contextlib import ExitStack
from datetime import datetime
from itertools import count

import pytest

from assistant import Assistant
from benchmarks.durability import scratch_schema

NO_SERVER = "PostgreSQL tests were skipped: ZAVHOZ_TEST_POSTGRES names no server (see docs/teams.md)"


def pytest_terminal_summary(terminalreporter):
    if any(NO_SERVER in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(NO_SERVER, yellow=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings or the database of the person who runs it."""
    folder = tmp_path / "home"
    monkeypatch.setattr("graphdb.locations.user_data_path", lambda *_, **__: folder / "data")
    monkeypatch.setattr("graphdb.settings.user_config_path", lambda *_, **__: folder)
    for name in ("DB", "USER", "MODEL", "CONFIG"):
        monkeypatch.delenv(f"ZAVHOZ_{name}", raising=False)
    folder.mkdir()
    return folder


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def empty(tmp_path, cleanup):
    """Gives the location of a new database on an engine."""
    numbers = count(1)

    def make(engine):
        if engine == "sqlite":
            return str(tmp_path / f"{next(numbers)}.db")
        return cleanup.enter_context(scratch_schema(os.environ.get("ZAVHOZ_TEST_POSTGRES") or pytest.skip(NO_SERVER)))

    return make


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, empty):
    return empty(request.param)


@pytest.fixture
def opened(cleanup):
    """Gives an Assistant. With `bolts`, that many are first loaded."""

    def open_(location, user="Ольга", bolts=None):
        assistant = cleanup.enter_context(Assistant(location, user, datetime(2027, 1, 13, 10, 0)))
        if bolts is not None:
            assistant.load("stock", [{"имя": "болт", "место": "склад", "количество": bolts}])
        return assistant

    return open_


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line. Gives the exit status and all that it printed."""
    from assistant.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["zavhoz", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        status, printed = stopped.value.code, "".join(capsys.readouterr())
        return (1, printed + status) if isinstance(status, str) else (status, printed)

    return run
