"""Programs in plain Python: the same calls, run by the same interpreter, inside `with connect(...)`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from graphdb.connection import Location
from graphdb.context import Context
from graphdb.database import Database
from graphdb.errors import ProgramError, Refusal, ZavhozError
from graphdb.language import BY_TOKEN, IT, KEY_ALIASES, TASK, Type
from graphdb.program import Call, Nested, Program, Statement, needs_each
from graphdb.rewriting import put
from graphdb.syntax import ONLY_READS, STRAY_EACH, check_call, literal
from graphdb.turn import Turn

_METHODS = {function.name for function in BY_TOKEN.values() if Type.START not in function.on}


@dataclass(slots=True)
class _Session:
    database: Database
    assume_yes: bool
    context: Context = field(default_factory=Context)

    def run(self, statement: Statement, subjects: tuple[int, ...]) -> Turn:
        context = replace(self.context, subjects=subjects or self.context.subjects)

        def work() -> Turn:
            turn = self.database.plan(Program((statement,)), context)
            if turn.doubts and not self.assume_yes:
                raise Refusal("needs assume_yes=True", doubts=turn.doubts)
            self.database.commit(turn)
            return turn

        turn = self.database.atomically(work)
        self.context = turn.next_context()
        return turn


_session: ContextVar[_Session] = ContextVar("session")


@contextmanager
def connect(
    location: Location = None, user: str | None = None, now: datetime | None = None, assume_yes: bool = False
) -> Iterator[Database]:
    """Open a database for the programs in this block. What the chat would confirm needs `assume_yes`."""
    with closing(Database(location, user, now)) as database:
        token = _session.set(_Session(database, assume_yes))
        try:
            yield database
        finally:
            _session.reset(token)


def _run(chain: "Chain") -> Turn:
    if (session := _session.get(None)) is None:
        raise ZavhozError("программы выполняются внутри блока `with graphdb.connect(...)`")
    if needs_each(chain.calls):
        raise ProgramError(STRAY_EACH)
    return session.run(chain.calls, chain.subjects)


def _argument(value: object) -> str:
    if not isinstance(value, Chain):
        return literal(value)
    if value.subjects:
        raise ValueError(ONLY_READS)
    return Nested.of(value.calls)


@dataclass(frozen=True, slots=True)
class Chain:
    """Calls that have not run yet. One that changes data or ends the chain runs it; so does `value`."""

    calls: Statement = ()
    subjects: tuple[int, ...] = ()
    """What «это» means in them, where they go on from a change."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _METHODS:
            raise AttributeError(name)
        return lambda *arguments: self.call(name, *arguments)

    def call(self, name: str, *arguments: Any) -> Any:
        try:
            if len(arguments) == 1 and isinstance(arguments[0], dict):
                call = Call(
                    name,
                    pairs=tuple(
                        (KEY_ALIASES.get(key, str(key)), literal(value)) for key, value in arguments[0].items()
                    ),
                )
            else:
                call = Call(name, tuple(map(_argument, arguments)))
            gives = check_call(call, self.calls[-1].function.gives if self.calls else Type.START)
        except ValueError as error:
            raise ProgramError(str(error)) from None
        chain = Chain((*self.calls, call), self.subjects)
        if needs_each(chain.calls) and not call.function.changes:  # the call that takes it as an argument runs it
            return chain
        if gives is Type.END:
            return chain.value
        if not call.function.changes:
            return chain
        # The next call goes to the same things, even if this one has renamed or finished them.
        turn, source = _run(chain), self.calls[0]
        are_tasks = any((node := turn.graph.get(subject)) and node.kind == TASK for subject in turn.subjects)
        if not are_tasks and call.values[0] != "имя":
            return self
        same = put((source,), 0, "имя", IT) if source.name == "Stock" else (Call("Match", pairs=(("имя", IT),)),)
        return Chain(same, tuple(turn.subjects))

    @property
    def value(self) -> Any:
        results = _run(self).results
        return results[-1].value if results else None


def starter(name: str) -> Callable[..., Any]:
    return lambda *arguments: Chain().call(name, *arguments)
