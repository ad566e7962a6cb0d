"""Numbers, dates and codes."""

import pytest


def column(title, *cells, separator=";"):
    rows = [("имя", "место", title), *((f"товар {number}", "зал", f'"{cell}"') for number, cell in enumerate(cells))]
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 000,500", "1\xa0200", "2,000", "", "-", "1,2E+03"], [1000.5, 1200, 2, 0, 0, 1200]),
        (["1.234,5", "1,234.5", "1'000", ",5", "пять", "3 шт."], [1234.5, 1234.5, 1000, 0.5, 5, 3]),
        (["1.200E+03"], [1200]),
        (["5,000", "12,000"], [5, 12]),
        (["1.250", "0.5"], [1.25, 0.5]),
    ],
)
def test_numbers(desk, cells, values):
    desk.take(column("количество", *cells))
    assert desk.cells("количество") == [(value,) for value in values]


def test_prices(desk):
    desk.take(column("цена", "1 200,50 руб.", "350р", "₽ 7", "12 руб. 50 коп."))
    assert desk.cells("цена") == [(1200.5,), (350,), (7,), (12.5,)]


@pytest.mark.parametrize(("cells", "separator"), [(["1.200"], ";"), (["1,200", "5"], ";"), (["1,200"], ",")])
def test_a_fraction_or_thousands(desk, cells, separator):
    text, mark = column("количество", *cells, separator=separator), cells[0][1]
    assert f"строка 2, столбец «количество»: «{cells[0]}» — дробь или 1200?" in desk.refusal(text)
    desk.take(text, "--decimal", mark)
    assert desk.cells("количество")[0] == (1.2,)
    desk.take(text, "--decimal", ",."[mark == ","])
    assert desk.cells("количество")[0] == (1200,)


def test_every_bad_cell_is_named(desk):
    cells = ["много", "-3", "5-6", "1 2", "5+2", "1e15", "кг", "12.03.2027", "#Н/Д", "~5"]
    message = desk.refusal(column("количество", *cells))
    for number, cell in enumerate(cells, 2):
        assert any(f"строка {number}, столбец «количество»" in line and cell in line for line in message.splitlines())


def test_dates(desk):
    cells = ["31.03.2027", "31.3.27", "2027-03-31", "2027/03/31", "31/03/2027", "31.03.2027 0:00:00", "31 Mar 2027"]
    cells += ["March 31, 2027", "31 марта 2027 г.", "03.2027", "2027-03", "март 2027", "46477", "20270331", "31-Mar-27"]
    desk.take(column("Срок годности", *cells))
    assert desk.cells("годен_до") == [("2027-03-31",)] * len(cells)


def test_day_or_month_first(desk):
    assert "--dates dmy" in desk.refusal(column("годен до", "01/02/2027"))
    desk.take(column("годен до", "01/02/2027"), "--dates", "dmy")
    assert desk.cells("годен_до") == [("2027-02-01",)]
    desk.take(column("годен до", "01/02/2027", "1/31/2027"))
    assert desk.cells("годен_до") == [("2027-01-02",), ("2027-01-31",)]


@pytest.mark.parametrize(
    "cell", ["31.02.2027", "03.15.2027", "2027-15-03", "05.12", "12", "завтра", "через 3 дня", "6 мес"]
)
def test_what_is_no_date(desk, cell):
    assert "строка 2, столбец «годен до»" in desk.refusal(column("годен до", cell))


def test_codes(desk):
    desk.take(column("артикул", "00123", "'0045", '=""007""'))
    assert desk.cells("артикул") == [("00123",), ("0045",), ("007",)]
    assert "без изменений: 1" in desk.take(column("артикул", "123"))
    assert "Excel превратил артикул" in desk.refusal(column("артикул", "4,60282E+12"))
