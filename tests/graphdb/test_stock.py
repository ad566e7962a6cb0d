"""Changes of stock: amounts, units, places, batches."""

from decimal import Decimal

import pytest

from tests.world import answer, column, done, expect, held, moved

PILLOWS, SUGAR, MILK = ("подушка", "склад"), ("сахар", "подсобка"), ("молоко овсяное", "подсобка")


@pytest.mark.parametrize(
    ("program", "quantities"),
    [
        ('Stock({"имя":"подушки","место":"склад"}).Receive({"количество":"3"})', {PILLOWS: 13}),
        ('Stock({"имя":"подушек"}).Receive({"количество":"дюжину"})', {PILLOWS: 22}),
        ('Stock({"имя":"подушек"}).Receive({"количество":"тысячу сто"})', {PILLOWS: 1110}),
        ('Stock({"имя":"П-100"}).Receive({"количество":"пару"})', {PILLOWS: 12}),
        ('Stock({"имя":"подушки","место":"зал"}).Receive({"количество":"3"})', {("подушка", "зал"): 3}),
        ('Stock({"имя":"красных маркеров","место":"зал"}).Receive({"количество":"5"})', {("красный маркер", "зал"): 5}),
        ('Stock({"имя":"болтов М6","место":"полку 1"}).Receive({"количество":"5"})', {("болт М6", "полка 1"): 5}),
        ('Stock({"имя":"болтов М8","место":"склад"}).Receive({"количество":"5"})', {("болт М8", "полка 1"): 105}),
        ('Stock({"имя":"подушки"}).Return({"количество":"2"})', {PILLOWS: 12}),
        ('Stock({"имя":"подушки"}).Sell({"количество":"3 шт."})', {PILLOWS: 7}),
        ('Stock({"имя":"подушки"}).WriteOff({"количество":"все"})', {PILLOWS: 0}),
        ('Stock({"имя":"подушек"}).WriteOff({"количество":"половину"})', {PILLOWS: 5}),
        ('Stock({"имя":"дрель","место":"склада"}).Issue({"количество":"штука"})', {("дрель", "полка 1"): 1}),
        ('Stock({"имя":"подушки"}).Recount({"количество":"0"})', {PILLOWS: 0}),
        ('Stock({"имя":"одеял","место":"зале"}).Recount({"количество":"семь"})', {("одеяло", "зал"): 7}),
        ('Stock({"имя":"сахара"}).Receive({"количество":"2"})', {SUGAR: 4.5}),
        ('Stock({"имя":"сахара"}).Receive({"количество":"полтора кило"})', {SUGAR: 4}),
        ('Stock({"имя":"сахара"}).Receive({"количество":"0,1 т"})', {SUGAR: 102.5}),
        (
            'Stock({"имя":"сахара"})'
            '.WriteOff({"количество":"100 г"}); '
            'Stock({"имя":"сахара"})'
            '.WriteOff({"количество":"0,2"})',
            {SUGAR: Decimal("2.2")},
        ),
        ('Stock({"имя":"овсяного молока"}).Sell({"количество":"250 мл"})', {MILK: 5.75}),
        ('Stock({"имя":"подушки"}).Move({"количество":"3","куда":"зал"})', {PILLOWS: 7, ("подушка", "зал"): 3}),
        ('Stock({"имя":"одеяла"}).Move({"куда":"склад"})', {("одеяло", "зал"): 0, ("одеяло", "склад"): 6}),
        ('Stock({"имя":"дрели"}).Move({"куда":"склад"})', {("дрель", "полка 1"): 0, ("дрель", "склад"): 2}),
        ('Stock({"имя":"одеяла","место":"зала"}).Delete()', {("одеяло", "зал"): None}),
    ],
)
def test_a_change_reaches_just_its_rows(shop, program, quantities):
    done(shop, program)
    assert moved(shop) == quantities


