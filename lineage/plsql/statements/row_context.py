"""Adds the cursors and variables around an embedded statement to the logic of its writes."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import filterfalse

from msgspec.structs import replace

from lineage.identity import TableRef, join_name_parts
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.symbols import Origin, get_origin_table, is_symbol
from lineage.plsql.indirect_sources import collect_physical_tables
from lineage.plsql.program_index.scopes import Subprogram, Variable
from lineage.plsql.row_bindings import RowContext, RowContextFinder, map_arguments
from lineage.plsql.row_steps import collect_words
from lineage.plsql.statements.frame import Frame
from lineage.plsql.syntax import tree
from lineage.row_logic import CONDITIONAL_EXECUTION, Binding, RowLogic
from lineage.sql import Name, tokenize
from lineage.sql.tables import resolve_named_tables

_tokenize_cached = lru_cache(maxsize=128)(tokenize)
_UNBOUND_CALL = Binding("call", ())  # keeps an outer caller from binding the variables of an inner routine


def add_row_context(
    frame: Frame, sql: tree.Sql, logic: RowLogic, inputs: Iterable[AbstractValue], *, is_partial: bool
) -> RowLogic:
    """`inputs` are the values that `sql` reads. `is_partial`: it is dynamic SQL with unknown parts."""
    logic = replace(logic, indirect_tables=frozenset(filterfalse(is_symbol, logic.indirect_tables)))
    finder = None if is_partial else _get_context_finder(frame)
    if not (context := finder and finder.get_context(sql)):
        caveat = "dynamic SQL in a loop" if frame.loop_depth else CONDITIONAL_EXECUTION * bool(frame.choices)
        logic = replace(logic, caveat="dynamic SQL that is only partly known" if is_partial else caveat)
        if not (frame.dynamic_sql_stack or is_partial):
            return add_statement_sources(frame, logic)
        tables = collect_physical_tables([*inputs, AbstractValue(frame.state.rows)])
        return replace(logic, indirect_tables=logic.indirect_tables | tables)
    named_tables = _resolve_binding_tables(frame, context.bindings)
    if logic.indirect_tables and _reads_bulk_rows(sql, context.bindings):  # `v(i)` looks like a call
        logic = replace(logic, indirect_tables=logic.indirect_tables.difference(named_tables.values()))
    return _apply_context(frame, replace(logic, tables=logic.tables | named_tables), context)


def add_statement_sources(frame: Frame, logic: RowLogic) -> RowLogic:
    """Add what the variables and functions of `logic` read. It is a statement outside any block."""
    words = collect_words(logic.sql)
    return _apply_context(frame, logic, RowContext((), logic.caveat, words, words))


def _apply_context(frame: Frame, logic: RowLogic, context: RowContext) -> RowLogic:
    sources = frame.indirect_sources
    texts = (logic.sql, *(binding.sql for binding in context.bindings), *context.tested_words)
    reads = sources.find_function_reads(context.words, texts, logic.tables)
    function_tables = dict(reads.tables)
    return replace(
        logic,
        tables=logic.tables | function_tables,
        bindings=_forget_side_effects(frame, context.bindings),
        caveat=context.caveat,
        indirect_tables=logic.indirect_tables.difference(function_tables.values()).union(
            reads.indirect_tables,
            sources.find_returned_tables(context.words),
            sources.assigned.find_tables(context.opaque_words),
        ),
        function_queries=reads.queries,
    )


def _forget_side_effects(frame: Frame, bindings: tuple[Binding, ...]) -> tuple[Binding, ...]:
    """A function may change a variable in any expression, which `RowContextFinder` does not see."""
    if not (changed_names := frame.indirect_sources.side_effect_names):
        return bindings
    results = []
    for binding in bindings:
        results.append(binding)
        if binding.kind not in ("unknown", "call"):
            names = (name for name in binding.names if not changed_names.isdisjoint(name.split(".")))
            results += (Binding("unknown", (name,)) for name in names)
    return tuple(results)


def _reads_bulk_rows(sql: tree.Sql, bindings: tuple[Binding, ...]) -> bool:
    tokens = _tokenize_cached(sql.text)
    names = {name for binding in bindings if binding.kind == "rows" for name in binding.names}
    return any(tokens.get_word(index + 1) == "(" for index in tokens.iter_indexes(names))


def add_call_context(
    frame: Frame,
    callee: Subprogram,
    logic: tuple[RowLogic, ...],
    inputs: Iterable[tuple[Variable, Origin]],
    *,
    is_static: bool,
) -> tuple[RowLogic, ...]:
    """Return the `logic` of a write of `callee` as the current call runs it.

    `inputs` has the origins of each variable that the write reads. `is_static` is false for dynamic SQL.
    """
    pairs = [(variable, get_origin_table(origin)) for variable, origin in inputs]
    input_tables = frozenset(table for _, table in pairs if not is_symbol(table))
    context = _bind_call(frame, callee) if is_static and input_tables else None
    caller = RowLogic("")
    if context:  # only the arguments are bound, not the variables that both routines see
        caller = _apply_context(
            frame, RowLogic("", _resolve_binding_tables(frame, context.bindings)), context
        )
    bindings, tables = caller.bindings, caller.tables
    shared_tables = (
        t for variable, t in pairs if variable not in callee.parameters or variable.declared.mode != "in"
    )
    unbound_tables = input_tables.difference(tables.values()) | input_tables & caller.indirect_tables.union(
        shared_tables
    )
    results = []
    for item in logic:
        has_call = any(binding.kind == "call" for binding in item.bindings)
        has_conflict = any(item.tables.get(key, table) != table for key, table in tables.items())
        if bindings and not (has_call or has_conflict):
            results.append(
                replace(
                    item,
                    tables=item.tables | tables,
                    bindings=(*bindings, *item.bindings),
                    caveat=f"a call of {callee.name}, which may skip rows",
                    indirect_tables=item.indirect_tables | unbound_tables,
                    function_queries=(*caller.function_queries, *item.function_queries),
                )
            )
        else:
            results.append(
                replace(
                    item,
                    bindings=item.bindings if has_call else (_UNBOUND_CALL, *item.bindings),
                    indirect_tables=item.indirect_tables | input_tables,
                )
            )
    return tuple(results)


def _bind_call(frame: Frame, callee: Subprogram) -> RowContext | None:
    """Return the context up to the IN parameters of `callee`, if a cursor loop calls it."""
    node = frame.statement
    if not isinstance(node, tree.Invocation) or callee.routine.kind != "procedure" or callee.is_method:
        return None
    call, finder = node.routine, _get_context_finder(frame)
    if frame.dynamic_sql_stack or not (finder and finder.is_in_row_loop(call)):
        return None
    arguments = map_arguments(call, callee.routine.parameters)
    names = tuple(p.name for p in callee.routine.parameters if p.mode == "in" and p.name in arguments)
    if not (names and call.name[-1] == callee.routine.name and (context := finder.get_context(call))):
        return None
    binding = Binding("call", names, ", ".join(arguments[name].text for name in names))
    return context._replace(bindings=(*context.bindings, binding))


def _get_context_finder(frame: Frame) -> RowContextFinder | None:
    """A probe for the inputs of dynamic SQL needs none. The specialized traces of a routine share one."""
    program_index = frame.program_index
    if frame.body and not (frame.row_contexts or program_index.text_inputs):
        build = partial(_build_context_finder, frame, frame.body)
        key = RowContextFinder, frame.body, frame.scope
        frame.row_contexts = program_index.get_or_compute(key, build) if frame.depth else build()
    return frame.row_contexts


def _build_context_finder(frame: Frame, body: tree.Block) -> RowContextFinder:
    parameter_names = (
        parameter.name for parameter in frame.owner.routine.parameters if parameter.mode == "in"
    )
    return RowContextFinder(
        body, partial(_find_cursor, frame), _get_into_names, partial(_find_routines, frame), parameter_names
    )


def _resolve_binding_tables(frame: Frame, bindings: tuple[Binding, ...]) -> dict[str, TableRef]:
    tables: dict[str, TableRef] = {}
    for binding in bindings:
        if binding.kind in ("rows", "lookup"):
            tables |= resolve_named_tables(_tokenize_cached(binding.sql), frame.context)
    return tables


def _find_cursor(frame: Frame, name: Name) -> tree.Cursor | None:
    """Return the cursor `name`, unless it is in another unit, where names may mean other tables."""
    result = frame.program_index.resolve_name(name, frame.scope)
    if not (result and isinstance(variable := result.entity, Variable) and variable.cursor):
        return None
    routine = variable.cursor.routine
    match routine.body:
        case tree.Block(body=[tree.Return(value=tree.Sql() as query)]) if (
            variable.scope.unit is frame.scope.unit
        ):
            return tree.Cursor(routine.name, routine.parameters, query, routine.returns)
    return None


def _find_routines(frame: Frame, name: Name) -> list[tree.Routine]:
    result = frame.program_index.resolve_name(name, frame.scope)
    overloads = result.entity if result and isinstance(result.entity, list) else []
    return [] if any(item.is_method for item in overloads) else [item.routine for item in overloads]


def _get_into_names(sql: tree.Sql) -> tuple[list[str], bool]:
    is_query = sql.text[:4].upper() in ("SELE", "WITH")
    if not (is_query or "RETURN" in sql.text.upper()):
        return [], False
    source_tokens = sql.get_source_tokens()
    tokens = source_tokens[sql.span] if source_tokens else _tokenize_cached(sql.text)
    start = tokens.find_word(("INTO",), 0 if is_query else tokens.find_word(("RETURN", "RETURNING")))
    if start == len(tokens):
        return [], False
    targets = tokens[start + 1 : tokens.find_word(("FROM",), start)].split()
    return [join_name_parts(*item.parse_dotted_name(0)[0]) for item in targets], tokens.get_word(
        start - 1
    ) == "COLLECT"
