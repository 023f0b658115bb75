"""Query usage in the workspace. Unlike the lineage, it can't be made again from the sources."""

from compression import zstd

from msgspec import msgpack

from lineage.history.versions import Version
from lineage.identity import NamingRules
from lineage.migration.retirement import derive_retirement
from lineage.snapshot import Snapshot
from lineage.usage.graph import add_usage
from lineage.usage.read_sets import ReadSetAnalyzer
from lineage.usage.store import SourceUsage, UsageStore
from pipelines.workspace.database import Workspace
from pipelines.workspace.location import ProjectPaths

USAGE_ORIGIN = "(usage)"  # among the documents, whose other keys are paths and sources' names


class StoredUsage(UsageStore):
    def __init__(self, workspace: Workspace, paths: ProjectPaths) -> None:
        self._connection, self._paths = workspace.connection, paths
        stored = self._connection.execute(
            "SELECT packed FROM documents WHERE origin = ?", (USAGE_ORIGIN,)
        ).fetchone()
        super().__init__(
            msgpack.decode(zstd.decompress(stored[0]), type=dict[str, SourceUsage]) if stored else {}
        )
        self.sources = {paths.decode_path(source): usage for source, usage in self.sources.items()}

    def apply_to_snapshot(self, snapshot: Snapshot, version: Version | None, naming: NamingRules) -> Snapshot:
        """Count this run's queries against `snapshot`, and return it with usage added."""
        if version:
            self.rename_ids(version.renames.get("Table", {}) | version.renames.get("Field", {}))
        if self.has_pending or (version and any(usage.deferred for usage in self.sources.values())):
            self.count_pending_executions(ReadSetAnalyzer(snapshot, naming))
        return derive_retirement(add_usage(snapshot, self.sources.values()), self.sources.values())

    def save_changes(self) -> None:
        sources = {self._paths.encode_path(source): usage for source, usage in self.sources.items()}
        packed = zstd.compress(msgpack.encode(sources), 1)
        self._connection.execute("REPLACE INTO documents VALUES (?, ?)", (USAGE_ORIGIN, packed))
