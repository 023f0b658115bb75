"""Selects the newest of several versions of a job. Versions that have no order are merged."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from lineage.analysis import AnalysisResult, Finding, Job
from lineage.control_flow import merge_flows
from lineage.precedence import Precedence


class SourceJob(NamedTuple):
    source: str
    job: Job


def select_newest_jobs(
    results_by_source: Mapping[str, AnalysisResult],
) -> tuple[list[SourceJob], dict[str, str]]:
    """Return the selected jobs sorted by id, and a map from each version's id to the selected job's id."""
    source_jobs = [
        SourceJob(source, job) for source, result in results_by_source.items() for job in result.jobs
    ]
    source_jobs.sort(key=lambda source_job: _get_precedence(source_job.job))
    global_ids = {job.id: job.global_id for _, job in source_jobs if job.global_id}
    versions: dict[str, list[SourceJob]] = defaultdict(list)
    for source_job in source_jobs:
        versions[source_job.job.global_id or global_ids.get(source_job.job.id, source_job.job.id)].append(
            source_job
        )

    winners: dict[str, SourceJob] = {}
    ids: dict[str, str] = {}
    for key, (*older, (source, job)) in sorted(versions.items()):
        if job.id in winners:  # two repositories, each with an object of this name
            job = replace(job, id=f"{job.id} ({key})")
        if older:
            job = _merge_versions(job, [version for _, version in older])
        winners[job.id] = SourceJob(source, job)
        ids |= {version.id: job.id for _, version in older}
    return [winners[job_id] for job_id in sorted(winners)], ids | {job_id: job_id for job_id in winners}


def _get_precedence(job: Job) -> Precedence:
    return Precedence(changed=job.changed, tiebreaker=(not job.is_superseded, job.location, job.line or 0))


def _merge_versions(job: Job, older: list[Job]) -> Job:
    """Add the links of each version in `older` that differs from `job` and that no date puts before it."""
    summaries, undated, outdated = [_summarize_logic(job)], [], []
    for version in reversed(older):
        if (summary := _summarize_logic(version)) == summaries[0]:
            continue
        if version.changed < job.changed:
            outdated += [] if version.is_superseded else [version]
        elif summary not in summaries:
            summaries.append(summary)
            undated.append(version)
    conflicting = [version for version in undated if not version.is_superseded]
    findings = [_build_conflict_finding(job, conflicting or outdated)] if conflicting or outdated else []
    if not undated:
        return replace(job, findings=(*job.findings, *findings))
    versions = [job, *undated]
    paths = _strip_common_directory([version.location for version in versions])
    flow, offsets = merge_flows(version.flow for version in versions)
    writes = [
        replace(
            write,
            name=f"{write.name or job.name} ({path})" if conflicting else write.name,
            key=write.key if version is job else f"{write.key} {path}".strip(),
            location=version.location,
            line=write.line or version.line,
            flow_nodes=tuple(offset + index for index in write.flow_nodes if version.flow),
        )
        for version, path, offset in zip(versions, paths, offsets, strict=True)
        for write in version.writes
    ]
    findings += (
        replace(finding, location=finding.location or version.location)
        for version in undated
        for finding in version.findings
    )
    calls = dict.fromkeys(call for version in versions for call in version.calls)
    queries = job.queries.union(*(version.queries for version in versions))
    job = replace(job, flow=flow if any(version.flow for version in versions) else (), queries=queries)
    return replace(job, writes=tuple(writes), calls=tuple(calls), findings=(*job.findings, *findings))


def _summarize_logic(job: Job) -> object:
    writes = [
        (
            write.target.name,
            write.operation,
            {(field, value.expression) for field, value in write.values.items()},
            {condition.expression for condition in write.conditions},
            {table.name for table in write.tables},
            {field.table.name for value in write.values.values() for field in value.sources},
        )
        for write in job.writes
    ]
    return writes, {replace(step, line=None) for step in job.steps}, set(job.links)


def _build_conflict_finding(job: Job, others: list[Job]) -> Finding:
    is_dated = all(other.changed < job.changed for other in others)
    used, *unused = _strip_common_directory([version.location for version in (job, *others)])
    return Finding(
        "copies differ",
        f"{job.name} is also defined, with different logic, in {', '.join(sorted(set(unused)))}. "
        + (
            "The newest copy is used."
            if is_dated
            else f"No date orders it with {used}, so the links of every copy are shown."
        ),
        "Remove the copy that is out of date.",
        "nothing" if is_dated else "fields",
        code="conflicting-job",
        subject=job.name,
    )


def _strip_common_directory(locations: list[str]) -> list[str]:
    """Return relative paths, so that moving the common directory changes no finding."""
    paths = [PurePath(location) for location in locations]
    for directory in paths[0].parents:
        if all(directory in path.parents for path in paths):
            return [path.relative_to(directory).as_posix() for path in paths]
    return locations
