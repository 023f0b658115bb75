"""Traces a loop over known rows once per row, so that each row gives its own dynamic SQL."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from lineage.plsql.abstract_values import data, known_rows, templates
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.templates import KnownRows, RowKey
from lineage.plsql.program_index.scopes import Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.iteration import LoopBindings
from lineage.plsql.statements.state import State, merge_states
from lineage.plsql.syntax import tree


class RowLoop(NamedTuple):
    """A loop that iterates over known rows."""

    frame: Frame
    node: tree.Loop
    bindings: LoopBindings
    rows: KnownRows
    collections: dict[Variable, AbstractValue]  # the cursors and collections that hold `rows`
    fetch: tree.Statements = ()

    def trace_loop(
        self,
        trace_generic: Callable[[LoopBindings], None],
        trace_pass: Callable[[LoopBindings, tree.Statements], State],
    ) -> None:
        """Trace the loop for an unknown row, which finds all static writes, and then for each known row."""
        frame = self.frame
        entry = frame.state.copy()
        with self._collect_record(None):
            trace_generic(self._bind_row(None))
        generic, end_states = frame.state, list[State]()
        for index in range(len(self.rows.cells)):
            # Unless every row is certain, a list that the loop joins is unknown.
            frame.state = (
                (end_states[-1] if end_states else entry).copy() if self.rows.is_exact else generic.copy()
            )
            with self._collect_record(index):
                end_states.append(trace_pass(self._bind_row(index), self.fetch))
        # Any row may be the last one, but a string that the loop joins has the parts of all.
        merged = merge_states(end_states, frame.get_initial_value, point=RowKey(self.node))
        last = end_states[-1] if self.rows.is_exact else merged
        for variable, abstract_value in merged.values.items() - entry.values.items():
            before = generic.values.get(variable) or frame.get_initial_value(variable)
            generic.values[variable] = _copy_templates(
                data.merge_alternatives([before, abstract_value]), last.values.get(variable, abstract_value)
            )
        generic.values.update(self.collections)
        frame.state = generic

    def _bind_row(self, index: int | None) -> LoopBindings:
        """Each collection holds only the row at `index`, and has its count as its template."""

        def select_row(collection: AbstractValue) -> AbstractValue:
            rows = collection.known_rows
            if not rows or index is None:
                return known_rows.select_row(collection)
            count = templates.build_literal(str(len(rows.cells))) if rows.is_exact else ()
            return replace(known_rows.select_row(collection, rows.cells[index]), templates=count)

        self.frame.state.values.update(
            {variable: select_row(value) for variable, value in self.collections.items()}
        )
        variables = dict(self.bindings.variables)
        for variable, abstract_value in variables.items():
            if self.bindings.source and self.bindings.source.known_rows:
                element = data.get_element(select_row(self.bindings.source))
                variables[variable] = data.coerce_to_type(element, self.frame.get_default_value(variable))
            elif index is not None:
                variables[variable] = replace(
                    abstract_value, templates=templates.build_literal(str(index + 1))
                )
        return self.bindings._replace(variables=variables)

    @contextmanager
    def _collect_record(self, index: int | None) -> Iterator[None]:
        """Keep the writes of the unknown row. Of the row at `index`, keep what its dynamic SQL adds."""
        frame = self.frame
        outer, flags = frame.record, (frame.loop_depth, frame.has_known_row, frame.is_provisional)
        frame.record = record = outer.fork_record()
        if index is None:
            frame.is_provisional = True
        else:
            frame.loop_depth, frame.has_known_row = 0, True
        try:
            yield
        finally:
            frame.record, (frame.loop_depth, frame.has_known_row, frame.is_provisional) = outer, flags
        outer.writes_tables |= record.writes_tables
        for key, effect in record.effects.items():
            generic = outer.effects.get((self.node, None, key))
            if index is None or effect.sql_texts or effect.has_new_origins(generic):
                outer.effects[self.node, index, key] = effect
        if index is not None:
            for key, unresolved_sql in record.unresolved_statements.items():
                outer.unresolved_statements[self.node, index, key] = unresolved_sql


def find_row_loop(frame: Frame, node: tree.Loop, bindings: LoopBindings) -> RowLoop | None:
    """Return `node` as a row loop if it iterates over, fetches from or scans known rows."""
    if bindings.source and bindings.source.known_rows:
        return RowLoop(frame, node, bindings, bindings.source.known_rows, {})
    candidates: list[tuple[object, tree.Statements]] = [(variable, ()) for variable, _ in bindings.full_scans]
    for fetch in _iter_fetches(node.body):
        if resolution := frame.program_index.resolve_name(fetch.cursor.name, frame.scope):
            candidates.append((resolution.entity, (fetch,)))
    values = frame.state.values
    for variable, statements in candidates:
        if isinstance(variable, Variable) and (rows := values.get(variable, data.UNSET).known_rows):
            collections = {
                other: value
                for other, value in values.items()
                if value.known_rows
                and (value.known_rows.query, len(value.known_rows.cells)) == (rows.query, len(rows.cells))
            }
            return RowLoop(frame, node, bindings, rows, collections, statements)
    return None


def _iter_fetches(statements: Sequence[tree.Statement]) -> Iterator[tree.Fetch]:
    for node in statements:
        if isinstance(node, tree.Fetch) and not node.bulk:
            yield node
        elif isinstance(node, tree.Block):
            yield from _iter_fetches(node.body)


def _copy_templates(target: AbstractValue, source: AbstractValue) -> AbstractValue:
    parts = {name: _copy_templates(part, source.parts.get(name, part)) for name, part in target.parts.items()}
    return replace(target, templates=source.templates, parts=parts)
