"""Compute the predecessors and the wave of each plan task.

All tasks are first put in a total order that preserves every dependency and the current order of conflicting
accesses. Each then waits only for the earlier tasks that it depends on or conflicts with, so the plan is
acyclic and produces the same tables as that total order.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import rustworkx as rx

from lineage.order.access_sets import ADDS, EMPTY, INSERT
from lineage.order.dependencies import Dependency, DependencyStatus
from lineage.order.graphs import Edge, find_cyclic_components
from lineage.order.loops import find_loops, select_plan_cuts
from lineage.order.plan_tasks import PlanTask, build_plan_tasks, find_excluded_loads
from lineage.order.schedule import StepRelation, Task, get_relation
from lineage.order.schedule_graph import ScheduleGraph

# How a load uses a table. Two reads, or two appends, may run at once.
_READ, _APPEND, _WRITE = range(3)
_TableAccess = tuple[Task, int]
_Loads = frozenset[Task]


class Plan(NamedTuple):
    tasks: list[PlanTask]  # in topological order
    cut: list[Dependency]  # cut loop edges, whose consumers read the previous run's rows
    unmet: list[Dependency]  # other dependencies that no order of these tasks satisfies
    overwritten: list[Dependency]  # another task would truncate the table between producer and consumer
    excluded: list[Task]  # loads omitted from the plan


def build_plan(schedule_graph: ScheduleGraph, selected: Iterable[Task] | None = None) -> Plan:
    loads = set(schedule_graph.loads if selected is None else selected)
    excluded = find_excluded_loads(schedule_graph) & loads if len(schedule_graph.roots) > 1 else set()
    plan_tasks = build_plan_tasks(schedule_graph, loads - excluded)
    # these belong to a script that is not split
    excluded.difference_update(load for plan_task in plan_tasks for load in plan_task.loads)
    plan = _Planner(schedule_graph, plan_tasks).build_plan()
    return plan._replace(excluded=sorted(excluded, key=lambda load: load.number))


class _Planner:
    def __init__(self, schedule_graph: ScheduleGraph, plan_tasks: list[PlanTask]) -> None:
        self.schedule_graph, self.log_tables = schedule_graph, schedule_graph.model.log_tables
        starts = {root: schedule_graph.model.times.get_median_start(root) for root in schedule_graph.roots}
        self.starts = {root: start for root, start in starts.items() if start is not None}
        self.tasks = sorted(
            plan_tasks, key=lambda plan_task: self.starts.get(plan_task.tasks[0].root, float("inf"))
        )
        self.task_index_by_load = {
            load: index for index, plan_task in enumerate(self.tasks) for load in plan_task.loads
        }
        self.accesses: dict[str, list[_TableAccess]] = defaultdict(list)
        for load in schedule_graph.loads:
            for table, access_mode in self._iter_accesses(load) if load in self.task_index_by_load else ():
                self.accesses[table].append((load, access_mode))

    def build_plan(self) -> Plan:
        task_indexes = self.task_index_by_load
        planned_dependencies = [
            dependency
            for dependency in self.schedule_graph.dependencies
            if dependency.consumer in task_indexes and dependency.producer in task_indexes
        ]
        cuts = {edge for loop in find_loops(planned_dependencies) for edge in select_plan_cuts(loop)}
        dependencies = [
            dependency
            for dependency in planned_dependencies
            if dependency.edge not in cuts and dependency.status is not DependencyStatus.CONFLICT
        ]
        precedence_edges = {
            (task_indexes[dependency.producer], task_indexes[dependency.consumer])
            for dependency in dependencies
        }
        precedence_edges |= self._to_task_edges(find_barrier_pairs(task_indexes))
        hard_edges, soft_edges = self._find_current_order_edges(dependencies)
        ranks = _compute_topological_ranks(len(self.tasks), precedence_edges | hard_edges, soft_edges)
        for table, accesses in self.accesses.items():
            # A reader of a log table depends only on the writes of its own workflow.
            for group in _group_by_root(accesses) if table in self.log_tables else [accesses]:
                ordered_accesses = [(task_indexes[load], access_mode) for load, access_mode in group]
                precedence_edges.update(
                    _find_conflict_pairs(sorted(ordered_accesses, key=lambda access: ranks[access[0]]))
                )
        for first, second in sorted(precedence_edges):
            if ranks[first] < ranks[second]:
                self.tasks[second].waits_for.append(self.tasks[first])
        plan_tasks = [self.tasks[index] for index in sorted(range(len(self.tasks)), key=ranks.__getitem__)]
        for plan_task in plan_tasks:
            plan_task.wave = 1 + max((predecessor.wave for predecessor in plan_task.waits_for), default=0)
        unmet_dependencies = [dependency for dependency in dependencies if self._is_unmet(dependency, ranks)]
        cut_dependencies = [dependency for dependency in planned_dependencies if dependency.edge in cuts]
        return Plan(
            plan_tasks,
            cut_dependencies,
            unmet_dependencies,
            list(self._find_overwritten(dependencies, ranks)),
            [],
        )

    def _find_overwritten(
        self, dependencies: list[Dependency], ranks: dict[int, int]
    ) -> Iterator[Dependency]:
        truncations = {
            table: sorted(
                ranks[self.task_index_by_load[load]]
                for load, _ in accesses
                if load.access_set.has_effect(EMPTY, table)
            )
            for table, accesses in self.accesses.items()
        }
        for dependency in dependencies:
            if dependency.status is DependencyStatus.SATISFIED and not dependency.is_foreign_key:
                producer, consumer = (
                    ranks[self.task_index_by_load[dependency.producer]],
                    ranks[self.task_index_by_load[dependency.consumer]],
                )
                if bisect_right(truncations[dependency.table], producer) < bisect_left(
                    truncations[dependency.table], consumer
                ):
                    yield dependency

    def _is_unmet(self, dependency: Dependency, ranks: dict[int, int]) -> bool:
        producer, consumer = (
            ranks[self.task_index_by_load[dependency.producer]],
            ranks[self.task_index_by_load[dependency.consumer]],
        )
        return producer > consumer or (
            producer == consumer and dependency.status in (DependencyStatus.LATE, DependencyStatus.CONCURRENT)
        )

    def _iter_accesses(self, load: Task) -> Iterator[tuple[str, int]]:
        access_set = load.access_set
        # A job that writes only log tables, such as one that opens a batch, keeps its relative order.
        writes_only_logs = self.log_tables.issuperset(access_set.effects)
        for table, effect in access_set.effects.items():
            is_log_entry = not writes_only_logs or (effect == INSERT and table in access_set.derived_tables)
            is_append = (table in self.log_tables and is_log_entry and not effect & EMPTY) or (
                table in self.schedule_graph.model.side_outputs and effect == INSERT
            )
            yield table, _APPEND if is_append else _WRITE
        for table in {**access_set.reads, **access_set.self_reads}:
            if table not in access_set.effects:
                yield table, _READ

    def _to_task_edges(self, pairs: Iterable[tuple[Task, Task]]) -> set[Edge]:
        return {(self.task_index_by_load[first], self.task_index_by_load[second]) for first, second in pairs}

    def _find_current_order_edges(self, dependencies: list[Dependency]) -> tuple[set[Edge], set[Edge]]:
        """Return the order of conflicting accesses as hard edges, and soft edges that a dependency may
        override.
        """
        moved_reads: dict[tuple[Task, str], int] = {}  # consumers that must follow a later producer
        for dependency in dependencies:
            if (
                dependency.status in (DependencyStatus.LATE, DependencyStatus.CONCURRENT)
                and dependency.producer.number > dependency.consumer.number
            ):
                read = dependency.consumer, dependency.table
                moved_reads[read] = max(dependency.producer.number, moved_reads.get(read, 0))
        root_ranks = self._rank_roots(dependencies)
        hard_edges: set[Edge] = set()
        soft_edges: set[Edge] = set()
        for table, accesses in self.accesses.items():
            by_root = _group_by_root(
                sorted(
                    accesses, key=lambda access: moved_reads.get((access[0], table), access[0].number - 0.5)
                )
            )
            for root_accesses in by_root:
                if len(root_accesses) > 1:
                    soft_edges |= self._to_task_edges(_find_conflict_pairs(root_accesses))
                    hard_edges |= self._to_task_edges(
                        self._find_hard_pairs(table, root_accesses, moved_reads)
                    )
            if len(by_root) > 1 and table not in self.log_tables:
                soft_edges |= self._to_task_edges(self._find_cross_workflow_pairs(table, by_root, root_ranks))
        return hard_edges, soft_edges

    def _find_hard_pairs(
        self, table: str, accesses: list[_TableAccess], moved_reads: dict[tuple[Task, str], int]
    ) -> Iterator[tuple[Task, Task]]:
        if table in self.log_tables:
            return
        is_reused = sum(load.access_set.has_effect(EMPTY, table) for load, _ in accesses) > 1
        # Two plain inserts give the same rows in either order.
        ordered_accesses = [
            (load, _APPEND if load.access_set.effects.get(table) == INSERT else access_mode)
            for load, access_mode in accesses
        ]
        for first, second in _find_conflict_pairs(ordered_accesses):
            if (
                is_reused
                or (first, table) in moved_reads
                or get_relation(first, second) is StepRelation.BEFORE
            ):
                yield first, second

    def _rank_roots(self, dependencies: list[Dependency]) -> dict[Task, int]:
        """Rank the workflows by their dependencies, then by their recorded start times."""
        roots = sorted(self.schedule_graph.roots, key=lambda root: self.starts.get(root, float("inf")))
        index_by_root = {root: index for index, root in enumerate(roots)}
        precedence_edges = {
            (index_by_root[dependency.producer.root], index_by_root[dependency.consumer.root])
            for dependency in dependencies
        }
        ranks = _compute_topological_ranks(len(roots), precedence_edges, soft_edges=set())
        return {root: ranks[index] for root, index in index_by_root.items()}

    def _find_cross_workflow_pairs(
        self, table: str, groups: list[list[_TableAccess]], ranks: dict[Task, int]
    ) -> Iterator[tuple[Task, Task]]:
        """Serialize the workflows that write `table`, each together with its own consumers.

        They are ordered by recorded start time or, without one, by effect: truncate, insert, update.
        Workflows that each truncate it for their own consumers may run in any order.
        """

        def has_effect(accesses: list[_TableAccess], effect: int) -> bool:
            return any(load.access_set.has_effect(effect, table) for load, _ in accesses)

        ordered_accesses = [
            accesses for accesses in groups if any(access_mode != _READ for _, access_mode in accesses)
        ]
        ordered_accesses.sort(key=lambda accesses: ranks[accesses[0][0].root])
        if not all(accesses[0][0].root in self.starts for accesses in ordered_accesses):
            ordered_accesses.sort(
                key=lambda accesses: (not has_effect(accesses, EMPTY), not has_effect(accesses, ADDS))
            )
        elif not all(
            has_effect(accesses, EMPTY) and accesses[-1][1] == _READ for accesses in ordered_accesses
        ):
            ordered_accesses.sort(key=lambda accesses: self.starts[accesses[0][0].root])
        for earlier_accesses, later_accesses in pairwise(ordered_accesses):
            first_writer = next(load for load, access_mode in later_accesses if access_mode != _READ)
            yield from ((load, first_writer) for load, _ in earlier_accesses)


def _group_by_root(accesses: list[_TableAccess]) -> list[list[_TableAccess]]:
    groups = defaultdict(list)
    for access in accesses:
        groups[access[0].root].append(access)
    return list(groups.values())


def _find_conflict_pairs[T](accesses: Iterable[tuple[T, int]]) -> Iterator[tuple[T, T]]:
    """Yield pairs that order each of one table's `accesses` after all earlier conflicting ones."""
    previous: list[T] = []
    current: list[T] = []
    current_mode = _WRITE
    for accessor, access_mode in accesses:
        if access_mode != current_mode or access_mode == _WRITE:
            previous, current, current_mode = current, [], access_mode
        current.append(accessor)
        yield from ((predecessor, accessor) for predecessor in previous)


