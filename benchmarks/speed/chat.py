"""Through the chat, as a person at a terminal sees it. These are always times on the clock."""

import statistics
import time
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.speed.script import Line, lines
from benchmarks.speed.terminal import Terminal
from benchmarks.speed.trial import MEMORY, Figures, Trial, medians, summary

TYPING = "the prompt takes typing, s"
NEW_TASK, TASK_LIST, ALL_TASKS = "new task", "my tasks for a day", "all tasks"
_STARTS = 5
_COMMANDS = ("/why", "/today", "/tree", "/chart")


def _talk(terminal: Terminal, script: Sequence[Line]) -> Figures:
    replies: dict[str, list[float]] = defaultdict(list)
    prompts = []
    for line in script:
        replied, prompted = terminal.say(line.text)
        replies[line.kind].append(replied)
        prompts.append(prompted)
    return summary(replies) | medians({"all turns: median until the next prompt": prompts})


def _start(terminal: Terminal) -> tuple[float, float]:
    typing = terminal.first_key()
    terminal.say("что ты умеешь?")
    terminal.settle()
    return typing, time.perf_counter() - terminal.started


def _typing(trial: Trial) -> float:
    with Terminal(trial.options) as terminal:
        return terminal.first_key()


def measure(trial: Trial) -> Figures:
    rounds, shop = max(trial.rounds // 5, 1), trial.shop
    typing = [_typing(trial) for _ in range(min(rounds, _STARTS))]
    with Terminal(trial.options) as terminal:
        _, ready = _start(terminal)
        figures = _talk(terminal, lines(shop, rounds, seed=2))
        others = {"Tab": [terminal.key(f"где {goods.russian[:4]}", "\t") for goods in shop.goods[:rounds]]}
        others |= {command: [terminal.say(command)[0] for _ in range(min(rounds, 3))] for command in _COMMANDS}
        others["/chart of goods"] = [terminal.say(f"/chart {goods.russian}")[0] for goods in shop.goods[:rounds]]
        others["/teach"] = [terminal.say("/teach кокнули 2 чашки = спиши 2 чашки")[0]]
        memory = terminal.leave().megabytes
    return figures | medians(others) | {TYPING: statistics.median(typing), "the first answer, s": ready, MEMORY: memory}


def measure_tasks(trial: Trial) -> Figures:
    script = [
        line for line in lines(trial.shop, max(trial.rounds // 2, 1)) if line.kind in (NEW_TASK, TASK_LIST, ALL_TASKS)
    ]
    with Terminal(trial.options) as terminal:
        _start(terminal)
        figures = _talk(terminal, script)
    return {f"{kind}, ms": figures[f"{kind}, ms"] for kind in (NEW_TASK, TASK_LIST, ALL_TASKS)}
