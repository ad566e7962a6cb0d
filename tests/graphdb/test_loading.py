from datetime import date, datetime
from decimal import Decimal

import pytest

from graphdb.batches import batches
from graphdb.errors import TableError
from graphdb.graph import Graph
from graphdb.loading import load_rows
from graphdb.tables import table

NOW = datetime(2027, 1, 13, 10, 0)


def load(graph, name, *rows):
    graph.settle()
    return load_rows(graph, name, rows, NOW)


def cells(graph, name, *columns):
    return [tuple(row[column] for column in columns) for row in table(graph, name)]


def flour(amount, day=None, **more):
    return {"имя": "мука", "место": "склад", "количество": amount, "годен_до": day, **more}


def test_a_row_makes_what_it_names_and_updates_only_its_columns():
    graph = Graph()
    load(graph, "stock", flour(0.1 + 0.2, date(2027, 3, 1), Единица="Кг.", цена="1 200 руб", минимум=1), {"имя": None})
    load(graph, "stock", {"имя": "Мука", "место": "СКЛАД", "минимум": None})
    assert table(graph, "stock") == [
        {"имя": "мука", "место": "склад", "количество": Decimal("0.3"), "единица": "кг", "минимум": None}
        | {"цена": 1200, "артикул": None, "годен_до": "2027-03-01"}
    ]
    assert table(graph, "places") == [{"имя": "склад", "внутри": None}]


def test_repeated_rows_are_batches_and_load_again_unchanged():
    graph, rows = Graph(), [flour(5, "2027-03-01"), flour(3, "2027-06-01"), flour(1)]
    (row, *_) = load(graph, "stock", *rows)
    assert batches(graph[row]) == {"2027-03-01": 5, "2027-06-01": 3}
    assert cells(graph, "stock", "количество") == [(9,)]
    for again in (rows, table(graph, "stock")):
        load(graph, "stock", *again)
        assert graph.changes() == []


def test_a_smaller_quantity_comes_out_of_the_earliest_batch():
    graph = Graph()
    (row, _) = load(graph, "stock", flour(5, "2027-03-01"), flour(3, "2027-06-01"))
    load(graph, "stock", {"имя": "мука", "место": "склад", "количество": 4})
    assert batches(graph[row]) == {"2027-03-01": 1, "2027-06-01": 3}


def test_one_name_with_two_codes():
    graph = Graph()
    load(graph, "stock", flour(1, артикул="01"), flour(2, артикул="1"))
    assert cells(graph, "stock", "артикул", "количество") == [("01", 1), ("1", 2)]
    with pytest.raises(TableError, match="укажите артикул"):
        load(graph, "stock", flour(3))


def test_tasks_keep_their_numbers_and_find_the_nearest_parent():
    graph = Graph()
    rows = [{"имя": "шаг", "родитель": "план"}, {"имя": "план", "номер": 7}, {"имя": "план"}]
    ids = load(graph, "tasks", *rows, {"имя": "итог", "родитель": "план"})
    assert [graph[task].links.get("родитель") for task in ids] == [ids[1], None, None, ids[2]]
    load(graph, "tasks", {"имя": "план", "номер": 8, "проект": "дом"})
    assert cells(graph, "tasks", "номер", "проект") == [(1, None), (7, None), (8, "дом"), (9, None)]


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("stock", [flour(1), flour(-1)], "stock, строка 2: в столбце «количество» непонятное значение -1"),
        ("stock", [flour(float("nan"))], "столбце «количество»"),
        ("stock", [flour(1, "2027-02-30")], "столбце «годен_до»"),
        ("stock", [{"имя": "мука"}], "не заполнен столбец «место»"),
        ("people", [{"имя": "я" * 2001}], "больше 2000 знаков"),
        ("people", [{"имя": "Оля", "рост": 1}], "нет столбца «рост»"),
        ("places", [{"имя": "а", "внутри": "б"}, {"имя": "б", "внутри": "а"}], "строка 2: .* внутри самого себя"),
        (
            "tasks",
            [{"имя": "а", "родитель": "б"}, {"имя": "б", "родитель": "а"}],
            "строка 2: .* не может быть родителем",
        ),
        ("cars", [], "нет таблицы 'cars'"),
    ],
)
def test_bad_rows(name, rows, message):
    with pytest.raises(TableError, match=message):
        load(Graph(), name, *rows)
