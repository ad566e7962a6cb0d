"""The whole loop, on a tiny untrained model that understands nothing at first."""

import json
import sys
from dataclasses import asdict
from functools import partial
from itertools import product

import numpy as np
import pytest
import torch

from assistant import Assistant
from dialogs.learning import learning
from dialogs.learning.learning import Comparison
from graphdb import learnt
from parser.grammar import FIXED
from parser.masp import runtime as masp
from parser.model import files_of
from parser.russian import runtime
from parser.russian.config import Config
from parser.russian.export import export
from parser.russian.network import Network
from parser.tuning import Effort
from parser.vectors import Vectors

TINY = Config(gram_size=8, word_size=32, encoder_size=16, encoder_layers=1, blocks=(16, 16, 16), token_size=32)
QUICK = partial(Effort, general=40, variants=700, checked=8, learning_rate=0.02, word_rate=1, batch_size=16)
JARGON = {"кислород": "Stock().Low()", "мамонты": 'Tasks({"статус":"просрочена"})'}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    torch.manual_seed(0)
    description = {"tokens": FIXED, "recipe": {"config": asdict(TINY)}, "vocabulary": [], "command_words": []}
    export(Network(TINY, 4), Vectors({"склад": 1}, np.zeros((2, 4), np.int8)), description, tmp_path)
    monkeypatch.setenv("ZAVHOZ_MODEL", str(tmp_path))
    monkeypatch.setattr(learning, "Effort", QUICK)


def test_chat_miss_review_learn_a_right_answer_and_back(tiny, command, file, monkeypatch):
    def asked():
        return json.loads(command("ask", "ну глянь кислород", "--json").stdout)

    for opening, (word, program) in product(("как", "где", "покажи", "глянь", "ну", "а", "что"), JARGON.items()):
        assert "Не понял" in command(typed=f"{opening} {word}\n").stdout
        command("review", typed=f"={program}\n\n")
    assert asked()["status"] == "unknown"

    with monkeypatch.context() as interrupted:
        interrupted.setattr("parser.russian.tuning.fit", lambda *_: sys.exit(130))
        assert command("learn").exit_code == 130 and asked()["status"] == "unknown"
    with monkeypatch.context() as idle:
        idle.setattr("parser.russian.tuning.fit", lambda *_: None)
        assert "Остаётся прежняя" in command("learn").stdout and asked()["status"] == "unknown"
    with Assistant(file) as teammate:
        assert teammate.say("ну глянь кислород").status == "unknown"
        result = command("learn")
        assert result.exit_code == 0 and "0.0%" in result.stdout and "100.0%" in result.stdout
        assert teammate.say("ну глянь кислород").program == "Stock().Low()"
    assert {row["имя"] for row in asked()["value"]} == {"одеяло", "сахар", "болт М10"}

    assert "уже понимаются" in str(command("learn").exception)
    assert command("learn", "--rollback").exit_code == 0 and asked()["status"] == "unknown"
    assert command("learn", "--rollback").exit_code == 1


def test_masp_learns_a_word_that_it_lacked(olga, monkeypatch):
    for start, goods in product(("blorp", "blorp the", "please blorp", "now blorp my"), ("pillows", "drills", "sugar")):
        olga.say(f"{start} {goods}")
        line = olga.database.store.logged()[-1]["id"]
        olga.say(f"who supplies {goods}?")
        learning.corpus.turn_log.judge(olga.learnt.link, {olga.last.meaning: [line]})
    monkeypatch.setattr(Comparison, "no_worse", True)  # eight general questions cannot tell
    olga.say("how many tasks are there?")
    assert olga.say("blorp pillows please").value != "Ромашка"
    olga.say("how many tasks are there?")
    effort = Effort(general=200, variants=500, checked=8, learning_rate=1e-3, batch_size=32)
    assert learning.learn(olga.database, olga.learnt, "masp", effort).switched
    assert olga.say("blorp pillows please").value == "Ромашка" and olga.last.model != masp.load().version


@pytest.mark.parametrize(("lost", "gained", "fine"), [(0, 0, True), (20, 14, True), (6, 0, False), (60, 45, False)])
def test_a_fall_beyond_noise_or_a_point_is_worse(lost, gained, fine):
    same = [True] * (1000 - lost - gained)
    before, after = ([first] * lost + [not first] * gained + same for first in (True, False))
    assert Comparison(before, after).no_worse == fine


def test_too_few_examples_and_no_torch_are_explained(command, monkeypatch):
    assert "мало примеров" in str(command("learn").exception)
    for name in ("dialogs.learning.learning", "parser.tuning"):
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.delattr("dialogs.learning.learning")
    monkeypatch.setitem(sys.modules, "torch", None)
    assert '".[train]"' in str(command("learn").exception)


@pytest.mark.parametrize("change", [{"tokens": ["<end>"]}, {"base": "00000000"}])
def test_a_model_of_another_version_is_set_aside_once_and_lessons_stay(olga, change):
    description, *graphs = files_of(runtime.SHIPPED)
    stale = json.loads(description) | {"base": runtime.load().version} | change
    olga.teach("бульк", "Stock().Low()")
    learnt.add_model(olga.learnt.link, "russian", (json.dumps(stale).encode(), *graphs), "2027-01-01", "Ольга")
    first, second = olga.say("сколько подушек?"), olga.say("сколько подушек?")
    assert (first.value, "отложена" in first.text, "отложена" in second.text) == (10, True, False)
    assert olga.say("бульк").program == "Stock().Low()"
