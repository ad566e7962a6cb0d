"""The ways in which people refer to stored things: in part, in another order, by a short name or another form."""

from functools import lru_cache
from random import Random

from graphdb.russian.inflection import inflect, inflect_person
from graphdb.russian.lexicon import FUNCTION_WORDS
from graphdb.russian.words import parses
from parser.russian.corpus.amounts import Goods
from parser.russian.corpus.wordlists import phrase
from parser.russian.corpus.world import Person, Place, Task

Words = list[tuple[str, str]]
"""Pieces of a sentence, each with "=" if the program copies it and "" if not."""

_PERSONS = [{person, number} for person in ("1per", "3per", "3per") for number in ("sing", "plur")]
_PAST = [{"past", "masc"}, {"past", "femn"}, {"past", "plur"}]
_VERB_FORMS: dict[str, list[set[str]]] = {
    "imp": [{"impr", "excl", "sing"}] * 4 + [{"impr", "excl", "plur"}],
    "past": [*_PAST, {"past", "plur"}],
    "pastpl": [{"past", "plur"}],
    "fut": _PERSONS,
    "pres": _PERSONS,
    "third": [{"3per", "sing"}],
    "done": [{"PRTS", "past", grammeme} for grammeme in ("neut", "plur", "masc", "femn")],
}
_PRONOUNS = {"nomn": "она", "gent": "неё", "datv": "ней", "accs": "её", "ablt": "ней", "loct": "ней"}
_ABOUT_CASES = {"про": "accs", "насчёт": "gent", "по": "datv", "о": "loct", "с": "ablt", "на": "accs"}


@lru_cache(maxsize=20_000)
def _conjugated(verb: str, grammemes: frozenset[str], aspect: str | None) -> str | None:
    reading = next(
        (parse for parse in parses(verb) if parse.tag.POS == "INFN" and aspect in (None, parse.tag.aspect)), None
    )
    form = reading and reading.inflect(grammemes)
    return str(form.word) if form else None


def verb_form(rng: Random, verb: str, form: str) -> str | None:
    """None if the verb has no such form."""
    if form == "inf":
        return verb
    grammemes = rng.choice(_VERB_FORMS[form])
    if form == "past" and verb.endswith(("ся", "ти")) and rng.random() < 0.25:
        grammemes = {"past", "neut"}
    return _conjugated(verb, frozenset(grammemes), {"fut": "perf", "pres": "impf"}.get(form))


def _is_adjective(word: str) -> bool:
    return parses(word)[0].tag.POS in ("ADJF", "PRTF")


def goods_mention(rng: Random, goods: Goods) -> Goods:
    words, luck = goods.name.split(), rng.random()
    if len(words) > 1 and luck < 0.2:
        head = next((word for word in words if not _is_adjective(word)), words[0])
        words = [head, words[-1]] if luck < 0.05 and words[-1] != head else [head]
    elif len(words) > 1 and luck < 0.5 and _is_adjective(words[0]) != _is_adjective(words[1]):
        words[:2] = words[1::-1]
    return Goods(" ".join(words), goods.unit, goods.countable)


def place_mention(rng: Random, place: Place, direction: str) -> Words:
    """`direction` is at, to, from or a case."""
    words = place.name.split()
    name = words[-1] if len(words) == 2 and _is_adjective(words[0]) and rng.random() < 0.3 else place.name
    if direction not in ("at", "to", "from"):
        return [(inflect(name, direction), "=")]
    case = {"at": "loc2" if rng.random() < 0.8 else "loct", "to": "accs", "from": "gent"}[direction]
    preposition = place.preposition
    if direction == "from":
        preposition = "из" if preposition == "в" and rng.random() < 0.85 else "с"
    inflected = inflect(name, case)
    if preposition in "вс" and inflected[0] in (preposition, "з", "ш") and inflected[1:2] not in "аеиоуыэюя":
        preposition += "о"
    return [(preposition, ""), (inflected, "=")]


