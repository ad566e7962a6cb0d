"""Writing out the statements that lean on an earlier one: Also, Fix, WhatAbout and Answer."""

from collections.abc import Mapping

from graphdb import lookup
from graphdb.context import Pending
from graphdb.errors import Question, Refusal
from graphdb.graph import person_words
from graphdb.language import ALL, GOODS, IT, ONE, PERSON, PLACE, RECEIPT, ROW
from graphdb.names import NameIndex, name_words
from graphdb.program import Call, Program, Statement
from graphdb.rewriting import mentions, put, spots_of, with_all, with_argument, without
from graphdb.russian.numbers import parse_amount, parse_label, parse_position
from graphdb.russian.words import fold, parses
from graphdb.turn import Turn

UNDO = (Call("Undo"),)
# These describe one kind of goods, and do not carry over to another.
_PER_GOODS = ("цена", "сумма", "годен_до", "в_упаковке", "описание")


def pinned(turn: Turn, statement: Statement) -> Statement:
    """A change with what its «это» or «вторую» means now, since later turns will have other subjects and lists."""
    source, name = statement[0], statement[0].arguments.get("имя", "")
    points_back = (name == IT and not turn.subjects) or (turn.context.listed and parse_position(name))
    if not points_back or source.name not in ("Stock", "MatchOne", "About") or not Program((statement,)).changes:
        return statement
    kind = GOODS if source.name == "Stock" else source.arguments.get("type")
    meant = [node for node in lookup.anything(turn, name) if kind in (None, node.kind)]
    if len(meant) != 1:
        return statement
    subjects = lookup.subjects(turn) if name == IT and source.name == "Stock" else []
    if [node.kind for node in subjects] == [ROW] and "место" not in source.arguments and statement[-1].name != "Move":
        statement = put(statement, 0, "место", lookup.pin(turn.graph[subjects[0].links[PLACE]]))
    return put(statement, 0, "имя", lookup.pin(meant[0]))


def completed(pending: Pending, answer: str, more: Mapping[str, str] | None = None) -> Program:
    """The waiting program with the answer to its question, and with the details that came with the answer."""
    question, statements = pending.question, list(pending.program.statements)
    assert question is not None
    asked = statements[question.statement] = with_all(statements[question.statement], more or {})
    if question.reason == "pack_size" and "в_упаковке" not in asked[-1].function.keys:
        statements.insert(question.statement, _pack(question, answer))
        return Program(tuple(statements))
    if question.reason == "no_amount" and "количество" in asked[-1].arguments and not _unit(answer):
        statements[question.statement] = without(asked, "в_упаковке")  # «2 по 12» was unclear, and this is the total
    for index, statement in enumerate(statements):
        spots = spots_of(statement, lambda value: value == question.old)
        if spots:
            # One answer about a name serves the whole line.
            if index == question.statement or question.reason == "which":
                spot = next((spot for spot in spots if spot[1] == question.key), spots[0])
                statements[index] = put(statement, *spot, answer)
        elif index == question.statement or (
            index > question.statement and _lacks_same_place(statement, asked, question.key)
        ):
            statements[index] = with_argument(statement, question.key, answer)
    return Program(tuple(statements))


def _unit(text: str) -> str | None:
    """The unit that an amount names. «Пару» alone is a number, and «штука» only says that there was none."""
    amount = None if text == ONE else parse_amount(text)
    return amount.unit if amount and (amount.counted or amount.unit != "пара") else None


def _pack(question: Question, size: str) -> Statement:
    details = question.details
    amount = size if _unit(size) else f"{size} {details['unit']}"
    return (
        Call("Stock", pairs=(("имя", details["goods"]),)),
        Call("Pack", pairs=(("единица", details["pack"]), ("количество", amount))),
    )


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


def _in_same_unit(old: str, new: str) -> str:
    """After «300 г», «не 300, а 500» and «ещё 200» are grams too, whatever the row is kept in."""
    amount = parse_amount(new)
    return f"{new} {unit}" if amount and amount.value and not amount.unit and (unit := _unit(old)) else new


def _also(turn: Turn, earlier: Statement, arguments: Mapping[str, str]) -> Statement:
    amount = earlier[-1].arguments.get("количество")
    if "количество" not in arguments:
        if amount not in (None, "0", ALL) and (amount != ONE or "имя" not in arguments):
            turn.doubt_reading("same_amount")
    elif "имя" not in arguments:
        arguments = {**arguments, "количество": _in_same_unit(amount or "", arguments["количество"])}
        earlier = without(earlier, "сумма")
    if set(arguments) == {"количество"} and (earlier[-1].name == "Recount" or earlier[-1].values):
        turn.doubt_reading()
        if earlier[0].name == "Stock":  # «и ещё пять» adds to a count, and is no new price
            earlier = with_all(earlier, {"вид": RECEIPT}) if amount else (earlier[0], Call("Receive"))
    return with_all(without(earlier, *_PER_GOODS) if "имя" in arguments else earlier, arguments)


