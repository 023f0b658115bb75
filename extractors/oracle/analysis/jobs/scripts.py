"""What a SQL file runs, as opposed to what it defines: one job, named after the file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import TOOL_NAME, OracleContext, build_context
from extractors.oracle.analysis.jobs import file_copies, loads
from extractors.oracle.analysis.jobs.profiles import measure_script
from extractors.oracle.analysis.schema import files
from extractors.oracle.analysis.schema.conflicts import open_file_catalog
from extractors.oracle.analysis.schema.definitions import (
    is_rename,
    quote_table_name,
)
from extractors.oracle.analysis.schema.field_names import apply_column_changes
from extractors.oracle.analysis.schema.versions import (
    TableVersion,
    VersionsByOrder,
    apply_version,
    find_statement_versions,
)
from extractors.raw_extract import RawExtract
from lineage import plsql, sql
from lineage.analysis import AnalysisResult, Finding, Job, Step, StepLink, Write
from lineage.catalog import Catalog
from lineage.control_flow import FlowNode, append_flow
from lineage.identity import TableRef
from lineage.shell_commands import build_program_finding

_FINDINGS_BY_KIND = {
    "unclosed": Finding(
        "unparsed SQL",
        "A quote or a comment is never closed.",
        "Close it.",
        code="unclosed-quote",
        subject="",
    ),
    "unknown": Finding(
        "unparsed SQL",
        "Some lines look like SQL but begin no statement that is read.",
        hides="tables",
        code="unrecognized-statement",
        subject="",
    ),
    "spool": Finding(
        "file access",
        "The script spools a query to a file, which is not traced.",
        "Declare the links in a sheet.",
        "tables",
        code="spooled-query",
        subject="",
    ),
    "java": Finding(
        "external code",
        "A Flyway migration in Java is not traced.",
        "If it moves data, describe that in a sheet.",
        "tables",
        code="java-migration",
        subject="",
    ),
    "conditional": Finding(
        "conditional change",
        "A change set that drops or renames something has a context or a label, and is assumed to run.",
        "If it does not run in this database, `ignore` its file.",
        "tables",
        code="conditional-change-set",
        subject="",
    ),
    "unreachable": Finding(
        "unreachable code",
        "A statement after EXIT can never run, so it gives no links.",
        hides="nothing",
        code="statement-after-exit",
        subject="",
    ),
    "scheduler": Finding(
        "dynamic SQL",
        "A scheduler job's name or action is not a literal.",
        hides="nothing",
        code="dynamic-scheduler-job",
        subject="",
    ),
}


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    if extract.has_table(rows.ScriptStatement) or files.has_table_rename(extract):
        yield AnalysisUnit(extract.origin, extract.digest, partial(_trace_script, extract))


def _trace_script(extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context, path = build_context(extract, catalog), files.to_posix_path(extract.origin)
    text = "".join(row.text for row in extract.unpack_rows(rows.ScriptStatement))
    versions = find_statement_versions(extract.origin, catalog)
    with open_file_catalog(extract, text, catalog, always_copy=bool(versions)) as local_catalog:
        script = _ScriptTracer(context, local_catalog).trace_statements(versions, catalog)
    is_started = files.is_script_called(path, catalog)
    if not (script.writes or script.calls or script.findings or is_started):
        return AnalysisResult(table_uses=measure_script(context, path.name, catalog)[1])
    name = files.get_unique_name(path, catalog)
    profile, uses = measure_script(context, f"{TOOL_NAME}:{name}", catalog)
    job = Job(
        f"{TOOL_NAME}:{name}",
        path.name,
        "script",
        TOOL_NAME,
        extract.origin,
        writes=tuple(script.writes),
        calls=tuple(script.calls),
        steps=tuple(script.steps.values()),
        links=tuple(script.links),
        flow=tuple(script.flow),
        findings=tuple(script.findings),
        start={"script": name},
        profile=profile,
        is_database_code=True,
    )
    return AnalysisResult([job], list(loads.iter_file_definitions(extract, catalog)), table_uses=uses)


@dataclass
class _ScriptTracer:
    context: OracleContext
    catalog: Catalog
    versions: dict[TableRef, TableVersion] = field(default_factory=dict)  # those in force
    writes: list[Write] = field(default_factory=list)
    calls: dict[str, None] = field(default_factory=dict)
    steps: dict[str, Step] = field(default_factory=dict)
    links: list[StepLink] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    contexts: dict[str, sql.Context] = field(default_factory=dict)
    last_steps: list[str] = field(default_factory=list)
    flow: list[FlowNode] = field(default_factory=lambda: [FlowNode()])

    def trace_statements(self, versions: VersionsByOrder, base_catalog: Catalog) -> _ScriptTracer:
        extract = self.context.extract
        items: list[rows.ScriptStatement | rows.Alteration | rows.DbaTable] = [
            *(row for row in extract.unpack_rows(rows.DbaTable) if not row.file_query),
            *extract.unpack_rows(rows.ScriptStatement),
            *filter(is_rename, extract.unpack_rows(rows.Alteration)),
        ]
        for item in sorted(items, key=lambda item: item.order):
            for version in versions.get(item.order, ()):
                self.versions[version.ref] = version
                apply_version(version, self.catalog, base_catalog)
            if isinstance(item, rows.ScriptStatement):
                self._trace_statement(item)
            elif isinstance(item, rows.DbaTable):
                created = self.context.build_table_ref(item.owner, item.table_name)
                append_flow(self.flow, [FlowNode(emptied=frozenset((created,)))])
            else:
                self._trace_rename(item)
        self.findings += (finding for context in self.contexts.values() for finding in context.findings)
        first = {replace(finding, line=None): finding for finding in reversed(self.findings)}
        self.findings = list(reversed(first.values()))  # each once, at its first line
        return self

    def _get_sql_context(self, schema: str) -> sql.Context:
        if schema not in self.contexts:
            self.contexts[schema] = plsql.create_context(self.catalog, self.context.get_namespace(schema))
        return self.contexts[schema]

    def _trace_statement(self, row: rows.ScriptStatement) -> None:
        context = self._get_sql_context(row.file_schema)
        if row.kind == "code":
            self._append_result(plsql.trace_code(row.text, context, line=row.line_number or 1))
        elif row.kind == "script" or files.is_shell_call(row, self.context.extract, self.catalog):
            self._trace_script_call(row)
        elif row.kind in ("program", "filter"):
            filled = file_copies.find_filled_files(row, self.catalog) if row.kind == "filter" else []
            if filled or row.kind == "program":
                finding = build_program_finding(row.text)
                self.findings.append(replace(finding, line=row.line_number, tables=frozenset(filled)))
        elif row.kind == "copy":
            if copies := file_copies.trace_copy(row, self.catalog):
                self._append_result(plsql.TraceResult(copies))
        elif row.kind == "load":
            self._append_result(loads.trace_load(row, self.context.extract.origin, context))
        elif row.kind != "enable":
            referenced = sql.find_accessed_tables(row.text.replace("'", " "), context)
            writes = (
                Write(t, operation, tables=referenced.read, line=row.line_number)
                for t, operation in referenced.written.items()
            )
            if row.kind != "unreachable":
                self._append_result(plsql.TraceResult(tuple(writes)))
            tables = referenced.read.union(referenced.written)
            if tables or row.kind != "spool":  # a query on DUAL only prints a heading
                self.findings.append(
                    replace(_FINDINGS_BY_KIND[row.kind], tables=tables, line=row.line_number)
                )

    def _trace_rename(self, row: rows.Alteration) -> None:
        """Both names stay, since other code may use either, and the rows flow from the old to the new."""
        if self.context.extract.proposed:  # the question then is who else uses the old name
            return
        old = self.context.build_table_ref(row.owner, row.table_name)
        if not old.namespace.schema and (table := self.catalog.find_definition(old)):
            old = table.ref
        write = sql.trace_view(
            TableRef(old.namespace, row.new_name),
            f"SELECT * FROM {quote_table_name(old)}",
            self._get_sql_context(row.file_schema),
            (),
            "create",
        )
        self._append_result(plsql.TraceResult((replace(write, line=row.line_number),)))

    def _trace_script_call(self, row: rows.ScriptStatement) -> None:
        callees = files.resolve_script_call(row.text, self.context.extract, self.catalog)
        if not callees:
            message = f"The script runs {row.text}, which matches no input file, or more than one."
            self.findings.append(
                Finding(
                    "missing job",
                    message,
                    "Add the file.",
                    "tables",
                    line=row.line_number,
                    code="missing-script",
                    subject=row.text,
                )
            )
        for result in (callee for callee in callees if callee.has_job):
            job = f"{TOOL_NAME}:{files.get_unique_name(result.path, self.catalog)}"
            self._append_result(
                plsql.TraceResult(
                    calls=(job,), steps=(Step(result.path.name, "script", job, line=row.line_number),)
                )
            )

    def _append_result(self, traced: plsql.TraceResult) -> None:
        """Append writes, calls and steps after all earlier ones."""
        stage = self.writes[-1].stage + 1 if self.writes else 0
        writes = apply_column_changes(self._append_flow(traced), self.versions.values())
        self.writes += sorted((replace(w, stage=stage + w.stage) for w in writes), key=lambda w: w.stage)
        self.calls |= dict.fromkeys(traced.calls)
        names = {step.name: self._add_step(step) for step in traced.steps}
        inner = [replace(link, before=names[link.before], after=names[link.after]) for link in traced.links]
        first_steps = [name for name in names.values() if all(link.after != name for link in inner)]
        self.links += [
            *(StepLink(before, after) for before in self.last_steps for after in first_steps),
            *inner,
        ]
        steps_with_successor = {link.before for link in inner if link.on != "failure"}
        on_failure = {link.after for link in inner if link.on == "failure"}
        self.last_steps = [
            name for name in names.values() if name not in steps_with_successor | on_failure
        ] or self.last_steps

    def _append_flow(self, traced: plsql.TraceResult) -> list[Write]:
        """Return the writes of `traced`, with the indexes of their nodes in the script's flow."""
        offset = len(self.flow)
        created = frozenset(write.target for write in traced.writes if write.operation == "create")
        append_flow(self.flow, traced.flow or [FlowNode(emptied=created, calls=traced.calls)])
        return [
            replace(w, flow_nodes=tuple(offset + index for index in (w.flow_nodes if traced.flow else (0,))))
            for w in traced.writes
        ]

    def _add_step(self, step: Step) -> str:
        name = f"{step.name} #{len(self.steps) + 1}" if step.name in self.steps else step.name
        self.steps[name] = replace(step, name=name)
        return name
