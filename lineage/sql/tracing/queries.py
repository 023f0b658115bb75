"""Queries: SELECT, set operators and WITH."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from lineage.column_lineage import ColumnLineage, ConditionRole, derive_value, merge_alternatives
from lineage.sql.context import Query
from lineage.sql.limits import MAX_BLOCKS, SqlAnalysisError
from lineage.sql.syntax import Compound, Cte, ExprList, QueryNode, Select, SelectItem, Star
from lineage.sql.tracing import findings
from lineage.sql.tracing.block import PendingQuery, QueryBlock
from lineage.sql.tracing.empty_results import is_empty_query
from lineage.sql.tracing.expressions import collapse_rows, truncate_steps
from lineage.sql.tracing.requirements import compute_compound
from lineage.sql.tracing.reshaping import propagate_sources
from lineage.sql.tracing.scope import (
    Columns,
    RowSource,
    SqlScope,
    concatenate_columns,
    get_positional_values,
    merge_fallback_values,
)
from lineage.sql.tracing.sources import SourceTracer


class QueryTracer(SourceTracer):
    block_count = 0

    def trace_rows(self, node: QueryNode, outer: SqlScope) -> PendingQuery:
        self.block_count += 1
        if self.block_count > MAX_BLOCKS:
            raise SqlAnalysisError(f"the statement has more than {MAX_BLOCKS:,} query blocks to trace")
        if not isinstance(node, Select | Compound):
            return self.trace_rows(node.body, self.build_cte_scope(node.ctes, outer))
        enclosing, self.block = self.block, QueryBlock()
        rows = (
            self._trace_select(node, outer) if isinstance(node, Select) else self._trace_compound(node, outer)
        )
        block, self.block = self.block, enclosing
        return PendingQuery(*astuple(rows)[: len(Query.__struct_fields__)], block=block)

    def _trace_select(self, select: Select, outer: SqlScope) -> Query:
        scope = SqlScope(outer, select.span)
        for chain in select.sources:
            self.bind_sources(chain, scope)
        rows = self.trace_select_list(
            select.items, self.build_model_scope(select.model, scope) if select.model else scope
        )
        if select.where:
            self.trace_conditions(select.where, scope)
            self.scans.restrict_sources(scope.sources, select.where)
        if select.filters or select.having:
            self.trace_conditions((*select.filters, *select.having), scope, "filter")
        if select.connect:
            self.trace_conditions((select.connect,), scope, "join")
        if select.group:
            self._trace_keys("group", select.group, scope, rows)
        if select.order:
            self._trace_keys("sort", select.order, scope, rows)
        return replace(rows, requirement=self.requirements.compute_select(select))

    def trace_select_list(self, items: Sequence[SelectItem | Star], scope: SqlScope) -> Query:
        parts: list[Query] = []
        columns: Columns = []
        nested: list[tuple[int, Query]] = []
        scope.aliases = columns
        for item in items:
            if isinstance(item, SelectItem):
                actual = self.trace_operand(item.expr, scope)
                if isinstance(actual, Query):
                    nested.append((len(columns), actual))
                    actual = collapse_rows(actual, item.expr.text)
                columns.append((item.name, actual))
            else:
                parts += (Query(tuple(columns)), self._expand_star(item, scope))
                scope.aliases = columns = []
        if not parts:
            return Query(tuple(columns), nested=tuple(nested))
        rows = concatenate_columns([*parts, Query(tuple(columns))])
        scope.aliases = list(rows.columns)
        return rows

    def _expand_star(self, star: Star, scope: SqlScope) -> Query:
        if not star.qualifier:
            return scope.expand_star()
        result = scope.resolve_qualified_name((*star.qualifier, "*"))
        if result is None:
            raise SqlAnalysisError(f"{'.'.join(star.qualifier)}.* does not match a table in the query")
        return result[0].expand_star()

    def _trace_keys(self, role: ConditionRole, keys: ExprList, scope: SqlScope, rows: Query) -> None:
        """Trace GROUP BY or ORDER BY `keys`, which may be select-list positions or aliases."""
        allows_positions = role == "sort" or self.tokens.dialect != "oracle"
        if role == "sort":
            scope = SqlScope(scope, scope.span)
            scope.join_columns = dict(rows.columns)
        inputs: dict[str, ColumnLineage] = {}
        for key in keys.exprs:
            if allows_positions and key.text.isdecimal() and 0 < int(key.text[:9]) <= len(rows.columns):
                if not rows.unexpanded_tables or int(key.text) <= rows.unexpanded_start:
                    inputs[key.text] = rows.columns[int(key.text) - 1][1]
            else:
                inputs |= self.trace_inputs(key, scope)
        self.block.add_condition(role, derive_value(keys.text, inputs))

    def _trace_compound(self, compound: Compound, outer: SqlScope) -> Query:
        arms: list[Query] = []
        operands: list[Query] = []
        has_rows = not is_empty_query(compound)
        for operator, node in compound.arms:
            rows: Query = self.trace_rows(node, outer)
            operands.append(rows)
            if has_rows and operator == "UNION" and not rows.unexpanded_tables and is_empty_query(node):
                rows = Query(tuple((name, ColumnLineage("NULL")) for name, _ in rows.columns))
            self.block.include_rows(rows)
            if operator != "UNION":
                self._trace_set_filter(operator, arms[0], rows)
            if operator != "MINUS":
                arms.append(rows)
        union_rows = self._merge_union_columns(arms)
        if compound.order:
            scope = SqlScope(outer)
            scope.add_source(RowSource("", union_rows))
            self._trace_keys("sort", compound.order, scope, union_rows)
        return replace(union_rows, requirement=compute_compound(compound, operands))

    def _trace_set_filter(self, operator: str, left: Query, right: Query) -> None:
        """Add the right operand of MINUS or INTERSECT as a filter on the left operand."""
        values = [value for _, value in right.columns]
        text = f"{operator} SELECT {', '.join(value.text for value in values) or '*'}"
        self.block.add_condition(
            "filter", replace(merge_alternatives(values), text=text) if values else ColumnLineage(text)
        )

    def _merge_union_columns(self, arms: list[Query]) -> Query:
        """Merge the columns of UNION `arms`, with names from the first and sources from all."""
        first = arms[0]
        if len(arms) == 1:
            return first
        if unexpanded_tables := [table for arm in arms for table in arm.unexpanded_tables]:
            if len(set(unexpanded_tables)) > 1 or any(not arm.unexpanded_tables for arm in arms):
                self.report_finding(findings.build_unexpanded_star(unexpanded_tables))
        elif any(len(arm.columns) != len(first.columns) for arm in arms):
            self.report_finding(findings.build_set_operand_mismatch(self.block.flatten_children().tables))
            arms = [arm for arm in arms if len(arm.columns) == len(first.columns)]
        aligned_values = [_align_columns(arm, first) for arm in arms]
        columns = []
        for position, (name, _) in enumerate(first.columns):
            value = merge_alternatives(
                [actual for values in aligned_values if (actual := values[position]) is not None]
            )
            columns.append((name, truncate_steps(value)))
        union_tables = [
            table
            for arm in arms
            if len(arm.unexpanded_tables) == len(first.unexpanded_tables) == 1
            for table in arm.unexpanded_tables + arm.union_tables
            if table != first.unexpanded_tables[0]
        ]
        return replace(
            first,
            columns=tuple(columns),
            nested=(),
            union_tables=tuple(dict.fromkeys(union_tables)),
            expanded_tables=(None,) if first.expanded_tables else (),
            fallback_value=first.fallback_value and merge_fallback_values(arms),
        )

    def build_cte_scope(self, ctes: Sequence[Cte], outer: SqlScope) -> SqlScope:
        scope = SqlScope(outer)
        scope.ctes = dict(outer.ctes)
        for cte in ctes:
            if cte.recursive and isinstance(cte.query, Compound):
                rows = self._trace_recursive_cte(cte, cte.query, scope)
            else:
                rows = self.rename_columns(self.trace_rows(cte.query, scope), cte.alias.columns)
            scope.ctes[cte.alias.name] = rows
        return scope

    def _trace_recursive_cte(self, cte: Cte, body: Compound, scope: SqlScope) -> Query:
        """Trace a recursive CTE repeatedly until no column gains a source."""
        names = cte.alias.columns
        added = [(name, self.trace_value(expr, scope)) for name, expr in cte.generated_columns]
        scope.ctes[cte.alias.name] = Query(tuple([(name, ColumnLineage(name)) for name in names] + added))
        anchor = self.rename_columns(self.trace_rows(body.arms[0][1], scope), names)
        known = list(anchor.columns)
        while True:
            scope.ctes[cte.alias.name] = Query(
                tuple(known + added),
                unexpanded_tables=anchor.unexpanded_tables,
                requirement=anchor.requirement,
            )
            rows = self.rename_columns(self.trace_rows(body, scope), names)
            updated_columns = propagate_sources(list(anchor.columns), list(rows.columns))
            if updated_columns == known:
                return replace(rows, columns=(*rows.columns, *added))
            known = updated_columns


def _align_columns(arm: Query, first: Query) -> list[ColumnLineage | None]:
    """Align the values of `arm` with the known columns of `first`."""
    count = len(first.columns)
    if not first.unexpanded_tables:
        return get_positional_values(arm, count)
    if arm is first:
        return [value for _, value in first.columns]
    head, tail = first.unexpanded_start, count - first.unexpanded_end
    values = get_positional_values(
        arm, len(arm.columns) + count if arm.unexpanded_tables else len(arm.columns)
    )
    if len(values) < head + tail:
        return [None] * count
    return values[:head] + [None] * (count - head - tail) + values[len(values) - tail :]