@pytest.mark.parametrize(
    ("status", "program"),
    [
        ("refused", 'Stock({"имя":"подушек"}).Sell({"количество":"11"})'),
        ("refused", 'Stock({"имя":"подушек"}).Move({"количество":"11","куда":"зал"})'),
        ("refused", 'Stock({"имя":"подушки"}).Move({"куда":"склад"})'),
        ("refused", 'Stock({"имя":"подушку","место":"зала"}).Sell({"количество":"1"})'),
        ("refused", 'MatchOne({"type":"товар","имя":"подушку","внутри":"зала"}).Sell({"количество":"1"})'),
        ("refused", 'Stock({"имя":"утюг"}).Sell({"количество":"1"})'),
        ("refused", 'Stock({"имя":"болт М6"}).Sell({"количество":"1"})'),
        ("refused", 'Stock({"имя":"подушек"}).Receive({"количество":"-3"})'),
        ("refused", 'Stock({"имя":"подушек"}).Receive({"количество":"0"})'),
        ("refused", 'Stock({"имя":"подушек"}).Receive({"количество":"999999999999"})'),
        (
            "refused",
            'Stock({"имя":"подушек"}).Receive({"количество":"999999999999 коробок","в_упаковке":"999999999999"})',
        ),
        ("refused", 'Stock({"имя":"подушку"}).Sell({"количество":"1","когда":"завтра"})'),
        ("refused", 'Stock({"имя":"подушки"}).Forget("количество")'),
        ("refused", 'Stock({"имя":"подушку"}).Set("имя","одеяло")'),
        ("question", 'Stock({"имя":"подушки"}).Receive()'),
        ("question", 'Stock({"имя":"подушки"}).Issue({"количество":"штука"})'),
        ("question", 'Stock({"имя":"сахар"}).Issue({"количество":"штука"})'),
        ("question", 'Stock({"имя":"подушек"}).Receive({"количество":"много"})'),
        ("question", 'Stock({"имя":"одеяло"}).Sell({"количество":"1"})'),
        ("question", 'Stock({"имя":"болтов"}).Receive({"количество":"5"})'),
        ("question", 'Stock({"имя":"утюг"}).Receive({"количество":"1"})'),
        ("question", 'Stock({"имя":"подушки"}).Move({"количество":"2"})'),
        ("question", 'Stock({"имя":"это"}).Sell({"количество":"1"})'),
        ("confirm", 'Stock({"имя":"подушки","место":"гараж"}).Receive({"количество":"3"})'),
        ("confirm", 'Stock({"имя":"подушки"}).Sell({"количество":"1,5"})'),
        ("confirm", 'Stock({"имя":"утюга","место":"зале"}).Recount({"количество":"3"})'),
        ("confirm", 'Stock({"место":"склад"}).Set("минимум","1")'),
    ],
)
def test_what_is_impossible_or_unclear_changes_nothing(shop, status, program):
    expect(status, shop, program)


def test_an_empty_database_makes_its_first_place(empty):
    done(
        empty,
        'Stock({"имя":"банки"}).Receive({"количество":"2"})',
        'Stock({"имя":"банок"}).Receive({"количество":"5"})',
        'Stock({"имя":"ножниц"}).Receive({"количество":"2"})',
    )
    assert held(empty) == {("банка", "склад"): 7, ("ножницы", "склад"): 2}


def test_a_bare_storeroom_is_the_only_place_there_is(empty):
    done(
        empty,
        'Stock({"имя":"маски","место":"кладовку"}).Receive({"количество":"2"})',
        'Stock({"имя":"миски","место":"склад"}).Receive({"количество":"3"})',
    )
    assert held(empty) == {("маска", "кладовка"): 2, ("миска", "кладовка"): 3}


@pytest.mark.parametrize(
    ("amount", "quantity", "unit"), [("1,5 кг", 1.5, "кг"), ("5 мешков", 5, "мешок"), ("2 упак.", 2, "уп")]
)
def test_a_new_row_takes_the_unit_that_was_said(empty, amount, quantity, unit):
    done(empty, f'Stock({{"имя":"клея"}}).Receive({{"количество":"{amount}"}})')
    assert (held(empty), column(empty, "stock", "единица")) == ({("клей", "склад"): quantity}, [unit])


def test_goods_made_with_no_unit_take_that_of_their_first_receipt(empty):
    done(empty, 'Create({"type":"товар","имя":"клей"})', 'Stock({"имя":"клея"}).Receive({"количество":"2 кг"})')
    assert (held(empty), column(empty, "stock", "единица")) == ({("клей", "склад"): 2}, ["кг"])
    expect(
        "question",
        empty,
        'Stock({"имя":"клей"}).WriteOff({"количество":"все"})',
        'Stock({"имя":"клея"}).Receive({"количество":"2 л"})',
    )


def test_the_usual_place_serves_sales_and_receipts_only(shop):
    done(
        shop,
        'MatchOne({"type":"место","имя":"зала"}).Default("продажа")',
        'MatchOne({"type":"место","имя":"склад"}).Default("приход")',
    )
    done(
        shop, 'Stock({"имя":"одеяло"}).Sell({"количество":"1"})', 'Stock({"имя":"одеяла"}).Receive({"количество":"3"})'
    )
    assert moved(shop) == {("одеяло", "зал"): 1, ("одеяло", "склад"): 7}
    expect("question", shop, 'Stock({"имя":"одеяло"}).WriteOff({"количество":"1"})')


