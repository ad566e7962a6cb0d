"""What a chain of calls passes along. Names stay unresolved until a call says what is wanted of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from graphdb import lookup, records
from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.journal import Movement
from graphdb.language import GOODS, IT, PERSON, PLACE, PROJECT, ROW, STOREROOM, TASK
from graphdb.turn import Result, Turn

Arguments = dict[str, str]


@dataclass(frozen=True, slots=True)
class Named:
    """One thing, from MatchOne."""

    kind: str | None
    name: str | None
    within: str | None = None


@dataclass(frozen=True, slots=True)
class Subject:
    """What facts are told or asked about. It need not be stored yet."""

    name: str


@dataclass(frozen=True, slots=True)
class Wanted:
    """Stock by the names of its goods and place."""

    name: str | None
    place: str | None
    others: tuple["Wanted", ...] = ()


@dataclass(frozen=True, slots=True)
class Nodes:
    kind: str | None
    nodes: list[Node]
    view: str = "list"
    """What narrowed them down, for wording the answer."""
    details: dict[str, Any] = field(default_factory=dict)
    answer: Result | None = None
    """What to say if the chain ends here, where that is not a list of the nodes."""


@dataclass(frozen=True, slots=True)
class Movements:
    movements: list[Movement]
    details: dict[str, Any]


Selection = Named | Subject | Wanted | Nodes | Movements
Handler = Callable[[Turn, Any, Arguments], Selection | Result | None]
H = TypeVar("H", bound=Handler)
HANDLERS: dict[str, Handler] = {}


def implements(*tokens: str) -> Callable[[H], H]:
    """Register the code of functions that language.py declares."""

    def register(handler: H) -> H:
        HANDLERS.update(dict.fromkeys(tokens, handler))
        return handler

    return register


def refuse_others(arguments: Arguments, *usable: str) -> None:
    """A detail that does not suit the kind of thing is refused, never dropped in silence."""
    if unusable := [key for key in arguments if key not in ("type", "имя", *usable)]:
        raise Refusal("bad_key", key=unusable[0])


def namesakes(turn: Turn, kind: str, name: str) -> list[Node]:
    """The things that have this name already, in any form. People's forms differ by gender, so theirs must be exact."""
    if kind == PERSON:
        return records.named(turn.graph, kind, name)
    found = turn.graph.names[kind].find(name, forgiving=False)
    return records.named(turn.graph, kind, name) or [turn.graph[node_id] for node_id in found.ids if found.whole]


def one_of(turn: Turn, named: Named, suits: Callable[[Node], bool] = lookup.unfinished) -> Node:
    graph, text = turn.graph, named.name
    kind = PLACE if named.kind == STOREROOM else named.kind
    if text is None:
        if kind is None:
            raise Question("no_subject", "имя", kind=None)
        nodes = graph.all(kind)
        nodes = (lookup.candidates(turn, PLACE, STOREROOM) or nodes) if named.kind == STOREROOM else nodes
    elif kind == TASK:
        nodes = lookup.tasks(turn, text, suits)
    elif kind is None:
        nodes = lookup.anything(turn, text) or lookup.tasks(turn, text, suits)
    else:
        nodes = lookup.candidates(turn, kind, text)
    if named.within:
        outer = lookup.existing(turn, PROJECT if kind == TASK else PLACE, named.within)
        nodes = [node for node in nodes if outer.id in node.links.values()]
    if not nodes:
        raise lookup.missing(turn, kind, text or kind or "")
    if len(nodes) > 1 and text is None:
        raise Question("which", "имя", None, lookup.options(turn, nodes), name=kind, count=len(nodes))
    node = lookup.only(turn, nodes, text or "")
    turn.mention(node)
    return node


