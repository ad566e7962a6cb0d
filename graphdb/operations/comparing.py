"""The functions that compare: extremes, and more or less."""

from collections import Counter, defaultdict
from decimal import Decimal
from functools import partial
from itertools import compress, islice, repeat
from operator import eq, gt, not_, or_
from typing import Any

from graphdb import lookup
from graphdb.batches import quantity
from graphdb.errors import Refusal
from graphdb.graph import Graph, Node
from graphdb.language import PLACE, ROW
from graphdb.operations import amounts
from graphdb.operations.choosing import other_stock, stock_rows
from graphdb.operations.questions import movement_row, result_of, row_totals, single, totals_of
from graphdb.operations.selections import (
    Arguments,
    Movements,
    Nodes,
    Selection,
    Wanted,
    implements,
    rows_in,
)  # fmt: skip
from graphdb.russian.lexicon import MEASURES
from graphdb.russian.numbers import Amount, convert
from graphdb.tables import COLUMNS, NUMERIC, cell, number
from graphdb.turn import Result, Turn


def _size(_: Graph, row: Node) -> Any:
    return number(magnitude(Amount(quantity(row), row.values["единица"])))


def _name_hash(graph: Graph, row: Node) -> int:
    """Quicker to count than the names, which lie all over the memory."""
    return hash(cell(graph, row, "имя"))


def _contenders(pick: Any, graph: Graph, rows: list[Node]) -> list[Node]:
    """The rows that may win: those that are summed with others of their name, and the best of the rest."""
    names, sizes = graph.computed(_name_hash, rows), graph.computed(_size, rows)
    summed = list(map(gt, map(Counter(names).__getitem__, names), repeat(1)))
    best = pick(compress(sizes, map(not_, summed)), default=None)
    return list(compress(rows, map(or_, summed, map(eq, sizes, repeat(best)))))


def _scores(pick: Any, turn: Turn, found: Nodes | Movements, key: str) -> list[tuple[str, Any]]:
    """What is compared, by name: a column's values, or the amounts under each of its values. Losers may be left out."""
    graph = turn.graph
    if isinstance(found, Movements):
        name = key if key in ("кто", "кому", PLACE) else "имя"
        parts = [(movement_row(moved)[name], abs(moved.amount), moved.unit) for moved in found.movements]
    elif found.kind == ROW and key in ("количество", PLACE):
        name = "имя" if key == "количество" else key
        rows, names = found.nodes, graph.computed(cell, found.nodes, name)
        parts = [(name, quantity(row), row.values["единица"]) for name, row in zip(names, rows, strict=True)]
    elif found.nodes and key not in COLUMNS.get(found.kind or "", ()):
        raise Refusal("no_column", column=key)
    elif key in (*NUMERIC, "срок", "годен_до"):
        values = graph.computed(cell, found.nodes, key)
        best = pick(set(values) - {None}, default=None)
        leaders = compress(found.nodes, map(eq, values, repeat(best))) if best is not None else ()
        return [(cell(graph, node, "имя"), best) for node in leaders]
    else:
        parts = [(cell(graph, node, key), Decimal(1), "") for node in found.nodes]
    groups: dict[str, list[tuple[Decimal, str]]] = defaultdict(list)
    for name, value, unit in parts:
        if name is not None:
            groups[str(name)].append((value, unit))
    return [(name, max(totals_of(group), key=magnitude)) for name, group in groups.items()]


def magnitude(score: Any) -> Any:
    """Measures count in their main unit, so that 500 г is less than 2 кг."""
    if not isinstance(score, Amount):
        return score
    return score.value * MEASURES[score.unit][1] if score.unit in MEASURES else score.value


def extreme(pick: Any, turn: Turn, selection: Selection, arguments: Arguments) -> Result:
    key = arguments["свойство"]
    found = selection if isinstance(selection, Movements) else rows_in(turn, selection)
    if (
        isinstance(selection, Wanted)
        and selection.others
        and key == "количество"
        and selection.others[0].name == selection.name
    ):
        key = PLACE
    if isinstance(found, Nodes) and found.kind == ROW and key == "количество":
        found = Nodes(ROW, _contenders(pick, turn.graph, found.nodes))
    scores = _scores(pick, turn, found, key)
    best = pick((score for _, score in scores), key=magnitude, default=None)
    names = list(dict.fromkeys(name for name, score in scores if magnitude(score) == magnitude(best)))
    if isinstance(found, Nodes) and names:
        won = map(set(names).__contains__, turn.graph.computed(cell, found.nodes, "имя"))
        if winners := list(islice(compress(found.nodes, won), lookup.MOST_OPTIONS)):
            turn.mention(*winners)
    return Result("extreme", single(names), {"most": pick is max, "column": key, "score": best, "names": names})


implements("Most/1")(partial(extreme, max))
implements("Least/1")(partial(extreme, min))


def extreme_value(pick: Any, turn: Turn, selection: Selection, arguments: Arguments) -> Result:
    details = extreme(pick, turn, selection, arguments).details
    score = details["score"]
    return Result("extreme", number(score.value) if isinstance(score, Amount) else score, details)


implements("Max/1")(partial(extreme_value, max))
implements("Min/1")(partial(extreme_value, min))


def _compared(signs: tuple[int, ...], turn: Turn, selection: Selection, arguments: Arguments) -> Result:
    found, other = stock_rows(turn, selection, several=False), None
    ours = row_totals(found.nodes)
    if "количество" in arguments:
        stated = amounts.stated(arguments["количество"])
        theirs = [Amount(amounts.in_unit(turn, found.nodes[0], stated))] if found.nodes else [stated]
    else:
        other = stock_rows(turn, other_stock(selection, arguments), several=False)
        theirs = row_totals(other.nodes)
    if len(ours) > 1 or len(theirs) > 1:
        raise Refusal("units_differ", units=[amount.unit for amount in (*ours, *theirs) if amount.unit])
    left, right = (side[0] if side else Amount(Decimal(0)) for side in (ours, theirs))
    bound = convert(right.value, right.unit, left.unit) if left.unit and right.unit else None
    sign = int((left.value - (right.value if bound is None else bound)).compare(0))
    rows = {row.id: row for row in (*found.nodes, *(other.nodes if other else ()))}
    return result_of(turn, "compare", sign in signs, Nodes(ROW, list(rows.values()), "list", found.details))


implements("More/0")(partial(_compared, (1,)))
implements("Less/0")(partial(_compared, (-1,)))
implements("Enough/1")(partial(_compared, (0, 1)))
