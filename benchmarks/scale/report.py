"""Runs the selected parts at each size, with progress on stderr and a final table on stdout."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import settings
from benchmarks.processes import Measurement, run_headwater
from benchmarks.scale import commands, readers
from testing.warehouse.design import SyntheticWarehouse, generate_warehouse

_GROWTH_TOLERANCE = 1.2  # ten times the tables may cost twelve times as much
_MAX_MEGABYTES = 8000
_MIN_SECONDS = 0.1  # seconds; growth from less than this is noise
_QUERY_PARTS = ("commands", "questions", "neo4j")
PARTS = (*readers.SHARED_READERS, *_QUERY_PARTS, *readers.ISOLATED_READERS)

MeasurementsBySize = dict[int, Measurement]


def print_scale_report() -> None:
    if unknown := set(settings.PARTS) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)!r}. The parts are: {' '.join(PARTS)}")
    measurements: dict[str, MeasurementsBySize] = defaultdict(dict)
    start = time.monotonic()
    for size in settings.SIZES:
        for label, measurement in _measure_parts(size, settings.PARTS or list(PARTS)):
            measurements[label][size] = measurement
            misses = "; ".join(_list_missed_targets(measurements[label], size))
            minutes = (time.monotonic() - start) / 60
            print(
                f"{minutes:5.1f} min {size:>7,} {label:<40} {_format_cell(measurement):<28} {misses}",
                file=sys.stderr,
            )
    print(f"\nShape {settings.SHAPE}, seed {settings.SEED}. Wall time, CPU time and peak memory.\n")
    for line in format_table(measurements, settings.SIZES):
        print(line)


def format_table(measurements: dict[str, MeasurementsBySize], sizes: list[int]) -> Iterator[str]:
    headings = ["What", *(f"{size:,} tables" for size in sizes), "Worst growth", "Missed"]
    rows = [headings, ["---"] * len(headings)]
    for label, by_size in measurements.items():
        cells = [_format_cell(by_size[size]) if size in by_size else "" for size in sizes]
        max_growth = max(
            (factor for size in by_size for factor in _compute_growth(by_size, size).values()), default=0
        )
        misses = [f"{size:,}: {miss}" for size in by_size for miss in _list_missed_targets(by_size, size)]
        rows.append(
            [label, *cells, f"{max_growth:.1f}" if max_growth else "", "; ".join(misses).replace("|", "/")]
        )
    return (f"| {' | '.join(row)} |" for row in rows)


def _measure_parts(size: int, parts: list[str]) -> readers.Timings:
    warehouse = generate_warehouse(size, settings.SHAPE, settings.SEED)
    with nullcontext(settings.KEEP_DIRECTORY) if settings.KEEP_DIRECTORY else TemporaryDirectory() as name:
        directory = Path(name, str(size)).absolute()
        yield from _capture_failure(
            "the shared workspace", _measure_shared_workspace(directory / "shared", warehouse, parts)
        )
        for reader in readers.ISOLATED_READERS:
            if reader in parts:
                yield from _capture_failure(
                    reader, readers.measure_isolated_reader(reader, directory / reader, warehouse)
                )


def _capture_failure(part: str, timings: readers.Timings) -> readers.Timings:
    """Report an exception as a failure of `part`, so that the other parts are still measured."""
    try:
        yield from timings
    except Exception as error:
        yield part, Measurement(failure=f"the benchmark failed: {error!r}")


def _measure_shared_workspace(
    directory: Path, warehouse: SyntheticWarehouse, parts: list[str]
) -> readers.Timings:
    has_query_parts = any(part in parts for part in _QUERY_PARTS)
    has_dependent_readers = "sheets" in parts or "usage" in parts
    for name, reader in readers.SHARED_READERS.items():
        if name in parts:
            yield from readers.measure_shared_reader(name, directory, warehouse)
        elif has_query_parts or (name == "sql" and has_dependent_readers):
            reader.write_inputs(directory / name, warehouse)
            if (measurement := run_headwater(directory, "run", name)).failure:
                yield f"{name}: first run", measurement
    if "commands" in parts:
        yield from commands.measure_commands(directory, warehouse)
    if "questions" in parts:
        yield from commands.measure_questions(directory, warehouse)
    if "neo4j" in parts:
        yield from _capture_failure("neo4j", commands.measure_neo4j(directory, warehouse))
    if "commands" in parts and not settings.KEEP_DIRECTORY:
        yield from commands.measure_forget(directory)


def _format_cell(measurement: Measurement) -> str:
    if measurement.failure:
        return measurement.failure if measurement.failure.startswith(readers.NOT_RUN) else "failed"
    wall = f"{measurement.seconds:.1f} s, " if measurement.seconds else ""
    return f"{wall}{measurement.cpu_seconds:.1f} s CPU, {measurement.megabytes / 1000:.2f} GB"


def _find_previous_size(by_size: MeasurementsBySize, size: int) -> int | None:
    return {large: small for small, large in pairwise(by_size)}.get(size)


def _compute_growth(by_size: MeasurementsBySize, size: int) -> dict[str, float]:
    """Return the ratio of each figure at `size` to the same figure at the previous size."""
    previous_size = _find_previous_size(by_size, size)
    if not previous_size or (small := by_size[previous_size]).failure or (large := by_size[size]).failure:
        return {}
    return {
        "time": large.seconds / max(small.seconds, _MIN_SECONDS),
        "CPU": large.cpu_seconds / max(small.cpu_seconds, _MIN_SECONDS),
        "memory": large.megabytes / max(small.megabytes, 1),
    }


def _list_missed_targets(by_size: MeasurementsBySize, size: int) -> list[str]:
    measurement, limit = (
        by_size[size],
        _GROWTH_TOLERANCE * size / (_find_previous_size(by_size, size) or size),
    )
    if measurement.failure:
        return [] if measurement.failure.startswith(readers.NOT_RUN) else [measurement.failure]
    misses = [
        f"{label} grew {factor:.1f} times"
        for label, factor in _compute_growth(by_size, size).items()
        if factor > limit
    ]
    if measurement.megabytes > _MAX_MEGABYTES:
        misses.append(f"over {_MAX_MEGABYTES // 1000} GB")
    return misses
