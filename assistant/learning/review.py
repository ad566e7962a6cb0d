"""`zavhoz review`: one logged line at a time, and one key to say what it meant."""

import os
import sys
from collections import deque
from typing import TYPE_CHECKING

import click

from assistant.learning import words
from assistant.options import database_options, open_assistant
from assistant.output import printable

if TYPE_CHECKING:
    from assistant.core import Assistant
    from dialogs.learning.queue import Group

# Keys that are the same in the Russian and the English layout, but for «q».
_ACCEPT, _SKIP, _QUIT = ("", "\r", "\n"), (" ",), ("q", "й", "\x1b")
_SHOWN_ALIKE = 3


class Screen:
    """From a pipe, each line is a key, and a correction follows its «=» on the same line."""

    def __init__(self, assistant: "Assistant", groups: "list[Group]") -> None:
        from dialogs.learning.reviewing import Review

        self._assistant, self._review = assistant, Review(assistant.database, assistant.learnt)
        self._waiting, self._typed = deque(groups), sys.stdin.isatty()
        self._taught: dict[int, list[int]] = {}
        """The lesson that «+» made, by its line."""
        self._behind: list[tuple[Group, bool, bool]] = []
        """The groups that were dealt with: whether each got a verdict, and whether some of its lines were put back."""

    @property
    def reviewed(self) -> int:
        return sum(judged for _, judged, _ in self._behind)

    def run(self) -> None:
        while self._waiting and self._card(self._waiting[0]):
            pass

    def _key(self) -> str:
        if not self._typed:
            return line.rstrip("\r\n") if (line := sys.stdin.readline()) else _QUIT[0]
        key = click.getchar()
        if key != "=":
            return key.lower()
        from prompt_toolkit import prompt

        return key + prompt(words.SAY_IT)

    def _card(self, group: "Group") -> bool:
        """Show a group, and act on keys until it is dealt with. False means to stop."""
        from dialogs.learning.meanings import off_topic
        from dialogs.learning.phrases import Unteachable

        line = group.lines[0]
        meanings = self._review.candidates(line)
        self._show(group, meanings)
        while (key := self._key()) not in _QUIT:
            choices = {str(number): meaning for number, meaning in enumerate([off_topic(line["language"]), *meanings])}
            if key.startswith("=") and key[1:].strip():
                try:
                    meanings = list(dict.fromkeys([self._review.corrected(line, key[1:].strip()), *meanings]))[:5]
                    self._show(group, meanings)
                except Unteachable as error:
                    click.echo(printable(str(error)))
            elif key == "-" and self._behind:
                self._back()
                return True
            elif key in _SKIP:
                self._behind.append((self._waiting.popleft(), False, False))
                return True
            elif meaning := choices.get("1" if key in (*_ACCEPT, "+") else key):
                self._accept(meaning, teach=key == "+")
                return True
        return False

    def _accept(self, meaning: str, teach: bool) -> None:
        from dialogs.learning.queue import Group

        group = self._waiting.popleft()
        if left := self._review.accept(group, meaning):
            self._waiting.appendleft(Group(left, group.reason))
        self._behind.append((group, True, bool(left)))
        click.echo(words.SAVED)
        if teach:
            reply = self._review.teach(group.lines[0], meaning)
            self._taught[group.lines[0]["id"]] = [
                lesson["номер"] for lesson in self._assistant.lessons()[-1:] if reply.status == "done"
            ]
            told = [*reply.text.splitlines()[:-1], words.NOT_REPLACED] if reply.status == "confirm" else [reply.text]
            click.echo(printable("\n".join(told)))

    def _back(self) -> None:
        group, judged, split = self._behind.pop()
        if judged:
            self._review.withdraw(group)
        for number in self._taught.pop(group.lines[0]["id"], ()):
            click.echo(printable(self._assistant.unteach(number).text))
        if split:
            self._waiting.popleft()
        self._waiting.appendleft(group)

    def _show(self, group: "Group", meanings: list[str]) -> None:
        from dialogs.learning.meanings import program_of

        line, done = group.lines[0], len(self._behind)
        reason = words.SEQUELS[line["sequel"]] if group.reason == "taken back" else words.REASONS[group.reason]
        heading = words.HEADING.format(
            number=done + 1,
            total=done + len(self._waiting),
            reason=reason,
            author=line["author"],
            at=line["at"].replace("T", " "),
        )
        _echo(f"\n{heading}", dim=True)
        _echo(f"«{line['text']}»", bold=True)
        if others := list(dict.fromkeys(other["text"] for other in group.lines[1:])):
            _echo(words.ALIKE.format(count=len(group.lines) - 1, texts="; ".join(others[:_SHOWN_ALIKE])))
        for number, meaning in enumerate(meanings, 1):
            first, *rest = self._review.preview(line, meaning).splitlines()
            _echo("\n     ".join([f"  {number}. {first}", *rest[:3], *["…"] * (len(rest) > 3)]))
            _echo(f"     {program_of(meaning)}", dim=True)
            if absent := self._review.absent(line, meaning):
                _echo(words.ABSENT.format(values=", ".join(f"«{value}»" for value in absent)))
        _echo(f"{words.KEYS}\n{words.MORE_KEYS}", dim=True)


def _echo(text: str, dim: bool = False, bold: bool = False) -> None:
    click.secho(printable(text), dim=dim, bold=bold, color=False if os.environ.get("NO_COLOR") else None)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Показывать и то, что понято уверенно.")
@database_options
def review(everything: bool) -> None:
    """Разобрать журнал: сказать, что значили непонятые реплики. Данные не меняются."""
    from dialogs.learning import queue, signals
    from graphdb import turn_log

    assistant = open_assistant()
    lines = signals.with_sequels(turn_log.lines(assistant.learnt.link))
    groups = queue.groups(lines, [lesson["фраза"] for lesson in assistant.lessons()], everything)
    if not groups:
        click.echo(words.NOTHING_TO_REVIEW)
        return
    screen = Screen(assistant, groups)
    try:
        screen.run()
    except (KeyboardInterrupt, EOFError):
        click.echo()
    click.echo(words.REVIEWED.format(count=screen.reviewed) + f" {words.LEARN_HINT}" * bool(screen.reviewed))
