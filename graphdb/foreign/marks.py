"""What the parser is told of the database: which tokens of a sentence belong to stored names."""

import re
from collections.abc import Iterator, Sequence

from graphdb.foreign import chinese, english
from graphdb.foreign.matching import Matcher
from graphdb.foreign.terms import Term, cut, words_of
from graphdb.foreign.text import tokenize
from graphdb.graph import SECTION, Graph
from graphdb.language import GOODS, PERSON, PLACE, PROJECT, TASK, THING

COLUMNS = ((GOODS,), (PLACE,), (PERSON,), (PROJECT, SECTION), (TASK,), (THING,))
_TRANSCRIPTION = re.compile(f"[{chinese.TRANSCRIPTION}]{{2,}}")
_LONGEST_TRANSCRIPTION = 7


def _transcriptions(words: Sequence[str]) -> Iterator[Term]:
    """Every stretch of characters that may spell a foreign name, the longest first."""
    for run in _TRANSCRIPTION.finditer("".join(word if len(word) == 1 else " " for word in words)):
        for size in range(min(len(run[0]), _LONGEST_TRANSCRIPTION), 1, -1):
            for start in range(run.start(), run.end() - size + 1):
                yield Term(tuple(words[start : start + size]), start)


def _with_sounds(matcher: Matcher, kind: str, terms: Sequence[Term], words: Sequence[str]) -> list[Term]:
    personal = kind in (PERSON, THING)

    def may_be_name(term: Term) -> bool:
        word = term.text
        return word.isascii() and len(word) > 2 and word not in english.CUES and (personal or not term.translated)

    heard = [matcher.by_sound(term, personal) for term in _transcriptions(words)] if personal else []
    return [
        *(term for term in heard if term.others),
        *(matcher.by_sound(term, personal) if may_be_name(term) else term for term in terms),
    ]


def marks(text: str, graph: Graph) -> list[tuple[float, ...]]:
    """For each token and each of COLUMNS, the largest share that the sentence holds of a name with that token."""
    tokens = tokenize(text)
    skipped = english.FUNCTION_WORDS | chinese.FUNCTION_WORDS
    placed = [(at, word) for at, token in enumerate(tokens) for word in words_of(token.text) if word not in skipped]
    words = [word for _, word in placed]
    terms = {verbs: cut(words, verbs) for verbs in (False, True)}
    shares = [[0.0] * len(COLUMNS) for _ in tokens]
    for column, kinds in enumerate(COLUMNS):
        for kind in (kind for kind in kinds if graph.names[kind].owners()):
            matcher = Matcher(graph.names[kind], verbs=kind == TASK)
            for match in matcher.holding_some(_with_sounds(matcher, kind, terms[kind == TASK], words), kind == TASK):
                for term in match.matched:
                    for at, _ in placed[term.start : term.start + len(term.words)]:
                        shares[at][column] = max(shares[at][column], match.share)
    return [tuple(row) for row in shares]
