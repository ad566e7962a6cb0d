import json
import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from click.testing import CliRunner

from assistant.cli import zavhoz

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


def test_the_chat_in_a_terminal(environment, tmp_path):
    chat = pexpect.spawn(
        sys.executable,
        ["-m", "assistant"],
        env=environment | {"PROMPT_TOOLKIT_NO_CPR": "1"},
        encoding="utf-8",
        timeout=60,
    )
    for keys, shown in [("", ">"), ("добавь 9 ламп", "ламп"), ("\x03", ">"), ("добавь 4 лампы\r", "4 шт"), ("", ">")]:
        chat.send(keys)
        chat.expect(shown)
    chat.send("\x1b[A\r")  # the line before, from the history
    chat.expect("8 шт")
    chat.expect(">")
    chat.sendeof()
    chat.expect(pexpect.EOF)
    assert chat.wait() == 0
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "zavhoz").iterdir()} == {0o600}
