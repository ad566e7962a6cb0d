import json
import shutil

import pytest

from graphdb.errors import ZavhozError
from parser.grammar import FIXED
from parser.masp import product
from parser.masp import runtime as masp
from parser.model import DESCRIPTION, ENCODER, STEP
from parser.russian import runtime
from parser.russian.evaluation import evaluate


def test_the_shipped_model_fits_the_language():
    assert tuple(json.loads((runtime.SHIPPED / DESCRIPTION).read_text(encoding="utf-8"))["tokens"]) == FIXED


def test_the_shipped_models_are_within_their_size():
    for folder, limit in ((runtime.SHIPPED, 25e6), (masp.SHIPPED, 15e6)):
        assert sum(path.stat().st_size for path in folder.iterdir()) < limit


def test_the_shipped_model_understands_frames_that_it_never_saw():
    report = evaluate(runtime.load(), "dev", 200)
    assert report.execution > 0.75 and report.bleu > 85


def test_the_shipped_masp_understands_frames_that_it_never_saw():
    report = product.evaluate(masp.load(), "dev", 150)
    assert min(report.exact.values()) > 0.7 and report.pairs > 0.93


@pytest.mark.parametrize("name", [ENCODER, STEP, runtime.VECTORS, DESCRIPTION])
def test_a_damaged_file_is_refused_in_one_line(name, tmp_path):
    shutil.copytree(runtime.SHIPPED, tmp_path, dirs_exist_ok=True)
    with open(tmp_path / name, "r+b") as file:
        file.seek((tmp_path / name).stat().st_size // 2)
        file.write(bytes(4096))
    with pytest.raises(ZavhozError, match=r"\Aмодель в .* не читается: .*\Z"):
        runtime.Parser(tmp_path)
