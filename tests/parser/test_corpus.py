from itertools import islice
from random import Random

import pytest

from parser.checking import faults
from parser.frames import frames_in, parse_frame, read_frames
from parser.russian.corpus.__main__ import draw
from parser.russian.corpus.generator import generate
from parser.russian.corpus.intents import intents
from parser.russian.corpus.wordlists import FOLDER, rows
from parser.russian.dataset import prepare

SPLITS = ("train", "dev", "test")


def sample(split, seed, count):
    return list(islice(generate(split, seed), count))


def test_every_frame_gives_a_well_formed_program_and_every_intent_has_frames():
    frames = frames_in(FOLDER)
    assert faults(frames, draw, draws=1) == []
    assert {frame.intent for frame in frames} == set(intents())


def test_a_faulty_frame_is_named_by_its_line(tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text("@undo\nотмени {item}\n", encoding="utf-8")
    assert faults(read_frames(path), draw) == ["bad.txt:2: ValueError('undo has no use for item')"]
    path.write_text("@undo\n(отмени\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"bad\.txt:2: no closing \)"):
        read_frames(path)


def test_alternatives_options_and_free_order():
    frame = parse_frame("(а|б) ~ [в]")
    said = {" ".join("".join(frame.expand(Random(seed))).split()) for seed in range(200)}
    assert said == {"а", "б", "а в", "б в", "в а", "в б"}


def test_a_seed_fixes_the_sentences():
    first, again, other = ([(e.text, e.program) for e in sample("train", seed, 60)] for seed in (1, 1, 2))
    assert first == again != other


def test_splits_share_no_frame_and_no_goods():
    frames = [{example.frame for example in sample(split, 0, 300)} for split in SPLITS]
    goods = [set(rows("goods", split)) for split in SPLITS]
    for parts in (frames, goods):
        assert all(parts) and len(set().union(*parts)) == sum(map(len, parts))


def test_nearly_every_program_can_be_written_from_its_sentence():
    assert sum(prepare(example) is not None for example in sample("train", 3, 400)) >= 392
