"""GeoQuery's facts in a Zavhoz graph, and its λ-expressions answered by the product's compiler and interpreter."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchmarks.experiments.geobase_facts import as_recorded, city, constant, fact_rows, river
from benchmarks.experiments.geobase_terms import Notation
from graphdb.database import Database
from graphdb.errors import ZavhozError
from graphdb.program import Program
from graphdb.syntax import parse
from parser.masp.compiler import NoQuestion, Uncompilable, compile_term
from parser.masp.terms import Term, read

Answer = frozenset[str | float]
Row = Mapping[str, Any]

_ITEM = re.compile(r"(\w+)id\(('[^']*'|[^,()]*)(?:,(\w+))?\)|(-?[0-9][0-9.e+-]*)")
_SORTS = {"state": "s", "place": "p", "country": "co", "lake": "l"}


def _item(value: object) -> str | float:
    """A density is stored with six decimals and recorded with more."""
    return round(float(text), 3) if re.fullmatch(r"-?[0-9][0-9.e+-]*", text := str(value)) else text


def _recorded_item(sort: str, name: str, state: str, number: str) -> str | float:
    name = name.strip("'")
    if number:
        return _item(number)
    return city(name, state) if sort == "city" else river(name) if sort == "river" else constant(name, _SORTS[sort])


class Geobase:
    def __init__(self, folder: Path, published: bool = False) -> None:
        """With `published`, the facts are just the file's, without the typo that the recorded answers rest on."""
        records = map(json.loads, (folder / "geobase.jsonl").read_text("utf-8").splitlines())
        rows = fact_rows(records if published else map(as_recorded, records))
        self._database = Database("sqlite://", user="geoquery")
        self._database.load("facts", rows)
        self._notation = Notation({str(row[end]) for row in rows for end in ("объект", "значение")})
        self._answers: dict[Term, Answer | None] = {}

    def program(self, term: Term) -> Program:
        """As a user could type it: it has been printed and read back. Raises Uncompilable."""
        return parse(str(compile_term(self._notation.of(term), nested=True)))

    def answer(self, term: Term) -> Answer | None:
        """Things by their constants, and numbers. None if the expression cannot be compiled or run."""
        if term not in self._answers:
            try:
                self._answers[term] = self._run(self.program(term))
            except (Uncompilable, NoQuestion, ZavhozError, RecursionError):
                self._answers[term] = None
        return self._answers[term]

    def _run(self, program: Program) -> Answer:
        value = self._database.plan(program).results[-1].value
        values = value if isinstance(value, list) else [] if value is None else [value]
        return frozenset(_item(item["имя"] if isinstance(item, dict) else item) for item in values)

    def recorded(self, row: Row) -> Answer | None:
        """A row's Prolog result list. None if the row has none."""
        text = row["answer"]
        return None if text is None else frozenset(_recorded_item(*item) for item in _ITEM.findall(text))

    def misses(self, rows: Iterable[Row]) -> list[Row]:
        """The rows whose reference expression does not give the answer that they record."""
        answered = [row for row in rows if row["answer"] is not None]
        return [row for row in answered if self.answer(read(row["lambda"])) != self.recorded(row)]

    def check(self, rows: Iterable[Row]) -> float:
        """Of the rows with a recorded answer, the percentage whose reference expression gives it."""
        answered = [row for row in rows if row["answer"] is not None]
        return 100 * (1 - len(self.misses(answered)) / len(answered)) if answered else 0.0
