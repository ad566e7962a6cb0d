"""Languages, amounts and dates."""

import pytest

from graphdb.database import Database
from graphdb.foreign import dates, numbers
from graphdb.foreign.detection import detect
from graphdb.russian.dates import parse_period
from tests.world import NOW


@pytest.fixture(scope="module")
def graph():
    database = Database("sqlite://", "Ольга", NOW)
    database.load("stock", [{"имя": "дрель Makita", "место": "склад", "количество": 1}])
    yield database.graph
    database.close()


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("сколько дрелей Makita?", "ru"),
        ("Makita DF333 сколько осталось", "ru"),
        ("шампунь Head and Shoulders 5 штук", "ru"),
        ("создай задачу check how many are left", "ru"),
        ("задача: «what is left»", "ru"),
        ("сколько 枕头 на складе", "ru"),
        ("How many pillows?", "en"),
        ("pillows?", "en"),
        ("How many подушки are in the подсобка?", "en"),
        ("Who is doing починить стеллаж?", "en"),
        ("Ромашка's phone", "en"),
        ("and подушки?", "en"),
        ("how many 枕头 do we have", "en"),
        ("還有多少枕頭？", "zh"),
        ("Ромашка的电话是多少", "zh"),
        ("Makita drill还有几个", "zh"),
    ],
)
def test_detection(graph, line, language):
    assert {detect(line, current, graph) for current in ("ru", "en", "zh")} == {language}


@pytest.mark.parametrize("line", ["5", "?", "M8?", "4x40", "Makita"])
def test_a_line_without_words_keeps_the_language(graph, line):
    assert [detect(line, current, graph) for current in ("ru", "en", "zh")] == ["ru", "en", "zh"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("twenty-five", "25"), ("a hundred and five", "105"), ("two thousand three hundred", "2300"), ("1,200", "1200"),
        ("a dozen", "12"), ("two and a half kilos", "2.5 кг"), ("half a litre", "0.5 л"), ("3 boxes", "3 коробка"),
        ("500ml", "500 мл"), ("$20", "20"), ("十五个", "15"),
        ("两百五", "250"), ("一百零五", "105"), ("1万2千", "12000"),
        ("三十五万", "350000"), ("五斤", "2.5 кг"), ("两公斤半", "2.5 кг"), ("3千克", "3 кг"), ("二点五升", "2.5 л"),
        ("１０条", "10"), ("五百块钱", "500"), ("plenty", None), ("5 furlongs", None),
    ],
)  # fmt: skip
def test_amounts(text, expected):
    assert numbers.amount(text) == expected


@pytest.mark.parametrize(
    ("phrases", "past", "russian"),
    [
        ("tomorrow|明天", False, "завтра"),
        ("the day after tomorrow|后天", False, "послезавтра"),
        ("by Friday|before Fri|周五之前|星期五前|截至周五", False, "до пятницы"),
        ("next Tuesday|Tuesday next week|下周二|下个星期二", False, "в следующий вторник"),
        ("this week|这周|本周内|這個星期", False, "на этой неделе"),
        ("by the end of the month|月底前|这个月底之前", False, "до конца месяца"),
        ("in the next three days|within 3 days|三天内|未来3天", False, "в ближайшие 3 дня"),
        ("on February 5th|the fifth of February|2/5|2月5日|二月五号", False, "5 февраля"),
        ("by March 1, 2028|2028年3月1日之前", False, "до 01.03.2028"),
        ("from Monday to Wednesday|between Monday and Wednesday|周一到周三", True, "с понедельника по среду"),
        ("in the last 7 days|over the past week|最近七天|过去一周", True, "за последние 7 дней"),
        ("last month|上个月", True, "в прошлом месяце"),
        ("in December|12月|十二月份", True, "в декабре"),
        ("since Monday|周一以来|从周一开始", True, "с понедельника"),
        ("three days ago|三天前", True, "3 дня назад"),
    ],
)
def test_dates_mean_what_the_russian_ones_do(phrases, past, russian):
    for phrase in phrases.split("|"):
        written = dates.period(phrase, NOW, past)
        assert written and parse_period(written, NOW, past) == parse_period(russian, NOW, past), phrase


@pytest.mark.parametrize("phrase", ["some day", "February 30", "猴年马月", ""])
def test_no_date(phrase):
    assert dates.period(phrase, NOW) is None
