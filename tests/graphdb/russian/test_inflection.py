from decimal import Decimal

import pytest

from graphdb.russian.inflection import counted, inflect_person, nominative


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("подушка", ["подушка", "подушки", "подушек", "подушек", "подушка"]),
        (
            "красный маркер",
            ["красный маркер", "красных маркера", "красных маркеров", "красных маркеров", "красный маркер"],
        ),
        ("болт М8", ["болт М8", "болта М8", "болтов М8", "болтов М8", "болт М8"]),
    ],
)
def test_agreement_with_a_number(name, forms):
    assert [counted(name, Decimal(count)) for count in (1, 2, 5, 11, 21)] == forms


@pytest.mark.parametrize(
    ("typed", "number", "stored"),
    [
        ("красных маркеров", "plur", "красный маркер"),
        ("банки", "sing", "банка"),
        ("пил", "plur", "пила"),
        ("ножниц", "sing", "ножницы"),
        ("мешков для мусора", "plur", "мешок для мусора"),
        ("перчаток нитриловых", "plur", "перчатки нитриловые"),
        ("картриджей HP 12A", "plur", "картридж HP 12A"),
    ],
)
def test_new_goods_are_in_the_nominative(typed, number, stored):
    assert nominative(typed, ("gent", "accs", "nomn"), number, singular=True) == stored


def test_each_word_of_a_persons_name_is_inflected():
    assert inflect_person("Диме Орлову", "nomn", ("datv",)) == "Дима Орлов"
    assert inflect_person("Ольга Смирнова", "datv") == "Ольге Смирновой"
