"""/why: how sure the parser was, which stored things the names meant, and the program."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.chat import words
from assistant.chat.kinds import kinds_named
from assistant.chat.paging import Shown
from dialogs.decision import Decision
from dialogs.reply import Reply
from dialogs.russian.wording import bullets
from graphdb import lookup
from graphdb.database import Database
from graphdb.errors import ProgramError
from graphdb.graph import Node
from graphdb.language import NONE, TASK
from graphdb.names import NameIndex
from graphdb.program import Call, Nested
from graphdb.syntax import parse
from graphdb.turn import Turn

_MOST_FITTING = 4


def sources(reply: Reply) -> tuple[str, ...]:
    return tuple(filter(None, (reply.expression, reply.program)))


def _meant(turn: Turn, kinds: Sequence[str], text: str) -> list[Node]:
    """What the turn touched comes first: it may since have been renamed or deleted, or never saved."""
    earlier = [change.before for change in turn.changes if change.before]
    touched = [*filter(None, map(turn.graph.get, turn.subjects)), *turn.seen.values(), *earlier]
    nodes, index = {node.id: node for node in touched if node.kind in kinds}, NameIndex()
    for node in nodes.values():
        index.add(node.id, node.keys)
    if not text.startswith("@") and (found := index.find(text)).ids and not found.guessed:
        return [nodes[node_id] for node_id in found.ids]
    for kind in kinds:
        if stored := lookup.tasks(turn, text) if kind == TASK else lookup.candidates(turn, kind, text):
            return stored
    return []


def _calls(calls: Iterable[Call]) -> Iterator[Call]:
    """With those of the chains among their arguments."""
    for call in calls:
        yield call
        yield from _calls(inner for value in call.values if isinstance(value, Nested) for inner in value.calls)


def _links(turn: Turn, source: str) -> Iterator[str]:
    try:
        program = parse(source)
    except ProgramError:  # a long pasted list makes a program that could not be typed
        return
    created = {change.node.id for change in turn.changes if change.before is None}
    for call in _calls(program.calls()):
        for key, text in call.arguments.items():
            if (kinds := kinds_named(call.name, key, call.arguments)) and text != NONE:
                nodes = _meant(turn, kinds, text)
                found = [
                    f"{node.kind} «{node.name}»" + f" ({words.NEW})" * (node.id in created and not turn.undone)
                    for node in nodes[:_MOST_FITTING]
                ]
                found += ["…"] * (len(nodes) > _MOST_FITTING)
                yield words.LINK.format(typed=lookup.unpinned(text), found=", ".join(found) or words.UNLINKED)


def _reading(last: Decision) -> str:
    if last.lesson is not None:
        return words.BY_LESSON.format(number=last.lesson)
    return words.UNPARSED if last.confidence is None else words.BY_PARSER.format(percent=int(last.confidence * 100))


def explain(database: Database, line: str, last: Decision) -> Shown:
    program = last.reply.program
    turn = last.planned or database.rehearse(lambda _: None, last.context)
    links = list(dict.fromkeys(_links(turn, program))) if program else []
    lines = [words.SAID.format(line=line), _reading(last), *[words.LINKED, bullets(links)] * bool(links)]
    lines.append(words.PROGRAM if sources(last.reply) else words.NO_PROGRAM)
    return Shown(Reply("answer", "\n".join(lines)), sources=sources(last.reply))
