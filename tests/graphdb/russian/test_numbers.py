from decimal import Decimal

import pytest

from graphdb.russian.numbers import parse_amount, parse_money, parse_position


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("2,5", "2.5", None),
        (",5", "0.5", None),
        ("1 200", "1200", None),
        ("тысячу сто", "1100", None),
        ("двадцать одну", "21", None),
        ("полторы тысячи", "1500", None),
        ("три дюжины", "36", None),
        ("полкило", "0.5", "кг"),
        ("два с половиной литра", "2.5", "л"),
        ("2 кг 300 г", "2.3", "кг"),
        ("5шт.", "5", "шт"),
        ("штук пять", "5", "шт"),
        ("пару коробок", "2", "коробка"),
        ("мешок", "1", "мешок"),
        ("пятнацать", "15", None),
    ],
)
def test_amount(text, value, unit):
    amount = parse_amount(text)
    assert (amount.value, amount.unit) == (Decimal(value), unit)


@pytest.mark.parametrize("text", ["", "много", "два три", "5 6", "2, 300", "5-6", "1e9", "NaN", "9" * 13, "0,0000001"])
def test_what_is_not_one_amount_is_not_guessed_at(text):
    assert parse_amount(text) is None


@pytest.mark.parametrize(
    ("text", "value"), [("1 200 руб.", "1200"), ("1,5к", "1500"), ("12 рублей 50 копеек", "12.5"), ("триста", "300")]
)
def test_money(text, value):
    assert parse_money(text) == Decimal(value)


def test_position():
    assert [parse_position(text) for text in ("вторую", "3й", "двадцать первое", "последнюю", "два")] == [
        2,
        3,
        21,
        -1,
        None,
    ]
