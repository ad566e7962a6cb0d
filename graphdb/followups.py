"""Writing out the statements that lean on an earlier one: Also, Fix, WhatAbout and Answer."""

from collections.abc import Mapping

from graphdb.context import Pending
from graphdb.errors import Question, Refusal
from graphdb.graph import person_words
from graphdb.language import BY_TOKEN, COUNT, ISSUE, IT, MOVE, RECEIPT, RETURN, SALE, TASK, WRITE_OFF
from graphdb.names import NameIndex, name_words, shared_words
from graphdb.program import Call, Program, Statement
from graphdb.russian.numbers import parse_amount, parse_label, parse_position
from graphdb.russian.words import fold
from graphdb.turn import Turn

UNDO = (Call("Undo"),)
_BOOKED_BY = {
    RECEIPT: "Receive", RETURN: "Return", SALE: "Sell", ISSUE: "Issue", WRITE_OFF: "WriteOff",
    COUNT: "Recount", MOVE: "Move",
}  # fmt: skip
# The parser does not see the earlier statement, so it may give a detail the key that it has in a kindred one.
_KINDRED_KEYS = {
    "куда": ("место", "внутри"), "место": ("внутри",), "кому": ("от", "исполнитель"), "исполнитель": ("кому", "от"),
    "срок": ("когда", "годен_до"), "когда": ("срок",), "количество": ("минимум", "цена", "значение"),
    "цена": ("значение",),
}  # fmt: skip
# These describe one kind of goods, and do not carry over to another.
_PER_GOODS = ("цена", "сумма", "годен_до", "в_упаковке", "описание")


def _put(statement: Statement, index: int, key: str, value: str) -> Statement:
    call = statement[index]
    return (*statement[:index], Call.of(call.function, call.arguments | {key: value}), *statement[index + 1 :])


def with_argument(statement: Statement, key: str, value: str) -> Statement:
    """The statement with this detail in place of the one it had, or added. Raises Refusal if it has no use for one."""
    keys = (key, *_KINDRED_KEYS.get(key, ()))
    order = range(len(statement)) if key == "имя" else range(len(statement) - 1, -1, -1)
    for name in keys:
        for index in order:
            arguments = statement[index].arguments
            if name in arguments:
                return _put(statement, index, name, value)
            if arguments.get("свойство") == name and "значение" in arguments:
                return _put(statement, index, "значение", value)
        for index, call in enumerate(statement):
            slot = call.function.keys.get(name)
            if slot and (slot.open or value in slot.words) and (call.name != "MatchOne" or name == "имя"):
                return _put(statement, index, name, value)
    if (
        statement[-1].token == "Set/2"
        and statement[0].arguments.get("type") == TASK
        and key in BY_TOKEN["Tasks/0"].keys
    ):
        return (*statement, Call("Set", (key, value)))
    raise Refusal("unclear_followup")


def _with_all(statement: Statement, arguments: Mapping[str, str]) -> Statement:
    for key, value in arguments.items():
        if key == "вид" and statement[-1].name in _BOOKED_BY.values() and value in _BOOKED_BY:
            function = BY_TOKEN[f"{_BOOKED_BY[value]}/0"]
            kept = {name: text for name, text in statement[-1].pairs if name in function.keys}
            statement = (*statement[:-1], Call.of(function, kept))
        elif key != "вместо":
            statement = with_argument(statement, key, value)
    return statement


def completed(pending: Pending, answer: str) -> Program:
    """The waiting program with the answer to its question."""
    question, statements = pending.question, list(pending.program.statements)
    assert question is not None
    asked = statements[question.statement]
    for index, statement in enumerate(statements):
        spots = [
            (at, key)
            for at, call in enumerate(statement)
            for key, value in call.arguments.items()
            if value == question.old
        ]
        if spots:
            # One answer about a name serves the whole line.
            if index == question.statement or question.reason == "which":
                statements[index] = _put(statement, *spots[0], answer)
        elif index == question.statement or (
            index > question.statement and _lacks_same_place(statement, asked, question.key)
        ):
            statements[index] = with_argument(statement, question.key, answer)
    return Program(tuple(statements))


def chosen(question: Question, text: str) -> str | None:
    """The option that an answer picks: by its name, a part of it, or its place in the list."""
    options = question.options
    exact = [option for option in options if fold(option.label) == fold(text)]
    number = parse_position(text) or parse_label(text)
    index = NameIndex()
    for position, option in enumerate(options):
        index.add(position, [name_words(option.label), person_words(option.label)])
    found = [options[position] for position in index.find(text).ids or index.find(text, query=person_words(text)).ids]
    if not exact and number and number <= len(options):
        # «2» is the second option, unless that would pass over «полка 2».
        placed = options[number - 1 if number > 0 else -1]
        return placed.value if not found or placed in found or question.key == "имя" or not text.isdigit() else None
    found = exact or found
    return found[0].value if len(found) == 1 else None


def _lacks_same_place(statement: Statement, asked: Statement, key: str) -> bool:
    """«Куда?» about the first of several goods that arrive together is asked once."""
    arriving = statement[-1].name == asked[-1].name and (asked[-1].name, key) in (
        ("Receive", "место"),
        ("Move", "куда"),
    )
    return arriving and all(key not in call.arguments for call in statement)


