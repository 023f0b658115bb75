"""The current schedule expanded into a tree, with one task per invocation of a job.

A `StepGraph` holds the partial order of the steps of one workflow.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from operator import ne

from lineage.errors import HeadwaterError
from lineage.order.access_sets import ReadWriteSet, ReadWriteSetCache
from lineage.order.job_graph import JobGraph, JobNode, JobStep, Link
from lineage.order.rules import Rules, matches_any_pattern

MAX_TASKS = 1_000_000
MAX_DEPTH = 100
OWN_CODE_INDEX = -1  # step index of a workflow's own code, whose position is unknown
_NEVER_STARTED = ("function", "trigger", "view", "package body", "type", "type body")
_SEQUENTIAL_KINDS = ("call", "script")  # sequential code: unordered steps are alternative branches
_BOOLEAN_OPERATORS = re.compile(r"\s+(?:and|or)\s+", re.IGNORECASE)
_STATUS_TEST = re.compile(
    r"\.(prevtaskstatus|status|state|errorcode|error_code)\b|^\W*(true)?\W*$"
    r"|^\S+\s+(not\s+)?(succeeded|completed|failed|stopped)\W*$",
    re.IGNORECASE,
)
_VARIABLE_TEST = re.compile(r"(\$+[\w.]+)(<(?!>)|>)?")
_COMPARISON = re.compile(r"^(?:NOT\()?(.+?)(?:!?=|<>|([<>]))")

# the conditions that must hold, each with the step that it follows
_BranchConditions = frozenset[tuple[int, str]]


@dataclass(slots=True, eq=False)
class Task:
    job: JobNode
    parent: Task | None
    step_index: int  # in the parent's step graph
    depth: int
    access_set: ReadWriteSet  # empty for a workflow
    step_graph: StepGraph | None = None  # only a workflow has one
    children: list[Task] = field(default_factory=list)
    number: int = -1  # index among the loads, in a valid current execution order
    root: Task = field(init=False)

    def __post_init__(self) -> None:
        self.root = self.parent.root if self.parent else self

    def iter_ancestry(self) -> Iterator[Task]:
        """Yield this task, then its ancestors."""
        task: Task | None = self
        while task:
            yield task
            task = task.parent

    @property
    def is_unscheduled(self) -> bool:
        """No workflow or timer runs it."""
        return not self.root.job.scheduled and all(
            task.job.kind == "scenario" and len(task.job.steps) == 1
            for task in self.iter_ancestry()
            if task.step_graph
        )

    def iter_equivalent_jobs(self) -> Iterator[JobNode]:
        """Yield this task's job, then the wrappers that run nothing else, such as its scenario."""
        for task in self.iter_ancestry():
            yield task.job
            if not task.parent or len(task.parent.children) > 1 or len(task.parent.job.steps) > 1:
                return


def find_sibling_ancestors(first: Task, second: Task) -> tuple[Task, Task]:
    """Return the ancestors of `first` and `second` that are siblings. Both must have the same root."""
    while first.parent is not second.parent:
        if first.depth < second.depth:
            second = second.parent or second
        else:
            first = first.parent or first
    return first, second


def get_relation(first: Task, second: Task) -> StepRelation:
    first, second = find_sibling_ancestors(first, second)
    if OWN_CODE_INDEX in (first.step_index, second.step_index) or not (
        first.parent and first.parent.step_graph
    ):
        return StepRelation.UNRELATED
    return first.parent.step_graph.get_relation(first.step_index, second.step_index)


