"""Execution accuracy and BLEU, on sentences from frames and names that training never saw."""

import re
from collections.abc import Hashable
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, islice

from sacrebleu import corpus_bleu
from tqdm import tqdm

from graphdb.database import Database
from graphdb.errors import Question, Refusal
from graphdb.program import Program
from parser.russian.corpus.generator import Example, generate
from parser.russian.corpus.world import NOW
from parser.russian.runtime import Parser


@dataclass(frozen=True)
class Report:
    execution: float
    exact: float
    bleu: float
    errors: list[tuple[Example, Program | None]]


def outcome(database: Database, program: Program) -> Hashable:
    """The result and the final graph. A program that stops or finds nothing equals only itself."""
    try:
        turn = database.plan(program)
    except (Refusal, Question):
        return program
    values = [result.value for result in turn.results]
    if not turn.entries and not any(values):
        return "remark" if all(call.name == "Nothing" for call in program.calls()) else program
    return repr((values, sorted((change.node.id, repr(change.after)) for change in turn.changes)))


def _spaced(program: Program | None) -> str:
    return " ".join(re.findall(r'[^\s(){}":,.;]+|[(){}:,.;]', str(program or "")))


def evaluate(parser: Parser, split: str, count: int) -> Report:
    """Of the parser's first choice, with no reranking."""
    results: list[tuple[Example, Program | None, bool]] = []
    examples = tqdm(islice(generate(split, seed=0), count), "sentences", count, disable=None)
    for world, group in groupby(examples, lambda example: example.world):
        with closing(Database("sqlite://", "Ольга", NOW)) as database:
            for table, rows in world.tables.items():
                database.load(table, rows)
            for example in group:
                hypotheses = parser.parse(example.text, database.graph, example.previous).hypotheses
                program = hypotheses[0].output if hypotheses else None
                right = program is not None and outcome(database, program) == outcome(database, example.program)
                results.append((example, program, right))
    references = [_spaced(example.program) for example, _, _ in results]
    return Report(
        sum(right for _, _, right in results) / count,
        sum(example.program == program for example, program, _ in results) / count,
        corpus_bleu([_spaced(program) for _, program, _ in results], [references], tokenize="none", force=True).score,
        [(example, program) for example, program, right in results if not right],
    )
