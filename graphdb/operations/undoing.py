"""Taking back the user's last change, unless later ones depend on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from graphdb import batches, records
from graphdb.errors import Refusal
from graphdb.graph import Change, Graph, Node
from graphdb.journal import PROGRAM, UNDO
from graphdb.language import FACT, GOODS, PERSON, PLACE, PROJECT, ROW, TASK, THING
from graphdb.operations.history import refuse_if_recounted
from graphdb.operations.selections import Arguments, implements
from graphdb.russian.numbers import plain
from graphdb.turn import Turn


def rows_changed(changes: Sequence[Change]) -> int:
    """As a person counts them: the goods, people and projects that a command makes on its way are not rows."""
    counted = (change for change in changes if change.before or change.node.kind in (ROW, TASK, FACT))
    kinds = [change.node.kind for change in counted if change.node.kind != THING]
    return len(kinds) - min(kinds.count(GOODS), kinds.count(ROW))


def _blocked(graph: Graph, node: Node) -> Refusal:
    named = graph.linked(node, GOODS) or node
    return Refusal("undo_blocked", name=named.name)


def _reverted(before: Mapping[str, Any], after: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any] | None:
    """The old values of the fields that changed. None if one of them has changed again."""
    changed = [key for key in {*before, *after} if before.get(key) != after.get(key)]
    return {key: before.get(key) for key in changed} if all(now.get(key) == after.get(key) for key in changed) else None


def _revert_amounts(graph: Graph, before: Node, after: Node, now: Node) -> dict[str, Any]:
    """Others may have moved the same goods since, so amounts go back by the difference."""
    left = batches.quantity(now) - batches.quantity(after) + batches.quantity(before)
    old, new, held = (batches.batches(node) for node in (before, after, now))
    zero = Decimal(0)
    dated = {day: held.get(day, zero) - new.get(day, zero) + old.get(day, zero) for day in {*old, *new, *held}}
    if (
        min([left, *dated.values()]) < 0
        or sum(dated.values()) > left
        or len({n.values["единица"] for n in (before, after, now)}) > 1
    ):
        raise _blocked(graph, now)
    return {"количество": plain(left), "партии": batches.stored({day: part for day, part in dated.items() if part})}


def _revert(graph: Graph, before: Node, after: Node) -> None:
    now = graph.get(after.id)
    if now == after:
        graph.restore(before)
        return
    if now is None:
        raise _blocked(graph, after)
    amounts = _revert_amounts(graph, before, after, now) if now.kind == ROW else {}
    values, links = (
        _reverted({**before.values, **amounts}, {**after.values, **amounts}, now.values),
        _reverted(before.links, after.links, now.links),
    )
    if values is None or links is None or (before.name != after.name != now.name):
        raise _blocked(graph, now)
    graph.update(now, values | amounts, links, before.name if before.name != after.name else None)


@implements("Undo/0")
def undo(turn: Turn, _: None, arguments: Arguments) -> None:
    graph = turn.graph
    turn.seal(PROGRAM)
    if any(entry.kind == PROGRAM for entry in turn.entries):
        raise Refusal("undo_in_line")
    entry = turn.store.last_change(turn.user, turn.undone)
    if entry is None:
        raise Refusal("nothing_to_undo")
    made = turn.store.movements(turn.undone, entry=[entry.id])
    own = {movement.number for movement in made}
    refuse_if_recounted(turn, made)
    if own & turn.store.cancelled(turn.undone):
        raise Refusal("cancelled_already", number=min(own & turn.store.cancelled(turn.undone)))
    for change in entry.changes:
        if change.before and change.after:
            _revert(graph, change.before, change.after)
        elif change.before:
            graph.restore(change.before)
    _remove_created(graph, [change.node for change in entry.changes if change.before is None])
    for change in entry.changes:
        node = graph.get(change.node.id)
        if node and (not _stands(graph, node) or _name_is_taken(graph, change, entry.changes)):
            raise _blocked(graph, node)
    turn.seal(UNDO, entry.id)
    graph.withdrawn = [change.node for change in entry.changes if change.before is None]


def _remove_created(graph: Graph, created: list[Node]) -> None:
    # They may lean on one another, so each round frees more of them.
    left = [made for made in created if graph.get(made.id) == made]
    while free := [made for made in left if graph.get(made.id) and not graph.sources(made.id)]:
        for made in free:
            graph.delete(made)
    for made in created:
        now = graph.get(made.id)
        if now is None:
            continue
        if now.kind == ROW:
            _revert(graph, replace(made, values={"количество": "0", "единица": made.values["единица"]}), made)
        # What was only made on the way stays for those who use it now.
        elif len(created) == 1 or now.kind not in (GOODS, PLACE, PERSON, PROJECT, THING):
            raise _blocked(graph, now)


def _stands(graph: Graph, node: Node) -> bool:
    """Whether a node that was put back still fits what is around it."""
    if not all(map(graph.get, node.links.values())):
        return False
    if node.kind == ROW:
        return sum(row.links == node.links for row in records.rows_of(graph, [graph[node.links[GOODS]]])) == 1
    for label in ("внутри", "родитель"):
        outer, passed = graph.linked(node, label), {node.id}
        while outer is not None and outer.id not in passed:
            passed.add(outer.id)
            outer = graph.linked(outer, label)
        if outer is not None:
            return False
    return True


def _name_is_taken(graph: Graph, change: Change, changes: Sequence[Change]) -> bool:
    """Whether a name that came back has since been given to a newer thing, which could not be told from this one."""
    old = change.before
    if old is None or old.kind in (TASK, THING) or (change.after and change.after.name == old.name):
        return False
    own = {other.node.id for other in changes}
    return any(
        twin.id not in own
        and twin.links == old.links
        and twin.values.get("артикул") in (None, old.values.get("артикул"))
        for twin in records.named(graph, old.kind, old.name)
        if twin.id > old.id
    )
