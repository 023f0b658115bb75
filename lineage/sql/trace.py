"""The analyzer's entry points: parse once, trace, and fall back to table-level links."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import cast

from msgspec import structs

from lineage.analysis import ColumnDefinition, TableDefinition, Write, WriteOperation
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, derive_value
from lineage.identity import TableRef
from lineage.row_logic import RowLogic
from lineage.sql.context import Context, Query, StatementResult
from lineage.sql.limits import MAX_TOKENS, RECURSION_LIMIT, SqlAnalysisError
from lineage.sql.parsing.queries import parse_column_names, parse_query
from lineage.sql.parsing.state import ParseState
from lineage.sql.parsing.statements import parse_fragment, parse_statement
from lineage.sql.syntax import QueryNode
from lineage.sql.tables import AccessedTables, scan_accessed_tables
from lineage.sql.tokens import UNCLOSED, Tokens, tokenize
from lineage.sql.tracing import findings
from lineage.sql.tracing.scope import SqlScope
from lineage.sql.tracing.writes import WriteTracer, derive_column_name

Sql = str | Tokens
_TOO_DEEP = "the statement is nested too deeply"


def trace_expression(sql: Sql, context: Context) -> ColumnLineage:
    """Trace an expression or condition. A plain reference returns the referenced value itself."""
    tokens = _get_tokens(sql, context.dialect)
    try:
        expr = _parse_with_cache(tokens, parse_fragment)
        tracer = WriteTracer(context, tokens, _get_line(sql))
        with extend_recursion_limit():
            value = tracer.trace_value(expr, SqlScope())
        context.queries |= tracer.scans.collect_scans(with_names=True)
        return value
    except (SqlAnalysisError, RecursionError) as error:
        tables = _recover_tables(sql, context, error).read
        return _infer_unparsed_value(tokens, context).add_conditions((), tables)


def trace_query(sql: Sql, context: Context) -> Query:
    try:
        rows, outcome = _trace_query_outcome(sql, context)
        context.queries |= outcome.scans
        return rows
    except (SqlAnalysisError, RecursionError) as error:
        return Query(tables=_recover_tables(sql, context, error).read)


def trace_statement(sql: Sql, context: Context) -> list[Write]:
    """Return the writes of DML, or of DDL that moves or derives data; none for other statements."""
    return list(trace_outcome(sql, context).writes)


def trace_outcome(sql: Sql, context: Context) -> StatementResult:
    """Return a statement's writes, with the rows and variables of INTO and RETURNING."""
    try:
        return _trace_outcome(sql, context)
    except (SqlAnalysisError, RecursionError) as error:
        result = _recover_tables(sql, context, error)
        writes = [
            Write(table, operation, tables=result.read, line=_get_line(sql))
            for table, operation in result.written.items()
        ]
        return StatementResult(tuple(writes), None if writes else Query(tables=result.read))


def trace_view(
    target: TableRef,
    sql: Sql,
    context: Context,
    columns: Sequence[str] = (),
    operation: WriteOperation = "view",
) -> Write:
    """Return the write that defines the view `target` from its query `sql`."""
    tracer = WriteTracer(context, _get_tokens(sql, context.dialect), _get_line(sql))
    try:
        rows, outcome = _trace_query_outcome(sql, context)
        logic = RowLogic(
            tracer.tokens.text,
            outcome.named_tables,
            tuple(columns),
            dialect=context.dialect,
            indirect_tables=outcome.indirect_tables,
        )
        write = tracer.trace_definition(target, operation, columns, rows)
        return structs.replace(write, scans=outcome.scans, logic=(logic,))
    except (SqlAnalysisError, RecursionError) as error:
        return Write(
            target, operation, tables=_recover_tables(sql, context, error, target).read, line=_get_line(sql)
        )


def list_selected_names(query: Sql) -> list[str]:
    """Return the columns of `query` if its select list names them all, without tracing it; else none."""
    try:
        return _parse_with_cache(_get_tokens(query, "oracle"), parse_column_names) or []
    except SqlAnalysisError, RecursionError:
        return []