def test_a_pack_size_is_asked_once(shop):
    expect("question", shop, 'Stock({"имя":"подушек"}).Receive({"количество":"2 коробки"})')
    done(shop, "12")
    done(shop, 'Stock({"имя":"подушек"}).Sell({"количество":"коробку"})')
    assert moved(shop) == {PILLOWS: 22}
    assert len(shop.table("facts")) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ['Stock({"имя":"сахара"}).Receive({"количество":"2 мешка","в_упаковке":"25 кг"})'],
        [
            'Stock({"имя":"сахара"}).Pack({"единица":"мешке","количество":"25"})',
            'Stock({"имя":"сахара"}).Receive({"количество":"2 мешка"})',
        ],
        ['Stock({"имя":"сахара"}).Receive({"количество":"2 мешка"})', 'Answer({"количество":"25000 г"})'],
        ['Stock({"имя":"сахара"}).Receive({"количество":"2","в_упаковке":"25 кг"})', "50"],
    ],
)
def test_ways_to_give_a_pack_size(shop, lines):
    done(shop, *lines)
    assert moved(shop) == {SUGAR: 52.5}


def test_a_minimum_in_packs_can_be_answered(shop):
    done(shop, 'Stock({"имя":"подушек"}).Set("минимум","2 коробки")', "12")
    assert answer(shop, 'Stock({"имя":"подушек"}).Get("минимум")') == 24


def test_a_receipt_that_leaves_out_a_word_is_confirmed_once(shop):
    expect("confirm", shop, 'Stock({"имя":"молока"}).Receive({"количество":"2 л"})')
    done(shop, "да")
    done(shop, 'Stock({"имя":"молока"}).Receive({"количество":"1 л"})')
    assert moved(shop) == {MILK: 9}


def test_no_to_that_offers_new_goods(empty):
    done(empty, 'Stock({"имя":"овсяного молока"}).Receive({"количество":"6 л"})')
    expect("confirm", empty, 'Stock({"имя":"молока"}).Receive({"количество":"2 л"})', "нет")
    done(empty, "да")
    assert held(empty) == {("овсяное молоко", "склад"): 6, ("молоко", "склад"): 2}
    assert column(empty, "stock", "единица") == ["л", "л"]


def test_columns_of_the_goods_and_of_the_row(shop):
    done(
        shop,
        'Stock({"имя":"одеяло","место":"зале"})'
        '.Set("минимум","два")'
        '.Set("цена","1 500 руб")'
        '.Set("артикул","О-7")'
        '.Set("годен_до","05.02")',
    )
    done(shop, 'Stock({"имя":"одеяло"}).Set("имя","плед")')
    shared = {"имя": "плед", "единица": "шт", "цена": 1500, "артикул": "О-7"}
    assert shop.table("stock")[1:3] == [
        shared | {"место": "склад", "количество": 4, "минимум": 5, "годен_до": None},
        shared | {"место": "зал", "количество": 2, "минимум": 2, "годен_до": "2027-02-05"},
    ]


def test_a_new_unit_converts_the_amounts_and_the_price(shop):
    done(shop, 'Stock({"имя":"сахар"}).Set("единица","граммах")')
    row = shop.table("stock")[3]
    assert [row[key] for key in ("количество", "единица", "минимум", "цена")] == [2500, "г", 3000, Decimal("0.08")]


def test_the_earliest_batch_goes_out_first(shop):
    expiry = 'Stock({"имя":"овсяного молока"}).Get("годен_до")'
    done(shop, 'Stock({"имя":"овсяного молока"}).Receive({"количество":"4","годен_до":"1 февраля"})')
    assert answer(shop, 'Stock({"имя":"овсяного молока"}).Sell({"количество":"5"})', expiry) == "2027-01-20"
    assert answer(shop, 'Stock({"имя":"овсяного молока"}).Sell({"количество":"2"})', expiry) == "2027-02-01"
    assert answer(shop, "Undo()", expiry) == "2027-01-20"


