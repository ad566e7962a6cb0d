"""Chains as arguments: sets, conditions and measures."""

from random import Random

import pytest

from graphdb.language import NOT_OFFERED, Type
from graphdb.operations import nesting
from graphdb.program import Call, Nested, Program, needs_each
from graphdb.syntax import check_chain, parse
from parser.grammar import Source, tokens_of
from tests.graphdb import programs
from tests.world import answer, column, done, expect, tables

FACTS = [
    ("одеяло", "поставщик", "Ромашка"),
    ("дрель", "поставщик", "Вектор"),
    ("подушка", "вес", "500 г"),
    ("одеяло", "вес", "2 кг"),
    ("дрель", "вес", "2 кг"),
    ("сахар", "вес", "разный"),
    ("Вектор", "этаж", "-1"),
    ("Ромашка", "этаж", "0"),
]
SUPPLIED = 'About("Ромашка").Whose("поставщик")'


@pytest.fixture
def shop(shop):
    shop.load("facts", [dict(zip(("объект", "свойство", "значение"), fact, strict=True)) for fact in FACTS])
    return shop


@pytest.mark.parametrize(
    ("program", "value"),
    [
        (f"Stock().Among({SUPPLIED}).Sum()", 16),
        (f'{SUPPLIED}.Among(Stock({{"место":"зал"}}))', ["одеяло"]),
        ('Stock({"имя":"одеяло"}).Without(Stock({"место":"зал"})).Sum()', 4),
        (f'{SUPPLIED}.Without(About("подушки"))', ["одеяло"]),
        (f'{SUPPLIED}.Among(About("Василёк"))', []),
        (f'{SUPPLIED}.Or(About("дрель")).Or(About("одеяло")).Count()', 3),
        ('Stock().Where(Each().Get("поставщик").Get("телефон")).Count()', 2),
        ('Stock().Where(Each().Is("поставщик","Вектор"))', ["дрель"]),
        ('Things().Where(Each().Whose("поставщик")).Where(Each().Get("телефон").Empty())', ["Вектор"]),
        ('Tasks().Where(Each().Get("исполнитель")).Count()', 2),
        ('Stock().Over("цена", About("подушки").Get("цена")).Get("имя")', ["одеяло"]),
        ('Stock().Under("количество","минимум")', ["одеяло", "сахар", "болт М10"]),
        ('Things().Under("вес","1 кг")', ["подушка"]),
        ('Things().Equal("этаж",0)', ["Ромашка"]),
        ('Things().Top("вес")', ["одеяло", "дрель"]),
        ('Things().Bottom("этаж")', ["Вектор"]),
        ('Stock().Bottom("количество")', ["болт М10"]),
        ('Things().Top("рост")', []),
        ('Things().Top(Each().Whose("поставщик").Count()).Get("телефон")', "555-01-02"),
        ('Things().Total("вес")', 4.5),
        ('Things().Total("рост")', 0),
    ],
)
def test_asking(shop, program, value):
    assert answer(shop, program) == value


def test_what_is_chosen_can_be_changed(shop):
    done(shop, 'Stock().Where(Each().Is("поставщик","Вектор")).Set("минимум",7)')
    assert column(shop, "stock", "минимум").count(7) == 1


def test_an_inner_chain_leaves_the_subject_alone(shop):
    lines = 'About("подушки").Get("вес")', 'Stock().Over("цена", About("сахар").Get("цена")).Count()'
    assert answer(shop, *lines, 'About("это").Get("вес")') == "500 г"


def test_a_name_that_fits_several_is_asked_outside_and_refused_inside(shop):
    assert answer(shop, 'About("болт").Or(About("дрель"))', "болт М8") == ["болт М8", "дрель"]
    assert "«болт М8», «болт М10»" in expect("refused", shop, 'About("дрель").Or(About("болт"))').text


def test_too_much_work_is_refused(shop, monkeypatch):
    monkeypatch.setattr(nesting, "WORK", 100)
    monkeypatch.setattr(nesting, "WORK_PER_NODE", 0)
    expect("refused", shop, "Things().Where(Each().Or(Things()).Count())")


def test_the_deepest_nesting_is_quick(shop):
    deepest = "Things().Where(Each().Or(" * 4 + "Things()" + "))" * 4
    assert answer(shop, f"{deepest}.Count()") == answer(shop, "Things().Count()")


def test_the_decoder_is_not_offered_them():
    assert tokens_of(parse("Stock().Or(Stock())"), Source("", [])) is None


def nested(random, depth):
    """A chain with one of these calls in it, well formed or not."""
    first, *rest = programs.statement(random)
    function = random.choice([function for function in NOT_OFFERED if Type.NODES in function.on])
    values = [
        Nested.of(nested(random, depth - 1))
        if not slot.open or random.random() < 0.4
        else random.choice(("вес", "цена"))
        for slot in function.values.values()
        if depth
    ]
    start = random.choice((first, first, Call("Things"), Call("Each")))
    return (start, *[Call(function.name, tuple(values))] * bool(depth), *rest[: random.choice((0, 0, 1, 2))])


def test_any_nested_program_reads_back_and_gets_a_reply(shop):
    random, statuses = Random(0), []
    while len(statuses) < 300:
        statement = nested(random, random.choice((1, 1, 2)))
        try:
            check_chain(statement)
        except ValueError:
            continue
        if needs_each(statement):
            continue
        program, before = Program((statement,)), tables(shop)
        reply = shop.run(str(program))
        statuses.append(reply.status)
        assert parse(str(program)) == program
        assert reply.text and "None" not in reply.text and not reply.text.startswith("Ошибка"), str(program)
        assert reply.status == "done" or tables(shop) == before
    assert statuses.count("answer") > 100
