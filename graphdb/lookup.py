"""From a name as it was typed to the node that it means, or to a question."""

import re
from collections.abc import Callable, Sequence

from graphdb import records
from graphdb.errors import Option, Question, Refusal
from graphdb.graph import Graph, Node, person_words
from graphdb.language import DONE, GOODS, IT, PERSON, PLACE, PROJECT, ROW, STOREROOM, TASK, THING
from graphdb.names import Found, name_words, shared_words
from graphdb.russian import lexicon
from graphdb.russian.inflection import ANY_CASE, capitalized, genders, inflect_person, nominative
from graphdb.russian.numbers import among, parse_label, parse_position
from graphdb.russian.words import fold, folded_words, without_particles
from graphdb.tables import place_name
from graphdb.turn import Turn

MOST_OPTIONS = 12


def unquoted(text: str) -> str:
    """Without the quotes around it and the punctuation after it. A closing quote that the copy cut off is restored."""
    text = text.strip(" ,;:!?—-") or text
    if len(text) > 2 and lexicon.QUOTES.get(text[0]) == text[-1] and text[0] not in text[1:-1]:
        return text[1:-1].strip() or text
    for opening, closing in (("«", "»"), ("(", ")")):
        if text.count(opening) > text.count(closing):
            text += closing
    return text + '"' * (text.count('"') % 2 == 1 and re.search(r'(^| )"\w', text) is not None)


def pin(node: Node) -> str:
    """A name that can mean this node alone."""
    return f"@{node.id}"


def pin_all(nodes: Sequence[Node], typed: str) -> str:
    """A name that means just these nodes, or none, with the words that it stands for: "@3,7 towels"."""
    return f"@{','.join(str(node.id) for node in nodes) or 0} {typed}"


def unpinned(text: str) -> str:
    return re.sub(r"^@[0-9,]+ ", "", text)


def label(turn: Turn, node: Node) -> str:
    if node.kind == TASK:
        return f"{node.name} (№ {node.values['номер']})"
    if node.kind == GOODS and len(turn.graph.spelt(GOODS, node.name)) > 1:
        return f"{node.name} ({node.values.get('артикул', '—')})"
    return place_name(turn.graph, node) if node.kind == PLACE else node.name


def options(turn: Turn, nodes: Sequence[Node]) -> tuple[Option, ...]:
    mixed = len({node.kind for node in nodes}) > 1

    def option(node: Node) -> Option:
        plain = not mixed and node.kind != PERSON and turn.graph.names[node.kind].find(node.name).ids == (node.id,)
        return Option(label(turn, node) + f" — {node.kind}" * mixed, node.name if plain else pin(node))

    return tuple(map(option, nodes[:MOST_OPTIONS]))


def only(turn: Turn, nodes: Sequence[Node], text: str) -> Node:
    """The one node, or else the question which is meant."""
    if len(nodes) > 1:
        key = "место" if nodes[0].kind == PLACE else "имя"
        raise Question("which", key, text, options(turn, nodes), name=unpinned(text), count=len(nodes))
    return nodes[0]


def subjects(turn: Turn) -> list[Node]:
    return list(filter(None, map(turn.graph.get, turn.subjects or turn.context.subjects)))


def _pointed_at(turn: Turn, kind: str, text: str) -> list[Node] | None:
    """What «это», «вторую» or a pinned name means. None if the text is an ordinary name."""
    graph = turn.graph
    if text == IT:
        nodes = subjects(turn)
    elif pinned := re.fullmatch(r"@([0-9]{1,9}(?:,[0-9]{1,9})*)(?: .+)?", text):
        nodes = list(filter(None, (graph.get(int(node_id)) for node_id in pinned[1].split(","))))
    elif turn.context.listed and (position := parse_position(text)) and not graph.spelt(kind, text):
        listed = turn.context.listed
        chosen = listed[-1:] if position < 0 else listed[position - 1 : position]
        nodes = list(filter(None, map(graph.get, chosen)))
    else:
        return None
    nodes = [graph[node.links[PLACE if kind == PLACE else GOODS]] if node.kind == ROW else node for node in nodes]
    return list({node.id: node for node in nodes if node.kind == kind}.values())


def is_speaker(text: str) -> bool:
    words = [word for word in folded_words(text) if word not in lexicon.FUNCTION_WORDS]
    return bool(words) and all(among(word, lexicon.SPEAKER) for word in words)


def find(turn: Turn, kind: str, text: str, forgiving: bool = True) -> Found:
    graph = turn.graph
    if (pointed := _pointed_at(turn, kind, text)) is not None:
        return Found(tuple(node.id for node in pointed), whole=True)
    if kind == PERSON:
        return people(graph, turn.user if is_speaker(text) else unquoted(text), forgiving)
    if exact := graph.spelt(kind, unquoted(text)):
        return Found(exact, whole=True)
    if kind == PLACE and " / " in text and (nested := records.places_by_path(graph, text)):
        return Found(tuple(place.id for place in nested), whole=True)
    return graph.names[kind].find(text, forgiving)


def people(graph: Graph, text: str, forgiving: bool) -> Found:
    if " " in text and (exact := graph.spelt(PERSON, text)):
        return Found(exact, whole=True)
    found = graph.names[PERSON].find(text, forgiving, person_words(text))
    # «Ивановой» shares a lemma with Иванов, but cannot be him.
    fitting = [node_id for node_id in found.ids if genders(text) & genders(graph[node_id].name, stored=True)]
    return Found(tuple(fitting), found.whole, found.guessed)


