"""Taking changes back, and turns that happen whole or not at all."""

import pytest

from tests.world import answer, done, expect, filled, moved, tables, without_parser

UNDO = "Undo()"


def as_petya(shop, *lines):
    user, shop.user = shop.user, "Петя"
    done(shop, *lines)
    shop.user = user


@pytest.mark.parametrize(
    "lines",
    [
        [
            'Stock({"имя":"подушки"})'
            '.Receive({"количество":"3"}); '
            'Stock({"имя":"утюга","место":"зал"})'
            '.Receive({"количество":"2"})'
        ],
        ['Stock({"имя":"дрели"}).Move({"куда":"гараж"})', "да"],
        ['Stock({"имя":"дрель"}).Delete()'],
        ['MatchOne({"type":"место","имя":"зал"}).Merge("склад")', "да"],
        ['Create({"имя":"позвонить","исполнитель":"Диме","проект":"переезд"})'],
        [
            'Create({"имя":"позвонить"}); '
            'Create({"имя":"написать"}); '
            'MatchOne({"type":"задача","имя":"позвонить"})'
            '.Set("родитель","написать")'
        ],
        ['MatchOne({"type":"задача","имя":"склад"}).Set("повтор","каждый день").Set("статус","готова")'],
        ['About("Ромашки").Set("телефон","777")'],
    ],
)
def test_one_undo_takes_back_a_whole_line(shop, lines):
    before = tables(shop)
    done(shop, *lines)
    done(shop, UNDO)
    assert tables(shop) == before
    expect("refused", shop, UNDO)


def test_undo_goes_further_back_each_time(shop):
    done(
        shop,
        'Stock({"имя":"подушки"}).Receive({"количество":"3"})',
        'Stock({"имя":"подушку"}).Sell({"количество":"1"})',
        'Stock({"имя":"подушек"}).Sum()',
        UNDO,
    )
    assert moved(shop) == {("подушка", "склад"): 13}
    done(shop, UNDO)
    assert moved(shop) == {}


def test_each_user_takes_back_only_their_own(shop):
    done(
        shop,
        'Stock({"имя":"подушки"})'
        '.Receive({"количество":"3"}); '
        'MatchOne({"type":"задача","имя":"склад"})'
        '.Set("срок","завтра")',
    )
    as_petya(
        shop,
        'Stock({"имя":"подушку"})'
        '.Sell({"количество":"1"}); '
        'MatchOne({"type":"задача","имя":"склад"})'
        '.Set("статус","в работе")',
    )
    done(shop, UNDO)
    assert moved(shop) == {("подушка", "склад"): 9}
    assert [shop.table("tasks")[0][key] for key in ("срок", "статус")] == ["2027-01-15", "в работе"]
    expect("refused", shop, UNDO)


@pytest.mark.parametrize(
    ("mine", "his"),
    [
        ('Stock({"имя":"подушки"}).Receive({"количество":"3"})', 'Stock({"имя":"подушек"}).Sell({"количество":"11"})'),
        ('Stock({"имя":"подушки"}).Receive({"количество":"3"})', 'Stock({"имя":"подушки"}).Delete()'),
        ('Stock({"имя":"подушки"}).Receive({"количество":"3"})', 'Cancel("1")'),
        (
            'MatchOne({"type":"задача","имя":"склад"}).Set("срок","завтра")',
            'MatchOne({"type":"задача","имя":"склад"}).Set("срок","в субботу")',
        ),
        (
            'Create({"type":"место","имя":"гараж"})',
            'Stock({"имя":"подушку","место":"гараж"}).Receive({"количество":"1"})',
        ),
        (
            'MatchOne({"type":"место","имя":"полку 1"}).Forget("внутри")',
            'MatchOne({"type":"место","имя":"склад"}).Set("внутри","полку 1")',
        ),
        ('Stock({"имя":"дрель"}).Delete()', 'Stock({"имя":"дрель","место":"зал"}).Receive({"количество":"1"})'),
        ('MatchOne({"type":"место","имя":"зал"}).Set("имя","холл")', 'Create({"type":"место","имя":"зал"})'),
    ],
)
def test_a_change_that_a_later_one_depends_on_stays(shop, mine, his):
    done(shop, mine)
    as_petya(shop, his)
    expect("refused", shop, UNDO)


def test_new_goods_stay_for_whoever_uses_them_now(shop):
    done(shop, 'Stock({"имя":"утюга","место":"зал"}).Receive({"количество":"2"})')
    as_petya(shop, 'Stock({"имя":"утюгов"}).Receive({"количество":"5"})')
    done(shop, UNDO)
    assert moved(shop) == {("утюг", "зал"): 5}


def test_a_program_that_fails_halfway_changes_nothing_in_memory_or_on_disk(tmp_path):
    path = tmp_path / "shop.db"
    with without_parser(path) as shop:
        before = tables(filled(shop))
        expect(
            "refused",
            shop,
            'Stock({"имя":"утюг","место":"зал"})'
            '.Receive({"количество":"1"}); '
            'Create({"имя":"позвонить"}); '
            'Stock({"имя":"подушек"})'
            '.Sell({"количество":"99"})',
        )
        assert answer(shop, 'Stock({"имя":"утюги"}).NotEmpty()') is False
    with without_parser(path) as shop:
        assert (tables(shop), answer(shop, "Moves()")) == (before, [])
        assert done(shop, 'Stock({"имя":"подушку"}).Sell({"количество":"1"})').text.startswith("Продажа № 1:")
