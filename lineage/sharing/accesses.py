"""The readers and writers of each table, and the calls between their jobs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import rustworkx as rx

from lineage.analysis import Job, Write
from lineage.column_lineage import Condition
from lineage.graphs import group_pairs
from lineage.identity import TableRef


@dataclass(frozen=True)
class Access:
    """An interface that reads or fills a shared table."""

    interface_id: str
    job: Job
    write: Write
    target_id: str
    source_ids: frozenset[str]
    find_table_id: Callable[[TableRef], str | None]

    @property
    def location(self) -> str:
        return self.write.location or self.job.location

    @cached_property
    def conditions(self) -> frozenset[Condition]:
        """Those of the write and of each of its values."""
        return self.write.conditions.union(*(value.conditions for value in self.write.values.values()))

    @cached_property
    def conditions_by_table(self) -> Mapping[str | None, list[Condition]]:
        """The `conditions` that select rows, by the id of each table whose fields they use."""
        return group_pairs(
            (table_id, condition)
            for condition in self.conditions
            if condition.role not in ("group", "sort")
            for table_id in {self.find_table_id(field.table) for field in condition.fields}
        )

    def collect_read_columns(self, is_table: Callable[[TableRef], bool]) -> set[str]:
        """Return the columns of a table that any value or condition reads, in upper case."""
        values = self.write.values.values()
        field_sets = (
            *(value.sources for value in values),
            *(condition.fields for condition in self.conditions),
        )
        return {field.name.upper() for fields in field_sets for field in fields if is_table(field.table)}

    def collect_columns(self, is_table: Callable[[TableRef], bool]) -> set[str]:
        """Return the columns of a table that it reads or writes, in upper case."""
        written = self.write.values if is_table(self.write.target) else ()
        return self.collect_read_columns(is_table).union(map(str.upper, written))


@dataclass
class TableAccesses:
    table_id: str
    writers: list[Access] = field(default_factory=list)
    readers: list[Access] = field(default_factory=list)


# By a reader's interface id, the interface ids of the writers that reach it. An absent reader gets all.
Reach = dict[str, frozenset[str]]


def intersect_reach(first: Reach, second: Reach) -> Reach:
    return first | {reader: writers & first.get(reader, writers) for reader, writers in second.items()}


def group_by_table(accesses: Iterable[Access]) -> dict[str, TableAccesses]:
    tables: dict[str, TableAccesses] = {}
    for access in sorted(accesses, key=lambda access: access.interface_id):
        tables.setdefault(access.target_id, TableAccesses(access.target_id)).writers.append(access)
        for source_id in sorted(access.source_ids):
            tables.setdefault(source_id, TableAccesses(source_id)).readers.append(access)
    return tables


class CallGraph:
    """Which job starts which, by a call or by a step."""

    def __init__(self, jobs: Iterable[Job], job_ids: Mapping[str, str], versions: Iterable[Job]) -> None:
        """`jobs` are those that were selected from `versions`."""
        self.jobs = {job.id: job for job in jobs}
        self.locations = {job.id: {job.location} for job in self.jobs.values()}  # of every copy
        for version in versions:
            self.locations.setdefault(job_ids[version.id], set()).add(version.location)
        self._job_ids = job_ids
        self._graph: rx.PyDiGraph[str, None] = rx.PyDiGraph(multigraph=False)
        self._indexes = dict(zip(self.jobs, self._graph.add_nodes_from(list(self.jobs)), strict=True))
        self.callers: dict[str, list[str]] = defaultdict(list)
        self.callees: dict[str, list[str]] = {}
        for job in self.jobs.values():
            self.callees[job.id] = self.resolve_jobs(
                (*job.calls, *(step.runs for step in job.steps if step.enabled))
            )
            for callee in self.callees[job.id]:
                self.callers[callee].append(job.id)
                self._graph.add_edge(self._indexes[job.id], self._indexes[callee], None)
        components = rx.strongly_connected_components(self._graph)  # callees come before their callers
        self.ranks = {
            self._graph[index]: rank for rank, members in enumerate(components) for index in members
        }

    def resolve_jobs(self, job_ids: Iterable[str]) -> list[str]:
        """Return the id of the selected version of each job that a source holds."""
        return list(dict.fromkeys(self._job_ids[job_id] for job_id in job_ids if job_id in self._job_ids))

    def find_descendants(self, job_id: str) -> set[str]:
        """Return `job_id` and the jobs that it starts, at any depth."""
        return {job_id, *(self._graph[index] for index in rx.descendants(self._graph, self._indexes[job_id]))}

    def find_ancestors(self, job_ids: Iterable[str]) -> set[str]:
        """Return `job_ids` and the jobs that start them, at any depth."""
        queue = list(ancestors := set(job_ids))
        for job_id in queue:
            queue += (caller for caller in self.callers.get(job_id, ()) if caller not in ancestors)
            ancestors.update(self.callers.get(job_id, ()))
        return ancestors
