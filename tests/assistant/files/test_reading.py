"""Formats, encodings, separators and limits."""

import zipfile
from datetime import date

import pytest

from assistant.files import body, sheet

TABLE = "Наименование;Склад;Кол-во\nБолт М8;зал;1200\nЁрш;кухня;3\n"
ROWS = [("Болт М8", "зал", 1200), ("Ёрш", "кухня", 3)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
def test_encodings(desk, encoding):
    desk.take(desk.text(TABLE, encoding=encoding))
    assert desk.cells() == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize("name", ["Ян", "Оля", "Пётр Ким"])
def test_very_short_files(desk, encoding, name):
    desk.take(desk.text(f"имя\r\n{name}\r\n", encoding=encoding), table="people")
    assert desk.cells("имя", "people") == [(name,)]


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(";", ","),
        TABLE.replace(";", "\t"),
        TABLE.replace(";", " | "),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", ";;\r\n\r\n"),
        "sep=;\nОстатки, январь, 2027\n\n" + TABLE,
        f"```csv\n{TABLE}```\n",
    ],
)
def test_separators_and_line_ends(desk, text):
    desk.take(text)
    assert desk.cells() == ROWS


def test_quotes(desk):
    desk.take('имя;место;количество\n"Алёнка" шоколад;зал;1\n"Сок ""Я""; 1 л";зал;2\nТруба 1/2";зал;3\n')
    assert desk.cells("имя") == [('"Алёнка" шоколад',), ('Сок "Я"; 1 л',), ('Труба 1/2"',)]


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ('имя;место;количество\n"Болт;зал;1\nГайка;зал;2\n', "a.csv", "строка 2: не закрыта кавычка"),
        ("имя,место,количество\nМука,зал,2,5\n", "a.csv", "строка 2: ячеек больше"),
        ("имя,место,количество,цена\nСоль,зал,1,\nМука,зал,2,5,\n", "a.csv", "строка 3: ячеек больше"),
        ("", "a.csv", "файл пуст"),
        ("", "a.xlsx", "файл пуст"),
        ("<html></html>", "a.xls", "это не книга Excel"),
        ("PK\x03\x04 cut", "a.xlsx", "файл повреждён"),
        ("text", "a.pdf", "не знаю формата .pdf"),
        ('[{"имя": "болт",}]', "a.json", "ошибка в строке 1"),
        ("[1, 2]", "a.json", "запись 1 — не объект"),
        ('[{"имя": "болт", "имя": "гайка"}]', "a.json", "дважды встречается ключ 'имя'"),
        ('[{"имя": "болт", "место": ["а", "б"]}]', "a.json", "запись 1, столбец «место»"),
        pytest.param("[" * 100_000, "a.json", "вложенность", id="deep"),
    ],
)
def test_broken_files(desk, text, name, cause):
    assert cause in desk.refusal(desk.text(text, name))


@pytest.mark.parametrize("shape", ["[%s, %s]", '{"date": "2027", "items": [%s, %s]}', "%s\n%s\n"])
def test_json(desk, shape):
    records = '{"Name": "Болт М8", "location": "зал", "qty": 1.2e3}', '{"Name": "Ёрш", "location": "кухня", "qty": "3"}'
    desk.take(desk.text(shape % records, "in.json"))
    assert desk.cells() == ROWS


def test_workbook_cells(desk):
    def pad(book):
        book.active["A2"].number_format = "000000"

    rows = [[123, "Болт", 0.1 + 0.2, date(2027, 3, 1)], [4602824000486, "Клей", 2, 46447], ["007", "Мел", None, None]]
    desk.take(desk.book([["Артикул", "Товар", "Остаток", "Годен до"], *rows], edit=pad), "--place", "зал")
    assert desk.cells("артикул количество годен_до") == [
        ("000123", 0.3, "2027-03-01"),
        ("4602824000486", 2, "2027-03-01"),
        ("007", 0, None),
    ]


@pytest.mark.parametrize(("cell", "cause"), [("=1+1", "формула без значения"), ("#N/A", "ошибка формулы #N/A")])
def test_a_formula_without_a_value_is_not_zero(desk, cell, cause):
    book = desk.book([["имя", "место", "количество"], ["Болт", "зал", cell]])
    assert f"строка 2, столбец «количество»: {cause}" in desk.refusal(book)


def test_sheets(desk):
    def more(book):
        book.create_sheet("Заметки").append(["звонить Пете"])
        for row in (["имя", "место", "количество"], ["Гайка", "зал", 2]):
            (book["Февраль"] if "Февраль" in book else book.create_sheet("Февраль")).append(row)

    book = desk.book([["имя", "место", "количество"], ["Болт", "зал", 1]], edit=more)
    assert "--sheet" in desk.refusal(book)
    assert "нет листа «март»" in desk.refusal(book, "--sheet", "март")
    desk.take(book, "--sheet", "февраль")
    assert desk.cells() == [("Гайка", "зал", 2)]


def test_ods_with_merged_cells(desk):
    def cell(text, extra=""):
        return f'<table:table-cell office:value-type="string" {extra}><text:p>{text}</text:p></table:table-cell>'

    rows = [
        cell("Склад") + cell("Товар") + cell("Остаток"),
        cell("зал", 'table:number-rows-spanned="2"') + cell("Болт") + cell("1"),
        "<table:covered-table-cell/>" + cell("Гайка") + cell("2"),
    ]
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(path := desk.folder / "in.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Лист1">'
            + "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
            + "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    desk.take(path, "--place", "прочее")
    assert desk.cells() == [("Болт", "зал", 1), ("Гайка", "зал", 2)]


def test_too_many_rows(desk, monkeypatch):
    assert "больше 500 000 строк" in desk.refusal("имя\n" + "a\n" * 500_100, table="people")
    monkeypatch.setattr(body, "MOST_ROWS", 2)
    desk.take(TABLE)
    assert "строк" in desk.refusal(TABLE + "Мел;зал;1\n")


@pytest.mark.parametrize(("corner", "cause"), [("A600000", "больше 500 000 строк"), ("XFD400000", "млн ячеек")])
def test_a_stray_cell_far_away(desk, corner, cause):
    assert cause in desk.refusal(desk.book([["имя"]], edit=lambda book: book.active.__setitem__(corner, "x")))


def test_the_unpacked_size_counts(desk, monkeypatch):
    book = desk.book([["имя", "место"], *[["Болт", "зал"]] * 300])
    monkeypatch.setattr(sheet, "MOST_BYTES", book.stat().st_size + 1)
    assert "в распакованном виде" in desk.refusal(book)
