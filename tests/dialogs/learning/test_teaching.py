import json

import pytest

from assistant import Assistant
from tests.world import NOW, tables

SALE = 'Stock({"имя":"подушка"}).Sell({"количество":3})'


def held(zavhoz, name):
    return zavhoz.run(f'Stock({{"имя":"{name}"}}).Sum()').value


def test_a_lesson_runs_nothing_covers_other_values_and_reaches_an_open_teammate(olga, file):
    with Assistant(file, "Пётр", NOW) as petr:
        before = tables(olga)
        assert petr.say("вжух 2 дрели").status != "done"
        assert olga.teach("вжух 3 подушки", SALE).status == "done" and tables(olga) == before
        assert petr.say("вжух 20 болтов М8").status == "done" and held(olga, "болт М8") == 80
        assert olga.unteach(1).status == "done" and petr.lessons() == []
        assert petr.say("вжух 20 болтов М8").status != "done"
    assert olga.unteach(1).status == "refused"


def test_the_published_form_of_a_program_can_be_taught(empty):
    empty.teach("вжух 3 лампы", 'MatchOne({"type":"склад"}).Add({"name":"лампа","количество":"3"})')
    assert empty.say("вжух 8 розеток").status == "done"
    assert [(row["имя"], row["количество"]) for row in empty.table("stock")] == [("розетка", 8)]


def test_a_lesson_whose_cut_is_doubtful_is_confirmed(olga):
    olga.teach("вжух 3 подушки", "привезли 3 подушки")
    assert olga.say("вжух 2 лампы Пете").status != "done"


def test_a_rephrased_miss_is_offered_and_remembered_only_on_yes(olga):
    for answer, lessons in (("нет", 0), ("ок", 0), ("да", 1)):
        assert olga.say("шмяк 2 подушки").status != "done"
        assert "«шмяк 2 подушки»" in olga.say("продали 2 подушки").text.splitlines()[-1]
        olga.say(answer)
        assert len(olga.lessons()) == lessons
    assert held(olga, "подушка") == 4
    assert olga.say("шмяк 1 дрель").program == 'Stock({"имя":"дрель"}).Sell({"количество":"1"})'


@pytest.mark.parametrize("first", ["какая завтра погода", "спасибо", "шмяк 5 подушек"])
def test_an_unrelated_line_brings_no_offer(olga, first):
    olga.say(first)
    assert "Запомнить" not in olga.say("продали 2 подушки").text


def test_a_contradiction_is_named_and_replaces_only_on_yes(olga):
    olga.teach("вжух 3 подушки", SALE)
    assert olga.teach("вжух 1 дрель", "продали 1 дрель").status == "answer"
    reply = olga.teach("вжух 1 дрель", "спиши 1 дрель")
    assert reply.status == "confirm" and "противоречит уроку 1" in reply.text
    assert [lesson["фраза"] for lesson in olga.lessons()] == ["вжух 3 подушки"]
    assert olga.say("да").status == "done"
    assert [lesson["фраза"] for lesson in olga.lessons()] == ["вжух 1 дрель"]
    assert "WriteOff" in olga.say("вжух 2 подушки").program


def test_yes_after_a_lesson_does_not_confirm_an_earlier_proposal(olga):
    before = tables(olga)
    assert olga.say("привезли 5 ламп в гараж").status == "confirm"
    assert olga.teach("бульк", "Stock().Low()").text.startswith("Не записано")
    olga.say("да")
    assert tables(olga) == before


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("да", "Undo()"),
        ("", "Undo()"),
        ("вжух " * 100, "Undo()"),
        ("вжух", "Stock().Nope()"),
        ("вжух", "__import__('os')"),
        ("вжух", "какая завтра погода"),
        ("please zap 3 pillows", SALE),
    ],
)
def test_what_cannot_be_a_lesson_is_refused(olga, text, meaning):
    assert olga.teach(text, meaning).status == "refused" and not olga.lessons()


def test_english_and_chinese_phrases_are_taught_as_questions(olga):
    olga.teach("blorp the pillows", "how many pillows are there?")
    olga.teach("枕头咕噜", "还有多少枕头？")
    assert [olga.say(text).value for text in ("blorp the blankets", "枕头咕噜")] == [6, 10]


