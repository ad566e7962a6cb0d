"""The chat.

In a terminal, `terminal` draws the `prompt` while `backstage` loads the rest. A line goes to `slash`, which runs a
command or passes it to the `session` as a turn, and `screen` prints what comes back. `piped` is the same loop with no
terminal. Only `backstage` and what it imports may load the database's libraries before the first line.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.core import Assistant


def start(opener: Callable[[], "Assistant"], invitation: str | None = None, lasting_history: bool = True) -> int:
    """Gives the exit status. `opener` may be called in another thread. `invitation` follows the opening summary."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        from assistant.chat.backstage import Backstage
        from assistant.chat.terminal import Terminal

        Terminal(Backstage(opener, invitation), lasting_history).run()
        return 0
    from assistant.chat import piped

    with opener() as assistant:
        return piped.run(assistant)
