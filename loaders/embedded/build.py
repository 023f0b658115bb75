"""Writes a snapshot to a new LadybugDB file, which then replaces the old one atomically."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lineage.errors import HeadwaterError
from lineage.precomputed.store_graph import split_store_graph
from lineage.snapshot import Snapshot
from loaders.embedded import base
from loaders.embedded.bulk_load import write_database
from loaders.embedded.checksum import append_checksum
from loaders.embedded.update import count_rows


def build_store(snapshot: Snapshot, path: Path, base_directory: Path | None = None) -> Snapshot:
    """Return the stored graph. Readers that have the old file open keep it. If this fails, that file stays.

    A large store is saved in `base_directory`, and a later call updates a copy of it if few rows differ.
    That base must have been saved by the same code, because derived frames are reused from it.
    """
    base_graph = base.load_graph(base_directory) if base_directory else None
    sliced, derive_frames = split_store_graph(snapshot, base_graph)
    with _replace_file(path) as new_path, ThreadPoolExecutor(1) as pool:
        get_derived = pool.submit(derive_frames).result  # beside the bulk load, which keeps one core busy
        if not base_directory or count_rows(sliced) < base.MIN_ROW_COUNT:
            write_database(sliced, get_derived, new_path)
            append_checksum(new_path)
        elif not (
            base_graph
            and base.copy_updated_base(base_directory, base_graph, sliced | get_derived(), new_path)
        ):
            del base_graph, derive_frames  # the bulk load needs the memory
            base.write_base(sliced, get_derived, new_path, base_directory)
    return sliced | get_derived()


@contextmanager
def _replace_file(path: Path) -> Iterator[Path]:
    """Yield a path in an empty directory. The file that is written there then replaces `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f"{path.name}.", suffix=".tmp", dir=path.parent) as directory:
            yield (new_path := Path(directory, path.name))
            new_path.replace(path)
    except (OSError, RuntimeError) as error:
        raise HeadwaterError(f"Could not write the graph to {path}: {error}") from error
