"""The networkx graph over the nodes' ids."""

from collections.abc import Mapping
from itertools import repeat
from typing import Any, Self

import networkx as nx

from graphdb.nodes import Node

# An edge's labels are in the links of the node that it leaves, so all vertices and edges share one empty dict.
_BARE: dict[str, Any] = {}


class Edges(nx.DiGraph):  # type: ignore[type-arg]
    node_attr_dict_factory = edge_attr_dict_factory = repeat(_BARE).__next__
    _node: dict[int, Any]
    _adj: dict[int, dict[int, Any]]
    _succ: dict[int, dict[int, Any]]
    _pred: dict[int, dict[int, Any]]

    @classmethod
    def between(cls, nodes: Mapping[int, Node]) -> Self:
        """What `add_edges_from` would make, in half the time."""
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

    def relink(self, node_id: int, nodes: Mapping[int, Node]) -> None:
        """Give a vertex the edges that its node now has, or none if the node is gone."""
        old_targets = list(self._succ.get(node_id, ()))
        for target in old_targets:
            self.remove_edge(node_id, target)
        if node := nodes.get(node_id):
            self.add_node(node_id)
            for target in node.links.values():
                self.add_edge(node_id, target)
        # Changes are applied in any order, so a vertex outlives its node for as long as edges lead to it.
        for vertex in (*old_targets, node_id):
            if vertex not in nodes and vertex in self._pred and not self._pred[vertex]:
                self.remove_node(vertex)
