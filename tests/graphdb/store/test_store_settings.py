import getpass
import stat

import pytest

from assistant import Assistant
from graphdb.errors import ZavhozError
from tests.graphdb.store.helpers import COUNT, contents


def test_the_default_file_is_for_its_owner_only(home):
    with Assistant() as assistant:
        assistant.run(COUNT)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")}
        assert assistant.user == getpass.getuser()
    assert modes == {"data": 0o700, "zavhoz.db": 0o600, "zavhoz.db-wal": 0o600, "zavhoz.db-shm": 0o600}


def test_options_beat_the_environment_which_beats_the_file(home, command, monkeypatch):
    (home / "config.toml").write_text("db = 'file.db'\nuser = 'Фёдор'\n", encoding="utf-8-sig")
    command("run", COUNT)
    monkeypatch.setenv("ZAVHOZ_DB", str(home / "environment.db"))
    monkeypatch.setenv("ZAVHOZ_USER", "Елена")
    command("run", COUNT)
    command("--user", "Ольга", "run", COUNT, "--db", home / "option.db")
    authors = {path.stem: [line[2] for line in contents(path)["log"]] for path in home.rglob("*.db")}
    assert authors == {"file": ["Фёдор"], "environment": ["Елена"], "option": ["Ольга"]}


def test_a_server_can_be_named_in_a_chosen_file(location, tmp_path, monkeypatch, opened):
    opened(location, bolts=5)
    (tmp_path / "team.toml").write_text(f"db = '{location}'")
    monkeypatch.setenv("ZAVHOZ_CONFIG", str(tmp_path / "team.toml"))
    assert opened(None).run(COUNT).value == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ndb = postgresql://olga:s3cret@127.0.0.1/zavhoz", "строка 2"),
        ("database = 'a.db'", "нет настройки «database»"),
        ("db = 5", "непустой текст"),
        ("db = ''", "непустой текст"),
        ('db = "C:\\new\\team.db"', "одинарных кавычках"),
        ("user = 'Ольга'", "UTF-8"),
    ],
)
def test_a_faulty_file_is_an_error_and_no_other_database_is_made(home, text, cause):
    (home / "config.toml").write_text(text, encoding="cp1251")
    with pytest.raises(ZavhozError, match=cause) as raised:
        Assistant()
    assert "s3cret" not in str(raised.value)
    assert list(home.rglob("*.db")) == []


def test_a_chosen_file_must_exist(home, monkeypatch):
    monkeypatch.setenv("ZAVHOZ_CONFIG", str(home / "missing.toml"))
    with pytest.raises(ZavhozError, match="не прочитать настройки"):
        Assistant()
