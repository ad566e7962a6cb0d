"""Fine-tuning a parser on the team's corpus, and putting it in use only if it proves better. This needs torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dialogs.learning import corpus, words
from dialogs.learning.learnt import MASP, Learnt
from graphdb import learnt as stored
from graphdb.database import Database
from graphdb.errors import ZavhozError
from graphdb.foreign.text import RUSSIAN
from graphdb.russian.dates import iso
from parser.rows import Row
from parser.tuning import Effort, Tuner

ENOUGH_HELD_BACK = 6
LARGEST_FALL = 0.01


class TooFew(ZavhozError):
    pass


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Sequence[bool]
    after: Sequence[bool]

    @property
    def gain(self) -> int:
        return sum(self.after) - sum(self.before)

    @property
    def no_worse(self) -> bool:
        """Any training flips some borderline sentences each way. A fall counts if it is more than such flips give."""
        flips = sum(old != new for old, new in zip(self.before, self.after, strict=True))
        return -self.gain <= min(2 * sqrt(flips), LARGEST_FALL * len(self.before))


@dataclass(frozen=True, slots=True)
class Report:
    trained: int
    unusable: int
    team: Comparison
    general: Comparison

    @property
    def switched(self) -> bool:
        return self.team.gain > 0 and self.general.no_worse


def divided(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """To train on, and to hold back: the test part, with the dev part too while the test part is small."""
    held = ("test",) if sum(row.split == "test" for row in rows) >= ENOUGH_HELD_BACK else ("dev", "test")
    return [row for row in rows if row.split not in held], [row for row in rows if row.split in held]


def _tuner(kind: str, learnt: Learnt, effort: Effort) -> tuple[Tuner, Any]:
    """With the parser in use."""
    if kind == MASP:
        from parser.masp import runtime, tuning

        return tuning.Tuner(runtime.SHIPPED, effort), learnt.masp()
    from parser.russian.tuning import Tuner as RussianTuner

    return RussianTuner(learnt.model, effort), learnt.russian()


def learn(database: Database, learnt: Learnt, kind: str, effort: Effort | None = None) -> Report:
    """Always from the base model, so that runs do not pile up drift. Nothing is written before the last step."""
    learnt.refresh()
    tuner, current = _tuner(kind, learnt, effort or Effort())
    own = [row for row in corpus.rows(learnt.link) if (row.language != RUSSIAN) == (kind == MASP)]
    usable = list(filter(tuner.usable, own))
    train, held = divided(usable)
    if not train or not held:
        raise TooFew(words.TOO_FEW.format(count=len(usable)))
    if all(on_team := tuner.right(current, held)):
        raise TooFew(words.NO_ROOM.format(count=len(held)))
    # Against the base model, or each run could give away a little more than the last.
    in_general = tuner.general(tuner.load(None))
    with TemporaryDirectory(prefix="zavhoz-") as folder:
        for files in tuner.tune(train, Path(folder)):
            tuned = tuner.load(files)
            team, general = Comparison(on_team, tuner.right(tuned, held)), Comparison(in_general, tuner.general(tuned))
            if general.no_worse or team.gain <= 0:
                break
    report = Report(len(train), len(own) - len(usable), team, general)
    if report.switched:
        stored.add_model(learnt.link, kind, files, iso(database.now), database.user)
    return report
