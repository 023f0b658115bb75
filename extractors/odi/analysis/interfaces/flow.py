"""The rows and values of an interface, traced through its datasets and inlined interfaces."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from extractors.odi.analysis.code.analyzer import OdiSqlAnalyzer, find_unused_lookup_conditions
from extractors.odi.analysis.code.templates import ExecutionContext, get_execution_context
from extractors.odi.analysis.interfaces.design import (
    InterfaceDataset,
    InterfaceSource,
    OdiInterface,
    find_temporary_interface,
)
from extractors.odi.analysis.models import parse_resource_name, resolve_datastore
from extractors.odi.analysis.topology import resolve_logical_schema
from lineage.analysis import AnalysisResult
from lineage.column_lineage import ColumnLineage, Condition, build_conditions, merge_alternatives, read_field
from lineage.control_flow import build_scans
from lineage.identity import FieldRef, TableRef
from lineage.requirements import (
    UNCONDITIONAL,
    Requirement,
    require_all_inputs,
    require_joined_sources,
    require_set_operation,
    require_table,
)
from lineage.sql import Name, Query, infer_filter_requirement

_MINUS_OPERATORS = ("MINUS", "EXCEPT")


class ResolvedSource(NamedTuple):
    table: TableRef
    execution_context: ExecutionContext
    columns: tuple[str, ...]  # empty if they are not known


class InterfaceTracer:
    def __init__(self, analyzer: OdiSqlAnalyzer, result: AnalysisResult) -> None:
        self.analyzer, self.result, self.catalog = analyzer, result, analyzer.catalog
        self.technologies: set[str] = set()  # of the datastores resolved so far
        self._queries: dict[str, Query] = {}

    def resolve_target(self, interface: OdiInterface) -> ResolvedSource:
        if not interface.temporary:
            return self.resolve_source(InterfaceSource("", interface.target, interface.context))
        schema = resolve_logical_schema(self.catalog, interface.target.schema, interface.context)
        namespace = (
            schema.work_namespace
            if interface.temporary == "W" and schema.work_namespace.id
            else schema.namespace
        )
        table = parse_resource_name(self.catalog, namespace, interface.target.name)
        return ResolvedSource(table, ExecutionContext(schema, schema.technology), interface.columns)

    def resolve_source(self, source: InterfaceSource) -> ResolvedSource:
        if source.interface and (temporary := find_temporary_interface(self.catalog, source)):
            return self.resolve_target(temporary)
        # a temporary target has no model to miss
        result = AnalysisResult() if source.interface else self.result
        datastore = resolve_datastore(self.catalog, source.datastore, result)
        table = datastore.resolve_table(self.catalog, source.context)
        columns = tuple(datastore.columns.values() or (item.name for item in self.catalog.get_columns(table)))
        execution_context = get_execution_context(self.catalog, datastore, source.context)
        self.technologies.add(execution_context.technology)
        return ResolvedSource(table, execution_context, columns)

    def trace_inlined_source(self, source: InterfaceSource) -> Query | None:
        """The rows of a temporary interface that is generated as a sub-select."""
        if not source.interface or not source.is_inlined:
            return None
        if temporary := find_temporary_interface(self.catalog, source):
            rows = self.trace_rows(temporary)
            self.analyzer.queries |= build_scans(
                field for _, value in rows.columns for field in value.certain_sources
            )
            return rows
        message = f"The temporary interface {source.interface.name} is in no source."
        self.analyzer.report_finding(
            "missing interface",
            message,
            "Export it too.",
            hides="tables",
            code="missing-interface",
            subject=source.interface.name,
        )
        return None

    def trace_rows(self, interface: OdiInterface) -> Query:
        key = f"{interface.design.id} {interface.target.name}"
        if key not in self._queries:
            self._queries[key] = Query()  # stops a cycle of temporary interfaces
            self._queries[key] = (
                self._trace_override(interface) if interface.override else self._trace_datasets(interface)
            )
        return self._queries[key]

    def _trace_datasets(self, interface: OdiInterface) -> Query:
        values: dict[str, list[ColumnLineage]] = defaultdict(list)
        conditions: set[Condition] = set()
        tables: set[TableRef] = set()
        requirement = None
        for position, dataset in enumerate(interface.datasets):
            rows = _DatasetScope(self, interface, dataset).trace_rows()
            operand = rows.get_requirement()
            requirement = (
                require_set_operation(requirement, dataset.operator, operand) if requirement else operand
            )
            conditions |= rows.conditions
            tables |= rows.tables
            for name, value in rows.columns:
                if position and dataset.operator.startswith(_MINUS_OPERATORS):
                    conditions |= build_conditions("filter", value)
                else:
                    values[name].append(value)
        columns = tuple(
            (name, merge_alternatives(values[name])) for name in interface.columns if name in values
        )
        return Query(columns, frozenset(conditions), frozenset(tables), requirement=requirement)

    def get_override_context(self, interface: OdiInterface) -> ExecutionContext:
        sources = [source for dataset in interface.datasets for source in dataset.sources]
        resolved = self.resolve_source(sources[0]) if sources else self.resolve_target(interface)
        return resolved.execution_context

    def _trace_override(self, interface: OdiInterface) -> Query:
        rows = self.analyzer.trace_query(interface.override, self.get_override_context(interface))
        if not rows.columns:
            return self._trace_datasets(interface)
        by_name = all(name in interface.columns for name, _ in rows.columns)
        by_position = tuple(zip(interface.columns, (value for _, value in rows.columns), strict=False))
        return rows if by_name else replace(rows, columns=by_position)


class _DatasetScope:
    """One dataset: resolves the aliases in its expressions and clauses."""

    def __init__(self, tracer: InterfaceTracer, interface: OdiInterface, dataset: InterfaceDataset) -> None:
        self._analyzer, self._interface, self._dataset = tracer.analyzer, interface, dataset
        self._target = tracer.resolve_target(interface)
        self._sources = {source.alias: tracer.resolve_source(source) for source in dataset.sources}
        self._inlined = {
            item.alias: rows for item in dataset.sources if (rows := tracer.trace_inlined_source(item))
        }
        self._lookups: dict[str, frozenset[Condition]] = {}
        self._filter_requirements: list[Requirement] = []
        drivers = [self._sources[source.alias] for source in dataset.sources if not source.is_lookup]
        self._execution_contexts = list(
            dict.fromkeys(resolved.execution_context for resolved in (*drivers, self._target))
        )

    def trace_rows(self) -> Query:
        conditions, tables = self._trace_clauses()
        expressions = self._dataset.expressions.items()
        columns = tuple((name, self._trace_column(name, text)) for name, text in expressions)
        values = [value for _, value in columns]
        conditions |= find_unused_lookup_conditions(self._lookups.values(), values)
        grouping = [value for name, value in columns if not self._is_aggregate(name, value)]
        if len(grouping) < len(values):
            for value in grouping:
                conditions |= build_conditions("group", replace(value, conditions=frozenset()))
        requirement = self._compute_requirement() if grouping or not values else UNCONDITIONAL
        if grouping and len(grouping) < len(values) and not any(value.sources for value in grouping):
            requirement = UNCONDITIONAL  # constants make no GROUP BY, and an aggregate of no rows is one row
        return Query(columns, frozenset(conditions), frozenset(tables), requirement=requirement)

    def _compute_requirement(self) -> Requirement:
        sources = {
            source.alias: self._inlined[source.alias].get_requirement()
            if source.alias in self._inlined
            else require_table(self._sources[source.alias].table)
            for source in self._dataset.sources
            if not source.is_lookup
        }
        dataset = self._dataset
        joins = [
            ({*clause.aliases, *dataset.find_optional_aliases(clause)}, clause.preserved)
            for clause in (*dataset.clauses, *dataset.implicit_joins)
            if clause.preserved
        ]
        return require_all_inputs((require_joined_sources(sources, joins), *self._filter_requirements))

    def _trace_clauses(self) -> tuple[set[Condition], set[TableRef]]:
        """A lookup drops no row, so its conditions apply only to the values that it supplies."""
        lookups = {source.alias for source in self._dataset.sources if source.is_lookup}
        tables = {resolved.table for alias, resolved in self._sources.items() if alias not in self._inlined}
        conditions: set[Condition] = set()
        for alias, rows in self._inlined.items():
            tables |= rows.tables
            if alias in lookups:
                self._lookups[alias] = rows.conditions
            else:
                conditions |= rows.conditions
        for clause in sorted(self._dataset.clauses, key=lambda item: item.role != "lookup"):
            value = self._analyzer.trace_in_best_dialect(
                clause.text, self._execution_contexts, self._resolve_name
            )
            tables |= value.tables
            lookup_aliases = [alias for alias in clause.aliases if alias in lookups]
            if lookup_aliases and (clause.role != "filter"):
                alias = lookup_aliases[-1]
                self._lookups[alias] = self._lookups.get(alias, frozenset()) | build_conditions(
                    "lookup", value
                )
            else:
                conditions |= build_conditions(clause.role, value)
                if clause.role == "filter":
                    self._filter_requirements.append(infer_filter_requirement(value))
        return conditions, tables

    def _trace_column(self, column: str, text: str) -> ColumnLineage:
        alias, _, name = text.upper().partition(".")
        is_copy = alias in self._sources and name.isidentifier() and name != "ROWID"
        if is_copy and (value := self._read_column(alias, name)):
            return value
        execution_contexts = (
            [self._target.execution_context]
            if column in self._interface.on_target
            else self._execution_contexts
        )
        return self._analyzer.trace_in_best_dialect(text, execution_contexts, self._resolve_name)

    def _is_aggregate(self, column: str, value: ColumnLineage) -> bool:
        """A copy of a sub-select's total does not aggregate here."""
        return value.kind == "aggregation" and "(" in self._dataset.expressions[column]

    def _resolve_name(self, name: Name) -> ColumnLineage | None:
        column = name[-1].upper()
        if len(name) > 1:
            alias = name[-2].upper()
            return (
                self._read_column(alias, column)
                if alias in self._sources
                else self._resolve_by_table_name(alias, column)
            )
        owners = [alias for alias, resolved in self._sources.items() if column in resolved.columns]
        owners = owners or [alias for alias, resolved in self._sources.items() if not resolved.columns]
        return self._read_column(owners[0], column) if len(owners) == 1 else None

    def _resolve_by_table_name(self, qualifier: str, column: str) -> ColumnLineage | None:
        """A source may be named by its table, and so may the target, in what runs there."""
        owners = [alias for alias, resolved in self._sources.items() if resolved.table.name == qualifier]
        if len(owners) == 1:
            return self._read_column(owners[0], column)
        if qualifier in ("T", self._target.table.name) and column in self._interface.columns:
            return read_field(FieldRef(self._target.table, column), f"{qualifier}.{column}")
        return None

    def _read_column(self, alias: str, column: str) -> ColumnLineage | None:
        if alias in self._inlined:
            value = self._inlined[alias].get_column(column) or ColumnLineage("NULL")
        else:
            value = read_field(FieldRef(self._sources[alias].table, column), f"{alias}.{column}")
        return value.add_conditions(self._lookups[alias]) if alias in self._lookups else value
