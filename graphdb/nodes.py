"""A node of the graph, and a change to one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from msgspec import Struct

from graphdb.language import PERSON, ROW
from graphdb.names import Name, name_words
from graphdb.russian.variants import full_names

SECTION = "раздел"
SYNONYMS = "синонимы"


@dataclass(slots=True)
class Node:
    """Never changed in place, so that a change is just a node before and a node after.

    Its fields are final, where a frozen dataclass would take four times as long to make.
    """

    id: Final[int]
    kind: Final[str]
    name: Final[str]
    values: Final[Mapping[str, Any]] = field(default_factory=dict)
    """JSON data. Decimals and dates are text."""
    links: Final[Mapping[str, int]] = field(default_factory=dict)
    """The edges that leave the node, by their label."""
    keys: Final[tuple[Name, ...]] = field(default=(), compare=False)
    """What it is looked up by. Stored, so that opening a database runs no morphology."""


class Change(Struct, frozen=True, gc=False):
    """A struct, since an import makes them by the hundred thousand."""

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


def _names(name: str, values: Mapping[str, Any]) -> list[str]:
    return [name, *values.get(SYNONYMS, ()), *filter(None, [values.get("артикул")])]


def _keys(kind: str, name: str, values: Mapping[str, Any]) -> tuple[Name, ...]:
    return () if kind == ROW else tuple(map(person_words if kind == PERSON else name_words, _names(name, values)))


def _merged(old: Mapping[str, Any], new: Mapping[str, Any] | None) -> dict[str, Any]:
    return {key: value for key, value in {**old, **(new or {})}.items() if value or value not in (None, [], {})}


def new_node(
    node_id: int, kind: str, name: str, values: Mapping[str, Any] | None, links: Mapping[str, int | None] | None
) -> Node:
    values = _merged({}, values)
    return Node(node_id, kind, name, values, _merged({}, links), _keys(kind, name, values))


def altered(old: Node, name: str, values: Mapping[str, Any] | None, links: Mapping[str, int | None] | None) -> Node:
    """None clears a value or a link."""
    values = _merged(old.values, values)
    keys = old.keys if _names(name, values) == _names(old.name, old.values) else _keys(old.kind, name, values)
    return Node(old.id, old.kind, name, values, _merged(old.links, links), keys)
