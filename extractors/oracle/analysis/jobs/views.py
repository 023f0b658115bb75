"""Views and materialized views."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import build_context, format_location
from extractors.oracle.analysis.jobs.dependencies import DependencyIndex, add_view_dependencies
from extractors.oracle.analysis.jobs.profiles import build_view_profile
from extractors.oracle.analysis.schema.conflicts import open_file_catalog
from extractors.oracle.analysis.schema.field_names import apply_column_changes
from extractors.oracle.analysis.schema.versions import apply_version, find_view_versions
from extractors.raw_extract import RawExtract
from lineage import plsql, sql
from lineage.analysis import AnalysisResult, Finding, Write, WriteOperation
from lineage.catalog import Catalog
from lineage.profiles import JobProfile


class _ViewSource(Struct, frozen=True):
    row: rows.DbaView | rows.MaterializedView
    name: str
    query: str
    is_truncated: bool
    columns: list[str]  # the query's items go to these by position
    dependencies: list[rows.DbaDependency]


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    views: list[tuple[rows.DbaView | rows.MaterializedView, str, str, str]] = [
        *((row, row.view_name, row.text, row.text_length) for row in extract.unpack_rows(rows.DbaView)),
        *(
            (row, row.mview_name, row.query, row.query_len)
            for row in extract.unpack_rows(rows.MaterializedView)
        ),
    ]
    if not views:
        return
    columns = defaultdict(list)
    for column in sorted(
        extract.unpack_rows(rows.TableColumn), key=lambda c: int(c.internal_column_id or c.column_id or 0)
    ):
        if not column.data_default:
            columns[column.owner, column.table_name, column.order].append(column.column_name)
    dependency_index = DependencyIndex(extract)
    cube_views = {(row.owner, row.view_name) for row in extract.unpack_rows(rows.CubeViewColumn)}
    for row, name, query, original_length in views:
        if (row.owner, name) not in cube_views:
            column_names = columns[row.owner, name, row.order]
            dependencies = dependency_index.get_dependencies(row.owner, name, _get_view_kind(row).upper())
            view = _ViewSource(
                row, name, query, bool(original_length) or not query, column_names, dependencies
            )
            yield AnalysisUnit(
                format_location(extract, row.owner, name), view, partial(_trace_view, view, extract)
            )


def _trace_view(view: _ViewSource, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    oracle_context, row = build_context(extract, catalog), view.row
    target, job = (
        oracle_context.build_table_ref(row.owner, view.name),
        oracle_context.build_job(row, view.name, _get_view_kind(row)),
    )
    operation: WriteOperation = "view" if isinstance(row, rows.DbaView) else "replace"
    if catalog.is_dropped(target):
        return AnalysisResult()
    versions = find_view_versions(extract.origin, row.order, catalog)
    with (
        catalog.track_dependencies() as accessed_keys,
        open_file_catalog(extract, view.query, catalog, always_copy=bool(versions)) as local_catalog,
    ):
        for version in versions:
            apply_version(version, local_catalog, catalog)
        context = plsql.create_context(local_catalog, target.namespace)
        if view.is_truncated:
            write, profile = Write(target, operation), JobProfile()
            context.report_finding(_build_truncation_finding(view))
        else:
            query = sql.tokenize(view.query, first_line=row.line_number or 1)
            write = sql.trace_view(target, query, context, view.columns, operation)
            write = plsql.add_function_queries(write, context)
            profile = build_view_profile(query, context)
        calls = plsql.trace_code("", context).calls
    findings = tuple(replace(finding, tables=finding.tables | {target}) for finding in context.findings)
    job = replace(
        job,
        writes=tuple(apply_column_changes([replace(write, line=row.line_number)], versions)),
        calls=calls,
        profile=profile,
        findings=findings,
        is_superseded=bool(row.file_superseded),
    )
    return AnalysisResult(
        [add_view_dependencies(job, view.dependencies, accessed_keys, oracle_context, catalog)]
    )


def _get_view_kind(row: rows.DbaView | rows.MaterializedView) -> str:
    return "view" if isinstance(row, rows.DbaView) else "materialized view"


def _build_truncation_finding(view: _ViewSource) -> Finding:
    state = "truncated" if view.query else "missing"
    message = f"The text of {view.name} is {state}, so no field is traced."
    return Finding(
        "cut text",
        message,
        "Spool it with the script from `headwater spool oracle`, which sets LONG.",
        code="truncated-view",
        subject=view.name,
    )
