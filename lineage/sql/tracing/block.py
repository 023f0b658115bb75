"""The conditions and tables that determine the rows of a query block or statement."""

from lineage.column_lineage import ColumnLineage, Condition, ConditionRole, build_conditions
from lineage.identity import TableRef
from lineage.sql.context import Query


class QueryBlock:
    """References its child blocks, so that a chain of CTEs copies no conditions."""

    __slots__ = ("children", "conditions", "tables")

    def __init__(self) -> None:
        self.conditions: set[Condition] = set()
        self.tables: set[TableRef] = set()
        self.children: list[QueryBlock] = []

    def add_condition(self, role: ConditionRole, value: ColumnLineage) -> None:
        self.conditions |= build_conditions(role, value)
        self.tables |= value.tables

    def include_rows(self, rows: Query) -> None:
        if isinstance(rows, PendingQuery):
            self.children.append(rows.block)
        else:
            self.conditions |= rows.conditions
            self.tables |= rows.tables

    def flatten_children(self) -> QueryBlock:
        """Merge the conditions and tables of all descendant blocks into this one."""
        seen = set()
        while self.children:
            block = self.children.pop()
            if block not in seen:
                seen.add(block)
                self.conditions |= block.conditions
                self.tables |= block.tables
                self.children += block.children
        return self

    def finalize_query(self, rows: Query, *, is_empty: bool = False) -> Query:
        conditions, tables = frozenset(self.flatten_children().conditions), frozenset(self.tables)
        return Query(
            rows.columns,
            conditions,
            tables,
            rows.unexpanded_tables,
            rows.unexpanded_start,
            rows.unexpanded_end,
            rows.nested,
            rows.union_tables,
            rows.dropped_columns,
            is_empty,
            rows.requirement,
            rows.expanded_tables,
            rows.fallback_value,
        )


class PendingQuery(Query, frozen=True, kw_only=True):
    """A query whose conditions and tables are still stored in `block`."""

    block: QueryBlock
