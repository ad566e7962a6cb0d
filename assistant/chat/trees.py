"""/tree: places inside places, and projects with their sections, tasks and subtasks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from assistant.chat import words
from assistant.chat.paging import Listing, Shown
from assistant.widths import shortened
from dialogs.reply import Reply
from dialogs.russian import answers, wording
from graphdb import lookup
from graphdb.batches import quantity
from graphdb.database import Database
from graphdb.graph import SECTION, Graph, Node
from graphdb.language import GOODS, PLACE, PROJECT, ROW, TASK
from graphdb.russian.words import fold
from graphdb.tables import as_row


@dataclass(frozen=True, slots=True)
class _Group:
    """A branch that is no node: a heading or a section."""

    title: str
    members: Sequence["Node | _Group"]


Branch = Node | _Group


def _held(graph: Graph, place: Node) -> list[Node]:
    return [row for row in graph.referrers(place, PLACE) if quantity(row)]


def _open_tasks(graph: Graph, owner: Node, label: str) -> list[Node]:
    return list(filter(lookup.unfinished, graph.referrers(owner, label)))


def _project(graph: Graph, project: Node) -> list[Branch]:
    tasks = _open_tasks(graph, project, PROJECT)
    # A subtask is drawn under its parent, if that is on this tree.
    nested = {inner.id for task in tasks for inner in _open_tasks(graph, task, "родитель")}
    sections: dict[str, list[Node]] = defaultdict(list)
    for task in tasks:
        if task.id not in nested:
            sections[task.values.get(SECTION, "")].append(task)
    return [*sections.pop("", []), *(_Group(f"{name}:", members) for name, members in sections.items())]


def _children(graph: Graph, branch: Branch, in_full: bool) -> Sequence[Branch]:
    if isinstance(branch, _Group):
        return branch.members
    if branch.kind == PLACE:
        return [*(_held(graph, branch) if in_full else ()), *graph.referrers(branch, "внутри")]
    if branch.kind == PROJECT:
        return _project(graph, branch) if in_full else ()
    return _open_tasks(graph, branch, "родитель") if branch.kind == TASK else ()


def _walk(graph: Graph, roots: Sequence[Branch], in_full: bool) -> Iterator[tuple[str, Branch]]:
    """Each branch after the lines that lead to it."""
    stack = [("", "", root) for root in reversed(roots)]
    while stack:
        lead, below, branch = stack.pop()
        yield lead, branch
        for from_end, child in enumerate(reversed(_children(graph, branch, in_full))):
            fork, stem = ("├─ ", "│  ") if from_end else ("└─ ", "   ")
            stack.append((below + fork, below + stem, child))


def _label(graph: Graph, branch: Branch, now: datetime) -> str:
    if isinstance(branch, _Group):
        return branch.title
    if branch.kind == ROW:
        return f"{graph[branch.links[GOODS]].name} — {wording.amount(quantity(branch), branch.values['единица'])}"
    if branch.kind == TASK:
        return answers.task_line(as_row(graph, branch), now)
    is_place = branch.kind == PLACE
    count = len(_held(graph, branch) if is_place else _open_tasks(graph, branch, PROJECT))
    noun = words.ROWS_NOUN if is_place else words.TASKS_NOUN
    return f"{branch.name} ({wording.how_many(count, noun)})" if count else branch.name


def tree(database: Database, name: str) -> Shown:
    """With no name, an outline. A place, a project, «места» or «проекты» is drawn with its goods or tasks."""
    database.refresh()
    graph, now = database.graph, database.now
    outermost = [place for place in graph.all(PLACE) if "внутри" not in place.links]
    everything = {words.PLACES: outermost, words.PROJECTS: graph.all(PROJECT)}
    roots: Sequence[Branch]
    if not name:
        roots = [_Group(title.capitalize(), nodes) for title, nodes in everything.items() if nodes]
    elif fold(name) in everything:
        roots = everything[fold(name)]
    else:
        turn = database.rehearse(lambda _: None)
        roots = [node for kind in (PLACE, PROJECT) for node in lookup.candidates(turn, kind, name)]
    if not roots:
        return Shown(Reply("refused", words.NO_SUCH_TREE.format(name=name)) if name else Reply("answer", words.NO_TREE))
    branches = list(_walk(graph, roots, in_full=bool(name)))

    def render(page: range, width: int | None) -> str:
        lines = (lead + _label(graph, branch, now) for lead, branch in branches[page.start : page.stop])
        return "\n".join(shortened(line, width) if width else line for line in lines)

    return Shown(Reply("answer", ""), Listing(len(branches), render))