def person_mention(rng: Random, person: Person, case: str) -> str:
    short = rng.choice(person.shorts[:3] or (person.first,))
    names = [
        person.first,
        short,
        person.last or short,
        person.name,
        f"{short} {person.last}",
        f"{person.last} {person.first}",
    ]
    return inflect_person(rng.choices(names, [25, 42, 15, 12, 4, 2])[0].strip(), case)


def _shortened(rng: Random, words: list[str]) -> list[str]:
    if len(words) > 2 and rng.random() < 0.45:
        words = words[: rng.randrange(2, len(words))] if rng.random() < 0.8 else [words[0], words[-1]]
    while len(words) > 1 and words[-1] in FUNCTION_WORDS:
        words = words[:-1]
    return words


def conjugated_title(rng: Random, task: Task, form: str, whole: bool) -> str | None:
    """«починит кран», «кран починили», «кран починен»."""
    verb, *rest = task.title.split() if whole else _shortened(rng, task.title.split())
    if form == "done":
        tag = parses(task.key.split()[0])[0].tag
        agreement = "plur" if tag.number == "plur" else str(tag.gender or "neut")
        done = _conjugated(verb, frozenset({"PRTS", "past", agreement}), None)
        return done and (f"{task.key} {done}" if rng.random() < 0.85 else f"{done} {task.key}")
    source, wanted = {
        "did": (verb, "past"), "doing": (task.imperfective, "third" if rng.random() < 0.7 else "pres"),
        "will": (verb if rng.random() < 0.6 else task.imperfective, "third"), "fut": (verb, "third"),
        "inf": (verb if whole or rng.random() < 0.8 else task.imperfective, "inf"),
    }.get(form, (verb, form))  # fmt: skip
    inflected = verb_form(rng, source, wanted)
    turned = rng.random() < (0.06 if whole else 0.4 if form == "did" else 0.12)
    return inflected and " ".join([*rest, inflected] if turned else [inflected, *rest])


def _quoted(rng: Random, text: str) -> Words:
    opening, closing = rng.choices([("", ""), ("«", "»"), ('"', '"')], [85, 9, 6])[0]
    return [(opening, ""), (text, "="), (closing, "")]


def task_mention(rng: Random, task: Task, case: str, may_be_pronoun: bool) -> Words:
    """A whole noun phrase. With no copied piece it is a pronoun."""
    word = inflect(
        rng.choices(["задача", "задание", "дело", "таска", "напоминание", "пункт"], [80, 6, 4, 4, 4, 2])[0], case
    )
    title = " ".join(_shortened(rng, task.title.split()))
    way = rng.choices(
        ["titled", "about", "noun", "key", "bare", "named", "number", "position", "pronoun"],
        [24, 17, 20, 9, 9 if case in ("nomn", "accs") else 3, 4, 6, 5 * may_be_pronoun, 8 * may_be_pronoun],
    )[0]
    if way == "titled":
        return [(word, ""), *_quoted(rng, title)]
    if way == "about":
        preposition = phrase("task_about", rng)
        topic = inflect(rng.choice([task.key, task.noun]), _ABOUT_CASES[preposition])
        return [(f"{word} {preposition}", ""), (topic, "=")]
    if way == "named":
        return [(word, ""), *_quoted(rng, rng.choice([task.noun, task.key]))]
    if way == "number":
        return [(f"{word} {phrase('task_label', rng)}", ""), (str(rng.randint(1, 40)), "=")]
    if way == "position":
        position = phrase("position", rng)
        form = parses(position)[0].inflect({case}) if position.isalpha() else None
        return [(form.word if form else position, "="), (rng.choice(["", "", word, "из списка"]), "")]
    if way == "pronoun":
        return [(_PRONOUNS[case] if rng.random() < 0.7 else inflect("эта задача", case), "")]
    return _quoted(rng, title) if way == "bare" else [(inflect(task.noun if way == "noun" else task.key, case), "=")]
