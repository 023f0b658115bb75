"""Trace the query of a qualifier or lookup: its SQL override, or the query that PowerCenter generates."""

import dataclasses
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from extractors.informatica.analysis.parameters import find_unresolved_parameters, is_parameter_name
from extractors.informatica.analysis.tracing import query_text
from extractors.informatica.analysis.tracing.scope import mark_value_assumed
from extractors.informatica.analysis.transformations.database import ConnectedNode
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, Condition, merge_alternatives, read_field
from lineage.identity import FieldRef, TableRef
from lineage.sql import Context, Query, TableName, Tokens, trace_query

_BEFORE_STAR = ("SELECT", "DISTINCT", "ALL", ",", ".")


class Override(NamedTuple):
    query: Query | None = None  # None without an override, or if a parameter supplies its select list
    is_partial: bool = False  # a parameter without a value may hide tables that it reads


def trace_override(
    node: ConnectedNode, text: str, description: str, default_tables: list[TableRef], port_names: list[str]
) -> Override:
    """Trace the SQL override `text`.

    `node` reads `default_tables` without an override. The select list fills `port_names`.
    """
    sql = query_text.extract_query(text, node.database.dialect)
    if query_text.is_parameter_query(sql):
        node.session.report_parameters(text, description, default_tables)
        return Override(is_partial=True)
    sql, has_clause_parameters = _normalize_query(node, sql, description)
    refs = _resolve_table_parameters(node, sql, description, default_tables) if "$" in text else {}
    query = _infer_union_columns(node, sql, refs, _trace_and_report(node, sql, refs), port_names)
    is_partial = has_clause_parameters or any(map(is_placeholder, _collect_tables(query)))
    return Override(_mark_parameter_columns(query, set(refs.values())), is_partial)


def trace_generated_query(
    node: ConnectedNode, refs: dict[str, TableRef], tables: str, conditions: list[str]
) -> Query:
    """Trace the query that PowerCenter generates from `tables` and `conditions`."""
    description = f"the filter of {node.name}"
    if unresolved_names := [text for text in conditions if is_parameter_name(text)]:
        node.session.report_parameters(" ".join(unresolved_names), description, refs.values())
    where = "\nAND ".join(text for text in conditions if text not in unresolved_names)
    text = f"SELECT 1 FROM {tables}\nWHERE {where}" if where else f"SELECT 1 FROM {tables}"
    sql, _ = _normalize_query(node, query_text.extract_query(text, node.database.dialect), description)
    query = _trace_and_report(node, sql, refs)
    if names := [table.name for table in query.tables.difference(refs.values()) if is_placeholder(table)]:
        node.session.report_parameters(" ".join(names), description)
    return _mark_parameter_columns(query, set())


def may_read_table(text: str, table: TableRef, dialect: str) -> bool:
    """Return False if the override `text` neither names `table` nor has a parameter that may represent it."""
    if not text:
        return True
    sql = query_text.extract_query(text, dialect)
    names = {sql.get_name(index).upper() for index in range(len(sql))}
    return table.name.upper() in names or query_text.has_table_parameter(sql)


def is_placeholder(table: TableRef) -> bool:
    """Return whether the name of `table` contains a parameter without a value."""
    return bool(find_unresolved_parameters(table.name))


def is_resolved_column(column: ColumnLineage, name: str) -> bool:
    """Return False if `column` is only `name` and its table could not be resolved."""
    has_table = any(not is_placeholder(field.table) for field in column.certain_sources)
    is_uncertain = column.assumed or any(field.candidates for field in column.sources)
    return has_table or not is_uncertain or column.text.upper().rpartition(".")[2] != name


def align_columns(query: Query, column_count: int) -> list[ColumnLineage | None]:
    """Return the values of `query` by position; None where a `*` or a parameter supplies the column."""
    values: list[ColumnLineage | None] = [value for _, value in query.columns]
    start = end = len(values)
    if query.unexpanded_tables:
        start, end = query.unexpanded_start, query.unexpanded_end
    elif len(values) < column_count and (indexes := find_parameter_columns(query)):
        start, end = indexes[0], indexes[-1] + 1
    hidden_count = column_count - start - len(values[end:])
    return [*values[:start], *[None] * hidden_count, *values[end:]][:column_count]


