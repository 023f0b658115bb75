"""Converts a workspace of an earlier format to the current one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipelines.workspace.database import Workspace

type MigrationStep = Callable[[Workspace], None]


def _migrate_inputs(workspace: Workspace) -> None:
    """Store paths relative to the project, and measure each input so that the next run is guarded."""
    from msgspec.structs import replace

    from pipelines.extract.measures import measure_documents
    from pipelines.workspace.extract_store import ExtractStore, unpack_extracts
    from pipelines.workspace.location import create_location

    sql = workspace.connection
    sql.execute("CREATE TABLE skipped_files (origin TEXT PRIMARY KEY, source TEXT, reason TEXT, stamp BLOB)")
    source_paths = [path for (path,) in sql.execute("SELECT path FROM sources WHERE path <> ''")]
    extract_store = ExtractStore(workspace, create_location(workspace, source_paths))
    for origin, record in list(extract_store.records.items()):
        if not record.database:
            (packed,) = sql.execute("SELECT packed FROM documents WHERE origin = ?", (origin,)).fetchone()
            sql.execute("DELETE FROM documents WHERE origin = ?", (origin,))
            sql.execute("DELETE FROM parts WHERE origin = ?", (origin,))
            extract_store.put_record(
                replace(record, measures=measure_documents(unpack_extracts(packed))), packed
            )
    extract_store.save_changes()


def _scrub_secrets(workspace: Workspace) -> None:
    if workspace.connection.execute("SELECT 1 FROM documents UNION ALL SELECT 1 FROM frames").fetchone():
        from pipelines.workspace.scrubbing import scrub_workspace

        scrub_workspace(workspace)


def _add_finding_subjects(workspace: Workspace) -> None:
    if workspace.connection.execute("SELECT 1 FROM frames").fetchone():
        from pipelines.workspace.finding_subjects import add_finding_subjects

        add_finding_subjects(workspace)


def _create_additions_table(workspace: Workspace) -> None:
    workspace.connection.execute("CREATE TABLE neo4j_additions (key TEXT PRIMARY KEY, record TEXT NOT NULL)")


def _create_row_records_table(workspace: Workspace) -> None:
    workspace.connection.execute(
        "CREATE TABLE IF NOT EXISTS row_records (number INTEGER PRIMARY KEY, version INTEGER NOT NULL,"
        " at TEXT NOT NULL, table_id TEXT NOT NULL, digest BLOB, packed BLOB)"
    )


# The steps from each format to the next. A new workspace is created in format 1 and passes through them too.
# A step must not commit, and must change only `workspace.sql`: reading commands apply it to a copy in memory.
# It imports what it needs inside its function, so that start-up stays fast.
MIGRATION_STEPS: dict[int, list[MigrationStep]] = {
    1: [
        _create_additions_table,
        _create_row_records_table,  # which scrubbing reads
        _migrate_inputs,
        _scrub_secrets,
        _add_finding_subjects,
    ],
    2: [_create_row_records_table],
}

FORMAT = max(MIGRATION_STEPS) + 1


def migrate_workspace(workspace: Workspace, from_format: int) -> None:
    """Apply every step from `from_format` to `FORMAT` in the open transaction. The caller commits."""
    for source_format in range(from_format, FORMAT):
        for step in MIGRATION_STEPS[source_format]:
            step(workspace)
    workspace.connection.execute(f"PRAGMA user_version = {FORMAT}")
