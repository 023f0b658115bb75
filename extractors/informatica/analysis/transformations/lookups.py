"""Lookups, connected or called, on a table, a query, a file or another pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from extractors.informatica import attributes
from extractors.informatica.analysis.expressions import parse_expression
from extractors.informatica.analysis.parameters import find_unresolved_parameters
from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.planning.designs import Definition
from extractors.informatica.analysis.tracing import table_refs
from extractors.informatica.analysis.tracing.evaluator import Callee, ExpressionEvaluator
from extractors.informatica.analysis.tracing.scope import (
    Node,
    RowLineage,
    build_unknown_value,
    mark_value_assumed,
    merge_row_lineage,
)
from extractors.informatica.analysis.transformations.database import ConnectedNode
from extractors.informatica.analysis.transformations.queries import (
    Override,
    find_parameter_columns,
    is_placeholder,
    is_resolved_column,
    trace_generated_query,
    trace_override,
)
from extractors.informatica.tables import FieldRow, PortRow
from extractors.packing import pack_rows
from lineage.column_lineage import ColumnLineage, build_conditions, merge_alternatives, read_field
from lineage.identity import FieldRef, TableRef
from lineage.sql import Query

_NEW_ROW_PORT = "NEWLOOKUPROW"


class Lookup(ConnectedNode, Callee):
    def compute_output(self, port: str) -> ColumnLineage:
        port_definition = self.ports.get(port.upper())
        if port_definition is None or "INPUT" in port_definition.port_type:
            return self.get_input(port)
        # else it is NewLookupRow
        value = (
            self._trace_column(port_definition) if is_lookup_column(port_definition) else ColumnLineage(port)
        )
        associated_expression = port_definition.ref_field or port_definition.expression
        if (
            associated_expression
            and self.get_attribute(attributes.DYNAMIC_CACHE) == "YES"
            and associated_expression != "Sequence-ID"
        ):
            value = merge_alternatives(
                [value, ExpressionEvaluator(self, self._get_port_value).evaluate_text(associated_expression)]
            )
        return self._connected_match.restrict_value(value)

    def evaluate_call(self, arguments: Sequence[ColumnLineage]) -> ColumnLineage:
        """The arguments feed the input ports in order. The result is the return port, or the one output."""
        ports = self.port_list
        inputs = [port.name.upper() for port in ports if "INPUT" in port.port_type]
        results = [port for port in ports if "RETURN" in port.port_type]
        results = results or [port for port in ports if "OUTPUT" in port.port_type and is_lookup_column(port)]
        if len(results) != 1:
            message = f"The lookup {self.name} is called but has no return port."
            self.session.report_finding(
                "unresolved name", message, code="lookup-without-return-port", subject=self.name
            )
        value = self._trace_column(results[0]) if len(results) == 1 else build_unknown_value(self.name)
        return self._trace_condition(dict(zip(inputs, arguments, strict=False))).restrict_value(value)

    def compute_rows(self, group: str) -> RowLineage:
        return RowLineage(tables=self._source_rows.tables)

    def iter_selected_fields(self) -> Iterator[FieldRef]:
        """Yield the columns of the generated query. Tracing an override records its own."""
        if self.pipeline is None and self.override == Override():
            for port in filter(is_lookup_column, self.port_list):
                if port.name.upper() != _NEW_ROW_PORT:
                    yield from self._read_table_column(port).sources

    def get_definitions(self) -> Iterable[tuple[TableRef, Definition]]:
        """Define a lookup file from the ports. A table is not defined, as the ports may omit columns."""
        if not self.is_file or self.ref is None:
            return ()
        fields = [FieldRow(name=port.name) for port in self.port_list if is_lookup_column(port)]
        return [(self.ref, Definition(self.design.name, "Flat File", fields=pack_rows(fields)))]

    @cached_property
    def is_file(self) -> bool:
        kinds = self.get_attribute(attributes.LOOKUP_SOURCE_TYPE) + self.get_attribute(attributes.EXTENSION)
        return "file" in kinds.lower()

    def _get_port_value(self, port: PortRow) -> ColumnLineage:
        return self.get_input(port.name) if "INPUT" in port.port_type else self._trace_column(port)

    def _trace_condition(self, arguments: dict[str, ColumnLineage]) -> RowLineage:
        text = self.attributes.get(attributes.LOOKUP_CONDITION, "")
        condition = ExpressionEvaluator(self, self._get_port_value, arguments).evaluate_text(text)
        return merge_row_lineage(
            [RowLineage(build_conditions("lookup", condition), condition.tables), self._source_rows]
        )

    @cached_property
    def _connected_match(self) -> RowLineage:
        return self._trace_condition({})

    def _trace_column(self, port: PortRow) -> ColumnLineage:
        name = port.name.upper()
        if self.pipeline:
            port_definition = self.pipeline.ports.get(name)
            return self.pipeline.get_output(port_definition.name if port_definition else port.name)
        query = self._query
        if query is None or not (query.columns or query.unexpanded_tables):
            return self._read_table_column(port)
        if selected_value := self.values_by_port.get(name) or query.get_column(name):
            if selected_value.certain_sources or is_resolved_column(selected_value, name):
                return selected_value
            table_column = self._read_table_column(port)
            return table_column if table_column.sources else selected_value
        if self.override.is_partial or find_parameter_columns(query):
            return self._read_table_column(port)
        message = f"The query of the lookup {self.name} has no column named {port.name}."
        remedy = "Alias a column to the port."
        self.session.report_finding(
            "override does not fit",
            message,
            remedy,
            tables=query.tables,
            code="lookup-column-mismatch",
            subject=f"{self.name}.{port.name}",
        )
        return build_unknown_value(port.name)

    def _read_table_column(self, port: PortRow) -> ColumnLineage:
        """The table name property remains set even if the override query reads only other tables."""
        ref, query = self.ref, self._query
        if ref is None or (query and ref.name not in {table.name for table in query.tables}):
            return build_unknown_value(port.name)
        title = self.design.name if self.is_file else ref.name
        value = read_field(FieldRef(ref, port.name.upper()), f"{title}.{port.name}")
        is_assumed = self.override != Override() or (not self.is_file and is_placeholder(ref))
        return mark_value_assumed(value) if is_assumed else value

    @cached_property
    def values_by_port(self) -> dict[str, ColumnLineage]:
        """The query's columns by port: by alias, else by the one field that they read, else by position."""
        columns = self._query.columns if self._query else ()
        values_by_port = {
            name.upper(): value for name, value in reversed(columns) if name.upper() in self.ports
        }
        unmatched_columns = [value for name, value in columns if name.upper() not in self.ports]
        unmatched_ports = [name for name in self._get_select_order() if name not in values_by_port]
        for name in list(unmatched_ports):
            if matches := [
                value for value in unmatched_columns if {field.name for field in value.sources} == {name}
            ]:
                values_by_port[name] = matches[0]
                unmatched_columns.remove(matches[0])
                unmatched_ports.remove(name)
        if len(unmatched_ports) != len(unmatched_columns):
            unmatched_ports = [
                name for name in unmatched_ports if name in self._condition_names or self._is_output(name)
            ]
        if len(unmatched_ports) == len(unmatched_columns):
            values_by_port.update(
                zip(
                    unmatched_ports,
                    map(mark_value_assumed, unmatched_columns)
                    if len(unmatched_columns) > 1
                    else unmatched_columns,
                    strict=True,
                )
            )
        return values_by_port

    def _get_select_order(self) -> list[str]:
        """As in the query that PowerCenter generates, the condition's columns come last."""
        names = [name for name, port in self.ports.items() if is_lookup_column(port)]
        condition_ports = [name for name in self._condition_names if name in names]
        return [name for name in names if name not in condition_ports] + condition_ports

    def _is_output(self, name: str) -> bool:
        return "OUTPUT" in self.ports[name].port_type

    @cached_property
    def _condition_names(self) -> tuple[str, ...]:
        return parse_expression(self.attributes.get(attributes.LOOKUP_CONDITION, "").upper()).names

    @cached_property
    def pipeline(self) -> Node | None:
        if self.get_attribute(attributes.LOOKUP_SOURCE_TYPE) != "Source Qualifier":
            return None
        return self.scope.find_callee(self.get_attribute(attributes.LOOKUP_TABLE))

    @cached_property
    def _override_text(self) -> str:
        text = "" if self.is_file else self.get_attribute(attributes.LOOKUP_SQL)
        if not text and (table := self.get_attribute(attributes.LOOKUP_TABLE)).startswith("("):
            return f"SELECT * FROM {table}"
        return text

    @cached_property
    def override(self) -> Override:
        if not (text := self._override_text):
            return Override()
        description = f"the query of the lookup {self.name}"
        tables = [self._table_ref] if self._table_ref and not is_placeholder(self._table_ref) else []
        return trace_override(self, text, description, tables, self._get_select_order())

    @cached_property
    def _query(self) -> Query | None:
        return self.override.query

    @cached_property
    def ref(self) -> TableRef | None:
        """The file or table. A parameter without a value is a placeholder table of its own name."""
        if self.is_file:
            directory = self.get_attribute(attributes.LOOKUP_DIRECTORY)
            name = self.get_attribute(attributes.LOOKUP_FILE)
            return table_refs.resolve_file(self, directory, name, self._get_file_title())
        ref = self._table_ref
        if ref and is_placeholder(ref) and not self._query:
            self.session.report_parameters(ref.name, f"the table name of the lookup {self.name}")
        if ref is None and self.override.is_partial and not self._query:
            parameter, *_ = find_unresolved_parameters(self._override_text)
            return TableRef(self.database.namespace, parameter.upper())
        return ref

    @cached_property
    def _table_ref(self) -> TableRef | None:
        raw_name = self.get_attribute(attributes.LOOKUP_TABLE)
        return (
            table_refs.resolve_table(self, self.database, "", raw_name)
            if raw_name[:1] not in ("", "(")
            else None
        )

    def _get_file_title(self) -> str:
        """A non-reusable lookup's name is unique only in its mapping, unless it is a file definition's."""
        mapping, name = self.scope.mapping, self.design.name
        definitions = (
            registry.find_design(self.session.catalog, kind, mapping.folder, name, Definition).body
            for kind in ("SOURCE", "TARGET")
        )
        if name not in mapping.transformations or any(
            definition and table_refs.is_file_type(definition.database_type) for definition in definitions
        ):
            return name
        return f"{mapping.name}.{name}"

    @cached_property
    def _source_rows(self) -> RowLineage:
        if self.pipeline:
            return merge_row_lineage([self.pipeline.get_rows(""), self.pipeline.get_input_rows()])
        if self._query:
            return RowLineage(self._query.conditions, self._query.tables)
        ref, condition = self.ref, self.get_attribute(attributes.LOOKUP_FILTER)
        if ref is None:
            table_or_query = self.attributes.get(attributes.LOOKUP_TABLE) or self.attributes.get(
                attributes.LOOKUP_SQL
            )
            if self.port_list and not table_or_query:
                message = f"The lookup {self.name} names no table."
                self.session.report_finding(
                    "unresolved name", message, hides="tables", code="lookup-without-table", subject=self.name
                )
            return RowLineage()
        if not condition or self.is_file:
            return RowLineage(tables=frozenset((ref,)))
        query = trace_generated_query(self, {ref.name: ref}, f'"{ref.name}"', [condition])
        return RowLineage(query.conditions, query.tables | {ref})


def is_lookup_column(port: PortRow) -> bool:
    return "LOOKUP" in port.port_type.split("/") or port.port_type in ("OUTPUT", "RETURN", "RETURN/OUTPUT")
