"""Names across languages."""

from contextlib import closing

import pytest

from graphdb import operations
from graphdb.database import Database
from graphdb.errors import Question, Refusal
from graphdb.foreign.linking import Linker
from graphdb.foreign.marks import marks
from graphdb.foreign.text import tokenize
from graphdb.syntax import parse
from tests.world import NOW, USER, filled


def value(database, source):
    """The answer, with rows by their names, or the reason why there is none."""
    try:
        turn = database.rehearse(lambda turn: operations.run(turn, Linker(turn).link(parse(source))))
    except (Question, Refusal) as stop:
        return stop.reason
    found = turn.results[-1].value
    return [row["имя"] if isinstance(row, dict) else row for row in found] if isinstance(found, list) else found


@pytest.fixture(scope="module")
def world():
    with closing(Database("sqlite://", USER, NOW)) as database:
        filled(database).load("people", [{"имя": "Дмитрий Орлов"}, {"имя": "王伟"}, {"имя": "John Smith"}])
        yield database


@pytest.mark.parametrize(
    ("stored", "asked", "expected"),
    [
        ("подушка|наволочка", "pillows|the pillow|pilows|枕头|枕頭|подушки", 1),
        ("подушка|наволочка", "pillowcases|pillow cases|枕套", 2),
        ("наволочка|чехол для подушки", "pillows|枕头", 0),
        ("pillow case|pillowcase", "pillows|枕头", 0),
        ("枕套", "pillows|枕头", 0),
        ("枕头套", "pillows|枕头", "untranslated"),
        ("полотенце кухонное", "bath towels|浴巾", 0),
        ("полотенце кухонное|банное полотенце", "bath towels|浴巾", 2),
        ("полотенце кухонное|банное полотенце", "towels|毛巾", "which"),
        ("молоко овсяное|молоко", "milk|牛奶", 2),
        ("молочный шоколад|молоко овсяное", "milk|oat milk|牛奶", 2),
        ("бумажное полотенце", "paper", 0),
        ("Bath Towels|pillows", "pillow|枕头", 2),
        ("Bath Towels|pillows", "bath towel|towels|浴巾", 1),
        ("白色枕头|毛巾", "pillows|white pillows|枕头|白色的枕头", 1),
        ("болт М8|болт М10", "M10 bolts|bolt m10|M10螺栓", 2),
        ("болт М8|болт М10", "M12 bolts|M1螺栓", 0),
        ("саморез 4x40|саморез 4x50", "4x40 screws|4 by 40 screws|4*40", 1),
        ("дрель Makita|дрель Bosch", "Makita drills|makita", 1),
        ("цемент|ибупрофен", "bags of cement", 1),
        ("цемент|ибупрофен", "ibuprofen", 2),
        ("швабра", "mops|拖把", 1),
        ("подушка", "hammers|锤子", 0),
        ("подушка", "flurbs|fluffish pillows|饕餮", "untranslated"),
        ("pillow", "flurbs", 0),
        ("butter", "batter", 0),
    ],
)
def test_goods(stored, asked, expected):
    with closing(Database("sqlite://", USER, NOW)) as database:
        rows = [{"имя": name, "место": "склад", "количество": n} for n, name in enumerate(stored.split("|"), 1)]
        database.load("stock", rows)
        for name in asked.split("|"):
            assert value(database, f'Stock({{"имя":"{name}"}}).Sum()') == expected, name


