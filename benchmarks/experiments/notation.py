"""A shorter way to write λ-expressions, in which variables have no names and cost the decoder no steps.

A variable becomes part of the head above it, as the number of binders between it and its own. A binder's head keeps
the variable's type. `(lambda $0 e (from $0 ci0))` is `(lambda=e (from|0|_ ci0))`.
"""

from parser.masp.terms import Apply, Term, is_binder, is_variable, write

_UNORDERED = ("and", "or")


def folded(term: Term, bound: tuple[str, ...] = ()) -> Term:
    """Types are dropped from the heads. A variable that nothing binds keeps its name."""
    if not isinstance(term, Apply):
        return term
    head, arguments = term.head.partition(":<")[0], term.arguments
    if is_binder(head) and arguments and is_variable(arguments[0]):
        name, colon, kind = str(arguments[0]).partition(":")
        apart = head == "lambda" and len(arguments) == 3  # ATIS writes `$0 e`, and GeoQuery `$0:e`
        head += f"={arguments[1] if apart else colon + kind}"
        arguments, bound = arguments[1 + apart :], (name, *bound)
    if any(argument in bound for argument in arguments):
        head += "".join(f"|{bound.index(argument) if argument in bound else '_'}" for argument in arguments)
    return Apply(head, tuple(folded(argument, bound) for argument in arguments if argument not in bound))


def unfolded(term: Term) -> Term | None:
    """Variables are numbered by the depth of their binders. None if one reaches past the outermost."""
    try:
        return _unfolded(term, ())
    except IndexError:
        return None


def _unfolded(term: Term, bound: tuple[str, ...]) -> Term:
    if not isinstance(term, Apply):
        return term
    head, *places = term.head.split("|")
    name, binds, kind = head.partition("=")
    declared: list[Term] = []
    if binds and is_binder(name):
        head, bound = name, (f"${len(bound)}", *bound)
        declared = [bound[0], kind] if kind.isalpha() else [bound[0] + kind]
    rest = [_unfolded(argument, bound) for argument in term.arguments]
    arguments = [rest.pop(0) if place == "_" else bound[int(place)] for place in places] or rest
    return Apply(head, (*declared, *arguments))


def ordered(term: Term) -> Term:
    """Folded expressions that differ only in the order of conjuncts and disjuncts become equal."""
    if not isinstance(term, Apply):
        return term
    arguments = [ordered(argument) for argument in term.arguments]
    return Apply(term.head, tuple(sorted(arguments, key=write) if term.head in _UNORDERED else arguments))


def substituted(term: Term, replacements: dict[Term, Term]) -> Term:
    if term in replacements or not isinstance(term, Apply):
        return replacements.get(term, term)
    return Apply(term.head, tuple(substituted(argument, replacements) for argument in term.arguments))
