"""The base of later stores: the last store that was bulk-loaded, with the graph that it holds.

LadybugDB has corrupted files that were updated repeatedly, so each update starts from a copy of the base.
"""

import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pyarrow as pa

from lineage.model import FRAMES, NODES
from lineage.precomputed.store_graph import DERIVED_FRAMES
from lineage.snapshot import Snapshot, from_arrow, to_arrow
from loaders.embedded.bulk_load import write_database
from loaders.embedded.checksum import append_checksum, has_valid_checksum, remove_checksum
from loaders.embedded.update import apply_updates, compute_updates, verify_updates

MIN_ROW_COUNT = 200_000  # before derivation; a smaller graph is loaded about as quickly as it is updated
# Only a label with an index can get rows later. These are often empty at first.
_GROWING_LABELS = {"Change", "Finding", "Loop", *DERIVED_FRAMES}
_STORE_NAME, _GRAPH_NAME = "store", "graph.zip"


def write_base(sliced: Snapshot, get_derived: Callable[[], Snapshot], path: Path, directory: Path) -> None:
    """Bulk-load the graph into `path`, and replace the base in `directory` whole, so that its files match."""
    (staged := path.with_name("base")).mkdir()
    with ThreadPoolExecutor(1) as pool:
        saved = pool.submit(lambda: _save_graph(sliced | get_derived(), staged / _GRAPH_NAME))
        write_database(sliced, get_derived, path, _list_indexed_labels(sliced))
        saved.result()
    append_checksum(path)
    shutil.copyfile(path, staged / _STORE_NAME)
    shutil.rmtree(directory, ignore_errors=True)
    staged.rename(directory)


def load_graph(directory: Path) -> Snapshot | None:
    """Return None if the base is missing or damaged."""
    if not has_valid_checksum(directory / _STORE_NAME):
        return None
    try:
        with ZipFile(directory / _GRAPH_NAME) as archive:
            return {
                frame: from_arrow(frame, pa.ipc.open_stream(archive.read(frame)).read_all())
                for frame in FRAMES
            }
    except OSError, KeyError, BadZipFile:
        return None


def copy_updated_base(directory: Path, base_graph: Snapshot, graph: Snapshot, path: Path) -> bool:
    """Write `graph` to `path`. Return False if it differs too much from the base, or the update fails."""
    if (updates := compute_updates(base_graph, graph)) is None:
        return False
    if not updates.keys() & NODES.keys() <= _list_indexed_labels(base_graph):
        return False
    # The base is hidden meanwhile, so that an update that crashes the process is not tried by the next run.
    hidden_path = (directory / _STORE_NAME).rename(directory / "updating")
    shutil.copyfile(hidden_path, updated_path := path.with_name("updated"))
    remove_checksum(updated_path)
    try:
        apply_updates(updated_path, updates)
        is_verified = verify_updates(updated_path, updates, graph)
    except RuntimeError:
        return False
    hidden_path.rename(directory / _STORE_NAME)
    if is_verified:
        append_checksum(updated_path.rename(path))
    return is_verified


def _list_indexed_labels(graph: Snapshot) -> set[str]:
    return {label for label in NODES if label in _GROWING_LABELS or not graph[label].empty}


def _save_graph(graph: Snapshot, path: Path) -> None:
    options = pa.ipc.IpcWriteOptions(compression="lz4")
    with ZipFile(path, "w") as archive:  # for its checksums
        for frame in FRAMES:
            table = to_arrow(frame, graph[frame])
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
                writer.write_table(table)
            archive.writestr(frame, memoryview(sink.getvalue()))
