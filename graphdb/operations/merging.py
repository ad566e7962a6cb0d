"""Merging two names for one thing."""

from decimal import Decimal

from graphdb import batches, lookup, records
from graphdb.errors import Refusal
from graphdb.graph import SYNONYMS, Graph, Node
from graphdb.language import FACT, GOODS, ROW
from graphdb.operations.history import FORMERLY
from graphdb.operations.rows import USUAL_FOR, goods_of
from graphdb.operations.selections import Arguments, Selection, Wanted, implements, nodes_of
from graphdb.russian.numbers import convert, plain
from graphdb.turn import Turn


def _pour(graph: Graph, row: Node, twin: Node) -> None:
    scale = convert(Decimal(1), row.values["единица"], twin.values["единица"])
    if scale is None:
        raise Refusal("units_differ", units=[row.values["единица"], twin.values["единица"]])
    batches.put_in(
        graph, twin, batches.quantity(row) * scale, {day: part * scale for day, part in batches.batches(row).items()}
    )
    if "минимум" in row.values and "минимум" not in twin.values:
        graph.update(twin, {"минимум": plain(Decimal(row.values["минимум"]) * scale)})


@implements("Merge/1")
def merge(turn: Turn, selection: Selection, arguments: Arguments) -> None:
    graph = turn.graph
    nodes = [goods_of(turn, selection)] if isinstance(selection, Wanted) else nodes_of(turn, selection).nodes
    if len(nodes) != 1 or nodes[0].kind == ROW:
        raise Refusal("not_one_row")
    source = nodes[0]
    target = lookup.existing(turn, source.kind, arguments["имя"])
    if target.id == source.id:
        raise Refusal("same_thing", name=source.name)
    if any(records.would_loop(graph, source, target, label) for label in ("внутри", "родитель")):
        raise Refusal("loop", kind=source.kind, name=source.name)
    # «Объедини A и B» does not say which name stays.
    turn.doubt("merge", old=source.name, name=target.name)
    for other in graph.referrers(source):
        links = {label: target.id if linked == source.id else linked for label, linked in other.links.items()}
        siblings = graph.referrers(target) if other.kind in (ROW, FACT) else []
        twin = next(
            (node for node in siblings if (node.kind, node.name, node.links) == (other.kind, other.name, links)), None
        )
        if twin is None:
            graph.update(other, links=links)
            continue
        if other.kind == ROW:
            _pour(graph, other, twin)
        graph.delete(other)
    gathered = {
        SYNONYMS: [*target.values.get(SYNONYMS, ()), source.name, *source.values.get(SYNONYMS, ())],
        USUAL_FOR: sorted({*target.values.get(USUAL_FOR, ()), *source.values.get(USUAL_FOR, ())}),
        FORMERLY: [*target.values.get(FORMERLY, ()), source.id, *source.values.get(FORMERLY, ())],
    }
    graph.update(target, {**(source.values if source.kind == GOODS else {}), **target.values, **gathered})
    graph.delete(source)
    turn.mention(target)
