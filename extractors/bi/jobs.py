"""Converts a model to tables and the jobs that fill them: one per data set and one per report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from extractors.bi import findings
from extractors.bi.model import Expression, Item, Model, Reference, join_path
from extractors.bi.registry import DataSetEntry, ReportEntry, build_owner, build_table_ref, find_reports
from extractors.bi.relationships import trace_joins
from extractors.bi.tracer import DataSetRows, Tracer, merge_rows
from extractors.raw_extract import RawExtract
from lineage.analysis import AnalysisResult, ColumnDefinition, Finding, Job, TableDefinition, TableKind, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, merge_alternatives, read_field
from lineage.control_flow import TableScan
from lineage.identity import REPORT_NAMESPACE, FieldRef, TableRef
from lineage.sql import extend_recursion_limit


class _ReportLineage(NamedTuple):
    writes: tuple[Write, ...] = ()
    queries: frozenset[TableScan] = frozenset()


@extend_recursion_limit()  # a chain of inline steps is traced recursively
def analyze_model(model: Model, extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    tracer, owner = Tracer(catalog), build_owner(model, extract)
    result = AnalysisResult()
    with tracer.collect_findings() as model_findings:
        model_findings += map(findings.build_problem, model.problems)
        tracer.trace_conditions("join", (item.condition for item in model.relationships), model.scope)
    result.findings += (replace(finding, location=model.origin) for finding in dict.fromkeys(model_findings))

    def add_table(
        table: TableRef,
        kind: TableKind,
        comment: str,
        columns: Mapping[str, str],
        writes: Iterable[Write],
        queries: Iterable[TableScan],
    ) -> None:
        definitions = tuple(ColumnDefinition(name, comment=text) for name, text in columns.items())
        result.tables.append(TableDefinition(table, kind, definitions, comment))
        job = Job(f"{extract.tool}:{table.id}", table.name, kind, extract.tool, model.origin, comment=comment)
        result.jobs.append(
            replace(
                job,
                writes=tuple(writes),
                queries=frozenset(queries),
                findings=_attach_findings(tracer.findings, table),
            )
        )
        tracer.findings.clear()

    for data_set in model.data_sets:
        if not data_set.is_inline:
            entry = DataSetEntry(owner, data_set)
            columns = {field.name: field.comment for field in tracer.list_fields(entry)}
            writes = list(_iter_data_set_writes(tracer, entry))
            queries = tracer.trace_rows(entry).queries
            add_table(tracer.get_table(entry), "data set", data_set.comment, columns, writes, queries)
    for report in model.reports:
        tracer.findings += map(findings.build_problem, report.problems)
        lineage = _trace_report(tracer, ReportEntry(owner, report))
        columns = {name: "" for write in lineage.writes for name in write.values}
        table = build_table_ref(catalog, REPORT_NAMESPACE, report.name, owner.origin)
        add_table(table, "report", report.comment, columns, *lineage)
    return result


def _attach_findings(job_findings: Iterable[Finding], table: TableRef) -> tuple[Finding, ...]:
    unique = sorted(set(job_findings), key=lambda finding: (finding.code, finding.subject, finding.message))
    return tuple(replace(finding, tables=finding.tables | {table}) for finding in unique)


def _iter_data_set_writes(tracer: Tracer, entry: DataSetEntry) -> Iterator[Write]:
    """Yield the write that loads the rows, and one for the formulas over other data sets' fields."""
    table, rows = tracer.get_table(entry), tracer.trace_rows(entry)
    loaded: dict[str, ColumnLineage] = {}
    calculated: dict[str, ColumnLineage] = {}
    for field in tracer.list_fields(entry):
        if (value := tracer.trace_field(entry, field)) is None:
            if entry.data_set.sources:
                tracer.findings.append(
                    findings.build_unknown_field(f"The source of {entry.title}", field.name)
                )
        else:
            reads_itself = table in value.tables or any(source.table == table for source in value.sources)
            (calculated if reads_itself else loaded)[field.name] = value
    if loaded or rows.tables or rows.conditions:
        yield Write(table, "view", loaded, rows.conditions, rows.tables)
    if calculated:
        yield Write(table, "view", calculated, key="calculated fields")


def _trace_report(tracer: Tracer, entry: ReportEntry) -> _ReportLineage:
    """Return one write per item, whose fields are named "page / item / field", and the items' queries."""
    report, scope = entry.report, entry.owner.scope
    table = build_table_ref(tracer.catalog, REPORT_NAMESPACE, report.name, entry.owner.origin)
    writes, queries, path_counts = [], set[TableScan](), Counter[str]()
    for page in report.pages:
        for item in page.items:
            values, rows = _trace_item(tracer, item, report.filters + page.filters + item.filters, scope)
            if not (values or rows.conditions or rows.tables):
                continue
            queries |= rows.queries
            path = join_path(page.name, item.name)
            path_counts[path] += 1
            if path_counts[path] > 1:
                path = f"{path} ({path_counts[path]})".strip()
            values = {join_path(path, name) or report.name: value for name, value in values.items()}
            name = join_path(table.name, path)
            writes.append(Write(table, "view", values, rows.conditions, rows.tables, name=name, key=path))
    return _ReportLineage(tuple(writes), frozenset(queries))


def _trace_item(
    tracer: Tracer, item: Item, filters: tuple[Expression, ...], scope: str
) -> tuple[dict[str, ColumnLineage], DataSetRows]:
    values: dict[str, ColumnLineage] = {}

    def add_value(name: str, value: ColumnLineage) -> None:
        values[name] = merge_alternatives((values.get(name, value), value))

    expressions = [*filters, *(expression for field in item.fields for expression in field.expressions)]
    references = [reference for item in expressions for reference in item.values + item.filters]
    rows = [tracer.trace_conditions("filter", filters, scope), trace_joins(tracer, references, scope)]
    for field in item.fields:
        add_value(field.name, tracer.trace_alternatives(field.expressions, scope))
    for reference in item.data_sets:
        for entry in tracer.find_data_sets(reference, scope):
            rows.append(tracer.read_rows(entry))
            for field in tracer.list_fields(entry):
                if value := tracer.read_field(entry, field.name):
                    add_value(field.name, value)
    for reference in {Reference(reference.data_set, scope=reference.scope) for reference in references}:
        rows += (tracer.read_rows(entry) for entry in tracer.find_data_sets(reference, scope))
    for key in item.reports:
        for write in _list_embedded_writes(tracer, key, scope):
            rows.append(DataSetRows(tables=frozenset((write.target,))))
            for name in write.values:
                add_value(name, read_field(FieldRef(write.target, name), name))
    return values, merge_rows(rows)


def _list_embedded_writes(tracer: Tracer, key: str, scope: str) -> list[Write]:
    if not (entries := find_reports(tracer.catalog, scope, key)):
        tracer.findings.append(findings.build_unknown_object("report", key))
    writes: list[Write] = []
    with tracer.collect_findings():  # they belong to the embedded report
        for entry in entries:
            compute = partial(_trace_report, tracer, entry)
            writes += tracer.compute_cached_result(
                ("report", entry.owner, key), compute, _ReportLineage()
            ).writes
    return writes
