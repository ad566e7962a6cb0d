"""Rewriting a program whose names, amounts and dates are English or Chinese, so that the interpreter can run it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from graphdb import followups, lookup, records
from graphdb.errors import Option, Question
from graphdb.foreign import chinese, dates, english, numbers
from graphdb.foreign.detection import has_cyrillic, has_han
from graphdb.foreign.finding import Finder, Link
from graphdb.foreign.labels import link_property, link_section, untranslated
from graphdb.foreign.matching import Match
from graphdb.foreign.terms import name_terms
from graphdb.graph import SECTION, Node
from graphdb.language import DONE, GOODS, IT, PERSON, PLACE, PROJECT, STOREROOM, TASK, THING
from graphdb.names import NameIndex, name_words
from graphdb.program import Call, Program, Statement
from graphdb.turn import Turn

ANYTHING = "любое"
_KIND_BY_KEY = {
    "место": PLACE, "внутри": PLACE, "проект": PROJECT, "родитель": TASK, "исполнитель": PERSON, "кто": PERSON,
    "кому": PERSON,
}  # fmt: skip
_KIND_BY_SOURCE = {"Stock": GOODS, "Moves": GOODS, "Loans": GOODS, "Tasks": TASK}
_SPEAKER = "мне"


def is_foreign(text: str) -> bool:
    """Constants, pins and Russian names, with their Latin brands, are the interpreter's to read."""
    if text.startswith("@"):
        return False
    return has_han(text) or (not has_cyrillic(text) and re.search("[A-Za-z]", text) is not None)


def find(turn: Turn, kind: str, text: str) -> Link:
    graph = turn.graph
    if exact := graph.spelt(kind, text) if kind != PERSON or " " in text else ():
        return Link(tuple(Match(owner, (), (), 1, literal=True) for owner in exact))
    if kind != ANYTHING:
        return Finder(graph.names[kind], kind, lambda owner: graph[owner].name).find(text)
    links = {kind: find(turn, kind, text) for kind in records.NAMED_KINDS if graph.count(kind)}
    fits = [
        match
        for kind, link in links.items()
        for match in link.fits
        if match.share == 1 or (kind != TASK and _is_named(turn, graph[match.owner]))
    ]
    near = [owner for kind, link in links.items() if kind != TASK for owner in link.near]
    # Whether a word was understood is best judged where any word may be: among things.
    judges = [links[THING]] if THING in links else [link for kind, link in links.items() if kind != PERSON]
    absent = all(link.absent or link.fits for link in judges)
    return Link(tuple(fits), tuple(near), absent and not (GOODS in links and _in_doubt(links[GOODS])))


def _in_doubt(link: Link) -> bool:
    return bool(link.near) and not link.absent


def _is_named(turn: Turn, node: Node) -> bool:
    """A fact's value is found by a part only if it is a name."""
    return node.kind != THING or not node.name[0].islower() or bool(records.facts_of(turn.graph, node))


