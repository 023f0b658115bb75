"""Which writes reach each reader of a table that loads empty and refill: reaching definitions.

A set of writes is a bit mask. Each job is summarized once, callees first, relative to the rows that the table
holds when the job starts. A second pass, callers first, substitutes those rows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import takewhile
from operator import or_
from typing import NamedTuple

from lineage.identity import TableRef
from lineage.script_layout import Directory, get_directory
from lineage.sharing.accesses import Access, CallGraph, Reach, TableAccesses
from lineage.sharing.job_flows import JobFlow
from lineage.sharing.views import ViewReaders, find_view_readers

_ENTRY = 1  # the rows that the table holds when the job starts


class _WorkTableState(NamedTuple):
    stored: int = 0  # the writes whose rows may be in the table
    fetched: int = 0  # the writes whose rows may be in variables


_UNKNOWN_EXIT = _WorkTableState(-1, -1)  # every bit is set


@dataclass
class _JobEffects:
    written: int = 0  # every write of the job and its callees
    read: int = 0  # what any reader in the job and its callees sees
    exit: _WorkTableState = _UNKNOWN_EXIT
    by_reader: dict[str, int] = field(default_factory=dict)
    entries: dict[str, int] = field(default_factory=lambda: defaultdict(int))  # by callee
    # By callee, the writes that may happen at any time while it runs.
    concurrent: dict[str, int] = field(default_factory=lambda: defaultdict(int))


class WorkTableAnalyzer:
    def __init__(
        self,
        call_graph: CallGraph,
        find_table_id: Callable[[TableRef], str | None],
        sequences: Iterable[Iterable[str]],
    ) -> None:
        """Each of `sequences` has the locations of scripts that run one after another."""
        self.call_graph, self.find_table_id = call_graph, find_table_id
        scripts = {
            job.location: job.id
            for job in call_graph.jobs.values()
            if job.kind == "script" and len(call_graph.locations[job.id]) == 1
        }
        self.sequence_positions = {  # by job
            scripts[location]: (sequence_index, index)
            for sequence_index, locations in enumerate(sequences)
            for index, location in enumerate(locations)
            if location in scripts and not call_graph.callers.get(scripts[location])
        }
        self.get_flow = cache(lambda job_id: JobFlow(call_graph.jobs[job_id]))
        self.emptying_jobs: dict[str | None, set[str]] = defaultdict(set)  # by table
        self.querying_jobs: dict[str | None, set[str]] = defaultdict(set)
        for job_id in call_graph.jobs:
            for node in self.get_flow(job_id).nodes:
                for table in node.emptied:
                    self.emptying_jobs[find_table_id(table)].add(job_id)
                for scan in node.queries:
                    self.querying_jobs[find_table_id(scan.table)].add(job_id)

    def compute_reach(
        self, table: TableAccesses, tables: Mapping[str, TableAccesses], *, is_temporary: bool
    ) -> Reach:
        """The result also has the loads that read `table` through views.

        `is_temporary` means that the rows of `table` are private to a database session.
        """
        fillers = [writer for writer in table.writers if writer.write.values or writer.source_ids]
        if (
            len(fillers) < 2
            or not table.readers
            or not (is_temporary or table.table_id in self.emptying_jobs)
        ):
            return {}
        return _TableAnalysis(self, table, fillers, find_view_readers(table, tables)).compute_reach(
            is_temporary=is_temporary
        )


class _TableAnalysis:
    def __init__(
        self, analyzer: WorkTableAnalyzer, table: TableAccesses, fillers: list[Access], views: ViewReaders
    ) -> None:
        self._analyzer, self._table, self._call_graph = analyzer, table, analyzer.call_graph
        self._bits = {writer.interface_id: 2 << index for index, writer in enumerate(fillers)}
        self._all_writes = _combine_masks(self._bits.values())
        self._unordered_writes = 0  # they may happen at any time
        self._row_writes = _combine_masks(  # they add rows, unlike an update
            self._bits[writer.interface_id]
            for writer in fillers
            if writer.write.operation not in ("update", "delete")
        )
        self._read_ids = {table.table_id, *views.view_ids}
        readers = {reader.interface_id: reader for reader in table.readers} | views.loads
        self._writers, self._readers = _group_by_job(fillers), _group_by_job(readers.values())
        self._consumers = [  # a view gets all writes, so the loads that read it count in its place
            interface_id
            for interface_id, reader in readers.items()
            if reader.target_id not in (self._read_ids if views.loads else (table.table_id,))
        ]
        self._summaries: dict[str, _JobEffects] = {}

    def compute_reach(self, *, is_temporary: bool) -> Reach:
        analyzer, table_id = self._analyzer, self._table.table_id
        job_ids = self._call_graph.find_ancestors(
            (
                *self._writers,
                *self._readers,
                *analyzer.emptying_jobs[table_id],
                *(job_id for read_id in self._read_ids for job_id in analyzer.querying_jobs[read_id]),
            )
        )
        ordered_ids = sorted(job_ids, key=lambda job_id: (self._call_graph.ranks[job_id], job_id))
        self._summaries = {  # what a recursive call is assumed to do
            job_id: _JobEffects(self._all_writes, _ENTRY | self._all_writes, _UNKNOWN_EXIT)
            for job_id in job_ids
        }
        for job_id in ordered_ids:
            self._summaries[job_id] = summary = self._summarize_job(job_id)
            if self._call_graph.jobs[job_id].fired_by:
                self._unordered_writes |= summary.written
        masks = self._substitute_entries(ordered_ids[::-1], 0 if is_temporary else self._all_writes)
        return {
            reader: frozenset(writer for writer, bit in self._bits.items() if mask & bit)
            for reader, mask in masks.items()
            if mask & self._all_writes != self._all_writes
        }

    def _substitute_entries(self, job_ids: list[str], initial_writes: int) -> dict[str, int]:
        """Return the writes that reach each reader. `job_ids` has callers before their callees."""
        entries: dict[str, int] = defaultdict(int)
        concurrent: dict[str, int] = defaultdict(int)
        masks, dependent_readers, ranks = {}, [], self._call_graph.ranks
        sequence_entries = self._compute_sequence_entries() if initial_writes else {}
        remaining_writes = initial_writes & self._find_remaining_writes()
        for job_id in job_ids:
            summary, callers = self._summaries[job_id], self._call_graph.callers.get(job_id, ())
            job = self._call_graph.jobs[job_id]
            if job.fired_by or any(ranks[caller] == ranks[job_id] for caller in callers):
                entries[job_id] = self._all_writes
            elif job.scheduled or not callers:
                # A load that leaves the table empty does not run during another one that does.
                initial = initial_writes if summary.exit.stored else remaining_writes
                entries[job_id] |= sequence_entries.get(job_id, initial)
            for callee, mask in summary.entries.items():
                entries[callee] |= _substitute_entry(mask, entries[job_id])
                concurrent[callee] |= summary.concurrent[callee] | concurrent[job_id]
            for reader, mask in summary.by_reader.items():
                masks[reader] = _substitute_entry(mask, entries[job_id]) | concurrent[job_id]
                if mask & _ENTRY:
                    dependent_readers.append(reader)
        # Rows that nothing reads suggest a caller that no source holds. So does a read of no rows.
        unread_writes = self._all_writes & ~_combine_masks(masks.get(reader, 0) for reader in self._consumers)
        for reader in dependent_readers:
            masks[reader] |= unread_writes * bool(masks[reader] & self._row_writes)
        return {
            reader: mask | self._unordered_writes for reader, mask in masks.items() if mask & self._row_writes
        }

    def _find_remaining_writes(self) -> int:
        """Return the writes of all loads but those that leave the table empty."""
        return _combine_masks(
            summary.written
            for job_id, summary in self._summaries.items()
            if summary.exit.stored
            and (self._call_graph.jobs[job_id].scheduled or not self._call_graph.callers.get(job_id))
        )

    def _compute_sequence_entries(self) -> dict[str, int]:
        """Return the writes whose rows may be in the table when each numbered script starts."""
        jobs, positions = self._call_graph.jobs, self._analyzer.sequence_positions
        sequences = defaultdict(list)
        for job_id in sorted(self._summaries.keys() & positions.keys(), key=positions.__getitem__):
            sequences[positions[job_id][0]].append(job_id)
        if not sequences:
            return {}

        def keeps_rows(job_id: str) -> bool:
            return bool(self._summaries[job_id].exit.stored & _ENTRY)

        def combine_writes(job_ids: Iterable[str]) -> int:
            return _combine_masks(self._summaries[job_id].written for job_id in job_ids)

        # Between two scripts, anything may run but another directory's load that empties the table itself.
        global_writes = combine_writes(j for ids in sequences.values() for j in takewhile(keeps_rows, ids))
        directory_writes: dict[Directory, int] = defaultdict(int)
        for job_id in self._summaries.keys() - positions.keys():
            job = jobs[job_id]
            if job.scheduled or not self._call_graph.callers.get(job_id):
                if job.kind != "script" or keeps_rows(job_id):
                    global_writes |= self._summaries[job_id].written
                for location in self._call_graph.locations[job_id]:
                    directory_writes[get_directory(location)] |= self._summaries[job_id].written
        entries = {}
        for job_ids in sequences.values():
            other_writes = global_writes | directory_writes[get_directory(jobs[job_ids[0]].location)]
            stored = self._all_writes
            for index, job_id in enumerate(job_ids):
                # The scripts that follow the one that creates the table may run again without it.
                entries[job_id] = (
                    stored | other_writes | combine_writes(takewhile(keeps_rows, job_ids[index:]))
                )
                stored = _substitute_entry(self._summaries[job_id].exit.stored, stored) & self._all_writes
        return entries

    def _summarize_job(self, job_id: str) -> _JobEffects:
        flow, summary = self._analyzer.get_flow(job_id), _JobEffects()
        node_writes = [0] * len(flow.nodes)
        for writer in self._writers.get(job_id, ()):
            bit, indexes = self._bits[writer.interface_id], flow.get_node_indexes(writer.write)
            self._unordered_writes |= 0 if indexes else bit
            summary.written |= bit
            for index in indexes:
                node_writes[index] |= bit
        nodes = [self._build_transfer(flow, index, writes) for index, writes in enumerate(node_writes)]
        unplaced_callees = self._summaries.keys() & self._call_graph.callees[job_id]
        unplaced_callees -= {callee for node in nodes for callee in node.callees}
        unplaced_writes = _combine_masks(self._summaries[callee].written for callee in unplaced_callees)
        summary.written |= unplaced_writes | _combine_masks(node.written for node in nodes)
        for index, node in enumerate(nodes):
            node.concurrent = unplaced_writes
            if node.callees:
                node.concurrent |= _combine_masks(
                    nodes[other].written for other in flow.find_parallel_nodes(index)
                )
        states = _solve_flow(flow, nodes)
        summary.exit = nodes[-1].apply_to_state(states[-1]) if states[-1] else _UNKNOWN_EXIT
        for callee in unplaced_callees:
            summary.entries[callee] = _ENTRY | summary.written
            summary.read |= _substitute_entry(self._summaries[callee].read, summary.entries[callee])
            fetched = _substitute_entry(self._summaries[callee].exit.fetched, summary.entries[callee])
            summary.exit = summary.exit._replace(fetched=summary.exit.fetched | fetched)
        unreachable_state = _WorkTableState(_ENTRY | summary.written)
        for node, state in zip(nodes, states, strict=True):
            for callee, callee_summary in node.callees.items():
                entry = node.compute_callee_entry(callee, state or unreachable_state)
                summary.entries[callee] |= entry
                summary.concurrent[callee] |= node.writes | node.concurrent
                summary.read |= _substitute_entry(callee_summary.read, entry)
        summary.read |= summary.exit.fetched
        for reader in self._readers.get(job_id, ()):
            if indexes := flow.get_node_indexes(reader.write):
                mask = _combine_masks(
                    nodes[index].compute_read(reader, states[index] or unreachable_state) for index in indexes
                )
                summary.by_reader[reader.interface_id] = mask
            summary.read |= summary.by_reader.get(reader.interface_id, _ENTRY | self._all_writes)
        return summary

    def _build_transfer(self, flow: JobFlow, index: int, writes: int) -> _Transfer:
        node, find_table_id, table_id = flow.nodes[index], self._analyzer.find_table_id, self._table.table_id
        if not (node.calls or node.optional_calls or node.emptied or node.queries):
            return _Transfer(writes, {}, empties=False, queries=False)
        certain_callees = self._call_graph.resolve_jobs(node.calls)
        callees = {
            callee: self._summaries[callee]
            for callee in (*certain_callees, *self._call_graph.resolve_jobs(node.optional_calls))
            if callee in self._summaries
        }
        empties = any(find_table_id(table) == table_id for table in node.emptied) or any(
            not summary.exit.stored & _ENTRY
            for callee, summary in callees.items()
            if callee in certain_callees
        )
        return _Transfer(
            writes, callees, empties, any(find_table_id(s.table) in self._read_ids for s in node.queries)
        )


@dataclass(slots=True)
class _Transfer:
    """What one node does to the table."""

    writes: int
    callees: dict[str, _JobEffects]
    empties: bool
    queries: bool
    concurrent: int = 0  # the writes that may happen while it runs

    @property
    def written(self) -> int:
        return self.writes | _combine_masks(summary.written for summary in self.callees.values())

    def apply_to_state(self, state: _WorkTableState) -> _WorkTableState:
        stored = self.writes | self.concurrent | (0 if self.empties else state.stored)
        fetched = state.fetched | (state.stored | self.written | self.concurrent if self.queries else 0)
        for callee, summary in self.callees.items():
            stored |= summary.exit.stored & ~_ENTRY
            if summary.exit.fetched:
                entry = self.compute_callee_entry(callee, state)
                fetched |= _substitute_entry(summary.exit.fetched, entry) | self.writes
        return _WorkTableState(stored, fetched)

    def compute_callee_entry(self, callee: str, state: _WorkTableState) -> int:
        return state.stored | _combine_masks(
            other.written for name, other in self.callees.items() if name != callee
        )

    def compute_read(self, reader: Access, state: _WorkTableState) -> int:
        """Return the writes that reach `reader`, a write that this node performs."""
        mask = self.apply_to_state(state).fetched | self.writes | self.concurrent
        if not (reader.write.routine and self.callees):
            return mask | state.stored | self.written
        return mask | _combine_masks(  # it is a callee's statement, to which this job passes values
            _substitute_entry(summary.read, self.compute_callee_entry(callee, state))
            for callee, summary in self.callees.items()
        )


def _solve_flow(flow: JobFlow, nodes: list[_Transfer]) -> list[_WorkTableState | None]:
    """Return the state before each node, or None for an unreachable node."""
    states: list[_WorkTableState | None] = [_WorkTableState(_ENTRY), *[None] * (len(nodes) - 1)]
    pending = [0]
    while pending:
        index = heappop(pending)
        after = nodes[index].apply_to_state(states[index] or _WorkTableState())
        for successor in flow.successors[index]:
            before = states[successor]
            merged = (
                _WorkTableState(before.stored | after.stored, before.fetched | after.fetched)
                if before
                else after
            )
            if merged != before:
                states[successor] = merged
                heappush(pending, successor)
    return states


def _substitute_entry(mask: int, entry: int) -> int:
    return mask & ~_ENTRY | entry if mask & _ENTRY else mask


def _combine_masks(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _group_by_job(accesses: Iterable[Access]) -> dict[str, list[Access]]:
    by_job = defaultdict(list)
    for access in accesses:
        by_job[access.job.id].append(access)
    return dict(by_job)