def find_parameter_columns(query: Query) -> list[int]:
    """Return the indexes of the select items that are only a parameter, which may be a list of columns."""
    return [index for index, (_, value) in enumerate(query.columns) if is_parameter_name(value.text)]


def _normalize_query(node: ConnectedNode, sql: Tokens, description: str) -> tuple[Tokens, bool]:
    """Return `sql` as plain SQL, and whether a clause of it is a parameter."""
    node.session.record_value_parameters(sql.text)
    alternatives = query_text.iter_plain_queries(sql)
    first = next(alternatives)
    parsable = (
        alternative
        for alternative in chain([first], alternatives)
        if _is_parsed(_trace_query(node, alternative[0], {})[0])
    )
    plain_sql, clauses = next(parsable, first) if find_unresolved_parameters(sql.text) else first
    if clauses:
        node.session.report_parameters(" ".join(clauses), description)
    return plain_sql, bool(clauses)


def _is_parsed(query: Query) -> bool:
    return bool(query.columns or query.unexpanded_tables)


def _trace_query(
    node: ConnectedNode, sql: Tokens, refs: Mapping[str, TableRef], rows: Mapping[TableRef, Query] = {}
) -> tuple[Query, Context]:
    """Trace `sql`, and return a context with only its findings and queries.

    `refs` maps unqualified names and parameters to tables, and `rows` replaces tables.
    """
    context = node.session.get_context(node.database)

    def resolve_table(name: TableName) -> TableRef | Query:
        is_unqualified = not name.schema or find_unresolved_parameters(name.name)
        table = (refs.get(name.name) if is_unqualified else None) or context.table(name)
        table = table or context.resolve_table(name)
        return rows.get(table, table) if isinstance(table, TableRef) else table

    local_context = dataclasses.replace(context, table=resolve_table, findings=[], queries=set())
    return trace_query(sql, local_context), local_context


def _trace_and_report(node: ConnectedNode, sql: Tokens, refs: Mapping[str, TableRef]) -> Query:
    """The findings about a placeholder table are omitted, because its parameter has one."""
    query, context = _trace_query(node, sql, refs)
    node.session.get_context(node.database).queries |= context.queries
    node.session.findings += [
        finding
        for finding in context.findings
        if not _is_parsed(query) or not any(map(is_placeholder, finding.tables))
    ]
    return query


def _resolve_table_parameters(
    node: ConnectedNode, sql: Tokens, description: str, default_tables: list[TableRef]
) -> dict[str, TableRef]:
    """Report the parameters that represent tables, and return the default table assumed for each."""
    query, _ = _trace_query(node, sql, {})
    used_columns: dict[str, set[str]] = {
        table.name: set() for table in sorted(_collect_tables(query)) if is_placeholder(table)
    }
    for field in _list_used_fields(query):
        used_columns.get(field.table.name, set()).add(field.name)
    read_names = {table.name for table in _collect_tables(query)}
    candidates = [table for table in dict.fromkeys(default_tables) if table.name not in read_names]
    matches = _match_tables(used_columns, candidates, node.session.catalog)
    for name, table in matches.items():
        node.session.report_parameters(name, f"{description}; {table.name} is assumed", [table])
    if unmatched_names := used_columns.keys() - matches.keys():
        node.session.report_parameters(" ".join(unmatched_names), description, candidates)
    return matches


