"""An import as a change of the database: repeats, previews, undo and delivery notes."""

import pytest

STOCK = "имя;место;количество;единица;цена;годен до\nМука;зал;5;кг;40;01.03.2027\n"
STOCK += "Мука;зал;3;кг;40;01.06.2027\nМел;зал;2;;;\n"
NOTE = "Накладная № 7\nТовар;Кол-во;Ед.;Цена\nмука;500;г;0,03\nСоль;4;шт;12\nМел;0;шт;1\n"


def test_a_repeat_adds_nothing(desk):
    assert "Добавлено: 2, изменено: 0, без изменений: 0." in desk.take(STOCK)
    assert "Добавлено: 0, изменено: 0, без изменений: 2." in desk.take(STOCK)
    assert desk.cells("имя количество годен_до") == [("Мука", 8, "2027-03-01"), ("Мел", 2, None)]
    assert desk.rows("history") == []


def test_a_dry_run_shows_the_changes_and_makes_none(desk):
    desk.take(STOCK)
    report = desk.take("имя;место;количество\nмел;Зал;7\nСоль;кухня;1\n", "--dry-run")
    assert report.splitlines()[:3] == [
        "Пробный запуск, ничего не записано. Добавлено: 1, изменено: 1, без изменений: 0.",
        "  ~ «Мел», «зал»: количество 2 → 7",
        "  + «Соль», «кухня»; количество 1; единица «шт»",
    ]
    assert desk.cells() == [("Мука", "зал", 8), ("Мел", "зал", 2)]


def test_one_undo_takes_back_an_import_but_not_a_load(desk):
    with desk.open() as zavhoz:
        zavhoz.load("stock", [{"имя": "Мел", "место": "зал", "количество": 9}])
    desk.take(STOCK + "Соль;кухня;1;;;\n")
    assert desk.undo()
    assert not desk.undo()
    assert desk.cells() == [("Мел", "зал", 9)]
    assert desk.cells("имя", "places") == [("зал",)]


def test_a_late_fault_leaves_nothing(desk):
    assert "строка 6: «Мука» уже встречался" in desk.refusal(STOCK + "\nМука;зал;1;шт;;\n")


def test_a_delivery_note(desk):
    desk.take(STOCK)
    report = desk.take(NOTE, "--receipt", "--place", "зал")
    assert "Новые товары: «Соль»" in report
    assert "без количества: строка 5 «Мел»" in report
    assert desk.cells("имя количество цена") == [("Мука", 8.5, 40), ("Мел", 2, None), ("Соль", 4, 12)]
    assert desk.cells("номер вид имя количество единица цена сумма кто", "history") == [
        (1, "приход", "Мука", 0.5, "кг", 30, 15, "Ольга"),
        (2, "приход", "Соль", 4, "шт", 12, 48, "Ольга"),
    ]


def test_the_same_note_twice(desk):
    options = "--receipt", "--place", "зал"
    desk.take(NOTE, *options)
    assert "уже оприходован" in desk.refusal(desk.text(NOTE, "copy.csv", "cp1251"), *options)
    assert "уже оприходован" in desk.take(NOTE, *options, "--dry-run")
    assert desk.undo()
    desk.take(NOTE, *options)
    desk.take(NOTE, *options, "--yes")
    desk.take(NOTE.replace("№ 7", "№ 8"), *options)
    assert desk.cells("имя количество") == [("мука", 1500), ("Соль", 12)]


def test_a_note_in_packs_of_unknown_size(desk):
    desk.take(STOCK)
    message = desk.refusal("Товар;Склад;Кол-во;Ед.\nМел;зал;2;кор.\n", "--receipt")
    assert "строка 2: «Мел» числится в единицах «шт»" in message


@pytest.mark.parametrize("option", [["--receipt"], ["--place", "зал"]])
def test_options_of_stock_alone(desk, option):
    assert desk.cli("import", "people", desk.text("имя\nОля\n"), *option).exit_code == 2


def test_progress(desk):
    result = desk.cli("import", "projects", desk.text("имя\n" + "".join(f"p{number}\n" for number in range(2000))))
    assert "Разбираю строки (2000)" in result.stderr
    assert "Добавлено: 2000" in result.stdout
