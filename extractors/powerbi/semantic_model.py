"""Converts a semantic model to data sets: one per table, with its columns and measures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from extractors.bi.model import (
    Connection,
    DataSet,
    Expression,
    Field,
    Model,
    Reference,
    Relationship,
    SqlSource,
    TableSource,
)
from extractors.powerbi.dax.analyzer import DaxAnalyzer
from extractors.powerbi.dax.values import TableValue
from extractors.powerbi.documents import FieldUse, ModelPart, ModelTable, PartitionSource, TableRelationship
from extractors.powerbi.m import values as m
from extractors.powerbi.m.evaluator import MEvaluator
from extractors.powerbi.m.sources import build_unknown_table
from extractors.powerbi.usage import FieldUsage, build_error, merge_usages, read_reference
from lineage.graphs import find_reachable

_GENERATED_TABLE_PREFIXES = ("LocalDateTable_", "DateTableTemplate_")


class SemanticModel:
    def __init__(self, definition: ModelPart, scope: str) -> None:
        self.definition, self.scope = definition, scope
        self.tables = [table for table in definition.tables if not _is_generated(table.name)]
        self._tables = {table.name.casefold(): table for table in self.tables}
        self._dax = DaxAnalyzer(self.tables, definition.functions, scope)
        self._databases = {
            source.name: m.Navigator(Connection(source.alias or source.name, "", source.dialect))
            for source in definition.data_sources
        }
        queries = {
            table.name: partition.source.expression
            for table in self.tables
            for partition in table.partitions
            if partition.source.type == "m"
        }
        queries |= {query.name: query.expression for query in definition.expressions}
        self._m = MEvaluator(queries, self._databases)
        self._date_columns = {
            link.to_table: Reference(link.from_table, link.from_column, scope)
            for link in definition.relationships
            if _is_generated(link.to_table)
        }
        for table in definition.tables:
            if reference := self._date_columns.get(table.name):
                self._dax.define_derived_table(table, FieldUsage(frozenset((reference,))))
        data_sets = list(map(self._build_data_set, self.tables))
        relationships = tuple(
            item for link in definition.relationships for item in _convert_relationship(link)
        )
        self.model = Model(
            definition.name, (*data_sets, *self._m.registry.data_sets), (), relationships, scope=scope
        )
        self._measure_inputs = {
            field.name.casefold(): field.expressions[0].values + field.expressions[0].filters
            for table, data_set in zip(self.tables, data_sets, strict=True)
            for field in data_set.fields[len(table.columns) :]
        }
        self._parents: dict[str, set[str]] = defaultdict(set)
        for item in relationships:
            self._parents[item.child.casefold()].add(item.parent.casefold())

    def resolve_use(self, use: FieldUse) -> list[Reference]:
        """Return the fields that a report means by `use`."""
        if use.table in self._date_columns:
            return [self._date_columns[use.table]]
        table = self._tables.get(use.table.casefold(), ModelTable(use.table))
        for hierarchy in table.hierarchies:
            if hierarchy.name == use.hierarchy:
                columns = [level.column for level in hierarchy.levels if use.name in ("", level.name)]
                return [Reference(table.name, column, self.scope) for column in columns or [use.name]]
        measure = self._dax.measures.get(use.name.casefold())
        if measure and not any(column.name.casefold() == use.name.casefold() for column in table.columns):
            return list(measure.values)  # a measure may have moved to another table
        return [Reference(use.table, use.name, self.scope)]

    def resolve_parameter(self, use: FieldUse) -> list[Reference]:
        """Return the column in which a field parameter lists its fields."""
        columns = self._tables.get(use.table.casefold(), ModelTable("")).columns
        return [
            Reference(use.table, item.name, self.scope)
            for item in columns
            if item.source_column == "[Value2]"
        ]

    def find_filtering_tables(self, references: Iterable[Reference]) -> set[str]:
        """Return the case-folded names of the tables whose filters affect `references`."""
        inputs = find_reachable(references, lambda item: self._measure_inputs.get(item.field.casefold()))
        tables = set(find_reachable((item.data_set.casefold() for item in inputs), self._parents.get))
        return tables | {table.name.casefold() for table in self.tables if table.calculation_group}

    def _build_data_set(self, table: ModelTable) -> DataSet:
        names = [column.source_column or column.name for column in table.columns if not column.expression]
        sources = [partition.source for partition in table.partitions]
        if table.refresh_policy and table.refresh_policy.source_expression:
            sources.append(PartitionSource("m", table.refresh_policy.source_expression))
        partitions = [
            self._load_partition(table, source, names)
            for source in dict.fromkeys(sources)
            if source.type != "policyRange"
        ]
        if not partitions and names:
            partitions = [
                self._load_partition(
                    table, PartitionSource("calculationGroup" if table.calculation_group else "none"), names
                )
            ]
        fields = []
        for column in table.columns:
            if column.expression:
                usage = self._dax.analyze_scalar(column.expression, table.name, has_row=True)
                expressions = [usage.to_expression(column.expression.strip())]
            else:
                name = column.source_column or column.name
                expressions = [
                    _get_column_usage(item.read_column(name)).to_expression(name) for item in partitions
                ]
            fields.append(Field(column.name, tuple(dict.fromkeys(expressions)), comment=column.description))
        for measure in table.measures:
            expression = self._dax.analyze_scalar(measure.expression, table.name).to_expression(
                measure.expression.strip()
            )
            fields.append(
                Field(measure.name, (replace(expression, is_copy=False),), comment=measure.description)
            )
        rows = m.merge_rows([partition.rows for partition in partitions])
        # Without `sources`, a field that a report still names after its removal is not inferred.
        filters = [rows.sources.to_expression(table.name), *rows.filters, *self._iter_security_filters(table)]
        return DataSet(
            table.name,
            fields=tuple(fields),
            filters=tuple(sorted(filters, key=repr)),
            joins=tuple(sorted(rows.joins, key=repr)),
            comment=table.description,
            problems=tuple(sorted(rows.problems, key=repr)),
            named_fields=tuple(sorted(rows.named_fields, key=repr)),
        )

    def _iter_security_filters(self, table: ModelTable) -> Iterator[Expression]:
        for role in self.definition.roles:
            for permission in role.table_permissions:
                if permission.name.casefold() == table.name.casefold() and (
                    text := permission.filter_expression
                ):
                    yield self._dax.analyze_scalar(text, table.name, has_row=True).to_expression(text.strip())

    def _load_partition(self, table: ModelTable, source: PartitionSource, names: list[str]) -> m.MTable:
        match source.type:
            case "m":
                return self._m.evaluate_table(source.expression, names)
            case "calculated":
                value = self._dax.analyze_table(source.expression)
                columns = {name: m.Scalar(_find_calculated_column(value, name)) for name in names}
                return m.MTable(
                    columns,
                    rows=m.RowConditions(
                        filters=frozenset((value.rows.to_expression(source.expression.strip()),))
                    ),
                )
            case "calculationGroup":
                items = table.calculation_group.calculation_items if table.calculation_group else ()
                usage = merge_usages(self._dax.analyze_scalar(item.expression, table.name) for item in items)
                usage = FieldUsage(
                    usage.values,
                    frozenset(item for item in usage.filters if item.data_set != table.name),
                    usage.errors,
                )
                return m.MTable({"Name": m.Scalar(usage)}, lambda _: m.Scalar())
            case "query":
                database = self._databases.get(
                    source.data_source, m.Navigator(Connection(source.data_source))
                )
                return self._m.registry.open_source(SqlSource(database.connection, source.query))
            case "entity":
                target = self._m.evaluate_value('#"' + source.expression_source.replace('"', '""') + '"')
                connection = (
                    target.connection
                    if isinstance(target, m.Navigator)
                    else Connection(source.expression_source)
                )
                return self._m.registry.open_source(
                    TableSource(connection, source.entity_name or table.name, source.schema_name)
                )
        return build_unknown_table([f"the partition type '{source.type}' is not supported"])


def _is_generated(table_name: str) -> bool:
    return table_name.startswith(_GENERATED_TABLE_PREFIXES)


def _get_column_usage(value: m.Value) -> FieldUsage:
    return value.usage if isinstance(value, m.Scalar) else m.get_usage(value)


def _find_calculated_column(table: TableValue, source_column: str) -> FieldUsage:
    """`source_column` is `[Name]` or `Table[Name]`."""
    qualifier, _, name = source_column.removesuffix("]").partition("[")
    qualifier, name = qualifier.strip("'"), name.replace("]]", "]") or qualifier
    if column := table.find_column(qualifier, name) or table.find_column("", name):
        return column.usage
    return (
        FieldUsage()
        if table.rows.errors
        else build_error(f"the table's formula has no column {source_column}")
    )


def _convert_relationship(link: TableRelationship) -> Iterator[Relationship]:
    if link.is_active and not _is_generated(link.to_table):
        keys = [
            read_reference(link.from_table, link.from_column),
            read_reference(link.to_table, link.to_column),
        ]
        text = f"{link.from_table}[{link.from_column}] = {link.to_table}[{link.to_column}]"
        condition = merge_usages(keys).to_expression(text)
        yield Relationship(link.from_table, link.to_table, condition)
        if link.cross_filtering_behavior == "bothDirections":
            yield Relationship(link.to_table, link.from_table, condition)
