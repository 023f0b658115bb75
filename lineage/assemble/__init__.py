"""Assembles the analysis results of all sources into one snapshot."""

from collections.abc import Mapping
from typing import NamedTuple

from lineage.analysis import AnalysisResult, Job, Write
from lineage.annotations import Annotator
from lineage.assemble.encodings import find_guessed_names
from lineage.assemble.findings import add_findings
from lineage.assemble.interfaces import add_interfaces, add_unused_fields
from lineage.assemble.job_versions import SourceJob, select_newest_jobs
from lineage.assemble.jobs import add_jobs, add_runs, add_trigger
from lineage.assemble.profiles import add_profiles
from lineage.assemble.reloads import find_reloads
from lineage.assemble.structure import add_structure
from lineage.builder.snapshot_builder import SnapshotBuilder
from lineage.builder.tables import TableIndex
from lineage.catalog import Catalog
from lineage.inference import complete_results
from lineage.sharing import mark_shared_tables
from lineage.sharing.accesses import CallGraph
from lineage.snapshot import Snapshot


class Load(NamedTuple):
    interface_id: str
    job: Job
    write: Write


class Assembly(NamedTuple):
    """A snapshot, with the definitions and writes that it was built from."""

    snapshot: Snapshot
    catalog: Catalog
    tables: TableIndex
    jobs: list[Job]
    loads: list[Load]


def assemble_snapshot(
    catalog: Catalog, results_by_source: Mapping[str, AnalysisResult], control_tables: Mapping[str, bool] = {}
) -> Snapshot:
    return build_assembly(catalog, results_by_source, control_tables).snapshot


def build_assembly(
    catalog: Catalog, results_by_source: Mapping[str, AnalysisResult], control_tables: Mapping[str, bool] = {}
) -> Assembly:
    results = results_by_source.values()
    jobs, job_ids = select_newest_jobs(results_by_source)
    traced_tables = [table for result in results for table in result.tables]
    unqualified_ids = {table_id for result in results for table_id in result.unqualified_ids}
    tables = TableIndex(catalog, traced_tables, [job for _, job in jobs], unqualified_ids)
    completed_jobs, entries = complete_results([job for _, job in jobs], results, tables)
    jobs = [SourceJob(source, job) for (source, _), job in zip(jobs, completed_jobs, strict=True)]
    rows = SnapshotBuilder()
    if annotations := Annotator(entries, tables, rows) if entries else None:
        jobs = [SourceJob(*source_job) for source_job in annotations.apply_links(jobs)]
    loads: list[Load] = []
    interface_ids: list[tuple[Job, dict[int, str]]] = []
    for source_job in jobs:
        ids = add_interfaces(rows, source_job.job, tables)
        interface_ids.append((source_job.job, ids))
        loads += (
            Load(ids[index], source_job.job, write) for index, write in enumerate(source_job.job.writes)
        )
        add_trigger(rows, source_job.job, tables)
    reloads = find_reloads(loads, tables)
    for interface in rows["Interface"]:
        interface["reloads"] = interface["id"] in reloads
        interface["reload_guards"] = "\n".join(sorted(reloads.get(str(interface["id"]), ())))
    jobless_findings = [
        (source, finding) for source, result in results_by_source.items() for finding in result.findings
    ]
    jobless_findings += [
        ("(between sources)", finding) for finding in tables.findings + add_structure(rows, tables)
    ]
    jobless_findings += find_guessed_names(results_by_source, tables, jobs)
    jobs = add_jobs(rows, jobs, job_ids)
    uses = (use for result in results for use in result.table_uses)
    add_profiles(rows, [job for _, job in jobs], uses, tables)
    add_runs(rows, [run for result in results for run in result.runs], job_ids)
    jobless_findings += annotations.apply_annotations() if annotations else []
    for job, ids in interface_ids:
        add_unused_fields(rows, job, ids, tables)
    add_findings(rows, jobs, jobless_findings, tables)
    call_graph = CallGraph(
        (job for _, job in jobs), job_ids, (job for result in results for job in result.jobs)
    )
    snapshot = mark_shared_tables(rows.build_snapshot(), loads, call_graph, catalog, tables, control_tables)
    return Assembly(snapshot, catalog, tables, [source_job.job for source_job in jobs], loads)
