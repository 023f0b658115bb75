"""Symbols for a routine's inputs: its parameters and the variables that outlive a call.

A routine is traced once, with a synthetic field for each input. Each call substitutes its actual values. A
symbol in a value's `tables` represents the rows of a collection or cursor.
"""

from functools import lru_cache

from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, Condition, read_field
from lineage.identity import FieldRef, Namespace, TableRef
from lineage.plsql.abstract_values.conditions import collect_condition_fields

ELEMENT, KEYS = "()", "(keys)"  # steps of a path, beside "(subscript)", "NAME" and "position\tNAME"
MAX_PATH = 6

Origin = FieldRef | TableRef

_SYSTEM, _PATH_SEPARATOR = "\0symbol", "\0"


@lru_cache(maxsize=16384)  # equal symbols compare faster if they are one object
def build_symbol(key: str, name: str) -> ColumnLineage:
    """Return the symbolic entry value of the variable with `key`."""
    return read_field(FieldRef(build_symbolic_table(key, name), name), name)


def build_symbolic_table(key: str, name: str) -> TableRef:
    return TableRef(Namespace(_SYSTEM, key), name)


def is_symbol(table: TableRef) -> bool:
    return table.namespace.system == _SYSTEM


def get_key(table: TableRef) -> str:
    return table.namespace.schema


def get_path(table: TableRef) -> list[str]:
    return table.namespace.alias.split(_PATH_SEPARATOR)[1:]


@lru_cache(maxsize=16384)
def derive_part_symbol(field: FieldRef, step: str) -> FieldRef:
    """Return the symbol for a member, an element or the keys of the symbol `field`."""
    namespace = field.table.namespace
    if namespace.alias.count(_PATH_SEPARATOR) >= MAX_PATH:
        return field
    member = "" if step.startswith("(") else step.rpartition("\t")[2]
    name = f"{field.name}.{member}" if member else field.name
    return FieldRef(
        TableRef(Namespace(_SYSTEM, namespace.schema, namespace.alias + _PATH_SEPARATOR + step), name), name
    )


def get_parent_symbol(symbol: TableRef) -> TableRef:
    alias = symbol.namespace.alias.rpartition(_PATH_SEPARATOR)[0]
    return TableRef(Namespace(_SYSTEM, get_key(symbol), alias), symbol.name)


def get_bare_symbol(value: ColumnLineage) -> TableRef | None:
    """Return the symbol if `value` is exactly one untransformed symbol, otherwise None."""
    if len(value.sources) == 1 and value.kind == "identity":
        (field,) = value.sources
        if is_symbol(field.table) and value.text == field.name:
            return field.table
    return None


def collect_tables(value: ColumnLineage) -> set[TableRef]:
    """Return the real and symbolic tables that `value` depends on."""
    return {field.table for field in collect_fields(value)} | value.tables


def collect_origins(value: ColumnLineage) -> set[Origin]:
    return {*collect_fields(value), *value.tables}


def get_origin_table(origin: Origin) -> TableRef:
    return origin.table if isinstance(origin, FieldRef) else origin


def collect_fields(value: ColumnLineage) -> frozenset[FieldRef]:
    return value.sources | collect_condition_fields(value.conditions) if value.conditions else value.sources


def build_row_dependencies(conditions: frozenset[Condition], tables: frozenset[TableRef]) -> ColumnLineage:
    """Return a value that carries only `conditions` and `tables`."""
    return ColumnLineage("", conditions=conditions, tables=tables)


def collect_write_tables(write: Write) -> frozenset[TableRef]:
    """Return the target of `write` and every table that it reads, including symbols."""
    values = write.values.values()
    fields = collect_condition_fields(write.conditions).union(*map(collect_fields, values))
    return write.tables.union(
        {write.target}, {field.table for field in fields}, *[value.tables for value in values]
    )


def collect_physical_origins(write: Write) -> set[Origin]:
    """Return the fields and tables that `write` reads, without symbols."""
    rows = build_row_dependencies(write.conditions, write.tables)
    origins = set[Origin]().union(
        *map(collect_origins, (rows, *write.values.values(), *write.positional_values))
    )
    return {origin for origin in origins if not is_symbol(get_origin_table(origin))}


def collect_write_symbols(write: Write) -> frozenset[TableRef]:
    values = write.values.values()
    fields = {
        collect_condition_fields(write.conditions),
        *[collect_condition_fields(value.conditions) for value in values],
    }
    fields.update([value.sources for value in values])
    tables = write.tables.union(*{value.tables for value in values})
    return frozenset(filter(is_symbol, tables)).union(*map(collect_field_symbols, fields))


@lru_cache(maxsize=16384)
def collect_field_symbols(fields: frozenset[FieldRef]) -> tuple[TableRef, ...]:
    """Return the symbols in `fields`, sorted by name and path for determinism."""
    result = {field.table for field in fields if is_symbol(field.table)}
    return tuple(sorted(result, key=lambda symbol: (symbol.name, symbol.namespace.alias)))
