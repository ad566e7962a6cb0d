"""Whole turns through the shipped parser."""

from datetime import datetime
from decimal import Decimal

import pytest

from assistant import Assistant
from tests.world import filled

MONDAY = datetime(2027, 1, 4, 10, 0)


@pytest.fixture
def zavhoz():
    with Assistant("sqlite://", "Ольга Смирнова", MONDAY) as assistant:
        yield assistant


def tell(zavhoz, *lines):
    for line in lines:
        reply = zavhoz.say(line)
        assert reply.status == "done", (line, reply)
    return reply


def stock(zavhoz):
    return [(row["имя"], row["количество"], row["единица"]) for row in zavhoz.table("stock")]


def tasks(zavhoz, *columns):
    return [tuple(row[column] for column in ("имя", *columns)) for row in zavhoz.table("tasks")]


def test_the_first_conversation_survives_a_restart(tmp_path):
    with Assistant(tmp_path / "team.db", "Ольга", MONDAY) as zavhoz:
        assert "3 подушки" in tell(zavhoz, "Добавить на склад 3 подушки").text
        assert zavhoz.say("есть ли на складе подушки?").value is True
        tell(
            zavhoz, "Поручи Диме проверить склад до пятницы", "задачу проверить склад перенести в раздел вопросы склада"
        )
    with Assistant(tmp_path / "team.db") as zavhoz:
        assert stock(zavhoz) == [("подушка", 3, "шт")]
        assert tasks(zavhoz, "исполнитель", "срок", "раздел") == [
            ("проверить склад", "Дима", "2027-01-08", "вопросы склада")
        ]


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (["добавь 2 банки", "добавь 5 банок"], [("банка", 7, "шт")]),
        (["добавь 2 ножниц"], [("ножницы", 2, "шт")]),
        (["добавь 1,5 кг клея"], [("клей", Decimal("1.5"), "кг")]),
        (["прими тысячу сто болтов"], [("болт", 1100, "шт")]),
        (["добавь 5 болтов М8", "добавь 5 болтов М6"], [("болт М8", 5, "шт"), ("болт М6", 5, "шт")]),
        (["добавь 3 подушки и 2 одеяла"], [("подушка", 3, "шт"), ("одеяло", 2, "шт")]),
        (["добавь 3 подушки и 2 одеяла", "отмени"], []),
        (["добавь 5 ламп", "нет, не 5, а 7", "и ещё две"], [("лампа", 9, "шт")]),
        (["пришло:\n- 4 лампы\n- сахар 2 кг"], [("лампа", 4, "шт"), ("сахар", 2, "кг")]),
        (["пришло:\n- 4 лампы\n- сахар 2 кг", "отмени"], []),
    ],
)
def test_stock(zavhoz, lines, rows):
    tell(zavhoz, *lines)
    assert stock(zavhoz) == rows


def test_a_surname_tells_the_woman_from_the_man(zavhoz):
    zavhoz.load("people", [{"имя": "Иванов"}, {"имя": "Иванова"}])
    tell(zavhoz, "поручи Ивановой вымыть окна")
    assert tasks(zavhoz, "исполнитель") == [("вымыть окна", "Иванова")]


def test_the_reply_says_which_date_was_understood(zavhoz):
    assert "среда, 13 января" in tell(zavhoz, "напомни сдать отчёт в следующую среду").text
    assert tasks(zavhoz, "срок") == [("сдать отчёт", "2027-01-13")]


def test_a_title_may_look_like_a_stock_command(zavhoz):
    tell(zavhoz, "задача: заказать 5 г клея")
    assert (tasks(zavhoz, "срок"), stock(zavhoz)) == ([("заказать 5 г клея", None)], [])


def test_nothing_goes_inside_itself(zavhoz):
    zavhoz.load("places", [{"имя": "большой ящик"}, {"имя": "синий ящик", "внутри": "большой ящик"}])
    zavhoz.load("tasks", [{"имя": "вымыть окна"}])
    for line in ("перенеси большой ящик в синий ящик", "сделай задачу вымыть окна подзадачей задачи вымыть окна"):
        reply = zavhoz.say(line)
        assert reply.status == "refused" and "внутри" in reply.text, reply


