"""Zavhoz for programs: `from assistant import Assistant`."""

from typing import TYPE_CHECKING, Any

from dialogs.reply import Reply

if TYPE_CHECKING:
    from assistant.core import Assistant

__all__ = ["Assistant", "Reply"]


def __getattr__(name: str) -> Any:
    # Imported on demand, so that `zavhoz --help` and the chat's prompt do not wait for the libraries.
    if name != "Assistant":
        raise AttributeError(name)
    from assistant.core import Assistant

    return Assistant
