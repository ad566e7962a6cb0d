"""The lists under words/, and the split of frames and names into train, dev and test."""

from functools import cache
from pathlib import Path
from random import Random

from parser.frames import SHARES, Choice, content_lines, parse_frame, split_of

FOLDER = Path(__file__).parent


@cache
def rows(name: str, split: str | None = None) -> list[tuple[str, ...]]:
    """A list's rows. A list too short to hold any back is shared by the splits."""
    lines = content_lines(FOLDER / "words" / f"{name}.txt")
    table = [tuple(cell.strip() for cell in line.split("|")) for _, line in lines]
    if split is None or len(table) < 5 * SHARES:
        return table
    return [row for row in table if split_of(row[0]) == split]


@cache
def verbs(kind: str, split: str) -> list[str]:
    """Whole verbs are held back: dev and test see them beside the others, and training never does."""
    listed = [verb.strip() for row in rows("verbs") if row[0] == kind for verb in row[1].split(",")]
    if not listed:
        raise ValueError(f"no verb class {kind}")
    return [verb for verb in listed if split_of(verb) in ("train", split)]


@cache
def _phrases() -> dict[str, Choice]:
    macros: dict[str, Choice] = {}
    for _, line in content_lines(FOLDER / "words" / "phrases.txt"):
        name, source = line.split(" = ", 1)
        macros[name] = parse_frame(source, macros)
    return macros


def phrase(name: str, rng: Random) -> str:
    """One expansion of a macro of words/phrases.txt."""
    text = ""
    for element in _phrases()[f"${name}"].expand(rng):
        if isinstance(element, str):
            text += element
        else:
            *padded, low, high = element.name.split("_")
            text += f"{rng.randint(int(low), int(high)):0{2 if padded else 1}}"
    return " ".join(text.split()).replace("⟨", "(").replace("⟩", ")")
