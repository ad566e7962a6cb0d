"""The programs that frames stand for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from graphdb.program import Call, Statement
from graphdb.syntax import parse
from parser.frames import content_lines
from parser.russian.corpus.wordlists import FOLDER


@dataclass(frozen=True, slots=True)
class Intent:
    name: str
    contexts: tuple[str, ...]
    template: Statement

    @property
    def changes(self) -> bool:
        return any(call.function.changes for call in self.template)

    def statement(self, roles: Mapping[str, str]) -> tuple[Statement, set[str]]:
        """The template with these roles filled in, and the roles that it had no use for."""
        calls, unused = [], set(roles)
        for call in self.template:
            chosen = {key: _choose(value, roles) for key, value in call.arguments.items()}
            arguments = {key: choice[1] for key, choice in chosen.items() if choice}
            if len(arguments) >= len(call.values) and (arguments or call.name != "And"):
                calls.append(Call.of(call.function, arguments))
                unused -= {choice[0] for choice in chosen.values() if choice}
        return tuple(calls), set() if calls[0].name == "Nothing" else unused - {"who"}


def _choose(value: str, roles: Mapping[str, str]) -> tuple[str, str] | None:
    if not value.startswith("<"):
        return "", value
    for role in value.strip("<>").split("|"):
        if role.startswith("="):
            return "", role[1:]
        if role in roles:
            return role, roles[role]
    return None


@cache
def intents() -> dict[str, Intent]:
    table = {}
    for _, line in content_lines(FOLDER / "intents.txt"):
        head, program = line.split(" = ", 1)
        name, *contexts = re.split(r" @|,", head)
        table[name] = Intent(name, tuple(contexts), parse(program, lambda _, receiver: receiver).statements[0])
    return table
