"""Running the product in a process of its own, for its time and its peak memory."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
ZAVHOZ = (sys.executable, "-m", "assistant")


class Failed(Exception):
    """What was to be timed did not work."""


@dataclass(frozen=True, slots=True)
class Usage:
    seconds: float
    busy: float
    """Seconds of CPU."""
    megabytes: float


def megabytes(peak: int) -> float:
    """Of `ru_maxrss`. A child's is never below its parent's, so the parent must stay small."""
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def finished(process: "subprocess.Popen[Any]", started: float) -> Usage:
    _, code, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(code)
    return Usage(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes(usage.ru_maxrss))


def run(*command: object, status: int = 0) -> Usage:
    started, words = time.perf_counter(), list(map(str, command))
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        output = process.stdout.read() if process.stdout else b""
        usage = finished(process, started)
    if process.returncode != status:
        raise Failed(f"{' '.join(words)}\n{output.decode(errors='replace')}")
    return usage


def apart(function: Callable[..., T], *arguments: object) -> T:
    """Call a function in a fresh interpreter."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