def candidates(turn: Turn, kind: str, text: str) -> list[Node]:
    found = find(turn, kind, text)
    nodes = [turn.graph[node_id] for node_id in found.ids]
    if found.guessed and len(nodes) == 1:
        turn.doubt("guessed", typed=text, name=nodes[0].name)
    turn.strangers += not nodes
    return nodes


def existing(turn: Turn, kind: str, text: str) -> Node:
    if kind == TASK:
        return task(turn, text)
    if nodes := candidates(turn, kind, text):
        return only(turn, nodes, text)
    raise missing(turn, kind, text)


def missing(turn: Turn, kind: str | None, text: str) -> Question | Refusal:
    if text == IT:
        return Question("no_subject", "имя", IT, kind=kind)
    text = unpinned(text)
    similar = turn.graph.names[kind].resembling(text)[:3] if kind else []
    return Refusal("unknown", kind=kind, name=text, similar=[turn.graph[node_id].name for _, _, node_id in similar])


def new_name(kind: str, text: str, cases: Sequence[str] = ANY_CASE) -> str:
    text = unquoted(text if kind == TASK else without_particles(text))
    if kind == PERSON:
        return capitalized(inflect_person(text, "nomn", tuple(cases)))
    return text if kind == TASK else nominative(text, cases)


def existing_or_new(turn: Turn, kind: str, text: str, cases: Sequence[str] = ANY_CASE) -> Node:
    if nodes := candidates(turn, kind, text):
        return only(turn, nodes, text)
    if text == IT or text.startswith("@"):
        raise missing(turn, kind, text)
    name = turn.user if kind == PERSON and is_speaker(text) else new_name(kind, text, cases)
    if kind == PERSON and re.search(r'["«»()]', name):  # a piece of a title, more likely
        raise missing(turn, kind, text)
    if kind == PLACE and turn.graph.count(PLACE) > sum(change.node.kind == PLACE for change in turn.graph.changes()):
        turn.doubt("new_place", name=name)
    return turn.graph.create(kind, name)


def assignee(turn: Turn, text: str) -> Node:
    return existing_or_new(turn, PERSON, text, ("datv", "accs", "nomn", "gent", "ablt"))


def project(turn: Turn, text: str) -> Node:
    return existing_or_new(turn, PROJECT, text)


def named_place(turn: Turn, text: str | None) -> str | None:
    """The text, unless it is a bare «склад» that is no place's name."""
    words = name_words(text or "")
    if text and len(words) == 1 and STOREROOM in words[0]:
        found = find(turn, PLACE, text, forgiving=False)
        return text if found.whole or len(found.ids) == 1 else None
    return text


def places_in(turn: Turn, place: Node) -> set[int]:
    return {inner.id for inner in turn.graph.below(place, "внутри")}


def tasks(turn: Turn, text: str, suits: Callable[[Node], bool] = lambda _: True) -> list[Node]:
    """The tasks that a part of a title fits best. Among equals, those that suit the command."""
    graph = turn.graph
    if (number := parse_label(text)) is not None and not graph.spelt(TASK, text):
        return [task for task in graph.all(TASK) if task.values["номер"] == number]
    found = find(turn, TASK, text)
    nodes = [graph[node_id] for node_id in found.ids]
    if any(map(suits, nodes)) or text == IT or text.startswith("@") or found.whole:
        return [node for node in nodes if suits(node)] or nodes
    ranked = [entry for entry in graph.names[TASK].resembling(text) if entry[0] >= 0.5 or entry[1] == 1]
    best = [entry for entry in ranked if entry[0] == ranked[0][0]]
    best = [entry for entry in best if suits(graph[entry[2]])] or best
    turn.strangers += not best and not nodes
    if not best or (nodes and not suits(graph[best[0][2]])):
        return nodes
    if len(best) == 1 and best[0][0] < 1:
        turn.doubt("guessed", typed=text, name=graph[best[0][2]].name)
        turn.strangers += best[0][1] < 1
    return [graph[node_id] for _, _, node_id in best]


def unfinished(task: Node) -> bool:
    return bool(task.values["статус"] != DONE)


def task(turn: Turn, text: str, suits: Callable[[Node], bool] = unfinished) -> Node:
    if nodes := tasks(turn, text, suits):
        return only(turn, nodes, text)
    raise missing(turn, TASK, text)


def only_in_passing(text: str, name: str) -> bool:
    """Whether the text matches just what follows a preposition in the name, as «кофе» does in «стакан для кофе»."""
    words = fold(name).split()
    cut = next((at for at, word in enumerate(words) if at and word in lexicon.FUNCTION_WORDS), None)
    query = name_words(text)
    return (
        cut is not None
        and not shared_words(query, name_words(" ".join(words[:cut])))
        and bool(shared_words(query, name_words(name)))
    )


def anything(turn: Turn, text: str) -> list[Node]:
    """The things of any kind that fit a name best: whole names before parts, and exact spellings before typos."""
    graph = turn.graph
    for forgiving in (False, True):
        found = {kind: find(turn, kind, text, forgiving) for kind in records.NAMED_KINDS}
        whole = [
            graph[node_id] for match in found.values() if match.whole and not match.guessed for node_id in match.ids
        ]
        partial = [
            graph[node_id]
            for kind, match in found.items()
            for node_id in match.ids
            if kind != TASK and not match.guessed and not only_in_passing(text, graph[node_id].name)
        ]
        # A fact's value is found by a part only if it is a name: «ООО Вектор», not «ключ у охраны».
        partial = [
            node for node in partial if node.kind != THING or node.name[0].isupper() or records.facts_of(graph, node)
        ]
        if whole or partial:
            return whole or partial
    return []
