"""A row's quantity and its batches. A batch is an expiry date with an amount; the rest of the quantity has no date."""

from collections.abc import Mapping
from decimal import Decimal

from graphdb.graph import Graph, Node
from graphdb.russian.numbers import plain

Batches = Mapping[str, Decimal]


def quantity(row: Node) -> Decimal:
    return Decimal(row.values["количество"])


def batches(row: Node) -> dict[str, Decimal]:
    return {day: Decimal(amount) for day, amount in row.values.get("партии", {}).items()}


def expiry(row: Node) -> str | None:
    return min(row.values["партии"], default=None) if "партии" in row.values else None


def stored(amounts: Batches) -> dict[str, str]:
    return {day: plain(amount) for day, amount in sorted(amounts.items())}


def put_in(graph: Graph, row: Node, amount: Decimal, dated: Batches) -> Node:
    row = graph[row.id]
    # An empty row may have been given a date, which says nothing of what arrives.
    held = {day: left for day, left in batches(row).items() if left}
    for day, added in dated.items():
        held[day] = held.get(day, Decimal(0)) + added
    return graph.update(row, {"количество": plain(quantity(row) + amount), "партии": stored(held)})


def take_out(graph: Graph, row: Node, amount: Decimal, first: Batches | None = None) -> dict[str, Decimal]:
    """Take from the earliest batches, and say how much came from which. `first` undoes a receipt of those batches."""
    row = graph[row.id]
    held, taken, left = batches(row), {}, amount
    if first is not None:
        undated = quantity(row) - sum(held.values())
        taken = {day: min(wanted, held[day]) for day, wanted in first.items() if day in held}
        left -= sum(taken.values())
        left -= min(left, undated)
    for day in sorted(held):
        more = min(left, held[day] - taken.get(day, 0))
        taken[day], left = taken.get(day, Decimal(0)) + more, left - more
    # An emptied row keeps its last date, for a count that finds the goods again.
    last = max(held) if held and amount == quantity(row) and first is None else None
    held = {day: had - taken[day] for day, had in held.items() if had > taken[day] or day == last}
    graph.update(row, {"количество": plain(quantity(row) - amount), "партии": stored(held)})
    return {day: part for day, part in taken.items() if part}


def with_expiry(row: Node, day: str | None) -> dict[str, str]:
    """The batches after a date is set: it is the whole row's, or where there are several batches, the earliest's."""
    held = batches(row)
    if day is None or len(held) < 2:
        return stored({day: quantity(row)} if day else {})
    earliest = held.pop(min(held))
    return stored({**held, day: held.get(day, Decimal(0)) + earliest})
