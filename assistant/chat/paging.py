"""What the chat has to show, and long lists a screen at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.widths import wrapped
from dialogs.reply import Reply


@dataclass(frozen=True, slots=True)
class Listing:
    """Items that are worded only when their page is shown."""

    size: int
    render: Callable[[range, int | None], str]
    """The items at these positions, for a screen of this width."""


@dataclass(frozen=True, slots=True)
class Shown:
    reply: Reply
    listing: Listing | None = None
    sources: tuple[str, ...] = ()
    """Programs to print under it."""
    alarm: bool = False


def fitted(text: str, width: int | None) -> str:
    return text if width is None else "\n".join(part for line in text.split("\n") for part in wrapped(line, width))


def listing_of(lines: Sequence[str]) -> Listing:
    return Listing(len(lines), lambda page, width: fitted("\n".join(lines[at] for at in page), width))


class Pager:
    """The prompt stays open between pages, so a list can be left at any point and its numbers remain on the screen."""

    def __init__(self, listing: Listing | None = None) -> None:
        self._listing, self._at = listing or listing_of([]), 0

    @property
    def left(self) -> int:
        return self._listing.size - self._at

    def page(self, width: int, height: int) -> str:
        """As many items as fit, and at least one."""
        count = min(self.left, max(height, 1))
        while True:
            text = self._listing.render(range(self._at, self._at + count), width)
            lines = text.count("\n") + 1
            if lines <= height or count <= 1:
                self._at += count
                return text
            count = max(count * height // lines, 1)
