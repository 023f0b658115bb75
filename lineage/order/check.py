"""Detect loads that run before, or concurrently with, a load that they depend on."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from functools import cache
from itertools import islice
from typing import NamedTuple

from lineage.order.access_sets import EMPTY, Read
from lineage.order.dependencies import Dependency, DependencyStatus
from lineage.order.driver_statements import find_driver_dependencies
from lineage.order.job_graph import JobNode
from lineage.order.schedule import OWN_CODE_INDEX, StepRelation, Task, find_sibling_ancestors
from lineage.order.schedule_graph import ScheduleGraph
from lineage.order.table_roles import reads_previous_state
from lineage.order.times import HOUR, RECENT_RUN_COUNT, RunTimes, TimeSpan

MAX_DATA_AGE_SECONDS = 12 * HOUR  # a table loaded within this interval is up to date
MAX_PRODUCER_DELAY_SECONDS = 6 * HOUR  # a producer starting within this delay is in the consumer's batch

_WAIT_STEP_KINDS = ("event wait", "event")
_SIGNAL_STEP_KINDS = ("event raise", "command")

_MESSAGES_BY_STATUS = {
    DependencyStatus.LATE: ("runs before", "{consumer} comes before {producer}"),
    DependencyStatus.CONCURRENT: ("runs in parallel", "no link orders {consumer} and {producer}"),
    DependencyStatus.CONFLICT: (
        "shares its table",
        "no link orders {consumer} and {producer}, which empties the table",
    ),
}


class Violation(NamedTuple):
    dependency: Dependency
    kind: str
    workflow: JobNode | None
    evidence: str


class UncheckedCause(Enum):
    NO_WORKFLOW = auto()  # and no recorded times
    EVENT = auto()  # and no recorded times
    NO_CERTAIN_ORDER = auto()
    CALENDAR = auto()
    TIME_ZONE = auto()


class ScheduleCheck(NamedTuple):
    violations: list[Violation]
    unchecked: list[tuple[Dependency, UncheckedCause]]  # no link, line or log gives their order
    dependencies: list[Dependency]  # every dependency in scope, including `unchecked`


def check_schedule(schedule_graph: ScheduleGraph, loads: set[Task]) -> ScheduleCheck:
    violations: list[Violation] = []
    unchecked: list[tuple[Dependency, UncheckedCause]] = []
    driver_graph = schedule_graph.model.build_schedule_graph(_find_called_drivers(loads))
    dependencies = [
        dependency
        for dependency in (
            *schedule_graph.dependencies,
            *_find_load_order_dependencies(schedule_graph),
            *find_driver_dependencies(schedule_graph),
        )
        if dependency.consumer in loads
    ]
    dependencies += [
        dependency
        for dependency in (*driver_graph.dependencies, *find_driver_dependencies(driver_graph))
        if dependency.status is not DependencyStatus.CROSS_WORKFLOW
    ]
    history_checker = _RunHistoryChecker(schedule_graph)
    for dependency in dependencies:
        if dependency.status is DependencyStatus.CROSS_WORKFLOW or _may_be_ordered_by_event(dependency):
            if not history_checker.has_times(dependency):
                is_event = dependency.status is DependencyStatus.CONCURRENT
                unchecked.append(
                    (dependency, UncheckedCause.EVENT if is_event else UncheckedCause.NO_WORKFLOW)
                )
            elif found := list(history_checker.find_violations(dependency)):
                violations += found
            elif cause := history_checker.find_unchecked_cause(dependency):
                unchecked.append((dependency, cause))
        elif dependency.status is DependencyStatus.UNKNOWN:
            unchecked.append((dependency, UncheckedCause.NO_CERTAIN_ORDER))
        elif dependency.status in _MESSAGES_BY_STATUS:
            violations.append(_build_workflow_violation(dependency))
    violations += (
        overwrite
        for overwrite in history_checker.find_overwrites(dependencies)
        if not schedule_graph.model.is_accepted(overwrite.dependency)
    )
    violations_by_key = {_get_violation_key(violation): violation for violation in reversed(violations)}
    return ScheduleCheck(
        [violations_by_key[key] for key in sorted(violations_by_key)], unchecked, dependencies
    )


def _may_be_ordered_by_event(dependency: Dependency) -> bool:
    """Whether the consumer waits for an event or a flag file that a step after the producer may supply."""
    if dependency.status is not DependencyStatus.CONCURRENT:
        return False
    consumer, producer = dependency.consumer, dependency.producer
    return _has_related_step(consumer, producer, StepRelation.BEFORE, _WAIT_STEP_KINDS) and _has_related_step(
        producer, consumer, StepRelation.AFTER, _SIGNAL_STEP_KINDS
    )


def _has_related_step(load: Task, other_load: Task, relation: StepRelation, kinds: tuple[str, ...]) -> bool:
    """Whether a step of one of `kinds` has `relation` to `load`, and runs beside `other_load`."""
    branch, other_branch = find_sibling_ancestors(load, other_load)
    return any(
        step.kind in kinds
        and step.enabled
        and graph.get_relation(index, task.step_index) is relation
        and (
            task is not branch
            or graph.get_relation(index, other_branch.step_index) is StepRelation.CONCURRENT
        )
        for task in load.iter_ancestry()
        if task.depth >= branch.depth and task.parent and (graph := task.parent.step_graph)
        for index, step in enumerate(graph.steps)
    )


def _get_violation_key(violation: Violation) -> tuple[str, ...]:
    dependency, workflow = violation.dependency, violation.workflow
    return (
        dependency.consumer.job.id,
        dependency.producer.job.id,
        dependency.table,
        workflow.id if workflow else "",
    )


def _find_called_drivers(loads: set[Task]) -> list[JobNode]:
    """Return the drivers that `loads` call.

    Each is part of its caller and has its own step order to check.
    """
    drivers = {driver for load in loads for driver in load.access_set.drivers}
    return sorted(drivers, key=lambda job: job.id)


def _find_load_order_dependencies(schedule_graph: ScheduleGraph) -> Iterator[Dependency]:
    """Yield the dependencies of session targets on tables that only a later load group writes."""
    model = schedule_graph.model
    supplied_reads = {
        (dependency.consumer, dependency.table)
        for dependency in (*schedule_graph.dependencies, *schedule_graph.accepted)
    }
    for task in schedule_graph.loads:
        if task.job.kind != "session":
            continue
        for table, read, status in _find_early_reads(task.job):
            dependency = Dependency(task, task, table, read, False, status)
            is_intentional = (task, table) in supplied_reads or reads_previous_state(
                model.job_graph, "", table, read
            )
            if not is_intentional and not model.is_accepted(dependency):
                yield dependency


def _find_early_reads(session: JobNode) -> Iterator[tuple[str, Read, DependencyStatus]]:
    """Equal stages are of one load group, or of a repository, which gives no target load order."""
    data_writes = [write for write in session.writes if write.operation in ("insert", "replace", "merge")]
    first_write_by_table = {
        write.target: write for write in sorted(data_writes, key=lambda write: -write.stage)
    }
    for write in data_writes:
        for table in write.sources:
            producer = first_write_by_table.get(table)
            is_later = (
                producer
                and producer.stage >= write.stage
                and producer.operation == "replace"
                and table != write.target
            )
            if producer and is_later and first_write_by_table.keys().isdisjoint(producer.sources):
                status = DependencyStatus.LATE if producer.stage > write.stage else DependencyStatus.UNKNOWN
                yield table, Read(write, ""), status


def _build_workflow_violation(dependency: Dependency) -> Violation:
    kind, evidence = _MESSAGES_BY_STATUS[dependency.status]
    if dependency.consumer is dependency.producer:
        target = dependency.read.write.target
        return Violation(
            dependency, kind, dependency.consumer.root.job, f"Its target load order puts {target} first."
        )
    consumer, producer = find_sibling_ancestors(dependency.consumer, dependency.producer)
    workflow = (consumer.parent or consumer).job
    text = evidence.format(consumer=_get_step_name(consumer), producer=_get_step_name(producer))
    return Violation(dependency, kind, workflow, f"In {workflow.name}, {text}.")


def _get_step_name(task: Task) -> str:
    if task.step_index == OWN_CODE_INDEX:
        return "its own statement"
    return (
        task.parent.step_graph.steps[task.step_index].name
        if task.parent and task.parent.step_graph
        else task.job.name
    )


class _RunHistoryChecker:
    """Checks dependencies between loads of different workflows against recorded run times."""

    def __init__(self, schedule_graph: ScheduleGraph) -> None:
        self._model = schedule_graph.model
        self._times: RunTimes = schedule_graph.model.times
        self._loads = schedule_graph.loads
        self._job_root_pairs = {(load.job, load.root) for load in schedule_graph.loads}
        self._find_logged_ancestor = cache(self._times.find_logged_ancestor)

    def has_times(self, dependency: Dependency) -> bool:
        """The log of a workflow that runs both loads does not order them."""
        consumer, producer = map(self._find_logged_ancestor, (dependency.consumer, dependency.producer))
        is_shared_log = consumer is producer and dependency.consumer.root is dependency.producer.root
        return not is_shared_log and all(self._times.get_runs(job)[0] for job in (consumer, producer))

    def find_unchecked_cause(self, dependency: Dependency) -> UncheckedCause | None:
        """Return why the logs, which show no violation, do not prove the order either."""
        if not self._shares_time_zone(dependency):
            return UncheckedCause.TIME_ZONE
        consumer, producer = map(self._find_logged_ancestor, (dependency.consumer, dependency.producer))
        starts, producer_ends = self._times.get_runs(consumer)[0], self._times.get_runs(producer)[1]
        if consumer is producer or any(
            _follows_run(start, producer_ends) for start in starts[-RECENT_RUN_COUNT:]
        ):
            return None
        return UncheckedCause.CALENDAR

    def _shares_time_zone(self, dependency: Dependency) -> bool:
        """A repository has one clock, but Oracle's scheduler logs each job in a zone of its own."""
        first, second = dependency.consumer.root.job, dependency.producer.root.job
        return (
            self._model.rules.same_time_zone
            or first is second
            or ((first.tool, first.source) == (second.tool, second.source) and not first.is_database_code)
        )

    def find_violations(self, dependency: Dependency) -> Iterator[Violation]:
        consumer, producer = (
            self._find_logged_ancestor(dependency.consumer),
            self._find_logged_ancestor(dependency.producer),
        )
        starts, ends = self._times.get_runs(consumer)
        producer_runs = self._times.get_runs(producer)
        recent_indexes = range(max(len(starts) - RECENT_RUN_COUNT, 0), len(starts))
        early_runs = [
            (run, producer_run)
            for run in recent_indexes
            if (producer_run := _find_missed_run(starts[run], *producer_runs))
        ]
        if not early_runs or consumer is producer:
            return
        run, producer_run = TimeSpan(starts[early_runs[-1][0]], ends[early_runs[-1][0]]), early_runs[-1][1]
        is_before = run.end <= producer_run.start
        job_graph = self._model.job_graph
        if is_before and reads_previous_state(
            job_graph, dependency.consumer.job.name, dependency.table, dependency.read
        ):
            return
        evidence = (
            f"{consumer.name} ran {_format_span(run)}, and {producer.name} {_format_span(producer_run)}. "
            f"It was too early in {len(early_runs)} of its last {len(recent_indexes)} recorded runs."
        )
        if not self._shares_time_zone(dependency):
            evidence += " Their logs are taken to share a time zone."
        workflow = dependency.consumer.root.job if dependency.consumer.parent else None
        yield Violation(dependency, "ran before" if is_before else "ran in parallel", workflow, evidence)

    def find_overwrites(self, dependencies: list[Dependency]) -> Iterator[Violation]:
        """Yield cases where another workflow truncated a table between producer start and consumer end."""
        times, truncating_loads = self._times, defaultdict(list)
        for load in self._loads:
            if self._find_logged_ancestor(load) is load.job:
                for table in load.access_set.get_tables(EMPTY):
                    truncating_loads[table].append(load)
        truncations = {
            table: sorted((start, load.number) for load in loads for start in times.get_runs(load.job)[0])
            for table, loads in truncating_loads.items()
            if len({load.job for load in loads}) > 1
        }
        for dependency in dependencies:
            if (
                dependency.status is DependencyStatus.SATISFIED
                and dependency.table in truncations
                and not dependency.is_foreign_key
            ):
                yield from islice(
                    self._find_interleaved_truncations(dependency, truncations[dependency.table]), 1
                )

    def _find_interleaved_truncations(
        self, dependency: Dependency, truncations: list[tuple[int, int]]
    ) -> Iterator[Violation]:
        consumer, producer_starts = dependency.consumer, self._times.get_runs(dependency.producer.job)[0]
        starts, ends = self._times.get_runs(consumer.job)
        for run in map(
            TimeSpan, reversed(starts[-RECENT_RUN_COUNT:]), reversed(ends[-RECENT_RUN_COUNT:]), strict=False
        ):
            index = bisect_right(producer_starts, run.start)
            if not index or run.start - producer_starts[index - 1] > MAX_DATA_AGE_SECONDS:
                continue
            start_index, end_index = (
                bisect_right(truncations, (timestamp,))
                for timestamp in (producer_starts[index - 1] + 1, run.end)
            )
            for start, load_index in truncations[start_index:end_index]:
                truncating_load = self._loads[load_index]
                if (truncating_load.job, consumer.root) not in self._job_root_pairs:
                    evidence = (
                        f"{truncating_load.job.name} began to empty it at "
                        f"{_to_datetime(start):%H:%M:%S}, after "
                        f"{dependency.producer.job.name} had begun to fill it. "
                        f"{consumer.job.name} ran {_format_span(run)}."
                    )
                    yield Violation(
                        dependency._replace(producer=truncating_load),
                        "shares its table",
                        consumer.root.job,
                        evidence,
                    )


def _follows_run(start: int, ends: list[int]) -> bool:
    """Whether one of `ends` is recent at `start`."""
    index = bisect_right(ends, start)
    return bool(index) and start - ends[index - 1] < MAX_DATA_AGE_SECONDS


def _find_missed_run(start: int, starts: list[int], ends: list[int]) -> TimeSpan | None:
    """Return the producer run that a consumer starting at `start` should have waited for, if any."""
    index = bisect_right(ends, start)
    if index == len(ends) or _follows_run(start, ends) or starts[index] - start > MAX_PRODUCER_DELAY_SECONDS:
        return None
    return TimeSpan(starts[index], ends[index])


def _format_span(span: TimeSpan) -> str:
    return f"from {_to_datetime(span.start):%Y-%m-%d %H:%M:%S} to {_to_datetime(span.end):%H:%M:%S}"


def _to_datetime(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
