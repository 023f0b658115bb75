"""The loads that only a feed defines: fetched code, and a package's assumed sources."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.feeds.rows import AssumedSource, FetchedCode
from extractors.oracle.analysis.context import TOOL_NAME, OracleContext, format_job_id
from extractors.raw_extract import RawExtract
from lineage import plsql, sql
from lineage.analysis import AnalysisResult, Job, Write
from lineage.catalog import Catalog
from lineage.digests import compute_digest
from lineage.identity import TableRef


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    for row in extract.unpack_rows(FetchedCode):
        yield AnalysisUnit(extract.origin, row, partial(_analyze_fetched_code, row, extract))
    loads = defaultdict(list)
    for item in extract.unpack_rows(AssumedSource):
        loads[item.package_owner, item.package_name, item.table_owner, item.table_name].append(item)
    for sources in loads.values():
        yield AnalysisUnit(extract.origin, sources, partial(_analyze_assumed_sources, sources, extract))


def _analyze_fetched_code(row: FetchedCode, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    name_context = OracleContext(extract, catalog.naming)
    namespace, table = (
        name_context.get_namespace(row.run_as),
        name_context.build_table_ref(row.table_owner, row.table_name),
    )
    context = plsql.create_context(catalog, namespace)
    if is_query := sql.is_query(row.fetched_text):
        write = _trace_implicit_insert(row.fetched_text, table, context)
        result = replace(plsql.trace_code("", context), writes=(write,))
    else:
        result = plsql.trace_code(row.fetched_text, context)
    name = row.label or f"Load {result.writes[-1].target.name if result.writes else 'by fetched SQL'}"
    # A control table's rows have no id that is stable across queries, so the code's digest identifies them.
    code_digest = compute_digest((namespace, row.fetched_text.split(), is_query and table)).hex()
    job = Job(
        format_job_id(namespace, f"{name} [{code_digest[:8]}]"),
        name,
        "fetched SQL",
        TOOL_NAME,
        extract.origin,
        global_id=code_digest,
        writes=tuple(replace(write, line=None) for write in result.writes),
        calls=result.calls,
        queries=frozenset(context.queries),
        findings=tuple(
            replace(finding, line=None, tables=finding.tables or frozenset((table,)))
            for finding in context.findings
        ),
    )
    return AnalysisResult([job] if job.writes or job.calls or job.findings else [])


def _trace_implicit_insert(query: str, table: TableRef, context: sql.Context) -> Write:
    """A framework inserts a bare query's rows: by name if every name is the table's, else by position."""
    columns = [column.name for column in context.catalog.get_columns(table) if not column.virtual]
    names = [name for name, _ in sql.trace_query(query, context).columns]
    return sql.trace_view(table, query, context, () if set(names) <= set(columns) else columns, "insert")


def _analyze_assumed_sources(
    rows: list[AssumedSource], extract: RawExtract, catalog: Catalog
) -> AnalysisResult:
    name_context, row = OracleContext(extract, catalog.naming), rows[0]
    namespace, table = (
        name_context.get_namespace(row.package_owner),
        name_context.build_table_ref(row.table_owner, row.table_name),
    )
    sources = frozenset(
        catalog.resolve_table(r.source_name, namespace, r.source_owner, r.source_link) for r in rows
    )
    job = Job(
        format_job_id(namespace, f"{row.package_name} loads {table.id}"),
        row.package_name,
        "declared load",
        TOOL_NAME,
        extract.origin,
        writes=(Write(table, "merge", tables=sources, basis="dependency"),),
    )
    return AnalysisResult([job])
