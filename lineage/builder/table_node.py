"""A table while the graph is being assembled: its definitions, and the id of each of its fields."""

from collections.abc import Iterable
from functools import cached_property

from lineage.analysis import ColumnDefinition, TableDefinition, Write
from lineage.catalog import get_precedence
from lineage.merging import MergedTable


class TableNode:
    def __init__(self, node_id: str, merged: MergedTable, definitions: list[TableDefinition]) -> None:
        self.id = node_id
        self.ref = merged.refs[0]
        self.inferred_ids = merged.inferred_ids
        self.definitions = sorted(definitions, key=get_precedence, reverse=True)
        self.aliases = {alias for table in definitions for alias in table.aliases}
        self.aliases |= {ref.id for ref in merged.refs[1:] if not node_id.endswith(f".{ref.id}")}
        self.columns = {column.name: column for table in self.definitions[:1] for column in table.columns}
        self.has_unknown_columns = False  # its query has a `*` over an undefined table
        self._has_column_list = bool(self.columns)
        self.added_columns = {c.name: c for table in self.definitions[:1] for c in table.added_columns}
        self.is_from_sheet = False
        self.undeclared: set[str] = set()
        self._field_ids = {name: f"{node_id}.{name}" for name in self.columns}

    @property
    def name(self) -> str:
        return (self.definitions[0].title if self.definitions else "") or self.ref.name

    def list_field_names(self) -> list[str]:
        return [*self.columns, *sorted(self.undeclared)]

    def add_field(self, name: str) -> None:
        """Add a field that a sheet names. It counts as declared only in a table that a sheet declares."""
        if self.is_from_sheet:
            self.columns[name] = ColumnDefinition(name)
        self.get_field_id(name)

    def get_field_id(self, name: str) -> str:
        return self._field_ids.get(name) or self._create_field_id(name)

    def is_defined_by(self, write: Write) -> bool:
        """Whether `write`, which fills this table, is the query that defines it."""
        if write.operation == "replace":
            return any(table.kind == "materialized view" for table in self.definitions[:1])
        return write.operation in ("create", "view")

    def declare_fields(self, names: Iterable[str]) -> None:
        """Add the fields of a query that defines the table, unless a definition lists them."""
        for name in () if self._has_column_list else names:
            self.columns.setdefault(name, self.added_columns.get(name) or ColumnDefinition(name))

    def find_typed_column(self, name: str) -> ColumnDefinition | None:
        if (column := self.columns.get(name)) and column.type:
            return column
        return self._secondary_typed_columns.get(name)

    @cached_property
    def _secondary_typed_columns(self) -> dict[str, ColumnDefinition]:
        columns = [column for table in self.definitions[1:] for column in table.columns if column.type]
        return {column.name: column for column in reversed(columns)}

    def _create_field_id(self, name: str) -> str:
        field_name = name
        if name not in self.columns:
            # Tools that ignore letter case may spell a declared field in their own way.
            matches = [
                declared_name for declared_name in self.columns if declared_name.upper() == name.upper()
            ]
            if len(matches) == 1:
                field_name = matches[0]
            else:
                self.undeclared.add(name)
        self._field_ids[name] = f"{self.id}.{field_name}"
        return self._field_ids[name]
