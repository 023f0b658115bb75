"""The sources and names visible in a query block."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from lineage.analysis import DefinitionAuthority
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, merge_alternatives, read_field
from lineage.identity import FieldRef, TableRef
from lineage.sql.context import Name, Query
from lineage.sql.limits import MAX_COLUMNS, SqlAnalysisError

Columns = list[tuple[str, ColumnLineage]]
ANY_SCHEMA = "*"
_NO_COLUMNS: frozenset[str] = frozenset()


class FromItem:
    """A row source with an alias."""

    __slots__ = ("alias", "has_unknown_columns", "is_partial", "join_columns", "names", "schema")

    alias: str
    schema: str  # the qualifier allowed for a table without an alias
    names: Mapping[str, object]  # the known columns
    has_unknown_columns: bool  # it has columns whose names are not known
    is_partial: bool  # its definition may lack some
    join_columns: frozenset[str]  # the columns that USING removes from `*`

    def get_value(self, name: str, text: str) -> ColumnLineage | None:
        """Return the known or inferred column `name`."""
        raise NotImplementedError

    def expand_star(self) -> Query:
        raise NotImplementedError

    def may_have_column(self, name: str) -> bool:
        """Whether it may have the column `name`, although `names` lacks it."""
        return self.is_partial

    def get_attribute(self, column: str, name: str) -> ColumnLineage | None:
        """Return the attribute `name` of `column`, if its attributes are tracked separately."""
        return None


class TableItem(FromItem):
    __slots__ = ("catalog", "columns", "named_columns", "table")

    def __init__(self, alias: str, schema: str, table: TableRef, catalog: Catalog) -> None:
        self.alias, self.schema, self.table, self.join_columns = alias, schema, table, _NO_COLUMNS
        self.catalog, self.columns = catalog, catalog.get_columns(table)
        self.names = {column.name: column for column in self.columns}
        self.has_unknown_columns = not self.columns
        self.named_columns: set[str] = set()
        definition = catalog.find_definition(table)
        # Behind a database link, a namesake of a local table may have other columns.
        self.is_partial = definition is not None and (
            definition.authority is DefinitionAuthority.TOOL
            or table.namespace.alias not in ("", definition.ref.namespace.alias)
        )

    def get_value(self, name: str, text: str) -> ColumnLineage:
        field = FieldRef(self.table, name)
        self.named_columns.add(name)
        if name not in self.names:
            self.catalog.record_named_field(field)
        return read_field(field, text)

    def may_have_column(self, name: str) -> bool:
        """Of conflicting scripts' definitions, `columns` is only the most likely one."""
        return self.is_partial or any(
            not table.columns or any(column.name == name for column in table.columns)
            for table in self.catalog.find_conflicting_definitions(self.table)
        )

    def expand_star(self) -> Query:
        if self.has_unknown_columns:
            return Query(unexpanded_tables=(self.table,))
        names = [column.name for column in self.columns if not column.invisible]
        columns = tuple([(name, read_field(FieldRef(self.table, name), name)) for name in names])
        return Query(columns, expanded_tables=(self.table,))


class RowSource(FromItem):
    """An inline view, CTE or collection."""

    __slots__ = ("rows",)
    names: dict[str, ColumnLineage]

    def __init__(self, alias: str, rows: Query) -> None:
        self.alias, self.schema, self.rows, self.join_columns = alias, "", rows, _NO_COLUMNS
        self.names = dict(reversed(rows.columns))
        self.has_unknown_columns = bool(rows.unexpanded_tables)
        self.is_partial = rows.fallback_value is not None

    def get_value(self, name: str, text: str) -> ColumnLineage | None:
        value = self.names.get(name)
        if value is None and len(self.rows.unexpanded_tables) == 1:
            return self.rows.read_unexpanded_column(name, text)
        return value or self.rows.fallback_value or self._read_undeclared_column(name, text)

    def _read_undeclared_column(self, name: str, text: str) -> ColumnLineage | None:
        """If only the `*` of one table can supply `name`, that table's definition is outdated."""
        tables = self.rows.expanded_tables
        if len(tables) != 1 or not tables[0] or self.has_unknown_columns or name in self.rows.dropped_columns:
            return None
        return read_field(FieldRef(tables[0], name), text)

    def expand_star(self) -> Query:
        return self.rows

    def get_attribute(self, column: str, name: str) -> ColumnLineage | None:
        for position, parts in self.rows.nested:
            if self.rows.columns[position][0] == column and (value := parts.get_column(name)):
                return value.add_conditions(parts.conditions, parts.tables)
        return None


