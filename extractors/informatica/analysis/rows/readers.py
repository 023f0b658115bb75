"""The steps that read tables and files: sources, source qualifiers and the sources of lookups."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from extractors.informatica import attributes
from extractors.informatica.analysis.rows.embedded_sql import embed_query, get_unexpanded_attribute
from extractors.informatica.analysis.rows.ports import convert_port_value, is_enabled
from extractors.informatica.analysis.rows.query import QueryNames, QueryStep, format_optional_sources
from extractors.informatica.analysis.rows.terms import Term, build_unknown_term, parse_type
from extractors.informatica.analysis.tracing.query_text import split_join_and_filters
from extractors.informatica.analysis.tracing.scope import Node
from extractors.informatica.analysis.transformations.database import ConnectedNode
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.queries import Override
from extractors.informatica.analysis.transformations.sources import Qualifier, SourceNode, build_from_clause
from extractors.informatica.tables import FieldRow
from extractors.packing import unpack_rows
from lineage.column_lineage import ColumnLineage
from lineage.identity import TableRef
from lineage.row_logic import quote_identifier
from lineage.sql import Query

_SELECT_PREFIX = "SELECT 1 FROM "


class _Reader(QueryStep):
    def __init__(self, names: QueryNames, node: ConnectedNode) -> None:
        super().__init__(names, node.name)
        self.names, self.node, self.sources = names, node, "DUAL"
        self._column_types: dict[TableRef, dict[str, str]] = {}

    def format_sources(self) -> str:
        return self.sources

    def read_field(self, sql: str, table: TableRef, name: str) -> Term:
        """Return the term `sql`, which is the field `name` of `table`."""
        if table not in self._column_types:
            columns = self.node.session.catalog.get_columns(table)
            self._column_types[table] = {column.name: column.type for column in columns}
        data_type = self._column_types[table].get(name, "")
        family, size = parse_type(data_type)
        if family == "unknown" and data_type:
            return build_unknown_term(f"the type {data_type}", [Term(sql, family)])
        if data_type.startswith(("CHAR", "NCHAR")) and size != 1:
            size = None  # SUBSTR then makes Oracle compare it without blank padding, as PowerCenter does
        return self.build_stored_term(sql) if not data_type else self._mark_strings(Term(sql, family, size))

    def build_stored_term(self, sql: str) -> Term:
        return self._mark_strings(Term(sql, "stored"))

    def convert_column(self, term: Term, port: str) -> Term:
        term = convert_port_value(term, self.node, port)
        return (
            replace(term, is_null_ambiguous=False)
            if term.is_null_ambiguous and term.family != "text"
            else term
        )

    def _mark_strings(self, term: Term) -> Term:
        """Other databases have empty strings."""
        return term if self.node.database.dialect == "oracle" else replace(term, is_null_ambiguous=True)


def _read_file_field(sql: str, node: Node, port: str) -> Term:
    """A file's definition determines its values, so they have the type of the port that reads them."""
    definition = node.ports.get(port.upper())
    family, size = parse_type(definition.datatype if definition else "")
    return Term(sql, "stored") if family == "unknown" else Term(sql, family, size)


class SourceStep(_Reader):
    """A source that no qualifier reads, such as a COBOL or XML file."""

    def __init__(self, names: QueryNames, node: SourceNode) -> None:
        super().__init__(names, node)
        self._table = node.ref
        self.sources = f"{names.register_table(node.ref)} S"

    def compute_column(self, port: str) -> Term:
        return self.read_field(f"S.{quote_identifier(port.upper())}", self._table, port.upper())


