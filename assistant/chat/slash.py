"""Slash commands. One registry feeds the help and the completion."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from assistant.chat import attention, charts, trees, why, words
from assistant.chat.paging import Listing, Shown, listing_of
from assistant.chat.session import Session
from assistant.tables import table
from assistant.widths import shortened
from dialogs.reply import Reply, Status
from dialogs.russian import messages
from graphdb.errors import StoreError, ZavhozError
from graphdb.language import GOODS, PERSON, PLACE, PROJECT
from graphdb.records import NAMED_KINDS
from graphdb.russian.numbers import parse_label
from graphdb.syntax import clean, looks_like_program

_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Command:
    run: Callable[[Session, str], Shown]
    kinds: tuple[str, ...] = ()
    """The things whose names complete its argument."""


def _said(text: str, status: Status = "answer") -> Shown:
    return Shown(Reply(status, text))


def _help(session: Session, _: str) -> Shown:
    usages = {name: f"{name} {words.COMMANDS[name][0]}" for name in COMMANDS}
    width = max(map(len, usages.values()))
    commands = [f"  {usage:{width}}  {words.COMMANDS[name][1]}" for name, usage in usages.items()]
    text = "\n".join([messages.HELP, words.COMMANDS_HEADING, *commands, words.KEYS])
    return Shown(Reply("answer", ""), listing_of(text.splitlines()))


def _chart(session: Session, name: str) -> Shown:
    return charts.flow(session.assistant.database, name) if name else charts.levels(session.assistant.database)


def _why(session: Session, _: str) -> Shown:
    return why.explain(session.assistant.database, *session.last) if session.last else _said(words.NOTHING_YET)


def _program(session: Session, _: str) -> Shown:
    session.show_program = not session.show_program
    if not session.show_program:
        return _said(words.PROGRAMS_OFF)
    return Shown(Reply("answer", words.PROGRAMS_ON), sources=why.sources(session.last[1].reply) if session.last else ())


def _teach(session: Session, argument: str) -> Shown:
    phrase, equals, meaning = (part.strip() for part in argument.partition("="))
    if not equals or looks_like_program(argument):
        phrase, meaning = session.not_understood or "", argument
    if not phrase or not meaning or ("=" in meaning and not looks_like_program(meaning)):
        return _said(words.HOW_TO_TEACH, "refused")
    reply = session.assistant.teach(phrase, meaning)
    session.offered = reply.status == "confirm"
    return Shown(reply)


def _lessons(session: Session, _: str) -> Shown:
    if not (rows := session.assistant.lessons()):
        return _said(words.NO_LESSONS)
    listing = Listing(len(rows), lambda page, width: table(rows[page.start : page.stop], width))
    return Shown(Reply("answer", words.LESSONS), listing)


def _unteach(session: Session, argument: str) -> Shown:
    number = parse_label(argument)
    return _said(words.HOW_TO_UNTEACH, "refused") if number is None else Shown(session.assistant.unteach(number))


def _user(session: Session, name: str) -> Shown:
    if name:
        try:
            session.assistant.user = name
        except StoreError:
            raise
        except ZavhozError as error:
            return _said(words.WHICH_SPEAKER.format(error=error), "refused")
        session.last, session.not_understood, session.offered = None, None, False
    return _said(words.SPEAKER.format(user=session.assistant.user))


def _quit(session: Session, _: str) -> Shown:
    session.finished = True
    return _said(words.FAREWELL)


COMMANDS = {
    "/help": Command(_help),
    "/today": Command(lambda session, _: _said(attention.summary(session.assistant.database))),
    "/tree": Command(lambda session, name: trees.tree(session.assistant.database, name), (PLACE, PROJECT)),
    "/chart": Command(_chart, (GOODS,)),
    "/undo": Command(lambda session, _: session.turn("Undo()", session.assistant.run)),
    "/why": Command(_why),
    "/program": Command(_program),
    "/teach": Command(_teach, NAMED_KINDS),
    "/lessons": Command(_lessons),
    "/unteach": Command(_unteach),
    "/user": Command(_user, (PERSON,)),
    "/quit": Command(_quit),
}


def respond(session: Session, line: str) -> Shown:
    """Any line: a command, or else a turn."""
    name, _, argument = clean(line).partition(" ")
    if not name.startswith("/"):
        return session.turn(line, session.assistant.say)
    if (command := COMMANDS.get(name.lower())) is None:
        name = shortened(name, _LONGEST_NAME)
        near = "".join(get_close_matches(name.lower(), COMMANDS, 1, 0.7))
        return _said((words.NEAR_COMMAND if near else words.NO_COMMAND).format(name=name, near=near), "unknown")
    try:
        return command.run(session, argument)
    except StoreError as error:
        return _said(words.FAILED.format(error=error), "refused")
