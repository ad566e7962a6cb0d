"""The networkx graph over the nodes' ids."""

from collections.abc import KeysView, Mapping
from itertools import repeat
from typing import Any, Self

import networkx as nx

from graphdb.nodes import Node

# An edge's labels are in the links of the node that it leaves, so all vertices and edges share one empty dict.
_BARE: dict[Any, Any] = {}


class Edges(nx.DiGraph):  # type: ignore[type-arg]
    """It fills its own adjacency dicts, which takes half the time that `add_edge` does."""

    node_attr_dict_factory = edge_attr_dict_factory = repeat(_BARE).__next__
    __networkx_cache__: dict[str, Any]
    _node: dict[int, Any]
    _adj: dict[int, dict[int, Any]]
    _succ: dict[int, dict[int, Any]]
    _pred: dict[int, dict[int, Any]]

    @classmethod
    def between(cls, nodes: Mapping[int, Node]) -> Self:
        edges = cls()
        edges._node = dict.fromkeys(nodes, _BARE)
        successors = edges._succ = edges._adj = {node_id: {} for node_id in nodes}
        predecessors = edges._pred = {node_id: {} for node_id in nodes}
        for source, node in nodes.items():
            for target in node.links.values():
                if target not in predecessors:
                    edges.add_node(target)
                successors[source][target] = predecessors[target][source] = _BARE
        return edges

    def sources(self, vertex: int) -> KeysView[int]:
        return self._pred.get(vertex, {}).keys()

    def relink(self, node_id: int, nodes: Mapping[int, Node]) -> None:
        """Give a vertex the edges that its node now has, or none if the node is gone."""
        old_targets = self._succ.get(node_id, _BARE)
        for target in old_targets:
            del self._pred[target][node_id]
        targets = node.links.values() if (node := nodes.get(node_id)) else ()
        for vertex in (node_id, *targets):
            if vertex not in self._node:
                self._node[vertex], self._succ[vertex], self._pred[vertex] = _BARE, {}, {}
        self._succ[node_id] = dict.fromkeys(targets, _BARE)
        for target in targets:
            self._pred[target][node_id] = _BARE
        # Changes are applied in any order, so a vertex outlives its node for as long as edges lead to it.
        for vertex in (*old_targets, node_id):
            if vertex not in nodes and self._pred.get(vertex) == {}:
                del self._node[vertex], self._succ[vertex], self._pred[vertex]
        self.__networkx_cache__.clear()
