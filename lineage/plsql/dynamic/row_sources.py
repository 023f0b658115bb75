"""The tables whose rows are known without a database: some dictionary views, and configuration tables."""

from msgspec import Struct

from lineage.analysis import ColumnDefinition
from lineage.catalog import Catalog
from lineage.identity import TableRef

_SCOPES = ("USER", "ALL", "DBA")
KEY_VIEWS = frozenset(f"{scope}_{view}" for scope in _SCOPES for view in ("CONSTRAINTS", "CONS_COLUMNS"))
DICTIONARY_VIEWS = (
    KEY_VIEWS | {"COLS"} | {f"{scope}_TAB_{view}" for scope in _SCOPES for view in ("COLUMNS", "COLS")}
)

_CONFIGURATION = "configuration rows"

Cells = dict[str, str]  # by column; NULL is "", and a column whose value is unknown is absent


class ConfigurationRows(Struct, frozen=True):
    """Rows of `table` from which code builds dynamic SQL."""

    table: TableRef
    rows: tuple[Cells, ...]  # an empty one stands for the rows that are not known


def declare_configuration_rows(rows: ConfigurationRows, catalog: Catalog) -> None:
    catalog.add_entry(_CONFIGURATION, rows.table.name, rows)


def find_configuration_rows(table: TableRef, catalog: Catalog) -> list[Cells]:
    entries = sorted(
        (
            entry
            for entry in catalog.find_entries(_CONFIGURATION, table.name, ConfigurationRows)
            if entry.table.namespace.is_compatible_with(table.namespace)
        ),
        key=lambda entry: entry.table,
    )
    return [row for entry in entries for row in entry.rows]


def find_configuration_view(table: TableRef, catalog: Catalog) -> str:
    """Return the query of `table` if it is a view of configuration rows, or else ""."""
    definition = catalog.find_definition(table) if find_configuration_rows(table, catalog) == [{}] else None
    return definition.query if definition and definition.kind == "view" else ""


def list_dictionary_rows(view: str, table: TableRef, catalog: Catalog) -> list[Cells]:
    """Return the known rows that `view` has for `table`. The only known constraint is the primary key."""
    if view in KEY_VIEWS:
        key = {"TABLE_NAME": table.name, "CONSTRAINT_NAME": f"{table.name} primary key"}
        names = [column.name for column in catalog.get_columns(table) if column.is_key]
        if view.endswith("_CONSTRAINTS"):
            return [key | {"CONSTRAINT_TYPE": "P"}] if names else []
        return [key | {"COLUMN_NAME": name} for name in names]
    columns = [
        column for column in catalog.get_columns(table) if view.endswith("_COLS") or not column.invisible
    ]
    return [
        {"TABLE_NAME": table.name, "COLUMN_ID": str(number)} | _describe_column(column)
        for number, column in enumerate(columns, 1)
    ]


def _describe_column(column: ColumnDefinition) -> Cells:
    cells = {
        "COLUMN_NAME": column.name,
        "NULLABLE": "Y" if column.nullable and not column.is_key else "N",
        "HIDDEN_COLUMN": "YES" if column.invisible else "NO",
        "VIRTUAL_COLUMN": "YES" if column.virtual else "NO",
    }
    # The dictionary spells other types differently from their declarations: INTEGER is NUMBER.
    data_type = column.type.partition("(")[0]
    is_verbatim = data_type in ("NUMBER", "VARCHAR2", "NVARCHAR2", "CHAR", "DATE", "CLOB", "BLOB", "RAW")
    return cells | {"DATA_TYPE": data_type} if is_verbatim else cells
