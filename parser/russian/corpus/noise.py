"""What typing does to a sentence: fillers, lost punctuation and capitals, typos."""

import re
from random import Random

from parser.russian.corpus.slots import Piece
from parser.russian.corpus.wordlists import phrase, rows

_KEYBOARD = ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")
_NEIGHBOURS = {row[at]: row[max(at - 1, 0) : at + 2] for row in _KEYBOARD for at in range(len(row))}
_BY_EAR = dict(zip("оаеиязсдтшщ", "аоиеесзтдщш", strict=True))
_QUESTION_WORD = re.compile(
    r"\b(ли|что|че|чего|скол\w+|где|как\w*|кто|кому|кого|когда|чем|почем|есть)\b", re.IGNORECASE
)
# Without its question mark, such a sentence would be a report.
_NEED_QUESTION_MARK = (
    "task.is",
    "moves.any",
    "fact.is",
    "stock.any",
    "stock.low",
    "stock.enough",
    "about.stock",
    "plan",
)
_HESITATIONS = ("ну", "там", "это", "вот", "короче", "значит", "э", "пожалуйста", "типа", "тут", "как бы")


def typo(rng: Random, word: str) -> str:
    at = rng.randrange(1, len(word))
    letter, after = word[at], word[at + 1 :]
    ending = rng.choice([
        after,
        after[:1] + letter + after[1:],
        rng.choice(_NEIGHBOURS.get(letter, letter)) + after,
        _BY_EAR.get(letter, letter) + after,
        _BY_EAR.get(letter, "") + after,
        letter + letter + after,
    ])  # fmt: skip
    return word[:at] + ending


def with_fillers(rng: Random, pieces: list[Piece]) -> list[Piece]:
    if rng.random() < 0.05 and len(pieces) > 1:
        at = rng.randrange(1, len(pieces))
        if pieces[at].text[:1] == " " and pieces[at - 1].text.strip():
            pieces.insert(at, Piece(f" {rng.choice(_HESITATIONS)} "))
    if rng.random() < 0.05:
        pieces.insert(0, Piece(f"{rng.choice(rows('remarks'))[0]}, "))
    if rng.random() < 0.05:
        pieces.append(Piece(f"{'' if '?' in pieces[-1].text else ','} {rng.choice(rows('remarks'))[0]}"))
    if rng.random() < 0.11:
        pieces.insert(0, Piece(f"{phrase('opener', rng)} "))
    if rng.random() < 0.1 and not any("?" in piece.text for piece in pieces):
        pieces.append(Piece(f" {phrase('closer', rng)}"))
    return pieces


def roughen(rng: Random, pieces: list[Piece], intent: str) -> None:
    """Change the pieces in place, so that the program copies what was typed."""
    said = [piece for piece in pieces if not piece.role.startswith("!")]
    text = " ".join(piece.text for piece in said)
    lost = ",:;—" if rng.random() < 0.3 else ""
    if rng.random() < 0.4 and (intent not in _NEED_QUESTION_MARK or _QUESTION_WORD.search(text)):
        lost += "?"
    lower, no_yo, typos = rng.random() < 0.35, rng.random() < 0.6, rng.choices([0, 0.12, 0.3], [85, 11, 4])[0]
    for piece in said:
        if lost and not piece.role:
            piece.text = re.sub(rf"[{lost}](?!\d)", " ", piece.text)
        piece.text = piece.text.lower() if lower else piece.text
        piece.text = piece.text.replace("ё", "е") if no_yo else piece.text
        if typos:
            piece.text = re.sub(
                r"[А-Яа-яё]{4,}", lambda word: typo(rng, word[0]) if rng.random() < typos else word[0], piece.text
            )
    first = next((piece for piece in said if piece.text.strip()), None)
    if first and not lower and rng.random() < 0.5:
        first.text = re.sub(r"\w", lambda letter: letter[0].upper(), first.text, count=1)
