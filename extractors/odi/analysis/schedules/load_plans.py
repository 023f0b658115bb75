"""Load plans: a tree of serial, parallel and case steps, flattened into steps and links."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from extractors.odi.analysis.registry import format_load_plan_id, resolve_scenario_id
from extractors.odi.analysis.schedules.packages import assign_unique_names
from extractors.odi.analysis.schedules.scenarios import find_scheduled_versions
from extractors.odi.index import to_iso_timestamp
from extractors.odi.tables import runtime as r
from extractors.odi.tables.row import parse_integer
from lineage.analysis import AnalysisResult, Job, Step, StepLink
from lineage.catalog import Catalog

_MAX_LINKS = 100  # between two parallel groups; beyond that, one step stands between them


class StepGroup(NamedTuple):
    """The steps under a node: those that begin it, those that end it, and all of them."""

    first: list[str]
    last: list[str]
    all: list[str]


def trace_load_plan(
    plan: r.SnpLoadPlan, rows: list[r.SnpLpStep], location: str, catalog: Catalog
) -> AnalysisResult:
    name, tree = plan.load_plan_name, _LoadPlanFlattener(rows, catalog)
    job = Job(
        format_load_plan_id(name),
        name,
        "load plan",
        "odi",
        location,
        None,
        "",
        plan.global_id,
        to_iso_timestamp(plan.last_date),
    )
    job = replace(job, steps=tuple(tree.steps), links=tuple(tree.links), start={"load_plan": name})
    return AnalysisResult([replace(job, scheduled=bool(find_scheduled_versions(catalog, name)))])


class _LoadPlanFlattener:
    def __init__(self, rows: list[r.SnpLpStep], catalog: Catalog) -> None:
        self.steps: list[Step] = []
        self.links: list[StepLink] = []
        self._catalog = catalog
        self._children: dict[str, list[r.SnpLpStep]] = defaultdict(list)
        for row in sorted(rows, key=lambda row: (parse_integer(row.step_order), row.lp_step_name)):
            self._children[row.par_i_lp_step].append(row)
        self._names = assign_unique_names(
            (row.i_lp_step, row.lp_step_name or row.scen_name) for row in self._list_descendants("")
        )
        self._handlers: dict[str, StepGroup] = {}
        for root in sorted(self._children[""], key=lambda root: root.lp_step_type != "EX"):
            is_used = root.lp_step_type != "EX" or any(row.i_lp_step_except == root.i_lp_step for row in rows)
            self._handlers[root.i_lp_step] = self._flatten_step(root, is_used)

    def _list_descendants(self, parent: str) -> list[r.SnpLpStep]:
        return [
            row
            for child in self._children[parent]
            for row in (child, *self._list_descendants(child.i_lp_step))
        ]

    def _flatten_step(self, row: r.SnpLpStep, enabled: bool) -> StepGroup:
        name, enabled = self._names[row.i_lp_step], enabled and row.ind_enabled != "0"
        if row.lp_step_type == "RS":
            runs = resolve_scenario_id(self._catalog, row.scen_name, row.scen_version)
            group = self._add_step(Step(name, "scenario", runs, enabled))
        elif row.lp_step_type == "CS":
            group = self._flatten_case(row, self._add_step(Step(name, "decision", "", enabled)), enabled)
        else:
            parts = [
                part
                for child in self._children[row.i_lp_step]
                if (part := self._flatten_step(child, enabled)).all
            ]
            group = (
                _combine_parallel(parts)
                if row.lp_step_type == "PA"
                else self._combine_serial_steps(parts, enabled)
            )
        if handler := self._handlers.get(row.i_lp_step_except):
            self.links += [StepLink(step, first, "failure") for step in group.all for first in handler.first]
        return group

    def _add_step(self, step: Step) -> StepGroup:
        self.steps.append(step)
        return StepGroup([step.name], [step.name], [step.name])

    def _flatten_case(self, row: r.SnpLpStep, decision: StepGroup, enabled: bool) -> StepGroup:
        branches = []
        for child in self._children[row.i_lp_step]:
            branches.append(branch := self._flatten_step(child, enabled))
            condition = f"{row.var_name}: {child.lp_step_name}" if row.var_name else child.lp_step_name
            self.links += [StepLink(decision.first[0], first, condition=condition) for first in branch.first]
        inner = _combine_parallel(branches)
        return StepGroup(decision.first, inner.last or decision.last, decision.all + inner.all)

    def _combine_serial_steps(self, parts: list[StepGroup], enabled: bool) -> StepGroup:
        for before, after in pairwise(parts):
            ends = before.last
            if len(ends) > 1 < len(after.first) and len(ends) * len(after.first) > _MAX_LINKS:
                ends = self._add_step(
                    Step(f"{ends[-1]} and those beside it have ended", "wait", "", enabled)
                ).last
                self.links += [StepLink(last, ends[0]) for last in before.last]
            self.links += [StepLink(last, first) for last in ends for first in after.first]
        return (
            StepGroup(parts[0].first, parts[-1].last, _combine_parallel(parts).all)
            if parts
            else StepGroup([], [], [])
        )


def _combine_parallel(parts: list[StepGroup]) -> StepGroup:
    return StepGroup(*([name for part in parts for name in part[field_index]] for field_index in range(3)))
