"""Composes rows into one query. Filters and joins extend a FROM clause; other steps become CTEs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

from extractors.odi.analysis.rows.expressions import (
    RowExpression,
    UntraceableError,
    build_unknown_value,
    format_unknown_condition,
)
from lineage.row_logic import quote_identifier
from lineage.sql.rows.parsing import allocate_name

type ColumnReader = Callable[[str], RowExpression]


class Flow(NamedTuple):
    """The FROM and WHERE clauses of a query that has no select list yet."""

    sources: str
    aliases: frozenset[str] = frozenset()
    readers: Mapping[str, ColumnReader] = {}  # by source alias in 11g, and by connector point in 12c
    conditions: tuple[str, ...] = ()
    accepts_join_marks: bool = True  # it is a plain product of the sources to which (+) refers

    def add_condition(self, condition: RowExpression) -> Flow:
        if condition.has_join_mark and not self.accepts_join_marks:
            raise UntraceableError("it mixes (+) with other joins or with expression components")
        return self._replace(conditions=(*self.conditions, f"({condition.to_condition().sql})"))

    def add_uncertainty(self, reason: str) -> Flow:
        """Return a flow that may lack any of these rows."""
        return self._replace(conditions=(*self.conditions, format_unknown_condition(reason)))

    def format_select(self, items: Iterable[str], *, is_distinct: bool = False) -> str:
        where = f" WHERE {' AND '.join(self.conditions)}" if self.conditions else ""
        return f"SELECT {'DISTINCT ' * is_distinct}{', '.join(items) or 1} FROM {self.sources}{where}"

    def transform_columns(self, transform: Callable[[RowExpression], RowExpression]) -> Flow:
        return self._replace(readers=_compose_readers(self.readers, transform))


NO_SOURCE = Flow("DUAL")


class _PassThrough:
    """A CTE that selects only the columns that are read from it."""

    def __init__(self, name: str, flow: Flow) -> None:
        self._name, self._flow = name, flow
        self._identifiers: dict[str, str] = {}  # by SQL
        self._exports: dict[tuple[str, str], RowExpression] = {}
        self._used_names: set[str] = set()

    def export_column(self, key: str, column: str) -> RowExpression:
        if (key, column) not in self._exports:
            self._exports[key, column] = self._add_item(self._flow.readers[key](column))
        return self._exports[key, column]

    def _add_item(self, value: RowExpression) -> RowExpression:
        if value.is_aggregate:
            raise UntraceableError("it aggregates outside an aggregate component")
        if value.sql not in self._identifiers:
            preferred_name = value.name or value.sql.rpartition(".")[2]
            self._identifiers[value.sql] = allocate_name(preferred_name, self._used_names)
        return RowExpression(f"{self._name}.{self._identifiers[value.sql]}", value.is_computed)

    def __str__(self) -> str:
        return self._flow.format_select(f"{sql} AS {name}" for sql, name in self._identifiers.items())


class QueryBuilder:
    def __init__(self, has_join_marks: bool = False) -> None:
        self.has_join_marks = has_join_marks  # if so, inner joins are written as conditions in WHERE
        self._ctes: list[tuple[str, str | _PassThrough]] = []
        self._used_names = {"DUAL"}

    def format_query(self, select: str) -> str:
        """Call it last: reading a column adds it to the CTEs on its way."""
        ctes = ",\n".join(f"{head} AS ({body})" for head, body in self._ctes)
        return f"WITH {ctes}\n{select}" if ctes else select

    def read_table(self, name: str, table_sql: str, key: str, get_column_name: Callable[[str], str]) -> Flow:
        """`key` is that of its reader, whose argument `get_column_name` translates."""
        alias = allocate_name(name, self._used_names)
        return self.read_cte(alias, key, get_column_name)._replace(sources=f"{table_sql} {alias}")

    def read_cte(self, name: str, key: str, get_column_name: Callable[[str], str]) -> Flow:
        def read_column(column: str) -> RowExpression:
            return RowExpression(f"{name}.{quote_identifier(get_column_name(column))}")

        return Flow(name, frozenset((name,)), {key: read_column})

    def add_cte(self, name: str, sql: str, columns: Sequence[str] = ()) -> str:
        name = allocate_name(name, self._used_names)
        self._ctes.append((f"{name} ({', '.join(map(quote_identifier, columns))})" if columns else name, sql))
        return name

    def nest_flow(self, name: str, flow: Flow) -> Flow:
        """Return the rows and columns of `flow` as a single source without conditions."""
        name = allocate_name(name, self._used_names)
        cte = _PassThrough(name, flow)
        self._ctes.append((name, cte))
        readers = {key: partial(cte.export_column, key) for key in flow.readers}
        return Flow(name, frozenset((name,)), readers, (), flow.accepts_join_marks and len(flow.aliases) < 2)

    def join_flows(
        self, left: Flow, right: Flow, side: str, render_condition: Callable[[Flow], RowExpression | None]
    ) -> Flow:
        """`side` is LEFT, RIGHT or FULL, or empty for an inner join."""
        is_left_optional, is_right_optional = side in ("RIGHT", "FULL"), side in ("LEFT", "FULL")
        if is_left_optional and left.conditions:
            left = self.nest_flow(f"{min(left.aliases, default='')}_FILTERED", left)
        is_product = self.has_join_marks and not side and left.accepts_join_marks and right.accepts_join_marks
        if (
            left.aliases & right.aliases
            or (len(right.aliases) > 1 and not is_product)
            or (is_right_optional and right.conditions)
        ):
            right = self.nest_flow(f"{min(right.aliases, default='')}_INPUT", right)
        joined = Flow(
            f"{left.sources} CROSS JOIN {right.sources}",
            left.aliases | right.aliases,
            _merge_readers(left.readers, right.readers),
            (*left.conditions, *right.conditions),
            is_product,
        )
        condition = render_condition(joined)
        if not side and (condition is None or condition.has_join_mark or is_product):
            return joined.add_condition(condition) if condition else joined
        if condition and condition.has_join_mark:
            raise UntraceableError("it has (+) in an outer join")
        readers = (
            _compose_readers(flow.readers, _loosen_computed_value) if is_optional else flow.readers
            for flow, is_optional in ((left, is_left_optional), (right, is_right_optional))
        )
        on_sql = condition.to_condition().sql if condition else "1 = 1"
        return joined._replace(
            sources=f"{left.sources} {side or 'INNER'} JOIN {right.sources} ON {on_sql}",
            readers=_merge_readers(*readers),
        )

    def cross_join_flows(self, flows: Sequence[Flow]) -> Flow:
        return reduce(lambda a, b: self.join_flows(a, b, "", lambda _: None), flows or [NO_SOURCE])

    def join_optional_flows(self, flows: Iterable[Flow], reason: str) -> Flow:
        """Return rows that each combine at most one row of each of `flows`, by an unknown rule."""
        result, condition = NO_SOURCE, RowExpression(format_unknown_condition(reason))
        for flow in flows:
            result = self.join_flows(result, flow, "LEFT", lambda _: condition)
        return result.add_uncertainty(reason)


def format_projection(
    flow: Flow,
    values: Mapping[str, RowExpression],
    group_keys: Iterable[RowExpression] | None = None,
    *,
    having: RowExpression | None = None,
    is_distinct: bool = False,
) -> str:
    """`values` are by column name. By default, like ODI, group by the others if any is an aggregate."""
    if group_keys is None and (having or any(value.is_aggregate for value in values.values())):
        group_keys = filter(is_implicit_group_key, values.values())
    items = (f"{value.sql} AS {quote_identifier(name)}" for name, value in values.items())
    keys = ", ".join(dict.fromkeys(key.sql for key in group_keys or ()))
    grouping = (f" GROUP BY {keys}" if keys else "") + (f" HAVING {having.sql}" if having else "")
    return flow.format_select(items, is_distinct=is_distinct) + grouping


def is_implicit_group_key(value: RowExpression) -> bool:
    return not (value.is_aggregate or value.is_analytic or value.is_constant)


def format_set_operation(operands: Sequence[tuple[str, str]]) -> str:
    """Each operand is an operator, which the first lacks, and a query. They apply from left to right."""
    parts = [operands[0][1]]
    for operator, query in operands[1:]:
        keyword = operator.replace("_", " ").replace("EXCEPT", "MINUS") or "UNION"
        if keyword not in ("UNION", "UNION ALL", "INTERSECT", "MINUS"):
            raise UntraceableError(f"its set operator {operator} is not known")
        parts += (keyword, query)
    return "\n".join(parts)


def _loosen_computed_value(value: RowExpression) -> RowExpression:
    """ODI may evaluate it after the join, although the diagram shows it before."""
    return build_unknown_value("an expression before an outer join", [value]) if value.is_computed else value


def _compose_readers(
    readers: Mapping[str, ColumnReader], transform: Callable[[RowExpression], RowExpression]
) -> dict[str, ColumnReader]:
    def compose_reader(reader: ColumnReader) -> ColumnReader:
        return lambda column: transform(reader(column))

    return {key: compose_reader(reader) for key, reader in readers.items()}


def _merge_readers(
    left: Mapping[str, ColumnReader], right: Mapping[str, ColumnReader]
) -> dict[str, ColumnReader]:
    def build_ambiguous_reader(key: str) -> ColumnReader:
        reason = "an attribute that reaches a join on both sides"
        return lambda column: build_unknown_value(reason, (left[key](column), right[key](column)))

    return {**left, **right} | {key: build_ambiguous_reader(key) for key in left if key in right}
