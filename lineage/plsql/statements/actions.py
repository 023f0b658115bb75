"""Traces simple statements: assignments, table writes and calls."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from lineage.analysis import Finding, Write
from lineage.column_lineage import ColumnLineage
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.dynamic.execution import BindArgument, DynamicSqlExecution
from lineage.plsql.expressions import calls, embedded, variables
from lineage.plsql.expressions.evaluation import (
    attach_known_rows,
    evaluate_argument,
    evaluate_expression,
    evaluate_reference,
    evaluate_suffixes,
    resolve_slot,
)
from lineage.plsql.program_index.scopes import Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.supplied import SuppliedPackageTracer
from lineage.plsql.supplied.lob_locators import LobLocatorTracer
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.expressions import PlsqlSyntaxError, parse_reference
from lineage.sql import Tokens, find_accessed_tables, tokenize
from lineage.sql.limits import format_excerpt


class SimpleStatementTracer:
    def __init__(self, frame: Frame, run: Callable[[tree.Statements], None]) -> None:
        self.frame = frame
        self.lookups: list[ColumnLineage] = []  # the rows of each SELECT INTO, which may raise NO_DATA_FOUND
        self._run = run
        self._supplied = SuppliedPackageTracer(frame, run)
        self._locators = LobLocatorTracer(frame)

    def trace_statement(self, node: tree.Statement) -> None:
        frame = self.frame
        match node:
            case tree.Assignment():
                abstract_value = evaluate_expression(frame, node.value)
                if slot := resolve_slot(frame, node.target):
                    slot.store_value(abstract_value)
            case tree.Invocation():
                with self._locators.track_arguments(node.routine):
                    if not self._supplied.trace_call(node.routine):
                        evaluate_reference(frame, node.routine, is_statement=True)
                if node.routine.name == ("RAISE_APPLICATION_ERROR",):
                    frame.state.termination = frame.state.termination or "raise"
            case tree.EmbeddedSql():
                self._trace_embedded_sql(node.sql)
            case tree.Open():
                rows = self.trace_rows(node.query or node.cursor)
                # without its arguments
                cursor = node.cursor if node.query else replace(node.cursor, suffixes=())
                if slot := resolve_slot(frame, cursor):
                    slot.store_value(rows)
            case tree.Fetch():
                self._assign_targets(node.into, evaluate_reference(frame, node.cursor), node.bulk)
            case tree.Execute():
                self._assign_targets(node.into, self.trace_rows(node.sql), node.bulk, is_dynamic=True)
            case tree.Unparsed():
                self.trace_unparsed_statement(node)

    def trace_rows(self, source: tree.PlsqlExpression | tree.DynamicSql) -> AbstractValue:
        """Return the rows of a query, a cursor with arguments, dynamic SQL or a collection."""
        frame = self.frame
        if isinstance(source, tree.DynamicSql):
            using = [BindArgument(mode, evaluate_argument(frame, node)) for mode, node in source.using]
            text = evaluate_expression(frame, source.text)
            if text.value is UNSET.value and not text.templates:  # assigned by code without source
                text = AbstractValue(ColumnLineage(source.text.text))
            return DynamicSqlExecution(frame, source, self._run, using).trace_rows(text)
        if isinstance(source, tree.ReferenceNode):
            result = frame.program_index.resolve_name(source.name, frame.scope)
            if result and isinstance(result.entity, Variable) and result.entity.cursor:
                return self._open_cursor(result.entity, source)
        rows = evaluate_expression(frame, source)
        self._locators.record_query(source, rows)
        return rows

    def trace_unparsed_statement(self, node: tree.Unparsed) -> None:
        """Link the tables of the unparsed `node` and report a finding."""
        frame, tokens = self.frame, tokenize(node.text)
        accessed_tables = [find_accessed_tables(fragment, frame.context) for fragment in tokens.split(";")]
        for number, item in enumerate(accessed_tables):
            for target, operation in item.written.items():
                frame.record_write(
                    (node, number, target), Write(target, operation, tables=item.read - {target})
                )
        tables = frozenset(table for item in accessed_tables for table in (*item.read, *item.written))
        message = f"PL/SQL could not be parsed because {node.cause}" + (
            f": {format_excerpt(node.text)}" if node.text else "."
        )
        frame.record_finding(
            Finding(
                "unparsed PL/SQL",
                message,
                tables=tables,
                line=node.line,
                code="unparsed-plsql",
                subject=format_excerpt(node.text),
            )
        )

    def _open_cursor(self, cursor: Variable, node: tree.ReferenceNode) -> AbstractValue:
        frame, steps = self.frame, evaluate_suffixes(self.frame, node)
        arguments = steps[0] if steps and not isinstance(steps[0], str) else ()
        for query, binding in calls.resolve_overloads(
            frame, [cursor.cursor] if cursor.cursor else [], arguments
        ):
            rows = calls.trace_call(frame, query, binding, node)
            frame.assign_variable(cursor, rows)  # for WHERE CURRENT OF
            self._locators.record_cursor(query, rows)
            return rows
        frame.report_finding(
            "unresolved call",
            f"The arguments of the cursor {cursor.declared.name} do not match its parameters.",
            code="cursor-argument-mismatch",
            subject=cursor.declared.name,
        )
        return UNSET

    def _trace_embedded_sql(self, sql: tree.Sql) -> None:
        outcome, rows = embedded.trace_sql(self.frame, sql)
        self._locators.record_writes(outcome.writes)
        if rows and outcome.into:
            self._locators.record_query(sql, rows)
            rows = attach_known_rows(self.frame, sql, rows)
            self._assign_targets([_parse_reference(target) for target in outcome.into], rows, outcome.bulk)
            if not (outcome.bulk or outcome.writes):
                self.lookups.append(data.get_row_dependencies(rows))

    def _assign_targets(
        self,
        targets: Sequence[tree.ReferenceNode | None],
        rows: AbstractValue,
        bulk: bool,
        *,
        is_dynamic: bool = False,
    ) -> None:
        slots = [resolve_slot(self.frame, target) if target else None for target in targets]
        if not is_dynamic:
            variables.report_count_mismatch(slots, rows, bulk=bulk)
        variables.assign_into_targets(slots, rows, bulk=bulk)


def _parse_reference(tokens: Tokens) -> tree.ReferenceNode | None:
    try:
        return parse_reference(tokens, 0, len(tokens))
    except PlsqlSyntaxError:
        return None