class _DefaultQuery(_Reader):
    def __init__(self, names: QueryNames, node: Qualifier) -> None:
        super().__init__(names, node)
        table_names = [source.ref.name for source in node.sources]
        self._aliases = {
            source: quote_identifier(
                source.instance.row.name.upper()
                if source.is_file or table_names.count(source.ref.name) > 1
                else source.ref.name
            )
            for source in node.sources
        }
        join, condition = (
            get_unexpanded_attribute(node, name) for name in (attributes.USER_JOIN, attributes.SOURCE_FILTER)
        )
        if len(node.sources) > 1 and not join:
            self._join_by_foreign_keys(node)
        is_relational = not any(source.is_file for source in node.sources)
        has_clauses = bool(join or condition) and is_relational
        if not (has_clauses and self._embed_clauses(node, join, condition)):
            self.sources = ", ".join(
                f"{names.register_table(source.ref)} {alias}" for source, alias in self._aliases.items()
            )
            if has_clauses:
                self.add_uncertainty(f"the filter or join of {node.name}")
        if is_relational and is_enabled(node, attributes.SELECT_DISTINCT):
            self.is_distinct = True
            for port in node.selected_ports:
                self.get_column(port)

    def _embed_clauses(self, node: Qualifier, join: str, condition: str) -> bool:
        refs = {source.definition.name.upper(): source.ref for source in node.sources}
        refs |= {source.ref.name: source.ref for source in node.sources}
        tables, conditions = split_join_and_filters(join, condition)
        where = "\nWHERE " + "\nAND ".join(conditions) if conditions else ""
        text = f"{_SELECT_PREFIX}{tables or build_from_clause(node.sources)}{where}"
        sql = embed_query(node, text, self.names, refs) if node.default_query.columns else None
        self.sources, _, condition = (sql or "").removeprefix(_SELECT_PREFIX).partition("\nWHERE ")
        self.conditions += filter(None, [condition])  # last, since it may end with ORDER BY
        return sql is not None

    def _join_by_foreign_keys(self, node: Qualifier) -> None:
        """Without a user-defined join, two sources are joined by their primary key relationship."""
        equalities = [
            f"{self._aliases[child]}.{quote_identifier(field.name.upper())} = "
            f"{self._aliases[parent]}.{quote_identifier(field.referenced_field.upper())}"
            for child in node.sources
            for field in unpack_rows(child.definition.fields, FieldRow)
            for parent in node.sources
            if parent is not child and field.referenced_table.upper() == parent.definition.name.upper()
        ]
        if len(equalities) == 1 and len(node.sources) == 2:
            self.conditions += equalities
        else:
            self.add_uncertainty(f"the default join of {node.name}")

    def compute_column(self, port: str) -> Term:
        link = self.node.links.get(port)
        source = link and self.node.scope.get_origin(link)
        if not (link and isinstance(source, SourceNode) and source in self._aliases):
            return build_unknown_term(f"the unlinked port {self.node.name}.{port}")
        name = link.from_field.upper()
        sql = f"{self._aliases[source]}.{quote_identifier(name)}"
        term = (
            _read_file_field(sql, self.node, port)
            if source.is_file
            else self.read_field(sql, source.ref, name)
        )
        return self.convert_column(term, port)


class _OverrideQuery(_Reader):
    """`indexes` has the position in the select list of each port."""

    def __init__(
        self, names: QueryNames, node: ConnectedNode, sql: str, query: Query, indexes: Mapping[str, int]
    ) -> None:
        super().__init__(names, node)
        self._values, self._indexes = [value for _, value in query.columns], indexes
        name = names.allocate_identifier(f"{node.name}_OVERRIDE")
        columns = ", ".join(f"C{index}" for index in range(len(query.columns)))
        self._override_cte, self.sources = (name, f"{name} ({columns}) AS ({sql})"), f"{name} Q"

    def compute_column(self, port: str) -> Term:
        index = self._indexes.get(port.upper())
        if index is None:
            columns = [Term(f"Q.C{number}", "stored") for number in range(len(self._values))]
            return build_unknown_term(f"the port {self.node.name}.{port}, which has no column", columns)
        value, sql = self._values[index], f"Q.C{index}"
        if value.kind == "identity" and len(value.sources) == 1:
            (field,) = value.sources
            return self.convert_column(self.read_field(sql, field.table, field.name), port)
        return self.convert_column(self.build_stored_term(sql), port)

    def collect_ctes(self, ctes: dict[str, str]) -> None:
        ctes.setdefault(*self._override_cte)
        super().collect_ctes(ctes)


