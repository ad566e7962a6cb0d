"""The page about the query language is true."""

import re
import runpy
from pathlib import Path

from graphdb.reference import renewed

PAGE = (Path(__file__).parents[2] / "docs" / "query-language.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_table_is_up_to_date():
    assert "`MatchOne({…})`" in PAGE
    assert renewed(PAGE) == PAGE, "run: python -m graphdb.reference docs/query-language.md"


def test_the_programs_run(shop):
    assert {shop.run(program).status for program in example("text").splitlines()} == {"done", "answer"}


def test_the_nested_programs_run(shop):
    programs = re.findall(r"\? \| `(.*)` \|", PAGE)
    assert [shop.run(program).status for program in programs] == ["answer"] * 5


def test_the_python_example_runs(tmp_path):
    script = tmp_path / "example.py"
    script.write_text(example("python"), "utf-8")
    runpy.run_path(str(script))
