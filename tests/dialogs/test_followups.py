"""Turns that lean on earlier ones."""

import pytest

from tests.world import answer, column, done, expect, held, moved

PILLOWS, SUGAR = ("подушка", "склад"), ("сахар", "подсобка")
STORED, SHOWN = ("одеяло", "склад"), ("одеяло", "зал")
THREE = 'Stock({"имя":"подушки"}).Receive({"количество":"3"})'
TWO_ITEMS = 'Stock({"имя":"подушки"}).Receive({"количество":"3"}); Stock({"имя":"дрели"}).Receive({"количество":"2"})'


@pytest.mark.parametrize(
    ("lines", "quantities"),
    [
        ([THREE, 'Also({"количество":"пять"})'], {PILLOWS: 18}),
        ([THREE, 'Also({"имя":"дрели","количество":"2"})'], {PILLOWS: 13, ("дрель", "полка 1"): 4}),
        ([THREE, 'Also({"куда":"зал","количество":"2"})'], {PILLOWS: 13, ("подушка", "зал"): 2}),
        ([THREE, 'Also({"имя":"дрели"})', "да"], {PILLOWS: 13, ("дрель", "полка 1"): 5}),
        (['Stock({"имя":"сахара"}).Receive({"количество":"300 г"})', 'Also({"количество":"200"})'], {SUGAR: 3}),
        (['Stock({"имя":"подушек"}).Recount({"количество":"7"})', 'Also({"количество":"2"})', "да"], {PILLOWS: 9}),
        (['Stock({"имя":"подушки"}).Set("цена","600")', 'Also({"количество":"2"})', "да"], {PILLOWS: 12}),
        (['Stock({"имя":"одеял","место":"зале"}).Sum()', 'Stock({"имя":"это"}).Sell({"количество":"1"})'], {SHOWN: 1}),
        (["Stock().Low()", 'Stock({"имя":"второго"}).Receive({"количество":"1"})'], {SUGAR: 3.5}),
        ([THREE, 'Fix({"количество":"7","вместо":"3"})'], {PILLOWS: 17}),
        ([THREE, 'Fix({"количество":"7"})', 'Fix({"количество":"8"})'], {PILLOWS: 18}),
        ([THREE, 'Fix({"количество":"7"})', "Undo()"], {}),
        ([THREE, 'Fix({"имя":"дрели","вместо":"подушки"})'], {("дрель", "полка 1"): 5}),
        ([THREE, 'Fix({"место":"зал"})'], {("подушка", "зал"): 3}),
        ([THREE, 'Fix({"вид":"списание"})'], {PILLOWS: 7}),
        ([TWO_ITEMS, 'Fix({"количество":"7","вместо":"2"})'], {PILLOWS: 13, ("дрель", "полка 1"): 9}),
        ([TWO_ITEMS, 'Fix({"имя":"подушек","количество":"5"})'], {PILLOWS: 15, ("дрель", "полка 1"): 4}),
        (
            ['Stock({"имя":"сахара"}).Receive({"количество":"300 г"})', 'Fix({"количество":"500","вместо":"300"})'],
            {SUGAR: 3},
        ),
        (
            ['Stock({"имя":"подушек"}).Receive({"количество":"2 коробки"})', "12", 'Fix({"количество":"3"})'],
            {PILLOWS: 46},
        ),
        (
            ['Stock({"имя":"утюга","место":"зал"}).Receive({"количество":"2"})', 'Fix({"имя":"чайника"})'],
            {("чайник", "зал"): 2},
        ),
        (
            [
                'Stock({"имя":"подушек"}).Sum()',
                'Stock({"имя":"это"}).Sell({"количество":"1"})',
                'Stock({"имя":"дрелей"}).Sum()',
                'Fix({"количество":"2"})',
            ],
            {PILLOWS: 8},
        ),
        (
            [
                'Stock({"имя":"одеял","место":"зале"}).Sum()',
                'Stock({"имя":"это"}).Sell({"количество":"1"})',
                'Fix({"количество":"2"})',
            ],
            {SHOWN: 0},
        ),
        (['MatchOne({"type":"склад"}).Add({"имя":"подушки","количество":"3"})', 'Fix({"имя":"одеяла"})'], {STORED: 7}),
        (['Stock({"имя":"одеяла"}).Sell()', "в зале", "два"], {SHOWN: 0}),
        (['Stock({"имя":"одеяла"}).Sell()', 'Answer({"место":"со склада","количество":"3"})'], {STORED: 1}),
        (['Stock({"имя":"одеяла"}).Sell()', 'Answer({"количество":"три"})', "склад"], {STORED: 1}),
        (['Stock({"имя":"болтов"}).Receive({"количество":"5"})', "М10"], {("болт М10", "полка 1"): 5}),
        (
            ['Stock({"имя":"болтов"}).Receive({"количество":"5"})', 'Answer({"имя":"первые"})'],
            {("болт М8", "полка 1"): 105},
        ),
        (['Stock({"имя":"подушки"}).Move({"количество":"2"})', "в зал"], {PILLOWS: 8, ("подушка", "зал"): 2}),
        (
            [
                'Stock({"имя":"утюг"}).Receive({"количество":"1"}); Stock({"имя":"фен"}).Receive({"количество":"1"})',
                "зал",
            ],
            {("утюг", "зал"): 1, ("фен", "зал"): 1},
        ),
        (['MatchOne({"type":"товар","имя":"одеяло"}).Delete()', "зал"], {SHOWN: None}),
    ],
)
def test_stock(shop, lines, quantities):
    done(shop, *lines)
    assert moved(shop) == quantities


