"""The decoder's grammar: which token may come next, so that every finished program is well formed.

It is derived from the language's declaration. The tokens are the real choices only (a function, a key, a constant,
the first and the last word of a copied span, an offered property); the printer adds the punctuation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from graphdb.language import FUNCTIONS, Function, Slot, Type
from graphdb.program import Call, Program, Statement
from graphdb.russian.words import Token, tokenize
from graphdb.syntax import LONGEST_CHAIN

FUNCTION_CLOCK, ARGUMENT_CLOCK, WORD_CLOCK = range(3)
END = "<end>"


def _fixed_tokens() -> Iterator[str]:
    yield END
    for function in FUNCTIONS:
        yield function.token
        yield from (f"{key}:" for key in function.keys)
        for slot in (*function.keys.values(), *function.values.values()):
            yield from (f'"{word}"' for word in slot.words)


FIXED = tuple(dict.fromkeys(_fixed_tokens()))
_ID = {token: index for index, token in enumerate(FIXED)}
_FUNCTIONS = {_ID[function.token]: function for function in FUNCTIONS}


@dataclass(frozen=True, slots=True)
class Source:
    """What can be copied. The candidates are the fixed tokens, span starts, span ends, then properties."""

    text: str
    words: Sequence[Token]
    properties: Sequence[str] = ()

    @property
    def size(self) -> int:
        return len(FIXED) + 2 * len(self.words) + len(self.properties)

    def span(self, first: int, last: int) -> str:
        return self.text[self.words[first].start : self.words[last].end]


@cache
def _structure(token: str | None, used: tuple[str, ...], chainable: bool) -> list[int]:
    """What may follow a call whose arguments so far are complete."""
    starts = [index for index, function in _FUNCTIONS.items() if Type.START in function.on]
    if token is None:
        return starts
    last = _FUNCTIONS[_ID[token]]
    methods = [index for index, function in _FUNCTIONS.items() if last.gives in function.on and chainable]
    return [_ID[END], *starts, *methods, *(_ID[f"{key}:"] for key in last.keys if key not in used)]


class State(Struct, frozen=True):
    """A program in the making. It is copied at every token, which a Struct does ten times faster than a dataclass."""

    source: Source
    statements: tuple[Statement, ...] = ()
    chain: Statement = ()
    function: Function | None = None
    arguments: tuple[tuple[str, str], ...] = ()
    key: str | None = None
    """The argument whose value is awaited."""
    start: int | None = None
    """The first word of a span whose last is awaited."""
    cursor: int = -1
    """The word copied last."""
    copied: frozenset[int] = frozenset()
    extendable: bool = False
    """Whether one more span may join the last value."""
    clock: int = FUNCTION_CLOCK
    """The slowest clock that the last token ticks."""
    finished: bool = False

    def _slot(self) -> Slot:
        assert self.function is not None and self.key is not None
        return self.function.keys.get(self.key) or self.function.values[self.key]

    def allowed(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.source.size, np.bool_)
        starts, ends = len(FIXED), len(FIXED) + len(self.source.words)
        properties = ends + len(self.source.words)
        if self.start is not None:
            mask[ends + self.start : properties] = True
        elif self.key is not None:
            slot = self._slot()
            mask[[_ID[f'"{word}"'] for word in slot.words]] = True
            mask[starts:ends], mask[properties:] = slot.open, slot.property
        else:
            token, used = self.function and self.function.token, tuple(key for key, _ in self.arguments)
            mask[_structure(token, used, len(self.chain) + 1 < LONGEST_CHAIN)] = True
            mask[starts + self.cursor + 1 : ends] = self.extendable
        return mask

    def after(self, token: int) -> "State":
        """The token must be an allowed one."""
        word, count = token - len(FIXED), len(self.source.words)
        if word >= 2 * count:
            return self._with_value(self.source.properties[word - 2 * count])
        if word >= count:
            assert self.start is not None
            last = word - count
            copied = replace(self, start=None, cursor=last, copied=self.copied.union(range(self.start, last + 1)))
            return copied._with_value(self.source.span(self.start, last), copied=True)
        if word >= 0:
            state = replace(self, start=word, cursor=word, key=self.key or self.arguments[-1][0])
            return replace(state, clock=state._value_clock())
        name = FIXED[token]
        if name.startswith('"'):
            return self._with_value(name[1:-1])
        if name.endswith(":"):
            return replace(self, key=name[:-1], extendable=False, clock=ARGUMENT_CLOCK)
        function = _FUNCTIONS.get(token)
        statements, chain = self.statements, self.chain
        if self.function is not None:
            chain = (*chain, Call.of(self.function, dict(self.arguments)))
            if function is None or Type.START in function.on:
                statements, chain = (*statements, chain), ()
        key = next(iter(function.values), None) if function else None
        return State(
            self.source, statements, chain, function, (), key, None, self.cursor, self.copied, finished=not function
        )

    def _value_clock(self) -> int:
        # In Set("срок", …) the first value does the work of a key.
        return ARGUMENT_CLOCK if self._slot().property and self.function and self.function.values else WORD_CLOCK

    def _with_value(self, value: str, copied: bool = False) -> "State":
        assert self.function is not None and self.key is not None
        arguments = dict(self.arguments)
        arguments[self.key] = f"{arguments[self.key]} {value}" if self.key in arguments else value
        return replace(
            self,
            arguments=tuple(arguments.items()),
            key=next((key for key in self.function.values if key not in arguments), None),
            extendable=copied and self._slot().gaps,
            clock=self._value_clock(),
        )

    @property
    def output(self) -> Program:
        return Program(self.statements)


def tokens_of(program: Program, source: Source) -> list[int] | None:
    """The tokens that write a program. None if the grammar does not allow it, or a value is not to be had."""
    values = [(call, key, value) for call in program.calls() for key, value in call.arguments.items()]
    taken: set[int] = set()
    # Longer values choose their words first, so that the 5 of «полка 5» is not mistaken for the amount.
    order = sorted(range(len(values)), key=lambda index: -len(values[index][2]))
    written = dict(zip(order, [_value_tokens(*values[index], source, taken) for index in order], strict=True))
    tokens, index = [], 0
    for statement in program.statements:
        for position, call in enumerate(statement):
            if (Type.START in call.function.on) != (position == 0):
                return None
            tokens.append(_ID.get(call.token, -1))
            for key in call.arguments:
                tokens += [_ID.get(f"{key}:", -1)] if call.pairs else []
                tokens += written[index] or [-1]
                index += 1
    return None if -1 in tokens else [*tokens, _ID[END]]


def _value_tokens(call: Call, key: str, value: str, source: Source, taken: set[int]) -> list[int] | None:
    slot = call.function.keys.get(key) or call.function.values.get(key) or Slot()
    if value in slot.words:
        return [_ID[f'"{value}"']]
    wanted, typed = [word.text for word in tokenize(value)], [word.text for word in source.words]
    starts, ends = len(FIXED), len(FIXED) + len(typed)

    def occurrences(part: list[str], after: int = 0) -> list[range]:
        found = [
            range(at, at + len(part)) for at in range(after, len(typed)) if part and typed[at : at + len(part)] == part
        ]
        return sorted(found, key=lambda span: bool(taken.intersection(span)))

    spans = occurrences(wanted)[:1]
    for cut in range(1, len(wanted)) if slot.gaps else ():
        if not spans and (heads := occurrences(wanted[:cut])) and (tails := occurrences(wanted[cut:], heads[0].stop)):
            spans = [heads[0], tails[0]]
    if spans:
        taken.update(*spans)
        return [token for span in spans for token in (starts + span.start, ends + span.stop - 1)]
    return [ends + len(typed) + source.properties.index(value)] if value in source.properties else None
