"""Execution accuracy and BLEU of programs written for generated sentences."""

import re
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, islice

from sacrebleu import corpus_bleu
from tqdm import tqdm

from graphdb.database import Database
from graphdb.errors import Question, Refusal
from graphdb.graph import Graph
from graphdb.program import Program
from parser.russian.corpus.generator import Example, generate
from parser.russian.corpus.world import NOW
from parser.russian.runtime import Parser

Reader = Callable[[str, Graph, str], Program | None]
"""From a sentence, the database and the kind of the previous turn to a program."""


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


def first_choice(parser: Parser) -> Reader:
    """With no reranking."""

    def reader(text: str, graph: Graph, previous: str) -> Program | None:
        return next((hypothesis.output for hypothesis in parser.parse(text, graph, previous).hypotheses), None)

    return reader


def evaluate(parser: Parser, split: str, count: int) -> Report:
    """Of the parser's first choice. The dev and test splits have frames and names that training never saw."""
    return score(first_choice(parser), tqdm(islice(generate(split, seed=0), count), "sentences", count, disable=None))


def score(reader: Reader, examples: Iterable[Example]) -> Report:
    """Neighbouring examples of one world share its database, which is slow to fill."""
    results: list[tuple[Example, Program | None, bool]] = []
    for world, group in groupby(examples, lambda example: example.world):
        with closing(Database("sqlite://", "Ольга", NOW)) as database:
            for table, rows in world.tables.items():
                database.load(table, rows)
            for example in group:
                program = reader(example.text, database.graph, example.previous)
                right = program is not None and outcome(database, program) == outcome(database, example.program)
                results.append((example, program, right))
    references = [_spaced(example.program) for example, _, _ in results]
    return Report(
        sum(right for _, _, right in results) / len(results),
        sum(example.program == program for example, program, _ in results) / len(results),
        corpus_bleu([_spaced(program) for _, program, _ in results], [references], tokenize="none", force=True).score,
        [(example, program) for example, program, right in results if not right],
    )
