"""Pairs of frames to questions with their λ-expressions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from graphdb.foreign.text import CHINESE, ENGLISH, tokenize
from parser.frames import Choice, Frame, Slot, frames_of
from parser.masp.corpus.intents import FOLDER, filled, intents
from parser.masp.corpus.slots import Filler
from parser.masp.examples import Question
from parser.masp.features import MARKS
from parser.masp.terms import Term, Text

# Which of a word's marks each slot sets, when what it names is stored.
_MARK_OF = {
    "item": (0,), "place": (1,), "person": (2,), "who": (2,), "project": (3,), "section": (3,), "list": (3,),
    "task": (4,), "parent": (4,), "topic": (4,), "firm": (5,), "thing": (0, 2, 5, 5), "value": (2, 5),
}  # fmt: skip
_SILENT_ROLES = ("measure", "_")


@dataclass(slots=True)
class _Piece:
    text: str
    slot: Slot | None = None


def _said(elements: list[str | Slot]) -> set[str]:
    return {
        slot.role for slot in elements if isinstance(slot, Slot) and not slot.mark and slot.role not in _SILENT_ROLES
    }


def _agreeing(english: Choice, chinese: Choice, rng: Random) -> list[list[str | Slot]]:
    for _ in range(20):
        ours = list(english.expand(rng))
        for _ in range(15):
            if _said(theirs := list(chinese.expand(rng))) == _said(ours):
                return [ours, theirs]
    raise ValueError("the two sides fill different roles")


def _typo(word: re.Match[str], rng: Random) -> str:
    text, at = word[0], rng.randrange(1, len(word[0]) - 1)
    return text[:at] + rng.choice([text[at + 1 :], text[at] + text[at:], text[at + 1] + text[at] + text[at + 2 :]])


def _roughen(pieces: list[_Piece], rng: Random) -> None:
    lower, bare, typos = rng.random() < 0.5, rng.random() < 0.35, rng.choices([0, 0.2], [88, 12])[0]
    for piece in pieces:
        piece.text = piece.text.lower() if lower else piece.text
        if bare and piece.slot is None:
            piece.text = re.sub("[?？,，。.'’]", "", piece.text)
        piece.text = re.sub(
            "[A-Za-z]{4,}", lambda word: _typo(word, rng) if rng.random() < typos else word[0], piece.text
        )
    if not lower:
        pieces[0].text = pieces[0].text[:1].upper() + pieces[0].text[1:]


def _add_measure_words(pieces: list[_Piece], filler: Filler, rng: Random) -> None:
    """几 and 多少 may take one before any goods, whether or not the frame says so."""
    for piece, following in pairwise(pieces):
        if piece.text.endswith(("几", "多少")) and following.slot and following.slot.name == "item":
            piece.text += filler.fill("measure", "")[1] * (piece.text[-1] == "几" or rng.random() < 0.3)
        elif re.search("(几|多少)个$", piece.text) and following.slot and following.slot.name == "item":
            piece.text = piece.text[:-1] + filler.fill("measure", "")[1]


def _joined(pieces: list[_Piece]) -> str:
    """With a space where a slot would run into a Latin word or a number beside it."""
    text, after_slot = "", False
    for piece in filter(lambda piece: piece.text, pieces):
        glued = (after_slot or piece.slot) and len(tokenize(text[-1:] + piece.text[0])) == 1
        text, after_slot = text + " " * bool(glued) + piece.text, piece.slot is not None
    return " ".join(text.split())


def _marks(pieces: list[_Piece], text: str, rng: Random) -> list[list[float]]:
    """What the linker would say of a database: most names are found, some in part, and common words match by chance."""
    tokens, start = tokenize(text), 0
    marks, empty = [[0.0] * MARKS for _ in tokens], rng.random() < 0.12
    for piece in pieces:
        start = text.find(piece.text.strip(), start) if piece.text.strip() else start
        kinds = _MARK_OF.get(piece.slot.name.rstrip("2").removeprefix("not"), ()) if piece.slot else ()
        found = {rng.choice(kinds): rng.choice([1, 1, 1, 0.5, 0.67])} if kinds and rng.random() < 0.72 else {}
        for token, own in zip(tokens, marks, strict=True):
            if start <= token.start < start + len(piece.text.strip()) and token.text.isalnum() and not empty:
                for kind, share in found.items():
                    own[kind] = share * (token.text not in ("the", "a", "of", "的") and rng.random() < 0.93)
                if rng.random() < (0.25 if kinds else 0.04):
                    kind = rng.choice([0, 1, 3, 4, 4, 4, 5])
                    own[kind] = own[kind] or rng.choice([0.25, 0.33, 0.5, 0.5, 1])
        start += len(piece.text.strip())
    return marks


def render(frame: Frame, rng: Random, split: str, noisy: bool = True) -> tuple[Question, ...]:
    """An English question and its translation. Raises ValueError if the frame is wrong."""
    if frame.intent not in intents() or frame.translation is None:
        raise ValueError("no such intent, or no Chinese side")
    filler, sides = Filler(rng, split), _agreeing(frame.body, frame.translation, rng)
    slots = [slot for side in sides for slot in side if isinstance(slot, Slot)]
    constants = {slot.role: slot.text for slot in slots if slot.mark}
    fillings = {
        slot.role: filler.fill(slot.name, slot.form) for slot in reversed(slots) if not slot.mark and not slot.text
    }
    around = [filler.listed(name) if noisy and rng.random() < 0.1 else ("", "") for name in ("openers", "closers")]
    questions = []
    for index, (language, side) in enumerate(zip((ENGLISH, CHINESE), sides, strict=True)):
        pieces = [
            _Piece(part) if isinstance(part, str)
            else _Piece(rng.choice(part.text.split("|")) if part.text else fillings[part.role][index], part)
            for part in side
            if isinstance(part, str) or not part.mark
        ]  # fmt: skip
        pieces = [
            piece for piece in (_Piece(f"{around[0][index]} "), *pieces, _Piece(f" {around[1][index]}")) if piece.text
        ]
        if language == CHINESE:
            _add_measure_words(pieces, filler, rng)
        if noisy:
            _roughen(pieces, rng)
        text = _joined(pieces)
        said = {
            piece.slot.role: Text(piece.text) for piece in pieces if piece.slot and piece.slot.role not in _SILENT_ROLES
        }
        questions.append(
            Question(language, text, _term(frame.intent, {**constants, **said}), _marks(pieces, text, rng))
        )
    return tuple(questions)


def _term(intent: str, roles: dict[str, Term]) -> Term:
    used: set[str] = set()
    term = filled(intents()[intent], roles, used)
    if term is None or (not isinstance(term, str) and set(roles) - used):
        raise ValueError(f"{intent} does not fit the roles {sorted(roles)}")
    return term


def generate(split: str, seed: int) -> Iterator[tuple[Question, ...]]:
    """Pairs without end."""
    rng = Random(f"{split} {seed}")
    frames = frames_of(FOLDER, split)
    sizes = Counter(frame.intent for frame in frames)
    weights = [frame.weight * sizes[frame.intent] ** -0.2 for frame in frames]
    while True:
        yield from (render(frame, rng, split) for frame in rng.choices(frames, weights, k=1000))
