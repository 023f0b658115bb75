"""Resolve the dependencies between loads and their status in the current schedule."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from lineage.graphs import find_reachable
from lineage.order.access_sets import ADDS, DELETE, EMPTY, FILLS, MARK, Read, ReadWriteSet
from lineage.order.graphs import find_cyclic_components
from lineage.order.job_graph import JobGraph, JobNode
from lineage.order.schedule import StepRelation, Task, get_relation
from lineage.order.table_roles import reads_previous_state
from lineage.snapshot import Snapshot, filter_rows, get_column_values, iter_rows

_OWNERS, _FILLS = "Mapping-BELONGS_TO-Interface", "Mapping-FILLS-Field"
_BY_MAPPINGS = ("Field-USED_IN-Mapping", "Field-CONTROLS-Mapping")
_BY_INTERFACES = "Field-CONTROLS-Interface"


class DependencyStatus(Enum):
    SATISFIED = "kept"  # the producer runs first
    LATE = "late"  # the producer runs after the consumer
    CONCURRENT = "beside"  # they may run at the same time
    CONFLICT = "clash"  # it may truncate the table while the consumer reads another load's rows
    INTENTIONAL = "meant"  # it runs after the consumer because it depends on the consumer's output
    CROSS_WORKFLOW = "elsewhere"  # no workflow runs both
    UNKNOWN = "unknown"  # one job runs both, in an order that is not known


class Dependency(NamedTuple):
    consumer: Task
    producer: Task
    table: str
    read: Read
    is_foreign_key: bool  # the table is the parent of a foreign key, and is not read
    status: DependencyStatus

    @property
    def edge(self) -> tuple[int, int]:
        return self.producer.number, self.consumer.number


class _InputRequirement(NamedTuple):
    consumer: Task
    table: str
    read: Read
    is_foreign_key: bool = False
    is_self_read: bool = False

    def to_dependency(self, producer: Task, status: DependencyStatus) -> Dependency:
        return Dependency(self.consumer, producer, self.table, self.read, self.is_foreign_key, status)

    def is_satisfied_by(self, producer: Task) -> bool:
        access_set, table = producer.access_set, self.table
        effect = access_set.effects[table]
        if producer.job is self.consumer.job or not effect & (ADDS if self.is_foreign_key else FILLS):
            return False
        if self.is_self_read:
            return access_set.replaces_table(table)
        # A load that reads the table as input and only updates or appends to it is not its producer.
        if table in access_set.reads:
            return bool(effect & ADDS) and table not in self.consumer.access_set.effects
        return True


def resolve_dependencies(
    job_graph: JobGraph, loads: list[Task], log_tables: set[str], updates: UpdateAnalyzer
) -> list[Dependency]:
    return _DependencyResolver(job_graph, loads, log_tables, updates).resolve_dependencies()


class _DependencyResolver:
    def __init__(
        self, job_graph: JobGraph, loads: list[Task], log_tables: set[str], updates: UpdateAnalyzer
    ) -> None:
        self._job_graph, self._loads, self._log_tables, self._updates = job_graph, loads, log_tables, updates
        self._writers: dict[str, dict[Task, list[Task]]] = defaultdict(dict)  # by table, then by root
        self._readers: dict[tuple[str, Task], list[Task]] = defaultdict(list)  # by table and root
        self._invocations: dict[tuple[JobNode, Task], list[Task]] = defaultdict(list)  # by job and root
        self._supplied_reads: set[tuple[Task, str]] = set()  # readers whose table was filled earlier
        self._replaced_tables: set[str] = set()
        for task in loads:
            for table in task.access_set.effects:
                self._writers[table].setdefault(task.root, []).append(task)
                if task.access_set.replaces_table(table):
                    self._replaced_tables.add(table)
            for table in task.access_set.reads:
                self._readers[table, task.root].append(task)
            self._invocations[task.job, task.root].append(task)

    def resolve_dependencies(self) -> list[Dependency]:
        dependencies = [
            dependency
            for task in self._loads
            for requirement in self._iter_requirements(task)
            if requirement.table in self._writers and requirement.table not in self._log_tables
            for dependency in self._find_producers(requirement)
            if dependency.status is DependencyStatus.SATISFIED or self._is_relevant(dependency)
        ]
        intentional_edges = _find_intentional_edges(dependencies)
        return [
            dependency._replace(status=DependencyStatus.INTENTIONAL)
            if dependency.edge in intentional_edges
            else dependency
            for dependency in dependencies
            # A table that is written, read, and rewritten from that output is not a cycle.
            if not (
                dependency.edge in intentional_edges
                and (dependency.consumer, dependency.table) in self._supplied_reads
            )
        ]

    def _is_relevant(self, dependency: Dependency) -> bool:
        producer = dependency.producer.access_set
        if producer.effects[dependency.table] & (ADDS | DELETE | EMPTY):
            return True
        return self._updates.may_affect(producer, dependency.consumer.access_set, dependency.table)

    def _find_logged_tables(self, task: Task) -> set[str]:
        """Return the tables that `task` reads only for its log entries. An audit job needs its tables."""
        access_set, logs = task.access_set, self._job_graph.control_tables
        tables = {table for table, read in access_set.reads.items() if read.write.target in logs}
        is_driver = task.parent is not None and task.parent.job is task.job
        if not tables or (logs.issuperset(access_set.effects) and not is_driver):
            return set()
        sources = [
            table for write in access_set.all_writes if write.target not in logs for table in write.sources
        ]
        return tables.difference(find_reachable(sources, self._job_graph.views.get))

    def _iter_requirements(self, task: Task) -> Iterator[_InputRequirement]:
        access_set = task.access_set
        logged_tables = self._find_logged_tables(task)
        for table, read in access_set.reads.items():
            if table not in logged_tables:
                yield _InputRequirement(task, table, read)
        for table, read in access_set.self_reads.items():
            if access_set.effects.get(table, 0) & FILLS and table in self._replaced_tables:
                yield _InputRequirement(task, table, read, is_self_read=True)
        for child, effect in access_set.effects.items():
            for parent in self._job_graph.parents.get(child, ()) if effect & ADDS else ():
                if parent not in access_set.reads and parent not in access_set.effects:
                    yield _InputRequirement(
                        task, parent, Read(access_set.writes[child], ""), is_foreign_key=True
                    )

    def _find_producers(self, requirement: _InputRequirement) -> list[Dependency]:
        consumer, by_root = requirement.consumer, self._writers[requirement.table]
        local_writers = by_root.get(consumer.root, [])
        consumer_index = bisect_left(local_writers, consumer.number, key=lambda task: task.number)
        if (
            consumer.parent
            and consumer.parent.job is consumer.job
            and any(_is_step_of(consumer, task) for task in local_writers[consumer_index:])
        ):
            return []  # the driver's own code reads what its steps write
        dependencies, is_truncated = self._find_earlier_producers(requirement, local_writers, consumer_index)
        if (consumer, requirement.table) not in self._supplied_reads and self._is_archive(
            requirement, local_writers[consumer_index:]
        ):
            return dependencies
        dependencies += self._find_later_producers(requirement, local_writers, consumer_index, is_truncated)
        if is_truncated or (len(by_root) == 1 and local_writers):
            return dependencies
        local_jobs = {task.job for task in local_writers}
        return dependencies + [
            requirement.to_dependency(task, DependencyStatus.CROSS_WORKFLOW)
            for tasks in by_root.values()
            for task in tasks
            if task.job not in local_jobs and requirement.is_satisfied_by(task)
        ]

    def _find_earlier_producers(
        self, requirement: _InputRequirement, local_writers: list[Task], consumer_index: int
    ) -> tuple[list[Dependency], bool]:
        """Scan `local_writers` backward to the last truncation. Also return whether one was found."""
        dependencies = []
        for index in range(consumer_index - 1, -1, -1):
            task = local_writers[index]
            effect, task_relation = (
                task.access_set.effects[requirement.table],
                get_relation(task, requirement.consumer),
            )
            if effect & FILLS and task_relation is not StepRelation.CONCURRENT:
                self._supplied_reads.add((requirement.consumer, requirement.table))
            if task_relation is not StepRelation.UNRELATED and requirement.is_satisfied_by(task):
                dependencies.append(
                    requirement.to_dependency(
                        task,
                        DependencyStatus.SATISFIED
                        if task_relation is StepRelation.BEFORE
                        else DependencyStatus.CONCURRENT,
                    )
                )
            if effect & EMPTY and task_relation is StepRelation.BEFORE:
                return dependencies, True
        return dependencies, False

    def _find_later_producers(
        self,
        requirement: _InputRequirement,
        local_writers: list[Task],
        consumer_index: int,
        is_truncated: bool,
    ) -> Iterator[Dependency]:
        """Scan `local_writers` forward from `consumer_index` until the table is reused for other data."""
        consumer, table = requirement.consumer, requirement.table
        is_supplied = has_rows = (consumer, table) in self._supplied_reads
        for index in range(consumer_index, len(local_writers)):
            task = local_writers[index]
            task_relation = StepRelation.UNRELATED if task is consumer else get_relation(consumer, task)
            effect = task.access_set.effects[table]
            if task_relation is StepRelation.BEFORE and has_rows and effect & (EMPTY | DELETE):
                return
            if task_relation is StepRelation.CONCURRENT and is_supplied and is_truncated and effect & EMPTY:
                if not requirement.is_foreign_key and task.job is not consumer.job:
                    yield requirement.to_dependency(task, DependencyStatus.CONFLICT)
                return
            if task_relation is StepRelation.UNRELATED or not requirement.is_satisfied_by(task):
                continue
            if task_relation is StepRelation.CONCURRENT:
                yield requirement.to_dependency(task, DependencyStatus.CONCURRENT)
            elif not self._may_follow(
                requirement, task, local_writers[:consumer_index] if is_supplied else []
            ):
                yield requirement.to_dependency(task, DependencyStatus.LATE)
            has_rows = True

    def _may_follow(
        self, requirement: _InputRequirement, producer: Task, earlier_writers: list[Task]
    ) -> bool:
        """Return whether `producer` may run after the consumer, given the table's `earlier_writers`."""
        readers = self._readers[requirement.table, producer.root]
        is_read_later = bool(readers) and readers[-1].number > producer.number
        if producer.access_set.effects[requirement.table] == MARK and not is_read_later:
            return True  # the producer only marks rows as processed
        if requirement.read.write.operation == "delete" and not producer.access_set.replaces_table(
            requirement.table
        ):
            return True  # the consumer deletes old rows before the reload
        if not requirement.is_foreign_key and self._is_corrected_by_rerun(requirement.consumer, producer):
            return True
        # the consumer only audits the current rows
        writes_only_logs = self._log_tables.issuperset(requirement.consumer.access_set.effects)
        return bool(earlier_writers) and (
            requirement.is_foreign_key
            or writes_only_logs
            or any(other_task.job is producer.job for other_task in earlier_writers)
        )

    def _is_corrected_by_rerun(self, consumer: Task, producer: Task) -> bool:
        """Return whether `consumer`, and each load that read its first output, reruns after `producer`."""
        rerun = self._find_next_invocation(consumer, after=producer)
        if not rerun:
            return False
        tables = [table for table in consumer.access_set.effects if table not in self._log_tables]
        readers = (reader for table in tables for reader in self._readers[table, consumer.root])
        stale_consumers = (reader for reader in readers if consumer.number < reader.number < rerun.number)
        return all(self._find_next_invocation(reader, after=rerun) for reader in stale_consumers)

    def _find_next_invocation(self, load: Task, after: Task) -> Task | None:
        invocations = (
            invocation
            for invocation in self._invocations[load.job, load.root]
            if invocation.number > after.number
        )
        return next(
            (
                invocation
                for invocation in invocations
                if get_relation(after, invocation) is StepRelation.BEFORE
            ),
            None,
        )

    def _is_archive(self, requirement: _InputRequirement, later_writers: list[Task]) -> bool:
        return (
            bool(later_writers)
            and not (requirement.is_foreign_key or requirement.is_self_read)
            and get_relation(requirement.consumer, later_writers[0]) is StepRelation.BEFORE
            and reads_previous_state(
                self._job_graph, requirement.consumer.job.name, requirement.table, requirement.read
            )
        )


