"""Which row a change of stock goes to."""

from graphdb import lookup, records
from graphdb.batches import quantity
from graphdb.errors import Question, Refusal
from graphdb.graph import Node
from graphdb.language import COUNT, GOODS, IT, PLACE, ROW, STOREROOM
from graphdb.names import name_words, shared_words
from graphdb.operations.selections import Wanted, goods_for
from graphdb.russian.inflection import nominative
from graphdb.russian.lexicon import PIECES
from graphdb.russian.numbers import Amount
from graphdb.russian.words import fold, is_russian
from graphdb.turn import Turn

USUAL_FOR = "обычное_для"
SHORT_NAMES = "краткие"
UNIT_UNSAID = "единица_не_названа"
"""Marks an empty row that was made with no word of its unit. It takes that of its first receipt."""
_WHERE = ("accs", "loct", "gent", "nomn", "datv")


def usual_place(turn: Turn, kind: str | None) -> Node | None:
    return next((place for place in turn.graph.all(PLACE) if kind in place.values.get(USUAL_FOR, ())), None)


def new_goods_name(text: str, amount: Amount | None) -> str:
    """«красных маркеров» as «красный маркер». The amount says which case to expect."""
    cases, number = ("gent", "accs", "nomn"), None
    if amount is None:
        cases = ("accs", "nomn", "gent")
    elif amount.unit is None:
        last, tens = int(amount.value) % 10, int(amount.value) // 10 % 10
        number = "sing" if tens != 1 and 1 <= last <= 4 else "plur"
        cases = ("accs", "nomn", "gent") if last == 1 and tens != 1 else cases
    return nominative(lookup.unquoted(text), cases, number, singular=True)


def _goods(turn: Turn, wanted: Wanted, place: Node | None) -> Node | None:
    if wanted.name is None:
        raise Question("no_subject", "имя", kind=GOODS)
    found = goods_for(turn, wanted, lookup.places_in(turn, place) if place else None)
    goods = lookup.only(turn, found, wanted.name) if found else None
    if goods and lookup.only_in_passing(wanted.name, goods.name) and not lookup.find(turn, GOODS, wanted.name).whole:
        turn.doubt("guessed", typed=wanted.name, name=goods.name)
    return goods


def goods_of(turn: Turn, wanted: Wanted) -> Node:
    goods = _goods(turn, wanted, _existing_place(turn, wanted))
    if goods is None:
        raise lookup.missing(turn, GOODS, wanted.name or "")
    turn.mention(goods)
    return goods


def _place_text(turn: Turn, wanted: Wanted) -> str | None:
    """After «сколько их в зале?», a change to «them» is a change in the hall."""
    subjects = lookup.subjects(turn) if wanted.name == IT and wanted.place is None else []
    if len(subjects) == 1 and subjects[0].kind == ROW:
        return lookup.pin(turn.graph[subjects[0].links[PLACE]])
    return lookup.named_place(turn, wanted.place)


def _existing_place(turn: Turn, wanted: Wanted) -> Node | None:
    text = _place_text(turn, wanted)
    if text is None:
        return None
    places = lookup.candidates(turn, PLACE, text)
    if len(places) > 1 and wanted.name:  # only one of them may hold these goods
        held = {row.links[PLACE] for row in records.rows_of(turn.graph, lookup.candidates(turn, GOODS, wanted.name))}
        places = [place for place in places if held & lookup.places_in(turn, place)] or places
    if not places:
        raise lookup.missing(turn, PLACE, text)
    return lookup.only(turn, places, text)


def _rows_within(turn: Turn, goods: Node, place: Node | None) -> list[Node]:
    inside = lookup.places_in(turn, place) if place else None
    return [row for row in records.rows_of(turn.graph, [goods]) if inside is None or row.links[PLACE] in inside]


def _which_place(turn: Turn, goods: Node, places: list[Node], key: str, reason: str) -> Question:
    return Question(reason, key, None, lookup.options(turn, places), goods=goods.name)


def one_row(turn: Turn, rows: list[Node], place: Node | None, reason: str, key: str = "место") -> Node:
    """The row in the place itself, if there is one, and else the only row inside it."""
    graph = turn.graph
    rows = [row for row in rows if place and row.links[PLACE] == place.id] or rows
    if len(rows) > 1:
        raise _which_place(turn, graph[rows[0].links[GOODS]], [graph[row.links[PLACE]] for row in rows], key, reason)
    turn.mention(rows[0])
    return rows[0]


