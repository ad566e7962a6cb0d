"""A corpus with stand-ins for its names, titles and fact values, so that it can be shared."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from dialogs.learning.meanings import is_remark, program_of
from graphdb.foreign import english
from graphdb.foreign.text import RUSSIAN
from graphdb.program import Program
from graphdb.russian import lexicon
from graphdb.russian.numbers import among
from graphdb.russian.words import Token, fold, is_russian, parses
from parser.alignment import NAMES, TEXT, align, excerpt, filled, open_values, tokens
from parser.masp import terms
from parser.masp.terms import Apply, Term, Text
from parser.rows import Row

_STAND_INS = {
    "Name": "Иван Борис Глеб Мария Вера Нина",
    "VERB": "проверить собрать отправить заказать подготовить",
    "ADJF": "синий круглый новый лёгкий широкий",
    "NOUN": "кабель маркер фильтр ящик бланк диск чехол датчик лампа ручка щётка рамка папка кружка линейка ведро",
}
_SORTS = {"INFN": "VERB", "PRTS": "VERB", "PRTF": "ADJF", "ADJS": "ADJF"}
_PROPER = {"Name", "Surn", "Patr", "Orgn", "Geox", "Trad"}
_PLAIN_ENGLISH = frozenset(["i", *english.CUES, *english.OPENERS, *english.FUNCTION_WORDS])
_CHARACTERS = "甲乙丙丁戊己庚辛壬癸"


class _Disguise:
    """A stand-in has the shape and the grammatical form of its word, and is drawn with no regard to its letters."""

    def __init__(self) -> None:
        self._rng = Random(0)

    def word(self, word: str) -> str:
        if fold(word) in lexicon.FUNCTION_WORDS or among(fold(word), lexicon.SPEAKER):
            return word
        if not is_russian(word):
            return "".join(map(self.character, word))
        tag = parses(word)[0].tag
        sort = "Name" if {"Name", "Surn", "Patr"} & tag.grammemes else _SORTS.get(str(tag.POS), str(tag.POS))
        choices = [one for one in _STAND_INS.get(sort, _STAND_INS["NOUN"]).split() if fold(one)[:4] != fold(word)[:4]]
        reading = parses(self._rng.choice(choices))[0]
        wanted = {tag.case, tag.number, tag.tense, tag.mood, tag.gender if sort in ("VERB", "ADJF") else None} - {None}
        stand_in = str((reading.inflect(wanted) or reading).word)
        return stand_in.capitalize() if word[0].isupper() else stand_in

    def character(self, character: str) -> str:
        if not character.isalnum():
            return character
        if character.isdigit():
            return self._rng.choice("123456789")
        return self._rng.choice(ascii_lowercase if character < "\u3400" else _CHARACTERS)

    def text(self, text: str, words: Sequence[Token], secret: Iterable[int]) -> str:
        for position in sorted(set(secret), reverse=True):
            word = words[position]
            text = text[: word.start] + self.word(word.text) + text[word.end :]
        return text


def _looks_private(word: str, first: bool) -> bool:
    """For the words that no value of the program covers: a name, a code or a number."""
    if not is_russian(word):
        return word[0].isalnum()
    tag = parses(word)[0].tag
    return (word[0].isupper() and (not first or tag.POS == "NOUN")) or bool(_PROPER & tag.grammemes)


def _russian(row: Row, program: Program, disguise: _Disguise) -> Row | None:
    words, spans, calls = tokens(row.text, RUSSIAN), align(row.text, program), list(program.calls())
    found = {spot for span in spans for spot in span.spots}
    if any(spot not in found and value != "0" for spot, value, _ in open_values(program)):
        return None
    has_facts = any(call.name == "About" or "свойство" in dict(call.pairs) for call in calls)
    covered = {at for span in spans for at in span.words}
    secret = [at for span in spans if has_facts or span.kind in (*NAMES, TEXT) for at in span.words]
    setting = row.setting or {"marks": [], "properties": []}
    stored = {at for at, name, _ in setting["marks"] if name != "property"}
    secret += [
        at for at, word in enumerate(words) if at not in covered and (at in stored or _looks_private(word.text, not at))
    ]
    text = disguise.text(row.text, words, secret)
    if len(changed := tokens(text, RUSSIAN)) != len(words):
        return None
    meaning = filled(program, {spot: excerpt(text, changed, span.words) for span in spans for spot in span.spots})
    used = [entry for entry in setting["properties"] if any(entry[0] in call.values for call in calls)]
    return replace(row, text=text, meaning=str(meaning), setting=setting | {"properties": used})


def _foreign(row: Row, disguise: _Disguise) -> Row | None:
    term, words, text = terms.read(row.meaning), tokens(row.text, row.language), row.text
    values = {
        part.value: re.search(re.escape(part.value), text, re.I)
        for part in terms.subterms(term)
        if isinstance(part, Text)
    }
    places = {value: found.span() for value, found in values.items() if found}
    if len(places) < len(values):
        return None
    secret = [
        at
        for at, word in enumerate(words)
        if any(start < word.end and word.start < end for start, end in places.values())
    ]
    secret += [at for at, shares in enumerate(row.setting or ()) if any(shares)]
    secret += [
        at
        for at, word in enumerate(words)
        if word.text[0].isdigit() or (word.text[0].isupper() and word.text.lower() not in _PLAIN_ENGLISH)
    ]
    # Character for character, so that the values stay where they were.
    hidden = {at for position in secret for at in range(words[position].start, words[position].end)}
    text = "".join(disguise.character(char) if at in hidden else char for at, char in enumerate(text))

    def renamed(part: Term) -> Term:
        if isinstance(part, Apply):
            return Apply(part.head, tuple(map(renamed, part.arguments)))
        return Text(text[slice(*places[part.value])]) if isinstance(part, Text) else part

    return replace(row, text=text, meaning=terms.write(renamed(term)))


def disguised(rows: Iterable[Row]) -> Iterator[Row]:
    """Small talk is left out, since anything in it may be private, and so is a row with a value that its text lacks."""
    disguise = _Disguise()
    for row in rows:
        program = program_of(row.meaning)
        if program and not is_remark(program):
            changed = _russian(row, program, disguise) if row.language == RUSSIAN else _foreign(row, disguise)
            yield from [changed] if changed else []
