"""From a λ-expression about facts to a chain of the query language.

`(fact a p b)` says that the property p of a is b. Its ends are names, variables, or expressions that give things. A
chain sees one enclosing variable at a time, as `Each()`, so a condition that ties three variables in a ring is refused.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from graphdb.program import Call, Nested, Statement, needs_each
from parser.masp.terms import Apply, Term, is_binder, is_variable, subterms, write

# Some forms compile a part twice, so a short expression can stand for a huge program.
_MOST_STEPS = 1_000
_EACH = (Call("Each"),)
_COMPARISONS = {">": "Over", "<": "Under", "=": "Equal"}
_EXTREMES = {"argmax": "Top", "argmin": "Bottom", "argmore": "Top", "argless": "Bottom", "max": "Top", "min": "Bottom"}


class Uncompilable(Exception):
    """Well formed, but it means nothing that the query language can say."""


def conjuncts(term: Term) -> list[Term]:
    if isinstance(term, Apply) and term.head == "and":
        return [part for argument in term.arguments for part in conjuncts(argument)]
    return [term]


def _renamed(term: Term, names: Mapping[Term, str], fresh: Iterator[int]) -> Term:
    """With a name of its own for every binder's variable."""
    if not isinstance(term, Apply):
        if is_variable(term) and term not in names:
            raise Uncompilable(f"{write(term)} is not bound")
        return names.get(term, term)
    if is_binder(term.head):
        if not term.arguments or not is_variable(term.arguments[0]):
            raise Uncompilable(f"{term.head} binds no variable")
        names = {**names, term.arguments[0]: f"${next(fresh)}"}
    return Apply(term.head, tuple(_renamed(argument, names, fresh) for argument in term.arguments))


def _mentions(term: Term, variable: Term | None) -> bool:
    return any(part == variable for part in subterms(term))


def _groups(body: Term) -> list[tuple[list[Term], list[Term]]]:
    """A body's conditions, with `exists` opened, in groups that share no such variable: (variables, conditions)."""
    hidden, groups, waiting = list[Term](), list[tuple[list[Term], list[Term]]](), conjuncts(body)
    while waiting:
        match waiting.pop(0):
            case Apply("exists", (variable, inner)):
                hidden.append(variable)
                waiting[:0] = conjuncts(inner)
            case condition:
                own = [variable for variable in hidden if _mentions(condition, variable)]
                joined = [group for group in groups if set(group[0]) & set(own)]
                variables = list(dict.fromkeys([*(variable for group in joined for variable in group[0]), *own]))
                conditions = [*(part for group in joined for part in group[1]), condition]
                groups = [*(group for group in groups if group not in joined), (variables, conditions)]
    return groups


def _link(condition: Term, variable: Term) -> tuple[Term, Term | None, str] | None:
    """If a condition reaches the variable from another term: that term, the property, and the call that follows it."""
    match condition:
        case Apply("fact", (thing, name, value)) if variable in (thing, value):
            link: tuple[Term, Term | None, str] = (thing, name, "Get") if value == variable else (value, name, "Whose")
        case Apply("equals", (first, second)) if variable in (first, second):
            link = (first if second == variable else second), None, ""
        case _:
            return None
    return None if _mentions(link[0], variable) else link


def _such_that(variable: Term, variables: list[Term], conditions: list[Term]) -> Term:
    """The things that one of a group's variables may be."""
    body: Term = Apply("and", tuple(conditions))
    for other in variables:
        body = body if other == variable else Apply("exists", (other, body))
    return Apply("lambda", (variable, body))


