"""Whether a name that holds the words asked for is a sort of those goods. Oat milk is milk, a pillow case no pillow."""

import re
from collections.abc import Sequence
from enum import Enum

from graphdb import lookup
from graphdb.foreign import english
from graphdb.foreign.detection import has_cyrillic, has_han
from graphdb.foreign.forms import bases
from graphdb.foreign.glossary import GOODS_KINDS
from graphdb.foreign.terms import Term, name_terms
from graphdb.names import name_words
from graphdb.russian.numbers import unit_of
from graphdb.russian.words import is_russian, parses

_PREPOSITION = re.compile(rf" (?:{'|'.join(english.PREPOSITIONS - {'of'})}) |[(（,，]")


class Kinship(Enum):
    SAME, UNSURE, OTHER = range(3)


def _russian_head(name: str) -> set[str]:
    """The keys of the first noun. In «мешок цемента» the pack and what it holds both count."""
    keys: set[str] = set()
    for word in name_words(name):
        tags = [parse.tag for parse in parses(word[0])] if is_russian(word[0]) else []
        if any(tag.POS == "NOUN" for tag in tags):
            keys.update(word)
            if tags[0].POS == "NOUN" and not unit_of(word[0]):
                break
    return keys


def _russian(term: Term) -> list[str]:
    return [text for entry in term.entries if entry.kind in GOODS_KINDS for text in entry.russian]


def _heads(term: Term) -> set[str]:
    return set().union(*map(_russian_head, _russian(term)))


def _may_be_head(term: Term, name: str) -> bool:
    """Goods, or a word outside the glossary that is not written as a brand is."""
    if term.is_a(*GOODS_KINDS) or term.translated:
        return term.is_a(*GOODS_KINDS) and not (term.start and term.others)  # the "ml" of a size
    return has_han(term.text) or (not has_han(name) and (term.text in name or name.istitle()))


def kinship(asked: Sequence[Term], name: str) -> Kinship:
    """Of the terms that a longer name holds, and that name."""
    goods = [term for term in asked if term.is_a(*GOODS_KINDS)]
    if not goods:
        return Kinship.UNSURE if [len(term.text) for term in asked] == [1] else Kinship.SAME
    heads = set().union(*map(_heads, goods))
    if has_cyrillic(name):
        if heads & (own := _russian_head(name)) or not own:
            return Kinship.SAME
        passing = any(lookup.only_in_passing(text, name) for term in goods for text in _russian(term))
        return Kinship.OTHER if passing else Kinship.UNSURE
    head = next((term for term in name_terms(_PREPOSITION.split(name)[0])[::-1] if _may_be_head(term, name)), None)
    wanted = goods[-1]
    size = len(wanted.words)
    if head is None or heads & _heads(head):
        return Kinship.SAME
    if len(wanted.text) > 1 and set(bases("".join(head.words[-size:]))) & set(bases("".join(wanted.words))):
        return Kinship.SAME
    spellings = [text for entry in wanted.entries for text in (*entry.english, *entry.chinese)]
    return Kinship.OTHER if head.entries and any(text in head.text for text in spellings) else Kinship.UNSURE
