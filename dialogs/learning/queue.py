"""Which logged lines to review, the most useful first, with near-duplicates together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dialogs.deciding import ACT
from dialogs.learning import signals
from graphdb.foreign.text import RUSSIAN, simplified
from graphdb.russian.words import fold
from graphdb.turn_log import Line
from parser.alignment import tokens
from parser.rows import wording

MISSED, TAKEN_BACK, UNSURE, PLAIN = REASONS = ("missed", "taken back", "unsure", "plain")


@dataclass(frozen=True, slots=True)
class Group:
    lines: list[Line]
    """The first stands for them all."""
    reason: str


def _named(line: Line) -> set[int]:
    """The positions of the words that were in stored names."""
    if line["setting"] and line["language"] == RUSSIAN:
        return {position for position, _, share in line["setting"]["marks"] if share >= 0.5}
    return {position for position, shares in enumerate(line["setting"] or ()) if max(shares) >= 0.5}


def reason_of(line: Line) -> str:
    if signals.is_missed(line):
        return MISSED
    if line["sequel"] in signals.TAKEN_BACK:
        return TAKEN_BACK
    # «Чё по кислороду» gets a sure answer, that there are no such goods, though it may be about no goods at all.
    names_nothing = line["status"] == "answer" and '"имя":' in (line["meaning"] or "") and not _named(line)
    return UNSURE if line["confidence"] < ACT or line["status"] == "refused" or names_nothing else PLAIN


def likeness(line: Line) -> tuple[str, ...]:
    """A line's words, less its numbers and the stored names in it: «вжух 3 лампы» is like «Вжух 8 розеток!»."""
    words = [fold(word.text) for word in tokens(simplified(line["text"]), line["language"])]
    named = _named(line)
    own = [word for at, word in enumerate(words) if at not in named and word.isalpha()]
    return line["language"], *(own or [wording(line["text"])])


def groups(lines: Iterable[Line], taught: Iterable[str] = (), everything: bool = False) -> list[Group]:
    """Of lines that have their sequels, the latest first. A wording that is taught or judged is not asked about."""
    alike: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    judged = set(map(wording, taught))
    for line in lines:
        if line["verdict"]:
            judged.add(wording(line["text"]))
        elif signals.was_read(line) and "\n" not in line["text"] and (everything or reason_of(line) != PLAIN):
            alike[likeness(line)].append(line)
    found = []
    for members in alike.values():
        if left := [line for line in members if wording(line["text"]) not in judged]:
            left.sort(key=lambda line: (REASONS.index(reason_of(line)), not line["instead"]))
            found.append(Group(left, reason_of(left[0])))
    return sorted(
        found, key=lambda group: (REASONS.index(group.reason), -len(group.lines), group.lines[0]["confidence"])
    )