def as_wanted(turn: Turn, selection: Selection) -> Wanted:
    """Any way of choosing one kind of goods, as names."""
    if isinstance(selection, Wanted) and not selection.others:
        return selection
    if isinstance(selection, Subject):
        return Wanted(selection.name, None)
    if isinstance(selection, Named) and selection.kind in (GOODS, None):
        return Wanted(selection.name, selection.within)
    nodes = nodes_of(turn, selection).nodes
    if len(nodes) != 1 or nodes[0].kind not in (ROW, GOODS):
        raise Refusal("not_one_row")
    if nodes[0].kind == GOODS:
        return Wanted(lookup.pin(nodes[0]), None)
    return Wanted(lookup.pin(turn.graph[nodes[0].links[GOODS]]), lookup.pin(turn.graph[nodes[0].links[PLACE]]))


def goods_for(turn: Turn, wanted: Wanted, inside: set[int] | None) -> list[Node]:
    """The goods that a name fits. The place may settle which."""
    assert wanted.name is not None
    goods = lookup.candidates(turn, GOODS, wanted.name)
    if not goods and wanted.name == IT:
        raise lookup.missing(turn, GOODS, IT)
    if inside is None or len(goods) < 2:
        return goods
    held = {row.links[GOODS] for row in records.rows_of(turn.graph, goods) if row.links[PLACE] in inside}
    return [node for node in goods if node.id in held] or goods


def _rows(turn: Turn, wanted: Wanted, several: bool) -> Nodes:
    graph, text = turn.graph, lookup.named_place(turn, wanted.place)
    place = lookup.existing(turn, PLACE, text) if text else None
    inside = lookup.places_in(turn, place) if place else None
    typed = wanted.name and lookup.unpinned(wanted.name)
    details: dict[str, Any] = {"place": place and place.name, "typed": typed, "goods": []}
    if wanted.name is None:
        rows = (
            graph.all_shared(ROW)
            if inside is None
            else [row for at in sorted(inside) for row in graph.referrers(graph[at], PLACE)]
        )
    else:
        goods = goods_for(turn, wanted, inside)
        if goods and not several:
            lookup.only(turn, goods, wanted.name)
        rows = [row for row in records.rows_of(graph, goods) if inside is None or row.links[PLACE] in inside]
        details["goods"] = [node.name for node in goods]
        turn.mention(*(rows if len(rows) == 1 else goods))
    return Nodes(ROW, rows, "list", details)


def nodes_of(turn: Turn, selection: Selection, several: bool = True) -> Nodes:
    """Without `several`, a name that fits several goods is a question."""
    if isinstance(selection, Nodes):
        if turn.graph.settled:
            return selection
        # An earlier call of the chain may have changed them.
        return replace(selection, nodes=list(filter(None, (turn.graph.get(node.id) for node in selection.nodes))))
    if isinstance(selection, Movements):
        raise Refusal("not_for_history")
    if isinstance(selection, Wanted):
        parts = [_rows(turn, part, several and not selection.others) for part in (selection, *selection.others)]
        if len(parts) == 1:
            return parts[0]
        rows = {row.id: row for part in parts for row in part.nodes}
        return Nodes(ROW, list(rows.values()), "list", {"parts": [part.details for part in parts]})
    node = one_of(turn, Named(None, selection.name) if isinstance(selection, Subject) else selection)
    return Nodes(node.kind, [node], "one")


def rows_in(turn: Turn, selection: Selection, several: bool = True) -> Nodes:
    """Goods and places stand for their rows."""
    if isinstance(selection, Named) and selection.kind in (GOODS, PLACE, STOREROOM):
        selection = as_wanted(turn, selection) if selection.kind == GOODS else Wanted(None, selection.name or STOREROOM)
    found = nodes_of(turn, selection, several)
    if found.kind not in (GOODS, PLACE):
        return found
    rows = [row for node in found.nodes for row in turn.graph.referrers(node, found.kind)]
    return Nodes(ROW, rows, "list", {"goods": [node.name for node in found.nodes if node.kind == GOODS]})
