"""The training frames as hassil's templates. Names are wildcards; amounts and dates are the corpus's own phrases."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product
from random import Random

from benchmarks.peers.workers.serving import Json
from graphdb.russian.inflection import inflect
from graphdb.russian.numbers import is_number, unit_of
from graphdb.russian.words import fold
from parser.frames import Choice, Frame, Slot, content_lines, parse_frame
from parser.russian.corpus.intents import intents
from parser.russian.corpus.mentions import verb_form
from parser.russian.corpus.wordlists import FOLDER, rows, verbs

Constants = frozenset[tuple[str, str]]
Variants = dict[Constants, str]
"""hassil sets constants for a whole template, so a frame has one template for each set that it can give."""

_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_PREPOSITIONS = {"at": "(в|во|на)", "to": "(в|во|на)", "from": "(из|изо|с|со)", "of": "[от|для]"}
_PHRASES = ("due", "shift", "repeat", "expiry", "when", "period", "span", "price", "phone", "hours", "day")
_AMOUNTS = ("n", "minimum", "size", "number")
_AS_VALUE = ("phone", "address", "email", "code", "hours", "day")
_ROLES = {"one": "item", "of": "thing", **dict.fromkeys(_AS_VALUE, "value")}


@cache
def plain(text: str) -> str:
    """Templates and sentences are both read so: no marks, every number as 9 and every unit as «шт»."""
    text = re.sub(r"[\W_]+", " ", re.sub(r"\d+", "9", text.casefold().replace("ё", "е")))
    return re.sub(r"\w\w+", lambda word: "9" if is_number(word[0]) else "шт" if unit_of(word[0]) else word[0], text)


def _either(options: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(options))
    if len(distinct) == 1:
        return distinct[0]
    return f"({'|'.join(distinct)})" if all(distinct) else f"[{'|'.join(filter(None, distinct))}]"


def _joined(parts: Iterable[Variants], separator: str = "") -> list[tuple[Constants, str]]:
    return [
        (frozenset().union(*(constants for constants, _ in chosen)), separator.join(text for _, text in chosen))
        for chosen in product(*(part.items() for part in parts))
    ]


def _grouped(options: Iterable[tuple[Constants, str]]) -> Variants:
    groups = defaultdict(list)
    for constants, text in options:
        groups[constants].append(re.sub("9+", "9", text))
    return {constants: _either(texts) for constants, texts in groups.items()}


class Grammar:
    """Writes templates, and gathers the lists and rules that they refer to."""

    def __init__(self) -> None:
        self._lists: Json = {"any": {"wildcard": True}, "amount": {"values": [{"in": "(9 [9] [9] [шт]|шт [9])"}]}}
        self._names: dict[tuple[str, ...], str] = {}
        self._rules: dict[str, str] = {}
        self._variants = cache(self._variants_of)
        self._phrases: dict[str, Choice] = {}
        for _, line in content_lines(FOLDER / "words" / "phrases.txt"):
            name, source = line.split(" = ", 1)
            self._phrases[name] = parse_frame(re.sub(r"\{(x_)?\d+_\d+\}", "(9)", source), self._phrases)

    def intents(self, frames: Iterable[Frame]) -> Json:
        """What hassil reads from its YAML files."""
        blocks: dict[str, dict[Constants, list[str]]] = defaultdict(lambda: defaultdict(list))
        for frame in frames:
            for constants, template in self._variants(frame.body).items():
                if words := template.split():
                    blocks[frame.intent][constants].append(" ".join(words))
        table = {}
        for name, groups in blocks.items():
            context = {"previous": intents()[name].contexts} if intents()[name].contexts else {}
            data = [
                {"sentences": templates, "slots": dict(constants), "requires_context": context}
                for constants, templates in groups.items()
            ]
            table[name] = {"data": data}
        return {"language": "ru", "intents": table, "lists": self._lists, "expansion_rules": self._rules} | {
            "skip_words": self._fillers()
        }

    def _fillers(self) -> list[str]:
        rng = Random(0)
        drawn = ("".join(map(str, self._phrases[name].expand(rng))) for name in ["$opener", "$closer"] * 500)
        return sorted({fold(plain(text)) for text in [*drawn, *(row[0] for row in rows("remarks"))]} - {""})

    def _variants_of(self, element: str | Slot | Choice) -> Variants:
        if isinstance(element, str):
            return {frozenset(): plain(element)}
        if isinstance(element, Choice):
            options = []
            for option in element.options:
                parts = [_grouped(_joined(map(self._variants, part))) for part in option]
                options += [(key, f"({text})" if len(parts) > 1 else text) for key, text in _joined(parts, ";")]
            return _grouped(options)
        if element.mark == "@":  # a second statement, which one intent cannot say
            return {}
        if element.mark == "!":
            return {frozenset([(element.role, element.text)]): ""}
        return {frozenset(): self._verbs(element) if element.mark else self._slot(element)}

    def _verbs(self, slot: Slot) -> str:
        name, rng = f"{slot.name}_{slot.form}", Random(0)
        if name not in self._rules:
            forms = (verb_form(rng, verb, slot.form) for verb in verbs(slot.name, "train") for _ in range(30))
            self._rules[name] = _either(plain(form) for form in forms if form)
        return f"<{name}>"

    def _listed(self, values: Iterable[str], role: str) -> str:
        key = tuple(dict.fromkeys(values))
        # A list's name has no 9, which would be taken for a number.
        name = self._names.setdefault(key, f"list{len(self._names):o}")
        self._lists[name] = {"values": [{"in": value} for value in key]}
        return f"{{{name}:{role}}}"

    def _slot(self, slot: Slot) -> str:
        name, role = slot.name.rstrip("2"), _ROLES.get(slot.role, slot.role)
        wildcard = f"{{any:{role}}}"
        if slot.text:
            return self._listed(map(plain, slot.text.split("|")), role)
        if name in ("goods", "count"):
            amount, item = ("{amount:_}", wildcard) if role == "_" else ("{amount:n}", "{any:item}")
            return f"{amount} {item}" if name == "count" else f"([{amount} ]{item}|{item} {amount})"
        if name in _AMOUNTS:
            return f"{{amount:{role}}}"
        if name in (*_PHRASES, "total"):
            macro = "$price" if name == "total" else f"${name}"
            phrase = self._phrases.get(f"{macro}_{slot.form}", self._phrases[macro])
            return self._listed((self._variants(Choice((each,)))[frozenset()] for each in phrase.options), role)
        if name == "reason":
            return self._listed((plain(row[0]) for row in rows("reasons")), role)
        if name in ("task", "parent") and slot.form in ("", "nom", "gen", "dat", "acc", "ins", "loc"):
            words = _either(inflect(word, case) for word in ("задача", "задание", "дело") for case in _CASES)
            return f"([{words} [про|насчет|по|о|с|на|номер] ]{wildcard}|ее|она|ней|нее|эту задачу)"
        return f"{_PREPOSITIONS[name]} {wildcard}" if name in _PREPOSITIONS else wildcard
