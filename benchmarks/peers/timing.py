"""How long the peers take."""

import statistics
from pathlib import Path

from benchmarks.peers import taskwarrior
from benchmarks.peers.cases import held_out
from benchmarks.peers.matching import HASSIL
from benchmarks.peers.peer import KEPT
from benchmarks.peers.taggers import CRF, RASA

PARSERS = (RASA, CRF, HASSIL)
_SENTENCES = 100


def timings(folder: Path = KEPT) -> dict[str, float]:
    """Milliseconds: medians, but for a first answer, which is one cold start.

    A peer is left out if its variable is not set, or `folder` has no model of it. Raises PeerError if one fails.
    """
    found: dict[str, float] = {}
    if peers := [peer for peer in PARSERS if peer.is_ready(folder)]:
        cases, _ = held_out("dev", _SENTENCES)
        for peer in peers:
            answers = peer.ask(folder, cases)
            found[f"{peer.name} parse"] = statistics.median(answers.milliseconds)
            if peer is RASA:
                found["rasa first answer"] = answers.first
    return found | taskwarrior.timings()
