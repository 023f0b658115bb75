"""Waves, loops, idle and stale loads, added to a snapshot for the questions to use."""

from collections import defaultdict
from functools import partial
from itertools import pairwise

import pandas as pd
import pyarrow as pa

from lineage.derivation import FIELD_LINK_FRAMES, TABLE_LINK_FRAMES, DerivationStep, select_frames
from lineage.graphs import find_reachable
from lineage.order.access_sets import FILLS
from lineage.order.dependencies import DependencyStatus
from lineage.order.job_graph import JobNode
from lineage.order.loops import LoadLoop, deduplicate_loops, find_loops
from lineage.order.plan import Plan, build_plan
from lineage.order.rules import Rules
from lineage.order.schedule_graph import LoadOrderModel, ScheduleGraph
from lineage.order.times import DAY, RECENT_RUN_COUNT
from lineage.precomputed.frames import assign_string_columns, build_relationship_frame
from lineage.snapshot import Snapshot, build_frame, get_column_values

_NON_LOAD_KINDS = ("function", "trigger", "view")
_OVERDUE_FACTOR = 1.25  # multiplies the longest recent interval between runs, or one day if longer
_LINK_FRAMES = (
    *TABLE_LINK_FRAMES, *FIELD_LINK_FRAMES, "Field-CONTROLS-Mapping", "Field-CONTROLS-Interface",
    "Mapping-BELONGS_TO-Interface", "Interface-BELONGS_TO-Job", "Step-BELONGS_TO-Job", "Step-RUNS-Job",
    "Run-BELONGS_TO-Job", "Job-CALLS-Job", "Finding-ABOUT-Job", "Table-REFERENCES-Table",
)  # fmt: skip
_INPUTS = dict.fromkeys(_LINK_FRAMES, "start end") | {
    "Table": "id name role role_evidence",
    "Interface": "id operation stage basis line",
    "Job": "id declared scheduled is_database_code name kind tool source start_with assumed_start_with",
    "Step": "id name kind enabled line",
    "Run": "id started ended status",
    "Finding": "id hides",
    "Step-PRECEDES-Step": "start end outcome condition",
    "Table-FIRES-Job": "start end events",
}
_OUTPUTS = {"Job": "idle stale wave"} | select_frames(
    "Loop", "Job-WAITS_FOR-Job", "Job-LOADS-Table", "Job-NEEDS-Job", "Job-BELONGS_TO-Loop"
)


def add_load_order(snapshot: Snapshot, rules: Rules, previous: Snapshot | None) -> Snapshot:
    return DerivationStep(partial(_derive_frames, rules), _INPUTS, _OUTPUTS)(snapshot, previous)


def _derive_frames(rules: Rules, snapshot: Snapshot) -> Snapshot:
    schedule_graph = LoadOrderModel(snapshot, rules).build_schedule_graph()
    plan = build_plan(schedule_graph)
    return (
        _build_job_frame(snapshot["Job"], schedule_graph, plan)
        | _build_link_frames(schedule_graph, plan)
        | _build_loop_frames(deduplicate_loops(find_loops(schedule_graph.dependencies)))
    )


def _build_job_frame(jobs: pd.DataFrame, schedule_graph: ScheduleGraph, plan: Plan) -> Snapshot:
    ids = get_column_values(jobs, "id")
    waves = {plan_task.job.id: plan_task.wave for plan_task in reversed(plan.tasks)}
    idle, stale = _find_idle_jobs(schedule_graph), _find_stale_jobs(schedule_graph)
    jobs = assign_string_columns(
        jobs, idle=[idle.get(job) for job in ids], stale=[stale.get(job) for job in ids]
    )
    wave_numbers = pa.array([waves.get(job) for job in ids], pa.int64())
    return {"Job": jobs.assign(wave=pd.arrays.ArrowExtensionArray(wave_numbers))}


def _build_link_frames(schedule_graph: ScheduleGraph, plan: Plan) -> Snapshot:
    times = schedule_graph.model.times
    wait_edges = {
        (plan_task.job.id, other.job.id) for plan_task in plan.tasks for other in plan_task.waits_for
    }
    loads = {
        (times.find_logged_ancestor(load).id, table)
        for load in schedule_graph.loads
        for table in load.access_set.get_tables(FILLS)
    }
    return build_relationship_frame("Job-WAITS_FOR-Job", wait_edges) | build_relationship_frame(
        "Job-LOADS-Table", loads
    )


