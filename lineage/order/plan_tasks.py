"""The tasks of a plan: single loads, and workflows that cannot be split safely.

Obsolete copies, repairs, purges and installation scripts are excluded.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from lineage.order.access_sets import ADDS, DELETE, EMPTY, FILLS, ReadWriteSet
from lineage.order.job_graph import JobNode
from lineage.order.rules import matches_any_pattern
from lineage.order.schedule import OWN_CODE_INDEX, StepGraph, StepRelation, Task
from lineage.order.schedule_graph import ScheduleGraph

_ASSIGNMENT_STEP_KINDS = ("variable", "assignment")
_WAIT_STEP_KINDS = ("event wait", "event", "timer")


@dataclass(slots=True, eq=False)
class PlanTask:
    tasks: list[Task]  # its occurrences in the current schedule
    unsplit_reason: str
    loads: list[Task] = field(default_factory=list)
    waits_for: list[PlanTask] = field(default_factory=list)
    wave: int = 0

    @property
    def job(self) -> JobNode:
        return self.tasks[0].job

    @property
    def entry_job(self) -> JobNode | None:
        """The job that a command can start to run this task, such as its scenario."""
        jobs = [job for job in self.tasks[0].iter_equivalent_jobs() if job.start_with]
        return next((job for job in jobs if job.kind == "scenario"), jobs[0] if jobs else None)


def build_plan_tasks(schedule_graph: ScheduleGraph, selected_loads: set[Task]) -> list[PlanTask]:
    """A load shared by workflows is one plan task; a load that one workflow runs twice is two."""
    plan_tasks: dict[object, PlanTask] = {}
    access_sets = {load.job: load.access_set for load in selected_loads}
    truncation_counts = Counter(
        table for access_set in access_sets.values() for table in access_set.get_tables(EMPTY)
    )
    shared_tables = {table for table, count in truncation_counts.items() if count > 1}
    for root in schedule_graph.roots:
        invocation_counts: Counter[JobNode] = Counter()
        stack = [root]
        while stack:
            task = stack.pop()
            reason = _get_unsplit_reason(schedule_graph, task, task.step_graph) if task.step_graph else ""
            if task.step_graph and not reason:
                stack += reversed(task.children)
            elif not selected_loads.isdisjoint(loads := _collect_loads(task)):
                invocation_counts[task.job] += 1
                # Each workflow still fills a shared staging table for itself.
                is_staging = any(
                    table in shared_tables and load.access_set.replaces_table(table)
                    for load in loads
                    for table in load.access_set.effects
                )
                key = (
                    (task.job, invocation_counts[task.job])
                    if _writes_data_tables(schedule_graph, loads) and not is_staging
                    else task
                )
                plan_task = plan_tasks.setdefault(key, PlanTask([], reason))
                plan_task.tasks.append(task)
                plan_task.loads += loads
    return list(plan_tasks.values())


def _collect_loads(task: Task) -> list[Task]:
    return [load for child in task.children for load in _collect_loads(child)] if task.step_graph else [task]


def _writes_data_tables(schedule_graph: ScheduleGraph, loads: list[Task]) -> bool:
    """Return False if `loads` only truncate or write log tables, which each workflow must do itself."""
    return any(load.access_set.get_tables(FILLS) - schedule_graph.model.log_tables for load in loads)


def _get_unsplit_reason(schedule_graph: ScheduleGraph, task: Task, step_graph: StepGraph) -> str:
    rules, job = schedule_graph.model.rules, task.job
    if matches_any_pattern(rules.whole, job.id, job.name):
        return "the configuration says so"
    if matches_any_pattern(rules.split, job.id, job.name):
        return ""
    step_indexes = [child.step_index for child in task.children if child.step_index != OWN_CODE_INDEX]
    if any(child.job is job and _writes_data_tables(schedule_graph, [child]) for child in task.children):
        return "its own code loads tables too"
    if any(child.job is job for child in task.children):
        return "its own code keeps a log or empties a table"
    if any(
        (child.job.is_database_code or job.is_database_code)
        and not (child.job.start_with or child.step_graph)
        for child in task.children
    ):
        return "it passes arguments to a routine" if len(task.children) > 1 or job.start_with else ""
    if step_graph.repeats:
        return "it repeats steps"
    if any(step_graph.branch_conditions[step_index] for step_index in step_indexes) or any(
        step_graph.get_relation(*pair) is StepRelation.UNRELATED for pair in pairwise(step_indexes)
    ):
        return "conditions decide what it runs"
    kinds = {step.kind for step in step_graph.steps if step.enabled}
    if kinds.intersection(_ASSIGNMENT_STEP_KINDS):
        return "it sets variables"
    return "it waits for an event or a time" if kinds.intersection(_WAIT_STEP_KINDS) else ""


def find_excluded_loads(schedule_graph: ScheduleGraph) -> set[Task]:
    """Return the unscheduled loads with no recorded run that no table is known to require."""
    log_tables, setup_scripts = schedule_graph.model.log_tables, _find_setup_scripts(schedule_graph)
    unscheduled = (load for load in schedule_graph.loads if load.is_unscheduled or load.root in setup_scripts)
    idle_loads = {load for load in unscheduled if not _is_in_use(schedule_graph, load)}
    active_sets = [load.access_set for load in schedule_graph.loads if load not in idle_loads]
    loaded_tables = log_tables.union(*(access_set.get_tables(ADDS) for access_set in active_sets))
    # If the schedule inserts only constants into a table, the load that derives its rows is still required.
    derived_tables = log_tables.union(
        *(
            active_set.get_tables(ADDS)
            if active_set.has_unknown_fields
            else active_set.get_tables(ADDS) & active_set.derived_tables
            for active_set in active_sets
        )
    )

    def get_required_tables(load: Task) -> set[str]:
        written_tables = load.access_set.get_tables(FILLS)
        copied_tables = (written_tables & load.access_set.derived_tables) - derived_tables
        return (
            copied_tables if load.root in setup_scripts else copied_tables | (written_tables - loaded_tables)
        )

    required_loads = {load for load in idle_loads if get_required_tables(load)}
    reloaded_tables = {
        table
        for load in required_loads
        for table in load.access_set.get_tables(ADDS) & get_required_tables(load)
    }

    def clears_reloaded_table(access_set: ReadWriteSet) -> bool:
        return access_set.get_tables(ADDS) <= log_tables and not reloaded_tables.isdisjoint(
            access_set.get_tables(DELETE | EMPTY)
        )

    return {load for load in idle_loads - required_loads if not clears_reloaded_table(load.access_set)}


def _is_in_use(schedule_graph: ScheduleGraph, load: Task) -> bool:
    """Return whether `load` has a recorded run or its root matches the `whole` rule."""
    times, root_job = schedule_graph.model.times, load.root.job
    starts, _ = times.get_runs(times.find_logged_ancestor(load))
    return bool(starts) or matches_any_pattern(schedule_graph.model.rules.whole, root_job.id, root_job.name)


def _find_setup_scripts(schedule_graph: ScheduleGraph) -> set[Task]:
    """Return the unscheduled scripts with at most one job that copies rows: install, seed or test scripts."""
    copy_jobs_by_root: dict[Task, set[JobNode]] = defaultdict(set)
    for load in schedule_graph.loads:
        if load.access_set.derived_tables - schedule_graph.model.log_tables:
            copy_jobs_by_root[load.root].add(load.job)
    scripts = (root for root in schedule_graph.roots if root.job.kind == "script" and not root.job.scheduled)
    return {root for root in scripts if len(copy_jobs_by_root[root]) < 2}
