"""The relational form of a 10g or 11g interface."""

from functools import partial

from msgspec.structs import replace

from extractors.odi.analysis.interfaces.design import (
    InterfaceClause,
    InterfaceDataset,
    InterfaceSource,
    OdiInterface,
    find_temporary_interface,
)
from extractors.odi.analysis.interfaces.flow import InterfaceTracer
from extractors.odi.analysis.rows.expressions import (
    NULL,
    ExpressionRenderer,
    RowExpression,
    UntraceableError,
    build_unknown_value,
    collect_logic,
    combine_conditions,
    format_unknown_condition,
)
from extractors.odi.analysis.rows.flows import Flow, QueryBuilder, format_projection, format_set_operation
from extractors.odi.analysis.rows.joins import DatasetJoin, join_dataset
from extractors.odi.analysis.rows.loads import (
    JOURNALIZING,
    NOT_INSERTED,
    PARTITION,
    LoadOptions,
)
from lineage.analysis import WriteOperation
from lineage.row_logic import RowLogic
from lineage.sql import Name


def build_interface_logic(
    tracer: InterfaceTracer, interface: OdiInterface, operation: WriteOperation
) -> tuple[RowLogic, ...]:
    """`tracer` has traced `interface`."""

    def build_logic() -> RowLogic:
        renderer = _InterfaceRenderer(tracer)
        select, columns = renderer.render_interface(interface)
        options = LoadOptions(
            operation,
            interface.module,
            interface.key_columns,
            interface.insert_only_columns,
            interface.has_flow_control,
        )
        return options.build_logic(
            renderer.builder.format_query(select), renderer.expressions.tables, columns
        )

    return collect_logic(build_logic)


class _InterfaceRenderer:
    def __init__(self, tracer: InterfaceTracer) -> None:
        self.tracer, self.builder = tracer, QueryBuilder()
        self.expressions = ExpressionRenderer(tracer.analyzer, tracer.technologies)
        self._cte_names: dict[str, str] = {}  # of the inlined interfaces; empty while one is rendered

    def render_interface(self, interface: OdiInterface) -> tuple[str, tuple[str, ...]]:
        """Return a SELECT, and the names of its columns."""
        columns = tuple(name for name, _ in self.tracer.trace_rows(interface).columns)
        if interface.override:
            execution_context = self.tracer.get_override_context(interface)
            if not self.tracer.analyzer.trace_query(interface.override, execution_context).columns:
                raise UntraceableError("an option replaces its query with one that is not understood")
            query = self.expressions.render_query(interface.override, execution_context)
            return f"SELECT * FROM {self.builder.add_cte('SQL_OVERRIDE', query, columns)}", columns
        renderers = [_DatasetRenderer(self, dataset) for dataset in interface.datasets]
        operands = [
            {name: item.render_text(item.dataset.expressions.get(name, ""), item.flow) for name in columns}
            for item in renderers
        ]
        # What runs on the target is evaluated after grouping, DISTINCT and set operators.
        late_values = {
            name: value
            for name, value in operands[0].items()
            if name in interface.on_target and not renderers[0].reads_sources(name)
        }
        queries = []
        for item, values in zip(renderers, operands, strict=True):
            early_values = {name: value for name, value in values.items() if name not in late_values}
            having = combine_conditions(item.having) if item.having else None
            query = format_projection(
                item.flow, early_values, having=having, is_distinct=interface.is_distinct
            )
            queries.append((item.dataset.operator, query))
        select = format_set_operation(queries)
        if not (late_values or interface.uninserted_columns):
            return select, columns
        flow = self.builder.read_cte(self.builder.add_cte("DATASETS", select), "", str)
        values = {name: late_values.get(name) or flow.readers[""](name) for name in columns}
        for name in interface.uninserted_columns & values.keys():
            values[name] = build_unknown_value(NOT_INSERTED, [values[name]])
        return format_projection(flow, values), columns

    def read_source(self, source: InterfaceSource) -> Flow:
        temporary = find_temporary_interface(self.tracer.catalog, source) if source.is_inlined else None
        if temporary:
            key = f"{temporary.design.id} {temporary.target.name}"
            if key not in self._cte_names:
                self._cte_names[key] = ""
                self._cte_names[key] = self.builder.add_cte(
                    temporary.target.name, self.render_interface(temporary)[0]
                )
            if not (table_sql := self._cte_names[key]):
                raise UntraceableError("its temporary interfaces form a cycle")
        else:
            table_sql = self.expressions.add_table(self.tracer.resolve_source(source).table)
        return self.builder.read_table(source.alias, table_sql, source.alias, str)


