"""Several writers on one database."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks import durability
from graphdb import queueing
from graphdb.database import Database
from graphdb.errors import Refusal, StoreError
from graphdb.store import Conflict
from graphdb.syntax import parse
from tests.graphdb.store.helpers import BOLTS, COUNT, contents, sell


@pytest.fixture
def database(location, cleanup):
    return cleanup.enter_context(closing(Database(location, "Пётр")))


def test_each_turn_sees_what_others_committed(location, opened):
    olga, petr = opened(location), opened(location, "Пётр", bolts=5)
    assert olga.run(sell(2)).status == "done"
    assert petr.run(COUNT).value == 3
    assert petr.run('Moves({"вид":"продажа"}).Get("кто")').value == ["Ольга"]
    assert opened(location).table("stock") == olga.table("stock")


def test_of_two_who_take_the_last_four_of_five_one_is_refused(location, opened, database):
    olga, overtaken = opened(location, bolts=5), []

    def work():
        turn = database.plan(parse(sell(4)))
        overtaken.append(olga.run(sell(4)).status)
        database.commit(turn)

    with pytest.raises(Refusal):
        database.atomically(work)
    assert (overtaken, olga.run(COUNT).value) == (["done"], 1)


def test_a_turn_that_lost_a_race_cannot_lose_another(location, opened, database, monkeypatch):
    monkeypatch.setattr("graphdb.engines.LOCK_WAIT", 0.05)
    olga, rival = opened(location, bolts=10), []

    def work():
        turn = database.plan(parse(sell(3)))
        rival.append(olga.run(sell(1)))
        database.commit(turn)

    database.atomically(work)
    assert [reply.status for reply in rival] == ["done", "refused"]
    assert "занята" in rival[1].text
    assert olga.run(sell(1)).status == "done"
    assert olga.run(COUNT).value == 5


def test_a_turn_planned_before_a_refresh_is_not_saved(location, opened, database):
    olga = opened(location, bolts=5)
    database.refresh()
    turn = database.plan(parse(sell(4)))
    olga.run(sell(4))
    database.refresh()
    with pytest.raises(Conflict):
        database.commit(turn)


def test_a_confirm_is_checked_again(location, opened):
    olga, petr = opened(location, bolts=5), opened(location, "Пётр")
    assert olga.run(f'{BOLTS}.Move({{"количество":"4","куда":"гараж"}})').status == "confirm"
    petr.run(sell(3))
    assert olga.say("да").status == "refused"
    assert [(row["место"], row["количество"]) for row in olga.table("stock")] == [("склад", 2)]


def test_undo_takes_back_ones_own_change_unless_others_depend_on_it(location, opened):
    olga, petr = opened(location, bolts=5), opened(location, "Пётр")
    olga.run(f'{BOLTS}.Receive({{"количество":"10"}})')
    petr.run(sell(12))
    assert olga.run("Undo()").status == "refused"
    assert [petr.run("Undo()").status, petr.run("Undo()").status] == ["done", "refused"]
    assert (olga.run("Undo()").status, petr.run(COUNT).value) == ("done", 5)


def test_queries_take_any_number_and_any_count_of_them(location, opened, database):
    opened(location, bolts=5).run(sell(1))
    assert database.store.movements((), number=[2**40, 10**30]) == []
    assert [movement.amount for movement in database.store.movements((), goods_id=range(70_000))] == [1]


def test_many_may_open_a_new_database_at_once(location):
    together = threading.Barrier(4)

    def start(name):
        together.wait()
        with closing(Database(location, name)) as database:
            database.load("people", [{"имя": name}])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start, ["Анна", "Борис", "Вера", "Глеб"]))
    assert sorted(row[2] for row in contents(location)["nodes"]) == ["Анна", "Борис", "Вера", "Глеб"]


def test_a_closed_database_stays_closed(database):
    database.close()
    with pytest.raises(StoreError, match="закрыта"):
        database.refresh()


def test_processes_lose_no_update(location):
    report = durability.mixed(location, processes=3, turns=120)
    assert (report.faults, len(report.seconds), report.counts["unlogged"]) == ([], 120, 0)
    assert report.counts["done"] > 60


def test_killed_writers_lose_nothing_acknowledged(location):
    report = durability.killed(location, kills=3)
    assert (report.faults, report.counts["kills"]) == ([], 3)


def test_waiting_writers_go_in_the_order_of_coming(tmp_path):
    file, queue, free, served = tmp_path / "a.db", tmp_path / "a.db-queue", threading.Event(), []
    with ThreadPoolExecutor(5) as pool:
        for place in range(5):
            pool.submit(queueing.in_turn, file, lambda place=place: free.is_set() and not served.append(place), 20)
            while len(list(queue.glob("*"))) <= place:
                time.sleep(0.001)
        free.set()
    assert served == [0, 1, 2, 3, 4]
    assert not queue.exists()


def test_only_a_killed_writers_ticket_is_passed(tmp_path):
    ticket = tmp_path / "a.db-queue" / "0"
    ticket.parent.mkdir()
    ticket.touch()
    assert not queueing.in_turn(tmp_path / "a.db", lambda: True, 0.01)
    os.utime(ticket, (0, 0))
    assert queueing.in_turn(tmp_path / "a.db", lambda: True, 20)
    assert not ticket.parent.exists()
