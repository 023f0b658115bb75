"""Sources, and the qualifiers that read them."""

from collections.abc import Iterable
from functools import cached_property

from extractors.informatica import attributes
from extractors.informatica.analysis.planning.designs import Definition
from extractors.informatica.analysis.tracing import table_refs
from extractors.informatica.analysis.tracing.query_text import split_join_and_filters
from extractors.informatica.analysis.tracing.scope import (
    Node,
    RowLineage,
    Stream,
    build_unknown_value,
    mark_value_assumed,
)
from extractors.informatica.analysis.tracing.session import Database
from extractors.informatica.analysis.transformations.database import (
    ConnectedNode,
    assign_stage,
    trace_pre_and_post_sql,
)
from extractors.informatica.analysis.transformations.queries import (
    Override,
    align_columns,
    find_parameter_columns,
    is_placeholder,
    is_resolved_column,
    may_read_table,
    trace_generated_query,
    trace_override,
)
from extractors.informatica.analysis.transformations.stored import LocationProperties, StorageNode
from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, read_field
from lineage.identity import UNKNOWN_NAMESPACE, FieldRef, Namespace, TableRef
from lineage.requirements import Requirement, require_any_table, require_table
from lineage.sql import Query


class SourceNode(StorageNode):
    kind = "SOURCE"
    location_properties = LocationProperties(
        attributes.OWNER,
        attributes.SOURCE_TABLE,
        attributes.SOURCE_DIRECTORY,
        attributes.SOURCE_FILE,
        attributes.INPUT_TYPE,
    )

    def compute_output(self, port: str) -> ColumnLineage:
        return read_field(FieldRef(self.ref, port.upper()), f"{self._title}.{port}")

    def compute_rows(self, group: str) -> RowLineage:
        return RowLineage(tables=frozenset((self.ref,)))

    def compute_requirement(self, group: str) -> Requirement:
        return require_table(self.ref)

    def get_input_streams(self, group: str) -> Iterable[Stream]:
        return ()

    def get_definitions(self) -> Iterable[tuple[TableRef, Definition]]:
        """The connection of a qualifier whose query does not read this source does not locate it."""
        if self.is_file or not self._readers or self.ref.namespace == self._default_namespace:
            return super().get_definitions()
        is_read = any(
            may_read_table(node.get_attribute(attributes.SQL_QUERY), self.ref, self.database.dialect)
            for node in self._readers
        )
        return [(self.ref if is_read else TableRef(UNKNOWN_NAMESPACE, self.ref.name), self.definition)]

    @cached_property
    def database(self) -> Database:
        """The connection is set on the qualifier."""
        definition = self.definition
        for node in (*self._readers, self):
            if table_refs.is_explicit_connection(connection := table_refs.resolve_connection(node)):
                database_type = node.get_attribute(attributes.CONNECTION_TYPE) or definition.database_type
                return self.session.resolve_database(connection, database_type)
        return Database(self._default_namespace, definition.database_type)

    @cached_property
    def _readers(self) -> list[Node]:
        name = self.instance.row.name
        return [node for node in self.scope.transformations.values() if name in node.instance.sources]

    @cached_property
    def _default_namespace(self) -> Namespace:
        return table_refs.get_default_namespace(
            self.definition, self.scope.mapping.folder, self.session.catalog.naming
        )

    @cached_property
    def _title(self) -> str:
        return self.definition.name if self.is_file else self.ref.name


