"""Completing a program: the calls that may come next, their keys, and their values."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from prompt_toolkit.completion import Completion

from assistant.chat.highlighting import tokens
from assistant.chat.kinds import kinds_named
from assistant.chat.names import Names
from graphdb.language import FUNCTIONS, KEY_ALIASES, Function, Type
from graphdb.russian.words import fold


@dataclass
class _Position:
    """Where the text so far has left off."""

    receiver: Type = Type.START
    name: str = ""
    inside: bool = False
    """Between the call's brackets."""
    in_dict: bool = False
    key: str | None = None
    """The key whose value comes next."""
    arguments: dict[str, str] = field(default_factory=dict)

    @property
    def function(self) -> Function | None:
        named = [function for function in FUNCTIONS if function.name == self.name]
        return next((function for function in named if bool(function.keys) == self.in_dict), None) or next(
            iter(named), None
        )

    @property
    def slot(self) -> str | None:
        values = list(self.function.values) if self.function and not self.in_dict else []
        return self.key or next(iter(values[len(self.arguments) :]), None)

    def after(self, kind: str, text: str) -> "_Position":
        if not self.inside and text in (";", "\n"):
            return _Position()
        if text == ")":
            return _Position(self.function.gives if self.function else Type.END)
        if kind == "name" and not self.inside:
            self.name = text
        elif kind == "key":
            self.key = KEY_ALIASES.get(text[1:-1], text[1:-1])
        elif kind in ("string", "number") and self.slot:
            self.arguments[self.slot], self.key = text.strip("\"'"), None
        self.inside |= text == "("
        self.in_dict |= text == "{"
        return self


def _calls(receiver: Type, typed: str) -> Iterator[Completion]:
    for function in FUNCTIONS:
        if receiver in function.on and function.name.lower().startswith(typed.lower()):
            arguments = ", ".join(function.values) or (f"{{{', '.join(function.keys)}}}" if function.keys else "")
            yield Completion(function.name + ("(" if arguments else "()"), -len(typed), function.name, arguments)


def _strings(position: _Position, function: Function, opened: str, names: Names) -> Iterator[Completion]:
    """`opened` is the string so far with its quote, or nothing."""
    quote, typed, key = opened[:1] or '"', opened[1:], position.slot

    def completion(text: str, meta: str = "", tail: str = "") -> Completion:
        escaped = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
        return Completion(f"{quote}{escaped}{quote}{tail}", -len(opened), text, meta)

    if key is None:
        free = [key for key in function.keys if position.in_dict and key not in position.arguments]
        yield from (completion(key, tail=":") for key in free if key.startswith(fold(typed)))
    elif slot := function.keys.get(key) or function.values.get(key):
        yield from (completion(word) for word in slot.words if fold(word).startswith(fold(typed)))
        kinds = kinds_named(function.name, key, position.arguments)
        nodes = [match.node for match in names.matching(typed, kinds)] if typed else names.some(kinds)
        yield from (completion(node.name, node.kind) for node in nodes)


def complete_program(text: str, names: Names) -> Iterator[Completion]:
    pieces = [(kind, piece) for kind, piece in tokens(text) if piece != " "]
    typed = pieces.pop()[1] if pieces and pieces[-1][0] in ("name", "open") and text.endswith(pieces[-1][1]) else ""
    position = _Position()
    for piece in pieces:
        position = position.after(*piece)
    before, quoted = pieces[-1][1] if pieces else ";", typed[:1] in ("'", '"')
    if not position.inside:
        yield from _calls(position.receiver, typed) if before in (".", ";", "\n") else ()
    elif position.function and before in ("(", "{", ",", ":") and (quoted or not typed):
        if before == "(" and not typed and position.function.keys:
            yield from (Completion(f'{{"{key}":', 0, key) for key in position.function.keys)
        yield from _strings(position, position.function, typed, names)
