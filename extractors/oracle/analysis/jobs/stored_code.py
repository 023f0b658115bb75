"""Packages, routines, types and triggers."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import (
    OracleContext,
    build_context,
    format_location,
    get_change_marker,
)
from extractors.oracle.analysis.jobs.dependencies import DependencyIndex, add_code_dependencies
from extractors.oracle.analysis.jobs.profiles import add_routine_profiles
from extractors.oracle.analysis.schema.conflicts import open_file_catalog
from extractors.oracle.readers.dictionary.queries import CODE_TYPES
from extractors.raw_extract import RawExtract
from lineage import plsql, sql
from lineage.analysis import AnalysisResult, Finding
from lineage.catalog import Catalog
from lineage.plsql.syntax.programs import tokenize_stored_code


def declare_objects(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    for extract in extracts:
        context = build_context(extract, catalog)
        for row in extract.unpack_rows(rows.DbaSource):
            plsql.declare_unit(build_stored_code(row, context), catalog)


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    triggers, dependency_index = extract.unpack_rows(rows.DbaTrigger), DependencyIndex(extract)
    disabled = {(row.owner, row.trigger_name) for row in triggers if row.status == "DISABLED"}
    code = {(row.owner, row.name, row.type): row for row in extract.unpack_rows(rows.DbaSource)}
    for row in (*code.values(), *_iter_hidden_units(code.keys(), extract)):
        enabled = row.type != "TRIGGER" or (row.owner, row.name) not in disabled
        dependencies = dependency_index.get_dependencies(row.owner, row.name, row.type)
        if (body := (row.owner, row.name, f"{row.type} BODY")) not in code:  # the specification stands for it
            dependencies = dependencies + dependency_index.get_dependencies(*body)
        content = row, enabled, dependencies
        yield AnalysisUnit(
            format_location(extract, row.owner, row.name),
            content,
            partial(_trace_stored_code, *content, extract),
        )


def _iter_hidden_units(
    visible: Container[tuple[str, str, str]], extract: RawExtract
) -> Iterator[rows.DbaSource]:
    """Yield the units that exist but have no text. A body is reported with its visible specification."""
    for row in extract.unpack_rows(rows.DbaObject):
        kinds = row.object_type, row.object_type.removesuffix(" BODY")
        is_visible = any((row.owner, row.object_name, kind) in visible for kind in kinds)
        if row.object_type in CODE_TYPES and row.object_type not in ("TYPE", "PACKAGE") and not is_visible:
            yield rows.DbaSource(row.owner, name=row.object_name, type=row.object_type)


def build_stored_code(row: rows.DbaSource, context: OracleContext, enabled: bool = True) -> plsql.StoredCode:
    location = format_location(context.extract, row.owner, row.name)
    kind = cast(plsql.CodeKind, row.type.lower())
    namespace, changed = context.get_namespace(row.owner), get_change_marker(context.extract)
    return plsql.StoredCode(
        namespace, row.name, kind, row.text, location, row.line_number or 1, changed, enabled
    )


def _trace_stored_code(
    row: rows.DbaSource,
    enabled: bool,
    dependencies: list[rows.DbaDependency],
    extract: RawExtract,
    catalog: Catalog,
) -> AnalysisResult:
    context = build_context(extract, catalog)
    unit_job = context.build_job(row, row.name, row.type.lower().removesuffix(" body"))
    code = tokenize_stored_code(row.text)  # first, so that its statements are not tokenized again
    with catalog.track_dependencies() as accessed_keys:
        if row.text:
            with open_file_catalog(extract, row.text, catalog) as local_catalog:
                jobs = plsql.trace_stored_code(build_stored_code(row, context, enabled), local_catalog)
        else:
            jobs = [replace(unit_job, findings=(_build_hidden_code_finding(row),))]
    jobs, uses = add_routine_profiles(
        jobs, unit_job.id, code, row.line_number or 1, sql.Context(catalog, context.get_namespace(row.owner))
    )
    if dependencies:
        jobs = add_code_dependencies(jobs, unit_job, row.text, dependencies, accessed_keys, context, catalog)
    return AnalysisResult(jobs, table_uses=uses)


def _build_hidden_code_finding(row: rows.DbaSource) -> Finding:
    message = f"The {row.type.lower()} {row.owner}.{row.name} exists, but the account can't see its text."
    return Finding(
        "hidden code",
        message,
        "Grant SELECT on DBA_SOURCE.",
        "tables",
        code="hidden-code",
        subject=f"{row.owner}.{row.name}",
    )
