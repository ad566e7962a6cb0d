"""Linking the names that are not nodes: properties and sections."""

from collections.abc import Sequence

from graphdb import lookup
from graphdb.errors import Option, Question
from graphdb.foreign.finding import Finder, Link
from graphdb.foreign.terms import name_terms
from graphdb.graph import SECTION, Node
from graphdb.language import FACT, STOCK_COLUMNS, TASK_COLUMNS
from graphdb.operations import facts
from graphdb.turn import Turn

# Columns under the names that the glossary has for them.
_COLUMNS = {**{name: name for name in (*STOCK_COLUMNS, *TASK_COLUMNS)}, "срок годности": "годен_до"}


def untranslated(key: str, text: str, options: tuple[Option, ...], kind: str, near: bool) -> Question:
    """`near` tells names that resemble the text from names that are merely there."""
    return Question("untranslated", key, text, options, name=text, kind=kind, near=near)


def _options(names: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(name, name) for name in names[: lookup.MOST_OPTIONS])


def _find(turn: Turn, kind: str, text: str) -> tuple[Link, dict[int, str]]:
    labels = {turn.graph.label_id(label): label for label in turn.graph.labels(kind)}
    return Finder(turn.graph.names[kind], kind, labels.__getitem__).find(text), labels


def _only(names: Sequence[str], key: str, text: str) -> str:
    if len(names) > 1:
        raise Question("which", key, text, _options(names), name=text, count=len(names))
    return names[0]


def link_section(turn: Turn, text: str) -> str:
    if text in turn.graph.labels(SECTION):
        return text
    link, labels = _find(turn, SECTION, text)
    if link.fits:
        return _only([labels[owner] for owner in link.ids], SECTION, text)
    if link.absent:
        return lookup.pin_all([], text)
    offered = [labels[owner] for owner in link.near or labels]
    raise untranslated(SECTION, text, _options(offered), SECTION, bool(link.near))


def _property(turn: Turn, text: str, own: Sequence[str]) -> str:
    if text in own:
        return text
    link, labels = _find(turn, FACT, text)
    if held := Link(tuple(match for match in link.fits if labels[match.owner] in own)).ids:
        return _only([labels[owner] for owner in held], "свойство", text)
    terms = [term for term in name_terms(text, verbs=True) if not term.optional]
    russian = [name for entry in terms[0].entries for name in entry.russian] if len(terms) == 1 else []
    if column := next((_COLUMNS[name] for name in russian if name in _COLUMNS), None):
        return column
    # The interpreter knows more words for a property than the glossary does.
    if same := [label for name in russian for label in facts.equivalent(name, own)]:
        return same[0]
    if link.fits:
        return labels[link.ids[0]]
    if link.absent or not own:
        return lookup.pin_all([], text) if own or not russian else russian[0]
    near = [labels[owner] for owner in link.near if labels[owner] in own]
    raise untranslated("свойство", text, _options(near or own), FACT, bool(near))


def link_property(
    turn: Turn, text: str, subjects: Sequence[Node], function: str, foreign: bool
) -> tuple[str, list[Node]]:
    """The property as it is stored for these things, and the things that it leads to."""
    graph = turn.graph
    start, end = ("значение", "объект") if function == "Whose" else ("объект", "значение")
    owners = [graph.linked(node, "товар") or node for node in subjects]
    known = [fact for node in owners for fact in graph.referrers(node, start)]
    name = _property(turn, text, list(dict.fromkeys(fact.name for fact in known))) if foreign else text
    reached = [graph[fact.links[end]] for fact in known if facts.equivalent(name, [fact.name])]
    return name, reached or list(filter(None, (graph.linked(node, name) for node in subjects)))
