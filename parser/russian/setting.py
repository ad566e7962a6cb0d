"""What the parser was told of the database, as JSON data. It lets a sentence be trained on after the data has moved on.

Of the database it holds only the names of properties.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphdb.context import PREVIOUS_TURNS
from graphdb.russian import lexicon
from graphdb.russian.words import tokenize
from parser.grammar import Source
from parser.russian.features import MOST_PROPERTIES, SETTING_FEATURES, Sentence

# The columns of Sentence.setting, by names that stay valid if the columns change.
_SHARES = {name: 2 * at for at, name in enumerate("goods place person project task thing property section".split())}
_COLUMNS = _SHARES | {"pieces": SETTING_FEATURES - 2, "measured": SETTING_FEATURES - 1}


def dump(sentence: Sentence) -> dict[str, Any]:
    """`marks` has [word's position, what it is part of, how much of that], `properties` [name, whether it is near]."""
    marks = [
        [position, name, round(row[column], 3)]
        for position, row in enumerate(sentence.setting.tolist())
        for name, column in _COLUMNS.items()
        if row[column]
    ]
    offered = zip(sentence.source.properties, sentence.offered.tolist(), strict=True)
    return {"marks": marks, "properties": [[name, bool(near)] for name, (stored, near) in offered if stored]}


def after(previous: str, table: NDArray[np.float16]) -> NDArray[np.float16]:
    """The table, changed in place to say that this kind of turn came before."""
    first = 2 * len(_SHARES)
    table[:, first : first + len(PREVIOUS_TURNS)] = [kind == previous for kind in PREVIOUS_TURNS]
    return table


def restore(text: str, previous: str, setting: dict[str, Any] | None) -> Sentence:
    words, setting = tokenize(text), setting or {}
    table = after(previous, np.zeros((len(words), SETTING_FEATURES), np.float16))
    for position, name, share in setting.get("marks", ()):
        table[position, _COLUMNS[name]] = share
        if name in _SHARES:
            table[position, _COLUMNS[name] + 1] = share == 1
    stored = dict(setting.get("properties", ()))
    near = [name for name in stored if stored[name]]
    properties = tuple(dict.fromkeys([*near, *lexicon.COMMON_PROPERTIES, *stored]))[:MOST_PROPERTIES]
    offered = np.array([(name in stored, name in near) for name in properties], np.float16)
    return Sentence(Source(text, words, properties), table, offered)