class SqlScope:
    __slots__ = ("aliases", "by_alias", "ctes", "join_columns", "parent", "sources", "span")

    def __init__(self, parent: SqlScope | None = None, span: tuple[int, int] | None = None) -> None:
        self.parent = parent
        self.ctes: dict[str, Query] = parent.ctes if parent else {}
        self.span = span  # token range; None for the whole statement
        self.sources: list[FromItem] = []
        self.by_alias: dict[str, FromItem] = {}
        self.join_columns: dict[str, ColumnLineage] = {}  # the columns of USING and NATURAL JOIN
        self.aliases: Columns = []  # the select list so far

    def add_source(self, source: FromItem) -> None:
        self.sources.append(source)
        self.by_alias[source.alias] = source

    def split_sources(self, start: int) -> SqlScope:
        """Move the sources from `start` on to a scope of their own."""
        split_scope, retained = SqlScope(self.parent, self.span), self.sources[:start]
        for source in self.sources[start:]:
            split_scope.add_source(source)
        split_scope.join_columns, self.join_columns = self.join_columns, {}
        self.sources, self.by_alias = retained, {source.alias: source for source in retained}
        return split_scope

    def resolve_qualified_name(self, name: Name) -> tuple[FromItem, int] | None:
        """Return the source that qualifies `name`, and the position of the column in `name`."""
        for scope in self.iter_enclosing_scopes():
            for position in range(2, min(len(name), 4)):
                schema, alias = name[position - 2 : position]
                for source in scope.sources:
                    if source.alias == alias and source.schema in (schema, ANY_SCHEMA):
                        if position == 2 and source.schema == ANY_SCHEMA and name[0] in scope.by_alias:
                            break
                        return source, position
            if (result := scope.by_alias.get(name[0])) is not None:
                return result, 1
        return None

    def iter_enclosing_scopes(self) -> Iterator[SqlScope]:
        scope: SqlScope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def find_possible_owners(self, column: str) -> list[FromItem]:
        """Return the sources of the innermost scope that may have `column`, which no definition lists."""
        for scope in self.iter_enclosing_scopes():
            if sources := [source for source in scope.sources if source.may_have_column(column)]:
                return sources
        return []

    def find_source_with_column(self, alias: str, column: str) -> FromItem | None:
        """Find the source with `alias` and `column`; Oracle allows duplicate aliases if unambiguous."""
        sources = (source for scope in self.iter_enclosing_scopes() for source in scope.sources)
        return next((source for source in sources if source.alias == alias and column in source.names), None)

    def expand_star(self) -> Query:
        parts = [Query(tuple(self.join_columns.items()))]
        parts += [drop_columns(source.expand_star(), source.join_columns) for source in self.sources]
        return concatenate_columns(parts)


def drop_columns(rows: Query, names: frozenset[str] | set[str]) -> Query:
    if not names:
        return rows
    columns = tuple([column for column in rows.columns if column[0] not in names])
    return replace(
        rows,
        columns=columns,
        nested=(),
        unexpanded_start=0,
        unexpanded_end=len(columns) if rows.unexpanded_tables else 0,
        dropped_columns=rows.dropped_columns.union(names),
    )


def concatenate_columns(parts: list[Query]) -> Query:
    """Concatenate the columns of `parts` in order."""
    columns: Columns = []
    unexpanded_tables: tuple[TableRef, ...] = ()
    first = last = 0
    for part in parts:
        if part.unexpanded_tables:
            first = first if unexpanded_tables else len(columns) + part.unexpanded_start
            last = len(columns) + part.unexpanded_end
            unexpanded_tables = tuple(dict.fromkeys((*unexpanded_tables, *part.unexpanded_tables)))
        columns += part.columns
        if len(columns) > MAX_COLUMNS:
            raise SqlAnalysisError(f"a query has more than {MAX_COLUMNS:,} columns")
    return Query(
        tuple(columns),
        unexpanded_tables=unexpanded_tables,
        unexpanded_start=first,
        unexpanded_end=last,
        union_tables=tuple(
            table for part in parts for table in part.union_tables if len(unexpanded_tables) == 1
        ),
        dropped_columns=_NO_COLUMNS.union(*(part.dropped_columns for part in parts)),
        expanded_tables=tuple(dict.fromkeys(table for part in parts for table in part.expanded_tables)),
        fallback_value=merge_fallback_values(parts),
    )


def merge_fallback_values(parts: list[Query]) -> ColumnLineage | None:
    values = [part.fallback_value for part in parts if part.fallback_value]
    return merge_alternatives(values) if values else None


def get_positional_values(rows: Query, count: int) -> list[ColumnLineage | None]:
    """The values of `count` columns; None for those that an unexpanded `*` hides."""
    values: list[ColumnLineage | None] = [value for _, value in rows.columns]
    if not rows.unexpanded_tables:
        return (values + [None] * count)[:count]
    head, tail = values[: rows.unexpanded_start], values[rows.unexpanded_end :]
    return (head + [None] * (count - len(head) - len(tail)) + tail)[:count]
