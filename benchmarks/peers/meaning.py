"""A program as a command with slots, which is all that the peers can say. Every parser is scored in this form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from graphdb.language import IT, ONE
from graphdb.program import Program, Statement
from graphdb.russian.words import folded_words
from parser.grammar import FIXED, Source, State, tokens_of

Span = tuple[str, int, int]
"""A slot, with its first word and the one after its last."""
NOTHING = "Nothing"


@dataclass(frozen=True, slots=True)
class Meaning:
    command: str
    slots: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def of(cls, command: str, slots: Iterable[tuple[str, str]]) -> "Meaning":
        """Letter case and marks do not count. Parts of one slot are joined, as a title around its date is."""
        words: dict[str, list[str]] = defaultdict(list)
        for slot, value in slots:
            words[slot] += (word for word in folded_words(value) if word[0].isalnum())
        return cls(command, frozenset((slot, " ".join(value)) for slot, value in words.items() if value))


@dataclass(frozen=True, slots=True)
class Tagging:
    """What a peer learns, and what it answers."""

    intent: str
    """The command, and each slot whose value is not copied: `Stock.Move+количество=все`."""
    spans: tuple[Span, ...] = ()

    @property
    def command(self) -> str:
        return self.intent.partition("+")[0]

    def slots(self, words: Sequence[str]) -> Iterator[tuple[str, str]]:
        for constant in self.intent.split("+")[1:]:
            slot, _, value = constant.partition("=")
            yield slot, value
        yield from ((slot, " ".join(words[start:stop])) for slot, start, stop in self.spans)


def _command(statement: Statement) -> str:
    return ".".join(dict.fromkeys(call.name for call in statement))


def _slot_names(statement: Statement) -> dict[tuple[int, str], str]:
    """The slot of each argument that is scored, by its call's position and its key."""
    names: dict[tuple[int, str], str] = {}
    taken: set[str] = set()
    for position, call in enumerate(statement):
        keys = {key: key for key in call.arguments}
        # In Set("срок", …) the column names the slot. A fact's property is any words, and so a slot itself.
        if keys.keys() == {"свойство", "значение"} and call.values and statement[0].name != "About":
            keys = {"значение": call.values[0]}
        for key, name in keys.items():
            # «это» and «штука» stand for a name or an amount that is not said, and all remarks do the same: nothing.
            if call.arguments[key] not in (IT, ONE) and call.name != NOTHING:
                names[position, key] = f"{name}2" if name in taken else name
        taken |= {*call.function.keys, *keys.values()}
    return names


def meaning_of(program: Program) -> Meaning:
    """Several statements make a command that equals no reference's."""
    slots = (
        (name, statement[position].arguments[key])
        for statement in program.statements
        for (position, key), name in _slot_names(statement).items()
    )
    return Meaning.of("; ".join(map(_command, program.statements)) or NOTHING, slots)


def tagging_of(program: Program, source: Source) -> Tagging | None:
    """None if one intent and spans that do not overlap cannot say the program."""
    tokens = tokens_of(program, source)
    if tokens is None or len(program.statements) != 1:
        return None
    statement = program.statements[0]
    names, state = _slot_names(statement), State(source)
    spans: list[Span] = []
    for token in tokens:
        if state.start is not None and (name := names.get((len(state.chain), state.key or ""))):
            spans.append((name, state.start, token - len(FIXED) - len(source.words) + 1))
        state = state.after(token)
    tagged = [word for _, start, stop in spans for word in range(start, stop)]
    if len(tagged) != len(set(tagged)):
        return None
    constants = sorted(
        f"{name}={statement[position].arguments[key]}"
        for (position, key), name in names.items()
        if all(name != span[0] for span in spans)
    )
    return Tagging("+".join([_command(statement), *constants]), tuple(sorted(spans, key=lambda span: span[1])))
