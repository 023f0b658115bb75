"""Each job's size, complexity and logic digest, and the uses of tables that are not links."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from lineage.analysis import Job
from lineage.builder.snapshot_builder import SnapshotBuilder
from lineage.builder.tables import TableIndex
from lineage.digests import compute_digest
from lineage.identity import TableRef
from lineage.profiles import DYNAMIC_SQL, LOOKUP, OVERRIDE, TableUse

_COMPONENT_WEIGHTS = {LOOKUP: 2, OVERRIDE: 3, DYNAMIC_SQL: 5}  # any other counts 1
_LINES_PER_POINT, _CALCULATIONS_PER_POINT = 25, 5

_TablesByJob = defaultdict[str, set[str]]


def add_profiles(
    rows: SnapshotBuilder, jobs: list[Job], uses: Iterable[TableUse], tables: TableIndex
) -> None:
    job_ids = {row["start"]: str(row["end"]) for row in rows["Interface-BELONGS_TO-Job"]}
    sources: _TablesByJob = defaultdict(set)
    for row in rows["Table-USED_IN-Interface"]:
        sources[job_ids[row["end"]]].add(str(row["start"]))
    targets = {job.id: {tables[write.target].id for write in job.writes} for job in jobs}
    jobs_by_id, duplicates = {job.id: job for job in jobs}, _find_duplicates(jobs, sources, tables)
    for row in rows["Job"]:
        if job := jobs_by_id.get(str(row["id"])):
            row.update(_measure_job(job, len(sources[job.id]), len(targets[job.id])))
            row["logic"] = duplicates.get(job.id)

    grantees, users = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for use in set(uses):
        for node in tables.find_candidates(use.table):
            is_own_type = use.kind == "type" and node.id in targets.get(use.user, ())
            if use.kind == "grant":
                grantees[node.id].add(use.user)
            elif node.id not in sources[use.user] and not is_own_type:
                users[node.id].add(use.user)
    for job in jobs:
        for table in {scan.table for scan in job.queries}:
            for node in tables.find_candidates(table):
                if node.id not in sources[job.id]:
                    users[node.id].add(job.id)
    for row in rows["Table"]:
        row["grantees"] = "\n".join(sorted(grantees[str(row["id"])]))
        row["named_by"] = "\n".join(sorted(users[str(row["id"])]))


def _find_duplicates(jobs: list[Job], sources: _TablesByJob, tables: TableIndex) -> dict[str, str]:
    """Return the digest of each job that shares it with another design. Sessions may share one design."""
    digests = {
        job.id: _compute_logic_digest(job, sources[job.id], tables) for job in jobs if _is_comparable(job)
    }
    designs = defaultdict[str, set[object]](set)
    for job in jobs:
        if job.id in digests:
            designs[digests[job.id]].add((job.profile.design_folder, job.profile.design or job.id))
    return {job_id: digest for job_id, digest in digests.items() if len(designs[digest]) > 1}


def _is_comparable(job: Job) -> bool:
    """The digest is incomplete if a part of the design is missing, or if the job merges differing copies."""
    return bool(job.profile.logic and job.writes) and not any(
        finding.hides == "tables" or (finding.code == "conflicting-job" and finding.hides != "nothing")
        for finding in job.findings
    )


def _measure_job(job: Job, source_count: int, target_count: int) -> dict[str, object]:
    profile = job.profile
    components = +Counter({**profile.components, "step": len(job.steps), "call": len(job.calls)})
    kinds = Counter(
        value.kind for write in job.writes if not write.routine for value in write.values.values()
    )
    calculated_count = kinds["transformation"] + kinds["aggregation"]
    complexity = (
        sum(count * _COMPONENT_WEIGHTS.get(kind, 1) for kind, count in components.items())
        + source_count
        + target_count
        + calculated_count // _CALCULATIONS_PER_POINT
        + profile.lines // _LINES_PER_POINT
    )
    ranked = sorted(components, key=lambda kind: (-components[kind], kind))
    return {
        "design": profile.design,
        "lines": profile.lines or None,
        "components": ", ".join(f"{kind} {components[kind]}" for kind in ranked),
        "lookups": components[LOOKUP],
        "overrides": components[OVERRIDE],
        "dynamic_sql": components[DYNAMIC_SQL],
        "source_count": source_count,
        "target_count": target_count,
        "field_count": kinds.total(),
        "calculated_count": calculated_count,
        "complexity": complexity,
    }


def _compute_logic_digest(job: Job, source_ids: set[str], tables: TableIndex) -> str:
    """The same text is different logic if its names resolve to other tables or routines."""

    def resolve_id(ref: TableRef) -> str:
        nodes = tables.find_candidates(ref)
        return nodes[0].id if len(nodes) == 1 else ref.id

    table_ids = list(map(resolve_id, job.profile.logic_tables))
    operations = sorted("view" if job.kind.endswith("view") else write.operation for write in job.writes)
    return compute_digest((job.profile.logic, table_ids, source_ids, set(job.calls), operations)).hex()
