import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.chat.completion import Hints
from assistant.chat.names import MOST_OFFERED
from graphdb.graph import Graph


@pytest.fixture
def completed(shop):
    hints = Hints(shop)
    return lambda text, asked=True: [
        text[: len(text) + hint.start_position] + hint.text for hint in hints.at(text, asked)
    ]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("где подуш", "где подушка"),
        ("сколько подуш", "сколько подушек"),
        ("что с подушко", "что с подушкой"),
        ("нет подуше", "нет подушек"),
        ("привезли 3 оде", "привезли 3 одеяла"),
        ("привезли 2 кг сах", "привезли 2 кг сахара"),
        ("забери из подс", "забери из подсобки"),
        ("сколько молока ов", "сколько молока овсяного"),
        ("где овсяное мол", "где молоко овсяное"),
        ("где болт м1", "где болт М10"),
        ("где П-10", "где подушка"),
        ("поручи петр", "поручи Петру Иванову"),
        ("закрой починить ст", "закрой починить стеллаж"),
        ("привезли:\n5 дре", "привезли:\n5 дрелей"),
        ("/tr", "/tree"),
        ("/tree рем", "/tree ремонт"),
        ("/user Рус", "/user Рустам Галиев"),
        ("Sto", "Stock("),
        ("Stock(", 'Stock({"имя":'),
        ('Stock({"имя":"дрель", "м', 'Stock({"имя":"дрель", "место":'),
        ('Stock({"место":"по', 'Stock({"место":"полка 1"'),
        ('Tasks({"статус":"г', 'Tasks({"статус":"готова"'),
        ('Match({"type":"проект","name":', 'Match({"type":"проект","name":"это"'),
        ('Tasks().Set("исполнитель", "Ан', 'Tasks().Set("исполнитель", "Анна Иванова"'),
        ("Stock().Lo", "Stock().Low()"),
        ("Undo(); Ta", "Undo(); Tasks("),
        ("Things().Where(Ea", "Things().Where(Each()"),
        ('Things().Where(Each().Get("а")).Cou', 'Things().Where(Each().Get("а")).Count()'),
        ("/teach ревизия = Stock().Wo", "/teach ревизия = Stock().Worth()"),
    ],
)
def test_the_first_offer(completed, typed, first):
    assert completed(typed)[0] == first


@pytest.mark.parametrize("typed", ["", "привезли 10", "сколько подушек", "Stock().Sum().", "Moves().Lo", "/quit по"])
def test_nothing_is_offered(completed, typed):
    assert completed(typed) == []


def test_an_amount_is_not_taken_for_part_of_a_name(completed):
    assert set(completed("привезли 8 бол")) == {"привезли 8 болтов М8", "привезли 8 болтов М10"}


def test_the_menu_waits_for_three_letters_unless_tab_is_pressed(completed):
    assert (completed("где др", asked=False), completed("где др")) == ([], ["где дрель"])


def test_a_question_offers_its_options(shop, completed):
    shop.run('Stock({"имя":"болт"}).Sum()')
    assert completed("") == ["болт М8", "болт М10"]
    shop.run('Stock({"имя":"дрель"}).Move({"куда":"гараж"})')
    assert completed("") == ["да", "нет"]


def test_names_follow_the_database(shop, completed):
    assert completed("где стрем") == []
    shop.run('Create({"type":"товар","имя":"стремянка"})')
    assert completed("где стрем") == ["где стремянка"]
    shop.run("Undo()")
    assert completed("где стрем") == []


def test_a_common_word_looks_at_few_things(shop, completed, monkeypatch):
    shop.load("stock", [{"имя": f"шуруп {size}", "место": "склад", "количество": 1} for size in range(1000, 1600)])
    looked, node = [], Graph.__getitem__
    monkeypatch.setattr(Graph, "__getitem__", lambda graph, at: looked.append(at) or node(graph, at))
    assert len(completed("где шур")) == MOST_OFFERED
    assert completed("где шуруп 159") == [f"где шуруп {size}" for size in range(1590, 1600)]
    assert len(looked) < 100


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, max_examples=200)
@given(
    st.lists(
        st.sampled_from([*"(){}\"':,.; \n\x1b\\/=枕²", "Stock(", "Where(", "имя", "под", "болт", "8", "из", "/tree "]),
        max_size=12,
    )
)
def test_any_text_gets_printable_offers(shop, pieces):
    text = "".join(pieces)
    assert all(hint.text.isprintable() and -len(text) <= hint.start_position <= 0 for hint in Hints(shop).at(text))
