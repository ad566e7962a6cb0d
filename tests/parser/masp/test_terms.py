from itertools import islice
from random import Random

import numpy as np
import pytest

from graphdb.foreign.text import tokenize
from parser.checking import faults
from parser.frames import frames_in
from parser.masp.compiler import NoQuestion, Uncompilable, compile_term
from parser.masp.corpus.__main__ import draw
from parser.masp.corpus.generator import generate
from parser.masp.corpus.intents import FOLDER, intents
from parser.masp.grammar import Grammar, State
from parser.masp.terms import Apply, is_binder, is_variable, pretty, read, write

PILLOWS = '(stock $0) (name $0 "pillows")'


@pytest.fixture(scope="module")
def questions():
    return [question for pair in islice(generate("train", 0), 1500) for question in pair]


@pytest.fixture(scope="module")
def grammar(questions):
    return Grammar.induce(question.term for question in questions)


def test_read_and_write_round_trip(questions):
    assert all(read(write(question.term)) == question.term for question in questions)
    assert write(read("( lambda $0 e ( from $0 denver:ci ) )")) == "(lambda $0 e (from $0 denver:ci))"


@pytest.mark.parametrize("source", ["", "(a", "a)", "a b", "()", '(a "b)', "(f " * 100 + "x" + ")" * 100])
def test_what_is_not_one_expression_is_refused(source):
    with pytest.raises(ValueError):
        read(source)


def test_the_form_for_people():
    term = read(f'(lambda $1 (exists $0 (and {PILLOWS} (not (in $0 "hall")) (place $0 $1))))')
    assert pretty(term) == 'λy. ∃x. stock(x) ∧ name(x, "pillows") ∧ ¬(in(x, "hall")) ∧ place(x, y)'


@pytest.mark.parametrize(
    ("source", "program"),
    [
        (f"(sum $0 (and {PILLOWS}) (quantity $0))", 'Stock({"имя":"pillows"}).Sum()'),
        (f"(not (exists $0 (and {PILLOWS})))", 'Stock({"имя":"pillows"}).Empty()'),
        ("(count $0 (and (task $0) (not (assignee $0 me))))", 'Tasks().Except({"исполнитель":"мне"}).Count()'),
        ('(lambda $0 (and (stock $0) (< (price $0) "90")))', 'Stock().Below("цена","90")'),
        ("(argmax $0 (stock $0) (price $0))", 'Stock().Most("цена")'),
        ("(argmin $0 (task $0) (due $0))", 'Tasks().Least("срок")'),
        ("(max $0 (stock $0) (price $0))", 'Stock().Max("цена")'),
        ("(min $0 (stock $0) (price $0))", 'Stock().Min("цена")'),
        ("(argmore $1 (exists $0 (and (task $0) (assignee $0 $1))))", 'Tasks().Most("исполнитель")'),
        (f"(argless $1 (exists $0 (and {PILLOWS} (place $0 $1))))", 'Stock({"имя":"pillows"}).Least("место")'),
        (
            f'(> (sum $0 (and {PILLOWS}) (quantity $0)) (sum $1 (and (stock $1) (name $1 "rugs")) (quantity $1)))',
            'Stock({"имя":"pillows"}).More({"имя":"rugs"})',
        ),
        (
            '(lambda $0 (exists $1 (and (fact $1 phone $0) (fact "pillows" supplier $1))))',
            'About("pillows").Get("supplier").Get("phone")',
        ),
        (
            '(lambda $0 (exists $1 (and (fact $0 supplier $1) (fact $1 phone "555"))))',
            'About("555").Whose("phone").Whose("supplier")',
        ),
    ],
)
def test_compiling(source, program):
    assert str(compile_term(read(source))) == program


@pytest.mark.parametrize(
    "source",
    ['(lambda $0 (name $0 "a"))', "(lambda $0 (and (stock $0) (status $0 done)))", "(lambda $0 (fact $0 phone $0))"],
)
def test_a_condition_that_cannot_be_run_is_never_dropped(source):
    with pytest.raises(Uncompilable):
        compile_term(read(source))


def test_every_frame_compiles_and_every_intent_has_frames():
    frames = frames_in(FOLDER)
    assert faults(frames, draw, draws=1) == []
    assert {frame.intent for frame in frames} == set(intents())


def test_the_grammar_writes_its_corpus(grammar, questions):
    for question in questions[:600]:
        state = State(grammar, question.text, tokenize(question.text))
        for action in grammar.actions(question.term, state.words):
            assert state.allowed()[action], question
            state = state.after(action)
        assert state.output == question.term


def free_variables(term):
    if not isinstance(term, Apply):
        return {term} if is_variable(term) else set()
    free = set().union(*map(free_variables, term.arguments))
    return free - {term.arguments[0]} if is_binder(term.head) else free


def test_whatever_the_grammar_allows_is_closed_and_never_changes_data(grammar):
    rng, compiled = Random(0), 0
    for _ in range(600):
        state = State(grammar, "red pillows 5", tokenize("red pillows 5"))
        while not state.finished and len(state.stack) < 6 and all(len(done) < 6 for _, done in state.stack):
            if not (allowed := np.flatnonzero(state.allowed()).tolist()):
                break
            state = state.after(rng.choice(allowed))
        if not state.finished:  # a random walk may nest for ever, or need a variable where none is bound
            continue
        assert not free_variables(state.output)
        try:
            assert not compile_term(state.output).changes
            compiled += 1
        except (Uncompilable, NoQuestion):
            continue
    assert compiled > 20