def _mentions(statement: Statement, text: str) -> bool:
    amount, words = parse_amount(text), name_words(text)
    for value in (value for call in statement for value in call.arguments.values()):
        other = parse_amount(value)
        if (
            (amount.value == other.value)
            if amount and other
            else (words and shared_words(words, name_words(value)) == len(words))
        ):
            return True
    return False


def _also(turn: Turn, earlier: Statement, arguments: Mapping[str, str]) -> Statement:
    if "имя" in arguments:
        earlier = tuple(
            Call(call.name, call.values, tuple(pair for pair in call.pairs if pair[0] not in _PER_GOODS))
            for call in earlier
        )
    if (
        "количество" not in arguments
        and "количество" in earlier[-1].arguments
        and earlier[-1].arguments["количество"] not in ("0", "все")
    ):
        turn.changing = True
        turn.doubt("same_amount")
    if earlier[-1].name == "Recount" and set(arguments) == {"количество"}:  # «и ещё пять» adds to a count
        earlier = _with_all(earlier, {"вид": RECEIPT})
        turn.changing = True
        turn.doubt("unsure")
    return _with_all(earlier, arguments)


def _what_about(earlier: Statement | None, arguments: Mapping[str, str]) -> Statement:
    if earlier is None:
        raise Refusal("no_context")
    if Program((earlier,)).changes:
        source = earlier[0]
        if source.name == "Stock":
            earlier = (Call("Stock", pairs=(("имя", source.arguments.get("имя", IT)),)), Call("Sum"))
        elif source.name == "About" and len(earlier) > 1 and earlier[1].values:
            earlier = (source, Call("Get", earlier[1].values[:1]))
        else:
            earlier = (Call("Tasks"),)
    if earlier[0].name == "About" and len(earlier) == 1 and "свойство" in arguments:
        earlier = (*earlier, Call("Get", (arguments["свойство"],)))
    return _with_all(earlier, arguments)


def _fix(turn: Turn, arguments: Mapping[str, str]) -> list[Statement]:
    context = turn.context
    if context.pending:
        undo, statements = [], list(context.pending.program.statements)
    elif context.program and not context.program.changes and "количество" not in arguments:
        return [_what_about(context.program.statements[-1], arguments)]
    else:
        last = turn.store.last_change(turn.user, ())
        if context.change is None or last is None or last.id != context.change[1]:
            raise Refusal("nothing_to_fix")
        undo, statements = [UNDO], list(context.change[0].statements)
    fitting = [
        index for index, statement in enumerate(statements) if statement != UNDO and Program((statement,)).changes
    ]
    clue = arguments.get("вместо") or (arguments.get("имя") if len(fitting) > 1 else None)
    marked = [index for index in fitting if clue and _mentions(statements[index], clue)]
    if clue and not marked:
        turn.changing = True
        turn.doubt("unsure")
    fitting = marked or fitting or [len(statements) - 1]
    if len(fitting) > 1 and {"имя", "количество", "цена", "значение"} & set(arguments):
        raise Refusal("unclear_fix")
    for index in fitting:
        statements[index] = _with_all(statements[index], _aimed(statements[index], arguments))
    return undo + statements


def _aimed(statement: Statement, arguments: Mapping[str, str]) -> Mapping[str, str]:
    """«Не 500, а 550» corrects whichever detail was 500."""
    changed = [key for key in arguments if key != "вместо"]
    if "вместо" not in arguments or len(changed) != 1:
        return arguments
    keys = [
        key
        for call in statement
        for key, value in call.pairs
        if _mentions((Call("About", (value,)),), arguments["вместо"])
    ]
    return {keys[0]: arguments[changed[0]]} if len(keys) == 1 and keys[0] != "type" else arguments


def _answer(pending: Pending | None, arguments: Mapping[str, str]) -> list[Statement]:
    if pending is None or pending.question is None or not arguments:
        raise Refusal("no_context")
    question, rest = pending.question, dict(arguments)
    key = question.key if question.key in rest else next(iter(rest))
    # An amount is no answer to «куда?», though it may come with one.
    if {key, question.key} in ({"количество", "место"}, {"количество", "куда"}) and not question.options:
        statements = list(pending.program.statements)
    else:
        statements = list(completed(pending, chosen(question, rest[key]) or rest[key]).statements)
        del rest[key]
    statements[question.statement] = _with_all(statements[question.statement], rest)
    return statements


def expand(turn: Turn, program: Program) -> Program:
    context = turn.context
    statements: list[Statement] = []
    for statement in program.statements:
        name, arguments = statement[0].name, statement[0].arguments
        earlier = statements[-1] if statements else context.program.statements[-1] if context.program else None
        asking = earlier is not None and not Program((earlier,)).changes
        if name == "Answer" or (name == "Also" and not statements and context.pending and context.pending.question):
            statements += _answer(context.pending, arguments)
        elif name == "WhatAbout" or (name == "Also" and asking and "количество" not in arguments):
            statements.append(_what_about(earlier, arguments))
        elif name == "Fix":
            statements += _fix(turn, arguments)
        elif name == "Also":
            if asking and context.change and not statements:
                earlier, turn.changing = context.change[0].statements[-1], True
                turn.doubt("unsure")
            if earlier is None or earlier == UNDO or not Program((earlier,)).changes:
                raise Refusal("no_context")
            statements.append(_also(turn, earlier, arguments))
        else:
            statements.append(statement)
    return Program(tuple(statements))
