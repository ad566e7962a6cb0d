"""The grammar that constrains MASP's decoder. It is induced from a corpus, so any corpus of λ-expressions will do.

An expression is written head first. A head carries its number of arguments, so only `and` and `or` need closing.
The actions are the grammar's tokens, and after them one for copying each word of the question.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from graphdb.foreign.text import tokenize
from graphdb.russian.words import Token
from parser.masp.terms import Apply, Term, Text, is_binder, is_variable, subterms

CLOSE, QUOTE, ROOT = ")", '"', "root"
_VARIADIC = ("and", "or")


def token_of(term: Term) -> str:
    if isinstance(term, Apply):
        return f"({term.head}/{'*' if term.head.partition(':')[0] in _VARIADIC else len(term.arguments)}"
    return QUOTE if isinstance(term, Text) else term


def _position(token: str, index: int) -> str:
    return token if token.endswith("/*") else f"{token} {index}"


def _sort(token: str) -> str:
    """Where one constant of a type (`texas:s`) or one variable may stand, so may the others."""
    if token.startswith("("):
        return token
    return "$" * is_variable(token) + "".join(token.partition(":")[1:]) or token


def _pooled(rules: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """Arguments that have a sort in common are taken to be of one type, and so share all their sorts."""
    pools: list[set[str]] = []
    for sorts in (sorts for position, sorts in rules.items() if position != ROOT):
        pools = [*(pool for pool in pools if not pool & sorts), sorts.union(*(pool for pool in pools if pool & sorts))]
    return {position: sorts.union(*(pool for pool in pools if pool & sorts)) for position, sorts in rules.items()}


class Grammar:
    def __init__(self, tokens: Sequence[str], rules: Mapping[str, Sequence[str]]) -> None:
        """`rules` gives the sorts of token that may stand at each argument of each head."""
        self.tokens, self.rules = list(tokens), rules
        self.ids = {token: index for index, token in enumerate(tokens)}
        sorts = np.array([_sort(token) for token in tokens])
        self.masks = {position: np.isin(sorts, allowed) for position, allowed in rules.items()}
        self.variables = {index: token.partition(":")[0] for index, token in enumerate(tokens) if is_variable(token)}

    @classmethod
    def induce(cls, terms: Iterable[Term], loose: bool = False) -> "Grammar":
        """A small corpus shows too few of the forms that are possible, and needs a `loose` grammar."""
        tokens: set[str] = set()
        rules: dict[str, set[str]] = defaultdict(set)
        for term in terms:
            rules[ROOT].add(_sort(token_of(term)))
            for part in subterms(term):
                tokens.add(token_of(part))
                for index, argument in enumerate(part.arguments if isinstance(part, Apply) else ()):
                    rules[_position(token_of(part), index)].add(_sort(token_of(argument)))
        rules = _pooled(rules) if loose else rules
        return cls(
            [CLOSE, QUOTE, *sorted(tokens - {QUOTE})], {position: sorted(sorts) for position, sorts in rules.items()}
        )

    def spelt(self, words: Sequence[str]) -> list[int]:
        """The constant that each word spells, or 0."""
        return [self.ids.get(word.lower(), 0) if word[0].isalnum() else 0 for word in words]

    def actions(self, term: Term, words: Sequence[Token]) -> list[int] | None:
        """None if the expression has a token that the grammar lacks, or text that the question does."""
        if isinstance(term, Text):
            wanted, typed = [word.text for word in tokenize(term.value)], [word.text for word in words]
            start = next((at for at in range(len(typed)) if wanted and typed[at : at + len(wanted)] == wanted), None)
            if start is None:
                return None
            return [
                self.ids[QUOTE],
                *range(len(self.tokens) + start, len(self.tokens) + start + len(wanted)),
                self.ids[QUOTE],
            ]
        token = token_of(term)
        parts = [self.actions(argument, words) for argument in term.arguments] if isinstance(term, Apply) else []
        if token not in self.ids or None in parts:
            return None
        return [
            self.ids[token],
            *(action for part in parts for action in part or ()),
            *[self.ids[CLOSE]] * token.endswith("/*"),
        ]


@dataclass(frozen=True, slots=True)
class State:
    """An expression in the making."""

    grammar: Grammar
    text: str
    words: Sequence[Token]
    stack: tuple[tuple[str, tuple[Term, ...]], ...] = ()
    """The open heads, each with its arguments so far."""
    quoted: tuple[int, ...] | None = None
    """The words copied into the open text."""
    copied: frozenset[int] = frozenset()
    whole: Term | None = None

    @property
    def finished(self) -> bool:
        return self.whole is not None

    @property
    def output(self) -> Term:
        assert self.whole is not None
        return self.whole

    def allowed(self) -> NDArray[np.bool_]:
        grammar, size = self.grammar, len(self.grammar.tokens)
        mask = np.zeros(size + len(self.words), np.bool_)
        if self.quoted:  # a text is one unbroken run of the question's words
            following = size + self.quoted[-1] + 1
            mask[grammar.ids[QUOTE]] = mask[following : following + 1] = True
            return mask
        if self.quoted is not None:
            mask[size:] = True
            return mask
        head, arguments = self.stack[-1] if self.stack else (ROOT, ())
        mask[:size] = grammar.masks[_position(head, len(arguments)) if self.stack else ROOT]
        mask[grammar.ids[CLOSE]] = head.endswith("/*") and len(arguments) > 1
        bound = {
            str(done[0]).partition(":")[0]
            for token, done in self.stack
            if done and is_binder(token[1:].rpartition("/")[0])
        }
        binding = not arguments and is_binder(head[1:].rpartition("/")[0])
        mask[[index for index, name in grammar.variables.items() if name not in bound and not binding]] = False
        return mask

    def after(self, action: int) -> "State":
        word = action - len(self.grammar.tokens)
        if word >= 0:
            return replace(self, quoted=(*(self.quoted or ()), word), copied=self.copied | {word})
        token = self.grammar.tokens[action]
        if self.quoted:
            text = self.text[self.words[self.quoted[0]].start : self.words[self.quoted[-1]].end]
            return replace(self, quoted=None)._with(Text(text))
        if token == QUOTE:
            return replace(self, quoted=())
        if token == CLOSE:
            return self._closed()
        if not token.startswith("("):
            return self._with(token)
        opened = replace(self, stack=(*self.stack, (token, ())))
        return opened._closed() if token.endswith("/0") else opened

    def _closed(self) -> "State":
        token, arguments = self.stack[-1]
        return replace(self, stack=self.stack[:-1])._with(Apply(token[1:].rpartition("/")[0], arguments))

    def _with(self, term: Term) -> "State":
        if not self.stack:
            return replace(self, whole=term)
        token, arguments = self.stack[-1]
        grown = replace(self, stack=(*self.stack[:-1], (token, (*arguments, term))))
        return grown._closed() if token.endswith(f"/{len(arguments) + 1}") else grown
