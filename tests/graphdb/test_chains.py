"""The published programs, as text and in plain Python."""

import pytest

from graphdb import About, Each, MatchOne, Stock, Tasks, Things, connect
from graphdb.errors import ProgramError, Question, Refusal, ZavhozError
from tests.world import NOW, USER, answer, column, done, filled, moved


@pytest.fixture
def database():
    with connect("sqlite://", USER, NOW) as opened:
        yield filled(opened)


def test_the_published_programs_as_text(shop):
    there = 'MatchOne({"type":"склад"}).child({"имя":"подушки"}).NotEmpty()'
    done(shop, 'MatchOne({"type":"склад"}).Add({"name":"подушки", "количество":"3"})')
    assert (moved(shop), answer(shop, there)) == ({("подушка", "склад"): 13}, True)
    done(shop, 'MatchOne({"type":"склад"}).child({"имя":"подушки"}).Set("количество","0")')
    assert (moved(shop), answer(shop, there)) == ({("подушка", "склад"): 0}, False)
    done(shop, 'MatchOne({"type":"задача", "имя":"проверить склад"}).Add("раздел","вопросы склада")')
    assert column(shop, "tasks", "раздел") == ["вопросы склада", None, None, None]


def test_the_published_programs_in_python(database):
    MatchOne({"type": "склад"}).Add({"name": "подушки", "количество": "3"})
    assert moved(database) == {("подушка", "склад"): 13}
    assert MatchOne({"type": "склад"}).child({"имя": "подушки"}).NotEmpty() is True
    MatchOne({"type": "склад"}).child({"имя": "подушки"}).Set("количество", "0")
    assert moved(database) == {("подушка", "склад"): 0}
    MatchOne({"type": "задача", "имя": "проверить склад"}).Add("раздел", "вопросы склада")
    assert column(database, "tasks", "раздел") == ["вопросы склада", None, None, None]


def test_a_chain_goes_on_with_the_things_it_has_changed(database):
    Tasks({"проект": "ремонт"}).Set("статус", "готова").Set("раздел", "архив")
    assert column(database, "tasks", "раздел") == [None, "архив", "архив", None]
    assert Stock({"имя": "дрель"}).Set("имя", "перфоратор").Set("цена", 7000).Worth() == 14000
    assert MatchOne({"type": "место", "имя": "зал"}).Set("имя", "холл").Set("этаж", 2).Get("этаж").value == "2"


def test_a_chain_as_an_argument(database):
    assert Stock().Over("цена", About("подушки").Get("цена")).Sum() == 6
    assert Stock().Over("количество", Stock({"имя": "подушки"}).Sum()).Get("имя").value == ["болт М8"]
    assert Things().Top(Each().Whose("поставщик").Count()).Get("телефон").value == "555-01-02"
    assert Things().Where(About("подушки").Get("поставщик").Among(Each()).NotEmpty()).Count() == 1


def test_each_means_nothing_alone(database):
    with pytest.raises(ProgramError, match="Each"):
        Each().Get("цена").value  # noqa: B018
    with pytest.raises(ProgramError, match="Each"):
        Each().Delete()
    with pytest.raises(ProgramError, match="строка или число"):
        Stock().Get(Stock())


def test_what_the_chat_would_ask_is_an_exception(database):
    with pytest.raises(Question):
        Stock({"имя": "одеяло"}).Sell({"количество": 1})
    with pytest.raises(Refusal, match="assume_yes"):
        Stock({"имя": "одеяло", "место": "гараж"}).Receive({"количество": 1})
    with pytest.raises(ProgramError):
        Stock({"имя": ["одеяло"]})
    assert moved(database) == {}


def test_programs_need_an_open_database():
    with pytest.raises(ZavhozError, match="connect"):
        Stock().Sum()
