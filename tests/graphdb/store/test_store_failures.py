"""Each failure gives its cause in one line, and loses nothing."""

import shutil
import socket
import sqlite3
import sys
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event, make_url, text

from graphdb.database import Database
from graphdb.errors import StoreError
from graphdb.syntax import parse
from parser import model
from parser.russian import runtime
from tests.graphdb.store.helpers import COUNT, contents, execute, sell


@pytest.fixture
def file(empty, opened):
    location = empty("sqlite")
    opened(location, bolts=5).close()
    return Path(location)


def refusal(command, *arguments):
    status, printed = command(*arguments)
    assert (status, len(printed.splitlines())) == (1, 1)
    return printed


def refused_untouched(command, file):
    before = file.read_bytes()
    printed = refusal(command, "run", sell(1), "--db", file)
    assert file.read_bytes() == before
    return printed


@pytest.mark.parametrize("content", [b"\n", "имя;место\n".encode() * 100], ids=["one byte", "csv"])
def test_a_file_that_is_no_database(command, tmp_path, content):
    (tmp_path / "a.db").write_bytes(content)
    assert "не база Завхоза" in refused_untouched(command, tmp_path / "a.db")


def test_another_programs_database(command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as other:
        other.execute("CREATE TABLE journal (note)")
    assert "чужие таблицы" in refused_untouched(command, tmp_path / "a.db")


def test_a_newer_file(command, file):
    execute(file, "UPDATE alembic_version SET version_num = '9999'")
    assert "более новой версией" in refused_untouched(command, file)


def test_a_database_upgraded_by_a_colleague_in_mid_chat(location, opened):
    olga = opened(location, bolts=5)
    execute(location, "UPDATE alembic_version SET version_num = '9999'")
    assert "более новой версией" in olga.run(sell(1)).text
    with pytest.raises(StoreError, match="более новой версией"):
        opened(location)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b'{"values":', b'{"values"?'),
        lambda data: data.replace(b'"links"', b'"linkz"'),
        lambda data: data.replace("болт".encode(), b"\xff" * 8),
    ],
    ids=["cut short", "pages", "json", "key", "text"],
)
def test_a_corrupt_file(command, file, damage):
    file.write_bytes(damage(file.read_bytes()))
    assert "повреждены" in refused_untouched(command, file)


def test_a_path_that_cannot_be_a_database(command, tmp_path):
    assert "нет такого файла или папки" in refusal(command, "run", COUNT, "--db", tmp_path / "no" / "a.db")
    assert "это папка" in refusal(command, "run", COUNT, "--db", tmp_path)


def test_a_read_only_database_still_answers(location, opened):
    opened(location, bolts=5).close()
    if "://" in location:
        olga = opened(location + "%20-cdefault_transaction_read_only%3Don")
    else:  # permissions would not stop root
        olga = opened(f"sqlite:///file:{location}?mode=ro&uri=true")
    assert "только для чтения" in olga.run(sell(1)).text
    assert olga.run(COUNT).value == 5


def test_a_full_disk(file):
    people, before = [{"имя": f"Рабочий {number}"} for number in range(300)], contents(file)
    with closing(Database(file, "Ольга")) as database:
        database.store.link.read(text("PRAGMA max_page_count=1"))
        with pytest.raises(StoreError, match=r"на диске нет места$"):
            database.load("people", people)
        assert (database.table("people"), contents(file)) == ([], before)
        database.store.link.read(text("PRAGMA max_page_count=100000"))
        database.load("people", people)
        assert len(database.table("people")) == 300


def test_a_file_deleted_in_mid_chat(file, opened):
    olga = opened(file)
    file.unlink()
    assert "файл удалён или заменён" in olga.run(sell(1)).text


@pytest.mark.parametrize("engine", ["memory", "sqlite", "postgres"])
def test_ctrl_c_in_a_commit_leaves_nothing_of_it(engine, empty):
    def interrupt(cursor, statement, *_):
        if statement.startswith("INSERT INTO movements"):
            raise KeyboardInterrupt

    with closing(Database("sqlite://" if engine == "memory" else empty(engine), "Ольга")) as database:
        database.load("stock", [{"имя": "болт", "место": "склад", "количество": 5}])
        sql = database.store.link._connection.engine
        event.listen(sql, "do_execute", interrupt)
        with pytest.raises(KeyboardInterrupt):
            database.commit(database.plan(parse(sell(1))))
        event.remove(sql, "do_execute", interrupt)
        database.atomically(lambda: database.commit(database.plan(parse(sell(2)))))
        assert [row["количество"] for row in database.table("stock")] == [3]


def test_commits_are_durable(location):
    with closing(Database(location + "%20-csynchronous_commit%3Doff" * ("://" in location))) as database:
        setting, durable = ("SHOW synchronous_commit", "on") if "://" in location else ("PRAGMA synchronous", 2)
        assert database.store.link.read(text(setting)) == [(durable,)]


@pytest.mark.parametrize("name", [model.ENCODER, model.STEP, runtime.VECTORS, model.DESCRIPTION])
def test_a_damaged_model(command, file, tmp_path, monkeypatch, name):
    model = shutil.copytree(runtime.SHIPPED, tmp_path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:500])
    monkeypatch.setenv("ZAVHOZ_MODEL", str(model))
    before = contents(file)
    assert f"модель в {model}" in refusal(command, "ask", "спиши 2 болта", "--db", file)
    assert contents(file) == before


def test_a_missing_driver(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "[postgres]" in refusal(command, "run", COUNT, "--db", "postgresql://127.0.0.1:1/driverless")


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://olga:s3cret@{}/zavhoz",
        "postgres://olga@{}/zavhoz?password=s3cret",
        "postgresql://olga:p@s3cret@{}/zavhoz",
        "postgresql://olga:s3cret/zavhoz",
        "postgresql:/olga:s3cret@{}/zavhoz",
        "olga:s3cret@{}/zavhoz",
        "mysql://olga:s3cret@{}/zavhoz",
        "dbname=zavhoz password=s3cret",
    ],
)
def test_a_password_is_never_shown(command, tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        address = address.format(f"127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(StoreError) as raised:
            Database(address)
        printed = "".join(traceback.format_exception(raised.value)) + refusal(command, "backup", "--db", address)
    assert "s3cret" not in printed
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@pytest.mark.parametrize("before", [[], ["backup"], ["run", "Help()"], ["export"]])
def test_a_url_in_the_wrong_place_is_not_echoed(command, before):
    status, printed = command(*before, "postgresql://olga:s3cret@127.0.0.1:1/zavhoz")
    assert (status, "s3cret" in printed) == (2, False)


def test_a_wrong_password(command, empty):
    url = make_url(empty("postgres")).set(password="s3cret").render_as_string(hide_password=False)
    printed = refusal(command, "run", COUNT, "--db", url)
    assert "не принял имя или пароль" in printed and "s3cret" not in printed
