"""Choosing among the parser's programs by trying them on the graph, and deciding how far to trust the choice."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from graphdb.context import Context, Doubt
from graphdb.database import Database
from graphdb.errors import Question, Refusal, Stop
from graphdb.graph import Graph
from graphdb.language import OFF_TOPIC, ONE, PERSON, PLACE
from graphdb.program import Call, Program
from graphdb.russian.calendar_words import symbol
from graphdb.russian.lexicon import HEDGES
from graphdb.russian.numbers import is_number
from graphdb.russian.words import Token, fold, is_known, is_russian, parses
from graphdb.turn import Turn
from parser.russian.runtime import Parse, Parser

# Set on the development scenarios: see docs/parser.md.
ACT = 0.9
"""A change that is less likely than this is confirmed first."""
PROPOSE = 0.35
"""A change that is less likely than this is not even proposed."""
ANSWER = 0.2

# How much less likely a reading is for what its dry run showed.
_UNKNOWN_NAME = 0.1
_UNREADABLE_VALUE = 0.05
_IMPOSSIBLE = 0.5
_OUT_OF_CONTEXT = 0.01
_STRANGER = 0.3
_NEW_NAME = 0.7
_QUESTION = 0.6
_LOOSE_END = 0.03
_NOT_FOUND = ("unknown", "no_fact", "nothing_fits", "no_movement")
_CONTENT_WORDS = ("NOUN", "ADJF", "VERB", "INFN", "PRTS")
_OFF_TOPIC = Program(((Call("Nothing", (OFF_TOPIC,)),),))
_NO_CONTEXT = ("no_context", "nothing_to_fix", "unclear_followup", "no_subject")


@dataclass(slots=True)
class Reading:
    """A program, and what came of its dry run."""

    program: Program
    outcome: Turn | Stop
    confidence: float = 1.0
    doubts: list[Doubt] = field(default_factory=list)
    """The parser's own, beside those that the run raised."""


def attempt(database: Database, program: Program, context: Context) -> Reading:
    try:
        return Reading(program, database.plan(program, context))
    except (Refusal, Question) as stop:
        return Reading(program, stop)


def _fit(outcome: Turn | Stop) -> float:
    if isinstance(outcome, Turn):
        guessed = any(doubt.reason == "guessed" for doubt in outcome.doubts)
        return 1.0 if not outcome.strangers else _NEW_NAME if outcome.entries and not guessed else _STRANGER
    if outcome.reason in _NO_CONTEXT:
        return _OUT_OF_CONTEXT
    if outcome.reason.startswith("bad_"):
        return _UNREADABLE_VALUE
    return (
        _UNKNOWN_NAME if outcome.reason in _NOT_FOUND else _QUESTION if isinstance(outcome, Question) else _IMPOSSIBLE
    )


def effect(outcome: Turn | Stop) -> Hashable:
    """Readings with one effect are one reading, so that a toss-up between «выдача» and «списание» needs no question."""
    if isinstance(outcome, Stop):
        return outcome.reason
    if outcome.entries:
        return repr(
            [change.after or change.node.id for change in sorted(outcome.changes, key=lambda change: change.node.id)]
        )
    return tuple(_hashable(result.value) for result in outcome.results), outcome.program.changes


def _hashable(value: object) -> Hashable:
    if isinstance(value, list) and value and isinstance(value[0], dict):  # writing out a long table takes long
        return tuple(value[0]), tuple(map(tuple, map(dict.values, value)))
    return repr(value)


def _loose_ends(parser: Parser, words: Sequence[Token], copied: frozenset[int], program: Program) -> list[Doubt]:
    """The words that a change does not account for, where they may well alter its meaning."""
    hedges = () if all(call.name == "Create" for call in program.calls()) else HEDGES

    def matters(word: str) -> bool:
        if any(char.isdigit() for char in word) or fold(word) in hedges:
            return True
        if not is_russian(word) or parser.is_command_word(word):
            return False
        return bool(is_number(fold(word)) or symbol(fold(word))) or parses(word)[0].tag.POS in _CONTENT_WORDS

    left = [word.text for position, word in enumerate(words) if position not in copied]
    return [Doubt("unused_word", {"word": word}) for word in filter(matters, left)][:2]


