"""Which arguments of a program name stored things, and of what kind."""

from collections.abc import Mapping

from graphdb.language import GOODS, PERSON, PLACE, PROJECT, STOREROOM, TASK, THING
from graphdb.records import NAMED_KINDS

_BY_KEY = {
    **dict.fromkeys(("место", "куда", "внутри"), (PLACE,)),
    **dict.fromkeys(("исполнитель", "кто"), (PERSON,)),
    **dict.fromkeys(("кому", "от"), (PERSON, THING)),
    "проект": (PROJECT,),
    "родитель": (TASK,),
}
_BY_FUNCTION = {
    **dict.fromkeys(("Stock", "Moves", "Loans", "And", "More", "Less"), (GOODS,)),
    **dict.fromkeys(("child", "Add", "Except"), (GOODS, TASK)),
    "Tasks": (TASK,),
}


def kinds_named(function: str, key: str, arguments: Mapping[str, str]) -> tuple[str, ...]:
    """Empty for an amount, a date or any other plain value."""
    if key == "значение":
        return _BY_KEY.get(arguments.get("свойство", ""), ())
    if key != "имя":
        return _BY_KEY.get(key, ())
    kind = PLACE if arguments.get("type") == STOREROOM else arguments.get("type")
    return (kind,) if kind in NAMED_KINDS else _BY_FUNCTION.get(function, NAMED_KINDS)
