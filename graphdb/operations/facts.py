"""Facts: any property of anything. A value that names another thing is a link to it."""

from collections.abc import Sequence
from functools import lru_cache

from graphdb import lookup, records
from graphdb.errors import Option, Question, Refusal
from graphdb.graph import Node
from graphdb.language import FACT, GOODS, IT, PERSON, PLACE, THING
from graphdb.names import name_words, shared_words
from graphdb.operations.selections import Nodes, Selection, Subject, nodes_of
from graphdb.russian.inflection import is_person, nominative
from graphdb.russian.lexicon import PARTY_PROPERTIES, PROPERTY_SYNONYMS
from graphdb.russian.variants import kindred
from graphdb.russian.words import fold, parses
from graphdb.tables import COLUMNS, as_row
from graphdb.turn import Result, Turn


@lru_cache(maxsize=5_000)
def _same(first: str, second: str) -> bool:
    ours, theirs = name_words(first), name_words(second)
    return len(ours) == len(theirs) == shared_words(ours, theirs)


@lru_cache(maxsize=1_000)
def _synonyms(name: str) -> Sequence[str]:
    return next((group for group in PROPERTY_SYNONYMS if any(_same(name, word) for word in group)), (name,))


def equivalent(text: str, names: Sequence[str]) -> list[str]:
    """The stored names that are this property: in another form or, failing that, in other words."""
    group = _synonyms(text)
    return [name for name in names if _same(text, name)] or [
        name for name in names if any(_same(word, name) for word in group)
    ]


def _resembling(turn: Turn, text: str, names: Sequence[str]) -> list[str]:
    """For a question, also a part of a name («телефон» for «рабочий телефон»), a typo, or a kindred word."""
    if found := equivalent(text, names) or [name for name in turn.graph.find_labels(FACT, text) if name in names]:
        return found
    words = [word for synonym in (text, _synonyms(text)[0]) for word in name_words(synonym)]
    hits = {
        name: sum(any(kindred(word, key) or key in word for word in words for key in part) for part in name_words(name))
        for name in names
    }
    return [name for name, count in hits.items() if count and count == max(hits.values())]


def _matching(turn: Turn, facts: Sequence[Node], text: str, loosely: bool) -> list[Node]:
    names = list(dict.fromkeys(fact.name for fact in facts))
    found = _resembling(turn, text, names) if loosely else equivalent(text, names)
    return [fact for fact in facts if fact.name in found]


def owners(turn: Turn, selection: Selection, text: str | None, backwards: bool = False) -> list[Node]:
    """What a chain has chosen. Of several things that a name fits, the property may settle which."""
    graph = turn.graph
    if not isinstance(selection, Subject):
        nodes = nodes_of(turn, selection, several=False).nodes
        return list({node.id: node for node in (graph.linked(node, GOODS) or node for node in nodes)}.values())
    nodes = lookup.anything(turn, selection.name)
    if not nodes and selection.name == IT:
        raise lookup.missing(turn, None, IT)

    def facts(node: Node) -> list[Node]:
        return graph.referrers(node, "значение" if backwards else "объект")

    if len(nodes) > 1:
        having = [
            node
            for node in nodes
            if text and (text in COLUMNS.get(node.kind, ()) or _matching(turn, facts(node), text, True))
        ]
        if not turn.changing or selection.name == IT or len({fold(node.name) for node in nodes}) == 1:
            nodes = (
                having
                or ([node for node in nodes if facts(node)] if text is None or not turn.changing else [])
                or nodes
            )
        if len({fold(node.name) for node in nodes}) == 1 and len({node.kind for node in nodes}) > 1:
            nodes = nodes[:1]
    turn.strangers += not nodes
    return [lookup.only(turn, nodes, selection.name)] if nodes else []


def owners_to_write(turn: Turn, selection: Selection, text: str) -> list[Node]:
    nodes = owners(turn, selection, text)
    if nodes or not isinstance(selection, Subject):
        return nodes
    name = selection.name
    if name.startswith("@"):
        raise lookup.missing(turn, None, name)
    if lookup.is_speaker(name):
        return [lookup.assignee(turn, name)]
    cases = ("gent", "nomn", "accs", "datv", "loct", "ablt")
    if is_person(name):
        return [turn.graph.create(PERSON, lookup.new_name(PERSON, name, cases))]
    return [turn.graph.create(THING, nominative(lookup.unquoted(name), cases, singular=name[0].islower()))]


def _property_name(turn: Turn, text: str) -> str:
    text = lookup.unquoted(text)
    if stored := equivalent(text, list(turn.graph.labels(FACT))):
        return stored[0]
    if parses(text.split()[0])[0].tag.POS == "VERB":
        return _synonyms(text)[0].lower()
    return nominative(
        text if text.isupper() else text[0].lower() + text[1:], ("nomn", "accs", "gent", "datv", "ablt", "loct")
    )


