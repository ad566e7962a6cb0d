"""The plain forms of English words. With no dictionary at hand, each gives all the forms that it may come from."""

import re
from functools import lru_cache

from graphdb.foreign import english

_PLURALS = (
    (r"(?<=..)ies$", "y"), (r"(?<=..)ves$", "f"), (r"(?<=..)ves$", "fe"), (r"(?<=.)(s|x|z|ch|sh|o)es$", r"\1"),
    (r"(?<=..[^s])s$", ""),
)  # fmt: skip
_VERBS = (
    (r"(?<=..)ied$", "y"), (r"(?<=...)(?:ing|ed)$", ""),
    (r"(?<=...)(?:ing|ed)$", "e"), (r"(?<=..)(.)\1(?:ing|ed)$", r"\1"),
)  # fmt: skip


@lru_cache(maxsize=20_000)
def bases(word: str, verbs: bool = False) -> tuple[str, ...]:
    """The word and its singular. With `verbs`, "painting" is also "paint", which it is not among goods."""
    found = [word, english.IRREGULAR_PLURALS.get(word, word), *(re.sub(*rule, word) for rule in _PLURALS)]
    if verbs:
        found += [english.IRREGULAR_VERBS.get(word, word), *(re.sub(*rule, word) for rule in _VERBS)]
    return tuple(dict.fromkeys(found))