def _is_step_of(driver_task: Task, task: Task) -> bool:
    return task is not driver_task and any(
        other_task is driver_task.parent for other_task in task.iter_ancestry()
    )


def _find_intentional_edges(dependencies: list[Dependency]) -> set[tuple[int, int]]:
    """Return the late edges whose producer is reachable from the consumer through satisfied edges."""
    late_edges = {
        dependency.edge for dependency in dependencies if dependency.status is DependencyStatus.LATE
    }
    satisfied_edges = (
        {dependency.edge for dependency in dependencies if dependency.status is DependencyStatus.SATISFIED}
        if late_edges
        else set()
    )
    intentional_edges = set()
    for component in find_cyclic_components(late_edges | satisfied_edges):
        upstream: dict[int, int] = defaultdict(int)  # bitmask of the consumers that reach the task
        bits = {
            consumer: 1 << bit_index
            for bit_index, consumer in enumerate({edge[1] for edge in component if edge in late_edges})
        }
        for source, target in component:
            if (source, target) in satisfied_edges:
                upstream[target] |= upstream[source] | bits.get(source, 0)
        intentional_edges |= {
            edge for edge in component if edge in late_edges and upstream[edge[0]] & bits[edge[1]]
        }
    return intentional_edges


class UpdateAnalyzer:
    """Decides whether a job that only updates a table changes any field that another job reads."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def may_affect(self, updater: ReadWriteSet, reader: ReadWriteSet, table: str) -> bool:
        updates = [write.interface for write in updater.all_writes if write.target == table]
        reads = {write.interface for write in reader.all_writes}
        if not updates or not self._traced_interfaces.issuperset(
            [*updates, reader.reads[table].write.interface]
        ):
            return not (updater.has_unknown_tables and reader.has_unknown_tables)  # insufficient evidence
        if updater.has_unknown_fields or reader.has_unknown_fields:
            return True
        readers = {reader_id for update in updates for reader_id in self._readers_by_update.get(update, ())}
        return bool(
            readers & reads
            or (reader.reads[table].via_view and readers & self._interfaces_by_operation["view"])
        )

    @cached_property
    def _traced_interfaces(self) -> set[str]:
        return set(get_column_values(self._snapshot[_OWNERS], "end"))

    @cached_property
    def _interfaces_by_operation(self) -> dict[str, set[str]]:
        interfaces_by_operation = defaultdict(set)
        for interface, operation in iter_rows(self._snapshot["Interface"], "id", "operation"):
            interfaces_by_operation[operation].add(interface)
        return interfaces_by_operation

    @cached_property
    def _readers_by_update(self) -> dict[str, set[str]]:
        """For each update, the interfaces that read a field that it sets."""
        updates = dict(self._select_edges(_OWNERS, "end", self._interfaces_by_operation["update"]))
        updates_by_field = defaultdict(list)
        for mapping, field in self._select_edges(_FILLS, "start", updates):
            updates_by_field[field].append(updates[mapping])
        uses = [
            pair for frame in _BY_MAPPINGS for pair in self._select_edges(frame, "start", updates_by_field)
        ]
        owners = dict(self._select_edges(_OWNERS, "start", {mapping for _, mapping in uses}))
        readers = defaultdict(set)
        for field, reader_id in (*uses, *self._select_edges(_BY_INTERFACES, "start", updates_by_field)):
            for update in updates_by_field[field]:
                readers[update].add(owners.get(reader_id, reader_id))
        return readers

    def _select_edges(self, frame: str, column: str, ids: Collection[str]) -> Iterator[tuple[str, str]]:
        return iter_rows(filter_rows(self._snapshot[frame], column, list(ids)), "start", "end")