class _OpaqueQuery(_Reader):
    """SQL that cannot be reproduced. Any row of `tables` may have produced any of its rows."""

    def __init__(self, names: QueryNames, node: Qualifier | Lookup, tables: Iterable[TableRef]) -> None:
        super().__init__(names, node)
        self._reason = f"the query of {node.name}"
        self.sources, self._aliases = join_opaque_tables(names, tables, self._reason)
        self.add_uncertainty(self._reason)

    def compute_column(self, port: str) -> Term:
        return build_unknown_term(self._reason, list_source_fields(self.node.get_output(port), self._aliases))


def join_opaque_tables(
    names: QueryNames, tables: Iterable[TableRef], reason: str
) -> tuple[str, dict[TableRef, str]]:
    """Return a FROM clause in which any rows of `tables` may contribute, and the alias of each."""
    aliases = {table: f"T{index}" for index, table in enumerate(sorted(tables))}
    references = [f"{names.register_table(table)} {alias}" for table, alias in aliases.items()]
    return format_optional_sources(references, reason), aliases


def list_source_fields(value: ColumnLineage, aliases: Mapping[TableRef, str]) -> list[Term]:
    return [
        Term(f"{aliases[field.table]}.{quote_identifier(field.name)}", "stored")
        for field in sorted(value.sources)
        if field.table in aliases
    ]


class _LookupTable(_Reader):
    def __init__(self, names: QueryNames, node: Lookup, table: TableRef) -> None:
        super().__init__(names, node)
        self.table, self._alias = table, "F" if node.is_file else quote_identifier(table.name)
        condition = "" if node.is_file else get_unexpanded_attribute(node, attributes.LOOKUP_FILTER)
        where = " AND ".join(split_join_and_filters(condition)[1])
        text = f"{_SELECT_PREFIX}{self._alias} WHERE {where}"
        if sql := where and embed_query(node, text, names, {table.name: table}):
            self.sources = sql.removeprefix(_SELECT_PREFIX)
        else:
            self.sources = f"{names.register_table(table)} {self._alias}"
            if where:
                self.add_uncertainty(f"the filter of {node.name}")

    def compute_column(self, port: str) -> Term:
        sql = f"{self._alias}.{quote_identifier(port.upper())}"
        if self.node.is_file:
            return self.convert_column(_read_file_field(sql, self.node, port), port)
        return self.convert_column(self.read_field(sql, self.table, port.upper()), port)


def _embed_override(names: QueryNames, node: ConnectedNode, override: Override, attribute: str) -> str | None:
    query = override.query
    if override.is_partial or not query or not query.columns or query.unexpanded_tables:
        return None
    text = get_unexpanded_attribute(node, attribute)
    return embed_query(node, text, names) if text else None


def _list_query_tables(node: Node, override: Override) -> set[TableRef]:
    columns = override.query.columns if override.query else ()
    return set(node.get_rows("").tables).union(*(value.tables for _, value in columns))


def build_qualifier_step(names: QueryNames, node: Qualifier) -> QueryStep:
    override, ports = node.override, node.selected_ports
    if override == Override() and node.sources:
        return _DefaultQuery(names, node)
    query = override.query
    has_all_columns = query and len(query.columns) >= len(ports)
    if query and has_all_columns and (sql := _embed_override(names, node, override, attributes.SQL_QUERY)):
        return _OverrideQuery(names, node, sql, query, {port.upper(): i for i, port in enumerate(ports)})
    return _OpaqueQuery(names, node, _list_query_tables(node, override))


def build_lookup_step(names: QueryNames, node: Lookup) -> QueryStep:
    """Return the rows among which `node` searches."""
    override = node.override
    if override == Override() and node.ref and not node.pipeline:
        return _LookupTable(names, node, node.ref)
    if override.query and (sql := _embed_override(names, node, override, attributes.LOOKUP_SQL)):
        aliases = [name.upper() for name, _ in override.query.columns]
        indexes = {name: aliases.index(name) for name in node.ports if name in aliases}
        return _OverrideQuery(names, node, sql, override.query, indexes)
    return _OpaqueQuery(names, node, _list_query_tables(node, override))