def _place_swallows_amount(graph: Graph, program: Program) -> bool:
    """In «в гараж 2 лампы» the 2 is hardly part of the place, unless «гараж 2» is stored."""
    for source, *_, last in (statement for statement in program.statements if len(statement) > 1):
        if (
            last.function.changes
            and "количество" in last.function.keys
            and last.arguments.get("количество", ONE) == ONE
        ):
            places = filter(None, [source.arguments.get("место"), last.arguments.get("куда")])
            if any(place.split()[-1].isdigit() and not graph.names[PLACE].find(place).ids for place in places):
                return True
    return False


def _sounds_like_a_question(words: Sequence[Token], program: Program) -> bool:
    """A polite request may end in «?» too, but then it has an imperative or an infinitive."""
    tags = [parses(word.text)[0].tag for word in words]
    asks = words[-1].text == "?" and not any(tag.mood == "impr" or tag.POS == "INFN" for tag in tags)
    return (asks or "Ques" in tags[0]) and all(Program((statement,)).changes for statement in program.statements)


def _may_split_a_name(text: str, reading: Reading) -> bool:
    """In «6 фильтров Eheim», what follows the goods with no preposition may be their brand or their supplier."""
    said = [{key: value for call in chain for key, value in call.pairs} for chain in reading.program.statements]
    return any(f"{pairs.get('имя')} {pairs['от']}" in text for pairs in said if "от" in pairs)


def _jargon_as_person(graph: Graph, first: str, program: Program) -> bool:
    """In «шурх 2 стула» the word that nobody knows is more likely the command than who got the chairs."""
    parties = [value for call in program.calls() for key, value in call.pairs if key in ("кому", "кто", "от")]
    return first in parties and first.islower() and not is_known(first) and not graph.names[PERSON].find(first).ids


def ranked(tried: Sequence[tuple[float, Reading]], unseen: float) -> list[tuple[int, float]]:
    """Weigh a parser's readings by its probabilities and by their dry runs, and set the confidence of the best.

    Gives, for each effect, the position of its best reading and the parser's probability of them all, best first.
    """
    # Among changes, one that accounts for more of the words is the likelier.
    fewest = min((len(reading.doubts) for _, reading in tried if reading.program.changes), default=0)
    weights = [
        probability * _fit(reading.outcome) * (_LOOSE_END if len(reading.doubts) > fewest else 1)
        for probability, reading in tried
    ]
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for position, (_, reading) in enumerate(tried):
        groups[effect(reading.outcome) if len(tried) > 1 else None].append(position)
    # What the beam did not reach stays in the total, as if it fitted the graph moderately well.
    total = max(0.0, unseen) * _STRANGER + sum(weights)
    found = []
    for group in groups.values():
        best = max(group, key=weights.__getitem__)
        tried[best][1].confidence = sum(weights[position] for position in group) / total
        found.append((best, sum(tried[position][0] for position in group)))
    return sorted(found, key=lambda entry: -tried[entry[0]][1].confidence)


def understand(parser: Parser, database: Database, parse: Parse, context: Context) -> list[Reading]:
    """The sentence's readings, best first, each with a different effect."""
    text, tried = parse.sentence.source.text, []
    for hypothesis in parse.hypotheses:
        reading = attempt(database, hypothesis.output, context)
        if reading.program.changes:
            reading.doubts = _loose_ends(parser, parse.words, hypothesis.copied, reading.program)
        reading.doubts += [Doubt("unsure")] * _place_swallows_amount(database.graph, reading.program)
        tried.append((hypothesis.probability, reading))
    readings = []
    for position, probability in ranked(tried, 1 - sum(probability for probability, _ in tried)):
        reading = tried[position][1]
        if reading.program.changes:
            # The graph may choose among readings, but cannot make a change certain that the parser doubted.
            sure = min(reading.confidence, 2 * probability) >= ACT
            odd = _may_split_a_name(text, reading) or _jargon_as_person(
                database.graph, parse.words[0].text, reading.program
            )
            if not sure or odd or _sounds_like_a_question(parse.words, reading.program):
                reading.doubts.append(Doubt("unsure"))
        readings.append(reading)
    # A close second to «off topic» is worth a question.
    if len(readings) > 1 and readings[0].program == _OFF_TOPIC and readings[1].confidence >= PROPOSE:
        return readings[1:]
    return readings


def is_understood(reading: Reading) -> bool:
    if isinstance(reading.outcome, Stop) and reading.outcome.reason == "no_context":
        return False
    if reading.program == _OFF_TOPIC:
        return False
    return reading.confidence >= (PROPOSE if reading.program.changes else ANSWER)
