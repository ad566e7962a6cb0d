"""GeoQuery's records as rows of the `facts` table. A thing is named by its constant in the λ-expressions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

Record = Mapping[str, Any]
Fact = tuple[str, str, str | float]

COUNTRY = "usa:co"
KIND, NAME, ORDER = "kind", "named", "order"
# GeoQuery's own limits for "major".
MAJOR_CITY, MAJOR_RIVER = 150_000, 750


def constant(name: str, sort: str) -> str:
    """`constant("new york", "s")` is new_york:s."""
    return f"{name.replace(' ', '_')}:{sort}"


def city(name: str, state_abbreviation: str) -> str:
    return constant(f"{name} {state_abbreviation}", "c")


def river(name: str) -> str:
    return constant(f"{name} river", "r")


def _thing(thing: str, name: str, kinds: Iterable[str], states: Iterable[str], **values: float) -> Iterator[Fact]:
    yield thing, NAME, constant(name, "n")
    yield from ((thing, KIND, kind) for kind in kinds)
    yield from ((thing, "loc", place) for place in (*(constant(state, "s") for state in states), COUNTRY))
    yield from ((thing, key, value) for key, value in values.items())


def as_recorded(record: Record) -> Record:
    """The recorded answers were computed on a copy of the facts in which Montana has 786.7 people, not 786,700."""
    return (
        {**record, "population": 786.7} if (record["relation"], record.get("name")) == ("state", "montana") else record
    )


def _territory(record: Record) -> dict[str, float]:
    people, area = record["population"], record["area"]
    return {"population": people, "area": area, "size": area, "density": people / area}


def _facts(record: Record) -> Iterator[Fact]:
    name, states = record.get("name", ""), record.get("states") or [record.get("state", "")]
    match record["relation"]:
        case "country":
            yield from ((COUNTRY, key, value) for key, value in _territory(record).items())
        case "state":
            state, capital = constant(name, "s"), city(record["capital"], record["abbreviation"])
            yield from _thing(state, name, ["state"], [], **_territory(record))
            yield from _thing(capital, record["capital"], ["capital"], [name])
            yield state, "capital", capital
        case "city":
            people = record["population"]
            kinds = ["city", "town", *["major"] * (people > MAJOR_CITY)]
            yield from _thing(
                city(name, record["state_abbreviation"]), name, kinds, states, population=people, size=people
            )
        case "river":
            kinds = ["river", *["major"] * (record["length"] > MAJOR_RIVER)]
            yield from _thing(river(name), name, kinds, states, len=record["length"], size=record["length"])
        case "lake":
            yield from _thing(constant(name, "l"), name, ["lake"], states, area=record["area"], size=record["area"])
        case "border":
            yield from ((constant(record["state"], "s"), "next_to", constant(other, "s")) for other in record["states"])
        case "highlow":
            for end, key in (("highest", "high_point"), ("lowest", "low_point")):
                point, height = record[f"{end}_point"], record[f"{end}_elevation"]
                place = constant(point, "p")
                yield from _thing(place, point, ["place", "mountain"], states, elevation=height, size=height)
                yield constant(record["state"], "s"), key, place


def fact_rows(records: Iterable[Record]) -> list[dict[str, str | float]]:
    """Roads and the list of mountains are left out: GeoQuery's "mountain" is a state's highest or lowest point."""
    facts = list(dict.fromkeys(fact for record in records for fact in _facts(record)))
    things = dict.fromkeys(thing for thing, _, _ in facts)
    facts += [(thing, ORDER, position) for position, thing in enumerate(things)]
    return [{"объект": thing, "свойство": key, "значение": value} for thing, key, value in facts]
