"""The speed benchmark times real work, and judges it rightly. Nothing here depends on how long anything takes."""

import pytest

from assistant import Assistant
from benchmarks.speed import chat, commands, report
from benchmarks.speed.processes import ZAVHOZ, Failed, run
from benchmarks.speed.script import lines
from benchmarks.speed.shops import USER, Shop
from benchmarks.speed.terminal import Terminal
from benchmarks.speed.trial import MEDIAN, MEMORY
from tests.world import done


@pytest.fixture
def database(tmp_path):
    Shop.of(100).copy(tmp_path / "cache", tmp_path / "shop.db")
    return tmp_path / "shop.db"


def test_the_made_up_history_is_a_true_journal(database):
    with Assistant(database, USER) as zavhoz:
        held = [row["количество"] for row in zavhoz.table("stock")]
        assert held == [row["количество"] for row in Shop.of(100).stock()]
        assert zavhoz.run("Moves().Count()").value == 1_000
        assert "Отмена продажи" in done(zavhoz, "Undo()").text
        assert sum(row["количество"] for row in zavhoz.table("stock")) == sum(held) + 1


def test_the_script_does_what_it_says(database):
    script, wrong = lines(Shop.of(100), 2), []
    with Assistant(database, USER) as zavhoz:
        for line in script:
            reply = zavhoz.say(line.text)
            wrong += [line.text] * ((zavhoz.say("да") if reply.status == "confirm" else reply).status != line.status)
    assert len(wrong) <= 2, wrong


def test_a_line_typed_into_the_terminal_is_carried_out(database, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with Terminal(["--db", str(database), "--user", USER]) as terminal:
        terminal.first_key()
        terminal.say('Create({"type":"проект","имя":"ремонт"})')
        assert terminal.leave().megabytes > 0
    with Assistant(database, USER) as zavhoz:
        assert zavhoz.table("projects") == [{"имя": "ремонт"}]


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(Failed, match="no-such-command"):
        run(*ZAVHOZ, "no-such-command")


def test_verdicts():
    results = {
        "python": {100: {MEDIAN: 4.0, MEMORY: 200}, 100_000: {MEDIAN: 6.5, MEMORY: 550}},
        "commands": {100: {commands.ASK: 0.7, commands.IMPORTS: 0.5, MEMORY: 310}},
        "tasks": {10_000: {f"{chat.NEW_TASK}, ms": 12.0}},
    }
    found = {target.measure: target.verdict for target in report.targets(results, {"rasa parse": 10.0}, 300)}
    assert [measure for measure, verdict in found.items() if verdict == "met"] == [
        "a turn: median at 100 rows, ms",
        "`zavhoz ask`, cold, s",
        "memory at 100,000 rows, MB",
        "installed without extras, MB",
    ]
    assert [measure for measure, verdict in found.items() if verdict == "missed"] == [
        "the same at 100,000 rows, ms",
        "memory up to 10,000 rows, MB",
    ]
