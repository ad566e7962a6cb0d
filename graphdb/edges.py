"""The networkx graph over the nodes' ids."""

from collections.abc import KeysView, Mapping
from typing import Any, Self

import networkx as nx

from graphdb.nodes import Node

# An edge's labels are in the links of the node that it leaves. So one empty dict serves as the attributes of every
# vertex and edge, and as the neighbours of a vertex that has none.
_BARE: dict[Any, Any] = {}


class Edges(nx.DiGraph):  # type: ignore[type-arg]
    """Read it as any networkx graph, and change it only by `relink`."""

    __networkx_cache__: dict[str, Any]
    _node: dict[int, Any]
    _adj: dict[int, dict[int, Any]]
    _succ: dict[int, dict[int, Any]]
    _pred: dict[int, dict[int, Any]]

    @classmethod
    def between(cls, nodes: Mapping[int, Node]) -> Self:
        edges = cls()
        edges._node, edges._pred = dict.fromkeys(nodes, _BARE), dict.fromkeys(nodes, _BARE)
        edges._succ = edges._adj = dict.fromkeys(nodes, _BARE)
        for source, node in nodes.items():
            if node.links:
                edges._link(source, node)
        return edges

    def _link(self, source: int, node: Node) -> None:
        targets = self._succ[source] = {}
        for target in node.links.values():
            targets[target] = _BARE
            if (sources := self._pred.get(target)) is None:
                self._node[target] = self._succ[target] = _BARE
            if sources:
                sources[source] = _BARE
            else:
                self._pred[target] = {source: _BARE}

    def sources(self, vertex: int) -> KeysView[int]:
        return self._pred.get(vertex, _BARE).keys()

    def relink(self, node_id: int, nodes: Mapping[int, Node]) -> None:
        """Give a vertex the edges that its node now has, or none if the node is gone."""
        old_targets = self._succ.get(node_id, _BARE)
        for target in old_targets:
            del self._pred[target][node_id]
        self._node[node_id] = self._succ[node_id] = _BARE
        self._pred.setdefault(node_id, _BARE)
        if (node := nodes.get(node_id)) and node.links:
            self._link(node_id, node)
        # Changes are applied in any order, so a vertex outlives its node for as long as edges lead to it.
        for vertex in (*old_targets, node_id):
            if vertex not in nodes and self._pred.get(vertex) == {}:
                del self._node[vertex], self._succ[vertex], self._pred[vertex]
        self.__networkx_cache__.clear()
