"""Target instances and their writes."""

from collections.abc import Iterable
from functools import cached_property

from extractors.informatica import attributes
from extractors.informatica.analysis.expressions import parse_expression
from extractors.informatica.analysis.tracing import table_refs
from extractors.informatica.analysis.tracing.session import Database, is_parameter
from extractors.informatica.analysis.tracing.sql_text import deletes_by_parameter
from extractors.informatica.analysis.transformations.calculating import UpdateStrategy
from extractors.informatica.analysis.transformations.database import assign_stage, trace_pre_and_post_sql
from extractors.informatica.analysis.transformations.stored import LocationProperties, StorageNode
from extractors.informatica.tables import FieldRow
from extractors.packing import unpack_rows
from lineage.analysis import Write, WriteOperation
from lineage.column_lineage import ColumnLineage
from lineage.sql import Name, trace_statement

_STRATEGIES: dict[str, WriteOperation] = {"DD_INSERT": "insert", "DD_UPDATE": "update", "DD_DELETE": "delete"}
_STRATEGIES_BY_CODE: dict[str, WriteOperation] = {"0": "insert", "1": "update", "2": "delete"}
_TREATMENTS: dict[str, WriteOperation] = {"insert": "insert", "update": "update", "delete": "delete"}


class TargetNode(StorageNode):
    kind = "TARGET"
    location_properties = LocationProperties(
        attributes.PREFIX,
        attributes.TARGET_TABLE,
        attributes.OUTPUT_DIRECTORY,
        attributes.OUTPUT_FILE,
        attributes.OUTPUT_TYPE,
    )

    def trace_writes(self) -> Iterable[Write]:
        pre_writes, post_writes = ([], []) if self.is_file else trace_pre_and_post_sql(self, self.database)
        truncations = [write for write in pre_writes if self._is_truncation(write)]
        return [
            *assign_stage((write for write in pre_writes if write not in truncations), self, "pre SQL", -1),
            *self._trace_loads(is_truncated=bool(truncations)),
            *assign_stage(post_writes, self, "post SQL", 1),
        ]

    @cached_property
    def database(self) -> Database:
        """A target definition has no owner, so without a connection its folder is the namespace alias."""
        connection = table_refs.resolve_connection(self)
        database_type = self.get_attribute(attributes.CONNECTION_TYPE) or self.definition.database_type
        if table_refs.is_explicit_connection(connection):
            return self.session.resolve_database(connection, database_type)
        default_namespace = self.session.catalog.naming.resolve_alias(self.scope.mapping.folder.name)
        return Database(default_namespace, database_type)

    def _is_truncation(self, write: Write) -> bool:
        """Return whether `write` truncates this table or deletes all its rows."""
        is_same_table = write.target.name == self.ref.name and write.target.namespace.is_compatible_with(
            self.ref.namespace
        )
        if (
            not is_same_table
            or write.operation not in ("delete", "replace")
            or write.values
            or write.conditions
        ):
            return False
        code = self.get_attribute(attributes.PRE_SQL)
        return not deletes_by_parameter(code, self.database.dialect, self.ref.name)

    def _trace_loads(self, *, is_truncated: bool) -> list[Write]:
        rows, operation = self.get_input_rows(), self.get_operation()
        values = {port.upper(): self.get_input(port) for port in self.get_linked_fields()}
        override_sql = self.get_attribute(attributes.UPDATE_OVERRIDE)
        may_update = override_sql and (operation in ("update", "merge") or self._is_operation_unspecified())
        updates = self._trace_update_override(override_sql, values) if may_update else []
        updates = [rows.apply_to_write(write) for write in updates]
        if updates and operation == "update":
            return assign_stage(updates, self, "", 0)
        overwrites = self.is_file and self.get_attribute(attributes.APPEND) != "YES"
        if is_truncated or overwrites or self.get_attribute(attributes.TRUNCATE) == "YES":
            operation = "replace"
        load = Write(self.ref, operation, values, rows.conditions, rows.tables, requirement=rows.requirement)
        return assign_stage([load], self, "", 0) + assign_stage(updates, self, "update override", 0)

    def get_linked_fields(self) -> list[str]:
        declared_fields = [
            field.name for field in unpack_rows(self.definition.fields, FieldRow) if field.name in self.links
        ]
        # a placeholder has none
        linked_fields = sorted(name for name, link in self.links.items() if link.from_field)
        return list(dict.fromkeys(declared_fields + linked_fields))

    def _is_operation_unspecified(self) -> bool:
        """Return whether neither a session nor an update strategy specifies the operation."""
        return (
            not self.session.get_attribute(attributes.TREAT_ROWS_AS) and not self._get_strategy_operations()
        )

    def get_operation(self) -> WriteOperation:
        treatment = _TREATMENTS.get(self.session.get_attribute(attributes.TREAT_ROWS_AS).lower())
        operations = {treatment} if treatment else self._get_strategy_operations()
        if "update" in operations and self.get_attribute(attributes.UPDATE_ELSE_INSERT) == "YES":
            return "merge"
        only_inserts = operations == {"update"} and self.get_attribute(attributes.UPDATE_AS_INSERT) == "YES"
        if self.is_file or only_inserts:
            return "insert"
        return "merge" if len(operations) > 1 else next(iter(operations), "insert")

    def _get_strategy_operations(self) -> set[WriteOperation]:
        """Return the operations that upstream update strategies can select; any, if a port decides."""
        operations: set[WriteOperation] = set()
        for node, _ in self.find_upstream_streams():
            if isinstance(node, UpdateStrategy):
                strategy = parse_expression(node.attributes.get(attributes.UPDATE_STRATEGY, "0"))
                named_operations = {
                    _STRATEGIES[word] for word in map(str.upper, strategy.names) if word in _STRATEGIES
                }
                coded_operation = _STRATEGIES_BY_CODE.get(strategy.text)
                operations |= named_operations or (
                    {coded_operation} if coded_operation else {"insert", "update"}
                )
        return operations

    def _trace_update_override(self, text: str, values: dict[str, ColumnLineage]) -> list[Write]:
        """Trace `text`, binding each `:TU.name` to that port's item in `values`."""
        if is_parameter(text):
            self.session.report_parameters(text, f"the update override of {self.name}", [self.ref])
            return []
        self.session.record_value_parameters(text)
        ports: dict[Name, ColumnLineage] = {(":TU", name): value for name, value in values.items()}
        return trace_statement(text, self.session.bind_context(self.database, ports))
