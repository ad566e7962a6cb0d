"""Movements: their records, loans, takings, backdating and cancelling."""

import pytest

from tests.world import USER, answer, done, expect, moved

LENT = 'Loans({"имя":"дрель"}).Get("кому")'


def test_loaded_rows_are_no_movements(shop):
    assert answer(shop, "Moves()") == []


def test_a_movement_keeps_its_details(shop):
    done(
        shop,
        'Stock({"имя":"подушки"}).Issue({"количество":"2","кому":"Рустаму","причина":"для гостей","когда":"вчера"})',
    )
    assert shop.run('Moves()').value == [
        {
            "номер": 1, "вид": "выдача", "когда": "2027-01-12T10:00", "имя": "подушка", "место": "склад", "куда": None,
            "количество": 2, "единица": "шт", "цена": 500, "кто": USER, "кому": "Рустам Галиев",
            "причина": "для гостей",
        }
    ]  # fmt: skip


@pytest.fixture
def traded(shop):
    done(
        shop,
        'Stock({"имя":"подушек"}).Receive({"количество":"5","от":"Ромашки","когда":"позавчера"})',
        'Stock({"имя":"подушки"}).Sell({"количество":"2","когда":"вчера"})',
        'Stock({"имя":"подушку"}).Sell({"количество":"1","цена":"450"})',
        'Stock({"имя":"одеяла","место":"зала"}).Sell({"количество":"2","сумма":"2000","кто":"Петя"})',
        'Stock({"имя":"подушку"}).WriteOff({"количество":"1"})',
        'Stock({"имя":"подушек"}).Recount({"количество":"9"})',
        'Stock({"имя":"дрель"}).Move({"количество":"1","куда":"зал"})',
        'Stock({"имя":"подушку"}).Set("цена","900")',
    )
    return shop


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ('Moves().Get("вид")', ["приход", "продажа", "списание", "пересчёт", "перенос"]),
        ('Moves({"вид":"продажа"}).Worth()', 3450),
        ('Moves({"вид":"продажа","когда":"сегодня"}).Worth()', 2450),
        ('Moves({"вид":"продажа","когда":"за вчера"}).Worth()', 1000),
        ('Moves({"вид":"продажа","когда":"на прошлой неделе"}).Worth()', 0),
        ('Moves({"вид":"приход","имя":"подушек","когда":"на этой неделе"}).Sum()', 5),
        ('Moves({"вид":"расход","имя":"подушек"}).Sum()', 4),
        ('Moves({"вид":"продажа","место":"зала"}).Get("имя")', ["одеяло"]),
        ('Moves({"вид":"продажа","имя":"одеяла"}).Get("кто")', ["Пётр Иванов"]),
        ('Moves({"вид":"продажа","кто":"Петя"}).Sum()', 2),
        ('Moves({"вид":"продажа","кому":"Пете"}).NotEmpty()', False),
        ('Moves({"кому":"Ромашки"}).Sum()', 5),
        ('Moves({"вид":"приход"}).Get("когда")', "2027-01-11"),
        ('Moves({"вид":"продажа"}).Most("количество")', "подушка"),
    ],
)
def test_questions_about_history(traded, program, value):
    assert answer(traded, program) == value


@pytest.mark.parametrize(
    ("sale", "takings"),
    [
        ('Stock({"имя":"сахара"}).Sell({"количество":"500 г","цена":"100"})', 50),
        ('Stock({"имя":"подушек"}).Sell({"количество":"2 коробки","в_упаковке":"4","цена":"1500"})', 3000),
        (
            'Stock({"имя":"сахар"})'
            '.Set("единица","г"); '
            'Stock({"имя":"сахара"})'
            '.Sell({"количество":"2 кг","цена":"100"})',
            200,
        ),
    ],
)
def test_a_price_is_of_the_pack_or_the_larger_measure(shop, sale, takings):
    assert answer(shop, sale, 'Moves({"вид":"продажа"}).Worth()') == takings


def test_a_loan_lasts_until_the_return(shop):
    done(
        shop,
        'Stock({"имя":"дрель"}).Issue({"количество":"штука","кому":"Рустаму"})',
        'Stock({"имя":"дрель"}).Issue({"количество":"штука","кто":"Петя"})',
    )
    assert answer(shop, LENT) == ["Рустам Галиев", "Пётр Иванов"]
    assert answer(shop, 'Loans({"кому":"Рустама"}).Get("имя")') == ["дрель"]
    assert answer(shop, 'Stock({"имя":"дрель"}).Return({"от":"Рустам"})', LENT) == ["Пётр Иванов"]
    assert answer(shop, 'Stock({"имя":"дрель"}).Return({"количество":"штука"})', LENT) == []
    assert moved(shop) == {}


def test_a_return_goes_where_the_loan_came_from(shop):
    done(
        shop,
        'Stock({"имя":"одеяла","место":"зала"}).Issue({"количество":"2","кому":"Ане"})',
        'Stock({"имя":"одеяло"}).Return({"количество":"1","от":"Аня"})',
    )
    assert (moved(shop), answer(shop, 'Loans({"кому":"Ани"}).Sum()')) == ({("одеяло", "зал"): 1}, 1)


def test_namesakes_of_two_genders_have_their_own_loans(shop):
    shop.load("people", [{"имя": "Котов"}, {"имя": "Котова"}])
    done(shop, 'Stock({"имя":"дрель"}).Issue({"количество":"1","кому":"Котов"})')
    assert answer(shop, 'Loans({"кому":"Котовой"}).Get("имя")') == []


@pytest.mark.parametrize(
    "program",
    [
        'Stock({"имя":"подушки"}).Receive({"количество":"3"})',
        'Stock({"имя":"подушки"}).Sell({"количество":"3"})',
        'Stock({"имя":"подушек"}).Recount({"количество":"7"})',
        'Stock({"имя":"подушек"}).Recount({"количество":"12"})',
        'Stock({"имя":"одеяло","место":"зала"}).Move({"количество":"1","куда":"склад"})',
    ],
)
def test_any_movement_can_be_cancelled_once(shop, program):
    done(shop, program, 'Stock({"имя":"сахара"}).Receive({"количество":"1"})', 'Cancel("№ 1")')
    assert (moved(shop), answer(shop, "Moves()")) == ({("сахар", "подсобка"): 3.5}, ["сахар"])
    for number in (1, 3, 99):
        expect("refused", shop, f'Cancel("{number}")')


def test_a_receipt_that_is_spent_cannot_be_cancelled(shop):
    expect(
        "refused",
        shop,
        'Stock({"имя":"подушки"}).Receive({"количество":"3"})',
        'Stock({"имя":"подушек"}).Sell({"количество":"11"})',
        'Cancel("1")',
    )


def test_cancelling_takes_out_its_own_batch(shop):
    done(shop, 'Stock({"имя":"овсяного молока"}).Receive({"количество":"9","годен_до":"1 февраля"})', 'Cancel("1")')
    assert answer(shop, 'Stock({"имя":"овсяного молока"}).Get("годен_до")') == "2027-01-20"


def test_undone_movements_leave_the_takings(shop):
    done(shop, 'Stock({"имя":"подушки"}).Sell({"количество":"2"})', 'Cancel("1")')
    takings = 'Moves({"вид":"продажа"}).Worth()'
    assert [answer(shop, takings), answer(shop, "Undo()", takings), answer(shop, "Undo()", takings)] == [0, 1000, 0]
