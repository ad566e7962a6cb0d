"""What the syntax check lets through, and where it points when it does not."""

import pytest

from graphdb.errors import ProgramError
from graphdb.language import BY_TOKEN
from graphdb.operations import HANDLERS
from graphdb.syntax import parse
from tests.world import expect


def test_every_function_has_its_code():
    written_out = {"Also/0", "Fix/0", "WhatAbout/0", "Answer/0"}  # by followups.py, before anything runs
    assert set(HANDLERS) == set(BY_TOKEN) - written_out


def test_spelling_does_not_matter():
    program = parse("  Stock({'name': ' а\\u200b  б'}).Sell({'количество': 2.50})  # note\nUndo()")
    assert str(program) == 'Stock({"имя":"а б"}).Sell({"количество":"2.5"}); Undo()'


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "пуста"),
        ("import os", 1, 1, "только цепочки"),
        ("Undo()\nfrom os import path", 2, 1, "только цепочки"),
        ('__import__("os")', 1, 1, "нет функции"),
        ("Stock().__class__", 1, 9, "только цепочки"),
        ('Stock({"имя":"ёж"}).__init__()', 1, 21, "нет функции"),
        ("Stock() + Stock()", 1, 1, "только цепочки"),
        ("Cancel(1 + 2)", 1, 8, "строка или число"),
        ('Cancel(f"{1}")', 1, 8, "строка или число"),
        ("Cancel(True)", 1, 8, "строка или число"),
        ("Cancel(1e999)", 1, 8, "строка или число"),
        ("Cancel(Undo())", 1, 8, "строка или число"),
        ("Stock({**a})", 1, 7, "строка или число"),
        ("Cancel(number=1)", 1, 15, "именованных"),
        ("x = Stock()", 1, 1, "только цепочки"),
        ("Stock()[0].Sum()", 1, 1, "только цепочки"),
        ("Sum()", 1, 1, "здесь стоять не может"),
        ("\n   Stock().Sum().Sum()", 2, 18, "здесь стоять не может"),
        ("Cancel()", 1, 1, "другие аргументы"),
        ('Stock({"цвет":"красный"})', 1, 1, "нет ключа"),
        ('Stock({"имя":"а","name":"б"})', 1, 1, "повторяется"),
        ('Stock({"имя":" "})', 1, 1, "пустым"),
        ('Tasks({"статус":"забыта"})', 1, 1, "может быть только"),
        ('Stock().Among("болт")', 1, 9, "только: цепочка"),
        ("Stock().Among(Stock().Sum())", 1, 9, "не может кончаться"),
        ("Stock().Where(Each().Delete())", 1, 9, "только читать"),
        ("Stock().Where(WhatAbout())", 1, 9, "только читать"),
        ('Stock().Where(open("x"))', 1, 15, "нет функции"),
        ('Each().Get("цена")', 1, 1, "в условии или мере"),
        ("Undo(); Stock().Among(Each())", 1, 9, "в условии или мере"),
        pytest.param("Stock().Or(" * 9 + "Stock()" + ")" * 9, 1, 100, "вложенность", id="nested"),
        ("Stock(", 1, 6, "не разобрать"),
        ('Undo()\nAbout("\ud800")', 2, 8, "недопустимый знак"),
        ('About("\0")', 1, 8, "недопустимый знак"),
        pytest.param("Undo();" * 1500, 1, 10_001, "длиннее 10000", id="long"),
        pytest.param("Cancel(" + "[" * 300 + "]" * 300 + ")", 1, 207, "вложенность", id="brackets"),
        pytest.param("Cancel(" + "-" * 9000 + "1)", 1, 1, "вложенность", id="signs"),
        pytest.param("Stock()" + ".Low()" * 20, 1, 1, "больше 20", id="chain"),
    ],
)
def test_refusals(text, line, column, cause):
    with pytest.raises(ProgramError, match=cause) as raised:
        parse(text)
    assert (raised.value.line, raised.value.column) == (line, column)


@pytest.mark.parametrize("text", ['About("\ud800")', "Stock()" + ".Low()" * 1600, "Undo(); import os"], ids=range(3))
def test_a_bad_program_is_a_refusal_with_its_position(shop, text):
    assert expect("refused", shop, text).text.startswith("Ошибка в программе: строка 1, позиция ")