@dataclass(frozen=True, slots=True)
class _Compiler:
    value: Callable[[Term], str]
    """The text of a name, a number or a property."""
    steps: Iterator[int] = field(default_factory=count)

    def chain(self, term: Term, each: Term | None) -> Statement:
        """`each` is the variable that `Each()` means where the chain will stand."""
        if next(self.steps) > _MOST_STEPS:
            raise Uncompilable("too long a program")
        match term:
            case Apply("lambda" | "the", (variable, body)):
                return self._set(variable, body, each)
            case Apply("exists" | "count" as head, (variable, body)):
                return (*self._set(variable, body, each), Call("NotEmpty" if head == "exists" else "Count"))
            case Apply("not", (Apply("exists", (variable, body)),)):
                return (*self._set(variable, body, each), Call("Empty"))
            case Apply("sum", (variable, body, measure)):
                return (*self._set(variable, body, each), Call("Total", (self._measure(measure, variable),)))
            case Apply("argmax" | "argmin" as head, (variable, body, measure)):
                return (*self._set(variable, body, each), Call(_EXTREMES[head], (self._measure(measure, variable),)))
            case Apply("argmore" | "argless" as head, (variable, Apply("exists", counted) as body)):
                tally = self._measure(Apply("count", counted), variable)
                return (*self._set(variable, body, each), Call(_EXTREMES[head], (tally,)))
            case Apply("max" | "min" as head, (variable, body, measure)):
                values = (*self._set(variable, body, each), *self._onwards(measure, variable))
                return (*values, Call(_EXTREMES[head], (Nested.of(_EACH),)))
            case Apply("fact" | "equals" | "and" | "or" | "not" | ">" | "<" | "=" | ">=" | "<="):
                return (*self._witnesses(term, each), Call("NotEmpty"))
        return _EACH if term == each else (Call("About", (self.value(term),)),)

    def _onwards(self, measure: Term, variable: Term) -> Statement:
        """The calls that lead from things to their values."""
        first, *rest = self.chain(measure, variable)
        if (first,) != _EACH or any(call.name not in ("Get", "Whose") for call in rest):
            raise Uncompilable(f"{write(measure)} is no property")
        return tuple(rest)

    def _measure(self, term: Term, variable: Term) -> str:
        if not isinstance(term, Apply) and term != variable:
            return self.value(term)
        match chain := self.chain(term, variable):
            case (Call("Each"), Call("Get", (name,))) if name.isalpha():
                return name
        return Nested.of(chain)

    def _witnesses(self, condition: Term, each: Term | None) -> Statement:
        """A chain that gives something just when a condition holds."""
        match condition:
            case Apply("fact", (thing, name, value)):
                followed = (*self.chain(thing, each), Call("Get", (self.value(name),)))
                return (*followed, Call("Among", (Nested.of(self.chain(value, each)),)))
            case Apply("equals", (first, second)):
                return (*self.chain(first, each), Call("Among", (Nested.of(self.chain(second, each)),)))
        # No variable has this name, so the condition holds of all things or of none.
        return self._set("$", condition, each)

    def _set(self, variable: Term, body: Term, each: Term | None) -> Statement:
        parts = [self._part(variable, *group, each) for group in _groups(body)]
        # The chain begins with what is likely to give fewest things and would be nested deepest.
        sources = [part for part in parts if not isinstance(part, Call)]
        sources.sort(key=lambda chain: (not needs_each(chain), -len(str(chain))))
        first, *others = sources or [(Call("Things"),)]
        filters = [part for part in parts if isinstance(part, Call)]
        return (*first, *(Call("Among", (Nested.of(other),)) for other in others), *filters)

    def _part(self, variable: Term, hidden: list[Term], conditions: list[Term], each: Term | None) -> Statement | Call:
        """A group of conditions, as a chain that gives the things that meet it, or else as a filter."""
        ours = [condition for condition in conditions if _mentions(condition, variable)]
        link = _link(ours[0], variable) if len(ours) == 1 else None
        if link and (not hidden or link[0] in hidden):
            other, name, function = link
            rest = [condition for condition in conditions if condition is not ours[0]]
            source = self.chain(_such_that(other, hidden, rest) if hidden else other, each)
            return source if name is None else (*source, Call(function, (self.value(name),)))
        if hidden:
            nearest = next((one for one in hidden if any(_mentions(part, one) for part in ours)), hidden[0])
            return Call("Where", (Nested.of(self.chain(_such_that(nearest, hidden, conditions), variable)),))
        return self._condition(variable, conditions[0], each)

    def _condition(self, variable: Term, condition: Term, each: Term | None) -> Statement | Call:
        match condition:
            case Apply("or", (first, *others)):
                alternatives = [Call("Or", (Nested.of(self._set(variable, other, each)),)) for other in others]
                return (*self._set(variable, first, each), *alternatives)
            case Apply("not", (negated,)):
                return Call("Without", (Nested.of(self._set(variable, negated, each)),))
            case Apply(">=" | "<=" as sign, sides):
                return self._condition(variable, Apply("or", (Apply(sign[0], sides), Apply("=", sides))), each)
            case Apply(sign, (ours, theirs)) if sign in _COMPARISONS:
                return Call(_COMPARISONS[sign], (self._measure(ours, variable), self._measure(theirs, variable)))
            case Apply("fact", (_, _, _)) | Apply("equals", (_, _)):
                return Call("Where", (Nested.of(self._witnesses(condition, variable)),))
        raise Uncompilable(f"{write(condition)} is no condition")


def chain_of(term: Term, value: Callable[[Term], str]) -> Statement:
    """`value` gives a constant's text, and raises Uncompilable for anything else."""
    return _Compiler(value).chain(_renamed(term, {}, count()), None)
