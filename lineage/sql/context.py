"""The execution context of SQL, and the analyzer's result types."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from lineage.analysis import Finding, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, Condition
from lineage.control_flow import TableScan
from lineage.identity import FieldRef, Namespace, TableRef
from lineage.requirements import Requirement, require_any_table
from lineage.sql.tokens import Tokens
from lineage.sql.vocabulary import is_dictionary_view

Name = tuple[str, ...]  # case-normalized parts; a bind keeps its colon: (":NEW", "AMOUNT")


class Query(Struct, frozen=True):
    """The rows of a query, record, collection, cursor or pipelined function."""

    columns: tuple[tuple[str, ColumnLineage], ...] = ()  # in order; a column with no name has ""
    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    # A `*` over undefined tables adds columns of unknown names and count. They precede the column at
    # `unexpanded_start` and may occur up to `unexpanded_end`.
    unexpanded_tables: tuple[TableRef, ...] = ()
    unexpanded_start: int = 0
    unexpanded_end: int = 0
    # By position, the rows of each column that is a CURSOR(...), a MULTISET(...) or a hook's record.
    nested: tuple[tuple[int, Query], ...] = ()
    union_tables: tuple[TableRef, ...] = ()  # the undefined tables behind the `*` of later UNION arms
    dropped_columns: frozenset[str] = frozenset()  # those that PIVOT or UNPIVOT removed from the `*`
    is_empty: bool = False  # it can have no row
    requirement: Requirement | None = None  # to have any row; None if that is not known
    # The defined tables that a `*` expanded. None stands for another source that may have more columns.
    expanded_tables: tuple[TableRef | None, ...] = ()
    fallback_value: ColumnLineage | None = None  # of any other column: a collection's type may be unknown

    def get_requirement(self) -> Requirement:
        """If `requirement` is not known, any one source is assumed to suffice."""
        return require_any_table(self.tables) if self.requirement is None else self.requirement

    def get_column(self, name: str) -> ColumnLineage | None:
        """Return the column `name`. An unknown one is inferred if only one table can contain it."""
        known_value = next((value for column_name, value in self.columns if column_name == name), None)
        if known_value is None and len(self.unexpanded_tables) == 1:
            return self.read_unexpanded_column(name, name)
        return known_value

    def read_unexpanded_column(self, name: str, text: str) -> ColumnLineage:
        """Return the column `name` of the only unexpanded table. UNION arms are assumed to use that name."""
        fields = frozenset(FieldRef(table, name) for table in self.unexpanded_tables + self.union_tables)
        return ColumnLineage(text, "identity", fields, assumed=bool(self.union_tables))


class Argument(Struct, frozen=True):
    name: str  # of `name => value`; empty if it is passed by position
    value: ColumnLineage | Query  # a Query for `CURSOR(...)`, and for a record or collection that a hook gave


class Call(Struct, frozen=True):
    """`name(arguments).member`, where `name` is no built-in: a stored function, or a collection.

    `TREAT(x AS type).member` is one too, named (TREAT, type).
    """

    name: Name
    arguments: tuple[Argument, ...]  # of all argument lists
    path: tuple[int | str, ...]  # each member, and each count of arguments: (1, "X") for `v(i).x`
    text: str


class TableName(Struct, frozen=True):
    """A case-normalized `database.schema.name@link`."""

    name: str
    schema: str = ""
    link: str = ""
    database: str = ""


class StatementResult(Struct, frozen=True):
    """The writes, rows and INTO targets of one statement."""

    writes: tuple[Write, ...] = ()
    rows: Query | None = None  # the result of a SELECT or RETURNING clause
    into: tuple[Tokens, ...] = ()  # the variables after INTO, as written
    bulk: bool = False  # BULK COLLECT INTO
    scans: frozenset[TableScan] = frozenset()
    named_tables: dict[str, TableRef] = {}  # see `RowLogic.tables`
    indirect_tables: frozenset[TableRef] = frozenset()  # see `RowLogic.indirect_tables`


def _resolve_nothing(_: object) -> None:
    return None


@dataclass
class Context:
    """The execution context of SQL. Each hook returns None for what it cannot resolve.

    `variable` resolves a name that is not a column of a defined table in scope: a variable, `rec.x`,
    `:NEW.x`, `:1`, a function without arguments, ODI's `ALIAS.COLUMN` or `#VAR`, PowerCenter's `$$NAME`. It
    is called before a column of an undefined table is inferred. It may return a Query for the record of
    `VALUES rec` or `SET ROW = rec`, the collection of `TABLE(v)` or the cursor of `CURRENT OF c`.

    `call` resolves a stored function or collection element. By default the result derives from all arguments.

    `table` resolves a table whose namespace or rows the caller knows. By default the catalog resolves it.

    `literal` returns the only value that a variable can have, by which a DECODE or CASE selects an arm.

    `with_functions` returns the context for a statement with the given `WITH FUNCTION ... END;` declarations.

    `queries` collects what the queries and subqueries that belong to no write name, for `Job.queries`.
    """

    catalog: Catalog
    default_namespace: Namespace
    dialect: str = "oracle"
    variable: Callable[[Name], ColumnLineage | Query | None] = _resolve_nothing
    call: Callable[[Call], ColumnLineage | Query | None] = _resolve_nothing
    table: Callable[[TableName], TableRef | Query | None] = _resolve_nothing
    with_functions: Callable[[Tokens], Context | None] = _resolve_nothing
    literal: Callable[[Name], str | None] | None = None
    findings: list[Finding] = field(default_factory=list)
    queries: set[TableScan] = field(default_factory=set)

    def report_finding(self, finding: Finding) -> None:
        """Add `finding` once, even if its statement is traced repeatedly."""
        if finding not in self.findings[-200:]:
            self.findings.append(finding)

    def resolve_table(self, name: TableName) -> TableRef:
        """Resolve `name` through the catalog."""
        table = self.catalog.resolve_table(
            name.name, self._get_default_namespace(name), name.schema, name.link
        )
        if not name.schema and self.dialect == "oracle" and self.catalog.find_definition(table) is None:
            if is_dictionary_view(table.name):
                return TableRef(table.namespace.replace_schema("SYS"), table.name)
            if table.namespace.schema and table.namespace == self.default_namespace:
                self.catalog.record_unqualified_table(table)
        return table

    def resolve_created_table(self, name: TableName) -> TableRef:
        """Resolve the table that a CREATE defines, without following synonyms."""
        resolved = self.table(name)
        if isinstance(resolved, TableRef):
            return resolved
        return TableRef(self._get_default_namespace(name).replace_schema(name.schema), name.name)

    def _get_default_namespace(self, name: TableName) -> Namespace:
        return (
            self.catalog.naming.build_namespace(name.database, self.default_namespace.schema)
            if name.database
            else self.default_namespace
        )
