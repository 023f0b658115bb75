"""One invocation of a mapping: session settings, SQL contexts and collected findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from extractors.informatica.analysis.parameters import find_unresolved_parameters
from extractors.informatica.analysis.planning.designs import SOURCE, TARGET
from extractors.informatica.analysis.planning.plans import SessionLoad
from extractors.informatica.analysis.tracing.pre_post_sql import extract_statements, infer_database_type
from extractors.informatica.analysis.tracing.sql_text import normalize_statements
from extractors.informatica.tables import ConnectionRow
from lineage.analysis import Finding, HiddenLinks, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage
from lineage.control_flow import TableScan
from lineage.identity import Namespace, TableRef, fold_identifier
from lineage.plsql import add_routine_tables, create_context, trace_code
from lineage.sql import Context, Name, Query, TableName, Tokens
from lineage.sql.tokens import STRING

CONNECTIONS = "powercenter connection"
_DIALECTS = {
    "oracle": "oracle",
    "microsoft sql server": "tsql",
    "sybase": "tsql",
    "teradata": "teradata",
    "postgresql": "postgres",
    "netezza": "postgres",
    "greenplum": "postgres",
    "mysql": "mysql",
    "snowflake": "snowflake",
}
_MAX_EXCERPT_TOKEN_COUNT = 8
_MISSING_PARAMETER_REMEDY = "Add the session's parameter file to the sources."


class Database(NamedTuple):
    namespace: Namespace
    type: str = ""  # as PowerCenter names it

    @property
    def dialect(self) -> str:
        return _DIALECTS.get(self.type.lower(), "odbc")  # ODBC accepts every quoting style


class SessionContext:
    """`load` in one of its partitions. A mapping without a session has no overrides."""

    def __init__(self, load: SessionLoad, catalog: Catalog, partition: str = "") -> None:
        self.load, self.catalog = load, catalog
        self.findings: list[Finding] = []
        self.calls: list[str] = []
        self.mapplet_count = 0  # expanded so far
        self._overrides: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for row in load.overrides:
            if row.partition in ("", partition):
                self._overrides[_build_override_key(row.instance, row.type)][row.name] = row.value
        self._contexts: dict[Database, Context] = {}
        self._value_parameters: set[str] = set()
        self._structural_parameters: set[str] = set()

    def get_overrides(self, instance: str, instance_type: str) -> dict[str, str]:
        return self._overrides.get(_build_override_key(instance, instance_type), {})

    def get_attribute(self, name: str) -> str:
        return self.load.attributes.get(name, "")

    def report_finding(
        self,
        kind: str,
        message: str,
        remedy: str = "",
        hides: HiddenLinks = "fields",
        tables: Iterable[TableRef] = (),
        *,
        code: str,
        subject: str,
    ) -> None:
        self.findings.append(
            Finding(kind, message, remedy, hides, frozenset(tables), code=code, subject=subject)
        )

    def record_value_parameters(self, text: str) -> None:
        """Record the unresolved parameters of `text`, which represent only values or connections."""
        self._value_parameters.update(find_unresolved_parameters(text))

    def report_parameters(self, text: str, description: str, tables: Iterable[TableRef] = ()) -> None:
        """Report the unresolved parameters of `text`, which prevent resolving a table."""
        names = sorted(set(find_unresolved_parameters(text)))
        self._structural_parameters.update(names)
        message = f"No value is known for {', '.join(names)} in {description}."
        self.report_finding(
            "unresolved parameter",
            message,
            _MISSING_PARAMETER_REMEDY,
            "tables",
            tables,
            code="structural-parameter",
            subject=", ".join(names),
        )

    def resolve_database(self, connection: str, database_type: str) -> Database:
        """Resolve `connection`. Only the repository has its user; an export has only its name."""
        self.record_value_parameters(connection)
        naming, name = self.catalog.naming, connection.upper()
        connection_row = self.catalog.find_object(CONNECTIONS, name, ConnectionRow)
        if connection_row is None:
            return Database(naming.resolve_alias(name), database_type)
        schema = (
            fold_identifier(connection_row.user_name)
            if connection_row.database_type.lower() == "oracle"
            else ""
        )
        if connection_row.connect_string.upper() in naming.systems:
            namespace = naming.build_namespace(connection_row.connect_string, schema)
        else:
            namespace = Namespace(schema="" if "$" in schema else schema, alias=name)
        return Database(naming.resolve_alias(name, namespace), connection_row.database_type or database_type)

    def resolve_schema(self, default_namespace: Namespace, schema: str) -> Namespace:
        """A schema that is an unresolved parameter is an alias, like a connection."""
        if find_unresolved_parameters(schema):
            self.record_value_parameters(schema)
            return self.catalog.naming.resolve_alias(schema)
        return default_namespace.replace_schema(schema)

    def get_context(self, database: Database) -> Context:
        if database not in self._contexts:
            context = self._contexts[database] = create_context(
                self.catalog, database.namespace, database.dialect
            )
            default_resolve_variable, default_resolve_table = context.variable, context.table

            def resolve_variable(name: Name) -> ColumnLineage | Query | None:
                return (
                    ColumnLineage(name[0])
                    if len(name) == 1 and name[0][:1] == "$"
                    else default_resolve_variable(name)
                )

            def resolve_table(name: TableName) -> TableRef | Query | None:
                if find_unresolved_parameters(name.schema):
                    return TableRef(self.resolve_schema(database.namespace, name.schema), name.name)
                return default_resolve_table(name)

            context.variable, context.table = resolve_variable, resolve_table
        return self._contexts[database]

    def bind_context(self, database: Database, values: dict[Name, ColumnLineage]) -> Context:
        """Return the context of `database` with `values` bound."""
        context = self.get_context(database)
        return replace(context, variable=lambda name: values.get(name) or context.variable(name))

    def trace_sql(self, code: str, database: Database, description: str) -> list[Write]:
        """Return the writes of `code`, which is SQL that runs outside the mapping's data flow."""
        code = code.replace("\\;", ";")
        if database.dialect == "odbc":
            database = database._replace(type=infer_database_type(code) or database.type)
        code, statements = normalize_statements(code, database.dialect)
        if statements:
            self.report_parameters(" ".join(statements), description)
        self.record_value_parameters(code)
        if database.dialect != "oracle":
            code, untraced_statements = extract_statements(code, database.dialect)
            for statement in untraced_statements:
                self._report_untraced_statement(statement, description)
        if not code.strip():
            return []
        trace_result = trace_code(code, self.get_context(database))
        self.calls += trace_result.calls
        for write in trace_result.writes:
            if unresolved_names := [
                table.name
                for table in (write.target, *write.tables)
                if find_unresolved_parameters(table.name)
            ]:
                self.report_parameters(" ".join(unresolved_names), description)
        return [
            _mark_placeholder_values(write)
            for write in trace_result.writes
            if not find_unresolved_parameters(write.target.name)
        ]

    def _report_untraced_statement(self, statement: Tokens, description: str) -> None:
        """Only its first words are shown, since the options of a bulk load may contain credentials."""
        end = min(statement.find_word(("FROM", "WITH", "(", STRING), 1), _MAX_EXCERPT_TOKEN_COUNT)
        excerpt = " ".join(statement.get_text(0, end).split())
        self.report_finding(
            "unparsed SQL",
            f'The statement "{excerpt} ..." in {description} is not traced.',
            "If it moves data, describe that in a sheet.",
            "tables",
            code="unsupported-statement",
            subject=excerpt,
        )

    def add_routine_tables(self, writes: Iterable[Write]) -> tuple[Write, ...]:
        return add_routine_tables(writes, self._contexts.values())

    def iter_queries(self) -> Iterator[TableScan]:
        for context in self._contexts.values():
            yield from context.queries

    def collect_results(self) -> None:
        """Collect the calls and findings of the SQL contexts, and report the unresolved parameters."""
        for context in self._contexts.values():
            self.calls += trace_code("", context).calls
            self.findings += context.findings
        canonical_names = {name.upper(): name for name in sorted(self._value_parameters)}
        if names := [
            canonical_names[key]
            for key in sorted(canonical_names.keys() - map(str.upper, self._structural_parameters))
        ]:
            message = f"No value is known for {', '.join(names)}, used as a value, connection or path."
            self.report_finding(
                "unresolved parameter",
                message,
                _MISSING_PARAMETER_REMEDY,
                "nothing",
                code="value-parameter",
                subject=", ".join(names),
            )


def _mark_placeholder_values(write: Write) -> Write:
    """Mark the values that `write` reads from a table whose name is a parameter."""
    values = {
        name: structs.replace(value, assumed=True)
        for name, value in write.values.items()
        if any(find_unresolved_parameters(field.table.name) for field in value.sources)
    }
    return structs.replace(write, values=write.values | values) if values else write


def is_parameter(text: str) -> bool:
    """Return whether `text` begins with an unresolved parameter, and so cannot be parsed."""
    return text.lstrip().startswith("$") and bool(find_unresolved_parameters(text))


def parse_connection_name(text: str) -> str:
    """`Relational:Sales` is the connection Sales."""
    return text.strip().rpartition(":")[2]


def _build_override_key(instance: str, instance_type: str) -> tuple[str, str]:
    """A source, a target and a transformation may share a name."""
    return instance.upper(), instance_type if instance_type in (SOURCE, TARGET) else ""
