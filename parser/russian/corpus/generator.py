"""Frames and worlds to sentences with their programs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from graphdb.context import PREVIOUS_TURNS
from graphdb.language import OFF_TOPIC
from graphdb.program import Call, Program, Statement
from graphdb.syntax import clean
from parser.frames import Frame, frames_of
from parser.russian.corpus.intents import intents
from parser.russian.corpus.negation import negate
from parser.russian.corpus.noise import roughen, with_fillers
from parser.russian.corpus.slots import Filler, Piece, Unsayable
from parser.russian.corpus.wordlists import FOLDER, phrase
from parser.russian.corpus.world import World

_SENTENCES_A_WORLD = 25
_JOINED_SHARE = 0.06
_JOINABLE = (
    "receive",
    "sell",
    "issue",
    "writeoff",
    "recount",
    "move",
    "task.create",
    "task.set",
    "stock.set",
    "fact.set",
)
_OUTSIDE_SHARE = 0.05
_NEGATED_SHARE = 0.09
_PER_ENTRY = {"price", "total", "expiry", "size", "n", "item"}


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    program: Program
    previous: str
    """The kind of turn that came before."""
    world: World
    frame: str = ""


@dataclass(slots=True)
class _Clause:
    """The pieces of one statement."""

    intent: str
    pieces: list[Piece]

    def statements(self) -> list[Statement]:
        entries: dict[int, dict[str, str]] = defaultdict(dict, {0: {}})
        for piece in self.pieces:
            if role := piece.role.lstrip("!+"):
                roles = entries[piece.entry]
                if role in roles and role != "title" and self.intent not in ("plan", "offtopic"):
                    raise ValueError(f"the role {role} is filled twice")
                roles[role] = clean(f"{roles.get(role, '')} {piece.text}")
        statements = []
        for entry, roles in entries.items():
            name = self.intent if entry == 0 else "also.task" if "entry" in roles else "also.stock"
            statement, unused = intents()[name].statement(roles)
            if unused:
                raise ValueError(f"{name} has no use for {', '.join(sorted(unused))}")
            statements.append(statement)
        return statements


def new_world(rng: Random, split: str) -> World:
    return World(rng, split, lambda world, pattern: Filler(world, "").fill_text(pattern))


def _clauses(frame: Frame, world: World) -> list[_Clause]:
    elements = list(frame.body.expand(world.rng))
    slots = [element for element in elements if not isinstance(element, str)]
    lists = frame.intent != "plan" and not any(slot.mark == "@" or slot.role in _PER_ENTRY for slot in slots)
    clauses, filler = (
        [_Clause(frame.intent, [])],
        Filler(world, frame.intent, lists, any(slot.role == "n" for slot in slots)),
    )
    for element in elements:
        if isinstance(element, str):
            clauses[-1].pieces.append(Piece(element))
        elif element.mark == "@":
            clauses.append(_Clause(element.name, []))
            filler = Filler(world, element.name)
        else:
            for index, piece in enumerate(filler.fill(element)):
                clauses[-1].pieces += [Piece(" "), piece] if index else [piece]
    if frame.intent == "task.create" and world.rng.random() < 0.15:
        _put_date_inside_title(clauses[0].pieces)
    return clauses


def _put_date_inside_title(pieces: list[Piece]) -> None:
    """«напомни завтра позвонить в банк» becomes «напомни позвонить завтра в банк»."""
    marked = [piece for piece in pieces if piece.text.strip()]
    for first, second in pairwise(marked):
        title, due = (first, second) if first.role == "title" else (second, first)
        if (title.role, due.role) == ("title", "due") and (
            words := re.fullmatch(r"(\S+(?:ть|ти|ться)) (.+)", title.text)
        ):
            at = pieces.index(title)
            pieces[at : at + 1] = [
                Piece(words[1], "title"),
                Piece(" "),
                Piece(due.text, "due"),
                Piece(" "),
                Piece(words[2], "title"),
            ]
            due.text = due.role = ""
            return


def render(frames: Sequence[Frame], world: World, noisy: bool = True, negated: bool = False) -> Example:
    """These frames as one sentence. Raises Unsayable if the draw fails, and ValueError if a frame is wrong."""
    rng, intent = world.rng, intents()[frames[0].intent]
    clauses: list[_Clause] = []
    for frame in frames:
        if clauses:
            clauses[-1].pieces.append(Piece(f" {phrase('joiner', rng)} ", "+"))
        clauses += _clauses(frame, world)
    pieces = [piece for clause in clauses for piece in clause.pieces]
    if negated and len(clauses) == 1 and intent.changes and not intent.contexts and negate(rng, pieces):
        intent = intents()["plan"]
        clauses = [_Clause(intent.name, [])]
    if noisy:
        pieces = with_fillers(rng, pieces)
        roughen(rng, pieces, intent.name)
    text = clean("".join(piece.text for piece in pieces if not piece.role.startswith("!")))
    program = Program(tuple(statement for clause in clauses for statement in clause.statements()))
    leaning = intent.contexts and (intent.name.startswith("answer") or rng.random() < 0.93)
    return Example(
        text, program, rng.choice(intent.contexts) if leaning else _any_previous(rng), world, frames[0].where
    )


def _any_previous(rng: Random) -> str:
    return rng.choices(PREVIOUS_TURNS, [1 if kind.startswith("ask") else 6 if kind else 25 for kind in PREVIOUS_TURNS])[
        0
    ]


def generate(split: str, seed: int, outside: Sequence[str] = ()) -> Iterator[Example]:
    """Examples without end. `outside` holds off-topic sentences from other sources."""
    rng = Random(f"{split} {seed}")
    frames = frames_of(FOLDER, split)
    sizes: dict[str, int] = defaultdict(int)
    for frame in frames:
        sizes[frame.intent] += 1
    # An intent with few frames is drawn a little more often, and so is one that changes data.
    weights = [
        frame.weight * sizes[frame.intent] ** -0.15 * (1.3 if intents()[frame.intent].changes else 1)
        for frame in frames
    ]
    joinable = [
        frame
        for frame in frames
        if frame.intent in _JOINABLE and re.search("{(goods|item|task|title|of)", frame.source)
    ]
    join_weights = [min(frame.weight, 20) for frame in joinable]
    while True:
        world = new_world(Random(rng.random()), split)
        for frame in rng.choices(frames, weights, k=_SENTENCES_A_WORLD):
            luck = rng.random()
            if luck < _OUTSIDE_SHARE and outside:
                remark = Program(((Call("Nothing", (OFF_TOPIC,)),),))
                yield Example(clean(rng.choice(outside)), remark, _any_previous(rng), world)
                continue
            chosen = (
                rng.choices(joinable, join_weights, k=rng.choice([2] * 7 + [3]))
                if luck > 1 - _JOINED_SHARE
                else [frame]
            )
            # A report means a task only where there is one, so these are not taught on an empty database.
            if world.tasks or not any(re.search(r"\{task:(did|do|key)", frame.source) for frame in chosen):
                try:
                    yield render(chosen, world, negated=rng.random() < _NEGATED_SHARE)
                except Unsayable:
                    continue