def _match_tables(
    used_columns: dict[str, set[str]], candidates: list[TableRef], catalog: Catalog
) -> dict[str, TableRef]:
    """Match each table parameter to the only one of `candidates` that has the columns used through it."""
    matches: dict[str, TableRef] = {}
    for name, used in sorted(used_columns.items(), key=lambda item: -len(item[1])):
        remaining = [table for table in candidates if table not in matches.values()]
        # A definition may be stale, so a sole candidate needs only half of the columns.
        max_missing_count = len(used) // 2 if len(candidates) == len(used_columns) == 1 else 0
        fitting = [
            table for table in remaining if _count_missing_columns(used, table, catalog) <= max_missing_count
        ]
        fitting = [table for table in fitting if table.name in name] or fitting if fitting[1:] else fitting
        if len(fitting) == 1:
            matches[name] = fitting[0]
    return matches


def _count_missing_columns(names: set[str], table: TableRef, catalog: Catalog) -> int:
    columns = catalog.get_columns(table)
    return len(names - {column.name for column in columns}) if columns else 0


def _collect_tables(query: Query) -> frozenset[TableRef]:
    """Return the tables of `query`, including those of the subqueries in its select list."""
    return query.tables.union(*(value.tables for _, value in query.columns))


def _list_used_fields(query: Query) -> list[FieldRef]:
    conditions = query.conditions.union(*(value.conditions for _, value in query.columns))
    return [
        *(field for _, value in query.columns for field in value.sources),
        *(field for condition in conditions for field in condition.fields),
    ]


def _mark_parameter_columns(query: Query, assumed_tables: set[TableRef]) -> Query:
    """Mark the columns read through a table parameter, and remove placeholders that only select rows."""
    placeholders = set(filter(is_placeholder, _collect_tables(query)))
    if not (assumed_tables := assumed_tables | placeholders):
        return query
    unused = placeholders.difference(
        (field.table for _, value in query.columns for field in value.sources), query.unexpanded_tables
    )

    def filter_conditions(conditions: frozenset[Condition]) -> frozenset[Condition]:
        return frozenset(
            replace(condition, fields=fields)
            for condition in conditions
            if (fields := frozenset(field for field in condition.fields if field.table not in unused))
        )

    def mark_value(value: ColumnLineage) -> ColumnLineage:
        value = replace(value, conditions=filter_conditions(value.conditions), tables=value.tables - unused)
        return (
            mark_value_assumed(value)
            if any(field.table in assumed_tables for field in value.sources)
            else value
        )

    return replace(
        query,
        columns=tuple((name, mark_value(value)) for name, value in query.columns),
        conditions=filter_conditions(query.conditions),
        tables=query.tables - unused,
    )


def _infer_union_columns(
    node: ConnectedNode, sql: Tokens, refs: dict[str, TableRef], query: Query, port_names: Sequence[str]
) -> Query:
    """Assume that each `*` over an undefined table in a UNION selects columns named like the ports."""
    has_star = any(sql.get_word(index - 1) in _BEFORE_STAR for index in sql.iter_indexes(("*",)))
    if not (has_star and "UNION" in sql.words):
        return query
    names = [name for name, _ in query.columns]
    if query.unexpanded_tables:
        tail_count = len(names) - query.unexpanded_end
        names = [name.upper() for name in port_names[query.unexpanded_start : len(port_names) - tail_count]]
    rows = {
        table: Query(tuple((name, read_field(FieldRef(table, name), name)) for name in names))
        for table in query.tables
        if not node.session.catalog.get_columns(table)
    }
    inferred_query, _ = _trace_query(node, sql, refs, rows)
    column_count = len(port_names) if query.unexpanded_tables else len(names)
    if not all(names) or len(inferred_query.columns) != column_count:
        return query
    columns = tuple(
        (name, _merge_inferred_value(known_value, inferred_value))
        for (name, inferred_value), known_value in zip(
            inferred_query.columns, align_columns(query, column_count), strict=True
        )
    )
    return Query(columns, query.conditions, query.tables, requirement=query.requirement)


def _merge_inferred_value(known_value: ColumnLineage | None, inferred_value: ColumnLineage) -> ColumnLineage:
    if known_value and inferred_value.sources <= known_value.sources:
        return known_value
    return mark_value_assumed(merge_alternatives(filter(None, (known_value, inferred_value))))
