"""From a λ-expression to a program of the query language. Names, amounts and dates stay as they were typed."""

from dataclasses import dataclass, field

from graphdb import language as ql
from graphdb.program import Call, Program, Statement
from graphdb.syntax import LONGEST_PROGRAM, check_chain
from parser.masp.relations import Uncompilable, chain_of, conjuncts
from parser.masp.terms import Apply, Term, Text, is_variable, subterms, write

__all__ = ["REMARKS", "NoQuestion", "Uncompilable", "compile_term"]

# Each predicate that says what a variable ranges over, with the call that begins a chain over that.
_SORTS = {
    "stock": Call("Stock"), "task": Call("Tasks"), "move": Call("Moves"), "loan": Call("Loans"),
    "a_place": Call("Match", pairs=(("type", ql.PLACE),)), "a_person": Call("Match", pairs=(("type", ql.PERSON),)),
    "a_project": Call("Match", pairs=(("type", ql.PROJECT),)),
}  # fmt: skip
_COLUMNS = {
    "name": "имя", "in": "место", "place": "место", "quantity": "количество", "price": "цена", "sku": "артикул",
    "minimum": "минимум", "expiry": "годен_до", "unit": "единица", "assignee": "исполнитель", "status": "статус",
    "due": "срок", "priority": "приоритет", "project": "проект", "section": "раздел", "parent": "родитель",
    "description": "описание", "kind": "вид", "party": "кому", "author": "кто", "when": "когда", "property": "свойство",
}  # fmt: skip
_FILTERS = {"low": "Low", "out": "Out", "to_order": "ToOrder"}
_CONSTANTS = {
    "it": ql.IT, "me": "мне", "nobody": ql.NONE, "never": ql.NONE, "open": ql.OPEN, "started": ql.STARTED,
    "done": ql.DONE, "overdue": ql.OVERDUE, "any": ql.ANY_STATUS, "low_priority": ql.LOW, "normal": ql.NORMAL,
    "high": ql.HIGH, "receipt": ql.RECEIPT, "return": ql.RETURN, "sale": ql.SALE, "issue": ql.ISSUE,
    "write_off": ql.WRITE_OFF, "transfer": ql.MOVE, "outgoing": ql.OUTGOING,
}  # fmt: skip
_EXTREMES = {"argmax": "Most", "argmin": "Least", "max": "Max", "min": "Min", "argmore": "Most", "argless": "Least"}
REMARKS = ("command", "help", "hello", "thanks", "offtopic")


class NoQuestion(Exception):
    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind


@dataclass(slots=True)
class _Set:
    """What the conjuncts say of one variable."""

    source: Call | None = None
    arguments: dict[str, str] = field(default_factory=dict)
    alternatives: list[Call] = field(default_factory=list)
    filters: list[Call] = field(default_factory=list)
    column: str | None = None
    """The column that ties it to the variable of an enclosing binder."""

    def chain(self) -> Statement:
        if self.source is None:
            raise Uncompilable("a variable of no sort")
        arguments = self.source.arguments | self.arguments
        if self.source.name == "Match" and "место" in arguments:
            arguments["внутри"] = arguments.pop("место")
        return (Call(self.source.name, pairs=tuple(arguments.items())), *self.alternatives, *self.filters)


def _value(term: Term) -> str:
    if isinstance(term, Apply) or is_variable(term):
        raise Uncompilable(f"{write(term)} is no value")
    return term.value if isinstance(term, Text) else _CONSTANTS.get(term, term)


def _pair(term: Term, variable: Term) -> tuple[str, str]:
    match term:
        case Apply(head, (subject, value)) if head in _COLUMNS and subject == variable:
            return _COLUMNS[head], _value(value)
    raise Uncompilable(f"{write(term)} is no condition")


def _set(variable: Term, body: Term, outer: Term | None = None) -> _Set:
    found = _Set()

    def require(term: Term) -> None:
        key, value = _pair(term, variable)
        if found.arguments.setdefault(key, value) != value:
            raise Uncompilable(f"two values of {key}")

    for conjunct in conjuncts(body):
        match conjunct:
            case Apply(head, (subject,)) if head in _SORTS and subject == variable and found.source is None:
                found.source = _SORTS[head]
            case Apply(head, (subject,)) if head in _FILTERS and subject == variable:
                found.filters.append(Call(_FILTERS[head]))
            case Apply("expires", (subject, by)) if subject == variable:
                found.filters.append(Call("Expiring", pairs=() if by == "soon" else (("срок", _value(by)),)))
            case Apply(">" | "<" as sign, (Apply(head, (subject,)), limit)) if head in _COLUMNS and subject == variable:
                found.filters.append(Call("Above" if sign == ">" else "Below", (_COLUMNS[head], _value(limit))))
            case Apply("not", (negated,)):
                found.filters.append(Call("Except", pairs=(_pair(negated, variable),)))
            case Apply("or", (first, *others)):
                require(first)
                found.alternatives += [Call("And", pairs=(_pair(other, variable),)) for other in others]
            case Apply(head, (subject, other)) if head in _COLUMNS and (subject, other) == (variable, outer):
                found.column = _COLUMNS[head]
            case _:
                require(conjunct)
    return found


