"""The changes between two recorded versions."""

from pathlib import Path

from cypher.execution import QueryResult
from lineage.errors import UsageError
from lineage.history.downstream import find_downstream_tables
from lineage.history.renames import filter_renames
from lineage.history.versions import compare_snapshots
from pipelines.dates import resolve_version
from pipelines.workspace.database import open_for_reading
from pipelines.workspace.snapshots import load_current_snapshot, load_renames, restore_version
from reports.results import build_result

_COLUMNS = ("change", "what", "name", "detail", "before", "after", "downstream")


def compare_versions(workspace: Path, first: str | None, last: str | None) -> QueryResult:
    """`first` and `last` are versions or dates; by default the latest version and the one before it."""
    with open_for_reading(workspace) as open_workspace:
        versions = open_workspace.get_versions()
        end = resolve_version(last or str(len(versions)), versions)
        start = resolve_version(first, versions) if first else max(end - 1, 1)
        if start > end:
            raise UsageError(f"FROM is version {start}, which is later than TO, version {end}.")
        current = load_current_snapshot(open_workspace)
        old, new = (
            restore_version(open_workspace, current, start),
            restore_version(open_workspace, current, end),
        )
        renames = filter_renames(load_renames(open_workspace, start, end), old, new)

    old, _, changes = compare_snapshots(old, new, renames, versions[end])
    before = find_downstream_tables(old, [(c.subject, c.table_id) for c in changes if c.change == "removed"])
    after = find_downstream_tables(new, [(c.subject, c.table_id) for c in changes if c.change != "removed"])
    # One edited formula also changes each condition that uses it, so the conditions come last.
    changes = sorted(changes, key=lambda change: (change.table_id, change.what == "CONTROLS"))
    rows = [
        (
            *(text or None for text in (c.change, c.what, c.subject, c.detail, c.before, c.after)),
            (before if c.change == "removed" else after)[c.subject, c.table_id],
        )
        for c in changes
    ]
    span = f"version {start} ({versions[start]}) to version {end} ({versions[end]})"
    count = f"{len(rows):,} {'change' if len(rows) == 1 else 'changes'} from {span}."
    if len(versions) == 1:
        count = f"There is only version 1, of {versions[1]}, so nothing has changed yet."
    return build_result("diff", f"Changes from {span}", _COLUMNS, rows, count)
