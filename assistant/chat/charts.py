"""/chart: stock against its minimum, and one item's movements over time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal

from assistant.chat import words
from assistant.chat.paging import Listing, Shown
from assistant.widths import padded, shortened, width_of
from dialogs.reply import Reply
from dialogs.russian import wording
from graphdb import lookup, records
from graphdb.batches import quantity
from graphdb.database import Database
from graphdb.graph import Graph, Node
from graphdb.language import COUNT, GOODS, MOVE, PLACE, RECEIPT, RETURN, ROW
from graphdb.russian.numbers import convert
from graphdb.syntax import parse
from graphdb.tables import Row

_FULL, _EMPTY, _AXIS = "█", "·", "│"
_USUAL_WIDTH = 80
_LONGEST_HALF = 14
"""A bar has two halves: below and above the minimum, or out and in."""
# The most days that each step serves, the first day of a step, and how it is written.
_STEPS: tuple[tuple[int, str, Callable[[date], date], str], ...] = (
    (16, words.BY_DAY, lambda day: day, "%d.%m"),
    (105, words.BY_WEEK, lambda day: day - timedelta(days=day.weekday()), "%d.%m"),
    (date.max.toordinal(), words.BY_MONTH, lambda day: day.replace(day=1), "%m.%Y"),
)


def _bar(share: Decimal, half: int) -> str:
    """Anything above nothing shows, and only the whole fills the half."""
    return _FULL * (half if share >= 1 else max(int(share * half), share > 0))


def _gauge(share: Decimal, half: int) -> str:
    return f"{_bar(share, half):{_EMPTY}<{half}}{_AXIS}{_bar(share - 1, half):<{half}}"


def _share(row: Node) -> Decimal:
    return quantity(row) / Decimal(row.values["минимум"])


def _level_lines(graph: Graph, rows: Sequence[Node], width: int) -> str:
    names, figures = [], []
    for row in rows:
        goods, place = graph[row.links[GOODS]], graph[row.links[PLACE]]
        names.append(goods.name + f" ({place.name})" * (len(records.rows_of(graph, [goods])) > 1))
        minimum = wording.amount(row.values["минимум"], row.values["единица"])
        figures.append(words.OUT_OF.format(held=wording.figure(quantity(row)), minimum=minimum))
    room = width - max(map(width_of, figures)) - len(f" {_AXIS} ")
    name_width = max(min(max(map(width_of, names)), room // 2), 2)
    half = max(min((room - name_width) // 2, _LONGEST_HALF), 1)
    return "\n".join(
        f"{padded(shortened(name, name_width), name_width)} {_gauge(_share(row), half)} {figure}"
        for name, row, figure in zip(names, rows, figures, strict=True)
    )


def levels(database: Database) -> Shown:
    """The rows that have a minimum, the emptiest first."""
    database.refresh()
    graph = database.graph
    rows = sorted((row for row in graph.all(ROW) if Decimal(row.values.get("минимум", 0))), key=_share)
    if not rows:
        return Shown(Reply("answer", words.NO_MINIMUMS))
    listing = Listing(
        len(rows), lambda page, width: _level_lines(graph, rows[page.start : page.stop], width or _USUAL_WIDTH)
    )
    return Shown(Reply("answer", words.AGAINST_MINIMUM), listing)


def _gains(moves: Sequence[Row], unit: str) -> list[tuple[date, Decimal]]:
    """Signed amounts by day. A move between places gains nothing, and a count gains its difference."""
    amounts = [(move, convert(Decimal(move["количество"]), move["единица"], unit)) for move in moves]
    return [
        (date.fromisoformat(move["когда"][:10]), amount if move["вид"] in (RECEIPT, RETURN, COUNT) else -amount)
        for move, amount in amounts
        if amount and move["вид"] != MOVE
    ]


def _flow_lines(steps: Sequence[tuple[str, Decimal, Decimal]], page: range, width: int) -> str:
    most = max(max(out, came) for _, out, came in steps)
    digits = max(len(wording.figure(amount)) for _, *amounts in steps for amount in amounts) + len("+")
    half = max(min((width - len(steps[0][0]) - 2 * digits - len(f"  {_AXIS} ")) // 2, _LONGEST_HALF), 1)
    lines = []
    for label, out, came in steps[page.start : page.stop]:
        left = f"−{wording.figure(out)} {_bar(out / most, half)}" if out else ""
        right = f"{_bar(came / most, half)} +{wording.figure(came)}" if came else ""
        lines.append(f"{label} {left:>{digits + 1 + half}}{_AXIS}{right}")
    return "\n".join(lines)


def flow(database: Database, name: str) -> Shown:
    """The last year, from the first movement in it."""
    database.refresh()
    goods = lookup.candidates(database.rehearse(lambda _: None), GOODS, name)
    if len(goods) != 1:
        names = ", ".join(node.name for node in goods[: lookup.MOST_OPTIONS]) + "…" * (len(goods) > lookup.MOST_OPTIONS)
        return Shown(
            Reply("refused", (words.WHICH_GOODS if goods else words.NO_SUCH_GOODS).format(name=name, names=names))
        )
    moves = database.plan(parse(f'Moves({{"имя":"{lookup.pin(goods[0])}","когда":"за год"}})')).results[0].value
    unit = moves[-1]["единица"] if moves else ""
    if not (gains := _gains(moves, unit)):
        return Shown(Reply("answer", words.NO_MOVEMENTS.format(name=goods[0].name)))
    first = min(day for day, _ in gains)
    days = [first + timedelta(days=passed) for passed in range((database.now.date() - first).days + 1)]
    _, step, start_of, form = next(scale for scale in _STEPS if len(days) <= scale[0])
    sums: dict[tuple[date, bool], Decimal] = defaultdict(Decimal)
    for day, gain in gains:
        sums[start_of(day), gain > 0] += abs(gain)
    steps = [(f"{day:{form}}", sums[day, False], sums[day, True]) for day in dict.fromkeys(map(start_of, days))]
    heading = wording.sentence(words.FLOW.format(name=goods[0].name, unit=unit, step=step))
    listing = Listing(len(steps), lambda page, width: _flow_lines(steps, page, width or _USUAL_WIDTH))
    return Shown(Reply("answer", heading), listing)
