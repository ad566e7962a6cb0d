"""Check frame files, and show what they give."""

from contextlib import suppress
from random import Random

from graphdb.foreign.text import tokenize
from parser import checking
from parser.frames import Frame
from parser.masp.compiler import NoQuestion, compile_term
from parser.masp.corpus.generator import render
from parser.masp.corpus.intents import FOLDER
from parser.masp.grammar import Grammar
from parser.masp.terms import pretty


def draw(frame: Frame, rng: Random) -> str:
    lines = []
    for question in render(frame, rng, "train", noisy=False):
        assert question.term is not None
        with suppress(NoQuestion):
            compile_term(question.term)
        if Grammar.induce([question.term]).actions(question.term, tokenize(question.text)) is None:
            raise ValueError(f"a slot is glued to the word beside it in «{question.text}»")
        lines.append(f"{question.text}\n    {pretty(question.term)}")
    return "\n".join(lines)


if __name__ == "__main__":
    raise SystemExit(checking.main(FOLDER, draw))
