"""Traces the fields and formulas of data sets to the nearest tables of the graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from extractors.bi import findings
from extractors.bi.model import DerivedSource, Expression, Field, Reference
from extractors.bi.registry import DataSetEntry, build_table_ref, find_data_sets
from extractors.bi.sources import SourceRows, trace_source
from lineage.analysis import Finding
from lineage.catalog import Catalog, CatalogKey
from lineage.column_lineage import (
    ColumnLineage,
    Condition,
    ConditionRole,
    derive_value,
    merge_alternatives,
    read_field,
)
from lineage.control_flow import TableScan, build_scans
from lineage.identity import DATA_SET_NAMESPACE, FieldRef, TableRef

_MAX_STEP_COUNT = 50  # of one expression; a chain of inline steps would otherwise grow quadratically


class DataSetRows(NamedTuple):
    """What decides the rows of a data set."""

    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    queries: frozenset[TableScan] = frozenset()  # see `Job.queries`

    def restrict_value(self, value: ColumnLineage) -> ColumnLineage:
        return value.add_conditions(self.conditions, self.tables)


def merge_rows(parts: Iterable[DataSetRows]) -> DataSetRows:
    rows = list(parts)
    return DataSetRows(
        frozenset().union(*(part.conditions for part in rows)),
        frozenset().union(*(part.tables for part in rows)),
        frozenset().union(*(part.queries for part in rows)),
    )


class Tracer:
    """One per unit of analysis. Its results are cached in the catalog, for all units."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.findings: list[Finding] = []
        self._cache: dict[Hashable, tuple[Any, set[CatalogKey], list[Finding]]] = (
            catalog.derived_cache.setdefault(Tracer, {})
        )
        self._active_keys: set[Hashable] = set()

    @contextmanager
    def collect_findings(self) -> Iterator[list[Finding]]:
        """Divert the findings of the block to the yielded list."""
        outer, self.findings = self.findings, []
        try:
            yield self.findings
        finally:
            self.findings = outer

    def compute_cached_result[T](self, key: Hashable, compute: Callable[[], T], circular_result: T) -> T:
        """Return the cached result of `compute`, and replay its findings and catalog lookups."""
        if key in self._active_keys:
            return circular_result
        if key not in self._cache:
            self._active_keys.add(key)
            with self.catalog.track_dependencies() as lookups, self.collect_findings() as new_findings:
                result = compute()
            self._active_keys.remove(key)
            self._cache[key] = (result, lookups, list(dict.fromkeys(new_findings)))
        cached_result: T
        cached_result, lookups, new_findings = self._cache[key]
        self.catalog.add_dependencies(lookups)
        self.findings += new_findings
        return cached_result

    def find_data_sets(self, reference: Reference | DerivedSource, scope: str) -> list[DataSetEntry]:
        if not (entries := find_data_sets(self.catalog, reference.scope or scope, reference.data_set)):
            self.findings.append(findings.build_unknown_object("data set", reference.data_set))
        return entries

    def get_table(self, entry: DataSetEntry) -> TableRef:
        return build_table_ref(self.catalog, DATA_SET_NAMESPACE, entry.title, entry.owner.origin)

    def find_field(self, entry: DataSetEntry, name: str) -> Field | None:
        fields = self._index_fields(entry)
        return fields.get(name) or fields.get(name.casefold())

    def list_fields(self, entry: DataSetEntry) -> list[Field]:
        """Return the listed fields, then the other columns that its queries select."""

        def collect_fields() -> list[Field]:
            fields = list(entry.data_set.fields)
            listed = {name.casefold() for field in fields for name in (field.name, field.column)}
            for source in self._list_sources(entry):
                if isinstance(source, SourceRows):
                    names = source.list_names()
                else:
                    names = [] if entry.data_set.fields else [item.name for item in self.list_fields(source)]
                fields += (Field(name) for name in dict.fromkeys(names) if name.casefold() not in listed)
                listed.update(map(str.casefold, names))
            return fields

        with self.collect_findings():  # `trace_rows` reports those of the sources
            return self.compute_cached_result(("fields", entry.key), collect_fields, [])

    def trace_field(self, entry: DataSetEntry, field: Field) -> ColumnLineage | None:
        """Return the lineage of the definition of `field`."""
        if field.expressions:
            return self.trace_alternatives(field.expressions, entry.owner.scope)
        return self._read_source_column(entry, field.column or field.name, can_infer=True)

    def trace_alternatives(self, expressions: Iterable[Expression], scope: str) -> ColumnLineage:
        return merge_alternatives(self.trace_expression(expression, scope) for expression in expressions)

    def trace_expression(self, expression: Expression, scope: str) -> ColumnLineage:
        if expression.error:
            self.findings.append(findings.build_unparsed_formula(expression))
        inputs = self._read_references(expression.values, scope)
        if expression.is_copy and len(inputs) == 1:
            value = next(iter(inputs.values()))
            value = replace(value, text=expression.text) if value.kind == "identity" else value
        else:
            value = derive_value(expression.text, inputs, is_aggregate=expression.is_aggregate)
        if expression.filters:
            value = self._build_condition("filter", expression, expression.filters, scope).restrict_value(
                value
            )
        return replace(
            value, steps=value.steps[:_MAX_STEP_COUNT], assumed=value.assumed or bool(expression.error)
        )

    def trace_conditions(
        self, role: ConditionRole, expressions: Iterable[Expression], scope: str
    ) -> DataSetRows:
        rows = []
        for expression in expressions:
            if expression.error:
                self.findings.append(findings.build_unparsed_formula(expression))
            rows.append(
                self._build_condition(role, expression, expression.values + expression.filters, scope)
            )
        return merge_rows(rows)

    def trace_rows(self, entry: DataSetEntry) -> DataSetRows:
        """Return the lineage of the definition of the rows of `entry`."""

        def trace_sources() -> DataSetRows:
            data_set, scope = entry.data_set, entry.owner.scope
            self.findings += map(findings.build_problem, data_set.problems)
            sources = [
                DataSetRows(source.query.conditions, source.query.tables, source.scans)
                if isinstance(source, SourceRows)
                else self.read_rows(source)
                for source in self._list_sources(entry)
            ]
            filters = self.trace_conditions("filter", data_set.filters, scope)
            joins = self.trace_conditions("join", data_set.joins, scope)
            with self.collect_findings():  # a field that is not used needs none
                values = self._read_references(data_set.named_fields, scope).values()
            scans = build_scans(field for value in values for field in value.certain_sources)
            return merge_rows([*sources, filters, joins, DataSetRows(queries=frozenset(scans))])

        return self.compute_cached_result(("rows", entry.key), trace_sources, DataSetRows())

    def read_rows(self, entry: DataSetEntry) -> DataSetRows:
        """Return the rows of `entry` as its consumers see them."""
        if entry.data_set.is_inline:
            return self.trace_rows(entry)
        return DataSetRows(tables=frozenset((self.get_table(entry),)))

    def read_field(self, entry: DataSetEntry, name: str, *, can_infer: bool = True) -> ColumnLineage | None:
        """Return the field `name` as consumers see it. Without `can_infer`, it must be known to exist."""
        field = self.find_field(entry, name)
        if field and not entry.data_set.is_inline:
            return read_field(FieldRef(self.get_table(entry), field.name), name)

        def trace_column() -> ColumnLineage | None:
            if field:
                return self.trace_field(entry, field)
            return self._read_source_column(entry, name, can_infer=can_infer)

        value = self.compute_cached_result(("field", entry.key, name, can_infer), trace_column, None)
        return value and self.trace_rows(entry).restrict_value(value)

    def _index_fields(self, entry: DataSetEntry) -> dict[str, Field]:
        def build_index() -> dict[str, Field]:
            fields = self.list_fields(entry)
            return (
                {alias.casefold(): field for field in fields for alias in field.aliases}
                | {field.name.casefold(): field for field in reversed(fields)}
                | {field.name: field for field in fields}
            )

        return self.compute_cached_result(("index", entry.key), build_index, {})

    def _list_sources(self, entry: DataSetEntry) -> list[SourceRows | DataSetEntry]:
        def resolve_sources() -> list[SourceRows | DataSetEntry]:
            sources: list[SourceRows | DataSetEntry] = []
            for source in entry.data_set.sources:
                if isinstance(source, DerivedSource):
                    sources += self.find_data_sets(source, entry.owner.scope)
                else:
                    sources.append(trace_source(source, entry.owner, self.catalog, self.findings))
            return sources

        return self.compute_cached_result(("sources", entry.key), resolve_sources, [])

    def _read_source_column(self, entry: DataSetEntry, name: str, *, can_infer: bool) -> ColumnLineage | None:
        sources = self._list_sources(entry)
        known = [
            source.find_column(name)
            if isinstance(source, SourceRows)
            else self.read_field(source, name, can_infer=False)
            for source in sources
        ]
        values = list(filter(None, known))
        if can_infer and not (values and entry.data_set.is_join):
            others = [source for source, value in zip(sources, known, strict=True) if not value]
            # A definition that lacks the column may be stale, so it is used if no other source can have it.
            open_sources = [
                item for item in others if not (isinstance(item, SourceRows) and item.is_complete())
            ]
            inferred = (
                source.infer_column(name) if isinstance(source, SourceRows) else self.read_field(source, name)
                for source in (open_sources if open_sources or values else others)
            )
            values += filter(None, inferred)
            if entry.data_set.is_join and len(values) > 1:
                self.findings.append(findings.build_ambiguous_field(entry.title, name))
                return replace(merge_alternatives(values), assumed=True)
        return merge_alternatives(values) if values else None

    def _read_references(self, references: Iterable[Reference], scope: str) -> dict[str, ColumnLineage]:
        inputs: dict[str, ColumnLineage] = {}
        for reference in references:
            entries = self.find_data_sets(reference, scope)
            name = reference.field or reference.data_set
            values = [
                value for entry in entries if reference.field and (value := self.read_field(entry, name))
            ]
            if entries and not values:  # the rows are read, whatever the field is
                if reference.field:
                    self.findings.append(findings.build_unknown_field(entries[0].title, name))
                values = [self.read_rows(entry).restrict_value(ColumnLineage(name)) for entry in entries]
            if values:
                value = merge_alternatives(values)
                inputs[f"{reference.data_set}.{name}" if inputs.get(name, value) != value else name] = value
        return inputs

    def _build_condition(
        self, role: ConditionRole, expression: Expression, references: Iterable[Reference], scope: str
    ) -> DataSetRows:
        value = derive_value(expression.text, self._read_references(references, scope))
        own_conditions = {Condition(role, expression.text, value.sources)} if value.sources else set()
        return DataSetRows(value.conditions | own_conditions, value.tables)
