"""Facts and the links between them."""

import pytest

from tests.world import answer, done, expect

SUPPLIER, PHONE = ("подушка", "поставщик", "Ромашка"), ("Ромашка", "телефон", "555-01-02")


@pytest.mark.parametrize(
    ("program", "facts"),
    [
        ('About("Ромашки").Set("телефон","777")', [SUPPLIER, ("Ромашка", "телефон", "777")]),
        ('About("Ромашки").Set("номер телефона","777")', [SUPPLIER, ("Ромашка", "телефон", "777")]),
        ('About("Ромашки").Add("телефон","777")', [SUPPLIER, PHONE, ("Ромашка", "телефон", "777")]),
        ('About("одеяла").Set("поставщик","Ромашки")', [SUPPLIER, PHONE, ("одеяло", "поставщик", "Ромашка")]),
        (
            'About("Пети").Set("должность","Старший кладовщик")',
            [SUPPLIER, PHONE, ("Пётр Иванов", "должность", "Старший кладовщик")],
        ),
        ('About("домофона").Set("код","2580")', [SUPPLIER, PHONE, ("домофон", "код", "2580")]),
        ('About("директора").Set("имя","Иван")', [SUPPLIER, PHONE, ("директор", "имя", "Иван")]),
        ('About("Ромашки").Forget("телефон")', [SUPPLIER]),
        (
            'About("Ромашки").Add("телефон","777").Remove("телефон","555-01-02")',
            [SUPPLIER, ("Ромашка", "телефон", "777")],
        ),
        ('About("подушки").ForgetAll()', [PHONE]),
        ('About("подушки").Set("цена","600")', [SUPPLIER, PHONE]),
        (
            'MatchOne({"имя":"Ромашку"}).Set("имя","Василёк")',
            [("подушка", "поставщик", "Василёк"), ("Василёк", *PHONE[1:])],
        ),
    ],
)
def test_telling(shop, program, facts):
    done(shop, program)
    assert [tuple(row.values()) for row in shop.table("facts")] == facts


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ('About("Ромашки").Get("телефон")', "555-01-02"),
        ('About("подушек").Get("поставщика").Get("телефон")', "555-01-02"),
        ('About("Ромашка").Whose("поставляет")', ["подушка"]),
        ('About("555-01-02").Whose("телефон")', ["Ромашка"]),
        ('About("подушки").Is("поставщик","Ромашка")', True),
        ('About("подушки").Is("поставщик","Василёк")', False),
        ('About("Ромашки").Get("адрес")', None),
        ('About("Василька").Get("телефон")', None),
        ('About("Василёк")', None),
        ('About("Ромашки").Add("телефон","555-01-02")', None),
    ],
)
def test_asking(shop, program, value):
    assert answer(shop, program) == value


def test_all_that_is_known_follows_links_both_ways(shop):
    assert [tuple(row.values()) for row in answer(shop, 'About("Ромашку")')] == [SUPPLIER, PHONE]


def test_a_name_told_as_a_fact_can_be_asked(shop):
    assert answer(shop, 'About("директора").Set("имя","Иван")', 'About("директора").Get("имя")') == "Иван"


def test_what_was_never_told_cannot_be_forgotten(shop):
    expect("refused", shop, 'About("Ромашки").Forget("адрес")')
