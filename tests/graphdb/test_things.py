"""Places, people, projects and goods: making, renaming, merging and deleting."""

import pytest

from tests.world import answer, column, done, expect, moved


def test_new_things_are_stored_in_the_nominative(empty):
    done(
        empty,
        'Create({"type":"место","имя":"кладовку"})',
        'Create({"type":"место","имя":"верхнюю полку","внутри":"кладовке"})',
    )
    done(empty, 'Create({"type":"человек","имя":"анну котову"})', 'Create({"type":"проект","имя":"переезд"})')
    assert empty.table("places") == [
        {"имя": "кладовка", "внутри": None},
        {"имя": "верхняя полка", "внутри": "кладовка"},
    ]
    assert (empty.table("people"), empty.table("projects")) == ([{"имя": "Анна Котова"}], [{"имя": "переезд"}])


@pytest.mark.parametrize(
    "program",
    [
        'Create({"type":"место","имя":"зал"})',
        'Create({"type":"товар","имя":"подушки"})',
        'Create({"type":"товар","имя":"овсяное молоко"})',
        'Stock({"имя":"подушки"}).Set("имя","одеяла")',
        'Create({"type":"человек","имя":"Олег","срок":"завтра"})',
        'MatchOne({"type":"место","имя":"зал"}).Set("имя","склад")',
        'MatchOne({"type":"место","имя":"склад"}).Set("внутри","полку 1")',
        'MatchOne({"type":"место","имя":"зал"}).Set("внутри","зал")',
        'MatchOne({"type":"место","имя":"зал"}).Delete()',
        'MatchOne({"type":"место","имя":"зал"}).Merge("залом")',
        'MatchOne({"type":"место","имя":"склад"}).Merge("полкой 1")',
        'Stock({"имя":"подушки"}).Merge("утюгом")',
        'Stock({"имя":"сахар"}).Merge("овсяным молоком")',
        'Synonym({"имя":"подушка","синоним":"одеяло"})',
    ],
)
def test_refusals(shop, program):
    expect("refused", shop, program)


def test_shelves_of_one_name_are_told_apart(shop):
    done(shop, 'Create({"type":"место","имя":"полку 1","внутри":"зале"})')
    expect("question", shop, 'Stock({"имя":"подушки","место":"полку 1"}).Receive({"количество":"2"})')
    done(shop, "вторая")
    assert answer(shop, 'Stock({"имя":"подушек","место":"зале"}).Sum()') == 2


def test_a_synonym_is_said_either_way_round_and_is_no_fact(shop):
    done(shop, 'Synonym({"имя":"думка","синоним":"подушка"})', 'Stock({"имя":"думки"}).Sell({"количество":"2"})')
    assert (moved(shop), len(shop.table("facts"))) == ({("подушка", "склад"): 8}, 2)


def test_merged_goods_share_rows_facts_history_and_names(shop):
    expect(
        "confirm",
        shop,
        'Stock({"имя":"подушку"}).Sell({"количество":"1"})',
        'MatchOne({"type":"товар","имя":"подушки"}).Merge("одеялами")',
    )
    done(shop, "да")
    assert moved(shop) == {("подушка", "склад"): None, ("одеяло", "склад"): 13}
    assert answer(shop, 'About("одеял").Get("поставщик")') == "Ромашка"
    assert (answer(shop, 'Moves({"имя":"одеял"}).Sum()'), answer(shop, 'Stock({"имя":"подушек"}).Sum()')) == (1, 15)
    done(shop, 'Cancel("1")')
    assert answer(shop, 'Stock({"имя":"одеял"}).Sum()') == 16


def test_merged_places_pool_their_stock_and_their_use(shop):
    done(
        shop,
        'MatchOne({"type":"место","имя":"зал"}).Default("приход")',
        'MatchOne({"type":"место","имя":"зал"}).Merge("склад")',
        "да",
        'Stock({"имя":"утюг"}).Receive({"количество":"1"})',
    )
    assert moved(shop) == {("одеяло", "зал"): None, ("одеяло", "склад"): 6, ("утюг", "склад"): 1}


def test_merged_people_share_tasks_and_loans(shop):
    done(
        shop,
        'Stock({"имя":"дрель"}).Issue({"количество":"1","кому":"Пете"})',
        'MatchOne({"type":"человек","имя":"Петю"}).Merge("Рустамом")',
        "да",
    )
    assert answer(shop, 'MatchOne({"type":"задача","имя":"склад"}).Get("исполнитель")') == "Рустам Галиев"
    assert answer(shop, 'Loans({"имя":"дрель"}).Get("кому")') == ["Рустам Галиев"]


def test_deleting_a_project_keeps_its_tasks(shop):
    expect("confirm", shop, 'MatchOne({"type":"проект","имя":"ремонт"}).Delete()')
    done(shop, "да")
    assert (shop.table("projects"), column(shop, "tasks", "проект")) == ([], [None] * 4)


def test_deleting_a_person_keeps_the_words_of_facts(shop):
    done(shop, 'About("зал").Set("ответственный","Рустам")', 'MatchOne({"type":"человек","имя":"Рустама"}).Delete()')
    assert answer(shop, 'About("зал").Get("ответственный")') == "Рустам"


def test_an_emptied_place_can_be_deleted(shop):
    done(
        shop,
        'Stock({"имя":"одеяла","место":"зала"}).Sell({"количество":"все"})',
        'MatchOne({"type":"место","имя":"зал"}).Delete()',
    )
    assert answer(shop, 'Match({"type":"место"})') == ["склад", "полка 1", "подсобка"]
    assert moved(shop) == {("одеяло", "зал"): None}
