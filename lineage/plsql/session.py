"""Traces code that is not stored: scripts, and the SQL and calls of other tools."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from lineage.analysis import Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage
from lineage.identity import Namespace, TableRef
from lineage.plsql import package_state
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.control_flow import build_control_flow
from lineage.plsql.expressions import calls
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.embedded import SqlHooks
from lineage.plsql.jobs import resolve_writes
from lineage.plsql.order import build_step_graph
from lineage.plsql.program_index import effects
from lineage.plsql.program_index.scopes import PlsqlScope, PlsqlUnit, Subprogram
from lineage.plsql.results import CallResult, TraceResult
from lineage.plsql.statements.flow import ControlFlowTracer
from lineage.plsql.statements.frame import Frame, TraceRecord
from lineage.plsql.statements.routines import get_program_index
from lineage.plsql.statements.row_context import add_statement_sources
from lineage.plsql.statements.state import State
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.programs import parse_script
from lineage.row_logic import add_indirect_tables
from lineage.sql import Call, Context, Name, Query, Tokens, tokenize


@dataclass
class _AnalysisSession(Context):
    """A copy made with `dataclasses.replace` shares the frame."""

    frame: Frame | None = None


def create_context(catalog: Catalog, default_namespace: Namespace, dialect: str = "oracle") -> Context:
    """Create a context for `lineage.sql` and this module that resolves calls to stored code.

    It models one database session: package state and bind variables persist between texts.
    """
    session = _AnalysisSession(catalog, default_namespace, dialect)
    frame = session.frame = _create_frame(session)

    def create_hooks() -> SqlHooks:
        return SqlHooks(
            frame, len(frame.record.effects), lambda abstract_value: _resolve_symbols(frame, abstract_value)
        )

    def resolve_variable(name: Name) -> ColumnLineage | Query | None:
        return create_hooks().resolve_variable(name)

    def resolve_call(resolve_call: Call) -> ColumnLineage | Query | None:
        return create_hooks().resolve_call(resolve_call)

    def declare_functions(declarations: Tokens) -> None:
        create_hooks().declare_functions(declarations)

    session.variable, session.call, session.with_functions = resolve_variable, resolve_call, declare_functions
    return session


def trace_code(
    text: str, context: Context, binds: Mapping[str, ColumnLineage] | None = None, line: int = 1
) -> TraceResult:
    """Trace SQL statements, anonymous blocks, CALL or EXEC, separated by `;` or `/`.

    `binds` maps the upper-case name of each `:NAME`, without the colon, to its value. `line` is the first
    line number of `text`. The result's `calls` includes the stored functions resolved in `context` since the
    last call, so `trace_code("", context)` collects those of a view or an expression.
    """
    frame = _get_frame(context)
    statements = parse_script(text, context.dialect, line) if text else ()
    bind_values = {":" + name: AbstractValue(value) for name, value in (binds or {}).items()}
    scope = PlsqlScope(frame.scope.unit, frame.scope, frame.owner).add_declarations(
        map(tree.VariableDeclaration, bind_values)
    )
    with frame.enter_scope(scope):
        frame.state.values.update(zip(scope.variables, bind_values.values(), strict=True))
        for statement in statements:
            ControlFlowTracer(frame).trace_statements((statement,))
            frame.state = State(frame.state.values)
            frame.assignments.clear()
    record = _flush_record(frame, context)
    steps, links = build_step_graph(statements, record.jobs_by_statement)
    flow = build_control_flow(statements, record.statement_events)
    context.queries.update(*(node.queries for node in flow.nodes))
    merged_effects = effects.merge_by_statement(record.effects.values())
    writes = resolve_writes(frame.program_index, merged_effects.values(), flow)
    return TraceResult(writes, tuple(record.calls), steps, links, flow.nodes)


def call_routine(name: str, arguments: Sequence[ColumnLineage | None], context: Context) -> CallResult | None:
    """Call `[schema.][package.]routine` with one argument per parameter (None for OUT).

    Return None if no source defines the routine or if `arguments` match no overload.
    """
    frame = _get_frame(context)
    resolution = frame.program_index.resolve_name(tokenize(name).parse_dotted_name(0)[0], frame.scope)
    if not (resolution and isinstance(resolution.entity, list)):
        return None
    outputs: dict[int, AbstractValue] = {}
    passed = [
        CallArgument(AbstractValue(value) if value else UNSET, store=partial(outputs.__setitem__, position))
        for position, value in enumerate(arguments)
    ]
    for callee, binding in calls.resolve_overloads(frame, resolution.entity, passed):
        earlier, frame.record = frame.record, TraceRecord()
        result = calls.trace_call(frame, callee, binding, callee)
        record, frame.record = _flush_record(frame, context), earlier
        names = tuple(parameter.declared.name for parameter in callee.parameters)
        for output in outputs.values():
            frame.indirect_sources.returned.add_value(callee.routine.name, output)
        return CallResult(
            callee.job,
            data.collapse_value(_resolve_symbols(frame, result))
            if callee.routine.kind == "function"
            else None,
            {
                names[position]: data.collapse_value(_resolve_symbols(frame, abstract_value))
                for position, abstract_value in sorted(outputs.items())
            },
            names,
            resolve_writes(frame.program_index, effects.merge_by_statement(record.effects.values()).values()),
        )
    return None


def add_routine_tables(writes: Iterable[Write], contexts: Iterable[Context]) -> tuple[Write, ...]:
    """Return a tool's `writes`, with what the routines that `contexts` called read as indirect tables."""
    groups = (_get_frame(context).indirect_sources.find_called_tables() for context in contexts)
    tables = frozenset[TableRef]().union(*groups)
    return tuple(replace(w, logic=add_indirect_tables(w.logic, tables)) if tables else w for w in writes)


def add_function_queries(write: Write, context: Context) -> Write:
    """Return `write`, a view that was traced in `context`, with the queries of its stored functions."""
    frame = _get_frame(context)
    if not frame.indirect_sources.functions:
        return write
    return replace(write, logic=tuple(add_statement_sources(frame, logic) for logic in write.logic))


def _create_frame(context: Context) -> Frame:
    program_index = get_program_index(context.catalog)
    owner = Subprogram(tree.Routine("", "script", 0), PlsqlUnit(context.default_namespace).scope)
    return Frame(
        program_index,
        owner,
        owner.scope,
        context,
        lambda symbol: package_state.get_symbol_templates(program_index, symbol),
    )


def _get_frame(context: Context) -> Frame:
    frame = context.frame if isinstance(context, _AnalysisSession) else None
    if frame is None or (frame.scope.unit.namespace, frame.program_index.catalog) != (
        context.default_namespace,
        context.catalog,
    ):
        frame = _create_frame(context)
    frame.context = context
    return frame


def _resolve_symbols(frame: Frame, abstract_value: AbstractValue) -> AbstractValue:
    return package_state.build_final_substitution(frame.program_index).substitute_abstract_value(
        abstract_value
    )


def _flush_record(frame: Frame, context: Context) -> TraceRecord:
    """Report the frame's findings to `context`, then return and reset its record."""
    record, frame.record = frame.record, TraceRecord()
    for finding in (
        *record.get_findings(),
        *effects.build_unresolved_findings(record.unresolved_statements.values()),
    ):
        context.report_finding(finding)
    return record
