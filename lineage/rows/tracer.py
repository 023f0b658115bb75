"""Traces chosen rows of one table to the rows of every table upstream."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace as replace_fields
from typing import NamedTuple

from msgspec.structs import replace

from lineage.rows.matching import select_written_rows
from lineage.rows.origins import OriginFinder
from lineage.rows.records import ColumnRecord, TableRecord, TraceStep, WriteRecord
from lineage.rows.retention import ReadTime, get_source_read_time
from lineage.rows.size_limit import (
    CHOSEN_ROWS,
    DISTANT_CTE_COUNT,
    MAX_CTE_COUNT,
    MIN_CTE_COUNT,
    SIZE_REASON,
    can_narrow,
    compute_cte_limits,
    restart_selection,
)
from lineage.rows.steps import WHOLE_TABLE_NOTE, RowRequest, StepBuilder
from lineage.rows.warehouse import BoundBranch, Warehouse, build_stored_relation
from lineage.sql.rows.condition import bind_user_condition, list_condition_names
from lineage.sql.rows.data_types import IDENTITY, find_conversion
from lineage.sql.rows.parsing import allocate_name
from lineage.sql.rows.provenance import ProvenanceTracer
from lineage.sql.rows.relations import ALL_ROWS, BlockSource, TableRelation
from lineage.sql.rows.script import QueryScript, format_select
from lineage.sql.rows.selections import (
    SelectedColumn,
    Selection,
    merge_attributes,
    merge_selections,
)
from lineage.sql.trace import extend_recursion_limit


class _Target(NamedTuple):
    """Selected rows, as a table's writes must find them."""

    selection: Selection
    deciding_fields: frozenset[str]


def trace_rows(
    table_id: str,
    condition: str,
    load_record: Callable[[str], TableRecord],
    field: str | None = None,
    depth: int | None = None,
    dialect: str = "oracle",
) -> list[TraceStep]:
    """Return a step for the table itself and for each table upstream, nearest first."""
    with extend_recursion_limit():
        root = load_record(table_id)
        if root.has_unknown_columns:  # the user may know more of them
            known_names = {column.name for column in root.columns}
            added = [
                ColumnRecord(name, is_positional=False)
                for name in list_condition_names(condition)
                if name not in known_names
            ]
            root = replace(root, columns=(*root.columns, *added))
        tracer = RowTracer(
            table_id, lambda other: root if other == table_id else load_record(other), dialect, field
        )
        return tracer.trace_condition(condition, depth)


