"""λ-expressions: frozen data, read and printed in the bracketed form that public corpora use."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

BINDERS = frozenset(
    ["lambda", "exists", "the", "count", "sum", "argmax", "argmin", "argmore", "argless", "max", "min", "again"]
)
DEEPEST = 60
_LEXEME = re.compile(r'"(?:[^"\\]|\\.)*"|[()]|[^\s()"]+|"')


@dataclass(frozen=True, slots=True)
class Text:
    """Words copied from the question."""

    value: str


@dataclass(frozen=True, slots=True)
class Apply:
    head: str
    arguments: tuple["Term", ...]


Term = str | Text | Apply
"""A plain string is a constant, or a variable if it begins with $."""


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("$")


def is_binder(head: str) -> bool:
    return head.partition(":")[0] in BINDERS


def read(source: str) -> Term:
    """Raises ValueError for anything but one whole expression."""
    stack: list[list[Term]] = [[]]
    for lexeme in _LEXEME.findall(source):
        if lexeme == "(":
            stack.append([])
        elif lexeme != ")":
            stack[-1].append(Text(json.loads(lexeme)) if lexeme[0] == '"' else lexeme)
        elif len(stack) > 1 and stack[-1] and isinstance(head := stack[-1][0], str):
            applied = Apply(head, tuple(stack.pop()[1:]))
            stack[-1].append(applied)
        else:
            raise ValueError("a bracket closes nothing, or has no head")
        if len(stack) > DEEPEST:
            raise ValueError("nested too deeply")
    if len(stack) != 1 or len(stack[0]) != 1:
        raise ValueError("not one whole expression")
    return stack[0][0]


def write(term: Term) -> str:
    if isinstance(term, Apply):
        return f"({' '.join([term.head, *map(write, term.arguments)])})"
    return term if isinstance(term, str) else json.dumps(term.value, ensure_ascii=False)


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for argument in term.arguments if isinstance(term, Apply) else ():
        yield from subterms(argument)


def pretty(term: Term) -> str:
    """For people: λx. stock(x) ∧ name(x, "pillows")."""
    if not isinstance(term, Apply):
        return {"$0": "x", "$1": "y", "$2": "z"}.get(write(term), write(term))
    head, parts = term.head, [pretty(argument) for argument in term.arguments]
    if head in ("and", "or"):
        return " ∧ ".join(parts) if head == "and" else f"({' ∨ '.join(parts)})"
    if head in ("lambda", "exists") and len(parts) == 2:
        return f"{'λ' if head == 'lambda' else '∃'}{parts[0]}. {parts[1]}"
    if is_binder(head) and len(parts) > 1:
        return f"{head.capitalize()}({', '.join(f'λ{parts[0]}. {part}' for part in parts[1:])})"
    if head in (">", "<", ">=", "<="):
        return f" {head} ".join(parts)
    return f"{'¬' if head == 'not' else head}({', '.join(parts)})"
