"""Turns the requests for a table's rows into its query, precision and reason."""

from collections.abc import Sequence
from typing import NamedTuple

from lineage.formatting import truncate_names
from lineage.rows.records import Precision, TableRecord, TraceStep, WriteRecord
from lineage.rows.retention import ReadTime
from lineage.rows.warehouse import Warehouse, build_stored_relation
from lineage.sql.rows.data_types import get_family
from lineage.sql.rows.expressions import read_column
from lineage.sql.rows.parsing import allocate_name, format_identifier
from lineage.sql.rows.queries import format_item
from lineage.sql.rows.relations import BlockSource, TableRelation
from lineage.sql.rows.script import QueryScript, format_select
from lineage.sql.rows.selections import (
    Selection,
    format_match,
    merge_reasons,
)

WHOLE_TABLE_NOTE = "The query returns the whole table"


class RowRequest(NamedTuple):
    """The rows of a table that one write used."""

    selection: Selection
    relation: TableRelation  # the table as that write read it
    reader: WriteRecord | None
    distance: int
    read_time: ReadTime


class StepBuilder:
    def __init__(self, warehouse: Warehouse, script: QueryScript) -> None:
        self._warehouse, self._script = warehouse, script
        self._cte_names: dict[str, str] = {}  # by SQL

    def select_stored_rows(
        self, table: TableRecord, requests: Sequence[RowRequest]
    ) -> tuple[str, list[Selection]]:
        """Return the CTE of the rows of `table` that `requests` select, and the selections as applied."""
        if len(requests) == 1 and (selection := requests[0].selection).rows_sql:
            return self.add_rows_cte(table, selection.rows_sql), [selection]
        source = BlockSource(table.name, allocate_name(table.name[0], set()), build_stored_relation(table))
        conditions, selections = [], []
        for request in requests:
            # A view computes its unknown columns anew; a table may have had them updated.
            changed = self._warehouse.get_retention(table.id, request.read_time).changed_columns
            matches = {
                name: format_match(self._script, read_column(source, name), column)
                for name, column in request.selection.columns.items()
                if name not in changed
                and not (table.kind == "view" and request.relation.columns_by_name[name].unknown_reason)
            }
            selection = request.selection.keep_columns(name for name, match in matches.items() if match)
            applied = list(filter(None, matches.values()))
            conditions.append(selection.format_exists(applied))
            is_loosened = len(selection.columns) < len(request.selection.columns)
            selections.append(
                selection.record_matches(applied).loosen_precision(
                    f"a field of {table.name} that cannot be compared" * is_loosened
                )
            )
        is_whole_table = any(selection.is_whole_table for selection in selections)
        condition = "\n  OR ".join(dict.fromkeys(conditions))
        sql = format_select(["*"], source.format_reference(), [] if is_whole_table else [condition])
        return self.add_rows_cte(table, sql), selections

    def add_rows_cte(self, table: TableRecord, sql: str) -> str:
        if sql not in self._cte_names:
            self._cte_names[sql] = self._script.add_cte(f"{table.name[:19]}_ROWS", sql)
        return self._cte_names[sql]

    def build_step(
        self, table: TableRecord, requests: list[RowRequest], *, ends_loop: bool = False
    ) -> TraceStep:
        traced = [request for request in requests if request.selection.reference]
        selections, notes, sql = [request.selection for request in traced], [], ""
        inaccessibility = self._warehouse.describe_inaccessibility(table) if requests[0].distance else ""
        linked_name = self._warehouse.get_linked_name(table.id) if inaccessibility else ""
        if not traced:
            notes.append("The table only excludes rows, so none of its rows contributed.")
            source = "DUAL" if inaccessibility else build_stored_relation(table).reference
            sql = self._script.render_query(self.add_rows_cte(table, format_select(["*"], source, ["1 = 0"])))
        elif linked_name and not all(selection.columns for selection in selections):
            sql = format_select(["*"], linked_name)
            selections = [selection.loosen_precision(inaccessibility) for selection in selections]
            notes.append(f"{WHOLE_TABLE_NOTE}, through its database link.")
        elif inaccessibility:
            sql = self._format_key_values(table, selections)
            notes.append(
                f"The query gives the values to look for in {table.name}."
                if sql
                else "No value is known to look for, so any of its rows may have contributed."
            )
            selections = [selection.loosen_precision(inaccessibility) for selection in selections]
        else:
            reference, selections = self.select_stored_rows(table, traced)
            sql = self._script.render_query(reference)
            notes += self._describe_retention(table, traced)
            notes[:0] = _describe_extent(selections)
        if ends_loop:
            notes.append("Rows that a loop reads only for a condition or a generated key are not followed.")
        if table.has_findings:
            notes.append(f"A load of it may be unknown; see `headwater ask findings {table.id}`.")
        loosened_by = merge_reasons(selection.loosened_by for selection in selections)
        precision: Precision = "none" if not sql else "superset" if loosened_by else "exact"
        if not sql:
            notes.insert(0, f"No query: {inaccessibility}.")
        elif loosened_by:
            notes.insert(0, f"Loosened by: {'; '.join(loosened_by)}.")
        interfaces = sorted({request.reader.interface_id for request in requests if request.reader})
        return TraceStep(
            min(request.distance for request in requests),
            table.id,
            "\n".join(interfaces),
            precision,
            " ".join(notes),
            sql,
        )

    def _format_key_values(self, table: TableRecord, selections: list[Selection]) -> str:
        names = [
            c.name
            for c in table.columns
            if get_family(c.type) != "large" and any(c.name in s.columns for s in selections)
        ]
        if not all(selection.columns for selection in selections):
            return ""
        common = [name for name in names if all(name in selection.columns for selection in selections)]
        names = sorted(table.key) if table.key and table.key <= set(common) else common or names
        arms = [
            format_select(
                [
                    format_item(
                        s.columns[name].identifier if name in s.columns else "NULL", format_identifier(name)
                    )
                    for name in names
                ],
                *s.format_source(),
                is_distinct=True,
            )
            for s in selections
        ]
        return self._script.render_query(
            self._script.add_cte(f"{table.name}_KEYS", "\nUNION\n".join(dict.fromkeys(arms)))
        )

    def _describe_retention(self, table: TableRecord, requests: list[RowRequest]) -> list[str]:
        read_time = max(request.read_time for request in requests)
        if read_time is ReadTime.NOW:
            return []
        worst_case, notes = self._warehouse.get_retention(table.id, ReadTime.ANY_LOAD), []
        if loss := self._warehouse.get_retention(table.id, read_time).loss:
            notes.append(
                f"Its rows may be gone: {loss}."
                + " Its sources are traced through its logic."
                * any(w.source_ids for w in self._warehouse.list_writes(table))
            )
        elif table.kind == "view" and not all(request.relation.is_stored for request in requests):
            notes.append("The view may return other rows now. Its sources are traced through its logic.")
        elif worst_case.loss or any(write.operation == "delete" for write in table.writes):
            notes.append("Its rows may be gone if it was loaded again since.")
        if worst_case.changed_columns:
            names = truncate_names(sorted(worst_case.changed_columns), 5)
            notes.append(f"Updated in place, so maybe changed: {', '.join(names)}.")
        return notes


def _describe_extent(selections: list[Selection]) -> list[str]:
    unnarrowed = [selection for selection in selections if not selection.is_narrowed]
    if any(not (selection.columns or selection.rows_sql) for selection in unnarrowed):
        return [f"{WHOLE_TABLE_NOTE}."]
    return [f"{WHOLE_TABLE_NOTE}, except for rows that joins and filters exclude."] if unnarrowed else []
