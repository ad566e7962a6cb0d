"""The stored names that a half-typed one may become. The cost does not grow with the database."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from graphdb.graph import Graph, Node
from graphdb.language import TASK
from graphdb.names import Name, NameIndex, Word, name_words, shared_words
from graphdb.records import NAMED_KINDS
from graphdb.russian.lexicon import FUNCTION_WORDS
from graphdb.russian.words import fold, forms, is_russian

MOST_OFFERED = 12
_LONGEST_FRAGMENT = 4
_MOST_KEYS = 2_000
_MOST_STEMS = 24
_MOST_LOOKED_AT = 200
_WORD = re.compile(r"[^\s«\"(,;]+")


@dataclass(frozen=True, slots=True)
class Match:
    node: Node
    typed: str
    """The end of the text, which the name would replace."""


class _Keys:
    """The words of one index in order, for finding them by their beginning."""

    def __init__(self, index: NameIndex) -> None:
        self.index, self._sorted = index, sorted(index.spellings())

    def _starting(self, prefix: str, most: int) -> list[str]:
        for key in self.index.spellings()[len(self._sorted) :]:
            insort(self._sorted, key)
        start = bisect_left(self._sorted, prefix)
        return self._sorted[start : min(start + most, bisect_left(self._sorted, prefix + "\U0010ffff"))]

    def continuing(self, word: Word) -> list[str]:
        """The keys with a form that begins so: «подуше» is on its way to «подушек»."""
        typed = word[0]
        stems = self._starting(typed[: max(len(typed) - 2, 3)], _MOST_STEMS) if is_russian(typed) else []
        bent = [key for key in stems if len(typed) > 3 and any(form.startswith(typed) for form in forms(key))]
        return list(dict.fromkeys([*self._starting(typed, _MOST_KEYS), *bent, *word]))

    def owners(self, whole: Name, last: Word | None) -> Iterator[int]:
        """Things with a name that holds the whole words, and another that `last` begins."""
        keys = self.continuing(last) if last else []
        groups = sorted(map(self.index.holding, whole), key=len)
        if groups and (not last or len(groups[0]) <= _MOST_LOOKED_AT):
            candidates = iter(groups[0])
        else:
            holders = (self.index.holding((key,)) for key in keys)
            candidates = chain.from_iterable(groups[0] & group if groups else group for group in holders)
        wanted = set(keys)
        for owner in islice(candidates, _MOST_LOOKED_AT):
            for name in self.index.of(owner):
                ends = [word for word in name if not wanted.isdisjoint(word)] if last else [None]
                if any(shared_words([*whole, *filter(None, [end])], name) == len(whole) + bool(end) for end in ends):
                    yield owner
                    break


def _fragments(text: str, shortest: int) -> Iterator[str]:
    """The text's last words, longest first. None begins with an amount or a preposition, which would be swallowed."""
    found = list(_WORD.finditer(text))[-_LONGEST_FRAGMENT:]
    if not found or text[found[-1].end() :].strip() or (fold(found[-1][0]) in FUNCTION_WORDS and shortest > 1):
        return
    for word in found:
        fragment = text[word.start() :]
        is_preposition = fold(word[0]) in FUNCTION_WORDS and fragment != word[0]
        if word[0][0].isalpha() and not is_preposition and not re.search("[,;]( |$)", fragment):
            # One Chinese character says as much as several letters.
            yield from [fragment] * (len(fragment.strip()) >= shortest or fragment[0] >= "\u3400")


class Names:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._keys = {kind: _Keys(graph.names[kind]) for kind in NAMED_KINDS}

    def some(self, kinds: Sequence[str]) -> list[Node]:
        """For a name of which nothing is typed yet."""
        owners = chain.from_iterable(self._keys[kind].index.owners() for kind in kinds)
        return [self._graph[owner] for owner in islice(owners, MOST_OFFERED)]

    def matching(self, text: str, kinds: Sequence[str] = NAMED_KINDS, shortest: int = 1) -> list[Match]:
        """Names that the end of the text leads to: the best typed and the shortest first, and tasks last."""
        matches: dict[int, Match] = {}
        for fragment in _fragments(text, shortest):
            query, finished = name_words(fragment), fragment[-1].isspace()
            whole, last = (query, None) if finished else (query[:-1], query[-1])
            for kind in kinds:
                for owner in islice(self._keys[kind].owners(whole, last), 3 * MOST_OFFERED):
                    matches.setdefault(owner, Match(self._graph[owner], fragment))

        def rank(match: Match) -> tuple[bool, int, bool, int, str]:
            name = fold(match.node.name)
            return match.node.kind == TASK, -len(match.typed), name[:3] != fold(match.typed)[:3], len(name), name

        return sorted(matches.values(), key=rank)[:MOST_OFFERED]
