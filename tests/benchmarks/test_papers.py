"""The machinery of the papers' experiments, on a few made-up rows."""

import gzip
import json

import pytest

from benchmarks import papers
from benchmarks.experiments import atis, overnight, variants
from benchmarks.experiments.geonames import Names
from benchmarks.experiments.notation import folded, ordered, unfolded
from benchmarks.experiments.recombination import recombined
from parser.masp.examples import Question
from parser.masp.terms import read


def write_rows(path, rows):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "source",
    [
        "(lambda $0 e (exists $1 (and (from $1 ci0) (= (fare $1) $0))))",
        "(argmax $0 (flight $0) (fare $0))",
        "(count (lambda $0:e (and (state $0) (exists (lambda $1:e (loc $1 $0))))))",
    ],
)
def test_folding_loses_nothing(source):
    assert unfolded(folded(read(source))) == read(source)


def test_variable_names_and_the_order_of_conjuncts_do_not_count_but_the_order_of_arguments_does():
    first, renamed, turned = (
        ordered(folded(read(source)))
        for source in (
            "(lambda $0:e (and (river $0) (loc $0 ohio:s)))",
            "(lambda $3:e (and:<t*,t> (loc $3 ohio:s) (river $3)))",
            "(lambda $0:e (and (river $0) (loc ohio:s $0)))",
        )
    )
    assert first == renamed != turned
    assert unfolded(read("(lambda=e (loc|0|1))")) is None


@pytest.fixture
def names(tmp_path):
    states = [("ohio", "oh", "columbus"), ("georgia", "ga", "atlanta")]
    facts = [{"relation": "state", "name": n, "abbreviation": a, "capital": c} for n, a, c in states]
    facts += [
        {"relation": "city", "name": "columbus", "state_abbreviation": code, "population": size}
        for code, size in (("ga", 1), ("oh", 5))
    ]
    write_rows(tmp_path / "geobase.jsonl", facts)
    lines = [
        "lang phrase type value",
        "en ohio StateName ohio",
        "en ohio RiverName ohio",
        "en georgia StateName georgia",
        "en columbus CityName columbus",
        "zh 俄亥俄 StateName ohio",
    ]
    (tmp_path / "noun_phrases.tsv").write_text("\n".join(lines).replace(" ", "\t"), encoding="utf-8")
    return Names(tmp_path)


def test_a_name_is_linked_only_as_what_it_can_be(names):
    asked = names.found("en", "how long is ohio ?")
    assert asked.text == "how long is name0" and asked.question().marks[-1] == [1, 0, 1, 0, 0, 0]
    assert names.hidden(read("(len ohio_river:r)"), asked) == read("(len (r name0))")
    assert names.linked(read("(len (r name0))"), asked) == read("(len ohio_river:r)")
    assert names.linked(read("(len (c name0))"), asked) is None


@pytest.mark.parametrize(("text", "city"), [("columbus", "columbus_oh:c"), ("columbus georgia", "columbus_ga:c")])
def test_a_city_is_the_largest_of_its_name_unless_a_state_is_named(names, text, city):
    assert names.linked(read("(c name0)"), names.found("en", text)) == city


def test_a_description_takes_the_place_of_a_name_in_both_languages(names):
    def pair(english, chinese, source):
        return [(names.found(code, text), read(source)) for code, text in (("en", english), ("zh", chinese))]

    largest = "(argmax (lambda=:e (state|0)) (lambda=:e (size|0)))"
    host = pair("how big is ohio", "俄亥俄 州 有 多大", "(size (s name0))")
    guest = pair("what is the largest state", "最大 的 州 是 哪个", largest)
    made = pair("how big is the largest state", "最大 的 州 有 多大", f"(size {largest})")
    assert recombined([host, guest], 5) == [made]


def test_a_parse_with_just_the_placeholders_of_the_question_is_preferred():
    beam = [read(source) for source in ("(to ci2)", "(to ci0)", "(way ci0 ci1)", "(way ci1 ci0)")]
    assert atis.chosen(beam, Question("en", "ci0 to ci1")) == beam[2]
    assert atis.renumbering("ci1 to ci0 on da1 from ci1") == {"ci1": "ci0", "ci0": "ci1", "da1": "da0"}


def test_unaligned_translations_are_paired_by_their_form():
    forms = ["(call f (string a))", "(call f (number 2 en.b))"]
    english = [{"en": text, "lf": form} for text, form in zip("ab", forms, strict=True)]
    pairs = overnight.paired(english, [{"zh": "乙", "lf": forms[1]}, {"zh": "甲", "lf": forms[0]}])
    assert [[side.text for side in pair] for pair in pairs] == [["a", "甲"], ["b", "乙"]]
    assert pairs[1][1].term == read("(f 2|en.b:number)")


def test_a_table_has_means_and_spreads():
    seeds = [{"en": {"exact": 80}}, {"en": {"exact": 84}}]
    assert papers.table({"masp": seeds}).splitlines()[::2] == ["|  | en exact |", "| masp | 82.0 ± 2.8 |"]
    assert papers.means(seeds) == {"en": {"exact": 82}}


def test_an_experiment_runs_from_either_folder_and_is_not_trained_twice(tmp_path, capsys, monkeypatch):
    folder = tmp_path / "data" / "atis"
    folder.mkdir(parents=True)
    rows = [{"en_anon": f"flight {way} ci0", "lf_anon": f"(lambda $0 e ({way} $0 ci0))"} for way in ("to", "from")]
    write_rows(folder / "train.jsonl.gz", rows * 30)
    write_rows(folder / "dev.jsonl", rows)
    command = ["atis", "--only", "plain", "--seeds", "1", "--split", "dev", "--runs", str(tmp_path / "runs")]
    for data in (folder.parent, folder):
        papers.main([*command, "--data", str(data)])
        assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"plain": {"strict": 100, "exact": 100}}
        monkeypatch.setattr(variants, "train", None)
    for wrong in (["--set", "epocs=1"], ["--only", "none"], ["--split", "test"]):
        with pytest.raises(SystemExit):
            papers.main([*command, "--data", str(folder), *wrong])
