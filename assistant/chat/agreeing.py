"""Putting a completed name into the case that the sentence asks for."""

from collections.abc import Iterator
from decimal import Decimal

from graphdb.graph import Node
from graphdb.language import GOODS, PERSON, TASK
from graphdb.russian.inflection import ANY_CASE, counted, inflect, inflect_person, is_countable
from graphdb.russian.lexicon import UNITS
from graphdb.russian.words import fold, folded_words, lemmas

# Words after which the case is all but certain.
_OF_AMOUNT = frozenset("сколько много мало минимум остаток".split())
_CASE_AFTER = {
    **dict.fromkeys("из с со у от для до без".split(), "gent"),
    **dict.fromkeys("к ко поручи выдал выдала выдали выдай отдал отдала назначь".split(), "datv"),
    "про": "accs",
}


def _forms(node: Node, before: str) -> Iterator[str]:
    """The likeliest first."""
    name, case = node.name, _CASE_AFTER.get(before)
    if node.kind == PERSON:
        yield from (inflect_person(name, each) for each in (case or "nomn", *ANY_CASE))
        return
    if node.kind == GOODS and before.isdecimal() and len(before) < 10 and is_countable(name):
        yield counted(name, Decimal(before))
    elif node.kind == GOODS and before and (before in _OF_AMOUNT or not UNITS.keys().isdisjoint(lemmas(before))):
        yield inflect(name, "gent", "plur" if is_countable(name) else None)
    elif case and (case != "datv" or node.kind != GOODS):
        yield inflect(name, case)
    yield name
    yield from (inflect(name, each, number) for number in ("sing", "plur") for each in ANY_CASE)


def agreeing(node: Node, typed: str, preceding: str) -> str:
    """The form that keeps the letters already typed, or else the name as it is stored."""
    if node.kind == TASK:
        return node.name
    beginnings = fold(typed).split()
    for form in _forms(node, "".join(folded_words(preceding)[-1:])):
        parts = fold(form).split()
        if all(any(part.startswith(beginning) for part in parts) for beginning in beginnings):
            return form
    return node.name
