"""The chat through a pseudo-terminal."""

import io
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pexpect
import pytest

from tests.world import USER, filled, without_parser

UP, PASTE, END_PASTE, COLOUR = "\x1b[A", "\x1b[200~", "\x1b[201~", r"\x1b\[(\d+;)*(3|4|9|10)\d[;m]"
PROMPT = r"\x1b\[\?2004h"  # the editor turns bracketed paste on
# A chat with a fixed clock, whose database opens only when the test lets it, and whose /lessons has a fault.
HELD_BACK = """
import sys
from assistant import chat

def opener():
    open(sys.argv[2]).read()
    from assistant import Assistant
    from tests.world import NOW, USER
    Assistant.lessons = lambda _: 1 / 0
    return Assistant(sys.argv[1], USER, NOW)

chat.start(opener)
"""


@pytest.fixture
def environment(tmp_path, pytestconfig):
    own = {"XDG_DATA_HOME": str(tmp_path), "PYTHONPATH": str(pytestconfig.rootpath), "PROMPT_TOOLKIT_NO_CPR": "1"}
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
    return inherited | own | {"TERM": "xterm-256color"}


@pytest.fixture
def spawn(environment):
    with ExitStack() as started:

        def start(*arguments, **variables):
            chat = pexpect.spawn(sys.executable, list(arguments), env=environment | variables, encoding="utf-8")
            chat.timeout, chat.logfile_read = 60, io.StringIO()
            return started.enter_context(chat)

        yield start


def converse(chat, *steps):
    """Each step is the keys to press, and then what must appear."""
    for keys, *shown in steps:
        chat.send(keys)
        for pattern in shown:
            chat.expect(pattern)


def status(chat):
    chat.expect(pexpect.EOF)
    return chat.wait()


def test_a_first_conversation(spawn, tmp_path):
    chat = spawn("-m", "assistant")
    converse(
        chat,
        ("", "База пока пуста", PROMPT),
        ("добавь 9 ламп\x03", PROMPT),
        ("добавь 4 лампы\r", r"\x1b\[32m[^\n]*4 шт", PROMPT),
        (UP, "добавь 4 лампы"),
        ("\r", "8 шт", PROMPT),
        (f"{PASTE}привезли:\r2 стремянки\r3 ведра{END_PASTE}\r", "3 шт", PROMPT),
        ("сколько стрем\t\r?\r", "2 шт", PROMPT),  # the first Enter only takes the completion
        ("/undo\r", "стремянки", "ведра", PROMPT),
        ("\x12добавь\r\r", "12 шт", PROMPT),  # Ctrl-R
        ("\x04",),
    )
    assert status(chat) == 0
    assert "+сколько стремянок?\n" in (tmp_path / "zavhoz" / "history").read_text(encoding="utf-8")
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "zavhoz").iterdir()} == {0o600}


def test_an_early_line_a_reminder_pages_and_a_fault_with_no_colour_and_no_log(spawn, tmp_path):
    with without_parser(tmp_path / "shop.db") as shop:
        filled(shop).load("tasks", [{"имя": f"обойти этаж {floor}"} for floor in range(101, 126)])
        shop.load("tasks", [{"имя": "выключить печь", "исполнитель": USER, "срок": "2027-01-13T10:00"}])
    os.mkfifo(gate := tmp_path / "gate")
    chat = spawn("-c", HELD_BACK, str(tmp_path / "shop.db"), str(gate), NO_COLOR="1", ZAVHOZ_LOG="off")
    converse(chat, ("", PROMPT), ("продали 3 подушки\r", "Открываю базу"))
    gate.write_text("")
    converse(
        chat,
        ("", "Требует внимания", "Напоминание, 10:00: выключить печь", "стало 7", PROMPT),
        ("Tasks()\r", "17. ", "и ещё 12", PROMPT),
        ("\r", "29. ", PROMPT),
        ("/lessons\r", "Внутренняя ошибка: ZeroDivisionError", PROMPT),
        ("/quit\r",),
    )
    assert status(chat) == 0
    assert not re.search(COLOUR, chat.logfile_read.getvalue())
    assert [file.name for file in (tmp_path / "zavhoz").iterdir()] == ["errors.log"]


def test_a_database_that_cannot_be_opened_ends_the_chat_unasked(spawn, tmp_path):
    (tmp_path / "notes.txt").write_text("это не база")
    chat = spawn("-m", "assistant", "--db", str(tmp_path / "notes.txt"))
    chat.expect("Ошибка: [^\n]*notes.txt")
    assert status(chat) == 1 and "Traceback" not in chat.logfile_read.getvalue()


def test_leaving_does_not_wait_for_the_database(spawn, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    chat = spawn("-c", HELD_BACK, "sqlite://", str(gate))
    converse(chat, ("", PROMPT), ("\x04",))
    assert status(chat) == 0


def test_the_prompt_needs_none_of_the_slow_libraries(environment):
    script = "import sys, assistant.cli, assistant.chat.terminal; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    slow = {"sqlalchemy", "networkx", "numpy", "onnxruntime", "pymorphy3", "rapidfuzz"}
    assert slow & set(loaded.stdout.split()) == set()
