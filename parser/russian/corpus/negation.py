"""Minimal pairs: a command or a report, turned into one that asks for nothing."""

import re
from random import Random

from graphdb.russian.words import Parse, parses
from parser.russian.corpus.mentions import verb_form
from parser.russian.corpus.slots import Piece
from parser.russian.corpus.wordlists import phrase


def _negated(rng: Random, word: str, verb: Parse) -> str | None:
    infinitive = str(verb.normal_form)
    if verb.tag.mood == "impr" or verb.tag.POS == "INFN":
        return f"{phrase('do_not', rng)} {word}" if rng.random() < 0.6 else f"{phrase('no_need', rng)} {infinitive}"
    if verb.tag.tense != "past":
        return None
    luck = rng.random()
    if luck < 0.55:
        return f"{phrase('did_not', rng)} {word}"
    return verb_form(rng, infinitive, "fut") if luck < 0.75 else f"{phrase('means_to', rng)} {infinitive}"


def negate(rng: Random, pieces: list[Piece]) -> bool:
    """Change the pieces in place, if the sentence hangs on one verb, and say whether it did."""
    # The verb of a new task's title, or of a value, is not the sentence's own.
    own = [piece for piece in pieces if piece.role in ("", "task")]
    words = [(piece, word) for piece in own for word in re.finditer(r"[А-Яа-яё]+", piece.text)]
    verbs = [
        (piece, word, reading)
        for piece, word in words
        if (reading := parses(word[0])[0]).tag.POS in ("VERB", "INFN", "PRTS", "PRED")
        and (not piece.role or reading.tag.POS != "INFN")
    ]
    if len(verbs) != 1 or len(words) > 6 or any(word[0] in ("не", "ни", "больше") for _, word in words):
        return False
    piece, word, reading = verbs[0]
    # «Не забудь» and «не напоминай» have meanings of their own.
    if reading.tag.POS not in ("VERB", "INFN") or reading.normal_form in ("забыть", "остаться", "оставаться", "быть"):
        return False
    if any(other.role == "title" for other in pieces) and reading.tag.mood != "impr":
        return False
    if (changed := _negated(rng, word[0], reading)) is None:
        return False
    piece.text = piece.text[: word.start()] + changed + piece.text[word.end() :]
    return True
