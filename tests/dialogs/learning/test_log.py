import json
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from assistant import Assistant
from graphdb.errors import ZavhozError


def logged(command, *options):
    return json.loads(command("log", "--json", *options).stdout)


def test_each_line_shows_what_came_of_it(olga, command):
    script = {
        "продали 2 подушки": "kept",
        "продали 1 дрель": "undone",
        "отмени": "kept",
        "продали 3 подушки": "corrected",
        "нет, не 3, а 4": "kept",
        "привезли 5 ламп в гараж": "declined",
        "нет": "left",
        "привезли 6 ламп в гараж": "confirmed",
        "да": "kept",
        "шмяк 2 лампы": "rephrased",
        "спиши 2 лампы": "kept",
    }
    for line in script:
        olga.say(line)
    lines = logged(command)
    assert {line["text"]: line["sequel"] for line in lines} == script
    assert lines[0]["model"] == olga.learnt.russian().version and lines[0]["confidence"] > 0.9
    stats = json.loads(command("stats", "--json").stdout)
    assert stats["weeks"] == {"2027-01-11": {"lines": 9, "understood": 5}}
    assert stats["kinds"]["списание"] == {"lines": 2, "understood": 1} and stats["misses"]["шмяк 2 лампы"] == 1
    assert "Понято 56%" in command("stats").stdout


def test_the_log_is_searched_and_erased_by_person_and_day(olga, file, command):
    olga.say("Сколько ПОДУШЕК?")
    for day in (14, 15):
        with Assistant(file, "Пётр", datetime(2027, 1, day, 23, 59)) as petr:
            petr.say(f"тайна{day}")
    assert [line["text"] for line in logged(command, "подушек")] == ["Сколько ПОДУШЕК?"]
    assert command("log", "--erase", "--limit", "1", "--yes").exit_code == 2
    assert command("log", "--erase", typed="n\n").exit_code == 1 and len(logged(command)) == 3
    command("log", "--erase", "--by", "петр иванов", "--until", "14.01.2027", "--yes")
    assert [line["text"] for line in logged(command)] == ["Сколько ПОДУШЕК?", "тайна15"]
    stored = b"".join(part.read_bytes() for part in file.parent.glob("team.db*"))
    assert "тайна15".encode() in stored and "тайна14".encode() not in stored


def test_the_log_can_be_switched_off(file, command, monkeypatch):
    with Assistant(file, log=False) as quiet:
        assert quiet.say("продали 2 подушки").status == "done"
    monkeypatch.setenv("ZAVHOZ_LOG", "OFF")
    assert command("ask", "сколько подушек?").exit_code == 0 and logged(command) == []
    monkeypatch.setenv("ZAVHOZ_LOG", "of")
    with pytest.raises(ZavhozError, match="log"):
        Assistant(file)


def test_a_log_that_cannot_be_written_fails_no_turn(olga, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TRIGGER broken BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'no'); END")
    assert olga.say("продали 2 подушки").status == "done"
    with Assistant(file) as again:
        assert again.say("сколько подушек?").value == 8