def _compute_topological_ranks(
    node_count: int, hard_edges: set[Edge], soft_edges: set[Edge]
) -> dict[int, int]:
    """Return each node's rank.

    Cycles are broken at soft edges first, then at edges against the current order.
    """
    edges = {edge for edge in hard_edges | soft_edges if edge[0] != edge[1]}
    for is_removable in (
        lambda edge: edge not in hard_edges and edge[0] > edge[1],
        lambda edge: edge not in hard_edges,
        lambda edge: edge[0] > edge[1],
    ):
        if not (components := find_cyclic_components(edges)):
            break
        edges -= {edge for component in components for edge in component if is_removable(edge)}
    graph: rx.PyDiGraph[int, None] = rx.PyDiGraph()
    graph.add_nodes_from(range(node_count))
    graph.add_edges_from_no_data(list(edges))
    order = rx.lexicographical_topological_sort(graph, key="{:09}".format)
    return {index: rank for rank, index in enumerate(order)}


def find_barrier_pairs(loads: Collection[Task]) -> list[tuple[Task, Task]]:
    """Pair each of `loads` with the nearest barriers before and after it, in current schedule order.

    A barrier is a load that may access any table, so it keeps its position in its workflow.
    """
    forward, backward = _Sweep(loads, False), _Sweep(loads, True)
    for root in {load.root for load in loads if load.access_set.has_unknown_tables}:
        forward.propagate_barriers(root, frozenset())
        backward.propagate_barriers(root, frozenset())
    return forward.pairs + [(second, first) for first, second in backward.pairs]


