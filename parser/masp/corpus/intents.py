"""The λ-expressions that frames stand for."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from parser.frames import content_lines
from parser.masp.terms import Apply, Term, read

FOLDER = Path(__file__).parent


@cache
def intents() -> dict[str, Term]:
    pieces: dict[str, str] = {}
    table = {}
    for _, line in content_lines(FOLDER / "intents.txt"):
        name, source = line.split(" = ", 1)
        source = re.sub(r"%[A-Z]+", lambda piece: pieces[piece[0]], source)
        if name.startswith("%"):
            pieces[name] = source
        else:
            table[name] = read(source)
    return table


def filled(template: Term, roles: Mapping[str, Term], used: set[str]) -> Term | None:
    """None if a role that it needs is unfilled. Adds the roles that it takes to `used`."""
    if isinstance(template, str) and re.fullmatch(r"<.+>", template):
        role = next((role for role in template[1:-1].split("|") if role in roles or role[0] == "="), None)
        used.update([role] if role else [])
        return role and roles.get(role, role[1:])
    if not isinstance(template, Apply):
        return template
    arguments = [filled(argument, roles, used) for argument in template.arguments]
    present = tuple(argument for argument in arguments if argument is not None)
    if template.head in ("and", "or") and len(present) < 2:
        return present[0] if present else None
    return Apply(template.head, present) if template.head in ("and", "or") or present == tuple(arguments) else None
