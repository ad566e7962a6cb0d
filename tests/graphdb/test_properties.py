"""What holds for every program."""

from contextlib import closing
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dialogs.conversation import Conversation
from graphdb.batches import batches, quantity
from graphdb.database import Database
from graphdb.errors import ProgramError
from graphdb.language import FUNCTIONS, ROW
from graphdb.program import Call, Program
from graphdb.russian.words import tokenize
from graphdb.syntax import clean, parse
from parser.grammar import Source, State, tokens_of
from tests.graphdb import programs
from tests.world import NOW, USER, filled

RANDOMS = st.integers(0, 2**32).map(Random)
SOURCE_TEXT = 'выдай Пете 2,5 кг "сахара" (в брак) \\ до 05.02'


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def parses(program):
    try:
        return parse(str(program)) == program
    except ProgramError:
        return False


@examples(150)
@given(RANDOMS, st.text(min_size=1).map(clean).filter(bool))
def test_a_printed_program_reads_back(random, text):
    assert parses(Program((*programs.program(random).statements, (Call("About", (text,)),))))


@examples(200)
@given(RANDOMS)
def test_every_walk_through_the_grammar_is_a_program(random):
    state = State(Source(SOURCE_TEXT, tokenize(SOURCE_TEXT), ["телефон"]))
    while not state.finished:
        allowed = state.allowed().nonzero()[0]
        state = state.after(0 if allowed[0] == 0 and random.random() < 0.15 else int(random.choice(allowed)))
    assert parses(state.output)


def damaged(random, calls):
    """A chain with one change, which may or may not leave it well formed."""
    index, other = random.randrange(len(calls)), random.choice(programs.statement(random))
    call, function = calls[index], random.choice(FUNCTIONS)
    replacements = [(), (call, call), (other,), (call, other), (call,) * 20]
    if call.pairs:
        (key, value), *rest = call.pairs
        for pairs in (
            [(key, "склад"), *rest],
            [(random.choice([*function.keys, key]), value), *rest],
            [*call.pairs] * 2,
        ):
            replacements.append((Call(call.name, pairs=tuple(pairs)),))
    if len(function.values) == len(call.values):
        replacements.append((Call(function.name, call.values, call.pairs),))
    return (*calls[:index], *random.choice(replacements), *calls[index + 1 :]) or calls


def is_writable(program):
    """Whether the decoder can write it, given a sentence that holds all its values."""
    text = " ".join(value for call in program.calls() for value in (*call.values, *dict(call.pairs).values()))
    state = State(Source(text, tokenize(text)))
    for token in tokens_of(program, state.source) or ():
        if not state.allowed()[token]:
            return False
        state = state.after(token)
    return state.finished and state.output == program


@examples(600)
@given(RANDOMS, st.booleans())
def test_the_grammar_accepts_what_the_syntax_check_does(random, damage):
    calls = programs.statement(random)
    program = Program((damaged(random, calls) if damage else calls,))
    assert is_writable(program) == parses(program), str(program)


def talk(random, database, turns, users=(USER,)):
    """Random programs, with answers to what they ask. Any exception, in running or in wording, fails the test."""
    conversation = Conversation(database)
    for _ in range(turns):
        if len(users) > 1 and random.random() < 0.15:
            conversation.change_user(random.choice(users))
        before = state(database)
        program = Program(((Call("Undo"),),)) if len(users) > 1 and random.random() < 0.1 else programs.program(random)
        reply = conversation.run(str(program))
        if reply.status == "question" and random.random() < 0.8:
            question = conversation.context.pending.question
            said = random.choice(question.options).value if question.options else programs.reply_to_question(random)
            reply = conversation.run(str(Call("Answer", pairs=(("имя", said),))))
        if reply.status == "confirm":
            reply = conversation.say("да")
        assert reply.text and "None" not in reply.text and not reply.text.startswith("Ошибка"), (str(program), reply)
        assert reply.program is None or parse(reply.program)
        assert reply.status == "done" or state(database) == before, str(program)
        check(database.graph)


def state(database):
    return {node.id: node for node in database.graph.nodes()}


def check(graph):
    for node in graph.nodes():
        assert all(map(graph.get, node.links.values())), node
    rows = graph.all(ROW)
    assert len({tuple(sorted(row.links.items())) for row in rows}) == len(rows)
    for row in rows:
        assert min([0, *batches(row).values()]) == 0 and sum(batches(row).values()) <= quantity(row), row


@examples(25)
@given(RANDOMS)
def test_any_program_of_any_user_gets_a_reply(random):
    with closing(filled(Database("sqlite://", USER, NOW))) as database:
        talk(random, database, 80, users=(USER, "Вера"))


@examples(15)
@given(RANDOMS)
def test_a_series_of_programs_survives_reopening_and_can_be_undone(tmp_path_factory, random):
    path = tmp_path_factory.mktemp("series") / "shop.db"
    with closing(filled(Database(path, USER, NOW))) as database:
        first = state(database)
        talk(random, database, 60)
        last = state(database)
    with closing(Database(path, USER, NOW)) as database:
        assert state(database) == last
        conversation = Conversation(database)
        while (reply := conversation.run("Undo()")).status != "refused":
            assert reply.status == "done" or conversation.say("да").status == "done"
            check(database.graph)
        assert state(database) == first, reply.text
