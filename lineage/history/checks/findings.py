"""What the analyzer's findings say about a proposal: code that no longer resolves, or was not checked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lineage.analysis import PROPOSED, Finding, Job
from lineage.history.checks.comparison import Break, Comparison, RemovedObject, get_used_tables
from lineage.history.checks.inserts import get_required_columns
from lineage.history.checks.type_changes import TypedFields
from lineage.merging import DUPLICATE_CANDIDATES
from lineage.snapshot import iter_rows, subtract_rows

_COUNT_KINDS = ("column count", "override does not fit")
_NAME_KINDS = (
    "unresolved name",
    "unresolved call",
    "unknown function",
    "ambiguous column",
    "ambiguous name",
    "missing job",
    "missing routine",
    "missing mapping",
    "missing interface",
    "missing reusable mapping",
    "broken link",
)
_UNTRACED_KINDS = ("unparsed SQL", "dynamic SQL", "dynamic table name", "cut text", *_COUNT_KINDS)
_SEPARATORS = str.maketrans(dict.fromkeys('.,:;()"', " "))


class FindingResults(NamedTuple):
    breaks: list[Break]
    unchecked: list[str]


def classify_new_findings(
    comparison: Comparison, removed_objects: Sequence[RemovedObject], known_breaks: Sequence[Break]
) -> FindingResults:
    """A new finding is a break if the proposal is its certain cause. Otherwise it is an unchecked item."""
    old, new = comparison.old, comparison.new
    old_findings = {(job.name, finding.code, finding.subject) for job in old.jobs for finding in job.findings}
    removed_names = {job.name.rpartition(".")[2] for job in old.jobs} - {
        job.name.rpartition(".")[2] for job in new.jobs
    }
    removed_by_name = defaultdict(list)
    for removed in removed_objects:
        removed_by_name[removed.column or removed.ref.name].append(removed)
    explained_ids = {
        user_id for item in known_breaks if item.problem.startswith("dropped") for user_id in item.interfaces
    }
    results = FindingResults([], [])
    for job in new.jobs:
        for finding in job.findings:
            if (job.name, finding.code, finding.subject) in old_findings or _precedes_alteration(
                comparison, job, finding
            ):
                continue
            user_ids = _get_user_ids(comparison, job, finding)
            names = _get_unresolved_names(finding)
            causes = [
                removed
                for word in names & removed_by_name.keys()
                for removed in removed_by_name[word]
                if _is_cause(comparison, removed, job, finding)
            ]
            is_caused = finding.kind in _NAME_KINDS and (job.changed != PROPOSED or names & removed_names)
            if causes:
                results.breaks.extend(item.build_break(user_id) for item in causes for user_id in user_ids)
            elif not explained_ids.isdisjoint(user_ids):
                continue
            elif is_caused or finding.kind in _COUNT_KINDS:
                results.breaks.append(_build_break(comparison, job, finding, user_ids))
            elif finding.hides != "nothing":
                results.unchecked.append(f"{job.id}: {finding.message}")
    new_findings = subtract_rows(new.snapshot["Finding"], old.snapshot["Finding"], ["id"])
    job_finding_ids = {finding_id for (finding_id,) in iter_rows(new.snapshot["Finding-ABOUT-Job"], "start")}
    for finding_id, kind, message, hides in iter_rows(new_findings, "id", "name", "message", "hides"):
        if finding_id not in job_finding_ids and hides != "nothing" and kind != DUPLICATE_CANDIDATES:
            results.unchecked.append(message)
    return results


def _get_unresolved_names(finding: Finding) -> set[str]:
    """Return the identifiers whose removal could have caused `finding`."""
    if finding.kind not in _NAME_KINDS:
        return set()
    names = set(finding.subject.upper().translate(_SEPARATORS).split())
    return names | {ref.name for ref in finding.tables} if finding.code == "ambiguous-column" else names


def _is_cause(comparison: Comparison, removed: RemovedObject, job: Job, finding: Finding) -> bool:
    if removed.kind != "field":
        return True
    old_loads = comparison.old_loads_by_job.get(job.id, ())
    refs = finding.tables.union(*(get_used_tables(load.write) for load in old_loads))
    return any(ref.name == removed.ref.name for ref in refs)


def _precedes_alteration(comparison: Comparison, job: Job, finding: Finding) -> bool:
    return job.kind == "script" and any(
        comparison.is_before_alteration(job.location, finding.line, ref.name) for ref in finding.tables
    )


def _get_user_ids(comparison: Comparison, job: Job, finding: Finding) -> list[str]:
    loads = comparison.loads_by_job.get(job.id, [])
    related = [load for load in loads if finding.tables & get_used_tables(load.write)] or loads
    at_line = [load for load in related if load.write.line == finding.line]
    return [load.interface_id for load in at_line or related] or [job.id]


def _build_break(comparison: Comparison, job: Job, finding: Finding, user_ids: list[str]) -> Break:
    """Its subject is the table that the failing code writes, or else the job."""
    loads = [load for load in comparison.loads_by_job.get(job.id, ()) if load.interface_id in user_ids]
    target_ids = {comparison.get_stable_id(comparison.new.tables[load.write.target]) for load in loads}
    subject = target_ids.pop() if len(target_ids) == 1 else job.id
    return Break(finding.kind, subject, subject, finding.message, user_ids)


def find_untraced_uses(
    comparison: Comparison, removed_objects: Sequence[RemovedObject], old: TypedFields, new: TypedFields
) -> Iterator[str]:
    """Code that touches a changed table, but that was never traced well enough for the rules to apply."""
    old_tables = comparison.old.tables
    removed_ids = {removed.ref.id for removed in removed_objects if removed.kind in ("table", "field")}
    dropped_ids = {removed.ref.id for removed in removed_objects if removed.kind == "table"}
    changed_ids = {
        key.table_id for key, data_type in new.types.items() if old.types.get(key, data_type) != data_type
    }
    extended_ids = set()
    for node in comparison.new.tables.nodes:
        if (old_node := comparison.get_old_node(node)) and old_node.columns:
            if get_required_columns(node) - get_required_columns(old_node):
                changed_ids.add(old_node.id)
            if list(node.columns) != list(old_node.columns):
                extended_ids.add(old_node.id)
    changed_ids |= removed_ids
    for finding in old_tables.findings if removed_ids else ():
        if finding.kind == DUPLICATE_CANDIDATES and any(ref.id in removed_ids for ref in finding.tables):
            yield finding.message
    for job in comparison.new.jobs if changed_ids or extended_ids else ():
        for finding in job.findings:
            refs = set(finding.tables)
            if finding.kind == "missing definition":  # * or a record of unknown width, written by position
                loads = comparison.loads_by_job.get(job.id, ())
                refs = {load.write.target for load in loads if load.write.stars or not load.write.values}
            elif finding.kind not in _UNTRACED_KINDS:
                continue
            table_ids = {node.id for ref in refs for node in old_tables.find_candidates(ref)}
            if finding.kind == "missing definition":  # a write to a dropped table is already a break
                table_ids -= dropped_ids
            for table_id in sorted(table_ids & (changed_ids | extended_ids)):
                yield f"{job.id} uses {table_id}, but is not fully traced: {finding.message}"


def find_undefined_fields(comparison: Comparison, removed_objects: Sequence[RemovedObject]) -> Iterator[str]:
    """Fields that proposed code writes, but that their table's definition lacks."""
    removed_keys = {(removed.ref.id, removed.column) for removed in removed_objects}
    for node in comparison.new.tables.nodes:
        if node.columns and node.definitions and node.definitions[0].authority:
            old_node, table_id = comparison.get_old_node(node), comparison.get_stable_id(node)
            for name in sorted(node.undeclared - (old_node.undeclared if old_node else set())):
                if (table_id, name) not in removed_keys:
                    yield f"Code uses {name}, which the definition of {table_id} lacks."
