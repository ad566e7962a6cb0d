"""Running a chain that is another call's argument, and reading what it gives as things, a verdict or numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.operations import facts
from graphdb.operations.comparing import magnitude
from graphdb.operations.selections import HANDLERS, Arguments, Movements, Nodes, Selection, Subject, nodes_of
from graphdb.program import Call, Nested, needs_each
from graphdb.russian.numbers import parse_amount, parse_money
from graphdb.turn import Result, Turn

# How many things the chains inside one call may pass along in all: this many, and so many more for each stored node.
WORK, WORK_PER_NODE = 50_000, 10
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")

Outcome = Selection | Result | None
NestingHandler = Callable[["Scope", Any, Arguments], Outcome]
H = TypeVar("H", bound=NestingHandler)
_NESTING: dict[str, NestingHandler] = {}


def nests(token: str) -> Callable[[H], H]:
    """Register the code of a function that needs a `Scope`."""

    def register(handler: H) -> H:
        _NESTING[token] = handler
        HANDLERS[token] = lambda turn, selection, arguments: handler(Scope(turn), selection, arguments)
        return handler

    return register


@lru_cache(maxsize=5_000)
def _number(text: str) -> Decimal | None:
    if _NUMBER.fullmatch(text):
        return Decimal(text)
    if text.startswith("-"):
        return None
    amount = parse_amount(text)
    return magnitude(amount) if amount and amount.counted else parse_money(text)


@dataclass(slots=True)
class _Work:
    """What the chains inside one call share. No data changes while they run, so each runs once for a thing."""

    outcomes: dict[tuple[str, int | None], Outcome] = field(default_factory=dict)
    done: int = 0


@dataclass(frozen=True, slots=True)
class Scope:
    turn: Turn
    each: Node | None = None
    """What `Each()` means."""
    work: _Work = field(default_factory=_Work)

    def at(self, node: Node) -> "Scope":
        return replace(self, each=node)

    def nodes(self, selection: Selection) -> Nodes:
        """Each thing once. A name that is not stored is no things."""
        if isinstance(selection, Subject):
            return Nodes(None, facts.owners(self.turn, selection, None))
        found = nodes_of(self.turn, selection)
        self._spend(len(found.nodes))
        return replace(found, nodes=list({node.id: node for node in found.nodes}.values()))

    def things(self, chain: str) -> list[Node]:
        outcome = self._outcome(chain)
        assert isinstance(outcome, Nodes)
        return self.nodes(outcome).nodes

    def holds(self, chain: str) -> bool:
        outcome = self._outcome(chain)
        return bool(outcome.movements if isinstance(outcome, Movements) else any(self._values(outcome)))

    def numbers(self, measure: str) -> list[Decimal]:
        """Of a number, a property's name or a chain. Values that are no numbers are left out."""
        if not isinstance(measure, Nested):
            if (stated := _number(measure)) is not None:
                return [stated]
            measure = Nested.of((Call("Each"), Call("Get", (measure,))))
        read = (_number(str(value)) for value in self._values(self._outcome(measure)))
        return [number for number in read if number is not None]

    def _values(self, outcome: Outcome) -> list[Any]:
        if isinstance(outcome, Nodes) and outcome.answer is None:
            return [node.name or node.kind for node in outcome.nodes]
        result = outcome.answer if isinstance(outcome, Nodes) else outcome
        if not isinstance(result, Result) or result.value is None:
            return []
        if totals := result.details.get("totals"):
            return [magnitude(totals[0])]
        return result.value if isinstance(result.value, list) else [result.value]

    def _outcome(self, chain: str) -> Outcome:
        if not isinstance(chain, Nested):  # a follow-up has put a name in its place
            raise Refusal("unclear_followup")
        key = chain, self.each.id if self.each and needs_each(chain.calls) else None
        if key not in self.work.outcomes:
            self.work.outcomes[key] = self._run(chain)
        return self.work.outcomes[key]

    def _run(self, chain: Nested) -> Outcome:
        # Its own copy of the turn, so that what it mentions does not become «это».
        scope = replace(self, turn=replace(self.turn))
        value: Outcome = None
        try:
            for call in chain.calls:
                if call.token in _NESTING:
                    value = _NESTING[call.token](scope, value, call.arguments)
                else:
                    value = HANDLERS[call.token](scope.turn, value, call.arguments)
                self._spend(1 + (len(value.nodes) if isinstance(value, Nodes) else 0))
            return value if value is None or isinstance(value, Result | Nodes | Movements) else scope.nodes(value)
        except Question as question:  # an answer can only be put into the outermost chain
            similar = [option.label for option in question.options]
            raise Refusal("unknown", kind=None, name=question.old or question.key, similar=similar) from None

    def _spend(self, things: int) -> None:
        self.work.done += things
        if self.work.done > WORK + WORK_PER_NODE * len(self.turn.graph.nx):
            raise Refusal("too_large")
