"""Passes one job's expressions and queries to the SQL analyzer, and resolves ODI's own names."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from extractors.odi.analysis.code.functions import PARAMETER, find_user_function
from extractors.odi.analysis.code.templates import ExecutionContext, PlaceholderTable
from extractors.odi.analysis.code.variables import VariableRefresh, find_variable_refresh
from extractors.odi.analysis.topology import resolve_logical_schema
from extractors.odi.technologies import get_sql_dialect
from lineage.analysis import Finding, Job
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage, Condition, derive_value
from lineage.control_flow import TableScan
from lineage.graphs import find_reachable
from lineage.identity import TableRef
from lineage.plsql import add_routine_tables, create_context, trace_code
from lineage.sql import (
    Call,
    Context,
    Name,
    Query,
    TableName,
    Tokens,
    find_accessed_tables,
    tokenize,
    trace_expression,
    trace_query,
)

NameResolver = Callable[[Name], ColumnLineage | None]  # the value of ALIAS.COLUMN, or of a bare column
_BLOCKING_FINDING_CODES = ("unparsed-statement", "unparsed-expression", "dynamic-table-name")
_OUTER_JOINED_ALIAS = re.compile(r'(?<![\w$#])([\w$#]+)\.[\w$#"]+\s*\(\+\)')


def find_outer_joined_aliases(condition: str) -> set[str]:
    """Return the aliases whose columns have Oracle's (+)."""
    return {alias.upper() for alias in _OUTER_JOINED_ALIAS.findall(condition)}


def find_unused_lookup_conditions(
    lookups: Iterable[frozenset[Condition]], values: Iterable[ColumnLineage]
) -> frozenset[Condition]:
    """Return the conditions of lookups that no value uses. They can still duplicate rows."""
    return frozenset[Condition]().union(*lookups).difference(*(value.conditions for value in values))


def _resolve_nothing(name: Name) -> None:
    return None


def _add_fallback_dialect(execution_contexts: Iterable[ExecutionContext]) -> Iterator[ExecutionContext]:
    """Without models or topology the technology is unknown: try Oracle's dialect, then SQL Server's."""
    unknown = []
    for execution_context in execution_contexts:
        unknown += [] if execution_context.technology else [execution_context]
        yield execution_context
    yield from (
        execution_context._replace(technology="MICROSOFT_SQL_SERVER") for execution_context in unknown[:1]
    )


def _exclude_subquery_names(scope: NameResolver, tokens: Tokens) -> NameResolver:
    """A bare name in a subquery belongs to the subquery's tables, even where nothing defines them."""
    names, index = set(), 0
    while index < len(tokens):
        names.add(tokens.get_name(index))
        is_subquery = tokens.get_word(index) == "(" and tokens.get_word(index + 1) in ("SELECT", "WITH")
        reads_table = is_subquery and "DUAL" not in tokens.get_enclosed(index).words
        index = tokens.find_closing_index(index) if reads_table else index + 1
    return lambda name: scope(name) if len(name) > 1 or name[0] in names else None


class TracedExpression(NamedTuple):
    execution_context: ExecutionContext  # the one in whose dialect it was read
    is_understood: bool  # it parses, and its tables are known