@pytest.mark.parametrize(
    ("status", "lines"),
    [
        ("refused", ['Also({"количество":"5"})']),
        ("refused", ['Fix({"количество":"5"})']),
        ("refused", ['Answer({"количество":"5"})']),
        ("refused", ['WhatAbout({"место":"зале"})']),
        ("refused", [TWO_ITEMS, 'Fix({"количество":"7"})']),
        ("refused", [THREE, "Undo()", 'Fix({"количество":"7"})']),
        ("refused", ['Stock({"имя":"подушки"}).Sell({"количество":"3"})', 'Fix({"количество":"30"})']),
        ("refused", ['Stock({"имя":"подушки","место":"гараж"}).Receive({"количество":"3"})', "нет"]),
        ("refused", [THREE, 'Stock({"имя":"одеяло"}).Sell({"количество":"1"})', "Undo()"]),
        ("confirm", [THREE, 'Fix({"количество":"7","вместо":"5"})']),
        ("confirm", [THREE, 'Stock({"имя":"дрелей"}).Sum()', 'Also({"количество":"5"})']),
        ("question", ['Stock({"имя":"подушки"}).Sell()', "да"]),
    ],
)
def test_what_is_unclear_changes_nothing(shop, status, lines):
    expect(status, shop, *lines)


def test_a_corrected_proposal_needs_no_confirmation(shop):
    done(shop, 'Stock({"имя":"подушки","место":"гараж"}).Receive({"количество":"3"})', 'Fix({"место":"зал"})')
    assert moved(shop) == {("подушка", "зал"): 3}


def test_a_total_does_not_carry_over_to_another_amount(shop):
    done(shop, 'Stock({"имя":"подушки"}).Sell({"количество":"2","сумма":"900"})', 'Also({"количество":"1"})')
    assert answer(shop, 'Moves({"вид":"продажа"}).Worth()') == 1400


def test_a_corrected_price_replaces_the_total(shop):
    done(shop, 'Stock({"имя":"подушки"}).Sell({"количество":"2","сумма":"900"})', 'Fix({"цена":"400"})')
    assert answer(shop, 'Moves({"вид":"продажа"}).Worth()') == 800


def test_corrected_new_goods_keep_their_price(shop):
    done(
        shop, 'Stock({"имя":"утюга","место":"зал"}).Receive({"количество":"2","цена":"900"})', 'Fix({"количество":"3"})'
    )
    assert answer(shop, 'Stock({"имя":"утюги"}).Worth()') == 2700


def test_a_corrected_task_keeps_its_number(shop):
    done(
        shop,
        'Create({"имя":"позвонить","исполнитель":"Пете"})',
        'Fix({"исполнитель":"Ане"})',
        'Fix({"имя":"написать"})',
        'Fix({"срок":"завтра"})',
    )
    tasks = [[task[key] for key in ("номер", "имя", "исполнитель", "срок")] for task in shop.table("tasks")[4:]]
    assert tasks == [[5, "написать", "Анна Иванова", "2027-01-14"]]


