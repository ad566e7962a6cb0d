"""Compare Zavhoz's Russian parser with its peers on held-out frames: `python -m benchmarks.peers`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.peers import taskwarrior
from benchmarks.peers.cases import held_out
from benchmarks.peers.peer import KEPT, Effort, PeerError
from benchmarks.peers.scoring import Score, ours, ratio, score
from benchmarks.peers.timing import PARSERS, timings


def _row(title: str, found: Score, training: str) -> str:
    return f"| {title} | {found.command:.1%} | {found.errors:.1%} | {training} |"


def comparison(kept: Path, split: str, count: int) -> Iterator[str]:
    cases, passed = held_out(split, count)
    frames = [case.example.frame for case in cases]
    yield f"{count:,} sentences of {len(set(frames))} frames; {passed} more were beyond one intent with slots.\n"
    yield "| parser | wrong command | wrong command or slot | trained on |\n| --- | ---: | ---: | --- |"
    own = score(cases, ours(cases, with_names=True))
    yield _row("Zavhoz", own, "see docs/parser.md")
    yield _row("Zavhoz, shown no stored names", score(cases, ours(cases, with_names=False)), "the same")
    rivals: dict[str, Score] = {}
    for peer in PARSERS:
        if peer.is_ready(kept):
            rivals[peer.title] = score(cases, peer.ask(kept, cases).meanings)
            yield _row(peer.title, rivals[peer.title], peer.training(kept))
        else:
            hint = f"run with --train {peer.name}" if peer.is_installed() else f"set {peer.variable}"
            yield f"| {peer.title} | | | absent: {hint} |"
    if rivals:
        best = min(rivals, key=lambda title: rivals[title].errors)
        share, low, high = ratio(frames, own, rivals[best])
        yield f"\nZavhoz makes {share:.2f} of the errors of the best peer, {best}."
        yield f"The 95% interval is {low:.2f} to {high:.2f}."


def _positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    variables = ", ".join(peer.variable for peer in PARSERS)
    epilog = f"{variables}: the Python of each peer's environment. {taskwarrior.VARIABLE}: Taskwarrior's program."
    cli = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__, epilog=epilog)
    cli.add_argument("--folder", type=Path, default=KEPT, help="where trained peers are kept (default: runs/peers)")
    cli.add_argument("--split", choices=["dev", "test"], default="test", help="which held-out frames")
    cli.add_argument("--sentences", type=_positive, help="how many to score (default: 1000), or to train on")
    cli.add_argument("--epochs", type=_positive, help="with --train: how many passes")
    instead = cli.add_mutually_exclusive_group()
    instead.add_argument("--train", nargs="+", choices=[peer.name for peer in PARSERS], help="train these, and stop")
    instead.add_argument("--time", action="store_true", help="time the peers instead")
    return cli.parse_args(arguments)


def _train(options: argparse.Namespace) -> Iterator[str]:
    peers = [peer for peer in PARSERS if peer.name in options.train]
    if absent := [peer.variable for peer in peers if not peer.is_installed()]:
        raise PeerError(f"set {' and '.join(absent)} to the Python of the peer's environment")
    for peer in peers:
        effort = Effort(options.sentences or peer.effort.sentences, options.epochs or peer.effort.epochs)
        peer.train(options.folder, effort)
        yield f"{peer.title}: {peer.training(options.folder)}"


def _lines(options: argparse.Namespace) -> Iterator[str]:
    if options.train:
        yield from _train(options)
    elif options.time:
        yield "| peer | ms |\n| --- | ---: |"
        yield from (f"| {label} | {value:,.1f} |" for label, value in timings(options.folder).items())
    else:
        yield from comparison(options.folder, options.split, options.sentences or 1_000)


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        for line in _lines(_options(arguments)):
            print(line, flush=True)
    except PeerError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
