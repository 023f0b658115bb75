"""The columns of a table or view that a query defines."""

from extractors.oracle.analysis.schema.definitions import TableBuilder
from lineage import plsql, sql
from lineage.analysis import ColumnDefinition, TableDefinition
from lineage.catalog import Catalog
from lineage.identity import TableRef

_COLUMN_VALUE = "COLUMN_VALUE"


def derive_columns(builder: TableBuilder, catalog: Catalog) -> tuple[ColumnDefinition, ...]:
    """Return the columns of the table's query, with later changes applied."""
    return apply_later_changes(builder, builder.query_columns or infer_query_columns(builder, catalog))


def apply_later_changes(
    builder: TableBuilder, columns: tuple[ColumnDefinition, ...]
) -> tuple[ColumnDefinition, ...]:
    altered = TableBuilder(builder.ref, columns={column.name: column for column in columns})
    for change in builder.changes if columns else ():
        altered.apply_change(change)
    return altered.list_columns()


def infer_query_columns(builder: TableBuilder, catalog: Catalog) -> tuple[ColumnDefinition, ...]:
    names = builder.selected_names.splitlines()
    if names and _COLUMN_VALUE not in names:
        return tuple(map(ColumnDefinition, names))
    names = catalog.result_cache.get_or_compute(
        catalog,
        (builder.default_namespace, builder.query),
        list[str],
        lambda: [column.name for column in _infer_columns(builder, catalog)],
    )
    return tuple(map(ColumnDefinition, names))


def _infer_columns(builder: TableBuilder, catalog: Catalog) -> tuple[ColumnDefinition, ...]:
    columns = sql.infer_columns(
        TableDefinition(TableRef(builder.default_namespace, builder.ref.name), query=builder.query), catalog
    )
    if any(column.name == _COLUMN_VALUE for column in columns):  # a table function's code knows better
        result = sql.trace_query(builder.query, plsql.create_context(catalog, builder.default_namespace))
        is_known = not (
            result.unexpanded_tables or ((element := result.get_column(_COLUMN_VALUE)) and element.assumed)
        )
        columns = (
            tuple(ColumnDefinition(name or value.text) for name, value in result.columns) if is_known else ()
        )
    return columns