class OdiSqlAnalyzer:
    def __init__(self, catalog: Catalog, project: str) -> None:
        self.catalog, self.project = catalog, project
        self.placeholders = PlaceholderTable(catalog)
        self.findings: list[Finding] = []
        self.calls: list[str] = []
        self.queries: set[TableScan] = set()
        self.traced_expressions: dict[str, TracedExpression] = {}  # by text
        self._contexts: dict[ExecutionContext, Context] = {}
        self._scope: NameResolver = _resolve_nothing
        self._inputs: dict[str, ColumnLineage] = {}
        self._expanding_functions: list[str] = []  # the user functions that are being expanded

    def get_sql_context(self, execution_context: ExecutionContext) -> Context:
        if execution_context not in self._contexts:
            context = create_context(
                self.catalog,
                execution_context.schema.namespace,
                get_sql_dialect(execution_context.technology),
            )
            stored_variable, stored_call = context.variable, context.call
            context.variable = lambda name: self._resolve_variable(name) or stored_variable(name)
            context.call = lambda call: self._resolve_call(call, execution_context) or stored_call(call)
            context.table = lambda name: self._resolve_table(name, context)
            context.findings, context.queries = self.findings, self.queries
            self._contexts[execution_context] = context
        return self._contexts[execution_context]

    def bind_placeholder(self, name: str, value: ColumnLineage) -> str:
        """Return a placeholder for a reference whose text may not be valid SQL, such as `as.lead id`."""
        word = self.placeholders.create_placeholder(name, (name, value))
        self.placeholders.values[word] = value
        return word

    def trace_expression(
        self,
        text: str,
        execution_context: ExecutionContext,
        scope: NameResolver = _resolve_nothing,
        sql: str = "",
    ) -> ColumnLineage:
        """`sql` is `text` with placeholders instead of its references."""
        outer = self._scope, self._inputs
        context = self.get_sql_context(execution_context)
        tokens = tokenize(self.placeholders.expand_tags(sql or text, execution_context), context.dialect)
        if scope is not _resolve_nothing and "SELECT" in tokens.words:
            scope = _exclude_subquery_names(scope, tokens)
        self._scope, self._inputs = scope, {}
        try:
            value = trace_expression(tokens, context)
            inputs = self._inputs
        finally:
            self._scope, self._inputs = outer
        if text in inputs:
            return inputs[text]
        steps = derive_value(text, inputs).steps
        if value.steps or value.conditions:
            value = self.placeholders.restore_value(value)
        return replace(value, text=text, steps=tuple(dict.fromkeys((*value.steps, *steps))))

    def trace_in_best_dialect(
        self, text: str, execution_contexts: Iterable[ExecutionContext], scope: NameResolver, sql: str = ""
    ) -> ColumnLineage:
        """ODI may run an expression on a source or the target: use the dialect with the fewest findings."""
        start, attempts = len(self.findings), []
        for execution_context in _add_fallback_dialect(execution_contexts):
            value = self.trace_expression(text, execution_context, scope, sql)
            attempts.append((value, self.findings[start:], execution_context))
            del self.findings[start:]
            if not attempts[-1][1]:
                break
        value, findings, execution_context = min(attempts, key=lambda item: len(item[1]))
        is_understood = not any(finding.code in _BLOCKING_FINDING_CODES for finding in findings)
        if not is_understood or text not in self.traced_expressions:
            self.traced_expressions[text] = TracedExpression(execution_context, is_understood)
        self.findings += findings
        return value

    def trace_query(self, text: str, execution_context: ExecutionContext) -> Query:
        query = trace_query(
            self.placeholders.expand_tags(text, execution_context).rstrip().removesuffix(";"),
            self.get_sql_context(execution_context),
        )
        columns = tuple((name, self.placeholders.restore_value(value)) for name, value in query.columns)
        return replace(
            query, columns=columns, conditions=self.placeholders.restore_conditions(query.conditions)
        )

    def report_finding(
        self, kind: str, message: str, remedy: str = "", *, code: str, subject: str, **details: object
    ) -> None:
        self.findings.append(replace(Finding(kind, message, remedy, code=code, subject=subject), **details))

    def finalize_job(self, job: Job) -> Job:
        """Return `job` with the stored code that its expressions call, and with all findings."""
        calls = self.calls + [call for item in self._contexts.values() for call in trace_code("", item).calls]
        self._report_refreshed_variables()
        findings = (
            replace(
                finding,
                message=self.placeholders.restore_text(finding.message),
                subject=self.placeholders.restore_text(finding.subject),
                remedy=self.placeholders.restore_text(finding.remedy),
                line=None,
            )
            for finding in self.findings
        )
        return replace(
            job,
            writes=add_routine_tables(job.writes, self._contexts.values()),
            calls=tuple(dict.fromkeys(map(self.placeholders.restore_text, calls))),
            queries=frozenset(self.queries),
            findings=tuple(dict.fromkeys((*job.findings, *findings))),
        )

    def _report_refreshed_variables(self) -> None:
        """A variable is no source of a value or of rows, so only a finding ties its tables to the job."""
        used = {
            find_variable_refresh(self.catalog, self.project, name)
            for name in self.placeholders.list_variables()
        }
        for refresh in sorted(filter(None, used)):
            if tables := self._find_refresh_tables(refresh):
                names = ", ".join(sorted({table.name for table in tables}))
                message = f"The job uses the variable {refresh.variable}, which is refreshed from {names}."
                remedy = "Variables count as constants. To have a link, describe it in a sheet."
                self.report_finding(
                    "variable from a table",
                    message,
                    remedy,
                    hides="nothing",
                    tables=tables,
                    code="refreshed-variable",
                    subject=refresh.variable,
                )

    def _find_refresh_tables(self, refresh: VariableRefresh) -> frozenset[TableRef]:
        """Return the tables that a variable's query reads, including those of the variables that it uses."""
        isolated, tables = OdiSqlAnalyzer(self.catalog, self.project), set[TableRef]()

        def add_tables(current: VariableRefresh) -> list[VariableRefresh]:
            """Add the tables of `current` to `tables`, and return the refreshes of its variables."""
            schema = resolve_logical_schema(self.catalog, current.schema)
            execution_context = ExecutionContext(schema, schema.technology)
            query = isolated.placeholders.expand_tags(current.query, execution_context)
            tables.update(find_accessed_tables(query, isolated.get_sql_context(execution_context)).read)
            names = isolated.placeholders.list_variables()
            return [
                used for name in names if (used := find_variable_refresh(self.catalog, self.project, name))
            ]

        find_reachable([refresh], add_tables)
        return frozenset(tables)

    def _resolve_variable(self, name: Name) -> ColumnLineage | None:
        word = name[0]
        if word.startswith(":"):
            self.placeholders.create_placeholder(".".join(name))  # notes what may be a variable
        if word in self.placeholders.values:
            return self._record_input(
                self.placeholders.restore_text(word), word, self.placeholders.values[word]
            )
        if word.startswith(":") and len(name) == 1:  # perhaps a column of the source command
            return None
        if self.placeholders.has_placeholder(word) and word not in self.placeholders.namespaces:
            return ColumnLineage(".".join(name))
        value = self._scope(name)
        return value and self._record_input(".".join(name), ".".join(name), value)

    def _record_input(self, source_text: str, word: str, value: ColumnLineage) -> ColumnLineage:
        """Record an input under the author's name for it, so that the expression can list it as a step."""
        self._inputs[source_text] = value
        return replace(value, text=word, steps=()) if self._scope is not _resolve_nothing else value

    def _resolve_call(self, call: Call, execution_context: ExecutionContext) -> ColumnLineage | None:
        name = ".".join(call.name)
        is_cast = (
            call.name[0] in self.placeholders.values
            or get_sql_dialect(execution_context.technology) == "teradata"
        )
        if is_cast and (column := self._resolve_variable(call.name)):  # Teradata's T.DAY (FORMAT 'YYYY')
            return derive_value(call.text, {column.text: column})
        function = (
            None
            if name in self._expanding_functions
            else find_user_function(self.catalog, self.project, name)
        )
        if function is None:
            return None
        supplied = zip(function.parameters, call.arguments, strict=False)
        arguments: Mapping[str, ColumnLineage] = {
            n: a.value for n, a in supplied if isinstance(a.value, ColumnLineage)
        }
        body = function.get_body(execution_context.technology)
        sql = PARAMETER.sub(
            lambda p: self.bind_placeholder(p[0], arguments.get(p[1], ColumnLineage(p[0]))), body
        )
        self._expanding_functions.append(name)
        try:
            value = self.trace_expression(body, execution_context, self._scope, sql)
        finally:
            self._expanding_functions.pop()
        return replace(value, text=call.text, steps=(f"{call.text} = {body}", *value.steps))

    def _resolve_table(self, name: TableName, context: Context) -> TableRef | None:
        placeholders = self.placeholders
        if name.name in placeholders.tables:
            return self.catalog.resolve_synonym(placeholders.tables[name.name])
        if name.schema not in placeholders.namespaces and not placeholders.has_placeholder(
            f"{name.schema} {name.name} {name.link}"
        ):
            return None
        naming, namespace = self.catalog.naming, context.default_namespace.replace_schema(name.schema)
        if name.schema in placeholders.namespaces or placeholders.has_placeholder(name.schema):
            namespace = placeholders.namespaces.get(name.schema) or naming.resolve_alias(
                placeholders.restore_text(name.schema)
            )
        elif placeholders.has_placeholder(name.link):
            namespace = naming.resolve_alias(placeholders.restore_text(name.link)).replace_schema(name.schema)
        variable, _, rest = placeholders.restore_text(name.name).upper().partition(".")
        if not name.schema and self.catalog.find_tables_by_name(rest):  # #OWNER.ORDERS, not #PROJECT.VARIABLE
            return self.catalog.resolve_synonym(TableRef(naming.resolve_alias(variable), rest))
        table = self.catalog.resolve_synonym(TableRef(namespace, placeholders.restore_text(name.name)))
        if placeholders.has_placeholder(name.name):
            message = f"The name of the table {table.name} is only known when the code runs."
            remedy = "If it always means one table, name that under `same_tables` in the configuration."
            self.report_finding(
                "dynamic table name",
                message,
                remedy,
                hides="tables",
                tables=frozenset((table,)),
                code="dynamic-table-name",
                subject=table.name,
            )
        return table
