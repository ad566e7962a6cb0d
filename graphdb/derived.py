"""What is worked out from many nodes and kept, so that a question about the whole stock need not read all of it."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, TypeVar

from graphdb.nodes import Node

Formula = tuple[Callable[..., Any], tuple[Hashable, ...]]
"""A function of the graph and a node, with its further arguments."""
V = TypeVar("V")
_MOST_FORMULAS = 16
_MOST_PATCHES = 2_000
_ID = attrgetter("id")


@dataclass(slots=True)
class _Sheet:
    """All the nodes of one kind in the order of their ids, with a column for each formula."""

    nodes: list[Node]
    columns: dict[Formula, list[Any]] = field(default_factory=dict)
    stale: set[int] = field(default_factory=set)


def _recent(kept: dict[Formula, V], formula: Formula, make: Callable[[], V]) -> V:
    value = kept[formula] = kept.pop(formula) if formula in kept else make()
    if len(kept) > _MOST_FORMULAS:
        del kept[next(iter(kept))]
    return value


def worked_out(graph: object, formula: Formula, nodes: Sequence[Node]) -> list[Any]:
    function, arguments = formula
    return [function(graph, node, *arguments) for node in nodes]


class Derived:
    def __init__(self, by_kind: Mapping[str, Mapping[int, Node]]) -> None:
        self._by_kind = by_kind
        self._sheets: dict[str, _Sheet] = {}
        self._loose: dict[Formula, dict[int, Any]] = {}
        """The values for some nodes only."""

    def __bool__(self) -> bool:
        return bool(self._sheets or self._loose)

    def forget(self, node: Node) -> None:
        if sheet := self._sheets.get(node.kind):
            sheet.stale.add(node.id)
            if len(sheet.stale) > _MOST_PATCHES:
                del self._sheets[node.kind]
        for known in self._loose.values():
            known.pop(node.id, None)

    def forget_values(self) -> None:
        self._loose.clear()
        for sheet in self._sheets.values():
            sheet.columns.clear()

    def _sheet(self, graph: object, kind: str) -> _Sheet:
        stored = self._by_kind[kind]
        # It is put back only when whole, so that Ctrl-C leaves no half of a patch.
        sheet = self._sheets.pop(kind, None) or _Sheet(list(map(stored.__getitem__, sorted(stored))))
        sheet.nodes = sheet.nodes.copy() if sheet.stale else sheet.nodes  # the old list may be in use
        for node_id in sheet.stale:
            at = bisect_left(sheet.nodes, node_id, key=_ID)
            old = slice(at, at + (at < len(sheet.nodes) and sheet.nodes[at].id == node_id))
            sheet.nodes[old] = fresh = [stored[node_id]] if node_id in stored else []
            for formula, column in sheet.columns.items():
                column[old] = worked_out(graph, formula, fresh)
        sheet.stale, self._sheets[kind] = set(), sheet
        return sheet

    def ordered(self, graph: object, kind: str) -> list[Node]:
        return self._sheet(graph, kind).nodes

    def values(self, graph: object, formula: Formula, nodes: Sequence[Node]) -> Sequence[Any]:
        kind = nodes[0].kind
        sheet = self._sheet(graph, kind) if len(nodes) == len(self._by_kind[kind]) else None
        if sheet and (nodes is sheet.nodes or nodes == sheet.nodes):
            return _recent(sheet.columns, formula, lambda: worked_out(graph, formula, nodes))
        known, ids = _recent(self._loose, formula, dict), list(map(_ID, nodes))
        with suppress(KeyError):
            return list(map(known.__getitem__, ids))
        missing = [node for node in nodes if node.id not in known]
        known.update(zip(map(_ID, missing), worked_out(graph, formula, missing), strict=True))
        return list(map(known.__getitem__, ids))