class Schedule:
    """The task tree, excluding disabled steps and steps that run only after a failure."""

    def __init__(self, access_sets: ReadWriteSetCache, rules: Rules, roots: Iterable[JobNode]) -> None:
        self.loads: list[Task] = []
        self._access_sets, self._rules = access_sets, rules
        self._step_graphs: dict[JobNode, StepGraph] = {}
        self._remaining_tasks = MAX_TASKS
        self.roots = [task for job in roots if (task := self._expand_job(job, None, OWN_CODE_INDEX))]

    def _expand_job(self, job: JobNode, parent: Task | None, step_index: int) -> Task | None:
        if matches_any_pattern(self._rules.skip, job.id, job.name) or (
            parent and any(ancestor.job is job for ancestor in parent.iter_ancestry())
        ):
            return None
        self._remaining_tasks -= 1
        depth, access_set = parent.depth + 1 if parent else 0, self._access_sets.get_for_job(job)
        if self._remaining_tasks < 0 or depth > MAX_DEPTH:
            raise HeadwaterError(
                f"At {job.id}, workflows nest over {MAX_DEPTH} deep or unfold into over {MAX_TASKS:,} tasks."
            )
        callee = _get_wrapped_routine(job)
        if not callee and not any(step.runs for step in job.steps):
            is_load = access_set.effects or (access_set.has_unknown_tables and (parent or job.scheduled))
            return self._register_load(Task(job, parent, step_index, depth, access_set)) if is_load else None
        task = Task(job, parent, step_index, depth, ReadWriteSet(), self._get_step_graph(job))
        child_jobs = [(callee, OWN_CODE_INDEX)] if callee else _get_executed_steps(self._get_step_graph(job))
        if access_set.effects and not callee:
            task.children.append(self._register_load(Task(job, task, OWN_CODE_INDEX, depth + 1, access_set)))
        task.children += filter(
            None, (self._expand_job(child_job, task, index) for child_job, index in child_jobs)
        )
        return task if task.children else None

    def _register_load(self, task: Task) -> Task:
        task.number = len(self.loads)
        self.loads.append(task)
        return task

    def _get_step_graph(self, job: JobNode) -> StepGraph:
        if job not in self._step_graphs:
            self._step_graphs[job] = StepGraph(job)
        return self._step_graphs[job]


def find_root_jobs(job_graph: JobGraph) -> list[JobNode]:
    """Return the scheduled jobs and those that no other job starts, excluding redundant scenarios."""
    jobs = [job for job in job_graph.jobs.values() if job.kind not in _NEVER_STARTED]
    jobs = [job for job in jobs if job.scheduled or job.kind != "scheduler job"]
    active_jobs = [job for job in job_graph.jobs.values() if job.scheduled or not _is_scenario(job)]
    started_jobs = {started_job for job in job_graph.jobs.values() for started_job in _get_started_jobs(job)}
    active_jobs += [job for job in started_jobs if _is_scenario(job)]
    covered_jobs = {started_job for job in active_jobs for started_job in _get_started_jobs(job)}
    roots = [job for job in jobs if job.scheduled or (job not in started_jobs and not _is_scenario(job))]
    for job in reversed(jobs):  # ids end in versions, so the newest comes first
        if (
            _is_scenario(job)
            and not job.scheduled
            and job not in started_jobs
            and job.steps[0].runs not in covered_jobs
        ):
            roots.append(job)
            covered_jobs.update(_get_started_jobs(job))
    return sorted(roots, key=lambda job: job.id)


def _is_scenario(job: JobNode) -> bool:
    return job.kind == "scenario" and len(job.steps) == 1 and job.steps[0].runs is not None


def _get_started_jobs(job: JobNode) -> list[JobNode]:
    return [
        started_job
        for started_job in (*job.calls, *(step.runs for step in job.steps))
        if started_job and started_job is not job
    ]


def _get_wrapped_routine(job: JobNode) -> JobNode | None:
    """Return the routine that `job` calls if it does nothing else, as a scheduler job does."""
    calls = [callee for callee in job.calls if callee.kind != "function"]
    is_wrapper = len(calls) == 1 and not job.writes and not any(step.runs for step in job.steps)
    return calls[0] if is_wrapper and calls[0] is not job else None


def _get_executed_steps(step_graph: StepGraph) -> list[tuple[JobNode, int]]:
    steps = enumerate(step_graph.steps)
    return [
        (step.runs, index)
        for index, step in steps
        if step.runs and step.enabled and step_graph.is_on_success_path[index]
    ]


class StepRelation(Enum):
    BEFORE = "before"
    AFTER = "after"
    CONCURRENT = "beside"  # they may run at the same time
    UNRELATED = "apart"  # only one of them runs, or their order is not known


