"""GeoQuery's λ-expressions in the product's notation, where every predicate is a `fact`."""

from collections.abc import Collection
from itertools import count

from benchmarks.experiments.geobase_facts import KIND, NAME, ORDER
from graphdb.lookup import pin_all
from parser.masp.compiler import Uncompilable
from parser.masp.terms import Apply, Term, Text, is_variable, write

_KINDS = ("state", "city", "town", "capital", "river", "lake", "place", "mountain", "major")
_PROPERTIES = (
    "loc", "next_to", "capital", "high_point", "low_point", "population", "area", "density", "size", "len", "elevation",
)  # fmt: skip
_SYNONYMS = {"capital2": "capital"}


def _untyped(term: Term) -> Term:
    """Heads and variables lose their types. A constant's is part of its name."""
    if not isinstance(term, Apply):
        return term.partition(":")[0] if isinstance(term, str) and is_variable(term) else term
    head = term.head.partition(":")[0]
    return Apply(_SYNONYMS.get(head, head), tuple(map(_untyped, term.arguments)))


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if isinstance(term, Apply):
        return Apply(term.head, tuple(_replaced(argument, old, new) for argument in term.arguments))
    return new if term == old else term


def _fact(thing: Term, key: str, value: Term) -> Term:
    return Apply("fact", (thing, Text(key), value))


def _over(head: str, variable: Term, things: Term, measure: Term) -> Term:
    return Apply(head, (variable, Apply("equals", (variable, things)), measure))


class Notation:
    def __init__(self, stored: Collection[str]) -> None:
        self._stored, self._fresh = stored, count()

    def of(self, term: Term) -> Term:
        """Raises Uncompilable."""
        return self._thing(_untyped(term))

    def _constant(self, term: str) -> Term:
        name, _, sort = term.rpartition(":")
        if sort == "i":
            return Text(name)
        # The expressions give the highest and lowest points three sorts.
        term = f"{name}:p" if sort in ("m", "lo") else term
        # What is not stored is nothing, and is not to be taken for a typo of something else.
        return Text(term if term in self._stored else pin_all([], term))

    def _value(self, thing: Term, key: str) -> Term:
        value = f"$value{next(self._fresh)}"
        return Apply("the", (value, _fact(thing, key, value)))

    def _thing(self, term: Term) -> Term:
        match term:
            case str():
                return term if is_variable(term) else self._constant(term)
            case Apply("lambda", (variable, body)):
                return Apply("lambda", (variable, self._truth(body)))
            case Apply("the" | "count" as head, (Apply("lambda", (variable, body)),)):
                return Apply(head, (variable, self._truth(body)))
            case Apply("argmax" | "argmin" | "sum" as head, (things, Apply("lambda", (variable, size)))):
                # The measure's variable may have the name of an enclosing one, which `things` must still see.
                own = f"$own{next(self._fresh)}"
                found = _over(head, own, self._thing(things), self._thing(_replaced(size, variable, own)))
                # By its type an extreme is one thing, and of equals Prolog gives the first.
                return found if head == "sum" else _over("argmin", own, found, self._value(own, ORDER))
            case Apply(key, (thing,)) if key in _PROPERTIES:
                return self._value(self._thing(thing), key)
        raise Uncompilable(f"{write(term)} is no thing")

    def _truth(self, term: Term) -> Term:
        match term:
            case Apply("and" | "or" | "not" as head, parts):
                return Apply(head, tuple(map(self._truth, parts)))
            case Apply("exists", (Apply("lambda", (variable, body)),)):
                return Apply("exists", (variable, self._truth(body)))
            case Apply(">" | "<" | "=" | "equals" as head, sides):
                return Apply(head, tuple(map(self._thing, sides)))
            case Apply("named", (thing, str(name))) if name.endswith(":n"):
                return _fact(self._thing(thing), NAME, self._thing(name))
            case Apply("named", sides):  # the recorded answers give a thing for its name
                return Apply("equals", tuple(map(self._thing, sides)))
            case Apply(kind, (thing,)) if kind in _KINDS:
                return _fact(self._thing(thing), KIND, Text(kind))
            case Apply(key, (thing, value)) if key in _PROPERTIES:
                return _fact(self._thing(thing), key, self._thing(value))
        raise Uncompilable(f"{write(term)} is no condition")
