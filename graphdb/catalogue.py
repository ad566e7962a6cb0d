"""The graph's nodes by their names."""

from collections import defaultdict
from collections.abc import Iterable

from graphdb.language import FACT, TASK
from graphdb.names import NameIndex, name_words
from graphdb.nodes import SECTION, Node
from graphdb.russian.words import fold


class Catalogue:
    def __init__(self) -> None:
        self.names: dict[str, NameIndex] = defaultdict(NameIndex)
        """By kind. Facts and sections repeat their names, so there each distinct name is indexed once."""
        self._spelt: dict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
        self._labels: dict[str, dict[str, set[int]]] = {FACT: {}, SECTION: {}}
        self._label_ids: dict[str, int] = {}

    def spelt(self, kind: str, name: str) -> tuple[int, ...]:
        """The things with exactly this name, letter case and ё apart."""
        return self._spelt[kind].get(fold(name), ())

    def labels(self, kind: str) -> Iterable[str]:
        """The distinct names of properties (FACT) or of sections (SECTION)."""
        return self._labels[kind].keys()

    def label_id(self, label: str) -> int:
        """What stands for a property or a section in its name index."""
        return self._label_ids[label]

    def find_labels(self, kind: str, text: str) -> list[str]:
        ids = self.names[kind].find(text).ids
        return [label for label in self._labels[kind] if self._label_ids[label] in ids]

    def _enter(self, node: Node) -> None:
        if node.kind == FACT:
            self._label(FACT, node.name, node.id, present=True)
        elif node.keys:
            spelt, spelling = self._spelt[node.kind], fold(node.name)
            spelt[spelling] = tuple(sorted([*spelt[spelling], node.id])) if spelling in spelt else (node.id,)
            self.names[node.kind].add(node.id, node.keys)
            if node.kind == TASK and SECTION in node.values:
                self._label(SECTION, node.values[SECTION], node.id, present=True)

    def _strike_out(self, node: Node) -> None:
        if node.kind == FACT:
            self._label(FACT, node.name, node.id, present=False)
        elif node.keys:
            spelt, spelling = self._spelt[node.kind], fold(node.name)
            if len(namesakes := spelt.pop(spelling)) > 1:
                spelt[spelling] = tuple(other for other in namesakes if other != node.id)
            self.names[node.kind].remove(node.id)
            if node.kind == TASK and SECTION in node.values:
                self._label(SECTION, node.values[SECTION], node.id, present=False)

    def _label(self, kind: str, label: str, user: int, present: bool) -> None:
        label_id = self._label_ids.setdefault(label, len(self._label_ids))
        users = self._labels[kind].setdefault(label, set())
        if present and not users:
            self.names[kind].add(label_id, [name_words(label)])
        (users.add if present else users.discard)(user)
        if not users:
            del self._labels[kind][label]
            self.names[kind].remove(label_id)
