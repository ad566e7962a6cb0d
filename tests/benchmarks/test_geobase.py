"""GeoQuery's notation and answers, on a made-up country."""

import json
import re

import pytest

from benchmarks.experiments.geobase import Geobase
from parser.masp.terms import read

RECORDS = [
    {"relation": "state", "name": "oz", "abbreviation": "oz", "capital": "emerald", "population": 900.0, "area": 7.0},
    {"relation": "state", "name": "new ev", "abbreviation": "ev", "capital": "evna", "population": 50.0, "area": 7.0},
    {"relation": "city", "state": "oz", "state_abbreviation": "oz", "name": "emerald", "population": 200_000},
    {"relation": "city", "state": "oz", "state_abbreviation": "oz", "name": "bun bury", "population": 30},
    {"relation": "river", "name": "oz", "length": 800, "states": ["oz", "new ev"]},
    {"relation": "border", "state": "oz", "state_abbreviation": "oz", "states": ["new ev"]},
]
STATES = "(lambda $0:e (state:<s,t> $0))"


@pytest.fixture(scope="module")
def geobase(tmp_path_factory):
    folder = tmp_path_factory.mktemp("geoquery")
    (folder / "geobase.jsonl").write_text("\n".join(map(json.dumps, RECORDS)), "utf-8")
    return Geobase(folder)


@pytest.mark.parametrize(
    ("source", "recorded"),
    [
        ("(density:<lo,i> oz:s)", "[128.57142857142858]"),
        ("(population:<lo,i> (capital:<s,c> oz:s))", "[200000]"),
        ("(population:<lo,i> emerald_ev:c)", "[]"),
        ("(lambda $0:e (loc:<lo,<lo,t>> oz_river:r $0))", "[countryid(usa),stateid(oz),stateid('new ev')]"),
        ("(lambda $0:e (and:<t*,t> (city:<c,t> $0) (not:<t,t> (major:<lo,t> $0))))", "[cityid('bun bury',oz)]"),
        ("(lambda $0:e (and:<t*,t> (river:<r,t> $0) (named:<e,<n,t>> $0 oz:n)))", "[riverid(oz)]"),
        (f"(count:<<e,t>,i> {STATES})", "[2]"),
        (f"(sum:<<e,t>,<<e,i>,i>> {STATES} (lambda $0:e (area:<lo,i> $0)))", "[14.0]"),
        (f"(argmin:<<e,t>,<<e,i>,e>> {STATES} (lambda $1:e (population:<lo,i> $1)))", "[stateid('new ev')]"),
        (f"(argmax:<<e,t>,<<e,i>,e>> {STATES} (lambda $0:e (size:<lo,i> $0)))", "[stateid(oz)]"),
    ],
)
def test_answers_with_types_and_without(geobase, source, recorded):
    expected = geobase.recorded({"answer": recorded})
    assert geobase.answer(read(source)) == geobase.answer(read(re.sub(r":<\S+", "", source))) == expected


@pytest.mark.parametrize("source", ["(size $0)", "(colour oz:s)", "(count oz:s)", f"(size (count {STATES}))", '"oz"'])
def test_what_cannot_run_has_no_answer(geobase, source):
    assert geobase.answer(read(source)) is None


def test_rows_without_an_answer_are_not_counted(geobase):
    rows = [{"lambda": "(area:<lo,i> oz:s)", "answer": answer} for answer in ("[7.0]", "[8]", None)]
    assert geobase.check(rows) == 50