def test_the_command_line_teaches_lists_and_removes(command):
    assert command("teach", "вжух 3 подушки", SALE).exit_code == 0
    assert command("teach", "вжух 3 подушки", "спиши 3 подушки").exit_code == 1
    assert command("teach", "вжух 3 подушки", "спиши 3 подушки", "--yes").exit_code == 0
    (lesson,) = json.loads(command("lessons", "--json").stdout)
    assert "WriteOff" in lesson["программа"] and "вжух 3 подушки" in command("lessons").stdout
    assert command("unteach", lesson["номер"]).exit_code == 0 and "пока нет" in command("lessons").stdout


@pytest.mark.parametrize(
    ("phrase", "meaning", "line"),
    [
        ("пин домофона 1111", "запомни: код домофона 1111", "пин домофона какой"),
        ("пин домофона 1111", "запомни: код домофона 1111", "пин домофона забыл"),
        ("купить хлеб плз", "задача купить хлеб", "сколько подушек плз"),
        ("тудушка купить хлеб", "задача купить хлеб", "тудушка позвонить в банк. Продали 3 подушки"),
        ("подушки в зал", "перенеси подушки в зал", "дрели в зале"),
        ("вжух 3 подушки", SALE, "вжух 3 подушки?!"),
        ("подушки берём у Ромашки", 'About("подушки").Set("поставщик","Ромашки")', "какие подушки берём у Ромашки"),
        ("дрель упорхнула к Рустаму", "выдал Рустаму дрель", "дрель упорхнула к черту"),
        ("чё по подушкам", "сколько подушек", "чё по задачам"),
    ],
)
def test_a_lesson_does_not_act_on_a_line_that_only_looks_like_it(olga, phrase, meaning, line):
    if olga.teach(phrase, meaning).status == "confirm":
        olga.say("да")
    assert len(olga.lessons()) == 1
    assert olga.say(line).status == "confirm" or olga.last.lesson is None


@pytest.mark.parametrize(
    ("phrase", "meaning", "line", "part"),
    [
        ("тащи 3 подушки в зал", "перенеси 3 подушки в зал", "тащи 1 дрель на склад", '"куда":"склад"'),
        ("пин домофона 1111", "запомни: код домофона 1111", "пин домофона 2580", '"2580"'),
        ("стеллаж прихлопнули", "закрой задачу починить стеллаж", "краску прихлопнули", '"имя":"краску"'),
        *(
            (
                "озадачь Анну купить мел до пятницы",
                "поручи Анне купить мел до пятницы",
                f"озадачь Петю помыть окна {due}",
                part,
            )
            for due in ("до среды", "15 января", "завтра в 15:00")
            for part in ('"имя":"помыть окна"',)
        ),
    ],
)
def test_a_lesson_covers_other_places_titles_and_dates(olga, phrase, meaning, line, part):
    assert olga.teach(phrase, meaning).status == "done"
    reply = olga.say(line)
    assert (reply.status, olga.last.lesson, part in reply.program) == ("done", 1, True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("завтра привезут 5 подушек", "привезли 5 подушек"),
        ("не списывай 3 подушки", "спиши 3 подушки"),
        ("в четверг привезут 100 подушек", "сколько подушек?"),
        ("подушки ужасные", "спиши все подушки"),
        ("шмяк 3 подушки и 2 дрели", "продали 3 подушки"),
    ],
)
def test_a_plan_or_a_negation_is_not_offered_as_a_way_to_give_a_command(olga, first, second):
    olga.say(first)
    assert "Запомнить" not in olga.say(second).text


def test_everyday_words_get_another_meaning_only_after_yes_and_a_guess_is_no_meaning(olga):
    assert olga.teach("отмени", "продали 3 подушки").status == "confirm"
    assert olga.teach("сколько подушек", "спиши все подушки").status == "confirm"
    assert olga.teach("вжух 3 подушки", "шмяк 3 подушки").status == "refused" and not olga.lessons()


def test_a_lesson_does_not_take_the_answer_to_a_question(olga):
    olga.teach("3 подушки", SALE)
    olga.say("да")
    assert olga.lessons() and olga.say("привезли подушки").status == "question"
    assert olga.say("3 подушки").status == "confirm"
