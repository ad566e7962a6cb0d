from dataclasses import replace

import pytest

from assistant.chat import slash, words
from assistant.chat.completion import Hints
from assistant.chat.listings import tabulated
from assistant.chat.paging import Pager, Shown, listing_of
from assistant.chat.piped import print_plainly
from assistant.chat.screen import Screen
from assistant.chat.session import Session
from assistant.chat.toolbar import toolbar
from assistant.widths import width_of
from dialogs.reply import Reply
from graphdb.foreign.text import CHINESE
from graphdb.language import GOODS

SALES = [
    'Stock({"имя":"подушки"}).Receive({"количество":8,"когда":"позавчера"})',
    'Stock({"имя":"подушки"}).Sell({"количество":4,"когда":"позавчера"})',
    'Stock({"имя":"подушки"}).Recount({"количество":12})',
    'Stock({"имя":"подушки"}).Move({"количество":5,"куда":"зал"})',
]


def test_a_list_is_a_table(chat):
    assert chat("Stock().ToOrder()") == [
        "Пора заказать:",
        "название  место     количество  заказать",
        "────────  ────────  ──────────  ────────",
        "одеяло    склад           4 шт      1 шт",
        "сахар     подсобка      2,5 кг    0,5 кг",
        "болт М10  полка 1         0 шт     20 шт",
    ]


def test_a_table_is_headed_in_the_language_of_the_question(shop):
    shop.run("Stock().Low()")
    lines = tabulated(replace(shop.last, language=CHINESE)).listing.render(range(3), 80).splitlines()
    assert lines[0].split() == ["名称", "地点", "数量", "最低库存"]
    assert len(set(map(width_of, lines))) == 1


def test_history_begins_with_the_latest(chat):
    lines = chat(*SALES, "Moves()", width=120)[3:]
    assert [line.split()[3] for line in lines] == ["перенос", "пересчёт", "продажа", "приход"]


def test_pages_hold_every_row_and_the_numbers_that_a_follow_up_means(shop):
    shop.load("tasks", [{"имя": f"обойти этаж {floor}", "проект": "обход"} for floor in range(101, 146)])
    pager, pages = Pager(Session(shop, tables=True).turn('Tasks({"проект":"обход"})', shop.run).listing), []
    while pager.left:
        pages.append(pager.page(80, 12).splitlines())
    rows = [line.split() for page in pages for line in page[2:]]
    assert max(map(len, pages)) == 12
    assert [(row[0], row[3]) for row in rows] == [(f"{at}.", str(100 + at)) for at in range(1, 46)]
    assert "этаж 102" in shop.run('MatchOne({"type":"задача","имя":"вторую"})').text


def test_a_page_too_small_for_an_item_still_moves_on():
    pager = Pager(listing_of(["раз два три", "четыре"]))
    assert (pager.page(4, 0), pager.left) == ("раз\nдва\nтри", 1)


def test_trees(chat):
    assert chat("/tree") == [
        "Места",
        "├─ склад (2 позиции)",
        "│  └─ полка 1 (2 позиции)",
        "├─ зал (1 позиция)",
        "└─ подсобка (2 позиции)",
        "Проекты",
        "└─ ремонт (2 задачи)",
    ]
    assert chat("/tree полку 1") == ["полка 1 (2 позиции)", "├─ дрель — 2 шт", "└─ болт М8 — 100 шт"]
    assert chat("/tree чердак") == ["В базе нет места или проекта «чердак»."]


def test_a_project_shows_its_sections_and_each_subtask_once(chat):
    chat('Create({"type":"задача","имя":"выбрать цвет","проект":"ремонт","родитель":"купить краску"})')
    lines = chat('MatchOne({"type":"задача","имя":"стеллаж"}).Set("раздел","мебель")', "/tree ремонт")
    assert [line.split(" (")[0] for line in lines] == [
        "ремонт",
        "├─ купить краску",
        "│  └─ выбрать цвет",
        "└─ мебель:",
        "   └─ починить стеллаж",
    ]


def test_stock_against_its_minimum(chat):
    assert chat('Stock({"имя":"дрель"}).Set("минимум",1)', "/chart", width=44)[1:] == [
        "болт М10       ········│         0 из 20 шт",
        "одеяло (склад) ██████··│         4 из 5 шт",
        "сахар          ██████··│         2,5 из 3 кг",
        "дрель          ████████│████████ 2 из 1 шт",
    ]


def test_movements_over_time(chat):
    assert chat(*SALES, "/chart подушек", width=30) == [
        "Подушка, шт: расход (влево) и приход (вправо) по дням:",
        "11.01     −4 ████│████████ +8",
        "12.01            │",
        "13.01       −2 ██│",
    ]
    earlier = 'Stock({"имя":"подушки","место":"зал"}).Receive({"количество":1,"когда":"1 декабря"})'
    assert [line[:5] for line in chat(earlier, "/chart подушек")[1:4]] == ["30.11", "07.12", "14.12"]
    assert "болт М8, болт М10" in chat("/chart болт")[0]
    assert "нет ни прихода, ни расхода" in chat("/chart дрель")[0]