class StepGraph:
    """Steps are indexed in a valid execution order, with each branch contiguous."""

    def __init__(self, job: JobNode) -> None:
        self.job = job
        self.steps = _sort_steps(job.steps)
        self.repeats = False  # True if there is a back edge other than a retry
        self.incoming_links: list[list[tuple[int, Link]]] = [[] for _ in self.steps]
        index_by_step = {step: index for index, step in enumerate(self.steps)}
        back_edge_sources = []
        for index, step in enumerate(self.steps):
            for link in step.links:
                if index_by_step[link.to] > index:
                    self.incoming_links[index_by_step[link.to]].append((index, link))
                elif link.outcome != "failure":
                    back_edge_sources.append(index)
        self.is_on_success_path: list[bool] = []  # reachable without a failure link
        self.branch_conditions: list[_BranchConditions] = []
        self._predecessor_masks: list[int] = []  # per step, a bitmask of its transitive predecessors
        for links in self.incoming_links:
            self._add_step(links)
        self.repeats = any(self.is_on_success_path[index] for index in back_edge_sources)

    def get_relation(self, first_index: int, second_index: int) -> StepRelation:
        if first_index < second_index and self._predecessor_masks[second_index] >> first_index & 1:
            return StepRelation.BEFORE
        if second_index < first_index and self._predecessor_masks[first_index] >> second_index & 1:
            return StepRelation.AFTER
        conditions = dict(self.branch_conditions[first_index])
        follows_every_link = self.job.tool == "informatica" or self.job.kind == "chain"
        are_alternatives = are_exclusive if follows_every_link else ne
        if any(
            are_alternatives(conditions.get(step, condition), condition)
            for step, condition in self.branch_conditions[second_index]
        ):
            return StepRelation.UNRELATED
        return (
            StepRelation.UNRELATED
            if self.steps[first_index].kind in _SEQUENTIAL_KINDS
            else StepRelation.CONCURRENT
        )

    def _add_step(self, links: list[tuple[int, Link]]) -> None:
        predecessor_mask, path_conditions = 0, []
        for index, link in links:
            predecessor_mask |= self._predecessor_masks[index] | 1 << index
            if self.is_on_success_path[index] and link.outcome != "failure":
                branch_condition = _get_branch_condition(link.condition)
                path_conditions.append(
                    self.branch_conditions[index] | {(index, branch_condition)}
                    if branch_condition
                    else self.branch_conditions[index]
                )
        self._predecessor_masks.append(predecessor_mask)
        self.is_on_success_path.append(bool(path_conditions) or not links)
        self.branch_conditions.append(
            frozenset.intersection(*path_conditions) if path_conditions else frozenset()
        )


@cache
def are_exclusive(first: str, second: str) -> bool:
    """Whether two normalized conditions of one step's links exclude each other.

    A decision's branches always do. PowerCenter and a chain follow every link that is true, so there they
    must test one variable or expression, other than by two lower or two upper limits.
    """
    if first == second:
        return False
    first_tests, second_tests = (
        _VARIABLE_TEST.findall(text) or _COMPARISON.findall(text) for text in (first, second)
    )
    is_negated = ("NOT" in first) != ("NOT" in second)
    return any(
        name == other_name and (is_negated or not limit or limit != other_limit)
        for name, limit in first_tests
        for other_name, other_limit in second_tests
    )


@cache
def _get_branch_condition(condition: str) -> str:
    """Return `condition` normalized and without its step status tests."""
    tests = (test for test in _BOOLEAN_OPERATORS.split(condition) if not _STATUS_TEST.search(test))
    return "".join("".join(tests).upper().split())


def _sort_steps(steps: list[JobStep]) -> list[JobStep]:
    """Return `steps` in reverse postorder of a depth-first search from the entry steps."""
    linked_steps = {link.to for step in steps for link in step.links}
    entry_steps = [step for step in reversed(steps) if step.enabled and step not in linked_steps]
    postorder: list[JobStep] = []
    seen: set[JobStep] = set()
    for start_step in (*entry_steps, *steps):
        stack: list[tuple[JobStep, Iterator[Link]]] = (
            [] if start_step in seen else [(start_step, reversed(start_step.links))]
        )
        seen.add(start_step)
        while stack:
            link = next((link for link in stack[-1][1] if link.to not in seen), None)
            if link:
                seen.add(link.to)
                stack.append((link.to, reversed(link.to.links)))
            else:
                postorder.append(stack.pop()[0])
    return postorder[::-1]
