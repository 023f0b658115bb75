"""Jobs, their steps and calls, and their runs."""

import json
from collections.abc import Mapping
from datetime import datetime

from msgspec.structs import asdict, replace

from lineage.analysis import Finding, Job, JobRun
from lineage.assemble.job_versions import SourceJob
from lineage.builder.snapshot_builder import SnapshotBuilder
from lineage.builder.tables import TableIndex


def add_jobs(rows: SnapshotBuilder, jobs: list[SourceJob], job_ids: Mapping[str, str]) -> list[SourceJob]:
    """Returns the jobs, with a finding for each step or call of a job that no source defines."""
    undeclared_ids: set[str] = set()
    checked = []
    for source, job in jobs:
        _add_job(rows, source, job)
        _add_steps(rows, job, job_ids)
        for callee_id in sorted({job_ids.get(callee_id, callee_id) for callee_id in job.calls}):
            rows.add_relationship("Job-CALLS-Job", job.id, callee_id)
        missing = sorted(
            callee_id
            for callee_id in {*job.calls, *(step.runs for step in job.steps)}
            if callee_id and callee_id not in job_ids
        )
        undeclared_ids.update(missing)
        findings = (*job.findings, *map(_build_missing_job_finding, missing))
        checked.append(SourceJob(source, replace(job, findings=findings)))
    for job_id in sorted(undeclared_ids):
        tool, _, path = job_id.partition(":")
        rows["Job"].append({"id": job_id, "name": path.rpartition("/")[2], "tool": tool, "declared": False})
    return checked


def add_trigger(rows: SnapshotBuilder, job: Job, tables: TableIndex) -> None:
    if job.fired_by:
        rows.add_relationship("Table-FIRES-Job", tables[job.fired_by].id, job.id, events=job.fired_on)


def add_runs(rows: SnapshotBuilder, runs: list[JobRun], job_ids: Mapping[str, str]) -> None:
    """A log outlives the jobs in it; the runs of those that are gone are left out."""
    by_id = {f"{job_ids[run.job]} @ {run.key}": run for run in runs if run.job in job_ids}
    for run_id, run in sorted(by_id.items()):
        rows["Run"].append(
            {**asdict(run), "id": run_id, "name": run.started, "seconds": _compute_duration_seconds(run)}
        )
        rows.add_relationship("Run-BELONGS_TO-Job", run_id, job_ids[run.job])


def _add_job(rows: SnapshotBuilder, source: str, job: Job) -> None:
    commands = {
        name: json.dumps(arguments, sort_keys=True, ensure_ascii=False) if arguments else ""
        for name, arguments in (("start_with", job.start), ("assumed_start_with", job.assumed_start))
    }
    rows["Job"].append({**asdict(job), **commands, "source": source, "declared": True})


def _add_steps(rows: SnapshotBuilder, job: Job, job_ids: Mapping[str, str]) -> None:
    step_ids = {}
    for step in job.steps:
        step_ids[step.name] = step_id = rows.allocate_id("Step", f"{job.id} : {step.name}")
        rows["Step"].append(
            {"id": step_id, "name": step.name, "kind": step.kind, "enabled": step.enabled, "line": step.line}
        )
        rows.add_relationship("Step-BELONGS_TO-Job", step_id, job.id)
        if step.runs:
            rows.add_relationship("Step-RUNS-Job", step_id, job_ids.get(step.runs, step.runs))
    for link in dict.fromkeys(job.links):
        if link.before in step_ids and link.after in step_ids:
            ends = step_ids[link.before], step_ids[link.after]
            rows.add_relationship("Step-PRECEDES-Step", *ends, outcome=link.on, condition=link.condition)


def _build_missing_job_finding(job_id: str) -> Finding:
    return Finding(
        "missing job",
        f"The job runs {job_id}, which no source defines.",
        "Add its code or its export to the sources.",
        "tables",
        code="missing-job",
        subject=job_id,
    )


def _compute_duration_seconds(run: JobRun) -> float | None:
    try:
        return (datetime.fromisoformat(run.ended) - datetime.fromisoformat(run.started)).total_seconds()
    except ValueError:  # still running
        return None
