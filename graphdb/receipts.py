"""Rows of stock booked as a delivery: quantities are added, and each is a movement in history."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from graphdb import batches, records
from graphdb.cells import Cells, for_each_row, given
from graphdb.errors import Stop, TableError
from graphdb.journal import Movement
from graphdb.language import GOODS, RECEIPT
from graphdb.loading import goods_named, place_named
from graphdb.operations.amounts import in_unit
from graphdb.russian.dates import iso
from graphdb.russian.lexicon import PIECES
from graphdb.russian.numbers import LARGEST, MOST_DECIMALS, Amount
from graphdb.turn import Turn


def receive_rows(turn: Turn, rows: Iterable[Mapping[str, Any]]) -> list[int]:
    """Gives the id of each row's node. As in the chat, stored goods keep their own price. Raises TableError."""
    last_stored, ids = turn.graph.counters.get("node", 0), []
    for_each_row("stock", rows, turn.now, lambda cells, _: ids.append(_receive(turn, cells, last_stored)))
    return ids


def _receive(turn: Turn, cells: Cells, last_stored: int) -> int:
    graph, said, unit = turn.graph, cells["количество"], cells.get("единица")
    goods = goods_named(graph, cells["имя"], cells.get("артикул"), last_stored)
    goods = goods or graph.create(GOODS, cells["имя"], given(cells, "цена", "артикул"))
    if cells.get("артикул") and "артикул" not in goods.values:
        goods = graph.update(goods, given(cells, "артикул"))
    place = place_named(graph, cells["место"])
    if (row := records.row_at(graph, goods, place)) is None:
        usual = next((other.values["единица"] for other in records.rows_of(graph, [goods])), unit or PIECES)
        row = records.new_row(graph, goods, place, usual)
    if cells.get("минимум") is not None:
        row = graph.update(row, given(cells, "минимум"))
    kept_in = row.values["единица"]
    try:
        amount = in_unit(turn, row, Amount(said, unit))
    except Stop:
        raise TableError(
            f"«{goods.name}» числится в единицах «{kept_in}», а в файле «{unit}»: сначала скажите в чате, сколько в "
            "упаковке, или пересчитайте строку"
        ) from None
    if amount + batches.quantity(row) >= LARGEST:
        raise TableError("слишком большое количество")
    dated = {cells["годен_до"][:10]: amount} if cells.get("годен_до") else {}
    batches.put_in(graph, row, amount, dated)
    price = Decimal(goods.values["цена"]) if "цена" in goods.values else None
    worth = None if price is None else price * amount
    if cells.get("цена") is not None:  # of the file's unit, which may be a pack
        worth = cells["цена"] * said
        price = round(worth / amount, MOST_DECIMALS)
    turn.movements.append(
        Movement(
            graph.next("movement"), RECEIPT, iso(turn.now), turn.user, goods.id, goods.name, place.id, place.name,
            amount, kept_in, batches.stored(dated), price=price, worth=worth,
        )
    )  # fmt: skip
    return row.id
