"""The shortcuts that only a large database takes give what the plain ways give."""

import gc
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import event

from dialogs.conversation import Conversation
from graphdb import derived, graph, owners, store
from graphdb.collector import uncollected
from graphdb.database import Database
from graphdb.language import GOODS
from graphdb.operations import questions
from tests.graphdb import programs
from tests.world import NOW, USER, answer, done, filled, without_parser

SURVEYS = (
    "Stock()", "Stock().Low()", "Stock().ToOrder()", "Stock().Out()", "Stock().Expiring()", "Stock().Worth()",
    "Stock().Sum()", 'Stock().Above("цена","100")', 'Stock().Most("цена")', 'Stock().Least("количество")',
    'Stock().Get("место")', "Tasks()", 'Tasks({"срок":"на этой неделе"})', "Moves().Sum()",
)  # fmt: skip


def conversation_of(seed):
    random, replies = Random(seed), []
    with closing(filled(Database("sqlite://", USER, NOW))) as database:
        talk = Conversation(database)
        for _ in range(120):
            replies.append(talk.run("Undo()" if random.random() < 0.1 else str(programs.program(random))))
            if replies[-1].status == "confirm":
                replies.append(talk.say("да"))
            if replies[-1].status == "done":
                replies += map(talk.run, SURVEYS)
        nodes, edges = list(database.graph.nodes()), database.graph.nx
        assert set(edges) == {node.id for node in nodes}
        assert set(edges.out_edges) == set(edges.in_edges) == {(n.id, to) for n in nodes for to in n.links.values()}
    return replies


@pytest.fixture
def all_is_large(monkeypatch):
    def lower_limits():
        for module, limit in ((graph, "MANY"), (questions, "MANY"), (owners, "_WORTH_COPYING")):
            monkeypatch.setattr(module, limit, 1)
        monkeypatch.setattr(derived, "_MOST_PATCHES", 3)

    return lower_limits


@pytest.mark.parametrize("seed", range(4))
def test_kept_values_follow_every_change(seed, all_is_large):
    plain = conversation_of(seed)
    all_is_large()
    assert conversation_of(seed) == plain


def test_a_new_namesake_changes_what_a_place_is_called(shop, all_is_large):
    all_is_large()
    assert "полка 1" in answer(shop, 'Stock().Get("место")')
    shop.load("places", [{"имя": "полка 1", "внутри": "зал"}])
    assert "склад / полка 1" in answer(shop, 'Stock().Get("место")')


def test_a_reply_may_be_altered(shop, all_is_large):
    all_is_large()
    shop.run("Tasks()").value[0]["имя"] = "чужое"
    assert "чужое" not in answer(shop, "Tasks()")


def test_a_word_in_thousands_of_names(empty):
    empty.load("stock", [{"имя": f"болт {'MМ'[size % 2]}{size}", "место": "склад"} for size in range(2_500)])
    names, found = empty.database.graph.names[GOODS], empty.database.graph
    assert [found[goods].name for goods in names.find("болтов M1001").ids] == ["болт М1001"]
    assert len(names.find("болты M").ids) == 2_500


def test_nodes_are_written_and_read_in_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_BATCH", 4)
    with filled(without_parser(tmp_path / "shop.db")) as first, without_parser(tmp_path / "shop.db") as second:
        written, read = first.database.graph, second.database.graph
        assert [(node, node.keys) for node in read.nodes()] == [(node, node.keys) for node in written.nodes()]
        assert (set(read.nx), set(read.nx.edges)) == (set(written.nx), set(written.nx.edges))


@pytest.mark.parametrize(
    ("program", "index"),
    [
        ("Undo()", "movements_by_entry"),
        ("Loans()", "movements_by_kind"),
        ('Moves({"вид":"продажа","имя":"дрель","когда":"за год"})', "movements_by_goods"),
    ],
)
def test_history_is_read_through_an_index(shop, program, index):
    done(shop, 'Stock({"имя":"дрель"}).Sell({"количество":"1"})')
    connection, plans = shop.database.store.link._connection, []

    @event.listens_for(connection, "before_cursor_execute")
    def explain(_, cursor, statement, parameters, *__):
        if "FROM movements" in statement:
            plans.extend(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    shop.run(program)
    assert any(index in plan for plan in plans) and not any(plan.startswith("SCAN movements") for plan in plans)


def test_people_named_in_history_later_are_known_too(shop):
    assert shop.database.store.parties() == []
    done(shop, 'Stock({"имя":"дрель"}).Issue({"количество":"1","кому":"Рустаму"})')
    assert shop.database.store.parties() == [USER, "Рустам Галиев"]
    done(shop, 'Stock({"имя":"дрель"}).Sell({"количество":"1","кому":"Ромашке"})')
    assert shop.database.store.parties() == [USER, "Ромашка", "Рустам Галиев"]


def test_the_collector_is_left_as_it_was():
    with pytest.raises(ZeroDivisionError), uncollected():
        with uncollected():
            pass
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()
