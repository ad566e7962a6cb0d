import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.cli import zavhoz
from assistant.output import as_json

ROOT = Path(__file__).parents[2]
RECEIPT = 'Stock({"имя":"клей"}).Receive({"количество":"1,5 кг"})'


@pytest.fixture
def command(tmp_path):
    def invoke(*arguments, typed=None):
        return CliRunner().invoke(
            zavhoz, [*arguments, "--db", str(tmp_path / "team.db")], typed, catch_exceptions=False
        )

    return invoke


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}


def test_json_has_the_replys_four_fields(command):
    assert command("run", RECEIPT).exit_code == 0
    result = command("ask", "сколько клея?", "--json")
    reply = json.loads(result.stdout)
    assert (result.exit_code, list(reply)) == (0, ["status", "text", "program", "value"])
    assert (reply["status"], reply["value"]) == ("answer", 1.5)


def test_a_confirmation_changes_nothing_without_yes(command):
    command("run", RECEIPT)
    assert command("ask", "привезли в гараж 2 лампы").exit_code == 1
    assert len(json.loads(command("export", "stock", "--json").stdout)) == 1
    assert command("ask", "привезли в гараж 2 лампы", "--yes").exit_code == 0
    assert [row["место"] for row in json.loads(command("export", "stock", "--json").stdout)] == ["склад", "гараж"]


def test_exit_statuses(command):
    assert [command(*line).exit_code for line in (["run", "import os"], ["ask", "как погода?"], ["ask"])] == [1, 1, 2]


def test_a_pipe_is_one_turn_a_line(command):
    result = command(typed="/user Катя\nдобавь 5 ламп\n\n/program\nдобавь 2 лампы\n/undo\nсколько ламп?\n")
    assert result.exit_code == 0
    assert 'Receive({"количество":"2"})' in result.stdout and "5 шт" in result.stdout.splitlines()[-2]
    assert command("run", 'Moves().Get("кто")', "--json").stdout.endswith('"value": ["Катя"]}\n')


def test_every_command_has_help_and_is_in_the_docs():
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name, command in zavhoz.commands.items() if not command.help or f"zavhoz {name}" not in docs] == []


def test_a_russian_turn_loads_neither_torch_nor_masp(environment):
    script = "import sys, assistant; assistant.Assistant('sqlite://').say('привет'); print(*sorted(sys.modules))"
    modules = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    heavy = {"onnxruntime", "torch", "gensim", "alembic", "parser.masp.runtime", "graphdb.foreign.glossary"}
    assert heavy & set(modules.stdout.split()) == {"onnxruntime"}


def test_a_pipe_fails_if_a_line_did_or_a_question_is_left_open(command):
    lines = [f"{RECEIPT}\n/tree места", "/nosuch\n/user", 'Stock({"имя":"клей"}).Sell()', "/quit\n/nosuch"]
    results = [command(typed=typed) for typed in lines]
    assert [result.exit_code for result in results] == [0, 1, 1, 0]
    assert results[0].stdout.splitlines()[-2:] == ["склад (1 позиция)", "└─ клей — 1,5 кг"]


def test_the_demo_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    result = CliRunner().invoke(zavhoz, ["demo"], "продали 3 круассана\n", catch_exceptions=False)
    assert (result.exit_code, list(tmp_path.iterdir())) == (0, []) and "стало 4" in result.stdout


def test_version_and_shell_completion():
    assert CliRunner().invoke(zavhoz, ["--version"]).stdout == f"zavhoz {version('zavhoz')}\n"
    assert "_ZAVHOZ_COMPLETE=bash_complete" in CliRunner().invoke(zavhoz, ["completion", "bash"]).stdout
    asking = {"_ZAVHOZ_COMPLETE": "bash_complete", "COMP_WORDS": "zavhoz export st", "COMP_CWORD": "2"}
    assert CliRunner().invoke(zavhoz, env=asking).stdout.split() == ["plain,stock"]


def test_json_escapes_what_a_terminal_would_obey():
    assert as_json(["\x1b\x9b枕"]) == '["\\u001b\\u009b枕"]'
