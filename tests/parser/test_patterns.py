from itertools import islice

import pytest

from graphdb.syntax import parse
from parser.alignment import as_typed
from parser.patterns import SURE, Pattern, matches
from parser.russian import features, setting
from parser.russian.corpus.generator import generate

SALE = 'Stock({"имя":"%s"}).Sell({"количество":"%s"})'
WHOOSH = Pattern.of("вжух 3 лампы", parse(SALE % ("лампа", "3")))


@pytest.fixture
def graph(shop):
    return shop.database.graph


@pytest.mark.parametrize(
    ("text", "goods", "amount"),
    [
        ("Вжух 8 розеток!", "розеток", "8"),
        ("вжух, пожалуйста, пять пачек бумаги", "бумаги", "пять пачек"),
        ("вжух 20 болтов М8", "болтов М8", "20"),
        ("вжух полтора литра овсяного молока", "овсяного молока", "полтора литра"),
    ],
)
def test_values_become_slots(text, goods, amount, graph):
    match = WHOOSH.match(text, graph)
    assert (str(match.program), match.fit >= SURE) == (SALE % (goods, amount), True)


@pytest.mark.parametrize(
    "text",
    [
        "не вжух 3 лампы",
        "вжух 3 лампы?",
        "вжух 3 лампы завтра",
        "вжух 3 лампы в зал",
        "вжух 2 лампы и 3 болта",
        "вжух 3 не подушки",
        "вжух лампы",
        "вжухнем 3 лампы",
    ],
)
def test_words_that_may_change_the_meaning_are_not_swallowed(text, graph):
    assert WHOOSH.match(text, graph) is None


@pytest.mark.parametrize("text", ["вжух 2 лампы Пете", "вжух 2 лампы 3 болта"])
def test_a_new_name_that_may_be_more_than_a_name_is_unsure(text, graph):
    assert WHOOSH.match(text, graph).fit < SURE


def test_a_number_that_could_fill_either_of_two_keys_is_no_slot(graph):
    pattern = Pattern.of("вжух 3 лампы по 3", parse('Stock({"имя":"лампы"}).Sell({"количество":"3","цена":"3"})'))
    assert pattern.match("вжух 5 ламп по 7", graph) is None


def test_a_phrase_with_no_word_of_its_own_covers_only_itself(graph):
    pattern = Pattern.of("3 подушки", parse(SALE % ("подушки", "3")))
    assert pattern.match("3 Подушки", graph) and not pattern.match("5 одеял", graph)


def test_the_pattern_with_more_words_of_its_own_comes_first(graph):
    special = Pattern.of("вжух 3 подушки", parse("Stock().Low()"))
    assert [found.pattern for found in matches([WHOOSH, special], "вжух 3 подушки", graph)] == [special, WHOOSH]


def test_values_are_found_in_other_forms():
    program = parse('Stock({"имя":"красный маркер"}).Issue({"количество":"3","кому":"Дмитрий Орлов"})')
    typed = 'Stock({"имя":"красных маркера"}).Issue({"количество":"три","кому":"Диме"})'
    assert str(as_typed("шмяк к Диме три красных маркера", program)) == typed


def test_every_generated_sentence_matches_its_own_pattern_and_keeps_its_setting():
    for example in islice(generate("train", 3), 150):
        graph = example.world.graph
        pattern = Pattern.of(example.text, example.program)
        assert not pattern.parts or pattern.match(example.text, graph).program == example.program
        seen = features.read(example.text, graph, example.previous)
        restored = setting.restore(example.text, example.previous, setting.dump(seen))
        assert abs(restored.setting - seen.setting).max() < 0.002
        assert set(restored.source.properties) == set(seen.source.properties)
