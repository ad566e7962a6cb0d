"""Reading frame files, and expanding a frame into words and slots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from zlib import crc32

SHARES = 40
"""Dev and test get one share each."""
_MACRO = r"\$[A-Za-z_0-9а-я]+"  # no Chinese, which follows a name with no space
_LEXEME = re.compile(_MACRO + r"|\{[^{}]*\}|<\w+:\w+>|[()\[\]|~]|[^{<$()\[\]|~]+|.")
_SLOT = re.compile(r"\{(?P<mark>[!@])?(?P<name>[\w.]+)(?::(?P<form>\w+))?(?:>(?P<role>\w+))?(?:=(?P<text>.+))?\}")
_KEPT_ORDER = 0.55


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    form: str
    role: str
    text: str
    """The frame's own words, or the constant."""
    mark: str
    """"!" for a constant, "@" for the start of another statement, "<" for a verb class."""


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives, each a tuple of parts that may change order, each part a sequence."""

    options: tuple[tuple[tuple["str | Slot | Choice", ...], ...], ...]

    def expand(self, rng: Random) -> Iterator[str | Slot]:
        parts = list(rng.choice(self.options))
        if len(parts) > 1 and rng.random() > _KEPT_ORDER:
            rng.shuffle(parts)
        for part in parts:
            for element in part:
                yield from element.expand(rng) if isinstance(element, Choice) else [element]
            if len(parts) > 1:
                yield " "


@dataclass(frozen=True, slots=True)
class Frame:
    intent: str
    source: str
    where: str
    body: Choice
    weight: int
    translation: Choice | None = None


def _choice(lexemes: Iterator[str], closer: str, macros: dict[str, Choice]) -> Choice:
    options: list[list[list[str | Slot | Choice]]] = [[[]]]
    for lexeme in lexemes:
        part = options[-1][-1]
        if lexeme == closer:
            break
        if lexeme == "|":
            options.append([[]])
        elif lexeme == "~":
            options[-1].append([])
        elif lexeme == "(":
            part.append(_choice(lexemes, ")", macros))
        elif lexeme == "[":
            part.append(Choice((((_choice(lexemes, "]", macros),),), ((),))))
        elif lexeme in macros:
            part.append(macros[lexeme])
        elif slot := _SLOT.fullmatch(lexeme):
            name, form, text, mark = (slot[group] or "" for group in ("name", "form", "text", "mark"))
            part.append(Slot(name, form, slot["role"] or name, text, mark))
        elif verb := re.fullmatch(r"<(\w+):(\w+)>", lexeme):
            part.append(Slot(verb[1], verb[2], "_", "", "<"))
        elif lexeme[0] in "{)]" or re.match(r"\$\w", lexeme):
            raise ValueError(f"cannot read {lexeme}")
        else:
            part.append(lexeme)
    else:
        if closer:
            raise ValueError(f"no closing {closer}")
    return Choice(tuple(tuple(tuple(part) for part in option) for option in options))


def parse_frame(source: str, macros: dict[str, Choice] | None = None) -> Choice:
    return _choice(iter(_LEXEME.findall(source)), "", macros or {})


def content_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            yield number, line.strip()


def read_frames(path: Path) -> list[Frame]:
    frames, intent, weight = [], "", 1
    macros: dict[str, Choice] = {}
    for number, line in content_lines(path):
        try:
            if line.startswith("@"):
                intent, _, times = line[1:].partition(" x")
                weight = int(times or 1)
            elif macro := re.fullmatch(rf"({_MACRO}) = (.+)", line):
                macros[macro[1]] = parse_frame(macro[2], macros)
            else:
                body, *translation = (parse_frame(side.strip(), macros) for side in line.split("‖", 1))
                frames.append(Frame(intent, line, f"{path.name}:{number}", body, weight, *translation))
        except ValueError as error:
            raise ValueError(f"{path.name}:{number}: {error}") from None
    return frames


def frames_in(folder: Path) -> list[Frame]:
    return [frame for path in sorted((folder / "frames").glob("*.txt")) for frame in read_frames(path)]


def frames_of(folder: Path, split: str) -> list[Frame]:
    """A frame with a weight is one of the plainest wordings, which training cannot do without."""
    return [frame for frame in frames_in(folder) if split == ("train" if frame.weight > 1 else split_of(frame.source))]


def split_of(text: str) -> str:
    """Which split a frame or a name is in. Stable, so that adding lines moves none of the others."""
    return {0: "dev", 1: "test"}.get(crc32(text.encode()) % SHARES, "train")
