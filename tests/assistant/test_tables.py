from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from assistant.tables import table
from assistant.widths import shortened, width_of, wrapped

ROWS = [
    {"имя": "枕头", "место": "склад", "количество": 10},
    {"имя": "молоко овсяное без сахара", "место": None, "количество": Decimal("2.5")},
]


def test_columns_line_up_and_numbers_stand_right():
    assert table(ROWS).splitlines() == [
        "имя                        место  количество",
        "─────────────────────────  ─────  ──────────",
        "枕头                       склад          10",
        "молоко овсяное без сахара                2.5",
    ]
    assert table([]) == ""


def test_a_narrow_table_wraps_its_cells():
    assert table(ROWS, 34).splitlines()[3:] == ["молоко овсяное                 2.5", "без сахара"]


def test_a_table_that_cannot_fit_is_written_as_a_list():
    assert table(ROWS[:1], 22) == "• имя: 枕头; место:\n  склад; количество:\n  10"


def test_escape_codes_and_line_breaks_stay_out():
    assert table([{"a\x1b": "\x1b[2Jб\nв\x9b"}]).splitlines() == ["a", "──────", "[2Jб в"]


def test_a_list_item_wraps_under_its_text():
    assert wrapped("  12. вызвать мастера к среде", 22) == ["  12. вызвать мастера", "      к среде"]
    assert shortened("枕头和被子", 6) == "枕头…"


@given(st.text("аб 枕•1.", max_size=80), st.integers(4, 40))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrapped(text, width)
    assert max(map(width_of, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
