"""One person's conversation with the database: each turn is decided, committed and logged, and may teach a phrase."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from dialogs.decision import CORRECTED, DECLINED, REPHRASED, Decision
from dialogs.hearing import Hearing
from dialogs.learning import words
from dialogs.learning.learnt import Learnt
from dialogs.learning.phrases import Unteachable, lesson_of
from dialogs.learning.rephrasing import Miss, is_miss, lesson_from
from dialogs.learning.teaching import Lesson, Teacher
from dialogs.reply import Reply
from dialogs.russian import messages
from graphdb.context import Context
from graphdb.database import Database
from graphdb.errors import ProgramError, StoreError
from graphdb.foreign.text import RUSSIAN
from graphdb.russian.dates import iso
from graphdb.syntax import clean, looks_like_program, parse
from parser.rows import wording
from parser.russian import runtime

LONGEST_LINE = 2_000


class Conversation:
    def __init__(self, database: Database, model: Path = runtime.SHIPPED, logging: bool = True) -> None:
        self._database, self.logging = database, logging
        self.learnt = Learnt(database, model)
        self.teacher = Teacher(database, self.learnt)
        self._begin()

    def _begin(self) -> None:
        self.context, self._language = Context(), RUSSIAN
        self.last: Decision | None = None
        self._last_key: str | None = None
        self._miss: Miss | None = None
        self._draft: Lesson | None = None
        """The lesson to offer once the command that rephrased a miss has gone through."""
        self._offer: tuple[Lesson, bool] | None = None
        """The lesson that «да» would teach, and whether it would replace another."""

    def change_user(self, name: str) -> None:
        self._database.change_user(name)
        self._begin()

    def say(self, text: str) -> Reply:
        if looks_like_program(text):
            return self.run(text)
        if len(text) > LONGEST_LINE:
            return Reply("refused", messages.TOO_LONG.format(limit=LONGEST_LINE))
        if not clean(text):
            return Reply("unknown", messages.EMPTY_LINE)
        if self._offer and wording(text) in words.AGREES:
            return self._teach(*self._offer)
        if self._offer and wording(text) in words.DECLINES:
            lesson, self._offer = self._offer[0], None
            return Reply("refused", words.NOT_TAUGHT[lesson.language])
        return self._turn(text, lambda hearing: hearing.hear(text))

    def run(self, source: str) -> Reply:
        try:
            program = parse(source)
        except ProgramError as error:
            refusal = Reply("refused", messages.BAD_PROGRAM.format(error=clean(str(error))))
            return self._turn(source[:LONGEST_LINE], lambda _: Decision(refusal, self.context))
        return self._turn(source, lambda hearing: hearing.run(program))

    def teach(self, text: str, meaning: str) -> Reply:
        try:
            lesson = lesson_of(text, meaning, self._database, self.learnt)
        except (Unteachable, StoreError) as error:
            return Reply("refused", str(error))
        return self._teach(lesson)

    def _teach(self, lesson: Lesson, replacing: bool = False) -> Reply:
        # Whatever waited is dropped, so that the next «да» cannot confirm a change by mistake.
        self._offer, self._miss, self._draft = None, None, None
        waiting, self.context = self.context.pending, replace(self.context, pending=None)
        try:
            reply = self.teacher.teach(lesson, replacing)
        except StoreError as error:
            reply = Reply("refused", messages.NOT_SAVED.format(error=error))
        self._offer = (lesson, True) if reply.status == "confirm" else None
        if waiting and waiting.program.changes:
            return replace(reply, text=f"{messages.DROPPED.format(said=waiting.said)}\n{reply.text}")
        return reply

    def _turn(self, text: str, decide: Callable[[Hearing], Decision]) -> Reply:
        database, key, self._offer = self._database, token_hex(6), None

        def work() -> tuple[Decision, Lesson | None]:
            self.learnt.refresh()
            decision = decide(Hearing(database, self.learnt, self.context, self._language))
            lesson = lesson_from(self._miss, decision) if self._miss else None
            logged = self._log_line(text, key, decision, lesson is not None) if self.logging else None
            if decision.turn is not None:
                database.commit(decision.turn, logged)
            else:
                with suppress(StoreError):  # a database that cannot be written can still answer
                    database.commit(None, logged)
            return decision, lesson

        try:
            decision, lesson = database.atomically(work)
        except StoreError as error:
            return Reply("refused", messages.NOT_SAVED.format(error=error))
        self.last = decision = self._with_offer(text, key, decision, lesson)
        self.context, self._language, self._last_key = decision.context, decision.language, key
        return decision.reply

    def _with_offer(self, text: str, key: str, decision: Decision, lesson: Lesson | None) -> Decision:
        if self.learnt.set_aside:
            decision, self.learnt.set_aside = decision.adding(words.SET_ASIDE), False
        if decision.reaction != DECLINED:  # «нет» to a wrong guess leaves the miss to be said again
            self._miss = Miss(clean(text), key, decision) if is_miss(text, decision) and not lesson else None
        self._draft = lesson or (self._draft if decision.reaction and decision.reaction != DECLINED else None)
        if self._draft and decision.reply.succeeded:
            self._offer, self._draft = (self._draft, False), None
            return decision.adding(words.OFFER[decision.language].format(text=self._offer[0].text))
        return decision

    def _log_line(self, text: str, key: str, decision: Decision, rephrases: bool) -> dict[str, object]:
        corrects = (decision.meaning or "").startswith("Fix(") and decision.reply.status != "refused"
        reaction = decision.reaction or (REPHRASED if rephrases else CORRECTED if corrects else None)
        return {
            "at": iso(self._database.now),
            "author": self._database.user,
            "language": decision.language,
            "text": "\n".join(map(clean, text.splitlines())),
            "previous": self.context.previous,
            "status": decision.reply.status,
            "program": decision.reply.program,
            "confidence": decision.confidence,
            "model": f"lesson {decision.lesson}" if decision.lesson else decision.model,
            "meaning": decision.meaning,
            "setting": decision.setting,
            "key": key,
            "about": self._miss.key if self._miss and rephrases else reaction and self._last_key,
            "reaction": reaction,
        }
