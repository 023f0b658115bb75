"""Computes the summary of one routine."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lineage.analysis import Finding, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, derive_value, read_field
from lineage.identity import FieldRef, TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.symbols import ELEMENT
from lineage.plsql.control_flow import build_control_flow
from lineage.plsql.expressions.evaluation import evaluate_expression
from lineage.plsql.program_index import effects, types
from lineage.plsql.program_index.effects import Summary
from lineage.plsql.program_index.scopes import PlsqlScope, Subprogram, Variable
from lineage.plsql.program_index.summaries import ProgramIndex, SummaryRequest
from lineage.plsql.statements.flow import ControlFlowTracer
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.state import Guard, State, build_selection_marker, merge_states
from lineage.plsql.syntax import tree
from lineage.sql import Context


def get_program_index(catalog: Catalog) -> ProgramIndex:
    if ProgramIndex not in catalog.derived_cache:
        created = catalog.derived_cache[ProgramIndex] = ProgramIndex(catalog, _compute_summary)
        created.base = get_program_index(catalog.base) if catalog.base else None
    program_index: ProgramIndex = catalog.derived_cache[ProgramIndex]
    return program_index


def _compute_summary(program_index: ProgramIndex, request: SummaryRequest) -> Summary:
    subprogram, known = request.subprogram, dict(request.known_templates)
    context = Context(program_index.catalog, request.invoker or subprogram.outer.unit.namespace)
    frame = Frame(
        program_index,
        subprogram,
        subprogram.scope,
        context,
        lambda symbol: known.get(symbol, ()),
        request.depth,
    )
    frame.has_templates = bool(known)
    if subprogram.routine.body is None:
        return _summarize_without_body(frame)
    flow = ControlFlowTracer(frame)
    try:
        if (
            subprogram.routine.kind == "trigger"
            and (trigger_spec := subprogram.outer.unit.body.trigger_spec)
            and trigger_spec.table
        ):
            _trace_trigger(flow, subprogram.routine.body, trigger_spec)
        else:
            flow.trace_statements((subprogram.routine.body,))
    except RecursionError:
        frame.record_finding(
            Finding(
                "limit",
                "The routine is nested too deeply to trace fully.",
                hides="tables",
                code="nesting-limit",
                subject=subprogram.routine.name,
            )
        )
    end = _merge_exit_states(flow)
    record, sources, result = frame.record, frame.indirect_sources, _compute_result(flow, end)
    return Summary(
        result,
        {
            variable: abstract_value
            for variable, abstract_value in end.values.items()
            if _is_output(variable, subprogram)
        },
        effects.merge_by_statement(record.effects.values()),
        {
            unresolved_sql.key: unresolved_sql
            for unresolved_sql in sorted(
                record.unresolved_statements.values(), key=lambda unresolved_sql: unresolved_sql.is_own
            )
        },
        tuple(record.calls),
        record.get_findings(),
        record.writes_tables,
        record.jobs_by_statement,
        _collect_assigned_origins(frame.assignments),
        build_control_flow((subprogram.routine.body,), record.statement_events),
        frozenset(record.literal_symbols),
        frame.created_tables,
        sources.summarize_reads(subprogram, result, partial(_is_visible, program_index)),
        tuple((name, reads) for name, group in sources.functions.items() for reads in group)
        if subprogram.is_cursor
        else (),
        frozenset(record.attribute_symbols),
        sum(abstract_value.weight for _, abstract_value in frame.assignments),
    )


def _is_visible(program_index: ProgramIndex, variable: Variable, scope: PlsqlScope) -> bool:
    resolution = program_index.resolve_name((variable.declared.name,), scope)
    return resolution is not None and resolution.entity is variable


def _summarize_without_body(frame: Frame) -> Summary:
    """Summarize a routine without a body: every output may derive from every input."""
    subprogram = frame.owner
    aggregates = "AGGREGATE" in subprogram.routine.traits
    inputs = {
        p.declared.name: data.collapse_value(frame.read_variable(p))
        for p in subprogram.parameters
        if p.declared.mode != "out"
    }
    value = derive_value(f"{subprogram.routine.name}({', '.join(inputs)})", inputs, is_aggregate=aggregates)
    result = AbstractValue(replace(value, assumed=not aggregates))
    outputs = {parameter: result for parameter in subprogram.parameters if _is_output(parameter, subprogram)}
    return Summary(
        data.coerce_to_type(result, _get_return_type(frame)),
        outputs,
        writes_tables=subprogram.routine.kind == "procedure",
    )


def _is_output(variable: Variable, subprogram: Subprogram) -> bool:
    return variable.scope.owner is not subprogram or variable.declared.mode in ("out", "in out")


def _get_return_type(frame: Frame) -> AbstractValue:
    return types.resolve_type_name(frame.program_index, frame.owner.routine.returns, frame.owner.scope)


def _collect_selecting_guards(end_states: Sequence[State]) -> list[Guard]:
    """Return the distinct guards that select between the exit states."""
    guards = {
        guard.test.sources: guard
        for end in reversed(end_states)
        for guard in end.guards
        if guard.source_policy != "never"
    }
    return list(guards.values())


def _merge_exit_states(flow: ControlFlowTracer) -> State:
    end_states = [*(end for end, _ in flow.returns), flow.frame.state]
    return merge_states(
        end_states,
        flow.frame.get_initial_value,
        _collect_selecting_guards([end for end in end_states if not end.termination]),
    )


def _compute_result(flow: ControlFlowTracer, end: State) -> AbstractValue:
    frame, routine = flow.frame, flow.frame.owner.routine
    if "CONSTRUCTOR" in routine.traits:
        self_parameter = frame.owner.parameters[0]
        return end.values.get(self_parameter) or frame.get_default_value(self_parameter)
    default_value = _get_return_type(frame)
    if flow.piped:
        rows = [
            data.coerce_to_type(row, default_value.parts.get(ELEMENT, UNSET)) for row in flow.piped.values()
        ]
        return data.build_collection(
            {ELEMENT: data.merge_alternatives(rows)}, data.merge_values(map(data.get_row_dependencies, rows))
        )
    returns = [(state, result) for state, result in flow.returns if result]
    returns = [(state, result) for state, result in returns if not state.termination] or returns
    if not returns:
        return default_value
    results = [
        data.apply_row_dependencies(
            data.coerce_to_type(result, default_value), _get_lookup_dependencies(state)
        )
        for state, result in returns
    ]
    return data.merge_alternatives(
        results,
        routine,
        mark_selection=build_selection_marker(_collect_selecting_guards([state for state, _ in returns])),
    )


def _get_lookup_dependencies(state: State) -> ColumnLineage:
    return State(guards=tuple(guard for guard in state.guards if guard.source_policy == "never")).rows


def _collect_assigned_origins(
    assignments: Sequence[tuple[Variable, AbstractValue]],
) -> dict[Variable, frozenset[object]]:
    result: dict[Variable, set[object]] = defaultdict(set)
    for variable, abstract_value in assignments:
        if variable.is_package_level:
            origins = symbols.collect_origins(data.collapse_value(abstract_value))
            result[variable].add(
                frozenset(o for o in origins if not symbols.is_symbol(symbols.get_origin_table(o)))
            )
    return {variable: frozenset(origin_sets - {frozenset()}) for variable, origin_sets in result.items()}


def _trace_trigger(flow: ControlFlowTracer, body: tree.Block, trigger_spec: tree.TriggerSpec) -> None:
    """Trace a trigger: :NEW and :OLD read its table, and the final :NEW is written to it."""
    frame = flow.frame
    table = types.resolve_table(frame.program_index, trigger_spec.table, frame.scope)
    row = (
        AbstractValue(read_field(FieldRef(table, trigger_spec.nested), trigger_spec.nested))
        if trigger_spec.nested
        else _build_trigger_row(frame, table)
    )

    def bind_row(node: tree.SyntaxNode, prefix: str) -> PlsqlScope:
        row_type = tree.TypeName(trigger_spec.table, "ROWTYPE")
        scope = frame.scope.get_child_scope(
            node,
            [
                tree.VariableDeclaration(prefix + name, row_type)
                for name in (trigger_spec.new, trigger_spec.old)
            ],
        )
        frame.state.values.update(dict.fromkeys(scope.variables, row))
        return scope

    if trigger_spec.when:
        with frame.enter_scope(bind_row(trigger_spec.when, "")):
            frame.state = frame.state.copy(Guard(evaluate_expression(frame, trigger_spec.when).value))
    guards, frame.scope = frame.state.guards, bind_row(trigger_spec, ":")
    flow.trace_statements((body,))
    new = _merge_exit_states(flow).values.get(frame.scope.variables[0], row)
    values = {name: data.collapse_value(part) for name, part in new.parts.items() if name != UNKNOWN_FIELDS}
    changed = {
        name: _remove_source(value, FieldRef(table, name))
        for name, value in values.items()
        if (value.text, value.sources) != (name, frozenset({FieldRef(table, name)}))
    }
    if changed:
        frame.state.guards, frame.statement = guards, body
        frame.record_write(trigger_spec, Write(table, "update", changed))


def _build_trigger_row(frame: Frame, table: TableRef) -> AbstractValue:
    """Return the row of `table`; a field missing from its definition still belongs to it."""
    default_value = types.get_row_type(frame.program_index, table)
    names = (
        *default_value.parts,
        *(column.name for column in frame.program_index.catalog.get_columns(table)),
        UNKNOWN_FIELDS,
    )
    fields = {name: AbstractValue(read_field(FieldRef(table, name), name)) for name in names}
    return data.build_record(
        {
            name: data.coerce_to_type(field, default_value.parts.get(name, UNSET))
            for name, field in fields.items()
        }
    )


def _remove_source(value: ColumnLineage, field: FieldRef) -> ColumnLineage:
    """Remove `field` from the sources of `value`: a field is never its own source."""
    sources = value.sources - {field}
    return replace(value, sources=sources, kind=value.kind if sources else "constant")
