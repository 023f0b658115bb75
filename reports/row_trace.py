"""A row trace as a commented script or a result, and the rows that its queries returned."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from cypher.execution import QueryResult
from lineage.formatting import format_count
from lineage.rows.records import TraceStep
from reports.cells import format_single_line
from reports.results import build_result


class StepRows(NamedTuple):
    step: TraceStep
    columns: tuple[str, ...] = ()
    rows: tuple[list[object], ...] = ()
    is_truncated: bool = False
    error: str = ""


def format_trace_title(table_id: str, condition: str, field: str | None) -> str:
    return f"Source rows of {table_id}{f'.{field}' if field else ''} where {format_single_line(condition)}"


def format_script(title: str, steps: Sequence[TraceStep], dialect: str) -> str:
    """Return a script in which each query stands alone."""
    header = _format_comment(
        title,
        "exact: these rows contributed. superset: they include all that did. none: there is no query.",
        "That holds while the sources are as they were when the rows were loaded.",
    )
    sections = [header + "SET DEFINE OFF\n" * (dialect == "oracle")]
    for step in steps:
        readers = [f"Read by {interface}" for interface in step.interface.splitlines()]
        heading = f"Distance {step.distance}: {step.table} ({step.precision})"
        sections.append(
            _format_comment(heading, *readers, step.reason) + (f"{step.sql};\n" if step.sql else "")
        )
    return "\n".join(sections)


def _format_comment(*paragraphs: str) -> str:
    lines = (
        line
        for text in paragraphs
        for line in textwrap.wrap(
            format_single_line(text), 110, break_long_words=False, break_on_hyphens=False
        )
    )
    return "".join(f"-- {line}\n" for line in lines)


def build_trace_result(title: str, steps: Sequence[TraceStep]) -> QueryResult:
    return build_result("trace-rows", title, TraceStep._fields, steps)


def build_rows_result(
    title: str, results: Sequence[StepRows], max_rows: int, timeout_seconds: float
) -> QueryResult:
    """Return a summary with one row per table, and each table's rows as an appendix."""
    summary = [
        (
            item.step.distance,
            item.step.table,
            item.step.precision,
            len(item.rows) if item.columns else None,
            _describe_status(item, max_rows),
            item.step.reason,
        )
        for item in results
    ]
    notes = [
        f"Read in one read-only transaction. "
        f"Limits: {format_count(max_rows, 'row')} per table, {timeout_seconds:g} seconds in all."
    ]
    notes += [
        f"{item.step.table}: {_describe_status(item, max_rows)}"
        for item in results
        if item.is_truncated or item.error
    ]
    appendices = tuple(
        build_result(
            _format_sheet_name(index, item.step.table),
            f"Distance {item.step.distance}: {item.step.table} ({item.step.precision})",
            item.columns,
            item.rows,
            item.step.reason,
            _describe_status(item, max_rows) * item.is_truncated,
        )
        for index, item in enumerate(results, 1)
        if item.columns
    )
    columns = ("distance", "table", "precision", "row_count", "status", "reason")
    return build_result("trace-rows", title, columns, summary, *notes)._replace(appendices=appendices)


def _describe_status(item: StepRows, max_rows: int) -> str:
    if item.is_truncated:
        return f"Cut at the limit of {format_count(max_rows, 'row')}."
    return item.error or ("Complete." if item.columns else "No query.")


def _format_sheet_name(index: int, table_id: str) -> str:
    """Excel allows 31 characters, and few symbols."""
    name = "".join(character if character.isalnum() else "_" for character in table_id.rpartition(".")[2])
    return f"{index} {name}"[:28]