class Qualifier(ConnectedNode):
    """Passes its sources' fields on, unless a query replaces them."""

    def compute_output(self, port: str) -> ColumnLineage:
        if self._query is None:
            return (
                mark_value_assumed(self.get_input(port)) if self.override.is_partial else self.get_input(port)
            )
        value = self._values_by_port.get(port)
        if value is None:
            return self._trace_unbound_port(port, self._query)
        name = value.text.upper().rpartition(".")[2]
        if not is_resolved_column(value, name) and (column := self._find_source_column(port, name, value)):
            return mark_value_assumed(column)
        return value

    def compute_rows(self, group: str) -> RowLineage:
        query = self._query or self.default_query
        tables = frozenset(table for table in query.tables if not is_placeholder(table))
        if self.override.is_partial and not tables:
            tables = frozenset(source.ref for source in self.sources)
        return RowLineage(query.conditions, tables)

    def compute_requirement(self, group: str) -> Requirement:
        query = self._query or self.default_query
        if self.override.is_partial and query.requirement is None:
            return require_any_table(self.get_rows(group).tables)
        return query.get_requirement() if self._query or query.tables else super().compute_requirement(group)

    def get_input_streams(self, group: str) -> Iterable[Stream]:
        return (
            ()
            if self._query
            else [*((source, "") for source in self.sources), *super().get_input_streams(group)]
        )

    def trace_writes(self) -> Iterable[Write]:
        pre_writes, post_writes = trace_pre_and_post_sql(self, self.database)
        return [
            *assign_stage(pre_writes, self, "pre SQL", -1),
            *assign_stage(post_writes, self, "post SQL", 1),
        ]

    def _find_source_column(self, port: str, name: str, value: ColumnLineage) -> ColumnLineage | None:
        """Find the source that has the column `name`, for a `value` whose table the query does not show."""
        hidden_sources = [
            source
            for source in self.sources
            if self.override.is_partial and source.ref.name not in self._read_names
        ]
        linked_value = self.get_input(port)
        for field in linked_value.sources:
            is_hidden = any(source.ref == field.table for source in hidden_sources)
            if field.name == name and (
                is_hidden or (field.table.name in self._read_names and not value.certain_sources)
            ):
                return linked_value
        owners = [
            source
            for source in hidden_sources
            if any(column.name == name for column in self.session.catalog.get_columns(source.ref))
        ]
        return owners[0].get_output(name) if len(owners) == 1 else None

    def _trace_unbound_port(self, port: str, query: Query) -> ColumnLineage:
        """Trace a port that no known column fills. Its link counts only if the query may read that source."""
        linked_value = self.get_input(port)
        linked_field = min(linked_value.sources, default=None)
        is_read = linked_field is not None and linked_field.table.name in self._read_names
        star_tables = [table for table in query.unexpanded_tables if not is_placeholder(table)]
        has_hidden_source = self.override.is_partial and not star_tables
        if linked_field and (has_hidden_source or (is_read and len(star_tables) != 1)):
            return mark_value_assumed(linked_value)
        name = linked_field.name if linked_field and is_read else port.upper()
        wildcard_value = query.get_column(name) if query.unexpanded_tables else None
        if (
            wildcard_value
            and linked_field
            and linked_field.table.name in (table.name for table in star_tables)
        ):
            return wildcard_value
        if star_tables:
            names = ", ".join(sorted(table.name for table in star_tables))
            message = f"The query of {self.name} selects * from {names}, whose columns no source defines."
            self.session.report_finding(
                "missing definition",
                message,
                "Add their definitions.",
                tables=star_tables,
                code="unexpanded-star",
                subject=names,
            )
        return mark_value_assumed(wildcard_value) if wildcard_value else build_unknown_value(port)

    @cached_property
    def database(self) -> Database:
        return self.sources[0].database if self.sources else self.resolve_database("$Source")

    @cached_property
    def sources(self) -> list[SourceNode]:
        names = self.instance.sources or dict.fromkeys(link.from_instance for link in self.links.values())
        return [source for name in names if isinstance(source := self.scope.sources.get(name), SourceNode)]

    @cached_property
    def override(self) -> Override:
        text = self.get_attribute(attributes.SQL_QUERY)
        if not text or any(source.is_file for source in self.sources):
            return Override()
        tables = [source.ref for source in self.sources]
        return trace_override(self, text, f"the query of {self.name}", tables, self.selected_ports)

    @cached_property
    def _query(self) -> Query | None:
        return self.override.query

    @cached_property
    def _read_names(self) -> set[str]:
        return {table.name for table in self._query.tables} if self._query else set()

    @cached_property
    def selected_ports(self) -> list[str]:
        """The ports with an outgoing link."""
        linked_ports = self.scope.get_linked_outputs(self.instance)
        return [port.name for port in self.port_list if port.name in linked_ports or not linked_ports]

    @cached_property
    def _values_by_port(self) -> dict[str, ColumnLineage | None]:
        """The select list bound to the ports by position; aliases are ignored."""
        query, ports = self._query or Query(), self.selected_ports
        columns = query.columns
        if len(columns) < len(ports) and (indexes := find_parameter_columns(query)):
            names = " ".join(columns[index][1].text for index in indexes)
            self.session.report_parameters(names, f"the query of {self.name}")
        elif columns and len(columns) != len(ports) and not query.unexpanded_tables:
            message = (
                f"The query of {self.name} selects {len(columns)} columns for {len(ports)} linked ports."
            )
            remedy = "Columns are bound to ports by position. Check the query against the ports."
            self.session.report_finding(
                "override does not fit",
                message,
                remedy,
                tables=query.tables,
                code="override-column-count",
                subject=self.name,
            )
        return dict(zip(ports, align_columns(query, len(ports)), strict=True))

    @cached_property
    def default_query(self) -> Query:
        """Trace the query that PowerCenter generates from the join and the filter."""
        join, condition = (
            self.get_attribute(attributes.USER_JOIN),
            self.get_attribute(attributes.SOURCE_FILTER),
        )
        sources = [source for source in self.sources if not source.is_file]
        if not sources or not (join or condition):
            return Query()
        refs = {source.definition.name.upper(): source.ref for source in sources}
        refs |= {source.ref.name: source.ref for source in sources}
        tables, conditions = split_join_and_filters(join, condition)
        return trace_generated_query(self, refs, tables or build_from_clause(sources), conditions)


def build_from_clause(sources: list[SourceNode]) -> str:
    """Alias a table that is read twice by the names of its instances."""
    names = [source.ref.name for source in sources]
    return ", ".join(
        f'"{name}" "{source.instance.row.name.upper()}"' if names.count(name) > 1 else f'"{name}"'
        for name, source in zip(names, sources, strict=True)
    )
