"""Benchmark results, and the timers that measure them."""

import os
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Ratio(NamedTuple):
    label: str
    measured: float
    baseline: float
    baseline_label: str
    max_ratio: float | None = None  # the target for measured / baseline
    unit: str = "s"


def print_table(ratios: Iterable[Ratio]) -> None:
    print("| What | Ours | Baseline | Its figure | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |")
    for ratio in ratios:
        quotient = ratio.measured / ratio.baseline
        target = f"≤ {ratio.max_ratio:.3g}" if ratio.max_ratio else ""
        miss_note = ", missed" if ratio.max_ratio and quotient > ratio.max_ratio else ""
        print(
            f"| {ratio.label} | {ratio.measured:.2f} {ratio.unit} | {ratio.baseline_label} "
            f"| {ratio.baseline:.2f} {ratio.unit} | {quotient:.3g} | {target}{miss_note} |",
            flush=True,
        )


def measure_wall_seconds(operation: Callable[[], object], repeats: int = 1) -> float:
    return _measure_min_duration(time.perf_counter, operation, repeats)


def measure_cpu_seconds(operation: Callable[[], object], repeats: int = 1) -> float:
    """Includes the CPU time of child processes that have exited."""
    return _measure_min_duration(lambda: time.process_time() + sum(os.times()[2:4]), operation, repeats)


def _measure_min_duration(clock: Callable[[], float], operation: Callable[[], object], repeats: int) -> float:
    durations = []
    for _ in range(repeats):
        start = clock()
        operation()
        durations.append(clock() - start)
    return min(durations)
