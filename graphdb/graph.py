"""The current state: a networkx graph, its name indexes, and the record of what the running turn has changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import networkx as nx

from graphdb.language import FACT, PERSON, ROW, TASK
from graphdb.names import Name, NameIndex, name_words
from graphdb.russian.variants import full_names
from graphdb.russian.words import fold

SECTION = "раздел"
SYNONYMS = "синонимы"


@dataclass(frozen=True, slots=True)
class Node:
    """Never changed in place, so that a change is just a node before and a node after."""

    id: int
    kind: str
    name: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """JSON data. Decimals and dates are text."""
    links: Mapping[str, int] = field(default_factory=dict)
    """The edges that leave the node, by their label."""
    keys: tuple[Name, ...] = field(default=(), compare=False)
    """What it is looked up by. Stored, so that opening a database runs no morphology."""


@dataclass(frozen=True, slots=True)
class Change:
    before: Node | None
    after: Node | None

    @property
    def node(self) -> Node:
        node = self.after or self.before
        assert node is not None
        return node


def person_words(text: str) -> Name:
    """A person's name, with the full first name among the keys of a short one."""
    return tuple((*word, *(full for full in full_names(word) if full not in word)) for word in name_words(text))


def _keys(node: Node) -> tuple[Name, ...]:
    if node.kind == ROW:
        return ()
    names = [node.name, *node.values.get(SYNONYMS, ()), *filter(None, [node.values.get("артикул")])]
    return tuple(map(person_words if node.kind == PERSON else name_words, names))


def _merged(old: Mapping[str, Any], new: Mapping[str, Any] | None) -> dict[str, Any]:
    return {key: value for key, value in {**old, **(new or {})}.items() if value not in (None, [], {})}


class Graph:
    def __init__(self) -> None:
        self.nx: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        self.names: dict[str, NameIndex] = defaultdict(NameIndex)
        """By kind. Facts and sections repeat their names, so there each distinct name is indexed once."""
        self.counters: dict[str, int] = {}
        self._by_kind: dict[str, dict[int, Node]] = defaultdict(dict)
        self._labels: dict[str, dict[str, set[int]]] = {FACT: {}, SECTION: {}}
        self._label_ids: dict[str, int] = {}
        self._spelt: dict[tuple[str, str], tuple[int, ...]] = {}
        self.withdrawn: list[Node] = []
        """What this turn has undone. Whatever a correction makes again keeps its id, and so is the same thing."""
        self._touched: dict[int, Node | None] = {}
        self._saved_counters: dict[str, int] = {}

    def __getitem__(self, node_id: int) -> Node:
        node: Node = self.nx.nodes[node_id]["node"]
        return node

    def get(self, node_id: int | None) -> Node | None:
        return self[node_id] if node_id is not None and "node" in self.nx.nodes.get(node_id, ()) else None

    def all(self, kind: str) -> list[Node]:
        """In the order of their creation."""
        return sorted(self._by_kind[kind].values(), key=lambda node: node.id)

    def count(self, kind: str) -> int:
        return len(self._by_kind[kind])

    def nodes(self) -> Iterator[Node]:
        return (node for nodes in self._by_kind.values() for node in nodes.values())

    def linked(self, node: Node, label: str) -> Node | None:
        return self.get(node.links.get(label))

    def referrers(self, node: Node, label: str | None = None) -> list[Node]:
        """The nodes with an edge to this one."""
        sources = self.nx.pred[node.id] if node.id in self.nx else {}
        return [self[source] for source in sorted(sources) if label is None or label in sources[source]]

    def below(self, node: Node, label: str) -> list[Node]:
        """A node and all that is nested in it: places inside a place, or subtasks."""
        found = [node]
        for outer in found:
            found += self.referrers(outer, label)
        return found

    def spelt(self, kind: str, name: str) -> tuple[int, ...]:
        """The things with exactly this name, letter case and ё apart."""
        return self._spelt.get((kind, fold(name)), ())

    def labels(self, kind: str) -> Iterable[str]:
        """The distinct names of properties (FACT) or of sections (SECTION)."""
        return self._labels[kind].keys()

    def label_id(self, label: str) -> int:
        """What stands for a property or a section in its name index."""
        return self._label_ids[label]

    def find_labels(self, kind: str, text: str) -> list[str]:
        ids = self.names[kind].find(text).ids
        return [label for label in self._labels[kind] if self._label_ids[label] in ids]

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
        node = Node(old.id if old else self.next("node"), kind, name, _merged({}, values), _merged({}, links))
        return self._write(replace(node, keys=_keys(node)))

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
        new = Node(old.id, old.kind, name or old.name, _merged(old.values, values), _merged(old.links, links))
        return self._write(replace(new, keys=_keys(new)))

    def delete(self, node: Node) -> None:
        self._touched.setdefault(node.id, self[node.id])
        self.put(node.id, None)

    def restore(self, node: Node) -> None:
        self._write(node)

    def _write(self, node: Node) -> Node:
        self._touched.setdefault(node.id, self.get(node.id))
        self.put(node.id, node)
        return node

    def changes(self) -> list[Change]:
        """What has changed since the last `settle` or `roll_back`."""
        changes = [Change(before, self.get(node_id)) for node_id, before in self._touched.items()]
        return [change for change in changes if change.before != change.after]

    def settle(self) -> None:
        self._touched, self.withdrawn, self._saved_counters = {}, [], dict(self.counters)

    def roll_back(self) -> None:
        for node_id, before in self._touched.items():
            self.put(node_id, before)
        self._touched, self.withdrawn, self.counters = {}, [], dict(self._saved_counters)

    def put(self, node_id: int, node: Node | None) -> None:
        """Set a node's state without recording a change: for what is already in the store."""
        old = self.get(node_id)
        if old is not None:
            del self._by_kind[old.kind][node_id]
            self._index(old, present=False)
            for label, target in old.links.items():
                self.nx.remove_edge(node_id, target, label)
                self._drop_if_bare(target)
        if node is not None:
            self.nx.add_node(node_id, node=node)
            self._by_kind[node.kind][node_id] = node
            self._index(node, present=True)
            for label, target in node.links.items():
                self.nx.add_edge(node_id, target, label)
        elif old is not None:
            del self.nx.nodes[node_id]["node"]
            self._drop_if_bare(node_id)

    def _drop_if_bare(self, node_id: int) -> None:
        # Changes are applied in any order, so a vertex outlives its node for as long as edges lead to it.
        if not self.nx.nodes[node_id] and not self.nx.pred[node_id]:
            self.nx.remove_node(node_id)

    def _index(self, node: Node, present: bool) -> None:
        if node.kind == FACT:
            self._index_label(FACT, node.name, node.id, present)
        elif node.keys:
            spelling = node.kind, fold(node.name)
            others = [other for other in self._spelt.pop(spelling, ()) if other != node.id]
            if present or others:
                self._spelt[spelling] = tuple(sorted([*others, node.id] if present else others))
            if present:
                self.names[node.kind].add(node.id, node.keys)
            else:
                self.names[node.kind].remove(node.id)
        if node.kind == TASK and SECTION in node.values:
            self._index_label(SECTION, node.values[SECTION], node.id, present)

    def _index_label(self, kind: str, label: str, user: int, present: bool) -> None:
        label_id = self._label_ids.setdefault(label, len(self._label_ids))
        users = self._labels[kind].setdefault(label, set())
        if present and not users:
            self.names[kind].add(label_id, [name_words(label)])
        (users.add if present else users.discard)(user)
        if not users:
            del self._labels[kind][label]
            self.names[kind].remove(label_id)
