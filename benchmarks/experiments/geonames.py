"""GeoQuery's names. As in the product, they are marked in the question, copied by the parser, and then linked.

A name becomes `name0`, marked with each kind that it may be. The parser chooses the kind: `(r name0)` is a river.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.experiments.notation import substituted
from benchmarks.experiments.variants import stemmed
from benchmarks.public_data import rows
from graphdb.foreign.text import ENGLISH, tokenize
from parser.masp.examples import Question
from parser.masp.features import LANGUAGES, MARKS, Marks
from parser.masp.terms import Apply, Term, subterms

_KINDS = {"StateName": "s", "StateAbbrev": "s", "CityName": "c", "RiverName": "r", "PlaceName": "p"}
_PLACEHOLDER = re.compile(r"name\d")
Name = dict[str, str]
"""For each kind that a phrase may be, the name in the geobase."""


@dataclass(frozen=True)
class Asked:
    language: str
    text: str
    """With placeholders."""
    names: Sequence[Name]

    def question(self, term: Term | None = None) -> Question:
        text = stemmed(self.text) if self.language == ENGLISH else self.text
        return Question(self.language, text, term, self._marks([token.text for token in tokenize(text)]))

    def _marks(self, words: list[str]) -> Marks:
        kinds = (self.names[int(word[-1])] if _PLACEHOLDER.fullmatch(word) else {} for word in words)
        return [[float(kind in name) for kind in "scrp".ljust(MARKS)] for name in kinds]


class Names:
    def __init__(self, folder: Path) -> None:
        facts = rows(folder / "geobase.jsonl")
        self._codes = {fact["name"]: fact["abbreviation"] for fact in facts if fact["relation"] == "state"}
        self._cities: dict[str, list[str]] = defaultdict(list)
        """The codes of the states that have a city of this name, the largest city first."""
        for city in sorted((fact for fact in facts if fact["relation"] == "city"), key=lambda c: -c["population"]):
            self._cities[city["name"]].append(city["state_abbreviation"])
        for state in (fact for fact in facts if fact["relation"] == "state"):
            self._cities[state["capital"]].append(state["abbreviation"])
        states = {code: name for name, code in self._codes.items()}
        self._phrases: dict[str, dict[str, Name]] = {language: defaultdict(dict) for language in LANGUAGES}
        lines = (folder / "noun_phrases.tsv").read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t"):
            if row["lang"] in LANGUAGES and row["type"] in _KINDS:
                self._phrases[row["lang"]][row["phrase"]][_KINDS[row["type"]]] = states.get(row["value"], row["value"])

    def found(self, language: str, text: str) -> Asked:
        """The longest phrases of whole words."""
        phrases, names = self._phrases[language], []

        def hidden(match: re.Match[str]) -> str:
            names.append(phrases[match[0]])
            return f"name{len(names) - 1}"

        choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        return Asked(language, re.sub(rf"(?<!\S)(?:{choices})(?!\S)", hidden, text).rstrip(" ?."), names)

    def _constants(self, asked: Asked) -> dict[Term, Term]:
        """What each way of copying a name stands for. A city is in the state that the question names, if any."""
        constants: dict[Term, Term] = {}
        for at, name in enumerate(asked.names):
            spelt = dict.fromkeys("n", next(iter(name.values()))) | name
            if "r" in name:
                spelt["r"] += " river"
            if "p" in name:
                spelt |= {"m": name["p"], "lo": name["p"]}
            if "c" in name:
                named = [self._codes[other["s"]] for other in asked.names if "s" in other and other is not name]
                spelt["c"] = " ".join([name["c"], *[*named, *self._cities[name["c"]]][:1]])
            constants |= {
                Apply(kind, (f"name{at}",)): f"{text.replace(' ', '_')}:{kind}" for kind, text in spelt.items()
            }
        return constants

    def hidden(self, term: Term, asked: Asked) -> Term:
        """A constant that the question does not name stays as it is."""
        return substituted(term, {constant: copy for copy, constant in reversed(self._constants(asked).items())})

    def linked(self, term: Term, asked: Asked) -> Term | None:
        """None if it takes a name for a kind that the name cannot be."""
        whole = substituted(term, self._constants(asked))
        return None if any(_PLACEHOLDER.fullmatch(part) for part in subterms(whole) if isinstance(part, str)) else whole
