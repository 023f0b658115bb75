"""Resolves names to fields and expressions to column lineage."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from lineage.analysis import Finding
from lineage.column_lineage import ColumnLineage, ConditionRole, derive_value, merge_alternatives
from lineage.identity import FieldRef, TableRef
from lineage.sql.context import Argument, Call, Context, Name, Query
from lineage.sql.limits import MAX_STEPS
from lineage.sql.supplied_routines import build_untraced_call_finding
from lineage.sql.syntax import Expr, QueryNode, SqlInvocation, Subquery
from lineage.sql.tokens import Tokens
from lineage.sql.tracing import findings
from lineage.sql.tracing.block import PendingQuery, QueryBlock
from lineage.sql.tracing.constant_choices import find_unused_inputs
from lineage.sql.tracing.empty_results import is_empty_query
from lineage.sql.tracing.requirements import RequirementRecorder
from lineage.sql.tracing.scans import ScanRecorder
from lineage.sql.tracing.scope import FromItem, RowSource, SqlScope, TableItem
from lineage.sql.vocabulary import PSEUDO_UNLESS_DEFINED, is_oracle_supplied

_PARAMETER_PREFIXES = ":#$&@"
# any clause may use select-list aliases
_LATERAL_ALIAS_DIALECTS = ("teradata", "snowflake", "redshift", "duckdb")


class ExpressionTracer(ABC):
    def __init__(self, context: Context, tokens: Tokens, line: int | None) -> None:
        self.context = context
        self.tokens = tokens
        self.line = line
        self.referenced_sources: set[FromItem] = set()  # by the current condition
        self.block = QueryBlock()
        self.scans = ScanRecorder()
        self.requirements = RequirementRecorder(tokens.dialect)
        self.named_tables: dict[str, TableRef] = {}  # see `RowLogic.tables`
        self.indirect_tables: set[TableRef] = set()  # that the called functions read
        self._qualified_references: dict[tuple[int, int] | None, set[tuple[str, str]]] = {}

    @abstractmethod
    def trace_rows(self, node: QueryNode, outer: SqlScope) -> PendingQuery: ...

    def trace_query(self, node: QueryNode, outer: SqlScope) -> Query:
        rows = self.trace_rows(node, outer)
        return rows.block.finalize_query(rows, is_empty=is_empty_query(node))

    def report_finding(self, finding: Finding) -> None:
        self.context.report_finding(replace(finding, line=self.line))

    def trace_value(self, expr: Expr, scope: SqlScope) -> ColumnLineage:
        if expr.is_single_operand:
            operand = (
                self.resolve_name(*expr.names[0], scope) if expr.names else self.trace_operand(expr, scope)
            )
            return operand if isinstance(operand, ColumnLineage) else collapse_rows(operand, expr.text)
        if not (expr.names or expr.parts or expr.aggregates or expr.parse_error):
            return ColumnLineage(expr.text)
        inputs = self.trace_inputs(expr, scope)
        if self.context.literal and expr.text[0] in "CDcd":
            for text in find_unused_inputs(expr, partial(self._find_literal, scope)):
                del inputs[text]
        value = truncate_steps(derive_value(expr.text, inputs, is_aggregate=expr.aggregates))
        if expr.aggregates and not value.sources:
            value = value.add_conditions((), collect_tables(scope.sources))
        return replace(value, assumed=True) if expr.parse_error else value

    def _find_literal(self, scope: SqlScope, name: Name) -> str | None:
        """A column hides a variable of the same name."""
        is_column = self._find_defined_column(name[0], name[0], scope)[0] or name[0] in scope.by_alias
        return None if is_column or not self.context.literal else self.context.literal(name)

    def trace_inputs(self, expr: Expr, scope: SqlScope) -> dict[str, ColumnLineage]:
        if expr.parse_error:
            self.report_finding(findings.build_unparsed_expression(expr.text, expr.parse_error))
        inputs = {}
        for text, name in expr.names:
            operand = self.resolve_name(text, name, scope, is_certain=not expr.parse_error)
            inputs[text] = operand if isinstance(operand, ColumnLineage) else collapse_rows(operand, text)
        for part in expr.parts:
            operand = self._trace_part(part, scope)
            inputs[part.text] = (
                operand if isinstance(operand, ColumnLineage) else collapse_rows(operand, part.text)
            )
        return inputs

    def trace_operand(self, expr: Expr, scope: SqlScope) -> ColumnLineage | Query:
        """Like `trace_value`, but return a record, collection or cursor as a `Query`."""
        if not expr.is_single_operand:
            return self.trace_value(expr, scope)
        return (
            self.resolve_name(*expr.names[0], scope) if expr.names else self._trace_part(expr.parts[0], scope)
        )

    def trace_conditions(
        self, exprs: Iterable[Expr], scope: SqlScope, role: ConditionRole | None = None
    ) -> None:
        """Add `exprs` as conditions. Without `role`, one with several sources is a join, else a filter."""
        outer = self.referenced_sources
        for expr in exprs:
            self.referenced_sources = set()
            value = self.trace_value(expr, scope)
            self.block.add_condition(
                role or ("join" if len(self.referenced_sources) > 1 else "filter"), value
            )
        self.referenced_sources = outer

    def _trace_part(self, part: SqlInvocation | Subquery, scope: SqlScope) -> ColumnLineage | Query:
        if isinstance(part, SqlInvocation):
            return self._trace_call(part, scope)
        outer_sources, self.referenced_sources = self.referenced_sources, set()
        rows = self.trace_query(part.query, scope)
        self.requirements.add_subquery(part, rows)
        self.referenced_sources = outer_sources
        if part.use == "rows":
            return rows
        if part.use == "exists":
            return ColumnLineage(part.text, "transformation").add_conditions(rows.conditions, rows.tables)
        if rows.unexpanded_tables:
            self.report_finding(findings.build_unexpanded_star(rows.unexpanded_tables))
        return collapse_rows(rows, part.text)

    def _trace_call(self, call: SqlInvocation, scope: SqlScope) -> ColumnLineage | Query:
        arguments = tuple(Argument(name, self.trace_operand(expr, scope)) for name, expr in call.arguments)
        owner = self._find_method_receiver(call.name, scope)
        if owner is None:
            result = self.context.call(Call(call.name, arguments, call.path, call.text))
            if result is not None:
                origins = _collect_origins(result).difference(*(_collect_origins(a.value) for a in arguments))
                self.indirect_tables.update(o.table if isinstance(o, FieldRef) else o for o in origins)
                return result
        inputs = {
            expr.text: actual.value
            if isinstance(actual.value, ColumnLineage)
            else collapse_rows(actual.value, expr.text)
            for (_, expr), actual in zip(call.arguments, arguments, strict=True)
        }
        if owner is not None:
            return derive_value(call.text, {owner.text: owner, **inputs})
        value = derive_value(call.text, inputs)
        if finding := build_untraced_call_finding(call.name):
            self.report_finding(finding)
        is_foreign = self.tokens.dialect != "oracle" and len(call.name) == 1
        is_built_in = call.name[0] == "TREAT" or is_oracle_supplied(call.name)
        if is_foreign or is_built_in or call.name[0][0] in _PARAMETER_PREFIXES:
            return value
        self.report_finding(findings.build_unknown_function(call.name))
        return replace(value, assumed=True)

    def _find_method_receiver(self, name: Name, scope: SqlScope) -> ColumnLineage | None:
        """The column of `t.column.method()`."""
        if len(name) > 2 and (result := scope.resolve_qualified_name(name[:-1])):
            return result[0].get_value(name[result[1]], ".".join(name[: result[1] + 1]))
        return self._find_defined_column(name[0], name[0], scope)[0] if len(name) > 1 else None

    def resolve_name(
        self, text: str, name: Name, scope: SqlScope, *, is_certain: bool = True
    ) -> ColumnLineage | Query:
        if len(name) == 1:
            value, candidates = self._find_defined_column(text, name[0], scope)
            return value or self._resolve_undefined_name(
                text, name[0], scope, candidates if is_certain else None
            )
        source, position = scope.by_alias.get(name[0]), 1
        if source is None or len(name) > 2:
            source, position = scope.resolve_qualified_name(name) or (None, 0)
        if source is None:
            return self._resolve_external_name(text, name, scope)
        self.referenced_sources.add(source)
        column = name[position]
        if column not in source.names:
            if column == "*":
                return source.expand_star()
            if not source.has_unknown_columns:
                source = scope.find_source_with_column(source.alias, column) or source
                if column not in source.names and (variable := self.context.variable(name)) is not None:
                    return variable
        value = source.get_value(column, text)
        if value is None:
            return self._defer_owner(text, column, [source] if source.has_unknown_columns else [], [source])
        if position == len(name) - 1:
            return value
        return source.get_attribute(column, name[position + 1]) or derive_value(text, {text: value})

    def _resolve_external_name(self, text: str, name: Name, scope: SqlScope) -> ColumnLineage | Query:
        """Resolve a dotted `name` that does not start with a source alias."""
        if (variable := self.context.variable(name)) is not None:
            return variable
        if (
            column := self._find_defined_column(name[0], name[0], scope)[0]
        ) is not None:  # an object's attribute
            return derive_value(text, {name[0]: column})
        if name[0][0] in _PARAMETER_PREFIXES or is_oracle_supplied(name):
            return ColumnLineage(text)
        return self._report_unresolved_name(text, [], [])

    def _resolve_undefined_name(
        self, text: str, name: str, scope: SqlScope, candidates: list[FromItem] | None
    ) -> ColumnLineage | Query:
        """Resolve a name found in no definition. If `candidates` is None, it may be a keyword."""
        if name == "*":
            return scope.expand_star()
        if self.tokens.dialect in _LATERAL_ALIAS_DIALECTS and (value := dict(scope.aliases).get(name)):
            return value
        if (variable := self.context.variable((name,))) is not None:
            return variable
        if name[0] in _PARAMETER_PREFIXES or name in PSEUDO_UNLESS_DEFINED or candidates is None:
            return ColumnLineage(text)
        if not candidates and (value := dict(scope.aliases).get(name)):
            return value
        candidates = candidates or scope.find_possible_owners(name)
        if len(candidates) > 1:
            candidates = self._filter_by_qualified_references(name, candidates, scope)
        if len(candidates) == 1 and (value := candidates[0].get_value(name, text)):
            self.referenced_sources.add(candidates[0])
            return value
        return self._defer_owner(text, name, candidates, scope.sources)

    def _find_defined_column(
        self, text: str, name: str, start: SqlScope
    ) -> tuple[ColumnLineage | None, list[FromItem]]:
        """Return the defined column `name`, or else the sources with unknown columns."""
        scope: SqlScope | None = start
        while scope is not None:
            if name in scope.join_columns:
                return scope.join_columns[name], []
            owner = None
            for source in scope.sources:
                if name in source.names:
                    if owner is not None:
                        return self._report_unresolved_name(text, [owner, source], []), []
                    owner = source
            if owner is not None:
                self.referenced_sources.add(owner)
                return owner.get_value(name, text), []
            if candidates := [source for source in scope.sources if source.has_unknown_columns]:
                return None, candidates
            scope = scope.parent
        return None, []

    def _filter_by_qualified_references(
        self, name: str, candidates: list[FromItem], scope: SqlScope
    ) -> list[FromItem]:
        """Narrow `candidates` to the one source that the same block references as `alias.name`."""
        if scope.span not in self._qualified_references:
            tokens = self.tokens
            dots = [i for i in range(*scope.span or (0, len(tokens))) if tokens.words[i] == "."]
            self._qualified_references[scope.span] = {
                (tokens.get_name(dot - 1), tokens.get_name(dot + 1)) for dot in dots
            }
        owners = [
            source for source in candidates if (source.alias, name) in self._qualified_references[scope.span]
        ]
        return owners if len(owners) == 1 else candidates

    def _defer_owner(
        self, text: str, name: str, candidates: Sequence[FromItem], searched: Sequence[FromItem]
    ) -> ColumnLineage:
        """Link `name` to each table that may own it, for `lineage.inference` to choose from."""
        # Without `candidates`, the definition of one of the searched tables may be outdated.
        defined_sources = [source for source in searched if isinstance(source, TableItem)]
        if not (tables := tuple(sorted(collect_tables(candidates or defined_sources)))):
            return self._report_unresolved_name(text, candidates, searched)
        fields = [FieldRef(table, name, tables) for table in tables]
        build_finding = findings.build_ambiguous_column if candidates else findings.build_unresolved_name
        self.report_finding(replace(build_finding(text, tables), ambiguous_field=fields[0]))
        return ColumnLineage(text, "identity", frozenset(fields))

    def _report_unresolved_name(
        self, text: str, candidates: Sequence[FromItem], searched: Sequence[FromItem]
    ) -> ColumnLineage:
        tables = collect_tables(candidates or searched)
        self.report_finding(
            findings.build_ambiguous_column(text, tables)
            if candidates
            else findings.build_unresolved_name(text, tables)
        )
        return ColumnLineage(text, "transformation", assumed=True)


def collect_tables(sources: Iterable[FromItem]) -> set[TableRef]:
    tables: set[TableRef] = set()
    for source in sources:
        if isinstance(source, TableItem):
            tables.add(source.table)
        elif isinstance(source, RowSource):
            tables.update(source.rows.unexpanded_tables)
    return tables


def truncate_steps(value: ColumnLineage) -> ColumnLineage:
    if len(value.steps) <= MAX_STEPS:
        return value
    return replace(value, steps=(*value.steps[: MAX_STEPS - 1], "..."))


def collapse_rows(rows: Query, text: str) -> ColumnLineage:
    """Merge the columns of `rows` into one value that carries their conditions."""
    values = [value for _, value in rows.columns]
    value = merge_alternatives(values) if values else ColumnLineage(text)
    return replace(value, text=text).add_conditions(
        rows.conditions, rows.tables.union(rows.unexpanded_tables)
    )


def _collect_origins(value: ColumnLineage | Query) -> set[FieldRef | TableRef]:
    value = collapse_rows(value, "") if isinstance(value, Query) else value
    return {*value.sources, *value.tables, *(field for item in value.conditions for field in item.fields)}