def _build_loop_frames(loops: list[LoadLoop]) -> Snapshot:
    nodes: dict[str, dict[str, object]] = {}
    members, tables, cut = set(), defaultdict(set), set()
    for loop in loops:
        first_job = min((dependency.consumer.job for dependency in loop.dependencies), key=lambda job: job.id)
        loop_id = f"loop of {first_job.id}"
        nodes[loop_id] = {"id": loop_id, "name": f"Loop of {first_job.name}", "settled": loop.is_settled}
        members |= {(job, loop_id) for job in loop.jobs}
        for dependency in loop.dependencies:
            tables[dependency.consumer.job.id, dependency.producer.job.id].add(dependency.table)
        cut |= loop.cut_pairs
    links = [
        {
            "start": consumer_id,
            "end": producer_id,
            "tables": "\n".join(sorted(names)),
            "cut": (consumer_id, producer_id) in cut,
        }
        for (consumer_id, producer_id), names in sorted(tables.items())
    ]
    frames = {
        "Loop": build_frame("Loop", list(nodes.values())),
        "Job-NEEDS-Job": build_frame("Job-NEEDS-Job", links),
    }
    return frames | build_relationship_frame("Job-BELONGS_TO-Loop", members)


def _find_idle_jobs(schedule_graph: ScheduleGraph) -> dict[str, str]:
    """Return the reason, by job id, for each job that writes a table but is never started."""
    jobs = schedule_graph.model.job_graph.jobs.values()
    referenced_jobs = {other for job in jobs for other in (*job.calls, *(step.runs for step in job.steps))}
    # An unscheduled workflow is assumed to be started externally, unless it is the scenario of a single load.
    entry_jobs = [job for job in jobs if job.scheduled or (job not in referenced_jobs and _is_workflow(job))]
    entry_jobs += [job for job in jobs if job.kind in _NON_LOAD_KINDS]
    active_jobs = _find_reachable_jobs(entry_jobs)
    disabled_jobs = _find_reachable_jobs(
        [step.runs for job in active_jobs for step in job.steps if step.runs]
    )
    scenario_jobs = _find_reachable_jobs([job for job in jobs if job.kind == "scenario"])

    def get_reason(job: JobNode) -> str:
        if job in disabled_jobs:
            return "its step is switched off"
        if job in scenario_jobs:
            return "nothing starts its scenario"
        return "nothing runs the job that starts it" if job in referenced_jobs else "nothing starts it"

    return {job.id: get_reason(job) for job in jobs if job.writes and job not in active_jobs}


def _is_workflow(job: JobNode) -> bool:
    if job.kind == "scenario" and len(job.steps) == 1:
        return bool(job.steps[0].runs and job.steps[0].runs.steps)
    return bool(job.steps) and job.kind not in ("scheduler job", "chain", "program", "worklet")


def _find_reachable_jobs(jobs: list[JobNode]) -> set[JobNode]:
    def get_started_jobs(job: JobNode) -> set[JobNode]:
        disabled_jobs = {step.runs for step in job.steps if not step.enabled}
        enabled_jobs = {step.runs for step in job.steps if step.runs and step.enabled}
        return enabled_jobs | (set(job.calls) - disabled_jobs)

    return set(find_reachable(jobs, get_started_jobs))


def _find_stale_jobs(schedule_graph: ScheduleGraph) -> dict[str, str]:
    """Return the reason, by job id, for each job whose last successful run is out of date."""
    times, stale = schedule_graph.model.times, {}
    if not times.latest_end:
        return {}
    logged_ancestors = {load: times.find_logged_ancestor(load) for load in schedule_graph.loads}
    for dependency in sorted(
        schedule_graph.dependencies, key=lambda dependency: dependency.table, reverse=True
    ):
        consumer, producer = logged_ancestors[dependency.consumer], logged_ancestors[dependency.producer]
        starts, ends = times.get_runs(consumer)[0], times.get_runs(producer)[1]
        is_relevant = (
            dependency.status not in (DependencyStatus.INTENTIONAL, DependencyStatus.CONFLICT)
            and not dependency.is_foreign_key
        )
        if is_relevant and consumer is not producer and starts and ends and ends[-1] > starts[-1]:
            stale[consumer.id] = f"{dependency.table} has been loaded since"
    for job in set(logged_ancestors.values()):
        starts = times.get_runs(job)[0][-RECENT_RUN_COUNT - 1 :]
        intervals = [next_start - previous_start for previous_start, next_start in pairwise(starts)]
        if len(intervals) > 1 and times.latest_end - starts[-1] > max(*intervals, DAY) * _OVERDUE_FACTOR:
            stale[job.id] = "it has not succeeded for longer than is usual for it"
    return stale
