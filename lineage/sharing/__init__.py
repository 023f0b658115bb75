"""Tables that unrelated loads share: control tables, work tables, and business tables that they use in part.

The result is stored as properties. `lineage.precomputed.slices` turns them into nodes for the graph stores.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial

from lineage.analysis import Job, Write
from lineage.builder.tables import TableIndex
from lineage.catalog import Catalog
from lineage.identity import TableRef
from lineage.order.rules import matches_any_pattern
from lineage.precomputed.frames import assign_string_columns, iter_endpoints
from lineage.script_layout import list_creations, list_sequences
from lineage.sharing.accesses import Access, CallGraph, Reach, TableAccesses, group_by_table, intersect_reach
from lineage.sharing.business_tables import BusinessTableAnalyzer, iter_restores
from lineage.sharing.control_tables import ControlTableAnalysis
from lineage.sharing.directories import compute_directory_reach
from lineage.sharing.views import compute_view_reach, find_view_readers
from lineage.sharing.work_tables import WorkTableAnalyzer
from lineage.snapshot import Snapshot, get_column_values

# Per table. Each write of one long script can reach all later ones, so exact slices grow quadratically.
_MAX_SLICE_READS = 20_000
_SCRIPT_ARGUMENT = re.compile(r"&\d")

# The writers, by the interface ids of the readers that they reach.
_Groups = dict[frozenset[str], list[Access]]


def mark_shared_tables(
    snapshot: Snapshot,
    writes: Iterable[tuple[str, Job, Write]],
    call_graph: CallGraph,
    catalog: Catalog,
    table_index: TableIndex,
    control_tables: Mapping[str, bool],
) -> Snapshot:
    """Set each shared table's `role`, and the slices that each interface fills and reads.

    `writes` has each interface's id, job and write. `control_tables` overrides the detection by name pattern.
    """

    @cache
    def find_table_id(ref: TableRef) -> str | None:
        candidates = table_index.find_candidates(ref)
        return candidates[0].id if len(candidates) == 1 else None

    def is_table(table_id: str, ref: TableRef) -> bool:
        return find_table_id(ref) == table_id

    creations = defaultdict(list)
    for creation in list_creations(catalog):
        creations[find_table_id(creation.table.ref)].append(creation)
    temporary_tables = {
        node.id for node in table_index.nodes if node.definitions and node.definitions[0].is_temporary
    }
    work_tables, marks = WorkTableAnalyzer(call_graph, find_table_id, list_sequences(catalog)), _Marks()
    business_tables, sliced_business_tables = BusinessTableAnalyzer(call_graph, find_table_id), []
    tables = group_by_table(_iter_accesses(snapshot, writes, find_table_id))
    for table_id in get_column_values(snapshot["Table"], "id"):
        table = tables.get(table_id) or TableAccesses(table_id)
        control = ControlTableAnalysis(table, tables, call_graph, find_table_id, work_tables.querying_jobs)
        setting = _find_setting(control_tables, table_id)
        evidence = control.find_evidence() if setting is None else "configured" if setting else ""
        if setting is False:
            marks.evidence[table_id] = "configured as data"
        reach = work_tables.compute_reach(table, tables, is_temporary=table_id in temporary_tables)
        reach = compute_view_reach(table, tables, call_graph) or reach
        if len(creations[table_id]) > 1:
            by_directory = compute_directory_reach(
                table,
                creations[table_id],
                call_graph,
                partial(is_table, table_id),
                work_tables.emptying_jobs[table_id],
            )
            reach = intersect_reach(reach, _drop_view_readers(by_directory, table, tables))
        if _SCRIPT_ARGUMENT.search(table_id):
            reach = intersect_reach(reach, _compute_argument_reach(table, call_graph))
        if evidence:
            marks.roles[table_id], marks.evidence[table_id] = "control", evidence
            reach = intersect_reach(reach, control.compute_reach(is_configured=bool(setting)))
        else:
            reach = intersect_reach(
                reach, _drop_view_readers(control.compute_partition_reach(), table, tables)
            )
        groups = _group_writers(table, reach)
        if groups:
            marks.roles.setdefault(table_id, "work")
        else:
            reach = {}
        if not evidence and (
            by_use := business_tables.compute_reach(table, control.writers, control.readers)
        ):
            # Only a work table's views are sliced.
            by_use = intersect_reach(reach, _drop_view_readers(by_use, table, tables) if groups else by_use)
            if (finer_groups := _group_writers(table, by_use)) and _count_reads(
                finer_groups
            ) <= _MAX_SLICE_READS:
                reach, groups = by_use, finer_groups
                sliced_business_tables += [] if table_id in marks.roles else [table]
        if groups:
            marks.add_slices(table, reach, groups, control.get_slice_names() if evidence else {})
    for table in sliced_business_tables:
        for backup, reach in iter_restores(table, tables):
            if backup.table_id not in marks.sliced_ids and (groups := _group_writers(backup, reach)):
                marks.add_slices(backup, reach, groups, {})
    return marks.apply_to_snapshot(snapshot)


def _iter_accesses(
    snapshot: Snapshot,
    writes: Iterable[tuple[str, Job, Write]],
    find_table_id: Callable[[TableRef], str | None],
) -> Iterable[Access]:
    targets, sources = dict(iter_endpoints(snapshot["Interface-FILLS-Table"])), defaultdict(set)
    for table_id, interface_id in iter_endpoints(snapshot["Table-USED_IN-Interface"]):
        sources[interface_id].add(table_id)
    for interface_id, job, write in writes:
        yield Access(
            interface_id, job, write, targets[interface_id], frozenset(sources[interface_id]), find_table_id
        )


def _drop_view_readers(reach: Reach, table: TableAccesses, tables: Mapping[str, TableAccesses]) -> Reach:
    """A load's reach in a work table also applies to its views, which may select other rows than the load."""
    loads = find_view_readers(table, tables).loads if reach else {}
    return {reader: writers for reader, writers in reach.items() if reader not in loads}


