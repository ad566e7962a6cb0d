"""One open chat: turns go to the assistant, and what is to be shown comes back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.chat import listings, why
from assistant.chat.paging import Shown
from assistant.core import Assistant
from dialogs.decision import DECLINED, Decision
from dialogs.learning.rephrasing import is_unsure
from dialogs.reply import Reply


@dataclass
class Session:
    assistant: Assistant
    tables: bool = False
    """Whether lists are laid out as tables, or left as the reply words them."""
    show_program: bool = False
    finished: bool = False
    last: tuple[str, Decision] | None = None
    """The last line that was a turn, and what came of it."""
    not_understood: str | None = None
    offered: bool = False
    """Whether a lesson waits for «да»."""

    def turn(self, line: str, take: Callable[[str], Reply]) -> Shown:
        reply, decision = take(line), self.assistant.last
        if decision is None or decision.reply is not reply:  # the line never reached the conversation
            decision = Decision(reply, self.assistant.context)
        self.last, self.offered = (line, decision), False
        if decision.reaction != DECLINED:
            self.not_understood = line if reply.status == "unknown" or is_unsure(decision) else None
        shown = listings.tabulated(decision) if self.tables else Shown(reply)
        return replace(shown, sources=why.sources(reply)) if self.show_program else shown
