"""What a database has learnt, as a turn needs it: patterns and parsers, kept in step with what teammates teach."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dialogs.learning.meanings import program_of
from graphdb import learnt as stored
from graphdb.database import Database
from graphdb.errors import ZavhozError
from graphdb.foreign.text import simplified
from graphdb.program import Program
from parser.patterns import SURE, Pattern, matches
from parser.russian import runtime

if TYPE_CHECKING:
    from parser.masp.runtime import Parser as Masp

RUSSIAN_PARSER, MASP = PARSERS = ("russian", "masp")


@dataclass(frozen=True, slots=True)
class Recalled:
    number: int
    program: Program
    sure: bool


class Learnt:
    def __init__(self, database: Database, model: Path = runtime.SHIPPED) -> None:
        self._database, self.link, self.model = database, database.store.link, model
        self._stamp = ""
        self.lessons: list[dict[str, Any]] = []
        self.patterns: dict[int, Pattern] = {}
        """By the lesson's number. A lesson that this version of the language cannot read has none."""
        self._parsers: dict[str, tuple[object, Any]] = {}
        self._checked: set[str] = set()
        self.set_aside = False
        """Whether a team's model was found not to fit, and the person has yet to be told."""

    def refresh(self) -> None:
        if (stamp := stored.stamp(self.link)) == self._stamp:
            return
        self.lessons = stored.all_lessons(self.link)
        self.patterns = {
            lesson["id"]: Pattern.of(lesson["text"], program, lesson["language"])
            for lesson in self.lessons
            if (program := program_of(lesson["meaning"]))
        }
        self._stamp, self._checked = stamp, set()

    def recall(self, line: str, language: str) -> Recalled | None:
        if not self.patterns:
            return None
        found = matches(self.patterns.values(), simplified(line), self._database.graph, language)
        if not found:
            return None
        best = found[0]
        rivals = [other for other in found if len(other.pattern.words) == len(best.pattern.words)]
        number = next(number for number, pattern in self.patterns.items() if pattern is best.pattern)
        agreed = all(other.program == best.program or other.fit < min(best.fit, SURE) for other in rivals)
        return Recalled(number, best.program, best.fit >= SURE and agreed)

    def russian(self) -> runtime.Parser:
        parser: runtime.Parser = self._parser(RUSSIAN_PARSER, runtime, self.model)
        return parser

    def masp(self) -> "Masp":
        from parser.masp import runtime as masp

        parser: Masp = self._parser(MASP, masp, masp.SHIPPED)
        return parser

    def _parser(self, kind: str, module: Any, folder: Path) -> Any:
        """The team's own if it has one that fits, else the folder's."""
        if not self._stamp:
            return module.load(folder)
        if kind not in self._checked:
            current = stored.model_stamp(self.link, kind)
            if kind not in self._parsers or self._parsers[kind][0] != current:
                self._parsers[kind] = current, self._own(kind, module, folder)
            self._checked.add(kind)
        return self._parsers[kind][1] or module.load(folder)

    def _own(self, kind: str, module: Any, folder: Path) -> Any:
        files = stored.model_files(self.link, kind)
        try:
            return files and module.Parser(folder, files)
        except ZavhozError:
            self.set_aside = True
            return None
