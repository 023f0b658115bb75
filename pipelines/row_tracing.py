"""Writes the queries that trace chosen rows of a table, from what the workspace has recorded."""

from pathlib import Path
from typing import NamedTuple

from lineage.errors import AmbiguousNameError, UsageError
from lineage.name_index import NameIndex, list_table_names
from lineage.rows.records import TableRecord, TraceStep
from lineage.rows.tracer import trace_rows
from lineage.sql.rows.dialects import validate_dialect
from lineage.typed_names import format_id_list, suggest_ids
from pipelines.workspace.database import open_for_reading
from pipelines.workspace.row_records import RowRecordStore


class RowTraceRequest(NamedTuple):
    table: str
    condition: str
    field: str | None = None
    depth: int | None = None
    as_of: str | None = None
    dialect: str = "oracle"


class RowTrace(NamedTuple):
    request: RowTraceRequest  # with the table's id, and the field's exact name
    system: str  # on which the queries run; empty if it is unknown
    steps: list[TraceStep]


def build_row_trace(directory: Path, request: RowTraceRequest) -> RowTrace:
    dialect = validate_dialect(request.dialect)
    if request.depth is not None and request.depth < 0:
        raise UsageError(f"--depth must be 0 or more, not {request.depth}.")
    with open_for_reading(directory) as workspace:
        store = RowRecordStore(workspace, request.as_of)
        if not store.entries:
            raise UsageError(
                f"There is no row logic as of {request.as_of}, which an earlier release recorded."
                if request.as_of
                else "The workspace has no row logic yet. `headwater run` records it."
            )
        table = _find_table(store, request.table)
        field = _find_field(table, request.field) if request.field else None
        steps = trace_rows(table.id, request.condition, store.load_record, field, request.depth, dialect)
    return RowTrace(request._replace(table=table.id, field=field, dialect=dialect), table.system, steps)


def _find_table(store: RowRecordStore, raw_name: str) -> TableRecord:
    if raw_name in store.entries:
        return store.load_record(raw_name)
    tables, reports = NameIndex[str](), NameIndex[str]()
    for table in store.load_names():
        names = list_table_names(table.id, table.schema or table.alias, table.name, "\n".join(table.aliases))
        (reports if table.kind in ("report", "data set") else tables).add_item(table.id, table.id, names)
    matches = tables.find_items(raw_name) or reports.find_items(raw_name)
    if len(matches) > 1:
        message = f"{raw_name} fits several tables:{format_id_list(matches)}"
        raise AmbiguousNameError(message, raw_name, tuple(matches))
    if not matches:
        raise UsageError(
            f"There is no table {raw_name}.{_format_suggestions(raw_name, sorted(store.entries))}"
        )
    return store.load_record(matches[0])


def _find_field(table: TableRecord, raw_name: str) -> str:
    names, index = [column.name for column in table.columns], NameIndex[str]()
    table_names = list_table_names(
        table.id, table.schema or table.alias, table.name, "\n".join(table.aliases)
    )
    for name in names:
        index.add_item(name, name, (f"{table_name}.{name}" for table_name in table_names))
    if matches := index.find_items(raw_name):
        return matches[0]
    raise UsageError(f"{table.id} has no field {raw_name}.{_format_suggestions(raw_name, names)}")


def _format_suggestions(raw_name: str, names: list[str]) -> str:
    suggestions = suggest_ids(raw_name, names)
    return f" Did you mean:{format_id_list(suggestions)}" if suggestions else ""
