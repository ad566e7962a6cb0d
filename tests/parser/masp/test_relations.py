"""λ-expressions over facts, compiled and run."""

import pytest

from parser.masp.compiler import Uncompilable, compile_term
from parser.masp.terms import read
from tests.world import answer

FACTS = """
Ann age 70; Bob age 45; Cat age 40; Dan age 10; Eve age 10
Ann child Bob; Ann child Cat; Bob child Dan; Bob child Eve; Bob child Fay; Cat child Eve
"""
AGE = "(the $9 (fact $0 age $9))"
AGED = "(exists $8 (fact $0 age $8))"


@pytest.fixture
def family(empty):
    facts = [fact.split() for line in FACTS.strip().splitlines() for fact in line.split(";")]
    empty.load("facts", [dict(zip(("объект", "свойство", "значение"), fact, strict=True)) for fact in facts])
    return empty


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("(lambda $0 (and (fact Bob child $0) (fact Cat child $0)))", ["Eve"]),
        ("(lambda $0 (or (fact Ann child $0) (fact Cat child $0)))", ["Bob", "Cat", "Eve"]),
        ("(lambda $0 (and (fact Bob child $0) (not (fact Cat child $0))))", ["Dan", "Fay"]),
        (f"(lambda $0 (and (fact Bob child $0) (not {AGED})))", ["Fay"]),
        ("(lambda $0 (and (fact Ann child $0) (not (equals $0 Bob))))", ["Cat"]),
        ("(count $0 (exists $1 (and (fact Ann child $1) (fact $1 child $0))))", 3),
        ("(lambda $0 (exists $1 (and (fact $0 child $1) (fact $1 child $0))))", []),
        ("(lambda $0 (and (fact $0 child Eve) (exists $0 (fact Ann child $0))))", ["Bob", "Cat"]),
        (f"(sum $0 (fact Bob child $0) {AGE})", 20),
        (f"(lambda $0 (> {AGE} (the $1 (fact Cat age $1))))", ["Ann", "Bob"]),
        (f"(lambda $0 (>= {AGE} 45))", ["Ann", "Bob"]),
        (f"(argmax $0 (fact Ann child $0) {AGE})", ["Bob"]),
        (f"(argmin $0 {AGED} {AGE})", ["Dan", "Eve"]),
        (f"(lambda $1 (fact (argmax $0 {AGED} {AGE}) child $1))", ["Bob", "Cat"]),
        (f"(max $0 (fact Ann child $0) {AGE})", ["45"]),
        ("(argmore $0 (exists $1 (fact $0 child $1)))", ["Bob"]),
        ("(argless $0 (exists $1 (fact $0 child $1)))", ["Cat"]),
        ("(lambda $0 (= (count $1 (fact $1 child $0)) 2))", ["Eve"]),
        ("(exists $0 (fact Dan child $0))", False),
        ("(not (exists $0 (fact Dan child $0)))", True),
        ("(fact Ann child Bob)", True),
        ("(> (the $0 (fact Cat age $0)) (the $0 (fact Bob age $0)))", False),
    ],
)
def test_answers(family, source, value):
    assert answer(family, str(compile_term(read(source), nested=True))) == value


@pytest.mark.parametrize(
    "source",
    [
        "(lambda $0 (and))",
        "(lambda $0 (exists))",
        "(lambda $0 (fact $0 child $1))",
        "(lambda $0 (and (fact $0 child Eve) (tall $0)))",
        "(lambda $0 (fact Ann $0 Bob))",
        "(lambda $0 (fact (count $1 (fact Ann child $1)) child $0))",
        "(lambda $0 (exists $1 (exists $2 (and (fact $0 a $1) (fact $1 b $2) (fact $2 c $1) (fact $2 d $0)))))",
        pytest.param("(lambda $0 " + "(not " * 12 + "(fact $0 child Eve)" + ")" * 13, id="deep"),
        pytest.param("(argmore $0 (exists $1 (fact $0 child " * 15 + "Eve" + ")))" * 15, id="huge"),
    ],
)
def test_what_cannot_be_said_is_refused(source):
    with pytest.raises(Uncompilable):
        compile_term(read(source), nested=True)


def test_the_chat_gets_no_nested_chains():
    with pytest.raises(Uncompilable):
        compile_term(read("(lambda $0 (and (fact Bob child $0) (fact Cat child $0)))"))
