"""Tasks: making, changing, repeating and asking."""

import pytest

from tests.world import USER, answer, column, done, expect

BLANK = dict.fromkeys(("проект", "раздел", "исполнитель", "срок", "родитель", "описание", "повтор")) | {
    "статус": "открыта",
    "приоритет": "обычный",
    "номер": 5,
}
CHECK, MEND, PAINT = "проверить склад", "починить стеллаж", "купить краску"


@pytest.mark.parametrize(
    ("details", "columns"),
    [
        ("", {}),
        (',"исполнитель":"мне"', {"исполнитель": USER}),
        (',"исполнитель":"Ивановой"', {"исполнитель": "Анна Иванова"}),
        (',"исполнитель":"Пете","приоритет":"высокий"', {"исполнитель": "Пётр Иванов", "приоритет": "высокий"}),
        (',"исполнитель":"Диме"', {"исполнитель": "Дима"}),
        (',"проект":"покупок"', {"проект": "покупки"}),
        (',"проект":"ремонту","раздел":"вопросы склада"', {"проект": "ремонт", "раздел": "вопросы склада"}),
        (',"родитель":"стеллажу"', {"родитель": MEND}),
        (',"срок":"до пятницы"', {"срок": "2027-01-15"}),
        (',"срок":"в среду"', {"срок": "2027-01-20"}),
        (',"срок":"в следующий вторник"', {"срок": "2027-01-19"}),
        (',"срок":"до конца недели"', {"срок": "2027-01-17"}),
        (',"срок":"05.02"', {"срок": "2027-02-05"}),
        (',"срок":"10 января"', {"срок": "2028-01-10"}),
        (',"срок":"завтра в 14:30"', {"срок": "2027-01-14T14:30"}),
        (',"повтор":"каждую пятницу"', {"срок": "2027-01-15", "повтор": "FREQ=WEEKLY;BYDAY=FR"}),
    ],
)
def test_a_new_task(shop, details, columns):
    done(shop, f'Create({{"type":"задача","имя":"заказать 5 г клея"{details}}})')
    assert shop.table("tasks")[4:] == [BLANK | {"имя": "заказать 5 г клея"} | columns]


@pytest.mark.parametrize(
    ("program", "columns"),
    [
        ('MatchOne({"type":"задача","имя":"склад"}).Set("статус","в работе")', {"статус": "в работе"}),
        ('MatchOne({"type":"задача","имя":"проверил склад"}).Set("статус","готова")', {"статус": "готова"}),
        ('MatchOne({"type":"задача","имя":"№ 1"}).Set("исполнитель","на меня")', {"исполнитель": USER}),
        ('MatchOne({"type":"задача","имя":"1"}).Set("исполнитель","нет")', {"исполнитель": None}),
        ('MatchOne({"type":"задача","имя":"склада"}).Set("срок","на три дня")', {"срок": "2027-01-18"}),
        ('MatchOne({"type":"задача","имя":"склад"}).Forget("срок")', {"срок": None}),
        (
            'MatchOne({"type":"задача","имя":"склад"}).Set("имя","пересчитать всё").Set("проект","ремонт")',
            {"имя": "пересчитать всё", "проект": "ремонт"},
        ),
        (
            'MatchOne({"type":"задача","имя":"склад"}).Set("описание","Начать с полки 1")',
            {"описание": "Начать с полки 1"},
        ),
        (
            'Tasks({"исполнитель":"Пети"}).Set("исполнитель","Ане").Set("приоритет","низкий")',
            {"исполнитель": "Анна Иванова", "приоритет": "низкий"},
        ),
    ],
)
def test_changing_a_task(shop, program, columns):
    first, *others = shop.table("tasks")
    done(shop, program)
    assert shop.table("tasks") == [first | columns, *others]


def test_numbers_never_change_or_return(shop):
    done(
        shop,
        'MatchOne({"type":"задача","имя":"отчёт"}).Delete()',
        'MatchOne({"type":"задача","имя":"стеллаж"}).Delete()',
        'Create({"имя":"позвонить"})',
    )
    assert column(shop, "tasks", "номер") == [1, 3, 5]


def test_twins_are_asked_about_unless_the_command_suits_one(shop):
    expect(
        "question",
        shop,
        'Create({"имя":"позвонить"})',
        'Create({"имя":"позвонить"})',
        'MatchOne({"type":"задача","имя":"позвонить"}).Set("статус","готова")',
    )
    done(shop, "вторую")
    assert column(shop, "tasks", "статус")[4:] == ["открыта", "готова"]
    done(shop, 'MatchOne({"type":"задача","имя":"позвонить"}).Set("статус","открыта")')
    assert column(shop, "tasks", "статус")[4:] == ["открыта", "открыта"]


