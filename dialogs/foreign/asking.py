"""One turn in English or Chinese. It reads the data, and all that it may ever save is a synonym."""

from contextlib import suppress
from dataclasses import replace

from dialogs.decision import Decision
from dialogs.foreign import answering, answers, deciding
from dialogs.foreign.deciding import Candidate
from dialogs.foreign.wording import Wording
from dialogs.reply import Reply, Status
from graphdb import followups, lookup
from graphdb.context import Context, Pending
from graphdb.database import Database
from graphdb.errors import Question, Refusal, Stop
from graphdb.foreign.marks import marks
from graphdb.foreign.text import simplified
from graphdb.graph import Node
from graphdb.program import Call, Program
from parser.masp.runtime import Parser
from parser.masp.terms import pretty, write

_REMARKS: dict[str, Status] = {"command": "refused", "help": "answer"}


class ForeignTurn:
    def __init__(self, database: Database, context: Context, language: str) -> None:
        self._database, self._language, self._words = database, language, Wording(language, database.now)
        self._pending, self._context = context.pending, replace(context, pending=None)

    def hear(self, line: str, parser: Parser) -> Decision:
        """A cleaned line that is no answer to a question."""
        text = simplified(line)
        setting = marks(text, self._database.graph)
        hypotheses = parser.parse(text, self._language, setting)
        best = deciding.choose(hypotheses, self._database, self._context)
        decision = self._noting_dropped(self._respond(best, line) if best else self._remark("offtopic"))
        terms = (found.output for found in hypotheses if best and pretty(found.output) == best.expression)
        confidence, meaning = best.reading.confidence if best else 0.0, next(map(write, terms), None)
        return replace(decision, confidence=confidence, model=parser.version, meaning=meaning, setting=setting)

    def recall(self, line: str, program: Program) -> Decision:
        """A line whose program a taught phrase gave."""
        return self._noting_dropped(self._respond(deciding.attempt(self._database, program, self._context), line))

    def _noting_dropped(self, decision: Decision) -> Decision:
        if self._pending and self._pending.program.changes:
            return _with_line(self._words.say("dropped", said=self._pending.said), decision)
        return decision

    def complete(self, line: str) -> Decision | None:
        """The line as the answer to the waiting question. None leaves it to a parser."""
        pending = self._pending
        if pending is None or (question := pending.question) is None:
            return None
        verdict = answering.yes_or_no(line)
        if verdict is False:
            return self._decision(Reply("refused", self._words.say("declined")))
        answer = answering.read(self._database.rehearse(lambda _: None, self._context), question, line)
        if answer is None:
            return self._ask(question, pending.said) if verdict and not pending.program.changes else None
        if pending.program.changes:
            return _with_line(self._words.say("dropped", said=pending.said), self._remark("command"))
        try:
            program = followups.completed(pending, answer.value)
        except Refusal:
            return None
        decision = self._respond(deciding.attempt(self._database, program, self._context), pending.said)
        return self._remember(question.details["name"], answer.meant, decision) if answer.meant else decision

    def _remember(self, typed: str, node: Node, decision: Decision) -> Decision:
        program = Program(((Call("Synonym", pairs=(("имя", lookup.pin(node)), ("синоним", typed))),),))
        with suppress(Stop):  # the question has its answer, even if the word is taken
            if (turn := self._database.plan(program)).entries:
                told = self._words.say("remembered", typed=typed, name=node.name)
                return replace(_with_line(told, decision), turn=turn)
        return decision

    def _decision(self, reply: Reply, context: Context | None = None) -> Decision:
        return Decision(reply, context or self._context, language=self._language)

    def _remark(self, kind: str, expression: str | None = None) -> Decision:
        program = "Help()" if kind == "help" else None
        return self._decision(Reply(_REMARKS.get(kind, "unknown"), self._words.say(kind), program, None, expression))

    def _ask(self, question: Question, said: str, expression: str | None = None) -> Decision:
        reply = Reply("question", self._words.stop(question), str(question.program), None, expression)
        return self._decision(reply, replace(self._context, pending=Pending(question.program, question, said)))

    def _respond(self, candidate: Candidate, said: str) -> Decision:
        outcome, expression = candidate.reading.outcome, candidate.expression
        if candidate.remark:
            return self._remark(candidate.remark, expression)
        if isinstance(outcome, Question):
            return self._ask(outcome, said, expression)
        if isinstance(outcome, Stop):
            program = str(candidate.reading.program)
            return self._decision(Reply("refused", self._words.stop(outcome), program, None, expression))
        text = "\n".join(answers.describe(result, self._words) for result in outcome.results)
        reply = Reply("answer", text, str(outcome.program), outcome.results[-1].value, expression)
        return replace(self._decision(reply, outcome.next_context()), planned=outcome)


def _with_line(first: str, decision: Decision) -> Decision:
    return replace(decision, reply=replace(decision.reply, text=f"{first}\n{decision.reply.text}"))