def _target(turn: Turn, text: str) -> Node | None:
    """The thing that a value names, if it surely names one."""
    if exact := records.any_named(turn.graph, text):
        return exact
    if not any(char.isalpha() for char in text) or text == IT or text.startswith("@"):
        return None
    found = {kind: lookup.find(turn, kind, text, forgiving=False) for kind in (PERSON, THING, PLACE, GOODS)}
    ids = [node_id for kind, match in found.items() if match.whole or kind == PERSON for node_id in match.ids]
    return turn.graph[ids[0]] if len(ids) == 1 else None


def _has_value(turn: Turn, fact: Node, text: str) -> bool:
    target = _target(turn, text)
    return _same(records.fact_value(turn.graph, fact), text) or (
        target is not None and target.id == fact.links["значение"]
    )


def write(turn: Turn, owner: Node, text: str, value: str, replacing: bool) -> None:
    graph, value = turn.graph, lookup.unquoted(value)
    old = _matching(turn, records.facts_of(graph, owner), text, loosely=False)
    name, target = old[0].name if old else _property_name(turn, text), _target(turn, value)
    if target and (lookup.is_speaker(value) or (name in PARTY_PROPERTIES and _same(value, target.name))):
        value = target.name
    elif name in PARTY_PROPERTIES and not target:
        value = lookup.new_name(PERSON if is_person(value) else THING, value)
    kept = [fact for fact in old if records.fact_value(graph, fact) == value]
    if not kept:
        records.add_fact(graph, owner, name, value, target)
    for fact in old if replacing else ():
        if fact not in kept:
            records.drop_fact(graph, fact)
    turn.mention(owner)


def forget(turn: Turn, owner: Node, text: str | None, value: str | None = None) -> None:
    facts = records.facts_of(turn.graph, owner)
    if text is not None:
        exact = _matching(turn, facts, text, loosely=False)
        facts = exact or _matching(turn, facts, text, loosely=True)
        if len(names := dict.fromkeys(fact.name for fact in facts)) > 1:
            raise Question(
                "which", "свойство", text, tuple(Option(name, name) for name in names), name=text, count=len(names)
            )
        if facts and not exact:
            turn.doubt("guessed", typed=text, name=facts[0].name)
    facts = [fact for fact in facts if value is None or _has_value(turn, fact, value)]
    if not facts:
        raise Refusal("no_fact", name=owner.name)
    turn.mention(owner)
    for fact in facts:
        records.drop_fact(turn.graph, fact)


def _triples(turn: Turn, facts: Sequence[Node]) -> list[dict[str, str]]:
    graph = turn.graph
    return [
        {"объект": graph[fact.links["объект"]].name, "свойство": fact.name, "значение": records.fact_value(graph, fact)}
        for fact in facts
    ]


def follow(turn: Turn, nodes: Sequence[Node], text: str, backwards: bool = False) -> Nodes:
    """A property's values, or with `backwards` the things that have these nodes as its value."""
    graph, (start, end) = turn.graph, ("значение", "объект") if backwards else ("объект", "значение")
    facts = [fact for node in nodes for fact in _matching(turn, graph.referrers(node, start), text, loosely=True)]
    reached, triples = [graph[fact.links[end]] for fact in facts], _triples(turn, facts)
    values = list(dict.fromkeys(triple[end] for triple in triples))
    value = None if not values else values if backwards or len(values) > 1 else values[0]
    named = [node for node in reached if node.kind != THING or node.name[0].isupper() or records.facts_of(graph, node)]
    turn.mention(*nodes, *named[: lookup.MOST_OPTIONS])
    turn.strangers += not facts
    return Nodes(None, reached, answer=Result("facts", value, {"facts": triples}))


def holds(turn: Turn, nodes: Sequence[Node], text: str, value: str) -> Result:
    facts = [fact for node in nodes for fact in _matching(turn, records.facts_of(turn.graph, node), text, loosely=True)]
    verdict = any(_has_value(turn, fact, value) for fact in facts) if facts else None
    return Result("facts", verdict, {"facts": _triples(turn, facts)})


def everything(turn: Turn, subject: Subject) -> Result:
    graph, nodes = turn.graph, owners(turn, subject, None)
    turn.mention(*nodes)
    triples = _triples(turn, [fact for node in nodes for fact in graph.referrers(node) if fact.kind == FACT])
    stock = [as_row(graph, row) for row in records.rows_of(graph, nodes)]
    return Result("facts", triples or stock or None, {"facts": triples, "stock": stock})
