"""The query language, its graph and its store. In plain Python:

from graphdb import MatchOne, connect

with connect("zavhoz.db"):
    MatchOne({"type": "склад"}).Add({"name": "подушки", "количество": 3})
"""

from importlib import import_module
from typing import Any

from graphdb.language import BY_TOKEN, Type

_STARTERS = [function.name for function in BY_TOKEN.values() if Type.START in function.on]
__all__ = ["connect", *_STARTERS]


def __getattr__(name: str) -> Any:
    # Imported on demand, so that reading a program or a date does not load SQLAlchemy and networkx.
    if name not in __all__:
        raise AttributeError(name)
    chains = import_module("graphdb.chains")
    return chains.connect if name == "connect" else chains.starter(name)
