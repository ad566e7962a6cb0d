"""What each alignment does to the encoders of the GeoQuery experiment, on questions that they have not seen."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.experiments import geoquery
from benchmarks.experiments.plots import Curve, draw
from benchmarks.experiments.probes import measured
from benchmarks.experiments.runs import Figures, Setting
from parser.masp.train import restored
from parser.training import BEST

ROWS = tuple(row for row in geoquery.ROWS if row != "separate")


def run(row: str, seed: int, setting: Setting) -> Figures:
    """After the training on the task."""
    model = geoquery.model(row, seed, setting)
    vocabulary, _, network = restored(model.model() / BEST, model.recipe.config)
    return measured(network, vocabulary, model.unseen, model.corpus.dictionary)


def _curve(encoder: Path) -> Curve:
    return dict(sorted((int(path.stem), json.loads(path.read_bytes())) for path in encoder.glob("checks/*.json")))


def note(rows: Sequence[str], setting: Setting) -> str:
    """Draws the course of the pretraining."""
    models = {row: geoquery.model(row, 0, setting) for row in rows}
    curves = {row: _curve(model.encoder()) for row, model in models.items() if model.recipe.config.aligning}
    return f"The curves are in {draw(curves, setting.runs / 'alignment.png')}" if curves else "No row is pretrained."
