"""Timing, and the row that every benchmark reports."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 7


class Row(NamedTuple):
    workload: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_of(*timings: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The least of each timing. They take turns, so that a slow spell of the machine falls on all alike."""
    results = [[timing() for timing in timings] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def output_of(*command: object, **environment: str) -> str:
    finished = subprocess.run(
        [str(part) for part in command], capture_output=True, text=True, env=os.environ | environment, check=False
    )
    if finished.returncode:
        raise SystemExit(f"{command[0]} failed: {finished.stderr}")
    return finished.stdout


def in_fresh_process(code: str, **environment: str) -> list[float]:
    """The numbers that the code prints."""
    return [float(word) for word in output_of(sys.executable, "-c", code, **environment).split()]


def shown(duration: float) -> str:
    return f"{duration * 1000:,.1f} ms" if duration < 0.1 else f"{duration * 1000:,.0f} ms"
