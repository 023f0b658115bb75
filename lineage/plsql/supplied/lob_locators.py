"""A write through the locator of a locked row is an UPDATE of the locator's column."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage
from lineage.identity import FieldRef, TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.expressions.evaluation import evaluate_reference, resolve_slot
from lineage.plsql.program_index.scopes import Subprogram, Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.syntax import tree
from lineage.sql import tokenize


class LobLocatorTracer:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._locked_tables: set[TableRef] = set()

    def record_query(self, query: tree.PlsqlExpression | None, rows: AbstractValue) -> None:
        """Record the tables that `query` locks with FOR UPDATE."""
        if isinstance(query, tree.Sql) and "UPDATE" in query.text.upper():
            tokens = tokenize(query.text)
            if tokens.get_word(tokens.find_word({"UPDATE"}) - 1) == "FOR":
                self._locked_tables.update(field.table for field in data.collapse_value(rows).sources)

    def record_cursor(self, cursor: Subprogram, rows: AbstractValue) -> None:
        for statement in cursor.routine.body.body if cursor.routine.body else ():
            if isinstance(statement, tree.Return):
                self.record_query(statement.value, rows)

    def record_writes(self, writes: Iterable[Write]) -> None:
        self._locked_tables.update(write.target for write in writes)

    @contextmanager
    def track_arguments(self, call: tree.ReferenceNode) -> Iterator[None]:
        """Record a write for each locator that `call` changes, itself or in a routine that it calls."""
        locators = list(self._iter_locators(call)) if self._locked_tables else []
        yield
        for node, field, locator in locators:
            value = data.collapse_value(evaluate_reference(self._frame, node))
            # An assignment gives the variable a temporary LOB; only a supplied routine writes through it.
            if value != locator.value and "DBMS_" in value.expression.upper():
                self._record_update(node, field, locator.value, value)
                if slot := resolve_slot(self._frame, node):
                    slot.store_value(locator)

    def _iter_locators(
        self, call: tree.ReferenceNode
    ) -> Iterator[tuple[tree.ReferenceNode, FieldRef, AbstractValue]]:
        frame, arguments = self._frame, call.suffixes[0] if call.suffixes else ""
        for _, node in () if isinstance(arguments, str) else arguments.entries:
            if not isinstance(node, tree.ReferenceNode):
                continue
            resolution = frame.program_index.resolve_name(node.name, frame.scope)
            if resolution and isinstance(resolution.entity, Variable):
                locator = evaluate_reference(frame, node)
                if locator.shape == "scalar" and locator.value.kind == "identity":
                    fields = filter(self._is_locked_lob, sorted(locator.value.sources))
                    yield from ((node, field, locator) for field in fields)

    def _is_locked_lob(self, field: FieldRef) -> bool:
        if field.table not in self._locked_tables or symbols.is_symbol(field.table):
            return False
        columns = self._frame.program_index.catalog.get_columns(field.table)
        column_type = next((column.type for column in columns if column.name == field.name), "")
        return not column_type or column_type.endswith("LOB")

    def _record_update(
        self, node: tree.ReferenceNode, field: FieldRef, locator: ColumnLineage, value: ColumnLineage
    ) -> None:
        written = replace(
            value, sources=value.sources - locator.sources, conditions=value.conditions - locator.conditions
        )
        write = Write(field.table, "update", {field.name: written}, locator.conditions)
        self._frame.record_write((node, field), write)