def held_rows(
    turn: Turn, wanted: Wanted, kind: str | None = None, everything: bool = False, other_than: Node | None = None
) -> list[Node]:
    """The row that goods leave or are described in; with `everything`, all the rows of a named place."""
    place = _existing_place(turn, wanted)
    goods = goods_of(turn, wanted)
    usual = usual_place(turn, kind) if place is None and kind else None
    place = usual if usual and _rows_within(turn, goods, usual) else place
    rows = _rows_within(turn, goods, place)
    if other_than is not None:
        rows = [row for row in rows if row.links[PLACE] != other_than.id] or rows
    if not rows:
        elsewhere = [turn.graph[row.links[PLACE]].name for row in _rows_within(turn, goods, None) if quantity(row)]
        raise Refusal("not_there", goods=goods.name, place=place and place.name, elsewhere=elsewhere)
    if kind is not None:
        rows = [row for row in rows if quantity(row)] or rows
    return (
        rows
        if everything and place
        else [one_row(turn, rows, place, "where" if kind in (None, COUNT) else "from_where")]
    )


def goods_to_receive(turn: Turn, wanted: Wanted, place: Node | None, amount: Amount | None, arriving: bool) -> Node:
    graph, goods, text = turn.graph, _goods(turn, wanted, place), wanted.name or ""
    if goods is None:
        if text.startswith("@") or not name_words(text):
            raise lookup.missing(turn, GOODS, text)
        name = new_goods_name(text, amount)
        shorter = [node_id for _, share, node_id in graph.names[GOODS].resembling(name) if share == 1]
        if shorter or not any(char.isalpha() for char in name) or (not arriving and graph.count(GOODS)):
            turn.doubt("new_goods", name=name, similar=[graph[node_id].name for node_id in shorter[:3]])
        return graph.create(GOODS, name)
    query, found = name_words(text), lookup.find(turn, GOODS, text)
    left_out = [word for word in name_words(goods.name) if not shared_words([word], query)]
    agreed = any(shared_words(query, name_words(short)) == len(query) for short in goods.values.get(SHORT_NAMES, ()))
    # A size that is left out is not likely to hide other goods. A word is.
    shortened = not found.whole and any(is_russian(word[0]) and len(word[0]) > 2 for word in left_out)
    if arriving and (shortened or found.guessed) and not agreed:
        short = new_goods_name(text, amount)
        turn.doubt("other_goods", typed=short, name=goods.name)
        goods = graph.update(goods, {SHORT_NAMES: [*goods.values.get(SHORT_NAMES, ()), fold(short)]})
    return goods


def destination(turn: Turn, text: str | None) -> Node | None:
    text = lookup.named_place(turn, text)
    return lookup.existing_or_new(turn, PLACE, text, _WHERE) if text else None


def arrival_place(turn: Turn, wanted: Wanted) -> Node | None:
    text = _place_text(turn, wanted)
    if text and len(lookup.find(turn, PLACE, text).ids) > 1:
        return _existing_place(turn, wanted)
    return destination(turn, text)


def row_for_arrival(
    turn: Turn, goods: Node, place: Node | None, unit: str | None, key: str = "место", other_than: Node | None = None
) -> Node:
    """The row that goods go into, made if need be. `unit` serves goods that have no row yet."""
    graph = turn.graph
    rows = [row for row in _rows_within(turn, goods, place) if other_than is None or row.id != other_than.id]
    if rows:
        row = one_row(turn, rows, place, "to_where", key)
        if UNIT_UNSAID not in row.values:
            return row
        unused = not quantity(row) and "минимум" not in row.values and row.values["единица"] == PIECES
        return graph.update(row, {UNIT_UNSAID: None} | ({"единица": unit} if unit and unused else {}))
    if place is None:
        places = [node for node in graph.all(PLACE) if other_than is None or node.id != other_than.links[PLACE]]
        if len(places) > 1 or (other_than and not places):
            raise _which_place(turn, goods, places, key, "to_where")
        place = places[0] if places else graph.create(PLACE, STOREROOM)
    if other_than and other_than.links[PLACE] == place.id:
        raise Refusal("same_place", goods=goods.name, place=place.name)
    model = other_than or next(iter(_rows_within(turn, goods, None)), None)
    row = records.new_row(graph, goods, place, model.values["единица"] if model else unit or PIECES)
    turn.mention(row)
    return row