def test_a_corrected_renaming_renames_the_same_thing(shop):
    done(shop, 'MatchOne({"type":"место","имя":"зал"}).Set("имя","холл")', 'Fix({"имя":"подвал"})')
    assert column(shop, "places", "имя") == ["склад", "подвал", "полка 1", "подсобка"]


def test_a_corrected_fact(shop):
    done(shop, 'About("Ромашки").Set("телефон","777")', 'Fix({"значение":"778","вместо":"777"})')
    assert answer(shop, 'About("это").Get("телефон")') == "778"


def test_tasks_by_their_place_in_the_list_and_by_pronoun(shop):
    done(
        shop,
        "Tasks()",
        'MatchOne({"type":"задача","имя":"вторую"}).Set("статус","в работе")',
        'MatchOne({"type":"задача","имя":"это"}).Set("исполнитель","Пете")',
    )
    assert [shop.table("tasks")[2][key] for key in ("статус", "исполнитель")] == ["в работе", "Пётр Иванов"]


def test_a_missing_title_is_asked_for(empty):
    done(empty, 'Create({"type":"задача","срок":"завтра"})', 'Answer({"имя":"позвонить"})')
    assert [(task["имя"], task["срок"]) for task in empty.table("tasks")] == [("позвонить", "2027-01-14")]


def test_a_program_with_a_bare_storeroom_can_be_told_the_place(empty):
    empty.load("places", [{"имя": "зал"}, {"имя": "подвал"}])
    done(empty, 'MatchOne({"type":"склад"}).Add({"name":"подушки","количество":"3"})', "подвал")
    assert held(empty) == {("подушка", "подвал"): 3}


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        (['Stock({"имя":"одеял"}).Sum()', 'WhatAbout({"место":"зале"})'], 2),
        (['Stock({"имя":"одеял","место":"складе"}).Sum()', 'WhatAbout({"имя":"подушек"})'], 10),
        (['Stock({"имя":"одеял"}).Sum()', 'Nothing("благодарность")', 'WhatAbout({"имя":"подушек"})'], 10),
        ([THREE, 'WhatAbout({"место":"зале"})'], 0),
        (['Stock({"имя":"одеял"}).Sum()', 'Fix({"имя":"подушек"})'], 10),
        (['Tasks({"исполнитель":"мои"})', 'WhatAbout({"исполнитель":"Пети"})'], ["проверить склад"]),
        (['About("подушек").Get("поставщик")', 'About("это").Get("телефон")'], "555-01-02"),
        (['About("Ромашки").Get("адрес")', 'WhatAbout({"свойство":"телефон"})'], "555-01-02"),
        (['Stock({"имя":"болтов"}).Sum()', "М8"], 100),
    ],
)
def test_questions(shop, lines, value):
    assert answer(shop, *lines) == value


def test_another_command_drops_the_question_and_says_so(shop):
    reply = expect("answer", shop, 'Stock({"имя":"одеяло"}).Sell({"количество":"1"})', 'Stock({"имя":"подушек"}).Sum()')
    assert reply.text.startswith("Не записано")
    expect("refused", shop, 'Answer({"место":"зал"})')


def test_a_remark_changes_and_proposes_nothing(shop):
    assert expect("unknown", shop, 'Nothing("не команда")').program is None


def test_a_name_after_a_list_by_assignee_is_another_assignee(shop):
    assert answer(shop, 'Tasks({"исполнитель":"мои"})', 'WhatAbout({"имя":"Пети"})') == ["проверить склад"]


def test_a_size_alone_means_the_same_goods_in_that_size(shop):
    assert answer(shop, 'Stock({"имя":"болтов М10"}).Sum()', 'WhatAbout({"имя":"М8"})') == 100


def test_there_is_the_place_of_the_last_row(shop):
    sale = 'Stock({"имя":"одеяло","место":"зал"}).Sell({"количество":"1"})'
    assert answer(shop, sale, 'Stock({"имя":"это","место":"это"}).Sum()') == 1


def test_a_borrowed_amount_is_still_confirmed_after_a_question(shop):
    expect("confirm", shop, THREE, 'Also({"имя":"одеяла"})', "зал")
