"""Converts routine summaries to jobs, resolving all symbols."""

from collections import Counter
from collections.abc import Container, Iterable

from msgspec.structs import replace

from lineage.analysis import Finding, Job, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, Condition
from lineage.graphs import group_pairs
from lineage.identity import TableRef, join_name_parts
from lineage.plsql import package_state
from lineage.plsql.abstract_values import symbols
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS
from lineage.plsql.control_flow import TracedFlow
from lineage.plsql.dynamic.row_sources import find_configuration_rows
from lineage.plsql.indirect_sources import collect_physical_tables
from lineage.plsql.order import build_step_graph
from lineage.plsql.program_index import types
from lineage.plsql.program_index.effects import (
    Effect,
    Summary,
    UnresolvedDynamicSql,
    build_unresolved_findings,
)
from lineage.plsql.program_index.scopes import PlsqlUnit, Subprogram
from lineage.plsql.program_index.summaries import ProgramIndex, SummaryRequest
from lineage.plsql.results import StoredCode
from lineage.plsql.statements.actions import SimpleStatementTracer
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.routines import get_program_index
from lineage.plsql.syntax import tree
from lineage.row_logic import add_indirect_tables, merge_logic
from lineage.sql import Context
from lineage.sql.vocabulary import is_dictionary_view


def trace_stored_code(
    code: StoredCode, catalog: Catalog, skipped_routines: Container[Subprogram] = ()
) -> list[Job]:
    """Return a job, such as "oracle:DW.PKG_LOAD.RUN", for each routine or trigger of `code`.

    A job named after the unit holds what belongs to no routine, such as a package's initialization block or a
    wrapped-code finding.
    """
    program_index = get_program_index(catalog)
    unit = program_index.get_unit(code)
    is_specification = code.kind in ("package", "type")
    for name in (unit.specification if is_specification else unit.body).type_anchors:
        types.record_type_anchor(catalog, name, unit.namespace)
    routines = () if is_specification else (*unit.routines, unit.initialization)
    jobs = {
        subprogram.job: _build_job(program_index, subprogram, code)
        for subprogram in routines
        if subprogram and _is_job(subprogram) and subprogram not in skipped_routines
    }
    if not (is_specification and unit.has_body):
        writes, findings = _analyze_unit_declarations(program_index, unit)
        if findings:
            job = jobs.get(unit.job) or Job(
                unit.job, unit.name, unit.kind, "oracle", line=1, is_database_code=True
            )
            jobs[job.id] = replace(job, writes=job.writes + writes, findings=job.findings + findings)
    return [_apply_source_location(job, code) for job in jobs.values()]


def resolve_writes(
    program_index: ProgramIndex, effects: Iterable[Effect], flow: TracedFlow | None = None
) -> tuple[Write, ...]:
    """Return a routine's own writes and the callee writes to which it supplies inputs."""
    if program_index.text_inputs:  # it needs no writes, whose symbols may require tracing all their setters
        return ()
    writes: list[Write] = []
    seen: Counter[object] = Counter()
    for effect in effects:
        write, origin = effect.write, effect.origin
        if origin and not package_state.has_new_inputs(program_index, effect):
            continue
        if effect.symbols:
            substitution = package_state.build_final_substitution(program_index, effect)
            tables = collect_physical_tables(filter(None, map(substitution.get_actual, effect.symbols)))
            write = substitution.substitute_write(
                replace(write, logic=add_indirect_tables(write.logic, tables))
            )
        if effect.sql_texts and (configuration := _find_configuration_tables(write, program_index.catalog)):
            write = _mark_configured(write, configuration)
        if origin:
            seen[origin.job, write.target] += 1
            count = seen[origin.job, write.target]
            key = origin.job.partition(":")[2] + (f" {count}" if count > 1 else "")
            write = replace(write, name=origin.name, key=key, routine=origin.job)
        flow_nodes = flow.indexes_by_effect.get(effect.key, ()) if flow else ()
        write = _hoist_shared_conditions(write)
        write = replace(write, stage=len(writes), flow_nodes=flow_nodes, is_dynamic=bool(effect.sql_texts))
        if effect.sql_texts and writes and _is_same_write(writes[-1], write):
            last = writes.pop()
            flow_nodes = tuple(dict.fromkeys((*last.flow_nodes, *flow_nodes)))
            conditions, logic = last.conditions | write.conditions, merge_logic([last.logic, write.logic])
            write = replace(last, conditions=conditions, flow_nodes=flow_nodes, logic=logic)
        writes.append(write)
    return tuple(writes)


