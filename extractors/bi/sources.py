"""Resolves the tables, queries and files behind data sets."""

from collections.abc import Iterable

from msgspec.structs import replace

from extractors.bi.model import Connection, FileSource, SqlSource, TableSource
from extractors.bi.registry import Owner
from lineage import plsql, sql
from lineage.analysis import Finding
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, merge_alternatives, read_field
from lineage.control_flow import TableScan
from lineage.identity import FieldRef, Namespace, TableRef, fold_identifier


class SourceRows:
    """The columns of one table, query or file."""

    def __init__(self, query: sql.Query, catalog: Catalog, scans: Iterable[TableScan] = ()) -> None:
        self.query, self.scans = query, frozenset(scans)
        self._catalog = catalog
        self._columns: dict[str, list[ColumnLineage]] = {}
        for name, value in query.columns:
            self._columns.setdefault(_normalize_name(name or value.text), []).append(value)

    def list_names(self) -> list[str]:
        return [name or value.text for name, value in self.query.columns]

    def find_column(self, name: str) -> ColumnLineage | None:
        """Return the column `name`, if the query or a table's definition shows that it exists."""
        if values := self._columns.get(_normalize_name(name)):
            return values[0]
        for table in self.query.unexpanded_tables:
            for column in self._catalog.get_columns(table):
                if column.name.upper() == name.upper():
                    return read_field(FieldRef(table, column.name), name)
        return None

    def infer_column(self, name: str) -> ColumnLineage | None:
        """Return the column `name` of the tables whose columns the query does not list."""
        tables = self.query.unexpanded_tables
        if len(tables) == 1:
            return self.query.read_unexpanded_column(name if tables[0].is_file else name.upper(), name)
        values = [read_field(FieldRef(table, name.upper(), tables), name) for table in tables]
        return replace(merge_alternatives(values), assumed=True) if values else None

    def is_complete(self) -> bool:
        return all(map(self._catalog.get_columns, self.query.unexpanded_tables))


def trace_source(
    source: TableSource | SqlSource | FileSource, owner: Owner, catalog: Catalog, findings: list[Finding]
) -> SourceRows:
    if isinstance(source, FileSource):
        table = TableRef(Namespace(), source.path.replace("\\", "/"), is_file=True)
    elif isinstance(source, TableSource):
        name = source.name if catalog.find_tables_by_name(source.name) else source.name.upper()
        namespace = _resolve_connection(source.connection, owner, catalog)
        table = catalog.resolve_table(name, namespace, source.schema.upper())
    else:
        namespace = _resolve_connection(source.connection, owner, catalog)
        context = plsql.create_context(catalog, namespace, source.connection.dialect)
        query = sql.trace_query(source.sql, context)
        findings += (replace(finding, line=None) for finding in context.findings)
        return SourceRows(query, catalog, context.queries)
    return SourceRows(sql.Query(tables=frozenset((table,)), unexpanded_tables=(table,)), catalog)


def _resolve_connection(connection: Connection, owner: Owner, catalog: Catalog) -> Namespace:
    schema = connection.schema.upper() or fold_identifier(owner.schema)
    default = catalog.naming.build_namespace(owner.system, schema)
    if not connection.alias:
        return default
    fallback = default if owner.system else Namespace(schema=schema, alias=connection.alias.upper())
    return catalog.naming.resolve_alias(connection.alias, fallback)


def _normalize_name(name: str) -> str:
    """Oracle names a column without an alias after its expression, without the spaces."""
    return "".join(name.split()).upper() if "(" in name else name.upper()