@pytest.mark.parametrize(
    ("source", "words", "expected"),
    [
        ('Stock({"имя":"blankets","место":"%s"}).Sum()', "warehouse|仓库", 4),
        ('Stock({"имя":"blankets","место":"%s"}).Sum()', "stock|inventory|库存", 6),
        ('Stock({"имя":"blankets","место":"%s"}).Sum()', "the hall|大厅里", 2),
        ('Stock({"место":"%s"})', "shelf 1|shelf one|first shelf|1号货架|一号货架", ["дрель", "болт М8"]),
        ('Stock({"место":"%s"})', "shelf 2|kitchen", "unknown"),
        ('Stock({"имя":"%s"}).NotEmpty()', "bolts|P-100", True),
        ('Stock({"имя":"sugar"}).More({"количество":"%s"})', "two kilos|四斤|500 grams", True),
        ('Stock().Above("цена","%s").Get("имя")', "a thousand roubles|一千块", ["одеяло"]),
        ('Stock().Expiring({"срок":"%s"})', "next week|月底前", ["молоко овсяное"]),
        ('Tasks({"исполнитель":"%s"})', "Pyotr|Peter|Petya|Ivanov|彼得|伊万诺夫|彼得·伊万诺夫", ["проверить склад"]),
        ('Tasks({"исполнитель":"%s"})', "Olga|Olya|Smirnova|奥尔加|奥莉加斯米尔诺娃", ["починить стеллаж"]),
        ('Tasks({"исполнитель":"%s"})', "Dima|Dmitry Orlov|德米特里|Ivanova|安娜|鲁斯塔姆|Wang Wei|小王|王伟|John", []),
        ('Tasks({"исполнитель":"%s"})', "Barbara", "unknown"),
        ('Tasks({"проект":"%s"}).Count()', "renovation|the renovation project|装修", 2),
        ('Tasks().Except({"исполнитель":"%s"}).Count()', "Peter", 2),
        ('Tasks({"срок":"%s"})', "on Friday|周五", ["проверить склад"]),
        ('MatchOne({"type":"задача","имя":"%s"}).Get("срок")', "checking the warehouse|warehouse check", "2027-01-15"),
        ('MatchOne({"type":"задача","имя":"%s"}).Get("срок")', "bought the paint|paint|买油漆|task 3", "2027-01-13"),
        ('MatchOne({"type":"задача","имя":"%s"}).Get("срок")', "fix the rack|rack repair|修货架", "2027-01-11"),
        ('MatchOne({"type":"задача","имя":"%s"}).Get("срок")', "fix the door|修门", "unknown"),
        ('About("%s").Get("phone")', "Romashka|罗马什卡|Ромашка", "555-01-02"),
        ('About("pillows").Get("supplier").Get("%s")', "phone number|电话", "555-01-02"),
        ('About("%s").Get("address")', "Romashka|Acme|hammers", None),
        ('About("Romashka").Whose("%s")', "supplier|供应商", ["подушка"]),
        ('About("枕头").Is("supplier","%s")', "Romashka", True),
        ('About("枕头").Is("supplier","%s")', "Acme", False),
        ('About("pillows").Get("%s")', "price", 500),
        ('About("pillows").Get("%s")', "flurbiness", "untranslated"),
    ],
)
def test_programs(world, source, words, expected):
    for word in words.split("|"):
        assert value(world, source % word) == expected, word


def test_a_bare_warehouse_that_is_no_place_means_everywhere():
    with closing(Database("sqlite://", USER, NOW)) as database:
        database.load("stock", [{"имя": "подушка", "место": place, "количество": 2} for place in ("зал", "кухня")])
        for place in ("warehouse", "stock", "仓库"):
            assert value(database, f'Stock({{"имя":"pillows","место":"{place}"}}).Sum()') == 4


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("How many pillows are in the hall?", 0, {"pillows": 1}),
        ("How many pillows are in the hall?", 1, {"hall": 1}),
        ("还有多少牛奶？", 0, {"牛": 0.5, "奶": 0.5}),
        ("What is Dima's task?", 2, {"Dima": 0.5}),
        ("奥尔加有什么任务", 2, {"奥": 0.5, "尔": 0.5, "加": 0.5}),
        ("Who is buying the paint?", 4, {"buying": 1, "paint": 1}),
        ("phone of Romashka", 5, {"Romashka": 1}),
    ],
)
def test_marks(world, text, column, expected):
    rows = zip(tokenize(text), marks(text, world.graph), strict=True)
    assert {token.text: row[column] for token, row in rows if row[column]} == expected
