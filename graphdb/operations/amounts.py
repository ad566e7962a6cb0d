"""From an amount as it was said to an exact number in a row's unit."""

from decimal import Decimal

from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.language import GOODS
from graphdb.names import name_words
from graphdb.russian.lexicon import MEASURES, MULTIPACKS, PIECES
from graphdb.russian.numbers import LARGEST, MOST_DECIMALS, Amount, convert, parse_amount, parse_money, plain, unit_of
from graphdb.turn import Turn

PACKS = "упаковки"
PAIRS = "пара"


def stated(text: str, key: str = "количество") -> Amount:
    if text.lstrip().startswith("-"):
        raise Refusal("negative", text=text)
    if (amount := parse_amount(text)) is None:
        raise Question("bad_amount", key, text, text=text)
    return amount


def money(text: str) -> Decimal:
    if text.lstrip().startswith("-"):
        raise Refusal("negative", text=text)
    if (value := parse_money(text)) is None:
        raise Question("bad_price", "цена", text, text=text)
    return value


def without_couple(amount: Amount) -> Amount:
    """«Пару» alone is two."""
    return Amount(Decimal(2)) if amount.unit == PAIRS and not amount.counted else amount


def remember_pack(turn: Turn, goods: Node, pack: str, text: str, inner: str) -> None:
    """`inner` is the unit of the size, where the text names none."""
    size = without_couple(stated(text, "в_упаковке"))
    if not size.value or size.unit == pack or not any(map(str.isalpha, pack)):
        raise Refusal("bad_pack")
    packs = {**turn.graph[goods.id].values.get(PACKS, {}), pack: [plain(size.value), size.unit or inner]}
    turn.graph.update(goods, {PACKS: packs})


def _through_pack(goods: Node, value: Decimal, said: str, unit: str) -> Decimal | None:
    packs = goods.values.get(PACKS, {})
    if said in packs and (inner := convert(value * Decimal(packs[said][0]), packs[said][1], unit)) is not None:
        return inner
    if unit in packs and (inner := convert(value, said, packs[unit][1])) is not None:
        return inner / Decimal(packs[unit][0])
    return None


def storable(value: Decimal, goods: Node, unit: str) -> Decimal:
    """A converted amount, if it can be kept exactly."""
    if value >= LARGEST:
        raise Refusal("too_large")
    if value != round(value, MOST_DECIMALS):
        raise Refusal("inexact", goods=goods.name, unit=unit)
    return value


def in_unit(turn: Turn, row: Node, amount: Amount, pack_size: str | None = None) -> Decimal:
    """Asks for the size of a pack that it does not know, and remembers `pack_size` as that."""
    goods, unit = turn.graph[row.links[GOODS]], row.values["единица"]
    if unit == PAIRS and amount.unit == PAIRS and not amount.counted:
        turn.doubt("couple")
    elif unit != PAIRS:
        amount = without_couple(amount)
    said = amount.unit or unit
    value = convert(amount.value, said, unit)
    if value is None:
        is_pack = said not in MEASURES and said != PIECES
        pack, inner = (said, unit) if is_pack or unit in MEASURES else (unit, said)
        if pack_size is not None:
            remember_pack(turn, goods, pack, pack_size, inner)
        value = _through_pack(turn.graph[goods.id], amount.value, said, unit)
        # «2 мешка» of «мешок цемента» are two pieces, and «2 штуки» of what is kept in bottles are two bottles.
        named_so = is_pack and unit == PIECES and any(unit_of(word[0]) == said for word in name_words(goods.name)[:1])
        if value is None and (named_so or (said == PIECES and unit not in MEASURES and unit not in MULTIPACKS)):
            value = amount.value
        if value is None:
            raise Question("pack_size", "в_упаковке", goods=goods.name, pack=pack, unit=inner)
    elif pack_size is not None and not amount.unit:
        raise Question("no_amount", "количество", goods=goods.name, unit=unit)
    value = storable(value, goods, unit)
    if unit == PIECES and value != value.to_integral_value():
        turn.doubt("fraction")
    return value
