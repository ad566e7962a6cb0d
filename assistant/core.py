"""The Assistant class."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from dialogs.conversation import Conversation
from dialogs.decision import Decision
from dialogs.learning.learnt import Learnt
from dialogs.reply import Reply
from graphdb import settings
from graphdb.connection import Location
from graphdb.context import Context
from graphdb.database import Database
from graphdb.failures import Unconfirmed
from graphdb.syntax import clean
from parser.russian import runtime


def _reply(turn: Callable[[str], Reply], text: str) -> Reply:
    try:
        return turn(text)
    except Unconfirmed as error:
        return Reply("refused", f"Внимание: {error}. Проверьте, прежде чем повторять.")


class Assistant:
    """A conversation with one database.

    `db` is a file path or a SQLAlchemy URL; by default, a file in the user's data folder. `user` is who speaks, by
    default the login name. `now` fixes the clock. `model` is a folder made by `zavhoz train`. With `log=False`
    no turn is logged. The environment and the config file can change these defaults: see docs/teams.md.
    """

    def __init__(
        self,
        db: Location = None,
        user: str | None = None,
        now: datetime | None = None,
        model: str | os.PathLike[str] | None = None,
        log: bool | None = None,
    ) -> None:
        folder = Path(model or settings.get("model") or runtime.SHIPPED)
        logging = settings.logging() if log is None else log
        self._database = Database(db, user, now)
        self._conversation = Conversation(self._database, folder, logging)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def database(self) -> Database:
        return self._database

    @property
    def user(self) -> str:
        return self._database.user

    @user.setter
    def user(self, name: str) -> None:
        """A stored person may be named in short. The conversation begins anew."""
        self._conversation.change_user(clean(name))

    @property
    def learnt(self) -> Learnt:
        return self._conversation.learnt

    @property
    def logging(self) -> bool:
        return self._conversation.logging

    @property
    def last(self) -> Decision | None:
        """The last turn: its reply, and how it was arrived at."""
        return self._conversation.last

    @property
    def context(self) -> Context:
        """What the next turn may lean on, and what waits for an answer."""
        return self._conversation.context

    def warm_up(self) -> None:
        """Load the parser now, and not in the first turn."""
        self.learnt.refresh()
        self.learnt.russian().parse("сколько", self._database.graph)

    def say(self, text: str) -> Reply:
        """One turn: a sentence, a pasted list, an answer to the last question, or a program."""
        return _reply(self._conversation.say, text)

    def run(self, program: str) -> Reply:
        """One program of the query language."""
        return _reply(self._conversation.run, program)

    def teach(self, text: str, program: str) -> Reply:
        """Remember what a phrase means: a program, or a sentence that is understood already. Nothing is run.

        The phrase's amounts, names and dates become slots. One that contradicts a lesson is a `confirm`.
        """
        return self._conversation.teach(text, program)

    def lessons(self) -> list[dict[str, Any]]:
        return self._conversation.teacher.lessons()

    def unteach(self, number: int) -> Reply:
        return self._conversation.teacher.unteach(number)

    def load(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        """Add or update rows, all or none. Raises TableError, a ValueError, that names a bad row and column."""
        self._database.load(table, rows)

    def table(self, name: str) -> list[dict[str, Any]]:
        return self._database.table(name)
