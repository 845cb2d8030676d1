"""Timing by the performance counter: on Windows, the CPU clock ticks only 64 times a second."""

import statistics
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The seconds that `work` takes, and its result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def side_by_side(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median seconds of each work, taken by turns so that a busy moment slows them all."""
    times = [[timed(work)[0] for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]