@dataclass(slots=True)
class Linker:
    """Links one program, and keeps what it found on the way."""

    turn: Turn
    absent: list[str] = field(default_factory=list)
    """The names that were understood and are not stored."""
    _questions: list[Question] = field(default_factory=list)
    _subjects: list[Node] = field(default_factory=list)
    """Whose property the next call reads."""

    def link(self, program: Program) -> Program:
        """Raises Refusal, or a Question whose program has all its other names linked."""
        statements = []
        for index, statement in enumerate(followups.expand(self.turn, program).statements):
            asked = len(self._questions)
            statements.append(tuple(self._call(statement, call) for call in statement))
            for question in self._questions[asked:]:
                question.statement = index
        linked = Program(tuple(statements))
        if self._questions:
            self._questions[0].program = linked
            raise self._questions[0]
        return linked

    def _call(self, statement: Statement, call: Call) -> Call:
        arguments = {}
        for key, text in call.arguments.items():
            if key == "имя" and call.name in ("Stock", "Moves", "Loans") and _is_any_goods(text):
                continue
            if key == "место" and numbers.normalised(text) in english.EVERYWHERE | chinese.EVERYWHERE:
                continue
            try:
                arguments[key] = self._value(statement, call, key, text)
            except Question as question:
                self._questions.append(question)
                arguments[key] = text
        return Call.of(call.function, arguments)

    def _value(self, statement: Statement, call: Call, key: str, text: str) -> str:
        turn, source = self.turn, statement[0]
        if call is source and key == "имя" and call.name in ("About", "MatchOne", "Match") and not is_foreign(text):
            self._subjects = lookup.anything(turn, text)
        if key == "свойство":
            name, self._subjects = link_property(turn, text, self._subjects, call.name, is_foreign(text))
            return name
        column = call.arguments.get("свойство") if key == "значение" else key
        if key == "количество" or (key == "значение" and call.name in ("Above", "Below")):
            return numbers.amount(text, money=column == "цена") or text
        if key in ("срок", "когда") and not has_cyrillic(text):
            past = key == "когда" or source.arguments.get("статус") == DONE
            return dates.period(text, turn.now, past) or text
        if not is_foreign(text):
            return text
        if column == SECTION:
            return link_section(turn, text)
        if key == "значение" and column not in _KIND_BY_KEY:
            return self._fact_value(text)
        kind = _KIND_BY_KEY.get(column or "") or source.arguments.get("type") or _KIND_BY_SOURCE.get(source.name)
        kind = GOODS if key == "имя" and call is not source and kind in (PLACE, STOREROOM) else kind
        return self._name(PLACE if kind == STOREROOM else kind or ANYTHING, key, text)

    def _name(self, kind: str, key: str, text: str) -> str:
        turn, graph = self.turn, self.turn.graph
        plain = numbers.normalised(text)
        if kind in (PERSON, ANYTHING) and plain in english.SPEAKER | chinese.SPEAKER:
            return _SPEAKER
        if kind == TASK and (
            number := re.fullmatch(r"(?:task|任务)? ?(?:number|no\.?|#|第)? ?(\d+)号?(?:任务)?", plain)
        ):
            return number[1]
        link = find(turn, kind, text)
        nodes = [graph[owner] for owner in link.ids]
        if kind == PLACE and _is_storeroom(text) and not link.whole and len(nodes) != 1:
            return STOREROOM
        if key == "имя":
            self._subjects = nodes
        if nodes:
            return self._spelling(kind, nodes, text)
        if key in ("кто", "кому") and (party := self._party(text)):
            return party
        if (position := numbers.position(text)) and turn.context.listed[abs(position) - 1 :] and key == "имя":
            return lookup.pin(graph[turn.context.listed[position - (position > 0)]])
        if link.absent:
            self.absent.append(text)
            return lookup.pin_all([], text)
        near = [graph[owner] for owner in link.near]
        offered = near or [node for node in graph.all(THING if kind == ANYTHING else kind) if _is_offered(turn, node)]
        raise untranslated(key, text, lookup.options(turn, offered[: lookup.MOST_OPTIONS]), kind, bool(near))

    def _spelling(self, kind: str, nodes: Sequence[Node], text: str) -> str:
        """The stored name, where the interpreter would find by it just these things."""
        name = nodes[0].name
        if kind == ANYTHING:
            found = [node.id for node in lookup.anything(self.turn, name)]
        else:
            found = list(lookup.find(self.turn, kind, name).ids)
        plain = found == [node.id for node in nodes] and name != IT and not name.isdigit()
        return name if plain else lookup.pin_all(nodes, text)

    def _party(self, text: str) -> str | None:
        """Someone who is named only in the history of stock."""
        names, index = self.turn.store.parties(), NameIndex()
        for position, name in enumerate(names):
            index.add(position, [name_words(name)])
        found = [names[position] for position in Finder(index, THING, names.__getitem__).find(text).ids]
        if len(found) > 1:
            options = tuple(Option(name, name) for name in found)
            raise Question("which", "кому", text, options, name=text, count=len(found))
        return found[0] if found else None

    def _fact_value(self, text: str) -> str:
        """What a property is compared with. Of several things that fit, the one that it does have is meant."""
        link = find(self.turn, ANYTHING, text)
        held = [node for node in self._subjects if node.id in {match.owner for match in link.fits}]
        nodes = held or [self.turn.graph[owner] for owner in link.ids]
        if not nodes and not link.absent and self._subjects and not any(map(str.isdigit, text)):
            options = tuple(Option(node.name, node.name) for node in self._subjects)
            raise untranslated("значение", text, options, ANYTHING, near=False)
        return nodes[0].name if nodes else text


def _is_offered(turn: Turn, node: Node) -> bool:
    return lookup.unfinished(node) if node.kind == TASK else node.kind != THING or _is_named(turn, node)


def _is_any_goods(text: str) -> bool:
    return numbers.normalised(text) in english.ANY_GOODS | chinese.ANY_GOODS


def _is_storeroom(text: str) -> bool:
    terms = [term for term in name_terms(text) if not term.optional]
    return len(terms) == 1 and any(STOREROOM in entry.russian for entry in terms[0].entries)
