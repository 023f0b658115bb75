"""Traces statements into writes that map values to fields."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from lineage.analysis import StarCopy, Write, WriteOperation
from lineage.column_lineage import ColumnLineage, Condition, merge_alternatives
from lineage.control_flow import TableScan
from lineage.identity import FieldRef, TableRef
from lineage.requirements import UNCONDITIONAL, Requirement
from lineage.row_logic import RowLogic
from lineage.sql.context import Name, Query, StatementResult
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.syntax import (
    Alias,
    Create,
    Exchange,
    Expr,
    Insert,
    InsertTarget,
    JoinChain,
    Merge,
    Modification,
    NamedTable,
    SqlAssignment,
    SqlStatement,
    Subquery,
    VirtualColumns,
)
from lineage.sql.tokens import QUOTED, tokenize
from lineage.sql.tracing import findings
from lineage.sql.tracing.block import QueryBlock
from lineage.sql.tracing.empty_results import has_false_condition
from lineage.sql.tracing.queries import QueryTracer
from lineage.sql.tracing.scope import FromItem, RowSource, SqlScope, TableItem, get_positional_values
from lineage.sql.tracing.star_copies import describe_named_copy, describe_positional_copy

Fields = dict[FieldRef, ColumnLineage]


class WriteTracer(QueryTracer):
    # These describe the rows of the next write.
    _star: StarCopy | None = None
    _positional_values: tuple[ColumnLineage, ...] = ()
    _is_empty = False
    _requirement: Requirement | None = None

    def trace_statement(self, statement: SqlStatement) -> StatementResult:
        action, scope = statement.action, SqlScope(self.build_cte_scope(statement.ctes, SqlScope()))
        rows = None
        if action is None:
            writes = []
        elif isinstance(action, Insert):
            writes = self._trace_insert(action, scope)
        elif isinstance(action, Modification):
            writes = self._trace_modification(action, scope)
        elif isinstance(action, Merge):
            writes = self._trace_merge(action, scope)
        elif isinstance(action, Create):
            actual = self.trace_query(action.query, scope)
            writes = [
                self.trace_definition(
                    self.context.resolve_created_table(action.name), action.operation, action.columns, actual
                )
            ]
        elif isinstance(action, Exchange):
            writes = [self._trace_exchange(action, scope)]
        elif isinstance(action, VirtualColumns):
            writes = [self._trace_virtual_columns(action, scope)]
        else:
            writes, rows = [], self.trace_query(action, scope)
        if statement.returning:
            rows = self.block.finalize_query(self.trace_select_list(statement.returning, scope))
        scans = self.scans.collect_scans(with_names=self.block_count > 1 or not writes)
        writes = [
            replace(
                write,
                scans=scans,
                unnamed_fields=self._find_unnamed_fields(write, scans),
                logic=self._build_logic(write, index),
            )
            for index, write in enumerate(writes)
        ]
        return StatementResult(
            tuple(writes),
            rows,
            statement.into,
            statement.bulk,
            scans,
            self.named_tables,
            frozenset(self.indirect_tables),
        )

    def _build_logic(self, write: Write, into_index: int) -> tuple[RowLogic, ...]:
        if write.operation == "delete":
            return ()
        text, dialect = self.tokens.text, self.tokens.dialect
        return (
            RowLogic(
                text,
                self.named_tables,
                dialect=dialect,
                target=write.target,
                into_index=into_index,
                indirect_tables=frozenset(self.indirect_tables),
            ),
        )

    def _find_unnamed_fields(self, write: Write, scans: frozenset[TableScan]) -> frozenset[FieldRef]:
        """A view has none, since Oracle stores its `*` as a list of names."""
        words = set(self.tokens.words)
        if write.operation == "view" or QUOTED in words:
            return frozenset()
        fields = [FieldRef(write.target, name) for name in write.values if name not in words]
        if "*" in words:
            tables = {scan.table for scan in scans}
            sources = (field for value in write.values.values() for field in value.sources)
            fields += (field for field in sources if field.table in tables and field.name not in words)
        return frozenset(fields)

    def _build_write(self, table: TableRef, operation: WriteOperation, fields: Fields) -> Write:
        values = {field.name: value for field, value in fields.items() if field.table == table}
        conditions, tables = frozenset(self.block.flatten_children().conditions), frozenset(self.block.tables)
        stars, is_empty = (self._star,) if self._star else (), self._is_empty
        requirement, self._requirement, self._star, self._is_empty = self._requirement, None, None, False
        positional_values, self._positional_values = self._positional_values, ()
        return Write(
            table,
            operation,
            values,
            conditions,
            tables,
            line=self.line,
            stars=stars,
            is_empty=is_empty,
            requirement=requirement,
            positional_values=positional_values if operation == "insert" else (),
        )

    def _bind_target(self, chain: JoinChain, scope: SqlScope) -> FromItem:
        """Add the target to `scope` without recording it as a read."""
        read = set(self.block.flatten_children().tables)
        self.bind_sources(chain, scope)
        self.block.flatten_children()
        if isinstance(target := scope.sources[-1], TableItem):
            self.block.tables = read
        return target

    def _resolve_target_table(self, target: FromItem, fields: Fields) -> TableRef:
        """Return the written table; for an inline view, the table of its `fields`."""
        if isinstance(target, TableItem):
            return target.table
        rows = target.expand_star()
        tables = {field.table for field in fields} or set(rows.unexpanded_tables)
        if not tables and rows.columns:
            tables = {field.table for field in rows.columns[0][1].sources}
        if len(tables := tables or set(self.block.tables)) != 1:
            raise SqlAnalysisError("the target table is ambiguous")
        self.block.tables -= tables
        return tables.pop()

    def _resolve_field(self, target: FromItem, name: str) -> FieldRef:
        if isinstance(target, TableItem):
            return FieldRef(target.table, name)
        value = target.get_value(name, name)
        if value is None or len(value.sources) != 1:
            raise SqlAnalysisError(f"{name} does not resolve to exactly one table column")
        (field,) = value.sources
        return field

    def _map_by_position(self, target: FromItem, names: Sequence[str], rows: Query) -> Fields:
        """Map `rows` by position to the columns `names`, or to all columns if `names` is empty."""
        if isinstance(target, TableItem):
            self._star = describe_positional_copy(rows, names, target.columns, self.context.catalog)
        if not names:
            names = self._get_positional_columns(target, rows)
            if len(rows.columns) == len(rows.nested) == 1 < len(names):  # an object, into a table of its type
                attributes = rows.nested[0][1]
                if [name for name, _ in attributes.columns[: len(names)]] == names:
                    rows, names = attributes, [name for name, _ in attributes.columns]  # a subtype has more
            if not names:
                self.report_finding(findings.build_undefined_target(self._resolve_target_table(target, {})))
                if not rows.unexpanded_tables:
                    self._positional_values = tuple(value for _, value in rows.columns)
                return self._link_tables_only(rows)
        fields = [self._resolve_field(target, name) for name in names]
        if rows.unexpanded_tables:
            self.report_finding(findings.build_unexpanded_star(rows.unexpanded_tables))
        elif len(rows.columns) != len(names):
            self.report_finding(
                findings.build_column_count_mismatch(fields[0].table, len(names), len(rows.columns))
            )
            return self._link_tables_only(rows)
        values = get_positional_values(rows, len(fields))
        return {field: value for field, value in zip(fields, values, strict=True) if value is not None}

    def _get_positional_columns(self, target: FromItem, rows: Query) -> list[str]:
        if not isinstance(target, TableItem):
            return [] if target.has_unknown_columns else [name for name, _ in target.expand_star().columns]
        visible = [column for column in target.columns if not column.invisible]
        if len(visible) != len(rows.columns) and not rows.unexpanded_tables:
            visible = [column for column in visible if not column.virtual]
        return [column.name for column in visible]

    def _link_tables_only(self, rows: Query) -> Fields:
        """Record the source tables of `rows` when their fields cannot be linked."""
        for _, value in rows.columns:
            self.block.tables.update(value.tables, [field.table for field in value.sources])
            self.block.conditions |= value.conditions
        return {}

    def _trace_record(self, target: FromItem, expr: Expr, scope: SqlScope) -> Fields:
        actual = self.trace_operand(expr, scope)
        if isinstance(actual, ColumnLineage):
            self.report_finding(
                findings.build_unknown_record(expr.text, self._resolve_target_table(target, {}))
            )
            return self._link_tables_only(Query((("", actual),)))
        self.block.include_rows(actual)
        self._requirement = UNCONDITIONAL
        self.block.tables.update(actual.unexpanded_tables)
        return self._map_by_position(target, (), actual)

    def _trace_inserted_fields(self, into: InsertTarget, target: FromItem, scope: SqlScope) -> Fields:
        if into.rows is None:
            return {}
        if isinstance(into.rows, Expr):
            return self._trace_record(target, into.rows, scope)
        rows = self.trace_query(into.rows, scope)
        self.block.include_rows(rows)
        self._is_empty, self._requirement = rows.is_empty, rows.requirement
        return self._map_by_position(
            target, [name for name, _ in rows.columns] if into.by_name else into.columns, rows
        )

    def _trace_insert(self, insert: Insert, scope: SqlScope) -> list[Write]:
        outer, writes = SqlScope(scope.parent), []
        rows = self.trace_query(insert.query, outer) if insert.query else None
        if rows is not None:
            outer.add_source(RowSource("", rows))
        for into in insert.intos:
            self.block = QueryBlock()
            target = self._bind_target(into.target, scope)
            self.scans.remove_source(target)
            if rows is not None:
                self.block.include_rows(rows)
                self.trace_conditions(into.when, outer, "filter")
            if rows is not None and into.rows is None:
                fields = self._map_by_position(target, into.columns, rows)
            else:
                fields = self._trace_inserted_fields(into, target, outer)
            self._is_empty |= (rows is not None and rows.is_empty) or has_false_condition(into.when)
            self._requirement = self._requirement if rows is None else rows.requirement
            writes.append(
                self._build_write(self._resolve_target_table(target, fields), insert.operation, fields)
            )
        return writes

    def _trace_assignments(
        self, assignments: Sequence[SqlAssignment], target: FromItem, scope: SqlScope
    ) -> Fields:
        fields: Fields = {}
        for assignment in assignments:
            expr, names = assignment.expr, [_get_assigned_column(name, target) for name in assignment.columns]
            if not names:
                fields |= self._trace_record(target, expr, scope)
            elif (
                len(names) > 1
                and expr.is_single_operand
                and expr.parts
                and isinstance(part := expr.parts[0], Subquery)
            ):
                rows = self.trace_query(part.query, scope)
                mapped_fields = self._map_by_position(target, names, rows)
                fields |= {
                    field: value.add_conditions(rows.conditions, rows.tables)
                    for field, value in mapped_fields.items()
                }
                self.block.tables |= rows.tables
            else:
                value = self.trace_value(expr, scope)
                # merges `SET o.a = 1, o.b = 2`
                for field in [self._resolve_field(target, name) for name in names]:
                    fields[field] = merge_alternatives((fields[field], value)) if field in fields else value
        return fields

    def _trace_modification(self, change: Modification, scope: SqlScope) -> list[Write]:
        for chain in change.sources:
            self.bind_sources(chain, scope)
        self.block.flatten_children()
        target = _find_target_in_sources(change.target, scope) or self._bind_target(change.target, scope)
        if change.sources and isinstance(target, TableItem):
            self.block.tables.discard(target.table)
        self.trace_conditions(change.where, scope)
        self.scans.restrict_sources(scope.sources, change.where)
        cursor = self.context.variable(change.cursor) if change.cursor else None
        if cursor is not None:
            self.block.conditions |= cursor.conditions
            self.block.tables |= cursor.tables
        fields = self._trace_assignments(change.assignments, target, scope)
        table = self._resolve_target_table(target, fields)
        self._is_empty = has_false_condition(change.where)
        self._requirement = self.requirements.compute_rows(change.sources, change.where)
        if not fields or self._is_empty:
            return [self._build_write(table, change.operation, fields)]
        values = {field.name: value.add_conditions(self.block.conditions) for field, value in fields.items()}
        return [
            Write(
                table,
                change.operation,
                values,
                tables=frozenset(self.block.tables),
                line=self.line,
                requirement=self._requirement,
            )
        ]

    def _trace_merge(self, merge: Merge, scope: SqlScope) -> list[Write]:
        target = self._bind_target(merge.target, scope)
        self.bind_sources(merge.source, scope)
        self.trace_conditions((merge.on,), scope, "join")
        self.scans.restrict_sources((target,), (merge.on,))
        unmatched = SqlScope(scope.parent)  # an INSERT sees only the source
        for source in scope.sources[1:]:
            unmatched.add_source(source)
        unmatched.by_alias.setdefault(target.alias, target)
        alternatives: dict[FieldRef, list[ColumnLineage]] = defaultdict(list)
        inserted_fields: set[str] = set()
        for branch in merge.branches:
            self.trace_conditions(branch.deletes, scope, "filter")
            if branch.insert:
                self.trace_conditions(branch.where, unmatched, "filter")
                fields = self._trace_inserted_fields(branch.insert, target, unmatched)
                inserted_fields.update(field.name for field in fields)
            else:
                fields = self._trace_assignments(branch.assignments, target, scope)
                outer_block, self.block = self.block, QueryBlock()
                self.trace_conditions(branch.where, scope, "filter")
                branch_block, self.block = self.block, outer_block
                fields = {
                    field: value.add_conditions(branch_block.conditions, branch_block.tables)
                    for field, value in fields.items()
                }
            for field, value in fields.items():
                alternatives[field].append(value)
        fields = {field: merge_alternatives(values) for field, values in alternatives.items()}
        self._requirement = self.requirements.compute_rows((merge.source,), ())
        write = self._build_write(self._resolve_target_table(target, fields), "merge", fields)
        return [replace(write, inserted_fields=frozenset(inserted_fields))]

    def trace_definition(
        self, table: TableRef, operation: WriteOperation, names: Sequence[str], rows: Query
    ) -> Write:
        """Return the write of a view or of a table created from a query."""
        self.block.include_rows(rows)
        self._is_empty, self._requirement = rows.is_empty, rows.requirement
        if names and not rows.unexpanded_tables and len(names) != len(rows.columns):
            self.report_finding(findings.build_column_count_mismatch(table, len(names), len(rows.columns)))
            return self._build_write(table, operation, self._link_tables_only(rows))
        self._star = (
            describe_positional_copy(rows, names, (), self.context.catalog)
            if names
            else describe_named_copy(rows)
        )
        if len(rows.unexpanded_tables) > (0 if names else 1):
            self.report_finding(findings.build_unexpanded_star(rows.unexpanded_tables))
        columns = zip(names, get_positional_values(rows, len(names)), strict=True) if names else rows.columns
        fields = {
            FieldRef(table, name or derive_column_name(value.text)): value for name, value in columns if value
        }
        return self._build_write(table, operation, fields)

    def _trace_exchange(self, exchange: Exchange, scope: SqlScope) -> Write:
        target = self._bind_target(JoinChain(NamedTable(exchange.target, Alias()), []), scope)
        if exchange.source is None:
            self.block.conditions.add(Condition("filter", exchange.partition, frozenset()))
            write = self._build_write(self._resolve_target_table(target, {}), "delete", {})
            return replace(write, partition=exchange.partition)
        source = self.trace_source(NamedTable(exchange.source, Alias()), scope)
        fields = self._map_by_position(target, (), source.expand_star())
        write = self._build_write(self._resolve_target_table(target, fields), "insert", fields)
        return replace(write, partition=exchange.partition)

    def _trace_virtual_columns(self, virtual: VirtualColumns, scope: SqlScope) -> Write:
        table = self.context.resolve_created_table(virtual.table)
        source = TableItem(table.name, "", table, self.context.catalog)
        source.is_partial = True
        scope.add_source(source)
        values = dict(self.trace_columns(virtual.columns, scope))
        return Write(table, "update", values, key="virtual columns", line=self.line)


def derive_column_name(text: str) -> str:
    """Return the name that Oracle gives a column without an alias."""
    tokens = tokenize(text)
    return "".join(tokens.get_text(index, index + 1) for index in range(len(tokens))).upper()


def _get_assigned_column(name: Name, target: FromItem) -> str:
    """The column of `x`, `t.x`, `s.t.x` or `t.x.attribute`."""
    if len(name) > 2 and name[1] != target.alias:
        return name[1]
    return name[0] if len(name) == 2 and name[0] != target.alias and name[0] in target.names else name[-1]


def _find_target_in_sources(target: JoinChain, scope: SqlScope) -> FromItem | None:
    """Find a target that other dialects repeat in FROM: `UPDATE a SET ... FROM t a JOIN ...`."""
    if not isinstance(named := target.first, NamedTable) or named.alias.name:
        return None
    same = [s for s in scope.sources if isinstance(s, TableItem) and s.table.name == named.name.name]
    return scope.by_alias.get(named.name.name) or (same[0] if len(same) == 1 else None)
