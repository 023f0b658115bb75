"""Dependencies between a driver's own statements and the loads that it calls, which are ordered by line."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lineage.order.access_sets import ADDS, Read
from lineage.order.dependencies import Dependency, DependencyStatus
from lineage.order.schedule import Task
from lineage.order.schedule_graph import ScheduleGraph
from lineage.order.table_roles import reads_previous_state


class _DriverAccess(NamedTuple):
    load: Task
    line: int | None  # in the driver; None if it is not known
    is_conditional: bool = False


def find_driver_dependencies(schedule_graph: ScheduleGraph) -> Iterator[Dependency]:
    """A dependency whose order the lines do not settle has the status `UNKNOWN`."""
    model = schedule_graph.model
    supplied_reads = {
        (dependency.consumer, dependency.table)
        for dependency in schedule_graph.dependencies
        if dependency.status is DependencyStatus.SATISFIED
    }
    # Outer drivers come first, so what they supply is known to the inner ones.
    for load in schedule_graph.loads:
        if load.parent and load.parent.job is load.job:
            for dependency in _Driver(schedule_graph, load, load.parent).iter_dependencies():
                key = dependency.consumer, dependency.table
                if dependency.status is DependencyStatus.SATISFIED:
                    supplied_reads.add(key)
                elif key in supplied_reads:
                    continue
                if not model.is_accepted(dependency):
                    yield dependency


class _Driver:
    def __init__(self, schedule_graph: ScheduleGraph, own_load: Task, workflow: Task) -> None:
        self._model, self._own_load = schedule_graph.model, own_load
        self._reads: list[tuple[str, Read, _DriverAccess]] = []
        self._producers: dict[str, list[_DriverAccess]] = defaultdict(list)  # by table
        self._add_own_statements()
        for child in workflow.children:
            if child is not own_load and (graph := workflow.step_graph):
                is_conditional = bool(graph.branch_conditions[child.step_index])
                for load in _iter_loads(child):
                    self._add_load(_DriverAccess(load, graph.steps[child.step_index].line, is_conditional))
        self._read_tables = {table for table, _, _ in self._reads}

    def iter_dependencies(self) -> Iterator[Dependency]:
        for table, read, consumer in self._reads:
            is_logging = not self._model.log_tables.isdisjoint((table, read.write.target))
            if is_logging or table in consumer.load.access_set.effects:
                continue
            producers = self._producers.get(table, [])
            if consumer.line and any(item.line == consumer.line for item in producers):
                continue  # the statement is that of the routine which this line calls
            earlier = [item for item in producers if _is_before(item, consumer)]
            for producer in earlier or producers:
                if self._own_load in (consumer.load, producer.load):
                    status = (
                        DependencyStatus.SATISFIED
                        if earlier
                        else self._classify_read(table, read, consumer, producer)
                    )
                    if status:
                        yield Dependency(consumer.load, producer.load, table, read, False, status)

    def _classify_read(
        self, table: str, read: Read, consumer: _DriverAccess, producer: _DriverAccess
    ) -> DependencyStatus | None:
        """Classify a read that no producer precedes. Return None if it needs none."""
        if read.write.operation == "delete" or reads_previous_state(
            self._model.job_graph, consumer.load.job.name, table, read
        ):
            return None
        is_own = consumer.load is self._own_load
        outputs = {read.write.target} if is_own else consumer.load.access_set.effects.keys()
        may_be_loop = not self._read_tables.isdisjoint(outputs - self._model.log_tables)
        if may_be_loop or consumer.is_conditional or producer.is_conditional:
            return DependencyStatus.UNKNOWN
        return DependencyStatus.LATE if _is_before(consumer, producer) else DependencyStatus.UNKNOWN

    def _add_own_statements(self) -> None:
        load, own_interfaces = self._own_load, {write.interface for write in self._own_load.job.writes}
        for write in load.access_set.all_writes:  # those of functions and triggers have other files' lines
            access = _DriverAccess(load, write.line if write.interface in own_interfaces else None)
            if write.operation != "delete" and load.access_set.has_effect(ADDS, write.target):
                self._producers[write.target].append(access)
            self._reads += (
                (table, Read(write, source if source != table else ""), access)
                for source in write.sources
                for table in self._model.access_sets.get_base_tables(source)
            )

    def _add_load(self, access: _DriverAccess) -> None:
        access_set = access.load.access_set
        self._reads += ((table, read, access) for table, read in access_set.reads.items())
        for table in access_set.get_tables(ADDS):
            self._producers[table].append(access)


def _is_before(first: _DriverAccess, second: _DriverAccess) -> bool:
    return first.line is not None and second.line is not None and first.line < second.line


def _iter_loads(task: Task) -> Iterator[Task]:
    if not task.step_graph:
        yield task
    for child in task.children:
        yield from _iter_loads(child)
