"""Nodes as the JSON that the store keeps. Reading checks the types, and raises ValueError for damaged data."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Raw, Struct, ValidationError, json

from graphdb.language import ROW, STOCK_COLUMNS, TASK_COLUMNS
from graphdb.names import Name, Word
from graphdb.nodes import Change, Node

# Keys that the decoder knows beforehand are not made anew for each node, which saves a third of the memory.
_USUAL: Any = Literal[(*STOCK_COLUMNS, *TASK_COLUMNS, "товар", "партии", "номер", "автор", "объект", "значение")]


class _Data(Struct, gc=False):
    values: dict[str, Any]
    links: Mapping[str, int]
    keys: tuple[Name, ...]


class _UsualData(_Data, gc=False):
    values: dict[_USUAL, Any]
    links: dict[_USUAL, int]


class _Packed(Struct, gc=False):
    id: int
    kind: str
    name: str
    data: Raw


_NO_LINKS: Mapping[str, int] = {}
_USUAL_DATA, _ANY_DATA = json.Decoder(_UsualData), json.Decoder(_Data)
_CHANGES = json.Decoder(list[tuple[_Packed | None, _Packed | None]])


def data_of(node: Node) -> Raw:
    return Raw(json.encode(_Data(dict(node.values), node.links, node.keys)))


def packed_changes(changes: Sequence[Change]) -> Raw:
    def packed(node: Node | None) -> _Packed | None:
        return _Packed(node.id, node.kind, node.name, data_of(node)) if node else None

    text = bytearray()  # piece by piece, since an import's takes tens of megabytes
    for change in changes:
        text += b"," + json.encode((packed(change.before), packed(change.after)))
    text[:1] = b"["
    text += b"]"
    return Raw(text)


class Unpacker:
    """The nodes that one unpacker makes share their equal words, amounts and units."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._words: dict[Word, Word] = {}

    def node(self, node_id: int, kind: str, name: str, text: str | Raw) -> Node:
        try:
            data: _Data = _USUAL_DATA.decode(text)
        except ValidationError:
            data = _ANY_DATA.decode(text)
        if keys := data.keys:
            keys = (tuple(map(self._words.setdefault, keys[0], keys[0])),) + keys[1:]  # noqa: RUF005
        values, shared = data.values, self._texts.setdefault
        if kind == ROW:
            amount, unit = values["количество"], values["единица"]
            values["количество"], values["единица"] = shared(amount, amount), shared(unit, unit)
        return Node(node_id, shared(kind, kind), name, values, data.links or _NO_LINKS, keys)

    def changes(self, text: str) -> list[Change]:
        def node(packed: _Packed | None) -> Node | None:
            return self.node(packed.id, packed.kind, packed.name, packed.data) if packed else None

        return [Change(node(before), node(after)) for before, after in _CHANGES.decode(text)]