class _DatasetRenderer:
    def __init__(self, owner: _InterfaceRenderer, dataset: InterfaceDataset) -> None:
        self._owner, self.dataset = owner, dataset
        self._sources = {source.alias: source for source in dataset.sources}
        self._resolved = {source.alias: owner.tracer.resolve_source(source) for source in dataset.sources}
        self.having: list[RowExpression] = []  # the filters that hold an aggregate
        self.flow = self._join_sources()

    def render_text(self, text: str, flow: Flow) -> RowExpression:
        alias, _, column = text.upper().partition(".")
        if alias in flow.readers and column.isidentifier():
            return flow.readers[alias](column)
        return (
            self._owner.expressions.render_expression(text, partial(self._resolve_column, flow))
            if text
            else NULL
        )

    def reads_sources(self, column: str) -> bool:
        names: list[Name] = []
        self._owner.expressions.render_expression(self.dataset.expressions.get(column, ""), names.append)
        return any(self._resolve_column(self.flow, name) for name in names)

    def _resolve_column(self, flow: Flow, name: Name) -> RowExpression | None:
        if len(name) == 1:
            aliases = [alias for alias, source in self._resolved.items() if name[0] in source.columns]
        elif name[-2].upper() in self._resolved:
            aliases = [name[-2].upper()]
        else:
            aliases = [alias for alias, source in self._resolved.items() if source.table.name == name[-2]]
        return (
            flow.readers[aliases[0]](name[-1]) if len(aliases) == 1 and aliases[0] in flow.readers else None
        )

    def _join_sources(self) -> Flow:
        builder, dataset = self._owner.builder, self.dataset
        clauses = [self._mark_lookup(clause) for clause in (*dataset.clauses, *dataset.implicit_joins)]
        outer_joins = [(item, dataset.find_optional_aliases(item)) for item in clauses if item.preserved]
        joins, filters, early_filters = (list[InterfaceClause]() for _ in range(3))
        for clause in clauses:
            if len(set(clause.aliases)) == 2 and clause.role != "filter" and "(+)" not in clause.text:
                joins.append(clause)
            elif clause.text:
                (early_filters if self._may_precede_join(clause, outer_joins) else filters).append(clause)
        # On one server, ODI merges what runs on the source into the query of the staging area.
        is_order_unknown = any(
            join.runs_on_source and not outer.runs_on_source and optional_aliases.issuperset(join.aliases)
            for join in joins
            for outer, optional_aliases in outer_joins
        )
        flows = {alias: self._read_source(alias, early_filters) for alias in self._sources}
        builder.has_join_marks = any("(+)" in clause.text for clause in clauses)
        if builder.has_join_marks and is_order_unknown:
            raise UntraceableError("it has (+) in the staging area, after a join on the source")
        flow = join_dataset(builder, flows, list(map(self._build_join, joins)))
        for clause in filters:
            condition = self.render_text(clause.text, flow)
            if condition.is_aggregate:
                self.having.append(condition)
            else:
                flow = flow.add_condition(condition)
        return (
            flow.add_uncertainty("a join that may apply before or after an outer join")
            if is_order_unknown
            else flow
        )

    def _mark_lookup(self, clause: InterfaceClause) -> InterfaceClause:
        """A lookup is an outer join, whatever the flags of its clause."""
        if (
            len(clause.aliases) < 2
            or clause.role == "filter"
            or not any(self._sources[a].is_lookup for a in clause.aliases)
        ):
            return clause
        drivers = tuple(alias for alias in clause.aliases if not self._sources[alias].is_lookup)
        return replace(clause, preserved=drivers or clause.preserved or clause.aliases[:1])

    def _may_precede_join(
        self, clause: InterfaceClause, outer_joins: list[tuple[InterfaceClause, set[str]]]
    ) -> bool:
        if len(clause.aliases) != 1 or "(+)" in clause.text:
            return False
        is_lookup = self._sources[clause.aliases[0]].is_lookup
        return any(
            clause.aliases[0] in optional_aliases
            and (is_lookup or (clause.runs_on_source and not join.runs_on_source))
            for join, optional_aliases in outer_joins
        )

    def _read_source(self, alias: str, early_filters: list[InterfaceClause]) -> Flow:
        source = self._sources[alias]
        flow = self._owner.read_source(source)
        reason = JOURNALIZING if source.is_journalized else PARTITION if source.is_partitioned else ""
        for clause in early_filters:
            if clause.aliases == (alias,):
                reason = "a filter that may apply before or after an outer join"
                condition = self.render_text(clause.text, flow).to_condition()  # its subqueries contribute
                flow = flow.add_condition(
                    RowExpression(f"({condition.sql}) OR {format_unknown_condition(reason)}")
                )
        return self._owner.builder.nest_flow(alias, flow.add_uncertainty(reason)) if reason else flow

    def _build_join(self, clause: InterfaceClause) -> DatasetJoin:
        def render_condition(flow: Flow) -> RowExpression:
            if not clause.text:
                return RowExpression(format_unknown_condition("a natural or cross join"))
            condition = self.render_text(clause.text, flow).to_condition()
            if any(self._sources[alias].is_scalar_lookup for alias in clause.aliases):
                # Expressions over its columns move into the subquery, so they are NULL without a match.
                return RowExpression(
                    f"({condition.sql}) AND {format_unknown_condition('a lookup in the select list')}"
                )
            return condition

        return DatasetJoin(
            clause.aliases, clause.preserved, render_condition, clause.order, clause.runs_on_source
        )
