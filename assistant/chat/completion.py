"""What to offer at the cursor: a command, a part of a program, an answer to the question, or a stored name."""

import re
from collections.abc import Iterator, Sequence

from prompt_toolkit.completion import Completion

from assistant.chat import words
from assistant.chat.agreeing import agreeing
from assistant.chat.names import Names
from assistant.chat.program_hints import complete_program
from assistant.chat.slash import COMMANDS
from assistant.core import Assistant
from graphdb.records import NAMED_KINDS
from graphdb.russian.words import fold
from graphdb.syntax import clean, looks_like_program

_UNASKED_FROM = 3
"""How many letters of a name bring up the menu without Tab."""
_LOOK_BACK = 200


class Hints:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant, self._names = assistant, Names(assistant.database.graph)

    def at(self, text: str, asked: bool = True) -> list[Completion]:
        """`text` is all that stands before the cursor, and `asked` is whether Tab was pressed."""
        offered: dict[tuple[str, str], Completion] = {}
        for hint in self._offers(text, asked):
            if fold(text[len(text) + hint.start_position :]) != fold(hint.text):
                inserted, listed, about = map(clean, (hint.text, hint.display_text, hint.display_meta_text))
                offered.setdefault((inserted, about), Completion(inserted, hint.start_position, listed, about))
        return list(offered.values())

    def _offers(self, text: str, asked: bool) -> Iterator[Completion]:
        name, space, argument = text.partition(" ")
        if text.startswith("/") and not space:
            fitting = [command for command in COMMANDS if command.startswith(name.lower())]
            yield from (Completion(command, -len(name), None, words.COMMANDS[command][1]) for command in fitting)
        elif text.startswith("/"):
            kinds = COMMANDS[name.lower()].kinds if name.lower() in COMMANDS else ()
            if looks_like_program(meaning := argument.rpartition("=")[2]):
                yield from complete_program(meaning, self._names)
            elif argument.strip():
                yield from self._stored(argument, kinds, _UNASKED_FROM if kinds == NAMED_KINDS and not asked else 1)
            elif kinds != NAMED_KINDS:
                yield from (Completion(node.name, 0, None, node.kind) for node in self._names.some(kinds))
        elif looks_like_program(text):
            yield from complete_program(text, self._names)
        else:
            yield from self._answers(text) if asked or text else ()
            if re.fullmatch("[A-Z][A-Za-z]*", text) and (asked or len(text) >= _UNASKED_FROM):
                yield from complete_program(text, self._names)
            yield from self._stored(text, NAMED_KINDS, 1 if asked else _UNASKED_FROM)

    def _answers(self, text: str) -> Iterator[Completion]:
        if pending := self._assistant.context.pending:
            labels = [option.label for option in pending.question.options] if pending.question else words.YES_AND_NO
            yield from (Completion(label, -len(text)) for label in labels if fold(label).startswith(fold(text)))

    def _stored(self, text: str, kinds: Sequence[str], shortest: int) -> Iterator[Completion]:
        text = text[-_LOOK_BACK:].rpartition("\n")[2]
        for match in self._names.matching(text, kinds, shortest):
            form = agreeing(match.node, match.typed, text.removesuffix(match.typed))
            about = filter(None, [match.node.kind, match.node.values.get("артикул")])
            yield Completion(form, -len(match.typed), None, ", ".join(about))
