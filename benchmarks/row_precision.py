"""The share of interfaces at each precision: `python -m benchmarks.row_precision [--sample N] PATH...`.

Each interface that reads a table is traced one hop, from rows chosen by its target's key or else by all its
fields. It counts at the worst precision of its sources. Every query is parsed as Oracle SQL.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace

from extractors.source import Source
from lineage.progress import ignore_progress
from lineage.row_logic import quote_identifier
from lineage.rows.records import TableRecord, TraceStep, WriteRecord
from lineage.rows.steps import WHOLE_TABLE_NOTE
from lineage.rows.tracer import RowTracer
from lineage.sql.rows.data_types import get_family
from lineage.sql.rows.parsing import parse_query
from lineage.sql.trace import extend_recursion_limit
from pipelines.config import Config
from pipelines.extract.directories import read_files
from pipelines.resolve import resolve_lineage
from pipelines.workspace.extract_store import unpack_extracts

_PRECISIONS = ("exact", "superset", "none")


def load_records(path: Path) -> dict[str, TableRecord]:
    result = read_files("files", Source(path=str(path)), path, {}, [], ignore_progress)
    extracts = [extract for _, packed in result.records if packed for extract in unpack_extracts(packed)]
    packed_records = resolve_lineage(extracts, Config()).row_records
    return {table_id: msgpack.decode(packed, type=TableRecord) for table_id, packed in packed_records.items()}


def format_condition(table: TableRecord) -> str:
    names = sorted(table.key) or [
        column.name for column in table.columns if get_family(column.type) != "large"
    ]
    return " AND ".join(f"{quote_identifier(name)} IS NOT NULL" for name in names) or "1 = 1"


def iter_interface_steps(
    records: dict[str, TableRecord], sample_size: int | None = None
) -> Iterator[tuple[WriteRecord, list[TraceStep]]]:
    interfaces = [
        (table, write)
        for table in records.values()
        for write in table.writes
        if set(write.source_ids) - {table.id} and write.operation != "delete"
    ]
    if sample_size is not None and sample_size < len(interfaces):
        interfaces = random.Random(0).sample(interfaces, sample_size)
    for table, write in interfaces:
        writes = tuple(other if other is write else replace(other, source_ids=()) for other in table.writes)
        load_record = (records | {table.id: replace(table, writes=writes)}).__getitem__
        with extend_recursion_limit():
            tracer = RowTracer(table.id, load_record, "oracle", None)
            steps = tracer.trace_condition(format_condition(table), 1, {table.id})
        yield write, steps[1:]


def report_precision(name: str, records: dict[str, TableRecord], sample_size: int | None = None) -> None:
    counts, query_count, whole_count = Counter[str](), 0, 0
    for _, steps in iter_interface_steps(records, sample_size):
        for step in filter(lambda step: step.sql, steps):
            parse_query(step.sql)
            query_count += 1
            whole_count += step.precision == "superset" and WHOLE_TABLE_NOTE in step.reason
        if steps:
            counts[max((step.precision for step in steps), key=_PRECISIONS.index)] += 1
    shares = ", ".join(f"{key} {counts[key] / (counts.total() or 1):.0%}" for key in _PRECISIONS)
    print(
        f"{name}: {counts.total()} interfaces, {shares}; "
        f"{query_count} queries, not narrowed {whole_count / (query_count or 1):.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--sample", type=int, help="trace only this many interfaces of each path")
    parser.add_argument("paths", nargs="+", type=Path)
    arguments = parser.parse_args()
    for path in arguments.paths:
        report_precision(str(path), load_records(path.resolve()), arguments.sample)
