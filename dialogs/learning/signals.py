"""What came of each logged line, read from the lines after it and from the journal."""

from collections.abc import Iterable, Iterator

from dialogs.decision import ANSWERED, CONFIRMED, CORRECTED, DECLINED, REPHRASED
from dialogs.learning.meanings import is_polite
from graphdb.turn_log import Line

KEPT, UNDONE, LEFT = "kept", "undone", "left"
TAKEN_BACK = (UNDONE, CORRECTED, DECLINED, REPHRASED)


def with_sequels(lines: Iterable[Line]) -> Iterator[Line]:
    """Lines, the latest first, each with its `sequel`, and with `instead`, the meaning of the line that rephrased it.

    A question that was answered, or a proposal that was confirmed, shares the fate of the change that it led to.
    """
    later: dict[str, tuple[str, str | None]] = {}
    for line in lines:
        plain = UNDONE if line["undone"] else KEPT if line["status"] in ("done", "answer") else LEFT
        sequel, instead = later.pop(line["key"], (plain, None))
        reaction = line["reaction"]
        if reaction in (CONFIRMED, ANSWERED) and (sequel in TAKEN_BACK or reaction == ANSWERED):
            reaction = sequel
        if reaction:  # of «нет» and a rephrasing after it, the rephrasing says more
            later.setdefault(line["about"], (reaction, line["meaning"] if reaction == REPHRASED else None))
        yield line | {"sequel": sequel, "instead": instead}


def was_read(line: Line) -> bool:
    """Whether a parser or a lesson read the line: it was no program, no «да» and no bare answer."""
    return line["confidence"] is not None


def is_missed(line: Line) -> bool:
    return line["status"] == "unknown" and not is_polite(line["meaning"])


def is_understood(line: Line) -> bool:
    dropped = line["status"] == "confirm" and line["sequel"] == LEFT
    return not is_missed(line) and not dropped and line["sequel"] not in TAKEN_BACK
