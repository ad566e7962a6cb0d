"""The peer that learns nothing: hassil, given the training frames as templates."""

from benchmarks.peers.cases import Case
from benchmarks.peers.meaning import NOTHING, Meaning, meaning_of
from benchmarks.peers.peer import Effort, Lesson, Peer
from benchmarks.peers.templates import Grammar, plain
from benchmarks.peers.workers.serving import Json
from graphdb.program import Program
from graphdb.russian.words import fold
from parser.frames import frames_of
from parser.russian import runtime
from parser.russian.corpus.intents import intents
from parser.russian.corpus.wordlists import FOLDER


def _lesson(_: Effort) -> Lesson:
    frames = frames_of(FOLDER, "train")
    return Lesson(Grammar().intents(frames), f"all {len(frames):,} training frames, as templates", {})


def _words(case: Case) -> dict[int, str]:
    """Those that are more than a mark, by position, with typos mended as Zavhoz mends them."""
    words = (plain(runtime.load().lexicon.respelt(fold(word))).strip() for word in case.words)
    return {position: word for position, word in enumerate(words) if word}


def request(case: Case) -> Json:
    return {"words": list(_words(case).values()), "previous": case.example.previous}


def meaning(case: Case, answer: Json, _: Json) -> Meaning:
    """A sentence that no template fits asks for nothing."""
    if answer["intent"] is None:
        return Meaning(NOTHING)
    positions, roles = list(_words(case)), dict(answer["constants"])
    for role, start, stop in answer["spans"]:
        if said := positions[start:stop]:
            roles[role] = " ".join([roles.get(role, ""), *case.words[said[0] : said[-1] + 1]]).strip()
    statement, _unused = intents()[answer["intent"]].statement(roles)
    return meaning_of(Program((statement,)))


HASSIL = Peer("hassil", "hassil", "matcher", Effort(0, 0), _lesson, request, meaning)
