"""The table of functions for the docs. `python -m graphdb.reference docs/query-language.md` renews it."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from graphdb.language import BY_TOKEN, Function, Slot, Type

_TABLE = re.compile(r"(?<=<!-- functions -->\n).*(?=<!-- /functions -->)", re.DOTALL)
_TYPES = {Type.START: "start", Type.NODES: "things", Type.MOVES: "movements", Type.END: "end"}


def _choices(slots: Mapping[str, Slot]) -> list[str]:
    return [key if slot.open else f"{key} ({' / '.join(slot.words)})" for key, slot in slots.items()]


def _row(function: Function) -> str:
    call = f"`{function.name}({'{…}' if function.keys else ', '.join(function.values)})`"
    closed = {key: slot for key, slot in function.values.items() if slot.words and not slot.open}
    cells = (
        call + " ✎" * function.changes,
        f"{', '.join(_TYPES[receiver] for receiver in function.on)} → {_TYPES[function.gives]}",
        function.help,
        ", ".join(_choices({**closed, **function.keys})),
    )
    return f"| {' | '.join(cells)} |\n"


def renewed(page: str) -> str:
    """The page with a fresh table between its markers."""
    rows = "".join(map(_row, BY_TOKEN.values()))
    table = f"| call | from → to | meaning | keys |\n| --- | --- | --- | --- |\n{rows}"
    return _TABLE.sub(lambda _: table, page)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(renewed(path.read_text("utf-8")), "utf-8")