def _is_same_write(first: Write, second: Write) -> bool:
    """Whether two dynamic statements of one line or call differ at most in their dictionary checks."""
    if first.line != second.line or first.target != second.target:
        return False
    differing_fields = (field for item in first.conditions ^ second.conditions for field in item.fields)
    return all(is_dictionary_view(field.table.name) for field in differing_fields) and first == replace(
        second, conditions=first.conditions, stage=first.stage, flow_nodes=first.flow_nodes, logic=first.logic
    )


def _mark_configured(write: Write, tables: frozenset[TableRef]) -> Write:
    """Replace the loader's own tests on the rows of `tables`, which say nothing about the data."""
    tests = {
        condition
        for condition in write.conditions
        if (tested := {field.table for field in condition.fields}) & tables
        and all(is_dictionary_view(table.name) for table in tested - tables)
    }
    fields = group_pairs(
        (field.table, field) for test in tests for field in test.fields if field.table in tables
    )
    summaries = (
        Condition("filter", f"configured by {table.name}", frozenset(items))
        for table, items in fields.items()
    )
    return replace(write, configuration_tables=tables, conditions=(write.conditions - tests).union(summaries))


def _find_configuration_tables(write: Write, catalog: Catalog) -> frozenset[TableRef]:
    """Return the tables with known rows that the dynamic SQL of `write` depends on, but does not read."""
    read_tables = {scan.table for scan in write.scans}
    read_tables.update(field.table for value in write.values.values() for field in value.sources)
    return frozenset(table for table in write.tables - read_tables if find_configuration_rows(table, catalog))


def _is_job(subprogram: Subprogram) -> bool:
    return subprogram.routine.body is not None or "EXTERNAL" in subprogram.routine.traits


def _get_specialized_summary(
    program_index: ProgramIndex, subprogram: Subprogram
) -> tuple[Summary, list[UnresolvedDynamicSql]]:
    """Return the summary specialized with the templates of package variables and defaults."""
    generic_summary = program_index.get_summary(SummaryRequest(subprogram))
    required_symbols = {
        symbol
        for unresolved_sql in generic_summary.unresolved_statements.values()
        if unresolved_sql.is_own
        for symbol in unresolved_sql.symbols
    }
    known = {
        symbol: result
        for symbol in required_symbols
        if (result := package_state.get_symbol_templates(program_index, symbol))
    }
    summary = (
        program_index.get_summary(SummaryRequest(subprogram, frozenset(known.items())))
        if known
        else generic_summary
    )

    def depends_on_callers(unresolved_sql: UnresolvedDynamicSql) -> bool:
        variables = [program_index.variables[symbols.get_key(symbol)] for symbol in unresolved_sql.symbols]
        return any(not variable.is_package_level for variable in variables)

    unresolved_statements = {
        unresolved_sql.key: unresolved_sql
        for unresolved_sql in generic_summary.unresolved_statements.values()
        if depends_on_callers(unresolved_sql)
    } | summary.unresolved_statements
    return summary, [
        unresolved_sql
        for unresolved_sql in unresolved_statements.values()
        if not (subprogram.is_private and depends_on_callers(unresolved_sql))
    ]


def _build_job(program_index: ProgramIndex, subprogram: Subprogram, code: StoredCode) -> Job:
    routine, unit = subprogram.routine, subprogram.outer.unit
    summary, unresolved_statements = _get_specialized_summary(program_index, subprogram)
    program_index.store_summary(subprogram)
    findings = summary.findings + build_unresolved_findings(unresolved_statements)
    findings += package_state.build_limit_findings(program_index, summary.effects.values())
    if routine.body is None and "AGGREGATE" not in routine.traits:
        findings += (
            Finding(
                "external code",
                f"The body of {routine.name} is written in another language.",
                hides="tables",
                code="external-routine",
                subject=routine.name,
            ),
        )
    is_driver = len({job for jobs in summary.jobs_by_statement.values() for job in jobs}) > 1
    steps, links = build_step_graph(
        (routine.body,) if routine.body else (), summary.jobs_by_statement if is_driver else {}
    )
    has_no_required_parameters = all(
        p.declared.initial and p.declared.mode == "in" for p in subprogram.parameters
    )
    is_startable = routine.kind == "procedure" and has_no_required_parameters and not subprogram.is_private
    job = Job(
        subprogram.job,
        subprogram.name,
        routine.kind,
        "oracle",
        line=routine.line,
        writes=resolve_writes(program_index, summary.effects.values(), summary.flow),
        flow=summary.flow.nodes,
        calls=summary.calls,
        steps=steps,
        links=links,
        findings=findings,
        package=unit.job if unit.kind == "package" else "",
        is_private=subprogram.is_private,
        is_database_code=True,
        start={"routine": join_name_parts(*map(_quote_identifier, _get_name_parts(subprogram)))}
        if is_startable
        else {},
    )
    trigger_spec = unit.body.trigger_spec
    if not (trigger_spec and trigger_spec.enabled and code.enabled):
        return job
    table = types.resolve_table(program_index, trigger_spec.table, unit.scope) if trigger_spec.table else None
    return replace(job, scheduled=True, fired_by=table, fired_on=trigger_spec.events if table else "")


