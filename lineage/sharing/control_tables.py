"""Recognizes a control table by its use, and finds the writes that reach each of its readers."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, partial

from lineage.control_flow import TableScan
from lineage.identity import TableRef
from lineage.sharing.accesses import Access, CallGraph, Reach, TableAccesses
from lineage.sharing.partitions import compute_partition_reach
from lineage.sharing.row_selection import GENERATED_ID, Keys, RowSelection, can_overlap
from lineage.sharing.view_selections import ViewSelection, iter_view_selections
from lineage.sharing.watermarks import Watermarks

MIN_LOGGING_LOADS = 5  # for a table to be a log although loads read it

_MAX_PARAMETER_COLUMNS = 3  # that one reader takes values from
_MEASURE = re.compile(r"\b(?:SUM|AVG|MEDIAN|STDDEV|VARIANCE|LISTAGG)\s*\(", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bMAX\s*\(", re.IGNORECASE)
_TIMESTAMP = re.compile(r"\b(?:SYSDATE|SYSTIMESTAMP|CURRENT_TIMESTAMP|LOCALTIMESTAMP)\b", re.IGNORECASE)


class ControlTableAnalysis:
    def __init__(
        self,
        table: TableAccesses,
        tables: Mapping[str, TableAccesses],
        call_graph: CallGraph,
        find_table_id: Callable[[TableRef], str | None],
        querying_jobs: Mapping[str | None, set[str]],
    ) -> None:
        """`querying_jobs` are, by table, the jobs that read it into variables."""
        self._table, self._tables = table, tables
        self._table_id, self._call_graph = table.table_id, call_graph
        self._own_writers: dict[str, list[RowSelection]] = {}  # by job

        @cache
        def get_table_test(table_id: str) -> Callable[[TableRef], bool]:
            return cache(lambda ref: find_table_id(ref) == table_id)

        @cache
        def get_job_queries(table_id: str, job_id: str) -> list[TableScan]:
            job_ids = querying_jobs.get(table_id, set())
            job_ids = job_ids and job_ids & call_graph.find_descendants(job_id)
            nodes = (node for other in job_ids for node in call_graph.jobs[other].flow)
            return [scan for node in nodes for scan in node.queries if find_table_id(scan.table) == table_id]

        def select_rows(table_id: str, access: Access) -> RowSelection:
            return RowSelection(
                access,
                table_id,
                get_table_test(table_id),
                partial(get_job_queries, table_id),
                self._may_read_data if table_id == table.table_id else lambda _: True,
            )

        self._is_table, self._select_rows = get_table_test(table.table_id), select_rows
        self.writers = [select_rows(table.table_id, writer) for writer in table.writers]
        self.readers = [select_rows(table.table_id, reader) for reader in table.readers]
        self._consumers = [reader for reader in self.readers if reader.access.target_id != table.table_id]

    def find_evidence(self) -> str:
        """Return why the table is a control table, or "" if it is not one."""
        if self._is_configuration():
            return "its rows give the text of dynamic SQL"
        if columns := self._find_watermark_keys() or self._find_paired_keys():
            return f"loads keep their own watermarks in it, by {', '.join(columns)}"
        if not all(map(self._is_bookkeeping, self.writers)):
            return ""
        if columns := self._find_key_columns():
            return f"loads select their own rows by {', '.join(columns)}"
        if self._is_single_watermark():
            return "loads read and update its one row"
        if self._writing_load_count < 2:
            return ""
        loaders = [reader for reader in self._consumers if reader.write.operation != "view"]
        others = [reader for reader in loaders if not self._reads_own_run(reader)]
        if any(len(reader.access.source_ids) > 1 and not reader.write.routine for reader in others):
            return ""
        if any(reader.is_joined for reader in self._consumers if reader.write.operation == "view"):
            return ""
        if len(others) < len(loaders):
            return "loads read only the rows of their own run"
        return "loads log to it" if self._writing_load_count >= MIN_LOGGING_LOADS or not loaders else ""

    def compute_reach(self, *, is_configured: bool) -> Reach:
        """With `is_configured`, a reader without a key gets only the writes of its own load."""
        reach = {}
        for reader in self.readers:
            keys = self._select_stable_keys(reader.read_keys)
            if keys or reader in self._watermarks.keys:
                writers = [writer for writer in self.writers if self._can_reach(writer, reader, keys)]
                if is_configured:
                    own_writers = self._find_own_writers(reader)
                    writers = [w for w in writers if keys.keys() & w.written_keys or w in own_writers]
            # it moves nothing from one load's rows to another's
            elif reader.access.target_id == self._table_id:
                writers = []
            elif is_configured or self._reads_own_run(reader):
                writers = self._find_own_writers(reader)
            else:
                writers = self.writers
            writers = _select_by_columns(reader, writers)
            if len(writers) < len(self.writers):
                reach[reader.access.interface_id] = frozenset(w.access.interface_id for w in writers)
        for load in self._view_selections:
            if keys := self._select_stable_keys(load.read_keys):
                reach[load.access.interface_id] = frozenset(
                    w.access.interface_id for w in self.writers if can_overlap(keys, w.written_keys)
                )
        return reach

    def compute_partition_reach(self) -> Reach:
        """Return the reach in a table that is no control table."""
        return compute_partition_reach(self.writers, self.readers, self._find_own_writers)

    def get_slice_names(self) -> dict[str, str]:
        """Return, by interface id, the keys of the rows that each keyed writer writes."""
        columns = {column for reader in self.readers for column in self._select_stable_keys(reader.read_keys)}
        return {
            writer.access.interface_id: ", ".join(literals)
            for writer in self.writers
            if (literals := [key for c in sorted(columns) for key in sorted(writer.written_keys.get(c, ()))])
        }

    def _is_configuration(self) -> bool:
        """Whether most readers only take their text from the table. A logging routine may quote it."""
        is_configured = [any(map(self._is_table, r.write.configuration_tables)) for r in self._consumers]
        data_readers = (r for r, flag in zip(self._consumers, is_configured, strict=True) if not flag)
        return sum(is_configured) > sum(not reader.write.routine for reader in data_readers)

    def _may_read_data(self, scan: TableScan) -> bool:
        """Whether `scan` may see a value from another table, unlike a test for a running load."""
        columns = self._derived_columns if scan.named_columns else None
        return not columns or not columns.isdisjoint(map(str.upper, scan.named_columns))

    @cached_property
    def _derived_columns(self) -> set[str] | None:
        """The columns that take values from other tables or columns; None if they are not all known."""
        writes = [writer.write for writer in self.writers if writer.write.operation != "delete"]
        if any(write.stars or not write.values for write in writes):
            return None
        return {
            c.upper()
            for write in writes
            for c, value in write.values.items()
            if value.sources or value.tables
        }

    def _is_bookkeeping(self, writer: RowSelection) -> bool:
        """Whether `writer` records a fact about a load, rather than copying or summing business rows."""
        write = writer.write
        if write.operation in ("view", "create") or write.basis != "code":
            return write.operation == "create" and writer.access.source_ids <= {self._table_id}
        if write.operation == "delete":
            return True
        if not write.values:
            return writer.access.source_ids <= {self._table_id}
        if write.routine and self._writing_load_count >= MIN_LOGGING_LOADS and self._has_timestamp:
            return True  # a logging routine's messages may quote any data
        values = write.values.values()
        copies = (
            value for value in values if value.kind != "aggregation" and writer.has_other_sources(value)
        )
        has_few_copies = 2 * len(list(copies)) < len(values) if write.routine else not any(copies)
        if not has_few_copies and not (
            write.operation in ("update", "merge") and not writer.is_joined and writer.written_keys
        ):
            return False
        return not any(_MEASURE.search(v.expression) for v in values if writer.has_other_sources(v))

    def _find_watermark_keys(self) -> list[str]:
        """Return the keys by which loads store a maximum, and most readers filter by that maximum."""
        maximum_columns, key_columns = set(), set[str]()
        for writer in self.writers:
            for column, value in writer.write.values.items():
                if value.kind == "aggregation" and _MAXIMUM.search(value.expression):
                    maximum_columns.add(column.upper())
                    key_columns |= writer.written_keys.keys()
        if not key_columns:
            return []
        consumers: list[RowSelection | ViewSelection] = [r for r in self._consumers if not r.write.routine]
        consumers += self._view_selections
        users = [
            keys
            for reader in consumers
            if reader.used_columns & maximum_columns and not reader.value_columns
            if (keys := key_columns & self._select_stable_keys(reader.read_keys).keys())
        ]
        return sorted(set[str]().union(*users)) if 2 * len(users) > len(consumers) else []

    def _find_paired_keys(self) -> list[str]:
        """Return the columns by which most readers select the row that their own load maintains."""
        keys = self._watermarks.keys
        consumers = [reader for reader in self._consumers if not reader.write.routine or reader in keys]
        users = [keys[reader] for reader in consumers if reader in keys]
        return sorted(set[str]().union(*users)) if 2 * len(users) > len(consumers) else []

    @cached_property
    def _view_selections(self) -> list[ViewSelection]:
        return list(iter_view_selections(self._table, self._tables, self._select_rows))

    @cached_property
    def _watermarks(self) -> Watermarks:
        return Watermarks(
            self.writers, self._consumers, self._find_own_writers, lambda: self._updated_columns
        )

    def _can_reach(self, writer: RowSelection, reader: RowSelection, read_keys: Keys) -> bool:
        paired_keys = self._watermarks.keys
        if writer in paired_keys and reader in paired_keys:
            return can_overlap(read_keys | paired_keys[reader], writer.written_keys | paired_keys[writer])
        if writer in self._run_updaters and reader.value_columns.isdisjoint(writer.assigned_operands):
            if written_keys := self._run_updaters[writer]:
                return can_overlap(read_keys, written_keys)
            return writer in self._find_own_writers(reader)
        return can_overlap(read_keys, self._watermarks.literal_keys.get(writer, {}) | writer.written_keys)

    @cached_property
    def _run_updaters(self) -> dict[RowSelection, Keys]:
        """The updates of the row that their own load has inserted, with its keys as far as they are known."""
        inserters = [writer for writer in self.writers if writer.write.operation == "insert"]
        assigned_columns = {column for writer in inserters for column in writer.assigned_operands}
        updaters = {}
        for writer in self.writers:
            if writer.id_columns - (assigned_columns - self._run_id_columns) and (
                own := [
                    other for other in self._find_own_writers(writer) if other.write.operation == "insert"
                ]
            ):
                keys = [self._select_stable_keys(other.written_keys) for other in own]
                columns = set(keys[0]).intersection(*keys)
                updaters[writer] = {c: frozenset[str]().union(*(found[c] for found in keys)) for c in columns}
        return updaters

    @cached_property
    def _has_timestamp(self) -> bool:
        return any(_TIMESTAMP.search(v.expression) for w in self.writers for v in w.write.values.values())

    def _find_key_columns(self) -> list[str]:
        # Most business tables end here, before the keys of all their readers are parsed.
        may_be_maintained = any(
            writer.write.operation in ("update", "merge")
            or (self._is_part_of_load(writer) and writer.written_keys)
            for writer in self.writers
        )
        if not may_be_maintained and any(reader.is_lookup or reader.is_joined for reader in self._consumers):
            return []
        keyed = [reader for reader in self._consumers if self._select_stable_keys(reader.read_keys)]
        # A parameter or a watermark applies to the rows of another table, and matches none of them.
        users = [r for r in keyed if len(r.access.source_ids) > 1 and not r.is_joined]
        if not users:
            return []
        columns = sorted({column for user in users for column in self._select_stable_keys(user.read_keys)})
        maintained = [
            column
            for column in columns
            if any(column in w.written_keys and self._is_part_of_load(w) for w in self.writers)
        ]
        if maintained or self._has_parameterized_update(columns):
            return maintained or columns
        if 2 * len(users) <= len(self._consumers) or len(users) < len(keyed):
            return []
        if any(reader.is_joined or reader.is_lookup for reader in self._consumers):
            return []
        if any(len(user.value_columns) > _MAX_PARAMETER_COLUMNS for user in users):
            return []
        return [c for c in columns if len({user.read_keys[c] for user in users if c in user.read_keys}) > 1]

    def _has_parameterized_update(self, columns: Iterable[str]) -> bool:
        """Whether a routine that loads call selects the rows to update by one of `columns`."""
        return any(
            writer.operands.keys() & columns and self._call_graph.callers.get(writer.access.job.id)
            for writer in self.writers
            if writer.write.operation in ("update", "merge")
        )

    def _is_part_of_load(self, writer: RowSelection) -> bool:
        """Whether `writer` maintains rows, unlike a seed script's INSERT."""
        has_other_sources = not writer.access.source_ids <= {self._table_id}
        return has_other_sources or writer.write.operation in ("update", "merge")

    def _is_single_watermark(self) -> bool:
        """Whether loads update all rows of the table, and apply its values to the rows of other tables."""
        updaters = [writer for writer in self.writers if writer.write.operation == "update"]
        return (
            bool(updaters and self._consumers)
            and not any(updater.conditions for updater in updaters)
            and all(
                len(reader.access.source_ids) > 1
                and not reader.is_joined
                and len(reader.used_columns) <= _MAX_PARAMETER_COLUMNS
                for reader in self._consumers
            )
        )

    @cached_property
    def _writing_load_count(self) -> int:
        """The jobs that append to the table or update a run's row, also by a call, and copy other rows."""
        if any(writer.write.operation in ("replace", "create") for writer in self.writers):
            return 0
        appenders = {
            writer.access.job.id
            for writer in self.writers
            if (writer.write.operation in ("insert", "merge") and not writer.is_seed)
            or (writer.id_columns and writer.id_columns <= self._run_id_columns)
        }
        own_targets = {writer.write.target for writer in self.writers}
        jobs = (self._call_graph.jobs[job_id] for job_id in self._call_graph.find_ancestors(appenders))
        return sum(any(w.tables and w.target not in own_targets for w in job.writes) for job in jobs)

    def _reads_own_run(self, reader: RowSelection) -> bool:
        """Whether `reader` takes only a run id from the table, or selects rows by that of its own run."""
        if len(reader.access.source_ids) < 2 and not self._find_own_writers(reader):
            return False
        if reader.is_joined and any(condition.role != "filter" for condition in reader.conditions):
            return False
        if reader.operands.keys() & self._run_id_columns - reader.read_keys.keys():
            return bool(self._find_own_writers(reader))
        if reader.value_columns and reader.value_columns <= self._run_id_columns:
            return True
        return any(
            operands == writer.assigned_operands.get(column) and column not in reader.read_keys
            for writer in self._find_own_writers(reader)
            for column, operands in reader.operands.items()
        )

    @cached_property
    def _run_id_columns(self) -> set[str]:
        """The columns that are filled from a sequence or their own maximum, or by default."""
        writes = [writer.write for writer in self.writers]
        identity_columns = set[str]()
        if any(write.operation == "insert" for write in writes) and not any(w.stars for w in writes):
            identity_columns = identity_columns.union(*(writer.id_columns for writer in self.writers))
            identity_columns.difference_update(*(map(str.upper, write.values) for write in writes))
        return identity_columns | {
            column.upper()
            for writer in self.writers
            for column, value in writer.write.values.items()
            if GENERATED_ID.search(value.expression)
            or (value.kind == "aggregation" and writer.get_columns(value.sources) == {column.upper()})
        }

    def _find_own_writers(self, reader: RowSelection) -> list[RowSelection]:
        """Return the writers in the job of `reader`, in its callees and in its callers."""
        job_id = reader.access.job.id
        if job_id not in self._own_writers:
            related = self._call_graph.find_descendants(job_id) | self._call_graph.find_ancestors((job_id,))
            self._own_writers[job_id] = [w for w in self.writers if w.access.job.id in related]
        return self._own_writers[job_id]

    def _select_stable_keys(self, keys: Keys) -> Keys:
        """A column that some write changes, such as a status, does not identify a row."""
        return {column: literals for column, literals in keys.items() if column not in self._updated_columns}

    @cached_property
    def _updated_columns(self) -> set[str]:
        """Not those of an update that only renames a key which no other statement writes."""
        return {
            column
            for writer in self.writers
            for column in writer.updated_columns
            if not (old_keys := writer.read_keys.get(column))
            or any(
                old_keys & other.written_keys.get(column, frozenset())
                for other in self.writers
                if other is not writer
            )
        }


def _select_by_columns(reader: RowSelection, writers: list[RowSelection]) -> list[RowSelection]:
    """Drop the updates that set no column which `reader` reads, directly or through another of `writers`."""
    if not (columns := reader.read_columns):
        return writers
    while True:
        selected = [
            writer
            for writer in writers
            if writer.write.operation != "update"
            or not writer.write.values
            or not columns.isdisjoint(writer.assigned_operands)
        ]
        indirect_columns = columns.union(*(writer.read_columns for writer in selected))
        if indirect_columns == columns:
            return selected
        columns = indirect_columns