class RowTracer:
    def __init__(
        self, root_id: str, load_record: Callable[[str], TableRecord], dialect: str, field: str | None
    ) -> None:
        self._script = QueryScript(dialect)
        self._warehouse = Warehouse(root_id, load_record, self._script)
        self._root, self._field = self._warehouse.get_table(root_id), field
        self._requests: dict[str, list[RowRequest]] = defaultdict(list)
        # For each table whose values flow back into it: the fields that stay equal around the loop.
        self._loop_invariants: dict[str, frozenset[str]] = {}
        self._loop_rows: dict[str, list[RowRequest]] = {}
        self._steps = StepBuilder(self._warehouse, self._script)
        self._origins = OriginFinder(self._warehouse, self._script)
        self._followed_counts: dict[str, int] = {}  # the later requests for a table come through a loop
        self._cte_limits = compute_cte_limits(self._warehouse.table_ids)
        self._chosen = Selection("")  # the chosen rows, with all their columns

    def trace_condition(
        self, condition: str, depth: int | None, needed_ids: set[str] | None = None
    ) -> list[TraceStep]:
        """`needed_ids` are the tables whose loads are traced; by default, all that `depth` requires."""
        root = self._build_root_request(condition)
        self._chosen = self._build_targets(self._root, [root])[0].selection
        needed_ids = needed_ids or (
            set(self._warehouse.table_ids) if depth is None else self._warehouse.find_needed_ids(depth)
        )
        while not self._trace_tables(root, needed_ids):
            pass
        steps = [self._steps.build_step(self._root, [root])]
        for table_id in self._requests:
            steps += self._build_steps(table_id, root)
        return sorted(step for step in steps if depth is None or step.distance <= depth)

    def _build_steps(self, table_id: str, root: RowRequest) -> list[TraceStep]:
        """Return one step; or two, if a loop that is not followed would make the first a whole table."""
        table, requests = self._warehouse.get_table(table_id), self._requests[table_id]
        count = len(requests) if table_id in self._loop_invariants else self._followed_counts.get(table_id)
        followed = [r for r in requests[:count] if r is not root] + self._loop_rows.get(table_id, [])
        looping = [r for r in requests[count or len(requests) :] if r.selection.reference]
        if table is self._root and not (looping or any(r.selection.reference for r in followed)):
            return []

        def build_step(group: list[RowRequest], *, ends_loop: bool) -> TraceStep:
            return self._steps.build_step(
                table, self._limit_requests(table_id, group, 2), ends_loop=ends_loop
            )

        step = build_step(followed + looping, ends_loop=bool(looping))
        if looping and followed and WHOLE_TABLE_NOTE in step.reason:
            first = build_step(followed, ends_loop=False)
            if first.sql and WHOLE_TABLE_NOTE not in first.reason:
                second = build_step(looping, ends_loop=True)
                note = f"A loop reads more of its rows; see distance {second.distance}."
                return [first._replace(reason=f"{first.reason} {note}".lstrip()), second]
        return [step]

    def _build_root_request(self, condition: str) -> RowRequest:
        table, relation = self._root, build_stored_relation(self._root)
        source = BlockSource(table.name, allocate_name(table.name[0], set()), relation)
        value = bind_user_condition(condition, table.id, source, self._script.dialect)
        rows_sql = format_select(["*"], source.format_reference(), [value.sql])
        columns = {
            c.name: SelectedColumn(c.identifier, c.type, c.is_nullable)
            for c in relation.columns
            if (source.alias, c.name) in value.references
        }
        value_columns = frozenset([self._field] if self._field else [ALL_ROWS, *relation.columns_by_name])
        selection = Selection(
            self._steps.add_rows_cte(table, rows_sql),
            columns,
            value_columns=value_columns,
            rows_sql=rows_sql,
            invariants={c.name: frozenset([(CHOSEN_ROWS, c.name)]) for c in relation.columns},
        )
        return RowRequest(selection, relation, None, 0, ReadTime.NOW)

    def _trace_tables(self, root: RowRequest, needed_ids: set[str]) -> bool:
        """Trace each table once. Return False if a loop needs wider selections than were used."""
        warehouse = self._warehouse
        self._requests = defaultdict(list, {self._root.id: [root]})
        followed_counts = self._followed_counts = {}
        components: dict[int, list[str]] = defaultdict(list)
        for table_id in filter(needed_ids.__contains__, warehouse.table_ids):
            components[warehouse.get_component(table_id)].append(table_id)
        for _, pending in sorted(components.items()):
            while table_id := next((item for item in pending if item in self._requests), ""):
                pending.remove(table_id)
                followed_counts[table_id] = len(self._requests[table_id])
                self._trace_table(warehouse.get_table(table_id), list(self._requests[table_id]))
        is_complete = True
        for table_id, count in followed_counts.items():
            for selection in (request.selection for request in self._requests[table_id][count:]):
                if not (selection.reference and self._may_carry_values(table_id, selection.value_columns)):
                    continue
                invariant = frozenset(
                    name for name, origins in selection.invariants.items() if (table_id, name) in origins
                )
                invariant &= self._loop_invariants.get(table_id, invariant)
                is_complete &= self._loop_invariants.get(table_id) == invariant
                self._loop_invariants[table_id] = invariant
        return is_complete

    def _is_distant(self, table_id: str) -> bool:
        return self._cte_limits[table_id] < DISTANT_CTE_COUNT

    def _may_carry_values(self, table_id: str, names: frozenset[str]) -> bool:
        """Whether a loop may bring values from outside it back to the fields `names`."""
        if self._is_distant(table_id):  # not worth parsing the loop
            return bool(names)
        return self._origins.has_outside_values(table_id, sorted(names))

    def _limit_requests(self, table_id: str, requests: list[RowRequest], factor: int = 1) -> list[RowRequest]:
        """Restart `requests` from the chosen rows, if they exceed `factor` times the table's CTE limit."""
        cte_count = self._script.count_ctes(request.selection.reference for request in requests)
        limit = factor * self._cte_limits[table_id]
        if self._cte_limits[table_id] < MAX_CTE_COUNT and any(
            r.selection.loosened_by and not r.selection.is_narrowed for r in requests
        ):  # more CTEs would add only distant filters
            limit = MIN_CTE_COUNT
        if cte_count <= limit:
            return requests
        return [
            r._replace(selection=restart_selection(r.selection, self._chosen, r.relation)) for r in requests
        ]

    def _trace_table(self, table: TableRecord, requests: list[RowRequest]) -> None:
        requests = self._limit_requests(table.id, requests)
        if table.id in self._loop_invariants:
            distance = min(request.distance for request in requests)
            self._loop_rows[table.id] = self._widen_requests(table, requests)
            # The root's earlier rows are listed one hop away, and so are its other sources.
            requests = [request._replace(distance=distance) for request in self._loop_rows[table.id]]
        requests_by_write: dict[str, list[int]] = defaultdict(list)
        for index, request in enumerate(requests):
            if request.selection.reference:
                for write in self._warehouse.list_writes(table, request.reader):
                    requests_by_write[write.interface_id].append(index)
        targets: dict[tuple[int, ...], list[_Target]] = {}
        for write in table.writes:
            if not (write.source_ids and (indexes := tuple(requests_by_write[write.interface_id]))):
                continue
            reaching = [requests[index] for index in indexes]
            if indexes not in targets:
                targets[indexes] = self._build_targets(table, reaching)
            read_time = max(request.read_time for request in reaching)
            distance = min(request.distance for request in reaching) + 1
            for target in targets[indexes]:
                self._trace_write(table, write, target, distance, read_time)

    def _widen_requests(self, table: TableRecord, requests: list[RowRequest]) -> list[RowRequest]:
        """Cover every pass through a loop: select by the fields that no pass changes."""
        invariant, first = self._loop_invariants[table.id], requests[0]
        relation = next(
            (request.relation for request in requests if not request.relation.is_stored),
            build_stored_relation(table),
        )
        value_columns = frozenset([ALL_ROWS, *relation.columns_by_name])
        selections = [
            replace(
                selection.keep_columns(sorted(invariant & selection.columns.keys())),
                value_columns=value_columns,
                invariants={},
            ).loosen_precision(f"{table.name} is loaded from its own earlier rows")
            for selection, _ in self._build_targets(table, requests)
        ]
        return [
            RowRequest(
                selection, relation, None, first.distance + 1 * (first.reader is None), ReadTime.ANY_LOAD
            )
            for selection in selections
        ]

    def _build_targets(self, table: TableRecord, requests: list[RowRequest]) -> list[_Target]:
        """Merge `requests`. Rows that are still stored are read, which gives all their values."""
        stored = [r for r in requests if r.relation.is_stored and r.selection.reference]
        others = [
            self._shorten_selection(_drop_converted_columns(r))
            for r in requests
            if not (r.relation.is_stored and r.selection.reference)
        ]
        targets = [
            _Target(item, frozenset(item.columns))
            for item in merge_selections(self._script, table.name[:17], others)
        ]
        if stored:
            reference, selections = self._steps.select_stored_rows(table, stored)
            columns = {
                c.name: SelectedColumn(c.identifier, c.type, c.is_nullable)
                for c in build_stored_relation(table).columns
                if not (
                    table.kind == "view"
                    and any(r.relation.columns_by_name[c.name].unknown_reason for r in stored)
                )
            }
            deciding_fields = frozenset(name for selection in selections for name in selection.columns)
            targets.append(_Target(merge_attributes(selections, reference, columns), deciding_fields))
        if not self._warehouse.is_in_loop(table.id):
            return targets
        return [
            _Target(
                replace(
                    item,
                    invariants={
                        c.name: item.invariants.get(c.name, frozenset()) | {(table.id, c.name)}
                        for c in table.columns
                    },
                ),
                fields,
            )
            for item, fields in targets
        ]

    def _find_overwritten_fields(
        self, table: TableRecord, write: WriteRecord, bound: BoundBranch, read_time: ReadTime
    ) -> frozenset[str]:
        """Return the fields that identify the source row of a merge, if no earlier row left a value."""
        branch = bound.branch
        inserted_fields = bound.columns.keys() - {*branch.match_columns, *branch.updated_columns}
        if not branch.overwrites_values or self._origins.has_outside_values(
            table.id, sorted(inserted_fields)
        ):
            return frozenset()
        updates = self._warehouse.get_updated_columns(table.id)
        return frozenset(branch.updated_columns).difference(
            self._warehouse.get_retention(table.id, read_time).changed_columns,
            *(names for interface_id, names in updates.items() if interface_id != write.interface_id),
        )

    def _shorten_selection(self, selection: Selection) -> Selection:
        """A selection of all rows needs none of the CTEs that led to it."""
        if not selection.is_whole_table:
            return selection
        return replace(selection, reference=self._chosen.reference, presence_column="", is_narrowed=False)

    def _trace_write(
        self, table: TableRecord, write: WriteRecord, target: _Target, distance: int, read_time: ReadTime
    ) -> None:
        """`read_time` is when the rows of `table` were read."""
        warehouse, selection = self._warehouse, target.selection
        source_read_time = get_source_read_time(table, read_time)
        if (
            self._field
            and ALL_ROWS not in selection.value_columns
            and write.fields
            and selection.value_columns.isdisjoint(write.fields)
        ):
            return

        def add_request(relation: TableRelation, item: Selection) -> None:
            is_rewritten = warehouse.is_written_after(warehouse.get_table(relation.table_id), table, write)
            self._requests[relation.table_id].append(
                RowRequest(
                    item, relation, write, distance, ReadTime.ANY_LOAD if is_rewritten else source_read_time
                )
            )

        # Far away, parsing the loads of a whole table would only add their filters.
        is_skipped = self._is_distant(table.id) and not (self._field or can_narrow(selection))
        branches = "" if is_skipped else warehouse.bind_write(table, write, source_read_time)
        for bound in () if isinstance(branches, str) else branches:
            updated_fields = frozenset[str]().union(*warehouse.get_updated_columns(table.id).values())
            tracer = ProvenanceTracer(self._script, table.name[:17], follows_values_only=bool(self._field))
            overwritten = self._find_overwritten_fields(table, write, bound, read_time)
            written = select_written_rows(
                table, bound, selection, target.deciding_fields, updated_fields, overwritten
            )
            for relation, item in tracer.trace_relation(bound.relation, written):
                if not relation.is_row_being_updated:
                    add_request(relation, item)
        if is_skipped:
            reason = SIZE_REASON
        elif isinstance(branches, str):
            reason = f"a load of {table.name} that is not traced ({branches})"
        else:
            reason = f"a value that {table.name} gets through another routine or a variable"
        for source_id in warehouse.list_unbound_sources(table, write, is_bound=not isinstance(branches, str)):
            if request := self._select_whole_source(source_id, write, selection.value_columns, reason):
                add_request(*request)

    def _select_whole_source(
        self, source_id: str, write: WriteRecord, value_fields: frozenset[str], reason: str
    ) -> tuple[TableRelation, Selection] | None:
        """Return None if the source supplies nothing that `--field` follows."""
        supplied = (
            value_fields if write.fields_by_source is None else write.fields_by_source.get(source_id, ())
        )
        is_value_source = not value_fields.isdisjoint(supplied)
        if self._field and not (is_value_source or ALL_ROWS in value_fields):
            return None
        # Rows that are gone may have been read too, so its sources are traced through its logic.
        relation = replace_fields(
            build_stored_relation(self._warehouse.get_table(source_id)), is_stored=False
        )
        names = [ALL_ROWS, *relation.columns_by_name] if is_value_source else [ALL_ROWS] * bool(self._field)
        selection = Selection(self._chosen.reference, value_columns=frozenset(names), is_narrowed=False)
        return relation, selection.loosen_precision(reason)


def _drop_converted_columns(request: RowRequest) -> Selection:
    """Drop the values that were converted after they left the table, which converted them too."""
    columns, selection = request.relation.columns_by_name, request.selection
    return selection.keep_columns(
        name
        for name, column in selection.columns.items()
        if find_conversion(columns[name].type, column.type) == IDENTITY
    )
