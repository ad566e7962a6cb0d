"""Many writers at once, and writers killed while they write: `python -m benchmarks.durability --help`."""

import multiprocessing
import random
import secrets
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier

import click
from sqlalchemy import NullPool, create_engine

from dialogs.conversation import Conversation
from graphdb.database import Database
from graphdb.graph import Node
from graphdb.journal import Head
from graphdb.locations import url_of

GOODS, PLACES, TASKS = ("болт", "гайка", "шайба"), ("зал", "подвал"), "задачи"
Ledger = Counter[tuple[str, str] | str]
"""Quantities by goods and place, and the number of tasks."""
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["dialogs.conversation"])


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def expect(self, holds: bool, fault: str) -> None:
        if not holds:
            self.faults.append(fault)


@contextmanager
def scratch_schema(server: str) -> Iterator[str]:
    """The URL of an empty database on a server. Nothing else there is touched."""
    url, name = url_of(server), f"scratch_{secrets.token_hex(6)}"
    engine = create_engine(url, poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
    try:
        yield url.update_query_dict({"options": f"-csearch_path={name}"}).render_as_string(hide_password=False)
    finally:
        with engine.begin() as connection:
            connection.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")


def _ledger(database: Database) -> Ledger:
    held: Ledger = Counter({(row["имя"], row["место"]): int(row["количество"]) for row in database.table("stock")})
    held[TASKS] = len(database.table("tasks"))
    return held


def _stocked(location: str, quantity: int) -> Ledger:
    with closing(Database(location, "учёт")) as database:
        database.load("stock", [{"имя": name, "место": at, "количество": quantity} for name in GOODS for at in PLACES])
        return _ledger(database)


def _nodes(database: Database) -> dict[int, Node]:
    return {node.id: node for node in database.graph.nodes()}


def _audit(database: Database, report: Report) -> None:
    """Replay the journal: each entry must start from what the one before left, and the last must leave the store."""
    state: dict[int, Node] = {}
    for number, entry in enumerate(database.store.tail(Head()), 1):
        report.expect(entry.id == number, f"a gap before entry {entry.id}")
        for change in entry.changes:
            report.expect(state.pop(change.node.id, None) == change.before, f"entry {entry.id} lost an update")
            if change.after:
                state[change.after.id] = change.after
                report.expect(int(change.after.values.get("количество", 0)) >= 0, f"entry {entry.id} went below 0")
    report.expect(state == _nodes(database), "the journal and the nodes differ")


def _moving(name: str, source: str, target: str, amount: int) -> str:
    return f'Stock({{"имя":"{name}","место":"{source}"}}).Move({{"количество":"{amount}","куда":"{target}"}})'


def _task(title: str) -> str:
    return f'Create({{"type":"задача","имя":"{title}"}})'


def _any_turn(chance: random.Random, title: str) -> tuple[str, Ledger]:
    """A program, and what it does if it is done. Sales outrun receipts, so that writers fight for the last ones."""
    name, (here, there), amount = chance.choice(GOODS), chance.sample(PLACES, 2), chance.randint(1, 5)
    row, move = f'Stock({{"имя":"{name}","место":"{here}"}})', _moving(name, here, there, amount)
    moved: Ledger = Counter({(name, here): -amount, (name, there): amount})
    turns: list[tuple[str, Ledger]] = [
        (f'{row}.Receive({{"количество":"{amount}"}})', Counter({(name, here): amount})),
        (f'{row}.Sell({{"количество":"{amount}"}})', Counter({(name, here): -amount})),
        (move, moved),
        (f"{move}\n{_task(title)}", Counter({**moved, TASKS: 1})),
        (f"{row}.Sum()", Counter()),
        ("Undo()", Counter()),
    ]
    return chance.choices(turns, (25, 30, 15, 5, 15, 10))[0]


def _work(location: str, seed: int, turns: int, together: Barrier) -> tuple[Report, list[Ledger], dict[int, Node]]:
    chance, report = random.Random(seed), Report()
    acknowledged: list[Ledger] = []
    with closing(Database(location, f"работник {seed}")) as database:
        chat = Conversation(database)
        chat.run('Stock({"имя":"болты"}).Sum()')  # loads the dictionaries
        together.wait(120)
        for number in range(turns):
            program, effect = _any_turn(chance, f"дело {seed}-{number}")
            started = time.perf_counter()
            reply = chat.run(program)
            report.seconds.append(time.perf_counter() - started)
            report.counts[reply.status] += 1
            report.expect("баз" not in reply.text, reply.text)  # a failure of the store
            if reply.status == "done":
                acknowledged = acknowledged[:-1] if program == "Undo()" else [*acknowledged, effect]
        together.wait(600)
        database.refresh()
        return report, acknowledged, _nodes(database)


def mixed(location: str, processes: int, turns: int) -> Report:
    """Processes share an empty database. What they were told must add up to what it holds."""
    expected, report = _stocked(location, 10), Report()
    with _PROCESSES.Manager() as manager, ProcessPoolExecutor(processes, _PROCESSES) as pool:
        together = manager.Barrier(processes)
        jobs = [pool.submit(_work, location, seed, turns // processes, together) for seed in range(processes)]
        ended = wait(jobs, return_when="FIRST_EXCEPTION").done
        together.abort()  # nobody is left waiting for a process that failed
        results = [job.result() for job in ended]
    with closing(Database(location, "учёт")) as database:
        for own, acknowledged, graph in results:
            report = Report(report.counts + own.counts, report.seconds + own.seconds, report.faults + own.faults)
            report.expect(graph == _nodes(database), "a process's graph differs from the store")
            for effect in acknowledged:
                expected.update(effect)
        report.expect(_ledger(database) == expected, f"stored {_ledger(database)}, acknowledged {expected}")
        logged = Counter(line["status"] for line in database.store.logged())
        report.expect(logged["done"] == report.counts["done"], "the log and the replies differ")
        report.counts["unlogged"] = len(report.seconds) + processes - logged.total()
        _audit(database, report)
    return report


def _write_until_killed(location: str, life: int, pipe: Connection) -> None:
    chat = Conversation(Database(location, "жертва"))
    for number in count():
        title = f"дело {life}-{number}"
        if (reply := chat.run(f"{_moving(GOODS[0], *PLACES, 1)}\n{_task(title)}")).status != "done":
            sys.exit(reply.text)
        pipe.send(title)


def killed(location: str, kills: int) -> Report:
    """Each turn moves one bolt and makes one task. After every kill the two must agree, and match the log."""
    start, chance, report = _stocked(location, 10**6), random.Random(0), Report()
    acknowledged: set[str] = set()
    for life in range(kills):
        ours, theirs = _PROCESSES.Pipe(duplex=False)
        victim = _PROCESSES.Process(target=_write_until_killed, args=(location, life, theirs))
        victim.start()
        theirs.close()
        acknowledged.add(ours.recv())
        time.sleep(chance.uniform(0, 0.02))
        victim.kill()
        victim.join()
        report.counts["kills"] += victim.exitcode == -9
        with ours, suppress(EOFError):
            while True:
                acknowledged.add(ours.recv())
        with closing(Database(location, "учёт")) as database, database.store.locked():
            titles, held = {row["имя"] for row in database.table("tasks")}, _ledger(database)
            moved = [abs(held[GOODS[0], place] - start[GOODS[0], place]) for place in PLACES]
            parts = {len(titles), *moved, len(database.store.movements(())), len(database.store.logged())}
            report.expect(acknowledged <= titles, f"kill {life} lost {acknowledged - titles}")
            report.expect(len(parts) == 1, f"kill {life} left half a change")
            if life == kills - 1:
                report.counts.update(acknowledged=len(acknowledged), saved_unacknowledged=len(titles - acknowledged))
                _audit(database, report)
    return report


def _print(name: str, report: Report) -> None:
    click.echo(f"{name}: {len(report.faults)} faults; " + ", ".join(f"{k} {n}" for k, n in report.counts.items()))
    if report.seconds:
        median, *_, rare = (1000 * cut for cut in statistics.quantiles(report.seconds, n=100)[49:])
        click.echo(f"  a turn: median {median:.1f} ms, 99% {rare:.0f} ms, slowest {1000 * max(report.seconds):.0f} ms")
    for fault in report.faults[:10]:
        click.echo(f"  {fault}")


@click.command()
@click.option("--postgres", envvar="ZAVHOZ_TEST_POSTGRES", help="A server's URL. Without it, SQLite only.")
@click.option("--processes", type=click.IntRange(1), default=8, show_default=True)
@click.option("--turns", type=click.IntRange(100), default=10_000, show_default=True)
@click.option("--kills", type=click.IntRange(0), default=200, show_default=True)
def main(postgres: str | None, processes: int, turns: int, kills: int) -> None:
    """Run both trials on scratch databases. The exit status is 1 if anything was lost."""
    trials: dict[str, Callable[[str], Report]] = {
        f"{processes} processes, {turns} turns": lambda location: mixed(location, processes, turns),
        f"{kills} kills": lambda location: killed(location, kills),
    }
    failed = False
    for engine in ("SQLite", "PostgreSQL") if postgres else ("SQLite",):
        for name, trial in trials.items():
            with ExitStack() as stack:
                if postgres and engine != "SQLite":
                    report = trial(stack.enter_context(scratch_schema(postgres)))
                else:
                    report = trial(str(Path(stack.enter_context(TemporaryDirectory()), "trial.db")))
            _print(f"{engine}, {name}", report)
            failed |= bool(report.faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
