"""Programs as frozen data, and their printed form."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from graphdb.language import BY_TOKEN, Function


@dataclass(frozen=True, slots=True)
class Call:
    """`Name("a","b")` has values and `Name({"a":"b"})` has pairs. Numbers are kept as text."""

    name: str
    values: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, function: Function, arguments: Mapping[str, str]) -> "Call":
        if function.values:
            return cls(function.name, tuple(arguments[name] for name in function.values))
        return cls(function.name, pairs=tuple(arguments.items()))

    @property
    def token(self) -> str:
        return f"{self.name}/{len(self.values)}"

    @property
    def function(self) -> Function:
        return BY_TOKEN[self.token]

    @property
    def arguments(self) -> dict[str, str]:
        """The pairs, or the values under their declared names."""
        return dict(self.pairs or zip(self.function.values, self.values, strict=True))

    def __str__(self) -> str:
        pairs = ",".join(f"{_quoted(key)}:{_quoted(value)}" for key, value in self.pairs)
        return f"{self.name}({','.join([*map(_quoted, self.values), *([f'{{{pairs}}}'] if pairs else [])])})"


Statement = tuple[Call, ...]


class Nested(str):
    """A chain as an argument. It is its own printed form, so that whatever copies arguments carries it along."""

    calls: Statement

    @classmethod
    def of(cls, calls: Statement) -> "Nested":
        nested = cls(".".join(map(str, calls)))
        nested.calls = calls
        return nested


def needs_each(statement: Statement) -> bool:
    """Whether a chain has an `Each()` that only an enclosing call can give a meaning."""
    return statement[0].name == "Each" or any(
        needs_each(value.calls)
        for call in statement
        for value in call.values
        if isinstance(value, Nested) and not call.function.each
    )


@dataclass(frozen=True, slots=True)
class Program:
    """Statements that all happen, or none does."""

    statements: tuple[Statement, ...] = ()

    def calls(self) -> Iterator[Call]:
        return (call for statement in self.statements for call in statement)

    @property
    def changes(self) -> bool:
        return any(call.function.changes for call in self.calls())

    def __str__(self) -> str:
        return "; ".join(".".join(map(str, statement)) for statement in self.statements)


def _quoted(text: str) -> str:
    return text if isinstance(text, Nested) else json.dumps(text, ensure_ascii=False)
