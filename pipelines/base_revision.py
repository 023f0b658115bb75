"""Prepares a copy of the workspace in which the working tree's files are as they were in a git revision."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lineage.progress import ProgressCallback
from pipelines.config import Config
from pipelines.extract.moves import iter_predecessors
from pipelines.extract.refresh import ReadTarget, refresh_sources, resolve_targets
from pipelines.git_revision import GitChanges, find_changes
from pipelines.workspace.database import Workspace, is_workspace, open_for_writing, open_memory_copy
from pipelines.workspace.extract_store import ExtractStore, is_under


class BaseState(NamedTuple):
    workspace: Workspace
    source_names: list[str]  # the sources or paths to compare with it
    changed_paths: list[str]
    root: str  # of the repository
    unchecked: list[str]  # one message for each thing that could hide a break


@contextmanager
def open_base_state(
    directory: Path, revision: str, paths: Sequence[str], config: Config, progress: ProgressCallback
) -> Iterator[BaseState]:
    """The workspace in `directory`, if there is one, supplies the lineage from outside the repository.

    It may have been recorded before or after the change, since the repository's sources are read again.
    """
    has_workspace = is_workspace(directory)
    with (
        TemporaryDirectory() as temporary,
        open_memory_copy(directory)
        if has_workspace
        else open_for_writing(Path(temporary, "workspace")) as workspace,
    ):
        changes = find_changes(revision, Path(temporary))
        store = ExtractStore(workspace)
        names = _select_sources(changes, store, config, has_workspace) or list(paths) or ["."]
        targets = resolve_targets(names, config, store)
        if not any(target.name in store.sources for target in targets):
            _remove_other_checkouts(store, targets, changes)
        refresh_sources(store, targets, config, progress, accept_shrink=True, substitutes=changes.old_copies)
        store.save_changes()
        unchecked = [
            f"The source {name} was not read: {directory} holds no run of it."
            for name in config.sources
            if name not in store.sources
        ]
        unchecked += (
            f"The submodule {path} has changed, and its files were not compared."
            for path in changes.submodules
            if any(is_under(path, item.path) or is_under(item.path, path) for item in targets if item.path)
        )
        changed_paths = sorted(
            path for path in changes.old_copies if any(is_under(path, target.path) for target in targets)
        )
        yield BaseState(workspace, list(paths) or names, changed_paths, changes.root, unchecked)


def _select_sources(
    changes: GitChanges, store: ExtractStore, config: Config, has_workspace: bool
) -> list[str]:
    """The file sources in the repository or, if no workspace has recorded them, all."""
    paths = {name: source.path for name, source in (config.sources or store.sources).items() if source.path}
    return [
        name
        for name, path in paths.items()
        if any(is_under(changed, path) for changed in changes.old_copies)
        or (Path(path).exists() and (_overlaps_repository(path, changes) or not has_workspace))
    ]


def _remove_other_checkouts(store: ExtractStore, targets: Sequence[ReadTarget], changes: GitChanges) -> None:
    """Their copy of a deleted file would still define its objects."""
    foreign = [
        item for item in store.sources.values() if item.path and not _overlaps_repository(item.path, changes)
    ]
    for source in {item for target in targets for item in iter_predecessors(target, foreign, store)}:
        store.remove_source(source.name)


def _overlaps_repository(path: str, changes: GitChanges) -> bool:
    return is_under(path, changes.root) or is_under(changes.root, path)
