"""Traces FROM: adds each source to the scope and records the join conditions."""

from collections.abc import Sequence

from msgspec.structs import replace

from lineage.column_lineage import ColumnLineage, derive_value, merge_alternatives
from lineage.identity import TableRef
from lineage.row_logic import format_table_key
from lineage.sql.context import Query
from lineage.sql.syntax import (
    Alias,
    Collection,
    DocumentTable,
    Expr,
    InlineView,
    JoinChain,
    JoinClause,
    NamedTable,
    SqlInvocation,
)
from lineage.sql.tracing import findings
from lineage.sql.tracing.expressions import collapse_rows
from lineage.sql.tracing.reshaping import ReshapingTracer
from lineage.sql.tracing.scope import (
    ANY_SCHEMA,
    FromItem,
    RowSource,
    SqlScope,
    TableItem,
    get_positional_values,
)
from lineage.sql.vocabulary import is_dummy_table

_DUAL = Query((("DUMMY", ColumnLineage("DUMMY")),))


class SourceTracer(ReshapingTracer):
    def bind_sources(self, chain: JoinChain, scope: SqlScope) -> None:
        start = len(scope.sources)
        if isinstance(chain.first, JoinChain):
            self.bind_sources(chain.first, scope)
            if chain.alias:
                scope.add_source(RowSource(chain.alias, scope.split_sources(start).expand_star()))
        else:
            scope.add_source(self.requirements.add_source(chain.first, self.trace_source(chain.first, scope)))
        for step in chain.steps:
            if isinstance(step, JoinClause):
                self._trace_join(step, scope, start)
            else:
                input_scope = scope.split_sources(start)
                alias = Alias(step.alias.name or input_scope.sources[-1].alias, step.alias.columns)
                scope.add_source(self._build_row_source(self.trace_reshaping(step, input_scope), alias))

    def trace_source(
        self, node: NamedTable | InlineView | Collection | DocumentTable, scope: SqlScope
    ) -> FromItem:
        if isinstance(node, NamedTable):
            return self._trace_table(node, scope)
        if isinstance(node, InlineView):
            outer = scope if node.lateral or scope.parent is None else scope.parent
            return self._build_row_source(self.trace_rows(node.query, outer), node.alias)
        if isinstance(node, Collection):
            return self._trace_collection(node, scope)
        input_value = self.trace_value(node.input_expression, scope)
        columns = tuple(
            [(name, derive_value(text, {input_value.text: input_value})) for name, text in node.columns]
        )
        if columns:
            return self._build_row_source(Query(columns), node.alias)
        return self._build_element_source(input_value, node.alias)

    def _trace_table(self, node: NamedTable, scope: SqlScope) -> FromItem:
        name, alias = node.name, node.alias.name or node.name.name
        result: TableRef | Query | None = None if name.schema or name.link else scope.ctes.get(name.name)
        if result is None:
            result = _DUAL if is_dummy_table(name.name, name.schema) else self.context.table(name)
        if isinstance(result, Query):
            return self._build_row_source(result, Alias(alias, node.alias.columns))
        table = result or self.context.resolve_table(name)
        self.block.tables.add(table)
        self.named_tables[format_table_key(name.name, name.schema, name.link)] = table
        schema = "" if node.alias.name else name.schema or ANY_SCHEMA
        source = TableItem(alias, schema, table, self.context.catalog)
        self.scans.add_source(source)
        if source.has_unknown_columns and "&" in table.name:
            self.report_finding(findings.build_unsubstituted_variable(table))
        return self._build_row_source(source.expand_star(), node.alias) if node.alias.columns else source

    def _build_row_source(self, rows: Query, alias: Alias) -> RowSource:
        self.block.include_rows(rows)
        self.block.tables.update(*[value.tables for _, value in rows.columns if value.tables])
        return RowSource(alias.name, self.rename_columns(rows, alias.columns))

    def rename_columns(self, rows: Query, names: Sequence[str]) -> Query:
        if not names:
            return rows
        values = get_positional_values(rows, len(names))
        if None in values:
            self.report_finding(
                findings.build_unexpanded_star(rows.unexpanded_tables)
                if rows.unexpanded_tables
                else findings.build_set_operand_mismatch(rows.tables)
            )
        columns = [
            (name, value or ColumnLineage(name, "transformation", assumed=True))
            for name, value in zip(names, values, strict=True)
        ]
        return replace(
            rows,
            columns=tuple(columns),
            nested=(),
            unexpanded_tables=(),
            union_tables=(),
            unexpanded_start=0,
            unexpanded_end=0,
            expanded_tables=(),
            fallback_value=None,
        )

    def _trace_collection(self, node: Collection, scope: SqlScope) -> FromItem:
        actual = self.trace_operand(node.expr, scope)
        if isinstance(actual, ColumnLineage):
            elements = self._build_element_source(actual, node.alias)
            # An unqualified name may belong to a nested table as well as to an undefined table.
            elements.has_unknown_columns = (
                any(name[0] in scope.by_alias for _, name in node.expr.names) and node.expr.is_single_operand
            )
            return elements
        # its type names the columns
        if node.expr.parts and not isinstance(node.expr.parts[0], SqlInvocation):
            elements_value = collapse_rows(replace(actual, conditions=frozenset()), node.expr.text)
            actual = replace(actual, fallback_value=elements_value)
        source = self._build_row_source(replace(actual, expanded_tables=(None,)), node.alias)
        if len(actual.columns) == 1:
            source.names.setdefault("COLUMN_VALUE", actual.columns[0][1])
        return source

    def _build_element_source(self, value: ColumnLineage, alias: Alias) -> RowSource:
        """Build a row source for a collection whose elements are not tracked separately."""
        self.block.tables.update(value.tables, [field.table for field in value.sources])
        columns = tuple([(name, value) for name in alias.columns or ("COLUMN_VALUE",)])
        rows = Query(columns, expanded_tables=(None,), fallback_value=None if alias.columns else value)
        return RowSource(alias.name, rows)

    def _trace_join(self, join: JoinClause, scope: SqlScope, start: int) -> None:
        middle = len(scope.sources)
        shared_before = dict(scope.join_columns) if join.using or join.natural else {}
        self.bind_sources(join.right, scope)
        if join.on:
            self.trace_conditions((join.on,), scope, "join")
            if join.side in ("", "RIGHT"):  # an outer join keeps every row of its own side
                self.scans.restrict_sources(scope.sources[start:middle], (join.on,))
            if join.side in ("", "LEFT"):
                self.scans.restrict_sources(scope.sources[middle:], (join.on,))
        elif join.using or join.natural:
            left, right = SqlScope(None, scope.span), SqlScope(None, scope.span)
            left.sources, right.sources = scope.sources[start:middle], scope.sources[middle:]
            left.join_columns = shared_before
            right.join_columns = {
                name: value for name, value in scope.join_columns.items() if name not in shared_before
            }
            self._merge_join_columns(join, left, right, scope)

    def _merge_join_columns(self, join: JoinClause, left: SqlScope, right: SqlScope, scope: SqlScope) -> None:
        names = join.using
        if join.natural:
            left_rows, right_rows = left.expand_star(), right.expand_star()
            names = [name for name, _ in left_rows.columns if name in dict(right_rows.columns)]
            if unexpanded_tables := left_rows.unexpanded_tables + right_rows.unexpanded_tables:
                self.report_finding(findings.build_unexpanded_star(unexpanded_tables))
        for name in names:
            sides = [self.trace_value(Expr(name, [(name, (name,))], True), side) for side in (left, right)]
            self.block.add_condition("join", replace(merge_alternatives(sides), text=f"USING ({name})"))
            scope.join_columns[name] = merge_alternatives(
                {"LEFT": sides[:1], "RIGHT": sides[1:]}.get(join.side, sides)
            )
        for source in left.sources + right.sources:
            source.join_columns = source.join_columns.union(names)
