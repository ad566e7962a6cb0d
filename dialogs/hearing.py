"""From one line to a decision: the reply, and what is to be saved. Nothing here writes."""

from dataclasses import replace
from typing import Any

from dialogs import deciding
from dialogs.deciding import Reading, attempt
from dialogs.decision import ANSWERED, CONFIRMED, DECLINED, Decision
from dialogs.learning.learnt import Learnt
from dialogs.lines import sentences
from dialogs.reply import Reply
from dialogs.russian import answers, changes, messages
from graphdb import followups
from graphdb.context import Context, Doubt, Pending
from graphdb.database import Database
from graphdb.errors import Question, Refusal, Stop
from graphdb.foreign.detection import detect
from graphdb.foreign.text import RUSSIAN
from graphdb.language import GOODS
from graphdb.program import Call, Program
from graphdb.russian.dates import parse_moment
from graphdb.russian.numbers import parse_amount, parse_money
from graphdb.syntax import clean
from graphdb.turn import Turn
from parser.russian import features, setting

_LEANS_ON_PENDING = ("Answer", "Fix", "Also")


class Hearing:
    def __init__(self, database: Database, learnt: Learnt, context: Context, language: str = RUSSIAN) -> None:
        """`language` is that of the turn before."""
        self._database, self._learnt, self.context, self._language = database, learnt, context, language

    def hear(self, text: str) -> Decision:
        line, pending = clean(text), self.context.pending
        asked_in = self._language if pending else RUSSIAN
        if pending and asked_in == RUSSIAN and (decision := self._continue(pending, line)):
            return decision
        language = detect(line, self._language, self._database.graph)
        if (language, asked_in) != (RUSSIAN, RUSSIAN):
            from dialogs.foreign.asking import ForeignTurn  # a Russian-only user never loads its model or glossary

            answering = ForeignTurn(self._database, self.context, language if asked_in == RUSSIAN else asked_in)
            if decision := answering.complete(line):
                return replace(decision, reaction=DECLINED if decision.reply.status == "refused" else ANSWERED)
            if language != RUSSIAN:
                turn = ForeignTurn(self._database, self.context, language)
                if taught := self._learnt.recall(line, language):
                    return replace(turn.recall(line, taught.program), confidence=1.0, lesson=taught.number)
                return turn.hear(line, self._learnt.masp())
        return self._parse(text)

    def run(self, program: Program) -> Decision:
        return self._respond(attempt(self._database, program, self.context), str(program))

    def _parse(self, text: str) -> Decision:
        lines, context = sentences(text), self.context
        chosen: list[Reading] = []
        for sentence in lines:
            readings, source = self._read(sentence, context)
            if not readings or not (source.get("lesson") or deciding.is_understood(readings[0])):
                nearest, shown = [reading.program for reading in readings], sentence if len(lines) > 1 else None
                reply = Reply("unknown", messages.not_understood(nearest, shown, self.context.pending))
                decision = Decision(reply, replace(self.context, pending=None), confidence=0.0)
                break
            chosen.append(readings[0])
            if isinstance(readings[0].outcome, Turn):
                context = readings[0].outcome.next_context()
        else:
            readings = chosen if len(chosen) == 1 else [self._joined(chosen)]
            decision = self._respond(readings[0], clean(text))
        if readings:
            decision = replace(decision, confidence=readings[0].confidence, meaning=str(readings[0].program))
        return replace(decision, **source) if len(lines) == 1 else replace(decision, model=source.get("model"))

    def _read(self, sentence: str, context: Context) -> tuple[list[Reading], dict[str, Any]]:
        """A sentence's readings, best first, and the fields of a Decision that say where they came from."""
        if taught := self._learnt.recall(sentence, RUSSIAN):
            reading = attempt(self._database, taught.program, context)
            # While a question waits, «3 лампы» may be its answer, whatever a lesson makes of these words.
            waiting = context.pending is not None and context.pending.question is not None
            reading.doubts = [Doubt("unsure")] * (waiting or not taught.sure)
            if not isinstance(reading.outcome, Stop) or reading.outcome.reason != "no_context":
                seen = setting.dump(features.read(sentence, self._database.graph, context.previous))
                return [reading], {"lesson": taught.number, "setting": seen}
        return self.parsed(sentence, context)

    def parsed(self, sentence: str, context: Context) -> tuple[list[Reading], dict[str, Any]]:
        """As the parser alone reads it."""
        parser = self._learnt.russian()
        parsed = parser.parse(sentence, self._database.graph, context.previous)
        source = {"model": parser.version, "setting": setting.dump(parsed.sentence)}
        return deciding.understand(parser, self._database, parsed, context), source

    def _joined(self, readings: list[Reading]) -> Reading:
        program = Program(tuple(statement for reading in readings for statement in reading.program.statements))
        whole = attempt(self._database, program, self.context)
        whole.confidence = min(reading.confidence for reading in readings)
        whole.doubts = [doubt for reading in readings for doubt in reading.doubts]
        if len({reading.program.changes for reading in readings}) > 1:
            whole.doubts.append(Doubt("unsure"))
        return whole

    def _continue(self, pending: Pending, line: str) -> Decision | None:
        """«Да», «нет», a number, a date or one of the options. None leaves the line to the parser."""
        settled, question = replace(self.context, pending=None), pending.question
        verdict = messages.yes_or_no(line)
        if verdict is False:
            return replace(self._declined(pending, settled), reaction=DECLINED)
        if question is None:
            if not verdict:
                return None
            reading = attempt(self._database, pending.program, settled)
            # Someone else may have changed the data since. The command stands, unless it now raises new doubts.
            agreed = not isinstance(reading.outcome, Turn) or all(
                doubt in pending.shown for doubt in reading.outcome.doubts
            )
            return replace(self._respond(reading, pending.said, agreed, settled), reaction=CONFIRMED)
        if verdict:
            return Decision(Reply("question", messages.stop(question), str(pending.program)), self.context)
        answer = followups.chosen(question, line) if question.options else None
        if answer is None and not question.options and _is_value(question, line, self._database):
            answer = line.rstrip(".!")
        if answer is None:
            return None
        try:
            reading = attempt(self._database, followups.completed(pending, answer), settled)
        except Refusal:
            return None
        reading.doubts = list(pending.doubts)
        return replace(self._respond(reading, pending.said, context=settled), reaction=ANSWERED)

    def _declined(self, pending: Pending, settled: Context) -> Decision:
        other = next((doubt for doubt in pending.shown if doubt.reason == "other_goods"), None)
        if other is None or pending.question:
            return Decision(Reply("refused", messages.DECLINED), settled)
        create = (Call("Create", pairs=(("type", GOODS), ("имя", other.details["typed"]))),)
        reading = attempt(self._database, Program((create, *pending.program.statements)), settled)
        reading.doubts = [Doubt("new_goods", {"name": other.details["typed"], "similar": []})]
        return self._respond(reading, pending.said, context=settled)

    def _respond(self, reading: Reading, said: str, agreed: bool = False, context: Context | None = None) -> Decision:
        context, dropped = context or self.context, ""
        if context.pending and reading.program.statements[0][0].name in _LEANS_ON_PENDING:
            said, reading.doubts = context.pending.said, [*reading.doubts, *context.pending.doubts]
        elif context.pending and reading.program.statements == (followups.UNDO,):  # «отмени» now means the proposal
            return Decision(Reply("refused", messages.DECLINED), replace(context, pending=None), reaction=DECLINED)
        elif context.pending and context.pending.program.changes:
            dropped = messages.DROPPED.format(said=context.pending.said) + "\n"
        decision = self._decide(reading, said, agreed, replace(context, pending=None))
        planned = reading.outcome if isinstance(reading.outcome, Turn) else None
        return replace(decision, reply=replace(decision.reply, text=dropped + decision.reply.text), planned=planned)

    def _decide(self, reading: Reading, said: str, agreed: bool, context: Context) -> Decision:
        outcome, now = reading.outcome, self._database.now
        if isinstance(outcome, Question):
            reply = Reply("question", messages.stop(outcome), str(outcome.program))
            pending = Pending(outcome.program, outcome, said, (*reading.doubts, *outcome.doubts))
            return Decision(reply, replace(context, pending=pending))
        if isinstance(outcome, Stop):
            return Decision(Reply("refused", messages.stop(outcome), str(reading.program)), context)
        program, told = str(outcome.program), [answers.describe(result, now) for result in outcome.results]
        value = outcome.results[-1].value if outcome.results else None
        if not outcome.entries:
            is_remark = bool(outcome.results) and all(result.view == "remark" for result in outcome.results)
            text = "\n".join(told or [messages.NO_CHANGE])
            return Decision(
                Reply("unknown", text) if is_remark else Reply("answer", text, program, value), outcome.next_context()
            )
        doubts = [*outcome.doubts, *reading.doubts]
        if doubts and not agreed:
            reply = Reply(
                "confirm", messages.confirmation(changes.describe(outcome, now, proposed=True), doubts), program
            )
            pending = Pending(outcome.program, None, said, tuple(reading.doubts), tuple(outcome.doubts))
            return Decision(reply, replace(context, pending=pending))
        reply = Reply("done", "\n".join([*changes.describe(outcome, now), *told]), program, value)
        return Decision(reply, outcome.next_context(), outcome)


def _is_value(question: Question, line: str, database: Database) -> bool:
    if question.key in ("количество", "в_упаковке", "минимум"):
        return parse_amount(line) is not None
    if question.key == "цена":
        return parse_money(line) is not None
    return question.reason == "bad_date" and parse_moment(line, database.now) is not None
