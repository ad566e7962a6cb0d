"""The current state: the nodes, a networkx graph of their edges, and what the running turn has changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView, Mapping, Sequence
from itertools import compress
from typing import Any, TypeVar

from graphdb.catalogue import Catalogue
from graphdb.derived import Derived, worked_out
from graphdb.edges import Edges
from graphdb.language import FACT, PLACE, ROW, TASK
from graphdb.nodes import SECTION, SYNONYMS, Change, Node, altered, new_node, person_words

__all__ = ["SECTION", "SYNONYMS", "Change", "Graph", "Node", "person_words"]

T = TypeVar("T")
MANY = 200
"""From this number of nodes on, what is computed of each is worth keeping."""


class Graph(Catalogue):
    def __init__(self, nodes: Iterable[Node] = (), counters: Mapping[str, int] | None = None) -> None:
        super().__init__()
        self.counters: dict[str, int] = dict(counters or {})
        self.withdrawn: list[Node] = []
        """What this turn has undone. Whatever a correction makes again keeps its id, and so is the same thing."""
        self._touched: dict[int, Node | None] = {}
        self._saved_counters = dict(self.counters)
        self._nodes: dict[int, Node] = {}
        self._by_kind: dict[str, dict[int, Node]] = defaultdict(dict)
        self._derived = Derived(self._by_kind)
        for node in nodes:
            self._nodes[node.id] = self._by_kind[node.kind][node.id] = node
            if node.keys:
                self._enter(node)
        self.nx = Edges.between(self._nodes)

    def __getitem__(self, node_id: int) -> Node:
        return self._nodes[node_id]

    def get(self, node_id: int | None) -> Node | None:
        return self._nodes.get(node_id or 0)

    def all(self, kind: str) -> list[Node]:
        """In the order of their creation."""
        return self.all_shared(kind).copy()

    def all_shared(self, kind: str) -> list[Node]:
        """The same with no copy, which takes milliseconds. Nobody may alter the list, and the graph does not."""
        return self._derived.ordered(self, kind)

    def count(self, kind: str) -> int:
        return len(self._by_kind[kind])

    def nodes(self) -> Iterator[Node]:
        return iter(self._nodes.values())

    def linked(self, node: Node, label: str) -> Node | None:
        return self._nodes.get(node.links.get(label, 0))

    def sources(self, node_id: int) -> KeysView[int]:
        """The ids of the nodes with an edge to this one, in no set order."""
        return self.nx.sources(node_id)

    def referrers(self, node: Node, label: str | None = None, kind: str | None = None) -> list[Node]:
        """The nodes with an edge to this one. Their `kind`, if known, spares looking at a place's many rows."""
        ids = self.sources(node.id) & (self._by_kind[kind] if kind else self._nodes).keys()
        found = map(self._nodes.__getitem__, sorted(ids))
        return [source for source in found if label is None or source.links.get(label) == node.id]

    def below(self, node: Node, label: str) -> list[Node]:
        """A node and all that is nested in it: places inside a place, or subtasks."""
        found = [node]
        for outer in found:
            found += self.referrers(outer, label, node.kind)
        return found

    def computed(self, function: Callable[..., T], nodes: Sequence[Node], *arguments: Hashable) -> Sequence[T]:
        """`function(graph, node, *arguments)` for each node, kept until the node or one that it links to changes.

        The function must be a module's own, read no other nodes, and give something that nobody will alter.
        """
        work = worked_out if len(nodes) < MANY or self._touched else self._derived.values
        return work(self, (function, arguments), nodes)

    def those(self, test: Callable[..., object], nodes: Sequence[Node], *arguments: Hashable) -> list[Node]:
        """The nodes that pass a test, which is `computed`."""
        # By positions, so as not to fetch from memory the nodes that fail.
        return list(map(nodes.__getitem__, compress(range(len(nodes)), self.computed(test, nodes, *arguments))))

    def next(self, counter: str) -> int:
        """Numbers are never given out twice, even after an undo."""
        self.counters[counter] = self.counters.get(counter, 0) + 1
        return self.counters[counter]

    def create(
        self,
        kind: str,
        name: str,
        values: Mapping[str, Any] | None = None,
        links: Mapping[str, int | None] | None = None,
    ) -> Node:
        old = self.predecessor(kind, name, links or {})
        return self._write(new_node(old.id if old else self.next("node"), kind, name, values, links))

    def predecessor(self, kind: str, name: str, links: Mapping[str, int | None]) -> Node | None:
        """The withdrawn node that a new one stands for. A task's title may be the very thing that is corrected."""
        for old in self.withdrawn:
            same = (old.name == name and (kind not in (ROW, FACT) or old.links == links)) or (
                kind == TASK and "повтор" not in old.values
            )
            if old.kind == kind and same and self.get(old.id) is None:
                return old
        return None

    def update(
        self,
        node: Node,
        values: Mapping[str, Any] | None = None,
        links: Mapping[str, int | None] | None = None,
        name: str | None = None,
    ) -> Node:
        """None clears a value or a link."""
        old = self[node.id]
        return self._write(altered(old, name or old.name, values, links))

    def delete(self, node: Node) -> None:
        self._touched.setdefault(node.id, self[node.id])
        self.put(node.id, None)

    def restore(self, node: Node) -> None:
        self._write(node)

    def _write(self, node: Node) -> Node:
        self._touched.setdefault(node.id, self._nodes.get(node.id))
        self.put(node.id, node)
        return node

    @property
    def settled(self) -> bool:
        """Whether nothing has been written since the last `settle` or `roll_back`."""
        return not self._touched

    def changes(self) -> list[Change]:
        """What has changed since the last `settle` or `roll_back`."""
        now = self._nodes.get
        return [Change(old, new) for node_id, old in self._touched.items() if old != (new := now(node_id))]

    def settle(self) -> None:
        self._touched, self.withdrawn, self._saved_counters = {}, [], dict(self.counters)

    def roll_back(self) -> None:
        for node_id, before in self._touched.items():
            self.put(node_id, before)
        self._touched, self.withdrawn, self.counters = {}, [], dict(self._saved_counters)

    def put(self, node_id: int, node: Node | None) -> None:
        """Set a node's state without recording a change: for what is already in the store."""
        old = self._nodes.get(node_id)
        if old is not None:
            self._strike_out(old)
            if node is None or node.kind != old.kind:
                del self._nodes[node_id], self._by_kind[old.kind][node_id]
        if node is not None:
            self._nodes[node_id] = self._by_kind[node.kind][node_id] = node
            self._enter(node)
        for changed in filter(None, (old, node)) if self._derived else ():
            self._forget(changed)
        if old is None or node is None or old.links != node.links:
            self.nx.relink(node_id, self._nodes)

    def _forget(self, node: Node) -> None:
        self._derived.forget(node)
        if node.kind == ROW:
            return
        # What a place is called depends on the places around it and on its namesakes.
        if node.kind == PLACE and (self.sources(node.id) or set(self.spelt(PLACE, node.name)) - {node.id}):
            self._derived.forget_values()
            return
        for source in self.sources(node.id):
            if source in self._nodes:
                self._derived.forget(self._nodes[source])
