"""More GeoQuery questions out of the training ones, after Jia and Liang (2016): a name gives way to a description.

"What is the capital of name0" and "what is the largest state" make "what is the capital of the largest state".
"""

import re
from collections.abc import Sequence
from random import Random

from benchmarks.experiments.geonames import Asked
from benchmarks.experiments.notation import substituted
from parser.masp.terms import Apply, Term, subterms, write

Pair = Sequence[tuple[Asked, Term]]
"""A question in English and in Chinese, each with its folded expression."""
_KINDS = {"state": "s", "city": "c", "capital": "c", "river": "r"}
_ONE_THING = re.compile(r"\((?:(?:argm..|the) \(lambda=:e (?:\(and )?\((state|city|river)\|0|(capital) )")
_ASKING = {"en": r"^(?:what|which) is (the .*)", "zh": r"^(?:(?:什么|哪个) 是 (.*)|(.*) 是 (?:什么|哪\S*)(?: 呢)?)$"}
_MENTION = {"en": r"(?:the )?(?:(?:state|city) of )?name0(?: river| state| city)?", "zh": r"name0(?: 州| 市| 河流?)?"}


def _description(pair: Pair) -> tuple[str, list[str]] | None:
    """If the question asks for one thing: its kind, and the words that describe it in each language."""
    thing = _ONE_THING.match(write(pair[0][1]))
    phrases = [re.match(_ASKING[asked.language], asked.text) for asked, _ in pair]
    if not (thing and all(phrases)):
        return None
    return _KINDS[thing[1] or thing[2]], ["".join(phrase.groups("")) for phrase in phrases if phrase]


def recombined(pairs: Sequence[Pair], count: int) -> list[Pair]:
    guests = [(pair, *description) for pair in pairs if (description := _description(pair))]
    hosts = [pair for pair in pairs if all(len(asked.names) == 1 for asked, _ in pair)]
    made = {}
    for guest, kind, phrases in guests:
        name = Apply(kind, ("name0",))
        for host in hosts:
            if all(list(subterms(term)).count(name) == 1 for _, term in host):
                pair = [
                    (
                        Asked(outer.language, re.sub(_MENTION[outer.language], phrase, outer.text), inner.names),
                        substituted(around, {name: within}),
                    )
                    for (outer, around), (inner, within), phrase in zip(host, guest, phrases, strict=True)
                ]
                made[pair[0][0].text] = pair
    return Random(0).sample(list(made.values()), min(count, len(made)))
