"""Deleting things without leaving anything that points at them."""

from graphdb import records
from graphdb.batches import quantity
from graphdb.errors import Refusal
from graphdb.graph import Graph, Node
from graphdb.language import FACT, GOODS, PLACE, ROW, THING
from graphdb.lookup import pin
from graphdb.operations import rows
from graphdb.operations.selections import Arguments, Selection, Wanted, implements, nodes_of
from graphdb.turn import Turn


def _delete_row(graph: Graph, row: Node) -> None:
    """Goods go with their last row, unless facts still speak of them."""
    goods = graph[row.links[GOODS]]
    graph.delete(row)
    if not graph.referrers(goods):
        graph.delete(goods)


def _delete(turn: Turn, node: Node) -> None:
    graph = turn.graph
    if node.kind == ROW:
        _delete_row(graph, node)
        return
    if node.kind == PLACE and (held := [row for row in graph.referrers(node, PLACE) if quantity(row)]):
        raise Refusal("place_in_use", place=node.name, count=len(held))
    for other in graph.referrers(node):
        if other.kind == ROW:
            _delete_row(graph, other)
        elif other.kind == FACT and (other.links["объект"] == node.id or node.kind == THING):
            records.drop_fact(graph, other)
        elif other.kind == FACT:  # the fact keeps its words
            text = records.fact_value(graph, other)
            graph.update(other, {"текст": None}, {"значение": records.ensure(graph, THING, text).id})
        else:
            turn.doubt("in_use", name=node.name)
            label = next(label for label, target in other.links.items() if target == node.id)
            graph.update(other, links={label: node.links.get(label)})
    if graph.get(node.id):
        graph.delete(node)


@implements("Delete/0")
def delete(turn: Turn, selection: Selection, _: Arguments) -> None:
    if isinstance(selection, Wanted) and selection.name and not selection.others:
        nodes = [rows.goods_of(turn, selection)]
    else:
        nodes = nodes_of(turn, selection).nodes
    if not nodes:
        raise Refusal("nothing_fits")
    for node in nodes:
        if node.kind == GOODS and records.rows_of(turn.graph, [node]):
            node = rows.held_rows(turn, Wanted(pin(node), selection.place if isinstance(selection, Wanted) else None))[
                0
            ]
        if turn.graph.get(node.id):
            _delete(turn, turn.graph[node.id])
