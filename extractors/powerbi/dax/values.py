"""The abstract values of DAX expressions."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from extractors.powerbi.usage import FieldUsage, merge_usages


class DaxColumn(NamedTuple):
    table: str  # empty for a column that the formula adds
    name: str
    usage: FieldUsage
    is_explicit: bool = True  # the formula names it, and not only its table


@dataclass(frozen=True)
class TableValue:
    columns: tuple[DaxColumn, ...] = ()
    rows: FieldUsage = field(default_factory=FieldUsage)  # what its row count is calculated from

    def find_column(self, table: str, name: str) -> DaxColumn | None:
        return self._index.get((table.casefold(), name.casefold()))

    def add_filters(self, *filters: FieldUsage) -> TableValue:
        return replace(self, rows=merge_usages([self.rows, *(usage.to_filter() for usage in filters)]))

    @cached_property
    def _index(self) -> dict[tuple[str, str], DaxColumn]:
        return {
            (table.casefold(), column.name.casefold()): column
            for column in self.columns
            for table in ("", column.table)
        }


type Value = FieldUsage | TableValue


@dataclass(frozen=True)
class DaxContext:
    variables: MutableMapping[str, Value] = field(default_factory=dict)
    rows: tuple[TableValue, ...] = ()  # the row contexts, outermost first
    parent_table: TableValue = field(default_factory=TableValue)  # the table that the formula belongs to

    def add_row(self, table: TableValue) -> DaxContext:
        return replace(self, rows=(*self.rows, table))


def to_scalar(value: Value) -> FieldUsage:
    if isinstance(value, FieldUsage):
        return value
    usages = [column.usage for column in value.columns if column.is_explicit or len(value.columns) == 1]
    result = merge_usages([*usages, value.rows.to_filter()])
    return replace(result, filters=result.filters - result.values)


def to_table(value: Value) -> TableValue:
    """A column reference is the table of its distinct values."""
    if isinstance(value, TableValue):
        return value
    if value.is_copy:
        [reference] = value.values
        return TableValue((DaxColumn(reference.data_set, reference.field, value),), value)
    return TableValue(rows=value)
