"""The store that a question runs on. Embedded stores are caches, rebuilt when absent or damaged."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from typing import TYPE_CHECKING

from msgspec import json

from lineage.digests import compute_digest
from lineage.errors import HeadwaterError, UsageError
from lineage.model import FRAMES
from loaders.store import GraphStore
from pipelines.config import Config, OrderConfig
from pipelines.dates import resolve_version
from pipelines.workspace.database import Workspace, open_for_reading

if TYPE_CHECKING:
    from lineage.snapshot import Snapshot


@contextmanager
def open_store(
    workspace: Path, config: Config, neo4j: str | None = None, as_of: str | None = None
) -> Iterator[GraphStore]:
    """Open Neo4j if `neo4j` is given, else the embedded store, which matches the workspace.

    If `workspace` does not exist, as on an analyst's machine, the configured Neo4j is used.
    """
    if neo4j and as_of:
        raise UsageError("Neo4j holds only the present. Leave out --neo4j to ask about an earlier version.")
    uri = neo4j or ("" if as_of or workspace.exists() else config.neo4j.uri)
    store: GraphStore
    with ExitStack() as stack:
        if uri:
            from loaders.neo4j.store import Neo4jStore

            store = Neo4jStore(uri, config.neo4j.database)
        else:
            with open_for_reading(workspace) as open_workspace:
                store = _open_embedded_store(open_workspace, as_of, stack)
        yield stack.enter_context(closing(store))


def get_revision(workspace: Path, neo4j: str | None) -> str:
    """Return a value that changes whenever `open_store` would open another embedded store."""
    if neo4j or not workspace.exists():
        return ""
    with open_for_reading(workspace) as open_workspace:
        return open_workspace.get_state("revision")


def load_derived_snapshot(workspace: Workspace, as_of: str | None = None) -> Snapshot:
    from pipelines.input_digests import is_derived_by_current_code
    from pipelines.record import derive_properties
    from pipelines.workspace.snapshots import load_current_snapshot, restore_version

    versions = workspace.get_versions()
    number = resolve_version(as_of, versions) if as_of else len(versions)
    # The last run's rules, so that a store that is built again holds the same waves and loops.
    rules = json.decode(workspace.get_state("order") or "{}", type=OrderConfig)
    current = load_current_snapshot(workspace)
    previous = current if is_derived_by_current_code(workspace) else None
    return derive_properties(restore_version(workspace, current, number), rules, previous)


def get_embedded_path(workspace: Workspace, version: int | None = None) -> Path:
    """The file name is a digest of the store's inputs, so a stale store is never opened."""
    import ladybug

    cache_key = (workspace.get_state("revision"), version, FRAMES, ladybug.__version__)
    return workspace.directory / "stores" / f"{compute_digest(cache_key).hex()}.lbug"


def build_embedded_store(snapshot: Snapshot, path: Path) -> Snapshot | None:
    """Return the store's graph, or None if the store is already built."""
    from loaders.embedded.build import build_store
    from loaders.embedded.checksum import has_valid_checksum

    return None if has_valid_checksum(path) else build_store(snapshot, path, _get_base_directory(path))


def delete_stale_stores(current: Path) -> None:
    kept_paths = (current, _get_base_directory(current))
    for path in current.parent.iterdir():
        if path not in kept_paths:
            with suppress(OSError):  # Windows cannot delete an open file; the next run retries
                rmtree(path) if path.is_dir() else path.unlink()


def _get_base_directory(store: Path) -> Path:
    import ladybug

    from pipelines.input_digests import compute_code_digest

    return store.with_name(f"base-{compute_digest((compute_code_digest(), ladybug.__version__)).hex()}")


def _open_embedded_store(workspace: Workspace, as_of: str | None, stack: ExitStack) -> GraphStore:
    from loaders.embedded import EmbeddedStore

    versions = workspace.get_versions()
    version = resolve_version(as_of, versions) if as_of else None
    is_earlier = version not in (None, len(versions))
    path = get_embedded_path(workspace, version if is_earlier else None)
    with suppress(HeadwaterError):  # it is missing or damaged
        return EmbeddedStore(path, is_earlier_version=is_earlier)

    from tempfile import TemporaryDirectory

    from loaders.embedded.build import build_store

    if not os.access(path.parent if path.parent.exists() else workspace.directory, os.W_OK):
        path = Path(stack.enter_context(TemporaryDirectory()), path.name)
    build_store(load_derived_snapshot(workspace, as_of), path)
    return EmbeddedStore(path, is_earlier_version=is_earlier)
