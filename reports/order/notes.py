"""The notes shown with the rows of loops, problems and plans."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from lineage.formatting import MAX_NAMES, format_count, format_names
from lineage.order.check import ScheduleCheck, UncheckedCause
from lineage.order.dependencies import Dependency, DependencyStatus
from lineage.order.duration import DurationEstimate
from lineage.order.loops import LoadLoop
from lineage.order.plan import Plan
from lineage.order.schedule import Task
from lineage.order.schedule_graph import ScheduleGraph, matches_accepted_rule
from reports.order.formatting import format_duration

_SHORT_LIST_LENGTH = 3  # names in a note whose subject the rows or another command list in full
_MAX_PATH_LENGTH = 12
_UNCHECKED_CAUSES = {
    UncheckedCause.NO_WORKFLOW: "that share no workflow, and have no recorded times",
    UncheckedCause.EVENT: "that only an event or a flag file can order, with no recorded times ({})",
    UncheckedCause.NO_CERTAIN_ORDER: "whose statements or targets have no certain order ({})",
    UncheckedCause.CALENDAR: "whose recent runs were never in one batch, so that their calendars decide ({})",
    UncheckedCause.TIME_ZONE: "whose logs may be in different time zones (see `same_time_zone`; {})",
}


def iter_loop_notes(loops: list[LoadLoop]) -> Iterator[str]:
    if not loops:
        yield "There are no loops."
    numbers = defaultdict(list)  # loop numbers, grouped by identical note
    for number, loop in enumerate(loops, 1):
        cuts = format_count(len(loop.cut_pairs), "link") + ("" if loop.is_minimum else " (fewer may do)")
        numbers[format_count(len(loop.jobs), "job"), cuts, loop.is_settled].append(str(number))
    for (jobs, cuts, is_settled), loop_numbers in numbers.items():
        subject = (
            f"Loop {loop_numbers[0]} has"
            if len(loop_numbers) == 1
            else f"Each of loops {format_names(loop_numbers)} has"
        )
        settled = " Its workflow runs it in a valid order." if is_settled else ""
        yield f"{subject} {jobs}; cutting {cuts} opens it.{settled}"


def iter_problem_notes(
    dependencies: ScheduleGraph, loads: set[Task], check_result: ScheduleCheck
) -> Iterator[str]:
    all_pairs = {
        (dependency.consumer.job, dependency.producer.job) for dependency in check_result.dependencies
    }
    unchecked_pairs = {
        (dependency.consumer.job, dependency.producer.job) for dependency, _ in check_result.unchecked
    }
    checked_count = len(all_pairs - unchecked_pairs)
    coverage = (
        f"Checked {checked_count:,} of {format_count(len(all_pairs), 'pair')} of dependent jobs, "
        f"among {format_count(len({load.job for load in loads}), 'load')}."
    )
    if check_result.violations:
        yield f"{coverage} Found {format_count(len(check_result.violations), 'problem')}."
    elif unchecked_pairs:
        yield coverage + (" The checked pairs are in order." if checked_count else "")
    else:
        yield coverage + (" No problems." if checked_count else "")
    causes = {
        (problem.dependency.consumer.job, problem.dependency.producer.job)
        for problem in check_result.violations
    }
    if len(causes) < len(check_result.violations):
        yield f"They come from {format_count(len(causes), 'pair')} of jobs."
    for cause, text in _UNCHECKED_CAUSES.items():
        unchecked = (item for item, item_cause in check_result.unchecked if item_cause is cause)
        if pairs := {(item.consumer.job, item.producer.job): None for item in unchecked}:
            names = format_names((f"{a.label} needs {b.label}" for a, b in pairs), _SHORT_LIST_LENGTH)
            yield f"Not checked: {format_count(len(pairs), 'pair')} of dependent jobs {text.format(names)}."
    if any(
        dependency.status is DependencyStatus.INTENTIONAL and dependency.consumer in loads
        for dependency in dependencies.dependencies
    ):
        yield "Jobs that run before their dependencies to close a loop are shown by `headwater order loops`."
    if accepted := {
        (dependency.consumer.job, dependency.producer.job)
        for dependency in dependencies.accepted
        if dependency.consumer in loads
    }:
        yield f"The configuration accepts {format_count(len(accepted), 'pair')} of jobs in any order."
    if len(loads) < len(dependencies.model.schedule.loads):
        return  # a case may fit a load that is out of scope
    for case in dependencies.model.rules.accepted:
        if not any(matches_accepted_rule(case, dependency) for dependency in dependencies.accepted):
            description = f"job = {case.job!r}, needs = {case.needs!r}, table = {case.table!r}"
            yield f"No dependency matches the accepted case {description}."


def iter_scope_notes(dependencies: ScheduleGraph, loads: set[Task]) -> Iterator[str]:
    if not loads:
        yield "No load was found."
    if logs := dependencies.model.log_tables.intersection(
        table for load in loads for table in load.access_set.effects
    ):
        yield f"Classified as log or control tables, which no job depends on: {format_names(sorted(logs))}."
    if incomplete_jobs := sorted({load.job.label for load in loads if load.access_set.has_unknown_tables}):
        yield (
            "Findings may hide what these read or write (`headwater ask findings`): "
            f"{format_names(incomplete_jobs, _SHORT_LIST_LENGTH)}."
        )


def iter_duration_notes(plan: Plan, duration: DurationEstimate) -> Iterator[str]:
    if not plan.tasks:
        return
    yield (
        f"{format_count(len(plan.tasks), 'job')} in "
        f"{format_count(len({unit.wave for unit in plan.tasks}), 'wave')}."
    )
    names = [unit.job.label for unit in duration.critical_path]
    if len(names) > _MAX_PATH_LENGTH:
        names[_SHORT_LIST_LENGTH:-_SHORT_LIST_LENGTH] = [f"({len(names) - 2 * _SHORT_LIST_LENGTH} more)"]
    yield f"Critical path: {' > '.join(names)}."
    if not duration.measured:
        yield (
            "No durations are recorded. Counting the loads that run one after another, also inside a job, "
            f"the plan has {_compare_with_schedule(duration, '{:,.0f}'.format)}"
        )
        return
    yield (
        "With no limit on parallel jobs, "
        f"the plan would take {_compare_with_schedule(duration, format_duration)}"
    )
    if unknown := [unit for unit in plan.tasks if unit not in duration.measured]:
        yield (
            f"For {format_count(len(unknown), 'job')} with no recorded duration, the others' median is used."
        )


def _compare_with_schedule(duration: DurationEstimate, format_value: Callable[[float], str]) -> str:
    planned = format_value(duration.planned_seconds)
    if duration.current_seconds is None:
        return f"{planned}. No schedule is known to compare it with."
    saved = 1 - duration.planned_seconds / duration.current_seconds if duration.current_seconds else 0
    gain = f"{abs(saved):.0%} {'shorter' if saved > 0 else 'longer'}" if round(saved, 2) else "no shorter"
    return f"{planned} against {format_value(duration.current_seconds)} today: {gain}."


def iter_plan_notes(plan: Plan) -> Iterator[str]:
    """Warnings about dependencies and jobs that `plan` omits."""
    if plan.cut:
        yield f"To open loops (`headwater order loops`), {_format_pairs(plan.cut)}."
    if plan.unmet:
        yield (
            "To keep a workflow whole, or today's order of writes, "
            f"{_format_pairs(plan.unmet, _SHORT_LIST_LENGTH)}."
        )
    if plan.overwritten:
        yield describe_truncation_conflicts(plan)
    if plan.excluded:
        # An excluded script is named for all that it runs.
        jobs = dict.fromkeys(load.job if load.is_unscheduled else load.root.job for load in plan.excluded)
        names = format_names(job.label for job in jobs)
        yield (
            f"It leaves out {format_count(len(jobs), 'job')} that nothing runs and no table is known to need "
            f"(see `whole`): {names}."
        )
    tasks = [task for unit in plan.tasks for task in unit.tasks]
    if len(timed := {task.root.job.label: None for task in tasks if task.root.job.scheduled}) > 1:
        yield (
            "Calendars are not read, so it runs these in every batch (see `skip`): "
            f"{format_names(timed, _SHORT_LIST_LENGTH)}."
        )
    if standalone := [task.job.label for task in tasks if task.is_unscheduled]:
        yield (
            f"It has {format_count(len(standalone), 'load')} that no workflow runs (see `skip`): "
            f"{format_names(standalone, _SHORT_LIST_LENGTH)}."
        )
    split_jobs = {item.job: None for task in tasks if task.parent for item in task.parent.iter_ancestry()}
    steps = [step for job in split_jobs for step in job.steps if step.enabled]
    if commands := [step.name for step in steps if step.kind == "command" and not step.runs]:
        yield (
            f"It leaves out {format_count(len(commands), 'command step')} (see `whole`): "
            f"{format_names(commands)}."
        )


def describe_truncation_conflicts(plan: Plan) -> str:
    readers = format_names(
        f"{dependency.table} before {dependency.consumer.job.label} reads it"
        for dependency in plan.overwritten
    )
    return f"Another job would empty {readers}. List their workflows under `whole`."


def _format_pairs(dependencies: list[Dependency], limit: int = MAX_NAMES) -> str:
    return format_names(
        (
            f"{dependency.consumer.job.label} does not wait for {dependency.producer.job.label}"
            for dependency in dependencies
        ),
        limit,
    )
