"""Making and finding nodes by their exact names. Programs and loaded tables share these."""

from collections.abc import Iterable, Mapping
from typing import Any

from graphdb.graph import Graph, Node
from graphdb.language import FACT, GOODS, NORMAL, OPEN, PERSON, PLACE, PROJECT, ROW, TASK, THING
from graphdb.russian.words import fold

NAMED_KINDS = (GOODS, PLACE, PERSON, PROJECT, THING, TASK)


def named(graph: Graph, kind: str, name: str) -> list[Node]:
    """The things of a kind with just this name, whatever its letter case."""
    return [graph[node_id] for node_id in graph.spelt(kind, name)]


def ensure(graph: Graph, kind: str, name: str) -> Node:
    return next(iter(named(graph, kind, name)), None) or graph.create(kind, name)


def places_by_path(graph: Graph, path: str) -> list[Node]:
    """«зал / Полка 1» tells apart places that share a name."""
    outer, _, inner = path.rpartition(" / ")
    outers = graph.spelt(PLACE, outer) or [place.id for place in (places_by_path(graph, outer) if outer else ())]
    return [place for place in named(graph, PLACE, inner) if place.links.get("внутри") in outers]


def any_named(graph: Graph, name: str) -> Node | None:
    return next((node for kind in NAMED_KINDS for node in named(graph, kind, name)), None)


def rows_of(graph: Graph, things: Iterable[Node]) -> list[Node]:
    return [row for goods in things for row in graph.referrers(goods, GOODS)]


def row_at(graph: Graph, goods: Node, place: Node) -> Node | None:
    return next((row for row in rows_of(graph, [goods]) if row.links[PLACE] == place.id), None)


def new_row(graph: Graph, goods: Node, place: Node, unit: str) -> Node:
    return graph.create(ROW, "", {"количество": "0", "единица": unit}, {GOODS: goods.id, PLACE: place.id})


def new_task(graph: Graph, title: str, values: Mapping[str, Any], links: Mapping[str, int | None]) -> Node:
    old = graph.predecessor(TASK, title, links)
    number = old.values["номер"] if old else graph.next("task")
    return graph.create(TASK, title, {"статус": OPEN, "приоритет": NORMAL, **values, "номер": number}, links)


def facts_of(graph: Graph, owner: Node, name: str | None = None) -> list[Node]:
    return [fact for fact in graph.referrers(owner, "объект") if name is None or fold(fact.name) == fold(name)]


def fact_value(graph: Graph, fact: Node) -> str:
    """As typed. Only a value that was typed otherwise than the thing it names is kept in the fact itself."""
    return str(fact.values.get("текст") or graph[fact.links["значение"]].name)


def add_fact(graph: Graph, owner: Node, name: str, text: str, target: Node | None) -> Node:
    """Every value is a node, so that a fact told of it later is reached through the link."""
    target = target or graph.create(THING, text)
    typed = text if text != target.name else None
    return graph.create(FACT, name, {"текст": typed}, {"объект": owner.id, "значение": target.id})


def drop_fact(graph: Graph, fact: Node) -> None:
    graph.delete(fact)
    for end in map(graph.get, set(fact.links.values())):
        if end and end.kind == THING and not graph.referrers(end):
            graph.delete(end)


def would_loop(graph: Graph, node: Node, outer: Node, label: str) -> bool:
    """Whether putting a node inside another would put it inside itself."""
    return any(inner.id == outer.id for inner in graph.below(node, label))