def infer_columns(table: TableDefinition, catalog: Catalog) -> tuple[ColumnDefinition, ...]:
    """Return the columns of `table.query`, or none if any is unknown and would be hidden."""
    if names := list_selected_names(table.query):
        return tuple(map(ColumnDefinition, names))
    try:
        rows, _ = _trace_query_outcome(table.query, Context(catalog, table.ref.namespace))
    except SqlAnalysisError, RecursionError:
        return ()
    return (
        ()
        if rows.unexpanded_tables
        else tuple(ColumnDefinition(name or derive_column_name(value.text)) for name, value in rows.columns)
    )


def find_accessed_tables(sql: Sql, context: Context) -> AccessedTables:
    """Return the tables that `sql` reads and writes, from its tokens without parsing."""
    return scan_accessed_tables(_get_tokens(sql, context.dialect), context)


def _trace_outcome(sql: Sql, context: Context) -> StatementResult:
    tokens = _get_tokens(sql, context.dialect)
    statement = _parse_with_cache(tokens, parse_statement)
    if statement.functions and (inner := context.with_functions(statement.functions)):
        context = replace(inner, findings=context.findings)
    with extend_recursion_limit():
        return WriteTracer(context, tokens, _get_line(sql)).trace_statement(statement)


def _trace_query_outcome(sql: Sql, context: Context) -> tuple[Query, StatementResult]:
    action = _parse_with_cache(_get_tokens(sql, context.dialect), parse_statement).action
    if not isinstance(action, QueryNode) or (outcome := _trace_outcome(sql, context)).rows is None:
        raise SqlAnalysisError("the statement is not a query")
    return outcome.rows, outcome


_tokenize_cached = lru_cache(maxsize=128)(tokenize)


def _get_tokens(sql: Sql, dialect: str) -> Tokens:
    return _tokenize_cached(sql, dialect) if isinstance(sql, str) else sql


def _get_line(sql: Sql) -> int | None:
    """Return the first line of `sql`, or None for a string, which has no file position."""
    return None if isinstance(sql, str) else sql.get_line()


def _strip_terminators(tokens: Tokens) -> Tokens:
    end = len(tokens)
    while tokens.get_word(end - 1) in (";", "/"):
        end -= 1
    return tokens if end == len(tokens) else tokens[:end]


def _parse_with_cache[T](tokens: Tokens, parse: Callable[[ParseState], T]) -> T:
    if parse not in tokens.parse_cache:
        if len(tokens) > MAX_TOKENS:
            raise SqlAnalysisError(f"the statement has more than {MAX_TOKENS:,} tokens")
        if tokens.get_word(len(tokens) - 1) == UNCLOSED:
            raise SqlAnalysisError("a quote or comment is never closed")
        try:
            with extend_recursion_limit():
                tokens.parse_cache[parse] = parse(ParseState(_strip_terminators(tokens), parse_query))
        except IndexError:
            raise SqlAnalysisError("the statement ends unexpectedly") from None
    return cast(T, tokens.parse_cache[parse])


@contextmanager
def extend_recursion_limit() -> Iterator[None]:
    previous_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(previous_limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(previous_limit)


def _recover_tables(sql: Sql, context: Context, error: Exception, *targets: TableRef) -> AccessedTables:
    tokens = _get_tokens(sql, context.dialect)
    result = scan_accessed_tables(tokens, context)
    cause = str(error) if isinstance(error, SqlAnalysisError) else _TOO_DEEP
    finding = findings.build_unparsed_statement(
        tokens.text, cause, result.read.union(result.written, targets)
    )
    context.report_finding(structs.replace(finding, line=_get_line(sql)))
    return result


def _infer_unparsed_value(tokens: Tokens, context: Context) -> ColumnLineage:
    """Assume that an unparseable expression derives from every name that `context` resolves."""
    names, index = [], 0
    while index < len(tokens):
        name, next_index = tokens.parse_dotted_name(index)
        if name:
            names.append((tokens.get_text(index, next_index), name))
        index = max(next_index, index + 1)
    inputs = {
        text: known for text, name in names if isinstance(known := context.variable(name), ColumnLineage)
    }
    return structs.replace(derive_value(tokens.text, inputs), assumed=True)
