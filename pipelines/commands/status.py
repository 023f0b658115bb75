"""`headwater status`."""

from collections import Counter
from typing import Annotated

import typer

from extractors.source import Feed
from pipelines.config import load_config
from pipelines.console.options import DEFAULT_WORKSPACE, ConfigOption, FormatOption, WorkspaceOption
from pipelines.console.output import write_result
from pipelines.workspace.database import open_for_reading
from reports.results import build_result

_MAX_LISTED_FILES = 20


def run_status(
    skipped: Annotated[bool, typer.Option("--skipped", help="List every file that was not read.")] = False,
    format_name: FormatOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
) -> None:
    """Show each source's and feed's last good run, and the files that it skipped."""
    from pipelines.workspace.extract_store import ExtractStore, StoredSource

    settings = load_config(config)
    configured = {name: StoredSource(name) for name in (*settings.sources, *settings.feeds)}
    with open_for_reading(workspace) as open_workspace:
        extract_store, versions = ExtractStore(open_workspace), open_workspace.get_versions()
    files = sorted(
        (source, origin, reason) for origin, (source, reason, _) in extract_store.skipped_files.items()
    )
    if skipped:
        write_result(
            build_result("status", "Files that were skipped", ("source", "skipped_file", "reason"), files),
            format_name,
        )
        return
    skipped_counts = Counter(source for source, *_ in files)
    rows = []
    for name, stored in sorted((configured | extract_store.sources).items()):
        state = (
            _format_state(stored.error, stored.last_good)
            if name in configured or not configured
            else "not configured"
        )
        input_count = sum(not record.error for record in extract_store.get_source_records(name))
        feed, usage = settings.feeds.get(name), extract_store.usage.sources.get(name)
        feed_cells = (_describe_feed(feed), feed.area or None) if feed else (None, None)
        query_count = usage.total.reads if usage else None
        run_cells = (stored.last_good or None, input_count, stored.error or None)
        rows.append((name, state, *run_cells, *feed_cells, query_count, skipped_counts[name]))
    last_version = len(versions)
    version_note = (
        f"The lineage is at version {last_version}, of {versions[last_version]}." if versions else ""
    )
    columns = ("source", "state", "last_good_run", "inputs", "error", "feed", "area", "queries", "skipped")
    notes = [f"Skipped {origin} ({reason})." for _, origin, reason in files[:_MAX_LISTED_FILES]]
    if len(files) > _MAX_LISTED_FILES:
        notes.append(f"`headwater status --skipped` lists all {len(files):,} skipped files.")
    write_result(
        build_result("status", "Each source's last good run", columns, rows, version_note, *notes),
        format_name,
    )


def _format_state(error: str, last_good: str) -> str:
    return "failed" if error else "ok" if last_good else "never run"


def _describe_feed(feed: Feed) -> str:
    loader = f", loaded by {feed.package or 'fetched SQL'}" if feed.package or feed.query else ""
    return f"{feed.direction} of {feed.start_name} in {feed.source}{loader}"
