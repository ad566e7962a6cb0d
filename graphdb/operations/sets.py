"""The functions that combine, filter and measure things of any kind, with the help of other chains."""

import operator
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import product
from typing import Any

from graphdb.errors import Refusal
from graphdb.graph import Node
from graphdb.language import FACT, GOODS
from graphdb.operations.nesting import Scope, nests
from graphdb.operations.selections import Arguments, Nodes, Selection, implements
from graphdb.tables import number
from graphdb.turn import Result, Turn

_CHOSEN = "chosen"  # a plain list would leave out the rows at 0


def _kind(nodes: list[Node]) -> str | None:
    return nodes[0].kind if len({node.kind for node in nodes}) == 1 else None


def _narrowed(found: Nodes, nodes: list[Node]) -> Nodes:
    """Without the names that were asked for: to leave none of their rows is not to say that there are none."""
    details = {key: value for key, value in found.details.items() if key not in ("goods", "typed", "parts")}
    return Nodes(found.kind or _kind(nodes), nodes, _CHOSEN if found.view in ("one", "list") else found.view, details)


@implements("Things/0")
def things(turn: Turn, _: None, arguments: Arguments) -> Nodes:
    ends = {end for fact in turn.graph.all(FACT) for end in fact.links.values()}
    return Nodes(None, [turn.graph[end] for end in sorted(ends)])


@nests("Each/0")
def each(scope: Scope, _: None, arguments: Arguments) -> Nodes:
    if scope.each is None:
        raise Refusal("no_context")
    return Nodes(scope.each.kind, [scope.each], "one")


def _shared(wanted: bool, scope: Scope, selection: Selection, arguments: Arguments) -> Nodes:
    """Goods and their rows count as the same, but two rows of the same goods do not."""
    found, others = scope.nodes(selection), scope.things(arguments["цепочка"])
    ids = {node.id for node in others}
    with_goods = ids | {node.links[GOODS] for node in others if GOODS in node.links}
    kept = [node for node in found.nodes if (node.id in with_goods or node.links.get(GOODS) in ids) == wanted]
    return _narrowed(found, kept)


nests("Among/1")(partial(_shared, True))
nests("Without/1")(partial(_shared, False))


@nests("Or/1")
def either(scope: Scope, selection: Selection, arguments: Arguments) -> Nodes:
    both = (*scope.nodes(selection).nodes, *scope.things(arguments["цепочка"]))
    nodes = list({node.id: node for node in both}.values())
    return Nodes(_kind(nodes), nodes, _CHOSEN)


@nests("Where/1")
def where(scope: Scope, selection: Selection, arguments: Arguments) -> Nodes:
    found = scope.nodes(selection)
    return _narrowed(found, [node for node in found.nodes if scope.at(node).holds(arguments["цепочка"])])


def _comparing(
    compare: Callable[[Decimal, Decimal], bool], scope: Scope, selection: Selection, arguments: Arguments
) -> Nodes:
    def keep(at: Scope) -> bool:
        return any(compare(*pair) for pair in product(at.numbers(arguments["мера"]), at.numbers(arguments["граница"])))

    found = scope.nodes(selection)
    return _narrowed(found, [node for node in found.nodes if keep(scope.at(node))])


nests("Over/2")(partial(_comparing, operator.gt))
nests("Under/2")(partial(_comparing, operator.lt))
nests("Equal/2")(partial(_comparing, operator.eq))


def _extreme(pick: Any, scope: Scope, selection: Selection, arguments: Arguments) -> Nodes:
    found = scope.nodes(selection)
    measured = [(node, scope.at(node).numbers(arguments["мера"])) for node in found.nodes]
    best = pick((score for _, scores in measured for score in scores), default=None)
    return _narrowed(found, [node for node, scores in measured if best in scores])


nests("Top/1")(partial(_extreme, max))
nests("Bottom/1")(partial(_extreme, min))


@nests("Total/1")
def total(scope: Scope, selection: Selection, arguments: Arguments) -> Result:
    scores = [score for node in scope.nodes(selection).nodes for score in scope.at(node).numbers(arguments["мера"])]
    return Result("count", number(sum(scores, Decimal(0))), {"of": None, "rows": []})
