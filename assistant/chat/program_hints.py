"""Completing a program: the calls that may come next, their keys, and their values."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from prompt_toolkit.completion import Completion

from assistant.chat.highlighting import tokens
from assistant.chat.kinds import kinds_named
from assistant.chat.names import Names
from graphdb.language import BY_TOKEN, KEY_ALIASES, Function, Slot, Type
from graphdb.russian.words import fold


@dataclass
class _Position:
    """The call in which the text so far has left off."""

    receiver: Type = Type.START
    outer: "_Position | None" = None
    """The call whose argument this chain is."""
    name: str = ""
    inside: bool = False
    """Between the call's brackets."""
    in_dict: bool = False
    last_key: str | None = None
    arguments: dict[str, str] = field(default_factory=dict)

    @property
    def function(self) -> Function | None:
        named = [function for function in BY_TOKEN.values() if function.name == self.name]
        return min(named, key=lambda function: bool(function.keys) != self.in_dict, default=None)

    @property
    def key(self) -> str:
        """Of the value that comes next. Empty where a key comes next, or nothing can."""
        values = list(self.function.values) if self.function and not self.in_dict else []
        return self.last_key or next(iter(values[len(self.arguments) :]), "")

    @property
    def slot(self) -> Slot:
        slots = {**self.function.keys, **self.function.values} if self.function else {}
        return slots.get(self.key, Slot())

    def after(self, kind: str, text: str) -> "_Position":
        if not self.inside and self.outer and text in (",", ")"):
            return self.outer.after("string", "").after(kind, text)
        if not self.inside and text in (";", "\n"):
            return _Position()
        if text == ")":
            return _Position(self.function.gives if self.function else Type.END, self.outer)
        if kind == "name":
            return _Position(outer=self, name=text) if self.inside else _Position(self.receiver, self.outer, text)
        if kind == "key":
            self.last_key = KEY_ALIASES.get(text[1:-1], text[1:-1])
        elif kind in ("string", "number") and (key := self.key):
            self.arguments[key], self.last_key = text.strip("\"'"), None
        self.inside |= text == "("
        self.in_dict |= text == "{"
        return self


def _calls(receiver: Type, typed: str, nested: bool) -> Iterator[Completion]:
    for function in BY_TOKEN.values():
        fits = receiver in function.on and not (nested and function.changes)
        if fits and function.name.lower().startswith(typed.lower()):
            arguments = ", ".join(function.values) or (f"{{{', '.join(function.keys)}}}" if function.keys else "")
            yield Completion(function.name + ("(" if arguments else "()"), -len(typed), function.name, arguments)


def _strings(position: _Position, function: Function, opened: str, names: Names) -> Iterator[Completion]:
    """`opened` is the string so far with its quote, or nothing."""
    quote, typed = opened[:1] or '"', opened[1:]

    def completion(text: str, meta: str = "", tail: str = "") -> Completion:
        escaped = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
        return Completion(f"{quote}{escaped}{quote}{tail}", -len(opened), text, meta)

    if not position.key:
        free = [key for key in function.keys if position.in_dict and key not in position.arguments]
        yield from (completion(key, tail=":") for key in free if key.startswith(fold(typed)))
        return
    yield from (completion(word) for word in position.slot.words if fold(word).startswith(fold(typed)))
    kinds = kinds_named(function.name, position.key, position.arguments)
    nodes = [match.node for match in names.matching(typed, kinds)] if typed else names.some(kinds)
    yield from (completion(node.name, node.kind) for node in nodes)


def complete_program(text: str, names: Names) -> Iterator[Completion]:
    pieces = [(kind, piece) for kind, piece in tokens(text) if piece != " "]
    typed = pieces.pop()[1] if pieces and pieces[-1][0] in ("name", "open") and text.endswith(pieces[-1][1]) else ""
    position = _Position()
    for piece in pieces:
        position = position.after(*piece)
    before, function = pieces[-1][1] if pieces else ";", position.function
    if not position.inside and before in (".", ";", "\n"):
        yield from _calls(position.receiver, typed, nested=position.outer is not None)
    elif position.inside and function and before in ("(", "{", ",", ":"):
        if position.slot.chains:
            yield from _calls(Type.START, typed, nested=True)
        if before == "(" and not typed:
            yield from (Completion(f'{{"{key}":', 0, key) for key in function.keys)
        if typed[:1] in ("", "'", '"'):
            yield from _strings(position, function, typed, names)