def _compute_argument_reach(table: TableAccesses, call_graph: CallGraph) -> Reach:
    """An argument without a value, such as `&1`, names the same table only within one chain of scripts."""
    reach = {}
    for reader in table.readers:
        callers = call_graph.find_ancestors((reader.job.id,))
        job_ids = set[str]().union(*map(call_graph.find_descendants, callers))
        reach[reader.interface_id] = frozenset(
            writer.interface_id
            for writer in table.writers
            if writer.job.id in job_ids or {writer.job.kind, reader.job.kind} != {"script"}
        )
    return reach


def _find_setting(control_tables: Mapping[str, bool], table_id: str) -> bool | None:
    """Of the patterns that match `table_id`, the one with the most literal characters applies."""
    patterns = [pattern for pattern in control_tables if matches_any_pattern((pattern,), table_id)]
    return control_tables[max(patterns, key=lambda p: len(p.replace("*", "")))] if patterns else None


def _group_writers(table: TableAccesses, reach: Reach) -> _Groups:
    """Group the writers that do not reach every reader. The result is empty if no slice is needed."""
    if not reach:
        return {}
    readers_by_writer = defaultdict(list)
    for reader, writer_ids in reach.items():
        for writer_id in writer_ids:
            readers_by_writer[writer_id].append(reader)
    groups: _Groups = defaultdict(list)
    for writer in table.writers:
        readers = frozenset(readers_by_writer[writer.interface_id])
        if len(readers) < len(reach) and (writer.write.values or writer.source_ids):
            groups[readers].append(writer)
    is_needed = any(writer.source_ids - {table.table_id} for writers in groups.values() for writer in writers)
    return groups if is_needed else {}


def _count_reads(groups: _Groups) -> int:
    return sum(map(len, groups))


def _merge_by_job(groups: _Groups) -> _Groups:
    """Let each writer reach the readers of all writers in its job."""
    readers_by_job: dict[str, set[str]] = defaultdict(set)
    writers_by_job = defaultdict(list)
    for readers, writers in groups.items():
        for writer in writers:
            readers_by_job[writer.job.id] |= readers
            writers_by_job[writer.job.id].append(writer)
    merged: _Groups = defaultdict(list)
    for job_id, writers in writers_by_job.items():
        merged[frozenset(readers_by_job[job_id])] += writers
    return merged


class _Marks:
    def __init__(self) -> None:
        self.roles: dict[str, str] = {}
        self.evidence: dict[str, str] = {}
        self.sliced_ids: set[str] = set()
        self._filled_slices: dict[str, str] = {}
        self._read_slices: dict[str, list[str]] = defaultdict(list)

    def add_slices(
        self, table: TableAccesses, reach: Reach, groups: _Groups, names: Mapping[str, str]
    ) -> None:
        """Give each of `groups` one slice."""
        self.sliced_ids.add(table.table_id)
        if _count_reads(groups) > _MAX_SLICE_READS:
            groups = _merge_by_job(groups)
        for reader in reach:
            self._read_slices[reader].append(table.table_id)
        name_counts: Counter[str] = Counter()
        for readers, writers in groups.items():
            name = " ".join((names.get(writers[0].interface_id) or writers[0].job.name).split())[:80]
            name_counts[name] += 1
            slice_id = f"{table.table_id} [{name}]" + f" #{name_counts[name]}" * (name_counts[name] > 1)
            self._filled_slices |= {writer.interface_id: slice_id for writer in writers}
            for reader in readers:
                self._read_slices[reader].append(slice_id)

    def apply_to_snapshot(self, snapshot: Snapshot) -> Snapshot:
        table_ids, interface_ids = (
            get_column_values(snapshot[label], "id") for label in ("Table", "Interface")
        )
        return snapshot | {
            "Table": assign_string_columns(
                snapshot["Table"],
                role=[self.roles.get(table_id) for table_id in table_ids],
                role_evidence=[self.evidence.get(table_id) for table_id in table_ids],
            ),
            "Interface": assign_string_columns(
                snapshot["Interface"],
                fills_slice=[self._filled_slices.get(interface_id) for interface_id in interface_ids],
                reads_slices=["\n".join(sorted(self._read_slices.get(i, ()))) or None for i in interface_ids],
            ),
        }