@pytest.mark.parametrize(
    "line", ["что сегодня на обед?", "завтра привезут 5 ламп", "лампы пока не списывай", "включи музыку погромче"]
)
def test_what_is_no_command_changes_and_proposes_nothing(zavhoz, line):
    zavhoz.load("stock", [{"имя": "лампа", "место": "склад", "количество": 8}])
    assert zavhoz.say(line).status == "unknown"
    assert stock(zavhoz) == [("лампа", 8, "шт")]


def test_a_verb_that_was_never_seen_is_not_acted_on(zavhoz):
    zavhoz.load("stock", [{"имя": "лампа", "место": "склад", "количество": 8}])
    assert zavhoz.say("перешнуровали 2 лампы").status in ("confirm", "unknown")
    assert stock(zavhoz) == [("лампа", 8, "шт")]


@pytest.mark.parametrize(
    "line",
    ["", " \n ", "ыъ3 #;(" * 285, "ж" * 2000, "1 " * 1000, "🙂🙃📦", "\ud83d", "лампы \udc80?", "\x00\x1b[2J", "𐀀 ٣ ²"],
    ids=lambda line: ascii(line[:8]),
)
def test_noise_gets_a_reply_and_loses_nothing(zavhoz, line):
    zavhoz.load("stock", [{"имя": "лампа", "место": "склад", "количество": 8}])
    reply = zavhoz.say(line)
    assert reply.status != "done" and reply.text.replace("\n", "").isprintable() and reply.text
    assert stock(zavhoz) == [("лампа", 8, "шт")]


def test_a_longer_line_is_refused(zavhoz):
    reply = zavhoz.say("добавь 5 ламп" + " " * 2000)
    assert (reply.status, stock(zavhoz)) == ("refused", []) and "2000" in reply.text


@pytest.mark.parametrize("title", ['купить краску "Снежок" (2 банки)', 'позвонить в ООО "Вектор" [отдел продаж]'])
def test_quotes_and_brackets_stay_text(zavhoz, title):
    reply = zavhoz.say(f"задача: {title}")
    reply = zavhoz.say("да") if reply.status == "confirm" else reply
    assert tasks(zavhoz) == [(title,)]
    zavhoz.run("Undo()")
    assert zavhoz.run(reply.program).status == "done" and tasks(zavhoz) == [(title,)]


def test_every_turn_is_logged(zavhoz):
    done, unknown = zavhoz.say("добавь 5 ламп"), zavhoz.say("какая завтра погода?")
    first, second = zavhoz._database.store.logged()
    assert (first["text"], first["status"], first["program"], first["entry"]) == (
        "добавь 5 ламп",
        "done",
        done.program,
        1,
    )
    assert 0.9 < first["confidence"] <= 1 and first["author"] == "Ольга Смирнова"
    assert (second["status"], second["entry"]) == (unknown.status, None)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("How many pillows are left?", 7),
        ("仓库里还有多少枕头？", 7),
        ("還有多少枕頭", 7),
        ("how many hammers do we have", 0),
        ("who supplies the pillows?", "Ромашка"),
    ],
)
def test_a_question_in_another_language_finds_a_russian_name(zavhoz, line, value):
    zavhoz.load("stock", [{"имя": name, "место": "склад", "количество": 7} for name in ("подушка", "наволочка")])
    zavhoz.load("facts", [{"объект": "подушка", "свойство": "поставщик", "значение": "Ромашка"}])
    reply = zavhoz.say(line)
    assert (reply.status, reply.value) == ("answer", value)


@pytest.mark.parametrize("line", ["add 5 pillows to the warehouse", "给仓库添加五个枕头"])
def test_a_command_in_another_language_is_refused(zavhoz, line):
    assert (zavhoz.say(line).status, stock(zavhoz)) == ("refused", [])


@pytest.mark.parametrize(
    "line",
    [
        "сахар почти закончился",
        "скоро сахар в ноль",
        "если привезли 3 подушки",
        "сахар в 2 мешках",
        "шурх 2 подушки склад",
    ],
)
def test_a_guess_a_condition_or_an_unknown_verb_changes_nothing_unasked(zavhoz, line):
    assert filled(zavhoz).say(line).status != "done"