def _is_about_facts(body: Term) -> bool:
    match conjuncts(body):
        case [Apply("fact"), *_]:
            return True
        case [Apply("exists", (*_, inner)), *_]:
            return _is_about_facts(inner)
    return False


def _projected(outer: Term, variable: Term, body: Term, function: str) -> Statement:
    found = _set(variable, body, outer)
    if found.column is None:
        raise Uncompilable("a variable that nothing constrains")
    return (*found.chain(), Call(function, (found.column,)))


def _comparison(sign: str, ours: Term, theirs: Term) -> Statement:
    *chain, last = _statement(ours)
    if last.name != "Sum":
        raise Uncompilable("only amounts are compared")
    if sign == ">=":
        return (*chain, Call("Enough", (_value(theirs),)))
    other = _statement(theirs) if isinstance(theirs, Apply) else None
    if other and [call.name for call in other] != ["Stock", "Sum"]:
        raise Uncompilable("only amounts are compared")
    pairs = other[0].pairs if other else (("количество", _value(theirs)),)
    return (*chain, Call("More" if sign == ">" else "Less", pairs=pairs))


def _statement(term: Term) -> Statement:
    match term:
        case Apply("lambda", (_, body)) if _is_about_facts(body):
            return chain_of(term, _value)
        case Apply("lambda", (outer, Apply("exists", (variable, body)))):
            return _projected(outer, variable, body, "Get")
        case Apply("argmore" | "argless" as head, (outer, Apply("exists", (variable, body)))):
            return _projected(outer, variable, body, _EXTREMES[head])
        case Apply("lambda", (variable, body)):
            return _set(variable, body).chain()
        case Apply("the", (variable, body)):
            source, *rest = _set(variable, body).chain()
            return (
                Call("MatchOne", pairs=(("type", ql.TASK), *source.pairs)) if source.name == "Tasks" else source,
                *rest,
            )
        case Apply("exists" | "count" as head, (variable, body)):
            return (*_set(variable, body).chain(), Call("NotEmpty" if head == "exists" else "Count"))
        case Apply("not", (Apply("exists", (variable, body)),)):
            return (*_set(variable, body).chain(), Call("Empty"))
        case Apply("sum", (variable, body, Apply("quantity" | "worth" as measure, _))):
            return (*_set(variable, body).chain(), Call("Sum" if measure == "quantity" else "Worth"))
        case Apply(head, (variable, body, Apply(measure, _))) if head in _EXTREMES and measure in _COLUMNS:
            return (*_set(variable, body).chain(), Call(_EXTREMES[head], (_COLUMNS[measure],)))
        case Apply(">" | "<" | ">=" as sign, (ours, theirs)):
            return _comparison(sign, ours, theirs)
        case Apply(head, (Apply("the", _) as thing, *value)) if head in _COLUMNS and len(value) < 2:
            return (*_statement(thing), Call("Is" if value else "Get", (_COLUMNS[head], *map(_value, value))))
        case Apply("fact", (thing, name, value)):
            return Call("About", (_value(thing),)), Call("Is", (_value(name), _value(value)))
        case Apply("about", (thing,)):
            return (Call("About", (_value(thing),)),)
        case Apply("again", (variable, body)):
            return (Call("WhatAbout", pairs=tuple(_pair(part, variable) for part in conjuncts(body))),)
    raise Uncompilable(f"no meaning for {write(term)}")


def compile_term(term: Term, nested: bool = False) -> Program:
    """A program that asks and never changes. Raises NoQuestion for a remark or a command, or Uncompilable.

    With `nested`, any expression over facts compiles, to chains that may hold others. The chat does without,
    since names are linked across languages in the outermost chain only.
    """
    if isinstance(term, str) and term in REMARKS:
        raise NoQuestion(term)
    over_facts = nested and any(isinstance(part, Apply) and part.head in ("fact", "equals") for part in subterms(term))
    program = Program((chain_of(term, _value) if over_facts else _statement(term),))
    try:
        check_chain(program.statements[0])
    except ValueError as error:
        raise Uncompilable(str(error)) from None
    if len(str(program)) > LONGEST_PROGRAM:
        raise Uncompilable("too long a program")
    if not nested and any(call.function in ql.NOT_OFFERED for call in program.calls()):
        raise Uncompilable("facts that are no one chain")
    return program
