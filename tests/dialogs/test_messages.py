"""Every reason that the code can give has its words."""

import ast
from pathlib import Path

import pytest

from dialogs.russian import messages

ROOT = Path(__file__).parents[2]
# The calls that take a reason, and its position among their arguments.
STOPS = {"Refusal": 0, "Question": 0, "one_row": 3, "_which_place": 4}
DOUBTS = {"Doubt": 0, "doubt": 0, "doubt_reading": 0}


def reasons(takers):
    found = set()
    for path in (*ROOT.glob("graphdb/**/*.py"), *ROOT.glob("dialogs/*.py")):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            position = takers.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None), len(call.args))
            for argument in call.args[position : position + 1]:
                found |= {node.value for node in ast.walk(argument) if isinstance(node, ast.Constant) and node.value}
    return found - {"needs assume_yes=True"}  # only plain Python raises it


@pytest.mark.parametrize(("takers", "worded"), [(STOPS, messages._STOPS), (DOUBTS, messages._DOUBTS)])
def test_reasons_and_messages_match(takers, worded):
    assert reasons(takers) == set(worded)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Да!", True),
        ("да, всё верно", True),
        ("ок", True),
        ("нет", False),
        ("не надо", False),
        ("да нет", None),
        ("нет, не 5, а 7", None),
        ("давай спишем цемент", None),
    ],
)
def test_yes_or_no(line, verdict):
    assert messages.yes_or_no(line) is verdict
