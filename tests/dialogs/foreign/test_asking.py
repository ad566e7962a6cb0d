"""English and Chinese turns, with a stand-in for the parser that gives set λ-expressions."""

import json
import re
import subprocess
import sys
from string import Formatter
from types import SimpleNamespace

import pytest

from assistant.output import reply_as_json
from dialogs.foreign import chinese, english
from parser.beam import Hypothesis
from parser.masp import runtime
from parser.masp.terms import read
from tests.world import done, expect, tables


def count(name):
    return f'(sum $0 (and (stock $0) (name $0 "{name}")) (quantity $0))'


@pytest.fixture
def ask(shop, monkeypatch):
    """Say a line that the parser reads as these expressions, the likeliest first."""

    def say(status, line, *expressions):
        chances = (0.6, 0.4) if len(expressions) > 1 else (1.0,)
        found = [Hypothesis(read(text), p, frozenset()) for text, p in zip(expressions, chances, strict=False)]
        monkeypatch.setattr(runtime, "load", lambda *_: SimpleNamespace(parse=lambda *_: found, version="test"))
        return expect(status, shop, line)

    return say


def test_the_answer_is_in_the_language_of_the_question(shop, ask):
    reply = ask("answer", "How many pillows?", count("pillows"))
    assert (reply.value, reply.program) == (10, 'Stock({"имя":"подушка"}).Sum()')
    assert reply.text == "подушка in склад — 10 pcs."
    assert ask("answer", "还有多少枕头？", count("枕头")).text == "подушка在склад有10个。"
    assert [(line["language"], line["model"]) for line in shop.database.store.logged()] == [
        ("en", "test"),
        ("zh", "test"),
    ]


@pytest.mark.parametrize("line", ["Tell me", "告诉我"])
@pytest.mark.parametrize(
    "expression",
    [
        count("blankets"), count("hammers"), "(lambda $0 (stock $0))", "(count $0 (stock $0))",
        *(f"(lambda $0 (and (stock $0) {condition}))" for condition in (
            "(low $0)", "(out $0)", "(to_order $0)", "(expires $0 soon)", '(> (price $0) "100")',
            '(< (quantity $0) "0")', '(not (in $0 "hall"))',
        )),
        '(not (exists $0 (and (stock $0) (name $0 "milk"))))', "(sum $0 (stock $0) (worth $0))",
        "(max $0 (stock $0) (price $0))", "(argmin $0 (stock $0) (quantity $0))", f'(> {count("pillows")} "5")',
        '(price (the $0 (and (stock $0) (name $0 "drill"))))', '(expiry (the $0 (and (stock $0) (name $0 "milk"))))',
        "(lambda $0 (task $0))", '(count $0 (and (task $0) (due $0 "this week")))', "(argmin $0 (task $0) (due $0))",
        '(the $0 (and (task $0) (name $0 "paint")))', '(due (the $0 (and (task $0) (name $0 "paint"))))',
        "(lambda $1 (exists $0 (and (task $0) (assignee $0 $1))))", "(lambda $0 (move $0))", "(lambda $0 (loan $0))",
        "(sum $0 (and (move $0) (kind $0 sale)) (worth $0))",
        '(sum $0 (and (move $0) (party $0 "Rustam")) (quantity $0))',
        "(lambda $0 (a_place $0))", "(count $0 (a_person $0))", '(about "pillows")',
        '(lambda $0 (fact "pillows" address $0))',
    ],
)  # fmt: skip
def test_every_view_is_worded_without_russian(shop, ask, line, expression):
    done(shop, 'Stock({"имя":"дрель"}).Issue({"количество":"1","кому":"Рустам"})')
    names = set(
        re.findall("[а-яё]+", str([list(row.values()) for rows in tables(shop).values() for row in rows]).lower())
    )
    names -= {"шт", "кг", "л", "открыта", "готова", "высокий", "обычный"}
    assert set(re.findall("[а-яё]+", ask("answer", line, expression).text.lower())) <= names


def test_the_phrasebooks_agree():
    def fields(table):
        return {key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in table.items()}

    for table in ("PHRASES", "STOPS", "WORDS", "UNITS"):
        assert fields(getattr(english, table)) == fields(getattr(chinese, table))


@pytest.mark.parametrize(("line", "word"), [("Add 5 pillows", "Russian"), ("添加五个枕头", "俄语")])
def test_a_command_is_refused(ask, line, word):
    assert word in ask("refused", line, "command").text


def test_remarks(ask):
    ask("answer", "What can you do?", "help")
    ask("unknown", "Hello", "hello")
    ask("unknown", "Is it raining?", "offtopic")
    ask("unknown", "Blah")


def test_a_name_that_is_not_stored_is_not_shortened(shop, ask):
    shop.load("stock", [{"имя": "полотенце кухонное", "место": "склад", "количество": 7}])
    assert ask("answer", "How many bath towels?", count("bath towels"), count("towels")).value == 0


def test_follow_ups_after_any_language(shop, ask):
    shop.run('Stock({"имя":"одеяла"}).Sum()')
    assert ask("answer", "And in the hall?", '(again $0 (in $0 "hall"))').value == 2
    assert ask("answer", "枕头呢？", '(again $0 (name $0 "枕头"))').value == 0
    assert ask("answer", "What do they cost?", "(price (the $0 (and (stock $0) (name $0 it))))").value == 500


@pytest.mark.parametrize("answer", ["1", "the first one", "M8", "第一个", "болт М8", "the M8 bolts"])
def test_several_fits_are_a_question(ask, answer):
    assert ask("question", "How many bolts?", count("bolts")).text.startswith('Which do you mean by "bolts"?')
    reply = ask("answer", answer)
    assert (reply.value, reply.text) == (100, "болт М8 in полка 1 — 100 pcs.")


def test_a_russian_question_is_answered_in_english(shop, ask):
    expect("question", shop, 'Stock({"имя":"болт"}).Sum()')
    assert ask("answer", "the last one").value == 0


@pytest.mark.parametrize("answer", ["подушка", "1", "I mean pillows"])
@pytest.mark.parametrize("word", ["flurbs", "饕餮"])
def test_an_untranslated_name_is_asked_about_and_remembered(ask, word, answer):
    ask("question", f"How many {word}?", count(word))
    assert ask("answer", answer).value == 10
    assert ask("answer", f"How many {word}?", count(word)).value == 10


def test_a_new_question_is_no_answer(ask):
    ask("question", "How many flurbs?", count("flurbs"))
    assert ask("answer", "How many blankets?", count("blankets")).value == 6
    ask("question", "How many flurbs?", count("flurbs"))
    ask("refused", "none of them")


def test_english_never_completes_a_change(shop, ask):
    expect("question", shop, 'Stock({"имя":"одеяло"}).Sell({"количество":"1"})')
    assert "Not recorded" in ask("refused", "in the hall").text


def test_yes_still_confirms_a_russian_change(shop, ask):
    ask("answer", "How many pillows?", count("pillows"))
    expect("confirm", shop, 'Stock({"имя":"подушка","место":"чердак"}).Receive({"количество":"1"})')
    done(shop, "yes")


def test_the_reply_has_the_expression_and_json_does_not(shop, ask):
    reply = ask("answer", "How many pillows?", count("pillows"))
    assert list(json.loads(reply_as_json(reply))) == ["status", "text", "program", "value"]
    assert "pillows" in reply.expression


def test_russian_alone_loads_neither_the_model_nor_the_glossary():
    script = """
import sys
from assistant import Assistant
Assistant("sqlite://").say("сколько дрелей Makita?")
assert not [name for name in sys.modules if "masp" in name or "glossary" in name]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
