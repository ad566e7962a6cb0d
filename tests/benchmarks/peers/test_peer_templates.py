from dataclasses import replace

import pytest

from benchmarks.peers import matching
from benchmarks.peers.cases import held_out
from benchmarks.peers.meaning import Meaning
from benchmarks.peers.templates import Grammar
from parser.frames import Frame, parse_frame


def templates(intent, source):
    table = Grammar().intents([Frame(intent, source, "", parse_frame(source), 1)])["intents"]
    return [(block["sentences"], block["slots"]) for block in table.get(intent, {"data": []})["data"]]


@pytest.mark.parametrize(
    ("intent", "source", "wanted"),
    [
        (
            "sell",
            "(Продал|сбыл) {count} [{from}]!",
            [(["(продал|сбыл) {amount:n} {any:item} [(из|изо|с|со) {any:from}]"], {})],
        ),
        ("stock.where", "где~{item}", [(["(где;{any:item})"], {})]),
        (
            "tasks.list",
            "({!status=готова}готовые|все) дела",
            [(["готовые дела"], {"status": "готова"}), (["все дела"], {})],
        ),
        ("sell", "продали {count} {@also.stock} и {n}", []),
    ],
)
def test_a_frame_becomes_templates(intent, source, wanted):
    assert templates(intent, source) == wanted


def test_a_match_is_read_from_the_words_as_typed():
    case = replace(held_out("dev", 1)[0][0], words=["Так", ",", "продали", "пять", "пачек", "чая"])
    answer = {"intent": "sell", "constants": {}, "spans": [["n", 2, 4], ["item", 4, 5]]}
    assert matching.request(case)["words"] == ["так", "продали", "9", "шт", "чая"]
    assert matching.meaning(case, answer, {}) == Meaning.of(
        "Stock.Sell", [("количество", "пять пачек"), ("имя", "чая")]
    )
    assert matching.meaning(case, {"intent": None}, {}) == Meaning("Nothing")