def test_why_names_what_was_linked_and_leaves_the_question_open(chat, shop):
    program = 'Stock({"имя":"падушки"}).Move({"количество":"2","куда":"гараж"})'
    assert chat(program, "/why")[2:] == [
        "Названия:",
        "  • «падушки» → товар «подушка»",
        "  • «гараж» → место «гараж» (новая запись)",
        "Программа:",
        program,
    ]
    assert shop.say("да").status == "done"
    assert "  • «краску» → задача «купить краску»" in chat(
        'MatchOne({"type":"задача","имя":"краску"}).Delete()', "/why"
    )
    assert "  • «болт» → товар «болт М8», товар «болт М10»" in chat('Stock({"имя":"болт"}).Sum()', "/why")


def test_an_expression_is_shown_with_its_program(shop):
    session = Session(shop)
    session.turn("How many?", lambda _: Reply("answer", "0", "Stock().Sum()", expression="Sum(λx)"))
    assert [slash.respond(session, line).sources for line in ("/why", "/program")] == [("Sum(λx)", "Stock().Sum()")] * 2


def test_teaching_the_line_that_was_not_understood(shop):
    session = Session(shop)
    assert slash.respond(session, "/teach Stock().Worth()").reply.text == words.HOW_TO_TEACH
    session.turn("ревизия", lambda _: Reply("unknown", "Не понял."))
    assert slash.respond(session, "/teach Stock().Worth()").reply.succeeded
    assert [(lesson["фраза"], lesson["программа"]) for lesson in shop.lessons()] == [("ревизия", "Stock().Worth()")]
    assert slash.respond(session, "/teach ревизия = Stock().Low()").reply.status == "confirm"
    assert toolbar(session, 0, 80).endswith(words.AWAITS_YES)


def test_lessons_are_listed_explained_and_forgotten(chat):
    assert "ревизия" in chat("/teach ревизия = Stock().Worth()", "/lessons")[3]
    assert chat("ревизия", "/why")[1] == "Прочитана по уроку 1."
    assert chat("/unteach") == [words.HOW_TO_UNTEACH]
    assert chat("/unteach 1", "/lessons") == [words.NO_LESSONS]


def test_looking_around_is_no_turn(chat, shop):
    chat('Stock({"имя":"болт"}).Sum()')
    before = shop.context, shop.database.store.logged()
    chat("/help", "/today", "/tree", "/tree зал", "/chart", "/chart дрель", "/why", "/lessons", "/user", "/nosuch")
    assert (shop.context, shop.database.store.logged()) == before


def test_every_command_has_help_and_a_slip_is_set_right(chat, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "usage.md").read_text(encoding="utf-8")
    assert list(slash.COMMANDS) == list(words.COMMANDS) == [name for name in slash.COMMANDS if f"`{name}" in manual]
    assert chat("/hlep") == ["Нет команды /hlep. Может быть, /help?"]


@pytest.mark.parametrize("line", ["Stock()", "Tasks()", "Moves()", "/tree места", "/chart", "/chart подушки", "/help"])
@pytest.mark.parametrize("width", [28, 40, 60])
def test_a_narrow_terminal_is_never_overrun(chat, shop, capsys, monkeypatch, line, width):
    monkeypatch.setenv("COLUMNS", str(width))
    chat(*SALES)
    Screen().show(slash.respond(Session(shop, tables=True), line))
    assert 0 < max(map(width_of, capsys.readouterr().out.splitlines())) <= width


def test_the_toolbar_keeps_what_is_awaited(shop):
    assert toolbar(Session(shop), 0, 50) == " база в памяти │ Ольга Смирнова"
    shop.run('Stock({"имя":"болт"}).Sum()')
    assert toolbar(Session(shop), 0, 80) == " база в памяти │ Ольга Смирнова │ жду выбора: 1–2"
    assert toolbar(Session(shop), 0, 20) == " жду выбора: 1–2"


def test_escape_codes_in_a_stored_name_never_reach_the_terminal(shop, capsys):
    graph, hostile = shop.database.graph, "сахар \x1b]0;заголовок\x07\x9b2J\u202e"
    sugar = graph[graph.spelt(GOODS, "сахар")[0]]
    graph.put(sugar.id, replace(sugar, name=hostile))  # as if another program had written the file
    shop.database.user = hostile
    for line in ("Stock()", 'Stock({"имя":"сахар"}).Sum()', "/why", "/tree места", "/chart", "/today", "/user"):
        for show in (Screen().show, print_plainly):
            show(slash.respond(Session(shop, tables=True), line))
    Screen().show(Shown(Reply("done", ""), sources=(hostile,)))
    offers = [hint.text + hint.display_text for hint in Hints(shop).at("где сах")]
    seen = capsys.readouterr().out + toolbar(Session(shop), 0, 200) + offers[0]
    assert "заголовок" in seen and seen.replace("\n", "").isprintable()
