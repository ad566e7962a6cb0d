"""Making a lesson of a phrase and its meaning, and setting it beside the lessons that there are."""

from dataclasses import dataclass
from typing import Any

from dialogs.learning import words
from dialogs.learning.learnt import Learnt
from dialogs.reply import Reply
from graphdb import learnt as stored
from graphdb.database import Database
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.program import Program
from graphdb.russian.dates import iso
from parser.alignment import NAMES, Span, as_typed, open_values
from parser.patterns import Pattern

LONGEST_PHRASE = 300


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str
    language: str
    meaning: str
    program: Program
    setting: Any
    overrides: Program | None = None
    """What the parser surely takes the phrase for, if that is something else."""

    @property
    def pattern(self) -> Pattern:
        return Pattern.of(simplified(self.text), self.program, self.language)


def shown(pattern: Pattern) -> str:
    """«вжух <сколько> <товар>»."""
    names = words.SLOTS if pattern.language == RUSSIAN else dict.fromkeys((*words.SLOTS, *NAMES), "…")
    return " ".join(
        f"<{names.get(part.kind, part.kind)}>" if isinstance(part, Span) else part for part in pattern.parts
    )


def fixed_values(pattern: Pattern) -> list[tuple[str, str]]:
    """The values, with their kinds, that the phrase does not hold, and that so stay as they were taught."""
    filled = {spot for part in pattern.parts if isinstance(part, Span) for spot in part.spots}
    return [(value, kind) for spot, value, kind in open_values(pattern.program) if spot not in filled]


class Teacher:
    def __init__(self, database: Database, learnt: Learnt) -> None:
        self._database, self._learnt = database, learnt

    def _reads(self, pattern: Pattern, other: Pattern) -> bool | None:
        """Whether a pattern gives the other's phrase the other's meaning. None if it does not match the phrase."""
        match = pattern.match(other.text, self._database.graph) if pattern.language == other.language else None
        if match is None:
            return None
        ours, theirs = (
            [(call.name, call.arguments) for call in as_typed(other.text, program, other.language).calls()]
            for program in (match.program, other.program)
        )
        return ours == theirs

    def teach(self, lesson: Lesson, replacing: bool = False) -> Reply:
        """A lesson that would take another's place is a `confirm`, unless `replacing`."""
        with self._database.store.locked():  # two teammates cannot both pass the check for contradictions
            self._learnt.refresh()
            new, program = lesson.pattern, str(lesson.program)
            rivals, notes = [], []
            for old in self._learnt.lessons:
                pattern = self._learnt.patterns.get(old["id"])
                verdicts = (self._reads(pattern, new), self._reads(new, pattern)) if pattern else (None, None)
                about = {"number": old["id"], "text": old["text"], "author": old["author"]}
                if verdicts[0] and pattern and len(pattern.words) <= len(new.words):
                    return Reply("answer", words.KNOWN.format(**about), program)
                if False in verdicts and pattern and pattern.words == new.words:
                    rivals.append((old["id"], words.CONTRADICTS.format(**about, program=pattern.program)))
                elif False in verdicts:
                    notes.append(words.OVERLAPS.format(**about))
            if rivals and not replacing:
                return Reply("confirm", "\n".join([*(told for _, told in rivals), words.REPLACE]), program)
            if lesson.overrides and not replacing:
                return Reply("confirm", words.OVERRIDES.format(text=new.text, program=lesson.overrides), program)
            row = {"at": iso(self._database.now), "author": self._database.user, "text": new.text}
            row |= {"language": lesson.language, "meaning": lesson.meaning, "setting": lesson.setting}
            number = stored.add_lesson(self._learnt.link, row, [old for old, _ in rivals])
        told = [words.TAUGHT[lesson.language].format(number=number, pattern=shown(new))]
        if lesson.language == RUSSIAN:
            told.append(words.MEANS.format(program=program))
            if new.program.changes and (fixed := fixed_values(new)):
                told.append(words.FIXED_VALUES.format(values=", ".join(f"«{value}»" for value, _ in fixed)))
        told += [words.REPLACED.format(number=old) for old, _ in rivals]
        return Reply("done", "\n".join([*told, *notes]), program)

    def lessons(self) -> list[dict[str, Any]]:
        self._learnt.refresh()
        return [
            {"номер": lesson["id"], "фраза": lesson["text"]}
            | {"программа": str(pattern.program) if pattern else lesson["meaning"]}
            | {"автор": lesson["author"], "когда": lesson["at"]}
            for lesson in self._learnt.lessons
            for pattern in [self._learnt.patterns.get(lesson["id"])]
        ]

    def unteach(self, number: int) -> Reply:
        with self._database.store.locked():
            text = next((lesson["фраза"] for lesson in self.lessons() if lesson["номер"] == number), None)
            if text is None:
                return Reply("refused", words.NO_LESSON.format(number=number))
            stored.remove_lesson(self._learnt.link, number)
        return Reply("done", words.REMOVED.format(number=number, text=text))