def _sibling(name: str, text: str) -> str:
    """After «сколько синих ручек?», «а красных?» is about red pens; after «ботинки 42», «а 43?» is about a size."""

    def sort(word: str) -> str:
        return "size" if any(map(str.isdigit, word)) else str(parses(word)[0].tag.POS)

    sorts = set(map(sort, text.split()))
    kept = [word for word in name.split() if sort(word) not in sorts]
    return " ".join([*kept, text]) if sorts <= {"size", "ADJF"} and name != IT and name[0] != "@" else text


def _what_about(turn: Turn, earlier: Statement | None, arguments: Mapping[str, str]) -> Statement:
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
    # The parser does not see the earlier question, and «а у Пети?» after a list by assignee names no task.
    asks_by_person = "исполнитель" in earlier[0].arguments and "имя" in arguments
    if asks_by_person and lookup.find(turn, PERSON, arguments["имя"], forgiving=False).ids:
        arguments = {("исполнитель" if key == "имя" else key): value for key, value in arguments.items()}
    if "имя" in arguments and (name := earlier[0].arguments.get("имя")):
        arguments = {**arguments, "имя": _sibling(name, arguments["имя"])}
    if earlier[0].name == "About" and len(earlier) == 1 and "свойство" in arguments:
        earlier = (*earlier, Call("Get", (arguments["свойство"],)))
    return with_all(earlier, arguments)


def _fix(turn: Turn, arguments: Mapping[str, str]) -> list[Statement]:
    context = turn.context
    if context.pending:
        undo, statements = [], list(context.pending.program.statements)
    elif context.program and not context.program.changes and "количество" not in arguments:
        return [_what_about(turn, context.program.statements[-1], arguments)]
    else:
        last = turn.store.last_change(turn.user, ())
        if context.change is None or last is None or last.id != context.change[1]:
            raise Refusal("nothing_to_fix")
        undo, statements = [UNDO], list(context.change[0].statements)
    fitting = [
        index for index, statement in enumerate(statements) if statement != UNDO and Program((statement,)).changes
    ]
    clue = arguments.get("вместо") or (arguments.get("имя") if len(fitting) > 1 else None)
    marked = [index for index in fitting if clue and mentions(statements[index], clue)]
    if clue and not marked:
        turn.doubt_reading()
    fitting = marked or fitting or [len(statements) - 1]
    if len(fitting) > 1 and {"имя", "количество", "цена", "значение"} & set(arguments):
        raise Refusal("unclear_fix")
    for index in fitting:
        statements[index] = _corrected(statements[index], arguments)
    return undo + statements


def _corrected(statement: Statement, arguments: Mapping[str, str]) -> Statement:
    """«Не 500, а 550» corrects whichever detail was 500."""
    changed = {key: value for key, value in arguments.items() if key != "вместо"}
    spots = mentions(statement, arguments["вместо"]) if "вместо" in arguments else []
    if not spots and "имя" in changed and statement[-1].values[:1] == ("имя",):  # the new name, not the renamed thing
        spots = [(len(statement) - 1, "значение")]
    if len(spots) == len(changed) == 1 and "вид" not in changed:
        (index, key), (value,) = spots[0], changed.values()
        return put(statement, index, key, _in_same_unit(statement[index].arguments[key], value))
    if "количество" in changed and "имя" not in changed:
        changed["количество"] = _in_same_unit(statement[-1].arguments.get("количество", ""), changed["количество"])
    return with_all(without(statement, "сумма") if "цена" in changed else statement, changed)


def _answer(pending: Pending | None, arguments: Mapping[str, str]) -> list[Statement]:
    if pending is None or pending.question is None or not arguments:
        raise Refusal("no_context")
    question, rest = pending.question, dict(arguments)
    key = question.key if question.key in rest else next(iter(rest))
    # An amount is no answer to «куда?», though it may come with one. Nor is a place an answer to «сколько?».
    amounts, places = {"количество", "в_упаковке"}, {"место", "куда"}
    if (key in amounts and question.key in places) or (key in places and question.key in amounts):
        picked = chosen(question, rest[key]) if rest[key].isdigit() else None  # «2» may be the second option
        if picked is None:
            statements = list(pending.program.statements)
            statements[question.statement] = with_all(statements[question.statement], rest)
            return statements
    answer = rest.pop(key)
    return list(completed(pending, chosen(question, answer) or answer, rest).statements)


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
            statements.append(_what_about(turn, earlier, arguments))
        elif name == "Fix":
            statements += _fix(turn, arguments)
        elif name == "Also":
            if asking and context.change and not statements:
                earlier = context.change[0].statements[-1]
                turn.doubt_reading()
            if earlier is None or earlier == UNDO or not Program((earlier,)).changes:
                raise Refusal("no_context")
            statements.append(_also(turn, earlier, arguments))
        else:
            statements.append(statement)
    return Program(tuple(statements))