def _get_name_parts(subprogram: Subprogram) -> list[str]:
    unit = subprogram.outer.unit
    return list(
        filter(None, (unit.namespace.schema, unit.name, subprogram.routine.name if unit.is_container else ""))
    )


def _quote_identifier(name: str) -> str:
    is_plain = name[:1].isalpha() and name == name.upper() and all(c.isalnum() or c in "_$#" for c in name)
    return name if is_plain else f'"{name}"'


def _analyze_unit_declarations(
    program_index: ProgramIndex, unit: PlsqlUnit
) -> tuple[tuple[Write, ...], tuple[Finding, ...]]:
    """Return the writes and findings of `unit` that are outside its routines."""
    owner = Subprogram(tree.Routine(unit.name, unit.kind, 1), unit.scope)
    frame = Frame(
        program_index,
        owner,
        owner.scope,
        Context(program_index.catalog, unit.namespace),
        statement=tree.Statement(1),
    )
    for node in (*unit.specification.declarations, *unit.body.declarations):
        if isinstance(node, tree.Unparsed):
            if unit.has_body and node in unit.specification.declarations:
                node = replace(node, line=1)
            frame.statement = node
            SimpleStatementTracer(frame, lambda _: None).trace_unparsed_statement(node)
    concrete = [
        subprogram for subprogram in unit.routines if not {"NOT", "INSTANTIABLE"} <= subprogram.routine.traits
    ]
    missing = [subprogram.routine.name for subprogram in concrete if not _is_job(subprogram)]
    if unit.is_wrapped:
        remedy = "Add the source from which it was wrapped."
        frame.report_finding(
            "wrapped code",
            f"The {unit.kind} {unit.name} is wrapped, so it can't be read.",
            remedy,
            "tables",
            code="wrapped-code",
            subject=unit.name,
        )
    elif missing:
        remedy = "Add the file of its body, or grant SELECT on DBA_SOURCE."
        frame.report_finding(
            "missing body",
            f"No body was found for {', '.join(dict.fromkeys(missing))}.",
            remedy,
            "tables",
            code="missing-body",
            subject=unit.name,
        )
    return resolve_writes(program_index, frame.record.effects.values()), frame.record.get_findings()


def _apply_source_location(job: Job, code: StoredCode) -> Job:
    def offset_line(line: int | None) -> int:
        return max(line or job.line or 1, 1) + code.line - 1

    return replace(
        job,
        location=code.location,
        changed=code.changed,
        line=offset_line(job.line),
        writes=tuple(replace(write, line=offset_line(write.line)) for write in job.writes),
        steps=tuple(replace(step, line=offset_line(step.line)) for step in job.steps),
        findings=tuple(replace(finding, line=offset_line(finding.line)) for finding in job.findings),
    )


def _hoist_shared_conditions(write: Write) -> Write:
    """Move the conditions shared by every field to the write, and remove them from the fields."""
    varying = [value.conditions for value in write.values.values() if value.kind != "constant"]
    shared = frozenset.intersection(*varying) if len(varying) == len(write.values) > 1 else frozenset()
    conditions = write.conditions | shared
    values = {name: _normalize_value(value, conditions) for name, value in write.values.items()}
    return replace(write, values=values, conditions=conditions)


def _normalize_value(value: ColumnLineage, conditions: frozenset[object]) -> ColumnLineage:
    stars = {field for field in value.sources if field.name == UNKNOWN_FIELDS}
    if not stars and value.conditions.isdisjoint(conditions):
        return value
    tables = value.tables.union(field.table for field in stars)
    return replace(
        value, sources=value.sources - stars, conditions=value.conditions - conditions, tables=tables
    )
