import pytest

from benchmarks.peers.cases import for_training, held_out
from benchmarks.peers.meaning import Meaning, Tagging, meaning_of, tagging_of
from benchmarks.peers.scoring import Score, ratio, score
from benchmarks.peers.taggers import lesson, meaning, plain
from graphdb.russian.words import tokenize
from graphdb.syntax import parse
from parser.frames import frames_of
from parser.grammar import Source
from parser.russian.corpus.wordlists import FOLDER


def tagged(text, program):
    return tagging_of(parse(program), Source(text, tokenize(text)))


@pytest.fixture(scope="module")
def cases():
    return held_out("dev", 150)[0]


@pytest.mark.parametrize(
    ("text", "program", "wanted"),
    [
        (
            "перенеси все гвозди в гараж",
            'Stock({"имя":"гвозди"}).Move({"количество":"все","куда":"гараж"})',
            Tagging("Stock.Move+количество=все", (("имя", 2, 3), ("куда", 4, 5))),
        ),
        (
            "передай задачи Олега Ире",
            'Tasks({"исполнитель":"Олега"}).Set("исполнитель","Ире")',
            Tagging("Tasks.Set", (("исполнитель", 2, 3), ("исполнитель2", 3, 4))),
        ),
        (
            "позвонить завтра в банк",
            'Create({"type":"задача","имя":"позвонить в банк","срок":"завтра"})',
            Tagging("Create+type=задача", (("имя", 0, 1), ("срок", 1, 2), ("имя", 2, 4))),
        ),
        ("гвозди и клей", 'Stock({"имя":"гвозди"}).Sum(); Stock({"имя":"клей"}).Sum()', None),
    ],
)
def test_a_program_becomes_an_intent_with_spans(text, program, wanted):
    assert tagged(text, program) == wanted


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ('Stock({"имя":"«Мёд»"}).Sum()', 'Stock({"имя":"мед"}).Sum()', True),
        ('Nothing("не команда")', 'Nothing("не по теме")', True),
        ('Stock({"имя":"мёд"}).Sell({"количество":"2,5"})', 'Stock({"имя":"мёд"}).Sell({"количество":"25"})', False),
        ('Stock({"имя":"мёд"}).Get("цена")', 'Stock({"имя":"мёд"}).Get("место")', False),
        ('Stock({"имя":"мёд"}).Sum()', 'Stock({"место":"мёд"}).Sum()', False),
        ("Undo()", "Undo(); Undo()", False),
    ],
)
def test_which_programs_count_as_the_same(first, second, same):
    assert (meaning_of(parse(first)) == meaning_of(parse(second))) is same


def test_a_peer_that_repeats_its_lesson_makes_no_errors(cases):
    taught = lesson(cases, plain, 1)
    found = [meaning(case, answer, taught.notes) for case, answer in zip(cases, taught.task["cases"], strict=True)]
    assert score(cases, found) == Score(0, [False] * len(cases))


def test_a_slot_that_the_command_never_takes_is_forgiven(cases):
    assert meaning(cases[0], {"intent": "Undo", "spans": [["имя", 0, 1]]}, {"Undo": []}) == Meaning("Undo")


def test_peers_are_taught_training_frames_only():
    taught = {case.example.frame for case in for_training(100, 14)}
    assert taught and taught <= {frame.where for frame in frames_of(FOLDER, "train")}


def test_the_ratio_of_errors_lies_in_its_interval():
    frames = [str(number // 2) for number in range(200)]
    own, rival = (Score(0, [number < wrong for number in range(200)]) for wrong in (20, 80))
    share, low, high = ratio(frames, own, rival)
    assert low < share == 0.25 < high < 0.5
