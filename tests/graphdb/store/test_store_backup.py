import stat
from pathlib import Path

import pytest

from graphdb import backup
from graphdb.errors import StoreError
from tests.graphdb.store.helpers import COUNT, contents, sell


@pytest.fixture
def copy(empty, opened, tmp_path):
    source = empty("sqlite")
    opened(source, "Пётр", bolts=50).run(sell(1))
    return backup.back_up(source, tmp_path / "copy.db").file


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
def test_everything_is_carried_between_engines(location, engine, empty, opened, command, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_BATCH", 2)
    olga, target, file = opened(location, bolts=10), empty(engine), tmp_path / "копия 100%?.db"
    for program in (sell(1), sell(2), "Undo()", 'Create({"type":"задача","имя":"买枕头 🙂"})', COUNT):
        assert olga.run(program).succeeded
    status, printed = command("backup", file, "--db", location)
    assert status == 0 and printed.endswith("Записей: 4, изменений: 5, движений: 2, реплик: 5.\n")
    saved = file.read_bytes()
    assert command("restore", file, "--db", target)[0] == 0
    assert contents(target) == contents(location)
    assert [(path, stat.S_IMODE(path.stat().st_mode)) for path in tmp_path.glob("копия*")] == [(file, 0o600)]
    assert file.read_bytes() == saved
    restored = opened(target)
    assert [restored.run(program).status for program in ("Undo()", "Undo()", sell(3))] == ["done"] * 3
    assert restored.run(COUNT).value == 7


def test_a_copy_is_of_one_moment_while_others_write(location, opened, tmp_path, monkeypatch):
    olga, batches = opened(location, bolts=10), backup._batches
    olga.run(sell(1))
    before = contents(location)

    def overtaken(*arguments):
        yield from batches(*arguments)
        assert olga.run(sell(1)).status == "done"

    monkeypatch.setattr(backup, "_batches", overtaken)
    assert contents(backup.back_up(location, tmp_path).file) == before != contents(location)


def test_restore_replaces_only_when_told_and_keeps_what_it_replaced(location, opened, copy, command):
    olga = opened(location, bolts=10)
    olga.run(sell(1))  # as many entries as the copy has
    before = contents(location)
    status, printed = command("restore", copy, "--db", location)
    assert (status, "--replace" in printed, contents(location)) == (1, True, before)
    assert contents(backup.restore(location, copy, replace=True).displaced) == before
    assert contents(location) == contents(copy)
    assert "запустите Завхоза заново" in olga.run(sell(1)).text
    assert opened(location).run(COUNT).value == 49


def test_a_restore_that_fails_halfway_changes_nothing(location, opened, copy):
    opened(location, bolts=10)
    before = contents(location)
    copy.write_bytes(copy.read_bytes().replace(b'{"values":', b'{"values"?'))
    with pytest.raises(StoreError, match="повреждены") as raised:
        backup.restore(location, copy, replace=True)
    assert contents(location) == before
    assert str(copy) in str(raised.value)


@pytest.mark.parametrize("size", [0, 1, 5000, -100])
def test_a_copy_cut_short_is_refused(copy, empty, command, size):
    copy.write_bytes(copy.read_bytes()[:size])
    target = Path(empty("sqlite"))
    status, printed = command("restore", copy, "--db", target)
    assert (status, len(printed.splitlines()), target.exists()) == (1, 1, False)


def test_backup_overwrites_nothing_and_makes_no_database(copy, tmp_path, command):
    saved, listed = copy.read_bytes(), set(tmp_path.iterdir())
    assert "уже есть" in command("backup", copy, "--db", tmp_path / "1.db")[1]
    assert "нет базы" in command("backup", tmp_path, "--db", tmp_path / "typo.db")[1]
    assert "нет такого файла или папки" in command("backup", tmp_path / "no" / "b.db", "--db", tmp_path / "1.db")[1]
    assert "один и тот же файл" in command("restore", copy, "--replace", "--db", copy)[1]
    assert (copy.read_bytes(), set(tmp_path.iterdir())) == (saved, listed)
