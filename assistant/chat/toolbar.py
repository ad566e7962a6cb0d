"""The line at the bottom: the database, the speaker, and what the chat waits for."""

from pathlib import Path
from typing import TYPE_CHECKING

from assistant.chat import words
from assistant.widths import shortened, width_of
from graphdb.syntax import clean

if TYPE_CHECKING:
    from assistant.chat.session import Session
    from assistant.core import Assistant

_BETWEEN = " │ "
_SHORTEST_PART = 8


def _database(assistant: "Assistant") -> str:
    """Never with a password."""
    url = assistant.database.store.link.url
    if url.get_backend_name() == "sqlite":
        return Path(url.database).name if url.database else words.IN_MEMORY
    return "/".join(filter(None, [url.host, url.database]))


def _awaited(session: "Session") -> str:
    if (pending := session.assistant.context.pending) is None:
        return words.AWAITS_YES * session.offered
    if pending.question is None:
        return words.AWAITS_YES
    count = len(pending.question.options)
    return words.AWAITS_CHOICE.format(count=count) if count > 1 else words.AWAITS_ANSWER


def toolbar(session: "Session | None", unpaged: int, width: int) -> str:
    """In a narrow terminal the hints go first, then the database, and what is awaited stays to the last."""
    if session is None:
        return f" {words.OPENING}"
    awaited = words.AWAITS_ENTER.format(count=unpaged) if unpaged else _awaited(session)
    parts = [clean(part) for part in (_database(session.assistant), session.assistant.user, awaited or words.HINTS)]

    def excess() -> int:
        return width_of(_BETWEEN.join(parts)) + len("  ") - width

    if excess() > 0 and not awaited:
        parts.pop()
    while excess() > 0 and len(parts) > 1:
        room = width_of(parts[0]) - excess()
        parts[:1] = [shortened(parts[0], room)] if room >= _SHORTEST_PART else []
    return f" {shortened(_BETWEEN.join(parts), max(width - 2, 1))}"