class _Sweep:
    def __init__(self, loads: Collection[Task], is_backward: bool) -> None:
        self.pairs: list[tuple[Task, Task]] = []
        self._loads, self._is_backward = loads, is_backward

    def propagate_barriers(self, task: Task, nearest: _Loads) -> _Loads:
        """Return the nearest barriers on exit from `task`, given `nearest` on entry."""
        if not task.step_graph:
            if task not in self._loads:
                return nearest
            self.pairs += ((predecessor, task) for predecessor in nearest)
            return frozenset([task]) if task.access_set.has_unknown_tables else nearest
        children = {child.step_index: child for child in task.children}
        links = [
            (predecessor_index, step_index)
            for step_index, incoming_links in enumerate(task.step_graph.incoming_links)
            for predecessor_index, _ in incoming_links
        ]
        predecessors = defaultdict(list)
        for first, second in (link[::-1] for link in links) if self._is_backward else links:
            predecessors[second].append(first)
        exit_barriers: dict[int, _Loads] = {}
        for step_index in sorted({*range(len(task.step_graph.steps)), *children}, reverse=self._is_backward):
            barriers = (
                _union_sets([exit_barriers[predecessor] for predecessor in predecessors.get(step_index, ())])
                or nearest
            )
            exit_barriers[step_index] = (
                self.propagate_barriers(children[step_index], barriers)
                if step_index in children
                else barriers
            )
        non_terminal_steps = {
            predecessor
            for predecessor_indexes in predecessors.values()
            for predecessor in predecessor_indexes
        }
        return _union_sets(
            [
                barriers
                for step_index, barriers in exit_barriers.items()
                if step_index not in non_terminal_steps
            ]
        )


def _union_sets(sets: list[_Loads]) -> _Loads:
    return sets[0] if len(sets) == 1 else frozenset().union(*sets)