def test_batches_move_with_the_goods(shop):
    done(
        shop,
        'Stock({"имя":"овсяного молока"}).Receive({"количество":"4","годен_до":"1 февраля"})',
        'Stock({"имя":"овсяного молока"}).Move({"количество":"7","куда":"зал"})',
    )
    assert column(shop, "stock", "годен_до")[-2:] == ["2027-02-01", "2027-01-20"]
    assert (
        answer(
            shop,
            'Stock({"имя":"овсяного молока","место":"зала"}).Sell({"количество":"6"})',
            'Stock().Expiring({"срок":"до конца месяца"})',
        )
        == []
    )


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ('Stock({"имя":"одеял"}).Sum()', 6),
        ('Stock({"имя":"одеял","место":"зале"}).Sum()', 2),
        ('Stock({"имя":"дрелей","место":"складе"}).Sum()', 2),
        ('Stock({"имя":"сахара"}).Sum()', 2.5),
        ('Stock({"имя":"утюгов"}).Sum()', 0),
        ('Stock({"имя":"одеял"}).And({"имя":"подушек"}).Sum()', 16),
        ('Stock({"имя":"одеяла"}).NotEmpty()', True),
        ('Stock({"имя":"болты М10"}).NotEmpty()', False),
        ('Stock({"имя":"утюги"}).NotEmpty()', False),
        ('Stock({"имя":"одеяла"}).Get("место")', ["склад", "зал"]),
        ('Stock({"имя":"дрель"}).Get("место")', ["полка 1"]),
        ('Stock({"имя":"болты М10"}).Get("место")', []),
        ('Stock({"место":"полке 1"})', ["дрель", "болт М8"]),
        ('Stock({"место":"складе"}).Count()', 4),
        ("Stock().Low()", ["одеяло", "сахар", "болт М10"]),
        ("Stock().Out()", ["болт М10"]),
        ('Stock().Most("количество")', "болт М8"),
        ('Stock({"место":"подсобке"}).Least("количество")', "сахар"),
        ('Stock().Most("цена")', "одеяло"),
        ('Stock({"имя":"одеял"}).And({"имя":"подушек"}).Most("количество")', "подушка"),
        ('Stock({"имя":"одеял","место":"зале"}).And({"место":"складе"}).Most("количество")', "склад"),
        ('Stock().Above("количество","6")', ["подушка", "болт М8"]),
        ('Stock().Below("цена","500")', ["сахар"]),
        ('Stock({"имя":"подушек"}).More({"имя":"одеял"})', True),
        ('Stock({"имя":"подушек"}).Less({"количество":"10"})', False),
        ('Stock({"имя":"сахара"}).Enough("2500 г")', True),
        ('Stock({"имя":"подушка"}).Get("цена")', 500),
        ('Stock({"имя":"подушки"}).Get("артикул")', "П-100"),
        ('Stock({"имя":"дрели"}).Get("цена")', None),
        ("Stock().Worth()", 12400),
        ('Stock().Expiring({"срок":"20 января"})', ["молоко овсяное"]),
        ('Stock().Expiring({"срок":"до 19 января"})', []),
    ],
)
def test_questions(shop, program, value):
    found = answer(shop, program)
    assert (found, isinstance(found, bool)) == (value, isinstance(value, bool))


def test_what_to_order_has_the_shortfall(shop):
    rows = shop.run("Stock().ToOrder()").value
    assert {row["имя"]: row["заказать"] for row in rows} == {"одеяло": 1, "сахар": 0.5, "болт М10": 20}


def test_grams_do_not_outweigh_kilograms(shop):
    done(shop, 'Stock({"имя":"соли","место":"подсобку"}).Receive({"количество":"500 г"})')
    assert answer(shop, 'Stock({"имя":"соли"}).And({"имя":"сахара"}).Most("количество")') == "сахар"


def test_a_singular_with_no_amount_is_one_only_if_it_is_counted(shop):
    shop.load("stock", [{"имя": "шампунь", "место": "зал", "количество": 5}])
    for name in ("шампунь", "дрели", "сахар"):
        expect("question", shop, f'Stock({{"имя":"{name}"}}).Sell()')
    done(shop, 'Stock({"имя":"дрель"}).Sell()')
    assert held(shop)["дрель", "полка 1"] == 1


def test_goods_that_a_count_finds_again_keep_their_date(shop):
    dates = column(shop, "stock", "годен_до")
    done(shop, *(f'Stock({{"имя":"молоко овсяное"}}).Recount({{"количество":"{count}"}})' for count in (0, 9, 2)))
    assert column(shop, "stock", "годен_до") == dates


def test_a_movement_is_not_reversed_over_a_later_count(shop):
    done(shop, 'Stock({"имя":"подушки"}).Receive({"количество":"3"})')
    shop.user = "Пётр"
    done(shop, 'Stock({"имя":"подушек"}).Recount({"количество":"12"})')
    shop.user = "Ольга"
    for program in ("Undo()", 'Cancel("1")'):
        assert "пересчитали" in expect("refused", shop, program).text


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ('Stock({"имя":"одеяла"}).Except({"место":"зал"}).Sum()', 4),
        ('Tasks().Except({"проект":"ремонт"})', ["проверить склад"]),
        ('Stock({"имя":"болт М10"}).Empty()', True),
        ('Stock({"имя":"болт М8"}).Empty()', False),
        ('Stock().Max("цена")', 1200),
        ('Stock({"место":"полка 1"}).Min("количество")', 0),
    ],
)
def test_negation_and_extreme_values(shop, program, value):
    assert answer(shop, program) == value
