import json

import pytest

from graphdb.errors import ZavhozError
from parser import rows
from parser.russian import dataset, tuning
from tests.world import tables


def corpus(command, *options):
    return {row["text"]: row for row in map(json.loads, command("corpus", *options).stdout.splitlines())}


@pytest.fixture
def talked(olga):
    for line in ("продали 1 дрель", "отмени", "шмяк 2 подушки", "нет", "шмяк 1 дрель", "нет", "сколько подушек?"):
        olga.say(line)
    olga.say("расскажи анекдот")
    return olga


def test_review_goes_from_misses_on_groups_like_lines_and_changes_no_data(talked, command):
    before = tables(talked)
    assert corpus(command) == {}
    shown = command("review", typed="0\n=спиши 2 подушки и 1 дрель завтра или нет\nq\n").stdout
    assert shown.index("анекдот") < shown.index("шмяк") and "похожие (1)" in shown and "1 из 3" in shown
    shown = command("review", typed="=спиши 1 дрель\n\n \n").stdout
    assert "анекдот" not in shown and "было 2, стало 1" in shown and "сколько подушек" not in shown
    assert {text: (row["meaning"], row["origin"]) for text, row in corpus(command).items()} == {
        "расскажи анекдот": ('Nothing("не по теме")', "reviewed"),
        "шмяк 1 дрель": ('Stock({"имя":"дрель"}).WriteOff({"количество":"1"})', "corrected"),
        "шмяк 2 подушки": ('Stock({"имя":"подушки"}).WriteOff({"количество":"2"})', "corrected"),
    }
    assert tables(talked) == before and talked.lessons() == []


def test_a_verdict_can_be_taken_back_or_taught_at_once(talked, command):
    command("review", typed="0\n-\n \n=спиши 1 дрель\n+\nq\n")
    assert "расскажи анекдот" not in corpus(command)
    assert "WriteOff" in talked.say("шмяк 3 подушки").program


def test_the_corpus_has_no_duplicates_and_the_trainer_reads_it(olga, command, tmp_path):
    olga.say("Шмяк 2 подушки!")
    command("review", typed="=спиши 2 подушки\n\n")
    olga.teach("шмяк 2 подушки", 'Stock({"имя":"подушка"}).Sell({"количество":2})')
    assert command("corpus", tmp_path / "own.jsonl").exit_code == 0
    assert command("corpus", tmp_path / "own.jsonl").exit_code == 1
    (row,) = rows.read(tmp_path / "own.jsonl")
    assert (row.origin, row.split) == ("taught", rows.split_of("ШМЯК 2 подушки."))
    assert dataset.replay(*tuning.labelled(row)).setting[2, 0] == 1
    (tmp_path / "bad.jsonl").write_text('\n{"text": "а", "meaning": "import os"}')
    with pytest.raises(ZavhozError, match="строка 2"):
        rows.read(tmp_path / "bad.jsonl")


@pytest.mark.parametrize(
    "row",
    [
        {"text": "", "meaning": "Help()"},
        {"text": "бульк", "meaning": "Help()", "setting": {"marks": [[1, "goods", 1]]}},
        {"text": "two words", "meaning": "help", "language": "en", "setting": [[0] * 6]},
        {"text": "word", "meaning": "help", "language": "en", "setting": [[float("nan")] * 6]},
    ],
)
def test_a_row_whose_marks_do_not_fit_its_text_is_refused(row, tmp_path):
    (tmp_path / "edited.jsonl").write_text(json.dumps(row))
    with pytest.raises(ZavhozError, match="строка 1"):
        rows.read(tmp_path / "edited.jsonl")


def test_the_splits_are_60_30_10():
    splits = [rows.split_of(f"вжух {number} ламп") for number in range(3000)]
    assert [round(splits.count(split) / 300) for split in ("train", "dev", "test")] == [6, 3, 1]


def test_an_anonymous_corpus_holds_no_name_or_fact_and_still_trains(olga, command, tmp_path):
    for text, meaning in {
        "шмяк Рустаму 2 подушки со склада": "выдал Рустаму 2 подушки со склада",
        "бульк телефон Ромашки 555-77-88": "запомни: телефон Ромашки 555-77-88",
        "Анна прихлопнула починить стеллаж": "закрой задачу починить стеллаж",
        "утренний обход": "спиши 1 дрель",
        "у Пети болит зуб": 'Nothing("не по теме")',
        "blorp the pillows": "how many pillows are there?",
    }.items():
        assert olga.teach(text, meaning).status == "done"
    command("corpus", "--anonymous", tmp_path / "shared.jsonl")
    written = (tmp_path / "shared.jsonl").read_text(encoding="utf-8").lower()
    secrets = ["рустам", "подуш", "склад", "ромаш", "555", "анна", "стеллаж", "дрел", "пети", "pillow", "ольга"]
    assert [word for word in secrets if word in written] == []
    shared = rows.read(tmp_path / "shared.jsonl")
    assert len(shared) == 4 and all(word in written for word in ("шмяк", "бульк", "прихлопнула", "blorp"))
    assert all(dataset.replay(*tuning.labelled(row)) for row in shared if row.language == "ru")


def test_going_back_withdraws_the_lesson_too(talked, command):
    assert "Запомнил" in command("review", typed=" \n=спиши 1 дрель\n+\n-\nq\n").stdout
    assert talked.lessons() == [] and corpus(command) == {}
