"""The scope of a command: all jobs, one workflow, or the dependencies of one table."""

from collections import defaultdict
from typing import NamedTuple

from lineage.errors import UsageError
from lineage.graphs import find_reachable
from lineage.name_index import NameIndex, list_table_names
from lineage.order.access_sets import FILLS
from lineage.order.dependencies import DependencyStatus
from lineage.order.job_graph import JobNode
from lineage.order.rules import matches_any_pattern
from lineage.order.schedule import Task
from lineage.order.schedule_graph import LoadOrderModel, ScheduleGraph
from lineage.snapshot import iter_rows
from lineage.typed_names import format_id_list, iter_name_variants, strip_quotes, suggest_ids

_MAX_LISTED_IDS = 20


class OrderScope(NamedTuple):
    workflow: JobNode | None = None
    table: str = ""


class _ScopeCandidate(NamedTuple):
    rank: int
    id: str
    names: list[str]
    job: JobNode | None = None


def resolve_scope(
    model: LoadOrderModel, raw_name: str, kinds: tuple[str, ...] = ("workflow", "table")
) -> OrderScope:
    """Resolve `raw_name`. Precedence: an exact id, workflows, tables, other jobs."""
    job_graph, name = model.job_graph, strip_quotes(raw_name)
    candidates = []
    if "workflow" in kinds:
        candidates += [
            _ScopeCandidate(0 if job.steps else 2, job.id, [job.name], job) for job in job_graph.jobs.values()
        ]
    if "table" in kinds:
        rows = iter_rows(model.snapshot["Table"], "id", "schema", "name", "aliases")
        for table, schema, table_name, aliases in rows:
            names = list_table_names(table, schema, table_name, aliases)
            candidates.append(_ScopeCandidate(1, table, [table_name, *names]))
    index = NameIndex[_ScopeCandidate]()
    for candidate in candidates:
        index.add_item(candidate, candidate.id, candidate.names)
    matches = next(filter(None, map(index.get_items, iter_name_variants(raw_name))), None) or [
        candidate
        for candidate in candidates
        if matches_any_pattern((raw_name, name), candidate.id, *candidate.names)
    ]
    if not matches:
        ids = [candidate.id for candidate in candidates]
        nearest = suggest_ids(
            name, ids, names=[candidate.names[0] for candidate in candidates], min_similarity=60
        )
        suggestions = f" The nearest are:{format_id_list(nearest)}" if nearest else ""
        raise UsageError(f"No {' or '.join(kinds)} is called {raw_name}.{suggestions}")
    best_rank = min(candidate.rank for candidate in matches)
    best_matches = [candidate for candidate in matches if candidate.id.lower() == raw_name.lower()]
    best_matches = best_matches or [candidate for candidate in matches if candidate.rank == best_rank]
    # A package and its scenarios often share a name, and are one workflow.
    best_matches = [
        candidate for candidate in best_matches if not (candidate.job and candidate.job.kind == "scenario")
    ] or best_matches
    if len(best_matches) > 1:
        raise UsageError(
            f"{len(best_matches)} objects fit {raw_name}. "
            f"Name one of them:{format_id_list(candidate.id for candidate in best_matches[:_MAX_LISTED_IDS])}"
        )
    return OrderScope(best_matches[0].job) if best_matches[0].job else OrderScope(table=best_matches[0].id)


def build_scoped_graph(
    model: LoadOrderModel, scope: OrderScope, is_isolated: bool = False
) -> tuple[ScheduleGraph, set[Task]]:
    """Return the schedule graph and its loads in `scope`. `is_isolated` ignores other workflows."""
    if not scope.workflow:
        schedule_graph = model.build_schedule_graph()
        return schedule_graph, _find_required_loads(schedule_graph, scope.table) if scope.table else set(
            schedule_graph.loads
        )
    workflow_loads = {
        load
        for load in model.schedule.loads
        if any(ancestor.job is scope.workflow for ancestor in load.iter_ancestry())
    }
    if workflow_loads and not is_isolated:
        return model.build_schedule_graph(), workflow_loads
    schedule_graph = model.build_schedule_graph([scope.workflow])
    return schedule_graph, set(schedule_graph.loads)


def _find_required_loads(schedule_graph: ScheduleGraph, table: str) -> set[Task]:
    """Return the loads of `table`, their dependencies, and the truncation and logging loads before them."""
    log_tables, tables = (
        schedule_graph.model.log_tables,
        set(schedule_graph.model.access_sets.get_base_tables(table)),
    )
    producers, auxiliary_loads = defaultdict(list), defaultdict(list)
    for dependency in schedule_graph.dependencies:
        if dependency.status is not DependencyStatus.CONFLICT:
            producers[dependency.consumer].append(dependency.producer)
    for load in schedule_graph.loads:
        if load.access_set.get_tables(FILLS) <= log_tables:
            for table_id in load.access_set.effects or [""]:
                auxiliary_loads[table_id, load.root].append(load)

    def get_predecessors(load: Task) -> list[Task]:
        accessed_tables = ("", *load.access_set.effects, *load.access_set.reads)
        return producers[load] + [
            auxiliary_load
            for table_id in accessed_tables
            for auxiliary_load in auxiliary_loads.get((table_id, load.root), ())
            if auxiliary_load.number < load.number
        ]

    writers = (load for load in schedule_graph.loads if not tables.isdisjoint(load.access_set.effects))
    return set(find_reachable(writers, get_predecessors))
