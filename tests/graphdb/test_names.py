import pytest

from graphdb import lookup
from graphdb.graph import Graph
from graphdb.language import GOODS, PERSON

GOODS_NAMES = [
    "банка", "маска", "молоко", "молоко овсяное", "саморез 4x40", "болт М8", "болт М10", "шуруповёрт Makita",
    "полотенце банное", "полотенце кухонное", "стеллаж В", "стеллаж Г", "вода с газом", "вода без газа",
]  # fmt: skip
PEOPLE = ["Пётр Иванов", "Анна Иванова", "Александр Ким", "Александра Цой"]


@pytest.fixture(scope="module")
def graph():
    graph = Graph()
    for name in GOODS_NAMES:
        graph.create(GOODS, name)
    graph.create(GOODS, "натрия хлорид", {"артикул": "NC-09", "синонимы": ["физраствор"]})
    for name in PEOPLE:
        graph.create(PERSON, name)
    return graph


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("банок", ["банка"]),
        ("БАННЫХ полотенец", ["полотенце банное"]),
        ("полотенца", ["полотенце банное", "полотенце кухонное"]),
        ("молока", ["молоко"]),
        ("саморезы", ["саморез 4x40"]),
        ("саморезов 4*40", ["саморез 4x40"]),
        ("саморезы 4 на 40", ["саморез 4x40"]),
        ("саморезы 4х50", []),
        ("болтов m8", ["болт М8"]),
        ("болт М6", []),
        ("миска", []),
        ("шуруповерта", ["шуруповёрт Makita"]),
        ("шурупаверт", ["шуруповёрт Makita"]),
        ("макиту", ["шуруповёрт Makita"]),
        ("nc-09", ["натрия хлорид"]),
        ("физраствора", ["натрия хлорид"]),
        ("стеллаж в", ["стеллаж В"]),
        ("воды без газа", ["вода без газа"]),
        ("воды с газом", ["вода с газом"]),
    ],
)
def test_goods(graph, typed, found):
    assert [graph[node].name for node in graph.names[GOODS].find(typed).ids] == found


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Пете", ["Пётр Иванов"]),
        ("Ивановой", ["Анна Иванова"]),
        ("Иванов", ["Пётр Иванов"]),
        ("Иванова", ["Пётр Иванов", "Анна Иванова"]),
        ("Саше", ["Александр Ким", "Александра Цой"]),
        ("саше цой", ["Александра Цой"]),
        ("Олегу", []),
    ],
)
def test_people(graph, typed, found):
    assert [graph[node].name for node in lookup.people(graph, typed, forgiving=True).ids] == found
