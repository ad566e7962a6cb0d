import json
from datetime import datetime

import networkx as nx
import openpyxl
import pytest

ODD = ["=1+1", "+7 900", "-5%", "@home", "'90s", "007", 'а;б "в"', "Итого", "Склад 2", '="x"', "1,200"]
WORLD = {
    "places": [
        {"имя": "зал"},
        {"имя": "кухня"},
        {"имя": "шкаф", "внутри": "зал"},
        {"имя": "Полка", "внутри": "шкаф"},
        {"имя": "шкаф", "внутри": "кухня"},
        {"имя": "Полка", "внутри": "кухня / шкаф"},
        {"имя": "Полка", "внутри": None},
    ],
    "people": [{"имя": name} for name in ["Пётр Ким", "Ким, Пётр", *ODD]],
    "projects": [{"имя": name} for name in [*ODD, "Итого: 5"]],
    "stock": [
        {"имя": "мука", "место": "зал / шкаф / Полка", "количество": "1.25", "единица": "кг", "годен_до": "2027-03-01"},
        {"имя": "мука", "место": "Полка", "количество": "100.125", "единица": "кг", "минимум": 0, "цена": "1234.567"},
        {"имя": "плитка", "место": "зал", "количество": 0, "артикул": "001", "годен_до": "2027-03-01"},
        {"имя": "плитка", "место": "зал", "количество": 1200, "артикул": "1"},
        *({"имя": name, "место": "кухня", "количество": 1, "артикул": name} for name in ODD),
    ],
    "tasks": [
        {"имя": "позвонить", "срок": "2027-01-15T00:00", "статус": "готова", "исполнитель": "Пётр Ким"},
        {"имя": "позвонить", "срок": "2027-01-15T14:30", "повтор": "FREQ=WEEKLY;BYDAY=TU", "номер": 5},
        {"имя": "найти номер", "родитель": "позвонить (№ 1)", "приоритет": "высокий", "исполнитель": "Ким, Пётр"},
        *({"имя": name, "проект": name, "раздел": name, "описание": name} for name in ODD),
    ],
    "facts": [{"объект": "Ромашка", "свойство": "телефон", "значение": name} for name in ODD],
}
WORLD["tasks"][0]["номер"] = 1


@pytest.fixture
def full(desk):
    with desk.open() as zavhoz:
        for table, rows in WORLD.items():
            zavhoz.load(table, rows)
    return desk


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx", "json"])
def test_every_table_comes_back(full, other_desk, form):
    for table in WORLD:
        file = full.folder / f"{table}.{form}"
        assert full.cli("export", table, file).exit_code == 0
        assert "Добавлено: 0, изменено: 0," in full.take(file, table=table)
        other_desk.take(file, table=table)
        assert other_desk.rows(table) == full.rows(table)
        assert len(full.rows(table)) == len(WORLD[table])


def test_csv_for_russian_excel(desk):
    desk.take("имя;место;количество;цена\n=СУММ(A1);зал;2,5;1000\n")
    desk.cli("export", "stock", file := desk.folder / "out.csv")
    assert file.read_bytes().decode() == (
        "\ufeffимя;место;количество;единица;минимум;цена;артикул;годен_до\r\n'=СУММ(A1);зал;2,5;шт;;1000;;\r\n"
    )


def test_xlsx_holds_text_numbers_and_dates(full):
    full.cli("export", "stock", file := full.folder / "out.xlsx")
    sheet = openpyxl.load_workbook(file).active
    assert (sheet["C2"].value, sheet["H2"].value) == (1.25, datetime(2027, 3, 1))
    assert [(cell.value, cell.data_type) for cell in sheet["A"][5:]] == [(name, "s") for name in ODD]


def test_the_graph(desk):
    desk.take("имя;место;количество;годен до\nМука <в/с>;зал;2,5;01.03.2027\n")
    desk.cli("export", "graph", file := desk.folder / "out.graphml")
    as_json = nx.node_link_graph(json.loads(desk.cli("export", "graph", "--json").stdout), edges="edges")
    for graph in (nx.read_graphml(file, node_type=int), as_json):
        assert [data for _, data in graph.nodes(data=True)] == [
            {"type": "товар", "name": "Мука <в/с>"},
            {"type": "место", "name": "зал"},
            {"type": "остаток", "name": "", "количество": "2.5", "единица": "шт", "партии": '{"2027-03-01": "2.5"}'},
        ]
        assert sorted(graph.edges(data="label")) == [(3, 1, "товар"), (3, 2, "место")]


def test_a_wrong_extension_overwrites_nothing(full):
    assert full.cli("export", "stock", full.db).exit_code == 2
    assert full.cli("export", "graph", full.folder / "out.csv").exit_code == 2
    assert len(full.rows()) == len(WORLD["stock"])
