"""The chat's slash commands. One registry feeds the help and the completion."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.core import Assistant
from dialogs.reply import Reply
from graphdb.errors import ZavhozError
from graphdb.syntax import clean


@dataclass
class Session:
    assistant: Assistant
    show_program: bool = False
    last_parsed: Reply | None = None
    finished: bool = False

    def respond(self, line: str) -> Reply:
        name, _, argument = clean(line).partition(" ")
        if not name.startswith("/"):
            reply = self.assistant.say(line)
            self.last_parsed = reply if reply.program else self.last_parsed
            return reply
        if name.lower() not in COMMANDS:
            return Reply("unknown", f"Нет команды {name[:40]}. Список: /help")
        return COMMANDS[name.lower()].run(self, argument)


@dataclass(frozen=True)
class Command:
    usage: str
    help: str
    run: Callable[[Session, str], Reply]


def _help(session: Session, _: str) -> Reply:
    commands = [f"  {command.usage:12}{command.help}" for command in COMMANDS.values()]
    keys = "Программу на языке запросов можно ввести как есть. Ctrl-C стирает строку, Ctrl-D выходит."
    return Reply("answer", "\n".join([session.assistant.run("Help()").text, "Команды:", *commands, keys]))


def _program(session: Session, _: str) -> Reply:
    session.show_program = not session.show_program
    if not session.show_program:
        return Reply("answer", "Программы больше не показываю.")
    last = session.last_parsed or Reply("answer", "")
    return Reply("answer", "Буду показывать программу каждой реплики.", last.program, expression=last.expression)


def _user(session: Session, name: str) -> Reply:
    try:
        if name:
            session.assistant.user = name
    except ZavhozError as error:
        return Reply("refused", f"Уточните, {error}")
    return Reply("answer", f"Говорит {session.assistant.user}.")


def _quit(session: Session, _: str) -> Reply:
    session.finished = True
    return Reply("answer", "До свидания!")


COMMANDS = {
    command.usage.split()[0]: command
    for command in (
        Command("/help", "примеры и этот список", _help),
        Command("/undo", "отменить своё последнее изменение", lambda session, _: session.assistant.run("Undo()")),
        Command("/program", "показывать или скрывать программы", _program),
        Command("/user ИМЯ", "сменить говорящего", _user),
        Command("/quit", "выйти", _quit),
    )
}
