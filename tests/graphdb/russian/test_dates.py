from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphdb.russian.calendar_words import SYMBOLS
from graphdb.russian.dates import Period, parse_moment, parse_period, parse_shift
from graphdb.russian.repeats import occurrence, parse_repeat

WEDNESDAY = datetime(2027, 1, 13, 10, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("до пятницы", "2027-01-15"),
        ("в среду", "2027-01-20"),
        ("в пятнцу", "2027-01-15"),
        ("в следующий вторник", "2027-01-19"),
        ("на следующей неделе в четверг", "2027-01-21"),
        ("до конца недели", "2027-01-17"),
        ("к концу месяца", "2027-01-31"),
        ("к выходным", "2027-01-16"),
        ("05.02", "2027-02-05"),
        ("до 10.01", "2028-01-10"),
        ("к двадцать пятому января", "2027-01-25"),
        ("до 5го", "2027-02-05"),
        ("до 03.2028", "2028-03-31"),
        ("через пару дней", "2027-01-15"),
        ("через полтора часа", "2027-01-13T11:30"),
        ("завтра в 3", "2027-01-14T15:00"),
        ("в 9 утра", "2027-01-14T09:00"),
        ("в пятницу в 14.30", "2027-01-15T14:30"),
        ("завтра вечером", "2027-01-14"),
        ("2027-01-15T14:30", "2027-01-15T14:30"),
        ("30 февраля", None),
        ("в 25:00", None),
        ("5 г", None),
        ("до склада", None),
    ],
)
def test_deadline(text, expected):
    assert parse_moment(text, WEDNESDAY) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("вчера", "2027-01-12"), ("в пятницу", "2027-01-08"), ("28 декабря", "2026-12-28"), ("3 дня назад", "2027-01-10")],
)
def test_day_gone_by(text, expected):
    assert parse_moment(text, WEDNESDAY, past=True) == expected


@pytest.mark.parametrize(
    ("text", "past", "expected"),
    [
        ("на этой неделе", False, Period(date(2027, 1, 11), date(2027, 1, 17))),
        ("до пятницы", False, Period(last=date(2027, 1, 15))),
        ("в ближайшие три дня", False, Period(date(2027, 1, 13), date(2027, 1, 16))),
        ("в декабре", True, Period(date(2026, 12, 1), date(2026, 12, 31))),
        ("с 1 по 10 января", True, Period(date(2027, 1, 1), date(2027, 1, 10))),
        ("с понедельника", True, Period(first=date(2027, 1, 11))),
        ("за всё время", True, Period()),
    ],
)
def test_period(text, past, expected):
    assert parse_period(text, WEDNESDAY, past) == expected


def test_a_shift_has_a_direction():
    assert WEDNESDAY + parse_shift("на три дня") == datetime(2027, 1, 16, 10)
    assert WEDNESDAY + parse_shift("на неделю раньше") == datetime(2027, 1, 6, 10)
    assert parse_shift("на пятницу") is None


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("по вторникам и четвергам", "FREQ=WEEKLY;BYDAY=TU,TH"),
        ("раз в две недели", "FREQ=WEEKLY;INTERVAL=2"),
        ("каждый день в 9 утра", "FREQ=DAILY;BYHOUR=9;BYMINUTE=0"),
        ("каждое утро", "FREQ=DAILY"),
        ("15-го числа каждого месяца", "FREQ=MONTHLY;BYMONTHDAY=15"),
        ("FREQ=SECONDLY", None),
        ("завтра", None),
    ],
)
def test_repeat(text, rule):
    assert parse_repeat(text) == rule


def test_the_31st_falls_on_the_last_day_of_a_short_month():
    rule, days = parse_repeat("каждый месяц 31-го"), ["2027-01-31"]
    for _ in range(3):
        days.append(occurrence(rule, days[-1], datetime.fromisoformat(days[-1])))
    assert days == ["2027-01-31", "2027-02-28", "2027-03-31", "2027-04-30"]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from([*SYMBOLS, "0", "5", "31", "99", "9999", "3.15", "25:61", "полтора"]), max_size=4))
def test_any_date_words_give_an_iso_moment_or_nothing(words):
    text = " ".join(words)
    parse_period(text, WEDNESDAY), parse_shift(text), parse_repeat(text)
    if moment := parse_moment(text, WEDNESDAY):
        assert datetime.fromisoformat(moment).isoformat().startswith(moment) and len(moment) in (10, 16)
