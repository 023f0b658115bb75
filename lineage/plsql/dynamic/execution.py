"""Traces each template of dynamic SQL like static code, and reports unresolved parts."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from lineage.analysis import Finding, HiddenLinks, rank_hidden_links
from lineage.column_lineage import ColumnLineage
from lineage.identity import TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.abstract_values.templates import StringTemplate
from lineage.plsql.control_flow import is_straight_line
from lineage.plsql.dynamic import column_matching, ddl
from lineage.plsql.dynamic.rendering import RenderedSql, format_template, render_template
from lineage.plsql.expressions import embedded
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.embedded import PLACEHOLDER_MARKER
from lineage.plsql.expressions.evaluation import attach_known_rows
from lineage.plsql.program_index.effects import UnresolvedDynamicSql
from lineage.plsql.program_index.scopes import PlsqlScope, Variable
from lineage.plsql.statements import state
from lineage.plsql.statements.frame import Frame
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.expressions import QUERY_WORDS
from lineage.plsql.syntax.programs import parse_script
from lineage.sql import Tokens, find_accessed_tables, parse_table_name, tokenize
from lineage.sql.parsing.definitions import parse_column_list, parse_create_header, parse_definition
from lineage.sql.tokens import STRING
from lineage.words import build_word_set

MAX_NESTING = 3  # depth of dynamic SQL within dynamic SQL

_NON_DML_KEYWORDS = build_word_set(
    "ALTER ANALYZE AUDIT COMMENT COMMIT CREATE DROP GRANT LOCK PURGE REVOKE ROLLBACK SET"
)
_REMEDY = "Build the text from literals and constants, or declare its links in a sheet."
_UNKNOWN_RESULT = AbstractValue(ColumnLineage("?", assumed=True))
_GENERIC_LOAD_REMEDIES = {
    "fields": "Add the definitions of its source and target, so that their columns are linked by name.",
    "nothing": "None is needed: the load's columns are linked by name, and marked as assumed.",
}
_CALLER_REMEDY = "Calls that pass a known text are traced in the caller. " + _REMEDY


class BindArgument(NamedTuple):
    mode: str
    argument: CallArgument


class _PartialStatement(NamedTuple):
    template: StringTemplate
    sql: RenderedSql
    tokens: Tokens
    hides: HiddenLinks


class DynamicSqlExecution(NamedTuple):
    frame: Frame
    site: Hashable
    run: Callable[[tree.Statements], None]
    using: Sequence[BindArgument] = ()
    named_binds: Mapping[str, CallArgument] = {}  # DBMS_SQL's binds
    scope: PlsqlScope | None = None  # a SQL macro's text sees its parameters

    def trace_rows(self, text: AbstractValue) -> AbstractValue:
        """Trace every template of `text` and return the selected or returned rows."""
        frame = self.frame
        entry, results, end_states, partial = frame.state, [], [], []
        if len(text.effective_templates) > 1:
            frame.statement_events.has_alternatives = True
        for template in text.effective_templates:
            sql = render_template(
                template, lambda name: bool(frame.program_index.catalog.find_tables_by_name(name))
            )
            tokens = tokenize(sql.text)
            if equivalent := ddl.rewrite_rename(tokens) or ddl.rewrite_exchange_table(tokens):
                sql, tokens = sql._replace(text=equivalent), tokenize(equivalent)
            if (inputs := frame.program_index.text_inputs) and _moves_data(tokens):
                inputs.statements.add(sql.text)
                for value in sql.unresolved_values:
                    inputs.add_placeholder(value)
            frame.state = entry.copy()
            if tokens.words and _moves_data(tokens):
                is_too_deep = len(frame.dynamic_sql_stack) >= 2 * MAX_NESTING
                outcome: tuple[AbstractValue, HiddenLinks] = (
                    (_UNKNOWN_RESULT, "tables")
                    if is_too_deep or PLACEHOLDER_MARKER in tokens.get_word(0)
                    else self._trace_rendered_sql(sql, tokens)
                )
                results.append(outcome[0])
                if sql.unresolved_values or is_too_deep:
                    partial.append(_PartialStatement(template, sql, tokens, outcome[1]))
            elif not sql.unresolved_values and (head := parse_create_header(tokens)):
                _, name, index = head
                frame.statement_events.emptied.add(frame.context.resolve_created_table(name))
                frame.record_created_table(
                    frame.context.resolve_created_table(name), parse_column_list(tokens, index)
                )
            elif parse_create_header(tokens):  # a caller's literals may complete it
                for value in sql.unresolved_values:
                    frame.record_literal_symbols(value)
            end_states.append(frame.state)
        if partial:
            self._report_unresolved_sql(partial)
        frame.state = state.merge_states(end_states, frame.get_initial_value)
        frame.state.guards, frame.state.termination = entry.guards, entry.termination
        return data.merge_alternatives(results or [UNSET])

    def _trace_rendered_sql(self, sql: RenderedSql, tokens: Tokens) -> tuple[AbstractValue, HiddenLinks]:
        """Return the rows of `sql`, and the links that its unresolved parts may hide."""
        frame = self.frame
        outer = frame.dynamic_sql_stack, frame.is_partial
        frame.dynamic_sql_stack += (self.site, sql.text)
        frame.is_partial |= bool(sql.unresolved_values)
        try:
            if ddl.is_declared_view(tokens, frame):
                return UNSET, "tables"
            if code := ddl.parse_created_code(tokens, frame):
                if not sql.unresolved_values:
                    ddl.trace_created_code(code, frame)
                return UNSET, "tables"
            if sql.unresolved_values and not frame.is_provisional:
                self._record_unnamed_view(sql, tokens, (outer[0], self.site))
                if hides := self._trace_generic_load(sql, tokens):
                    return UNSET, hides
            statements = frame.program_index.get_or_compute(
                (sql.text,), lambda: parse_script(sql.text, "oracle", 1)
            )
            if not all(map(is_straight_line, statements)):
                frame.statement_events.has_alternatives = True
            return self._trace_statements(statements, sql), "tables"
        finally:
            frame.dynamic_sql_stack, frame.is_partial = outer

    def _record_unnamed_view(self, sql: RenderedSql, tokens: Tokens, key: Hashable) -> None:
        frame = self.frame
        if (
            (view := parse_definition(tokens))
            and view.kind == "view"
            and PLACEHOLDER_MARKER in view.name.name
        ):
            frame.unnamed_view = "" if PLACEHOLDER_MARKER in view.query.text else f"({view.query.text})"
            frame.unnamed_view_key = key if frame.unnamed_view and len(sql.unresolved_values) == 1 else None

    def _trace_generic_load(self, sql: RenderedSql, tokens: Tokens) -> HiddenLinks | None:
        """Link a load's columns by name. Return what it may still hide, or None if `sql` is no such load."""
        frame = self.frame
        context = replace(frame.context, findings=[])
        source_values: list[ColumnLineage] = []

        def resolve_source(source: str) -> str:
            """Assume the view just created, or else the one table name from which `source` was looked up."""
            source_values.extend(item.value for marker, item in sql.placeholders.items() if marker in source)
            value = sql.placeholders[source].value if source in sql.placeholders else UNSET.value
            names = {
                template.literal
                for symbol in filter(symbols.is_symbol, symbols.collect_tables(value))
                for template in frame.get_templates(symbol)
            }
            name = names.pop() or "" if len(names) == 1 else ""
            return frame.unnamed_view or (name if len(name.split()) == 1 else "")

        write = column_matching.match_columns_by_name(tokens, sql.unresolved_values, resolve_source, context)
        if not write:
            return None
        frame.record_write(self.site, write)
        statements = frame.record.unresolved_statements
        if source_values and (view := statements.get(frame.unnamed_view_key)):
            finding = structs.replace(view.finding, hides="nothing", remedy=_GENERIC_LOAD_REMEDIES["nothing"])
            statements[frame.unnamed_view_key] = structs.replace(view, finding=finding)
        if not all(
            value in source_values or any(field.name == "COLUMN_NAME" for field in value.sources)
            for value in sql.unresolved_values
        ):
            return "tables"
        return "nothing" if write.values else "fields"

    def _trace_statements(self, statements: tree.Statements, sql: RenderedSql) -> AbstractValue:
        frame = self.frame
        declarations = (tree.VariableDeclaration(name) for name in (*sql.binds, *sql.values))
        scope = PlsqlScope(frame.scope.unit, self.scope, frame.owner).add_declarations(declarations)
        binds: dict[str, Variable] = {variable.declared.name: variable for variable in scope.variables}
        using = dict(zip(sql.binds, self.using, strict=False))
        using |= {
            name: BindArgument("in", argument) for name, argument in self.named_binds.items() if name in binds
        }
        rows = None
        with frame.enter_scope(scope):
            frame.state.values.update(
                {binds[name]: AbstractValue(value) for name, value in sql.values.items()}
            )
            frame.state.values.update(
                {binds[name]: bound.argument.abstract_value for name, bound in using.items()}
            )
            if len(statements) == 1 and isinstance(only := statements[0], tree.EmbeddedSql):
                outcome, rows = embedded.trace_sql(
                    frame,
                    only.sql,
                    ColumnLineage(
                        "?", tables=self._find_argument_tables(sql.unresolved_values), assumed=True
                    ),
                )
                if rows and not outcome.writes:
                    rows = attach_known_rows(frame, only.sql, rows, is_filtered=bool(sql.unresolved_values))
                returned = [":" + target.get_name(1) for target in outcome.into] if rows else []
                for position, name in enumerate(returned):
                    if rows and name in binds:
                        frame.state.values[binds[name]] = data.get_member_at(rows, position, "")
            else:
                self.run(statements)
            outputs = [
                (bound.argument, frame.read_variable(binds[name]))
                for name, bound in using.items()
                if bound.mode != "in"
            ]
        for argument, abstract_value in outputs:
            if argument.store:
                argument.store(abstract_value)
        return rows or UNSET

    def _report_unresolved_sql(self, partial: list[_PartialStatement]) -> None:
        """Report one finding for the statement, regardless of its number of templates."""
        frame = self.frame
        placeholders = list(
            dict.fromkeys(placeholder for item in partial for placeholder in item.sql.unresolved_values)
        )
        required_symbols = frozenset(
            filter(
                symbols.is_symbol,
                (field.table for placeholder in placeholders for field in placeholder.sources),
            )
        )
        accessed_tables = [find_accessed_tables(item.tokens, frame.context) for item in partial]
        named = {
            table
            for item in accessed_tables
            for table in (*item.read, *item.written)
            if PLACEHOLDER_MARKER not in table.id
        }
        statement = format_template(partial[0].template, placeholders)
        hides = max((item.hides for item in partial), key=rank_hidden_links)
        remedy = _GENERIC_LOAD_REMEDIES.get(hides, _CALLER_REMEDY if required_symbols else _REMEDY)
        if all(item.tokens.get_word(0) == "TRUNCATE" for item in partial):
            hides = "nothing"
        finding = Finding(
            "dynamic SQL",
            f"The parts in <> are only known at run time: {statement}",
            remedy,
            hides,
            self._find_argument_tables(placeholders).union(named, self._find_referenced_tables(placeholders)),
            line=frame.statement.line,
            code="dynamic-sql",
            subject=statement,
        )
        frame.record.unresolved_statements[frame.dynamic_sql_stack, self.site] = UnresolvedDynamicSql(
            (self.site, statement), finding, required_symbols, cause=self.site
        )

    def _find_referenced_tables(self, placeholders: list[ColumnLineage]) -> set[TableRef]:
        """Return the known tables named in any literal that contributes to `placeholders`."""
        catalog, default_namespace = self.frame.program_index.catalog, self.frame.scope.unit.namespace
        written = [
            tokenize(step)
            for step in {
                step for placeholder in placeholders for step in (placeholder.text, *placeholder.steps)
            }
        ]
        strings = {
            item.get_string(i) for item in written for i, word in enumerate(item.words) if word == STRING
        }
        words = {word for string in strings for word in tokenize(string).words}
        return {
            catalog.resolve_table(word, default_namespace)
            for word in words
            if catalog.find_tables_by_name(word)
        }

    def _find_argument_tables(self, placeholders: list[ColumnLineage]) -> frozenset[TableRef]:
        """Return the tables of the caller's names or queries that `placeholders` depend on."""
        frame, result = self.frame, set[TableRef]()
        for symbol in {
            table for placeholder in placeholders for table in symbols.collect_tables(placeholder)
        }:
            for template in frame.get_templates(symbol) if symbols.is_symbol(symbol) else ():
                tokens = tokenize(" ".join(part for part in template.parts if isinstance(part, str)))
                name, end = parse_table_name(tokens, 0)
                if name and end == len(tokens) and frame.program_index.catalog.find_tables_by_name(name.name):
                    result.add(frame.context.resolve_table(name))
                elif tokens.get_word(0) in QUERY_WORDS:
                    result |= find_accessed_tables(tokens, frame.context).read
        return frozenset(result)


def _moves_data(tokens: Tokens) -> bool:
    if tokens.get_word(0) not in _NON_DML_KEYWORDS:
        return True
    if tokens.get_word(0) == "CREATE":
        kind = tokens.get_word(
            tokens.find_word(
                build_word_set("TABLE VIEW INDEX SYNONYM SEQUENCE TRIGGER PROCEDURE FUNCTION PACKAGE")
            )
        )
        return kind not in ("", "INDEX", "SYNONYM", "SEQUENCE") and (kind != "TABLE" or "AS" in tokens.words)
    return tokens.get_word(0) == "ALTER" and "EXCHANGE" in tokens.words
