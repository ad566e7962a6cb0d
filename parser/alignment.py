"""Finding in a sentence the words that a program's values came from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from graphdb.foreign import text as foreign
from graphdb.graph import person_words
from graphdb.language import GOODS, PERSON, PLACE, PROJECT, STOREROOM, TASK, THING, Slot
from graphdb.names import shared_words
from graphdb.program import Call, Program
from graphdb.russian import words as russian
from graphdb.russian.lexicon import FUNCTION_WORDS
from graphdb.russian.numbers import parse_amount
from graphdb.russian.words import Token, fold

AMOUNT, MONEY, DATE, TEXT = "amount", "money", "date", "text"
NAMES = (GOODS, PLACE, PERSON, PROJECT, TASK, THING)
_KINDS = {
    **dict.fromkeys(("количество", "в_упаковке", "минимум", "номер"), AMOUNT),
    **dict.fromkeys(("цена", "сумма"), MONEY),
    **dict.fromkeys(("когда", "срок", "годен_до"), DATE),
    **dict.fromkeys(("место", "куда", "внутри"), PLACE),
    **dict.fromkeys(("кому", "кто", "от", "исполнитель"), PERSON),
    "проект": PROJECT,
    "родитель": TASK,
}
_NAMED_BY_CALL = {"About": THING, "MatchOne": THING, "Match": THING, "Tasks": TEXT, "Create": TEXT, "Synonym": THING}

Spot = tuple[int, str]
"""The number of a call in the program, and a key of it."""


@dataclass(frozen=True, slots=True)
class Span:
    """A run of words, the arguments that it fills, and what sort of value it is."""

    words: range
    spots: tuple[Spot, ...]
    kind: str


def tokens(text: str, language: str) -> list[Token]:
    return russian.tokenize(text) if language == foreign.RUSSIAN else foreign.tokenize(text)


def column(call: Call, key: str) -> str:
    """In Set("срок", …) the value's key is «срок»."""
    return call.arguments.get("свойство", key) if key == "значение" else key


def _kind(call: Call, key: str) -> str:
    if key != "имя":
        return _KINDS.get(column(call, key), TEXT)
    declared = call.arguments.get("type") if call.name != "Create" else None
    return PLACE if declared == STOREROOM else declared or _NAMED_BY_CALL.get(call.name, GOODS)


def open_values(program: Program) -> Iterator[tuple[Spot, str, str]]:
    """Each value that is no constant of the language, with its kind."""
    for number, call in enumerate(program.calls()):
        for key, value in call.arguments.items():
            slot = call.function.keys.get(key) or call.function.values.get(key) or Slot()
            if isinstance(value, str) and slot.open and key != "свойство" and (value not in slot.words or value == "0"):
                yield (number, key), value, _kind(call, key)


def _says(kind: str, value: str) -> Callable[[str], bool]:
    """Whether typed words are this value in another form: «три» for 3, «лампы» for «лампа»."""
    if kind in (AMOUNT, MONEY):
        wanted = parse_amount(value)
        return lambda typed: wanted is not None and parse_amount(typed) == wanted
    name = person_words(value)

    def same_name(typed: str) -> bool:
        said = person_words(typed)
        return len(said) == shared_words(said, name) == (len(said) if kind in (PERSON, TASK) else len(name)) > 0

    return same_name if kind in NAMES else lambda _: False


def _occurrences(text: str, words: Sequence[Token], value: str, kind: str, language: str) -> list[range]:
    wanted, typed = [fold(word.text) for word in tokens(value, language)], [fold(word.text) for word in words]

    def runs(size: int) -> list[range]:
        return [range(at, at + size) for at in range(len(words) - size + 1)]

    if exact := [run for run in runs(len(wanted)) if wanted and typed[run.start : run.stop] == wanted]:
        return exact
    says, edge = _says(kind, value), [word[0].isalnum() and word not in FUNCTION_WORDS for word in typed]
    for size in range(min(len(wanted), 8) + 2 * (kind in (AMOUNT, MONEY)), 0, -1):
        edged = [run for run in runs(size) if edge[run[0]] and edge[run[-1]]]
        if found := [run for run in edged if says(text[words[run[0]].start : words[run[-1]].end])]:
            return found
    return []


def align(text: str, program: Program, language: str = foreign.RUSSIAN) -> list[Span]:
    """In the sentence's order. A value that the sentence lacks, or that could be either of two runs, has no span."""
    words, uses = tokens(text, language), defaultdict[str, list[tuple[Spot, str]]](list)
    for spot, value, kind in open_values(program):
        uses[value].append((spot, kind))
    spans: list[Span] = []
    # Longer values choose first, so that the 5 of «полка 5» is not mistaken for the amount.
    for value in sorted(uses, key=len, reverse=True):
        spots, kinds = zip(*uses[value], strict=True)
        taken = {position for span in spans for position in span.words}
        found = [run for run in _occurrences(text, words, value, kinds[0], language) if taken.isdisjoint(run)]
        if len(set(kinds)) == 1 and len(found) == 1:
            spans.append(Span(found[0], spots, kinds[0]))
        elif len(set(kinds)) == 1 and len(found) == len(spots):
            spans += [Span(run, (spot,), kinds[0]) for run, spot in zip(found, spots, strict=True)]
    return sorted(spans, key=lambda span: span.words.start)


def filled(program: Program, values: dict[Spot, str]) -> Program:
    calls = iter(
        Call.of(call.function, {key: values.get((number, key), value) for key, value in call.arguments.items()})
        for number, call in enumerate(program.calls())
    )
    return Program(tuple(tuple(next(calls) for _ in statement) for statement in program.statements))


def as_typed(text: str, program: Program, language: str = foreign.RUSSIAN) -> Program:
    """The program with its values in the sentence's own words, which is how a parser writes them."""
    words = tokens(text, language)
    spans = align(text, program, language)
    return filled(program, {spot: excerpt(text, words, span.words) for span in spans for spot in span.spots})


def excerpt(text: str, words: Sequence[Token], run: range) -> str:
    return text[words[run[0]].start : words[run[-1]].end]
