"""Reviewing a group of logged lines: the readings to choose from, what each would do, and recording the choice."""

from collections import defaultdict

from dialogs.hearing import Hearing
from dialogs.learning import words
from dialogs.learning.learnt import Learnt
from dialogs.learning.meanings import is_remark, program_of
from dialogs.learning.phrases import meaning_of
from dialogs.learning.queue import Group
from dialogs.learning.teaching import Lesson, Teacher
from dialogs.reply import Reply
from dialogs.russian import changes
from graphdb import turn_log
from graphdb.context import Context
from graphdb.database import Database
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.language import LEANING
from graphdb.program import Program
from graphdb.russian.words import fold
from graphdb.syntax import looks_like_program
from graphdb.turn_log import Line
from parser.alignment import align, open_values
from parser.masp import terms
from parser.patterns import SURE, Pattern
from parser.rows import wording
from parser.russian import setting

MOST_CANDIDATES = 5


class Review:
    def __init__(self, database: Database, learnt: Learnt) -> None:
        self._database, self._learnt = database, learnt

    def candidates(self, line: Line) -> list[str]:
        """What the person said instead, then what the parser took the line for, then its other readings."""
        self._learnt.refresh()
        if line["language"] == RUSSIAN:
            sentence = setting.restore(line["text"], line["previous"], line["setting"])
            others = [str(found.output) for found in self._learnt.russian().decode(sentence).hypotheses]
        else:
            parsed = self._learnt.masp().parse(simplified(line["text"]), line["language"], line["setting"])
            others = [terms.write(found.output) for found in parsed]
        meanings = dict.fromkeys([line["instead"], line["meaning"], *others])
        return [meaning for meaning in meanings if program_of(meaning)][:MOST_CANDIDATES]

    def corrected(self, line: Line, said: str) -> str:
        """The meaning of a correction in plain words, or of a program. Raises Unteachable."""
        return meaning_of(said, line["language"], self._database, self._learnt)[0]

    def absent(self, line: Line, meaning: str) -> list[str]:
        """The values of a reading that the line does not hold, so that no parser could copy them."""
        program, text = program_of(meaning) or Program(), simplified(line["text"])
        found = {spot for span in align(text, program, line["language"]) for spot in span.spots}
        values = (value for spot, value, _ in open_values(program) if spot not in found and value != "0")
        return [value for value in values if line["language"] == RUSSIAN and fold(value) not in fold(text)]

    def preview(self, line: Line, meaning: str) -> str:
        """What the reading would do to the data as it is now. Nothing is saved."""
        program = program_of(meaning)
        if program is None or is_remark(program):
            return words.WOULD_DO_NOTHING
        if any(call.name in LEANING for call in program.calls()):
            return words.WOULD_LEAN
        self._database.refresh()
        if line["language"] != RUSSIAN:
            from dialogs.foreign.asking import ForeignTurn

            return ForeignTurn(self._database, Context(), line["language"]).recall(line["text"], program).reply.text
        decision = Hearing(self._database, self._learnt, Context()).run(program)
        if decision.planned and decision.planned.entries:
            return "\n".join(changes.describe(decision.planned, self._database.now, proposed=True))
        return decision.reply.text

    def accept(self, group: Group, meaning: str) -> list[Line]:
        """Record the first line's meaning, and that of each line that differs only in values. Gives the rest."""
        first, program = group.lines[0], program_of(meaning)
        verdicts: dict[str, list[int]] = defaultdict(list)
        pattern = Pattern.of(first["text"], program) if program and looks_like_program(meaning) else None
        left = []
        for line in group.lines:
            match = pattern and line["language"] == RUSSIAN and pattern.match(line["text"], self._database.graph)
            if wording(line["text"]) == wording(first["text"]):
                verdicts[meaning].append(line["id"])
            elif match and match.fit >= SURE:
                verdicts[str(match.program)].append(line["id"])
            else:
                left.append(line)
        turn_log.judge(self._learnt.link, verdicts)
        return left

    def withdraw(self, group: Group) -> None:
        turn_log.judge(self._learnt.link, {None: [line["id"] for line in group.lines]})

    def teach(self, line: Line, meaning: str) -> Reply:
        program = program_of(meaning)
        assert program is not None
        lesson = Lesson(line["text"], line["language"], meaning, program, line["setting"])
        return Teacher(self._database, self._learnt).teach(lesson)
