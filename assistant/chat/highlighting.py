"""Cutting a program into tokens, even a half-typed one, and their colours."""

import re
from collections.abc import Iterator

from graphdb.language import BY_TOKEN

_TOKEN = re.compile(
    r"""
      (?P<key> "(?:[^"\\]|\\.)*"(?=\s*:) | '(?:[^'\\]|\\.)*'(?=\s*:) )
    | (?P<string> "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
    | (?P<open> ["'].* )
    | (?P<number> \d+(?:\.\d+)? )
    | (?P<name> \w+ )
    | (?P<mark> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_COLOURS = {"key": "cyan", "string": "green", "open": "green", "number": "green"}
_READING = {function.name: "blue" for function in BY_TOKEN.values()}
_FUNCTIONS = _READING | {function.name: "magenta" for function in BY_TOKEN.values() if function.changes}


def tokens(source: str) -> Iterator[tuple[str, str]]:
    """Each piece of the text after its kind. An `open` string has no closing quote yet."""
    return ((found.lastgroup or "mark", found[0]) for found in _TOKEN.finditer(source))


def coloured(source: str) -> Iterator[tuple[str | None, str]]:
    """Each piece after one of the terminal's eight colours. Calls that change data have their own."""
    return ((_FUNCTIONS.get(text) if kind == "name" else _COLOURS.get(kind), text) for kind, text in tokens(source))