@pytest.mark.parametrize(
    ("status", "lines"),
    [
        ("refused", ['MatchOne({"type":"задача","имя":"склад"}).Set("родитель","проверить склад")']),
        (
            "refused",
            [
                'MatchOne({"type":"задача","имя":"краску"}).Set("родитель","стеллаж")',
                'MatchOne({"type":"задача","имя":"стеллаж"}).Set("родитель","краску")',
            ],
        ),
        ("refused", ['MatchOne({"type":"задача","имя":"вывезти мусор"}).Set("статус","готова")']),
        ("refused", ['MatchOne({"type":"задача","имя":"склад"}).Set("статус","просрочена")']),
        ("question", ['Create({"type":"задача","срок":"завтра"})']),
        ("question", ['MatchOne({"type":"задача","имя":"склад"}).Set("срок","когда-нибудь")']),
        ("confirm", ['MatchOne({"type":"задача","имя":"склад"}).Set("срок","вчера")']),
        ("confirm", ['Tasks({"статус":"любой"}).Delete()']),
    ],
)
def test_what_is_impossible_or_unclear_changes_nothing(shop, status, lines):
    expect(status, shop, *lines)


@pytest.mark.parametrize(
    "creation",
    [
        'Create({"имя":"платить аренду","повтор":"каждый месяц 31-го"})',
        'Create({"имя":"платить аренду","повтор":"каждый месяц","срок":"31 января"})',
    ],
)
def test_a_monthly_task_survives_february(empty, creation):
    done(empty, creation, *['MatchOne({"type":"задача","имя":"аренду"}).Set("статус","готова")'] * 2)
    assert column(empty, "tasks", "срок") == ["2027-01-31", "2027-02-28", "2027-03-31"]
    assert column(empty, "tasks", "статус") == ["готова", "готова", "открыта"]


def test_finishing_again_makes_no_second_next_task(empty):
    done(empty, 'Create({"имя":"полить","повтор":"каждый день"})')
    done(
        empty,
        'MatchOne({"type":"задача","имя":"1"}).Set("статус","готова")',
        'MatchOne({"type":"задача","имя":"1"}).Set("статус","открыта")',
        'MatchOne({"type":"задача","имя":"1"}).Set("статус","готова")',
    )
    assert column(empty, "tasks", "срок") == ["2027-01-13", "2027-01-14"]


def test_two_people_repeat_the_same_task_apart(shop):
    done(shop, 'Create({"имя":"полить","повтор":"каждый день","исполнитель":"Пете"})', 'Also({"исполнитель":"Ане"})')
    done(shop, 'Tasks({"имя":"полить"}).Set("статус","готова")', "да")
    assert answer(shop, 'Tasks({"имя":"полить"}).Get("исполнитель")') == ["Пётр Иванов", "Анна Иванова"]


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ("Tasks()", [MEND, PAINT, CHECK]),
        ("Tasks().Count()", 3),
        ('Tasks({"статус":"готова"})', ["сдать отчёт"]),
        ('Tasks({"статус":"любой"}).Count()', 4),
        ('Tasks({"статус":"просрочена"})', [MEND]),
        ('Tasks({"срок":"на сегодня"})', [PAINT]),
        ('Tasks({"срок":"до четверга"})', [MEND, PAINT]),
        ('Tasks({"проект":"ремонту","приоритет":"высокий"})', [PAINT]),
        ('Tasks({"исполнитель":"нет"})', [PAINT]),
        ('Tasks({"исполнитель":"Пети"}).NotEmpty()', True),
        ('Tasks({"исполнитель":"Ивановой"}).NotEmpty()', False),
        ('Tasks().Least("срок")', MEND),
        ('Tasks().Most("проект")', "ремонт"),
        ('MatchOne({"type":"задача","имя":"склад"}).Get("исполнитель")', "Пётр Иванов"),
        ('MatchOne({"type":"задача","имя":"склад"}).Get("срок")', "2027-01-15"),
        ('MatchOne({"type":"задача","имя":"склад"}).Get("проект")', None),
        ('MatchOne({"type":"задача","имя":"отчёт"}).Is("статус","готова")', True),
        ('MatchOne({"type":"задача","имя":"краску"}).Is("статус","просрочена")', False),
        ('MatchOne({"type":"задача","имя":"склад"}).Is("исполнитель","Пете")', True),
    ],
)
def test_questions(shop, program, value):
    assert answer(shop, program) == value


def test_my_tasks_include_those_i_typed_and_left_unassigned(shop):
    done(shop, 'Create({"имя":"позвонить"})', 'Create({"имя":"подмести","исполнитель":"Пете"})')
    assert answer(shop, 'Tasks({"исполнитель":"мои"})') == [MEND, "позвонить"]
    shop.user = "Петя"
    assert answer(shop, 'Tasks({"исполнитель":"мои"})') == [CHECK, "подмести"]


def test_lists_go_by_date_then_priority_then_age(empty):
    done(
        empty,
        'Create({"имя":"а1"})',
        'Create({"имя":"а2"})',
        'Create({"имя":"а3","приоритет":"высокий"})',
        'Create({"имя":"а4","срок":"завтра"})',
    )
    assert answer(empty, "Tasks()") == ["а4", "а3", "а1", "а2"]


def test_the_nearest_task_is_found_among_twins(empty):
    done(
        empty,
        'Create({"имя":"звонить","срок":"завтра"})',
        'Create({"имя":"писать","срок":"в субботу"})',
        'Create({"имя":"звонить","срок":"1 марта"})',
    )
    assert answer(empty, 'Tasks().Least("срок")') == "звонить"
