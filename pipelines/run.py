"""The run: every stage from the sources to the reports."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lineage.errors import HeadwaterError, UsageError
from lineage.progress import ProgressCallback, ignore_progress
from lineage.snapshot import Snapshot
from pipelines.config import Config
from pipelines.dates import get_current_timestamp, parse_timestamp
from pipelines.extract.stage import SourceSelection, extract_sources
from pipelines.input_digests import compute_input_digest, is_up_to_date, save_input_digests
from pipelines.record import record_version
from pipelines.redaction import redact_store
from pipelines.resolve import ResolveResult, resolve_lineage
from pipelines.stores import build_embedded_store, delete_stale_stores, get_embedded_path
from pipelines.summary import RunSummary, record_summary
from pipelines.workspace import snapshots
from pipelines.workspace.analysis_cache import AnalysisCache
from pipelines.workspace.database import Workspace, open_for_writing
from pipelines.workspace.extract_store import ExtractStore
from pipelines.workspace.purging import run_pending_purge
from pipelines.workspace.row_records import save_records

if TYPE_CHECKING:
    from loaders.neo4j.target import Neo4jTarget

_MIN_FIELD_COUNT_FOR_GC = 400_000  # a collection takes 5% of a run, and a smaller run has memory to spare


@dataclass(frozen=True)
class RunOptions:
    directory: Path  # of the workspace
    config: Config
    sources: SourceSelection = field(default_factory=SourceSelection)
    neo4j: str | None = None  # overrides the configured URI
    at: str | None = None  # the new version's date, if not now
    take_over: bool = False


def execute_run(options: RunOptions, progress: ProgressCallback = ignore_progress) -> RunSummary:
    """Everything up to the commit is one transaction. Neo4j and the reports follow it."""
    config = options.config
    with (
        open_for_writing(options.directory) as workspace,
        record_summary(workspace) as summary,
        _connect_neo4j(workspace, options) as neo4j,
    ):
        store = ExtractStore(workspace)
        with summary.time_stage("extract"):
            summary.sources = extract_sources(workspace, store, options.sources, config, progress)
        with summary.time_stage("redact"):
            redact_store(workspace, store)

        timestamp = _get_version_timestamp(workspace, options.at)
        load_snapshot = cache(partial(snapshots.load_current_snapshot, workspace))
        with summary.time_stage("resolve"):
            input_digest, lineage = _resolve_if_changed(
                workspace, store, config, summary, progress, load_snapshot
            )

        revision_before = workspace.get_state("revision")
        snapshot = before = load_snapshot()
        version = None
        if lineage is not None:
            with summary.time_stage("record"):
                snapshot, version = record_version(workspace, before, lineage.snapshot, config, timestamp)
            with summary.time_stage("usage"):
                snapshot = store.usage.apply_to_snapshot(snapshot, version, config.naming)
        with summary.time_stage("record"):
            if lineage is not None:
                snapshots.save_snapshot(workspace, snapshot, version, before)
                save_records(workspace, lineage.row_records, timestamp)
                save_input_digests(workspace, store, config, input_digest)
            store.save_changes()
        previous = (revision_before, before) if neo4j and revision_before else None
        del lineage, before, load_snapshot  # the stores need the memory

        with summary.time_stage("embedded"):
            progress("Loading the embedded store", 0, 1)
            graph = build_embedded_store(snapshot, get_embedded_path(workspace))
            progress("Loading the embedded store", 1, 1)
        workspace.commit_transaction()
        summary.record_counts(snapshot, version)  # after the load, which stamps the version on rows
        delete_stale_stores(get_embedded_path(workspace))
        run_pending_purge(workspace)

        if neo4j:
            with summary.time_stage("neo4j"):
                _load_neo4j(neo4j, workspace, snapshot, graph, previous, summary, progress)
        if config.reports:
            with summary.time_stage("reports"):
                _write_reports(workspace, options, summary, progress)
        return summary


@contextmanager
def _connect_neo4j(workspace: Workspace, options: RunOptions) -> Iterator[Neo4jTarget | None]:
    """Checked before anything is read, so that a wrong address or password changes nothing."""
    if not (uri := options.neo4j or options.config.neo4j.uri):
        yield None
        return
    from loaders.neo4j.target import Neo4jTarget

    with Neo4jTarget(uri, options.config.neo4j.database) as target:
        target.check_ownership(workspace.get_state("id"), take_over=options.take_over)
        yield target


def _get_version_timestamp(workspace: Workspace, at: str | None) -> str:
    last_timestamp = max(workspace.get_versions().values(), default="")
    if not at:
        return max(get_current_timestamp(), last_timestamp)
    timestamp = parse_timestamp(at, time.min)
    if timestamp < last_timestamp:
        raise UsageError(f"--at {at} is earlier than the last version, of {last_timestamp}.")
    if timestamp > get_current_timestamp():
        raise UsageError(f"--at {at} is in the future.")
    return timestamp


def _resolve_if_changed(
    workspace: Workspace,
    store: ExtractStore,
    config: Config,
    summary: RunSummary,
    progress: ProgressCallback,
    prefetch: Callable[[], object],
) -> tuple[bytes, ResolveResult | None]:
    """The inputs' digest, and their lineage unless the workspace is up to date."""
    extracts = store.load_extracts()
    store.release_extracts()
    input_digest = compute_input_digest(extracts, config)
    if is_up_to_date(workspace, store, config, input_digest):
        summary.reused = int(workspace.get_state("units"))
        return input_digest, None
    lineage = resolve_lineage(extracts, config, AnalysisCache(workspace), progress, prefetch)
    summary.analysed, summary.reused = lineage.analyzed_count, lineage.reused_count
    del extracts
    if len(lineage.snapshot["Field"]) > _MIN_FIELD_COUNT_FOR_GC:
        gc.collect()  # frees the catalog and the parse trees before the stores need memory
    workspace.set_state("units", str(summary.analysed + summary.reused))
    return input_digest, lineage


def _load_neo4j(
    target: Neo4jTarget,
    workspace: Workspace,
    snapshot: Snapshot,
    graph: Snapshot | None,
    previous: tuple[str, Snapshot] | None,
    summary: RunSummary,
    progress: ProgressCallback,
) -> None:
    from pipelines.workspace.additions import open_addition_archive

    archive = open_addition_archive(workspace)
    renames = snapshots.load_renames(
        workspace, int(workspace.get_state("neo4j_version") or 0), summary.version
    )
    revision, owner = workspace.get_state("revision"), workspace.get_state("id")
    workspace.commit_transaction()  # holds no lock while Neo4j works
    try:
        loaded = target.load_snapshot(snapshot, revision, owner, previous, renames, progress, archive, graph)
    except HeadwaterError as error:
        summary.errors.append(f"{error} The run is recorded, and the next one finishes the load.")
    else:
        summary.neo4j = loaded._asdict()
        workspace.set_state("neo4j_version", str(summary.version))
        workspace.commit_transaction()
    summary.neo4j_additions = archive.get_counts()


def _write_reports(
    workspace: Workspace, options: RunOptions, summary: RunSummary, progress: ProgressCallback
) -> None:
    from pipelines.reporting import Reporter

    names = list(options.config.reports)
    reporter = Reporter(workspace, options.config, options.neo4j, progress)
    errors = reporter.write_reports(names)
    summary.reports = {name: "failed" if name in errors else "written" for name in names}
    summary.report_index = str(reporter.index_path)
    summary.errors += errors.values()
