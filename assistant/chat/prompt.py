"""The line editor: its keys, its colours, and completion that never waits for the database."""

import asyncio
from collections.abc import AsyncGenerator, Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import completion_is_selected, has_completions, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from assistant.chat.backstage import Backstage
from assistant.chat.highlighting import coloured
from assistant.chat.screen import has_colour
from graphdb.syntax import looks_like_program

_PAUSE = 0.03
"""Seconds after a key before the menu is made, so that a line that is sent whole pays nothing for it."""
_MENU_HEIGHT = 6
_KEYS = KeyBindings()


@_KEYS.add("tab", filter=~has_completions & ~is_searching)
def _complete(event: KeyPressEvent) -> None:
    """At once and not in the background, where it would be lost behind the menu of the letter typed just before."""
    buffer = event.current_buffer
    if offers := list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True))):
        buffer.complete_state = CompletionState(buffer.document, offers)
        buffer.complete_next()


@_KEYS.add("enter", filter=completion_is_selected)
def _take_completion(event: KeyPressEvent) -> None:
    """It does not send the line, which may be half a command."""
    event.current_buffer.complete_state = None


@_KEYS.add("escape", "enter", filter=~is_searching)
def _new_line(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")


class _ProgramLexer(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        is_program = looks_like_program(document.text)

        def line(number: int) -> StyleAndTextTuples:
            pieces = coloured(document.lines[number]) if is_program else [(None, document.lines[number])]
            return [(f"ansi{colour}" if colour else "", text) for colour, text in pieces]

        return line


class _Completer(Completer):
    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> list[Completion]:
        hints, lock = self._backstage.hints, self._backstage.lock
        if hints is None or not lock.acquire(timeout=_PAUSE):
            return []
        try:
            return hints.at(document.text_before_cursor, complete_event.completion_requested)
        finally:
            lock.release()

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        await asyncio.sleep(_PAUSE)
        for completion in self.get_completions(document, complete_event):
            yield completion


def editor(backstage: Backstage, history: History, toolbar: Callable[[], str]) -> PromptSession[str]:
    # Without colours, the grey suggestion would pass for typed text, and the menu for part of the conversation.
    plain = Style([("completion-menu", "reverse"), ("completion-menu.completion.current", "noreverse bold")])
    return PromptSession(
        "> ",
        prompt_continuation="  ",
        history=history,
        auto_suggest=AutoSuggestFromHistory() if has_colour() else None,
        search_ignore_case=True,
        completer=_Completer(backstage),
        reserve_space_for_menu=_MENU_HEIGHT,
        lexer=_ProgramLexer(),
        key_bindings=_KEYS,
        bottom_toolbar=toolbar,
        style=None if has_colour() else plain,
        include_default_pygments_style=False,
        color_depth=None if has_colour() else ColorDepth.MONOCHROME,
    )
