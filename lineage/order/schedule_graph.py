"""A schedule with its dependencies: the input of the check, loop detection and planning."""

from collections.abc import Iterable
from functools import cached_property

from lineage.order.access_sets import ReadWriteSetCache
from lineage.order.dependencies import Dependency, UpdateAnalyzer, resolve_dependencies
from lineage.order.job_graph import JobGraph, JobNode
from lineage.order.rules import Accepted, Rules, matches_any_pattern
from lineage.order.schedule import Schedule, Task, find_root_jobs
from lineage.order.table_roles import find_log_tables, find_side_outputs
from lineage.order.times import RunTimes
from lineage.snapshot import Snapshot


class LoadOrderModel:
    def __init__(self, snapshot: Snapshot, rules: Rules) -> None:
        self.snapshot, self.rules = snapshot, rules
        self.job_graph = JobGraph(snapshot)
        self.updates = UpdateAnalyzer(snapshot)
        self.access_sets = ReadWriteSetCache(self.job_graph)
        self.schedule = Schedule(self.access_sets, rules, find_root_jobs(self.job_graph))
        loads = {task.job: task.access_set for task in self.schedule.loads}
        self.log_tables = find_log_tables(self.job_graph, loads.values(), rules)
        self.side_outputs = find_side_outputs(self.job_graph, loads.values(), rules)

    @cached_property
    def times(self) -> RunTimes:
        return RunTimes(self.snapshot)

    def is_accepted(self, dependency: Dependency) -> bool:
        return any(matches_accepted_rule(rule, dependency) for rule in self.rules.accepted)

    def build_schedule_graph(self, roots: Iterable[JobNode] | None = None) -> ScheduleGraph:
        """Build the graph of the workflows in `roots`, or of all workflows if it is None."""
        return ScheduleGraph(
            self, self.schedule if roots is None else Schedule(self.access_sets, self.rules, roots)
        )


class ScheduleGraph:
    def __init__(self, model: LoadOrderModel, schedule: Schedule) -> None:
        self.model, self.roots, self.loads = model, schedule.roots, schedule.loads
        self.dependencies: list[Dependency] = []
        self.accepted: list[Dependency] = []
        for dependency in resolve_dependencies(
            model.job_graph, self.loads, model.log_tables | model.side_outputs, model.updates
        ):
            (self.accepted if model.is_accepted(dependency) else self.dependencies).append(dependency)


def matches_accepted_rule(rule: Accepted, dependency: Dependency) -> bool:
    return (
        matches_any_pattern((rule.table,), dependency.table, dependency.read.via_view)
        and _matches_task_or_ancestor(rule.job, dependency.consumer)
        and _matches_task_or_ancestor(rule.needs, dependency.producer)
    )


def _matches_task_or_ancestor(pattern: str, task: Task) -> bool:
    return any(
        matches_any_pattern((pattern,), ancestor.job.id, ancestor.job.name)
        for ancestor in task.iter_ancestry()
    )
