"""Real code, beside `sqlglot.lineage` and beside an earlier release. See `SOURCES` in `settings.py`."""

import logging
import os
import random
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlglot.lineage import lineage

from benchmarks.processes import MonitoredProcess
from benchmarks.ratios import Ratio, measure_cpu_seconds
from benchmarks.settings import PROGRAM, RELEASE_PROGRAM, SEED, SOURCES
from extractors.oracle.rows import DbaView, TableColumn
from lineage.progress import ignore_progress
from lineage.sql.parsing.grammar import count_columns_in_pattern
from pipelines.config import Config
from pipelines.extract.stage import read_without_recording
from pipelines.resolve import resolve_lineage

_WHERE = re.compile(rb"\bwhere\s+(?!current\b)", re.IGNORECASE)


def run_benchmarks() -> Iterator[Ratio]:
    if not SOURCES:
        raise SystemExit("Set HEADWATER_BENCHMARK_SOURCES to directories of real code.")
    for source in SOURCES:
        yield from _compare_with_sqlglot(source)
        if RELEASE_PROGRAM:
            yield from _compare_with_release(source, Path(RELEASE_PROGRAM).absolute())


def _compare_with_sqlglot(source: Path) -> Iterator[Ratio]:
    """Both read a file per view, on one core. Views that sqlglot cannot trace are left out."""
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    extracts, _ = read_without_recording([str(source)], Config(), ignore_progress)
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for column in (row for extract in extracts for row in extract.unpack_rows(TableColumn)):
        columns[column.table_name][column.column_name] = "unknown"
    queries = [row.text for extract in extracts for row in extract.unpack_rows(DbaView)]

    def trace_with_sqlglot(text: str) -> bool:
        # A schema of all tables would be normalized again for each view.
        schema = {name: columns[name] for name in set(re.findall(r"[\w$#]+", text.upper())) & columns.keys()}
        try:
            return bool(lineage(None, text.partition(" AS ")[2], schema, dialect="oracle"))
        except Exception:  # on real code, sqlglot also raises built-in errors such as ValueError
            return False

    def trace_with_headwater() -> None:
        count_columns_in_pattern.cache_clear()
        resolve_lineage(read_without_recording([directory], Config(), ignore_progress)[0], Config())

    views = [f"CREATE VIEW v_{index} AS {query}" for index, query in enumerate(queries)]
    if not (views := list(filter(trace_with_sqlglot, views))):
        return
    cores = os.sched_getaffinity(0)
    with TemporaryDirectory() as directory:
        paths = [Path(directory, f"{index}.sql") for index in range(len(views))]
        for path, view in zip(paths, views, strict=True):
            path.write_text(view + "\n/\n")
        os.sched_setaffinity(0, {min(cores)})
        measured = measure_cpu_seconds(trace_with_headwater, 3)
        baseline = measure_cpu_seconds(
            lambda: [trace_with_sqlglot(path.read_text().removesuffix("\n/\n")) for path in paths], 3
        )
        os.sched_setaffinity(0, cores)
    yield Ratio(f"{source.name}: {len(views):,} views, CPU", measured, baseline, "sqlglot.lineage", 1 / 2)


def _compare_with_release(source: Path, release: Path) -> Iterator[Ratio]:
    with TemporaryDirectory() as name:
        code = Path(shutil.copytree(source, Path(name, "code")))
        for label, target in (("first run", 1 / 1.5), ("1% changed", 1 / 3)):
            if label != "first run":
                _change_files(code)
            measured, baseline = (
                _measure_until_answer(program, code, Path(name, str(index)))
                for index, program in enumerate((PROGRAM, release))
            )
            yield Ratio(f"{source.name}: {label}, up to an answer", measured, baseline, "the release", target)


def _measure_until_answer(program: Path, code: Path, workspace: Path) -> float:
    measurements = [
        MonitoredProcess(program, *arguments, "--workspace", workspace, directory=code.parent).wait_for_exit()
        for arguments in (("run", code), ("ask", "table-links"))
    ]
    measurements[-1].require_success()  # a run of real code may exit 3
    return sum(measurement.seconds for measurement in measurements)


def _change_files(directory: Path) -> None:
    """Add a condition to a statement in 1% of the files."""
    paths = sorted(path for path in directory.rglob("*") if path.is_file())
    candidates = [path for path in paths if _WHERE.search(path.read_bytes())]
    for path in random.Random(SEED).sample(candidates, min(len(candidates), max(1, len(paths) // 100))):
        path.write_bytes(_WHERE.sub(b"WHERE 2 > 1 AND ", path.read_bytes(), count=1))
