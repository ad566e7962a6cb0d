"""Printing in a terminal: wrapped, coloured and paged."""

import os
import shutil

import click
from prompt_toolkit.utils import is_dumb_terminal

from assistant.chat import words
from assistant.chat.highlighting import coloured
from assistant.chat.paging import Pager, Shown, fitted
from assistant.output import printable
from assistant.tables import RULE

_COLOURS = {"done": "green", "question": "yellow", "confirm": "yellow", "refused": "red"}
_LINES_AROUND = 4
"""What shares the screen with a page: the line that was typed, the hint, the prompt and the toolbar."""
_BELL, _CLEAR_LINE = "\a", "\r\x1b[K"


def has_colour() -> bool:
    return not os.environ.get("NO_COLOR") and not is_dumb_terminal()


class Screen:
    def __init__(self) -> None:
        self.pager = Pager()

    def _styled(self, text: str, colour: str | None = None, dim: bool = False) -> str:
        text = printable(text)
        return click.style(text, colour, dim=dim or None) if has_colour() and (colour or dim) else text

    def greet(self) -> None:
        """Over whatever was typed, and echoed, before the prompt was ready. The prompt shows it again."""
        click.echo(_CLEAR_LINE * (not is_dumb_terminal()), nl=False)
        self.note(words.GREETING)

    def note(self, text: str) -> None:
        click.echo(self._styled(fitted(text, shutil.get_terminal_size().columns), dim=True))

    def show(self, shown: Shown) -> None:
        text = fitted(shown.reply.text, shutil.get_terminal_size().columns)
        colour = "yellow" if shown.alarm else _COLOURS.get(shown.reply.status)
        if text:
            click.echo(_BELL * shown.alarm + self._styled(text, colour))
        if shown.listing and shown.listing.size:
            self.pager = Pager(shown.listing)
            self.turn_page(taken=len(text.splitlines()) + len(shown.sources))
        for source in shown.sources:
            pieces = (";\n " if piece == ";" else self._styled(piece, colour) for colour, piece in coloured(source))
            click.echo("  " + "".join(pieces))

    def turn_page(self, taken: int = 0) -> None:
        width, height = shutil.get_terminal_size()
        lines = self.pager.page(width, height - taken - _LINES_AROUND).split("\n")
        click.echo("\n".join(self._styled(line, dim=not line.strip(f"{RULE} ")) for line in lines))
        if self.pager.left:
            self.note(words.MORE.format(count=self.pager.left))
