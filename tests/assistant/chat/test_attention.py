from datetime import timedelta

import pytest

from assistant.chat import words
from assistant.chat.attention import Reminders, summary
from assistant.demo import open_demo
from graphdb.database import Database
from tests.world import NOW, USER, without_parser


@pytest.fixture
def wait(monkeypatch):
    """Sets the clock to so many minutes after the tests' now."""
    return lambda minutes: monkeypatch.setattr(Database, "now", NOW + timedelta(minutes=minutes))


def remind(zavhoz, title, when, whom="мне"):
    reply = zavhoz.run(f'Create({{"type":"задача","имя":"{title}","срок":"{when}","исполнитель":"{whom}"}})')
    assert reply.status == "done"


def test_the_summary(shop):
    shop.run('Stock({"имя":"дрель"}).Set("минимум",3)')
    assert summary(shop.database).splitlines() == [
        "Требует внимания:",
        "  • Просрочено: починить стеллаж (Ольга Смирнова)",
        "  • На сегодня: купить краску",
        "  • Заканчивается: одеяло (4 из 5 шт), сахар (2,5 из 3 кг), дрель (2 из 3 шт) и ещё 1 — спросите "
        "«что заканчивается?»",
        "  • Срок годности: молоко овсяное (до 20 января)",
    ]


def test_an_empty_database_says_what_to_try(empty):
    assert summary(empty.database) == words.EMPTY_DATABASE
    empty.load("places", [{"имя": "склад"}])
    assert summary(empty.database) == words.ALL_IS_WELL


def test_a_reminder_comes_once_and_again_if_it_is_put_off(shop, wait):
    reminders = Reminders(shop.database)
    remind(shop, "выключить печь", "сегодня в 10:30")
    remind(shop, "встретить курьера", "сегодня в 10:30", "Петру")
    assert reminders.due() == []
    wait(30)
    before = shop.context, shop.database.store.logged()
    assert (reminders.due(), reminders.due()) == (["Напоминание, 10:30: выключить печь (задача № 5)."], [])
    assert (shop.context, shop.database.store.logged()) == before
    shop.run('MatchOne({"type":"задача","имя":"печь"}).Set("срок","сегодня в 23:55")')
    wait(15 * 60)
    assert reminders.due() == ["Напоминание, 23:55: выключить печь (задача № 5)."]


def test_a_colleague_can_set_a_reminder_and_finish_it(tmp_path, wait):
    with without_parser(tmp_path / "a.db") as mine, without_parser(tmp_path / "a.db", "Пётр") as theirs:
        reminders = Reminders(mine.database)
        assert reminders.due() == []
        for title in ("принять товар", "закрыть кассу"):
            remind(theirs, title, "сегодня в 11:00", USER)
        theirs.run('MatchOne({"type":"задача","имя":"кассу"}).Set("статус","готова")')
        wait(60)
        assert reminders.due() == ["Напоминание, 11:00: принять товар (задача № 1)."]


def test_tasks_are_not_read_again_while_nothing_changes(shop, wait, monkeypatch):
    remind(shop, "выключить печь", "сегодня в 10:30")
    reminders = Reminders(shop.database)
    reminders.due()
    monkeypatch.delattr(Database, "plan")
    wait(31)
    assert len(reminders.due()) == 1


def test_the_demo_has_something_under_every_heading_and_nothing_to_undo():
    with open_demo(now=NOW) as demo:
        assert len(summary(demo.database).splitlines()) == 5
        assert {row["status"] for row in demo.database.store.logged()} <= {"done"}
        assert demo.run('Stock({"имя":"круассаны"}).Sum()').value == 7
        assert demo.run("Undo()").status == "refused"
