"""The files of a git working tree that differ from a revision, and their content in that revision."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from lineage.errors import UsageError

_REGULAR_FILE_MODE, _SUBMODULE_MODE = b"100", b"160000"


class GitChanges(NamedTuple):
    root: str
    commit: str
    # By the absolute path of each changed file: a copy of its old content, or None if it is new.
    old_copies: dict[str, str | None]
    submodules: list[str]  # the paths of those that changed, whose old files are not known


def find_changes(revision: str, copy_directory: Path) -> GitChanges:
    """Compare the working tree, untracked files included, with the commit at which it left `revision`."""
    root = os.path.realpath(os.fsdecode(_run_git(".", "rev-parse", "--show-toplevel")).removesuffix("\n"))
    try:
        commit = _run_git(
            root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        ).decode()
    except UsageError:
        raise UsageError(
            f"--base {revision}: {root} has no such revision. In a shallow clone, fetch it first."
        ) from None
    # Later commits of the base branch are not part of the change. A shallow clone has no common ancestor.
    commit = (
        _run_git(root, "merge-base", commit.strip(), "HEAD", check=False).decode().strip() or commit.strip()
    )

    untracked = _run_git(root, "ls-files", "--others", "--exclude-standard", "-z").split(b"\0")[:-1]
    old_copies: dict[str, str | None] = {str(Path(root, os.fsdecode(name))): None for name in untracked}
    entries = _run_git(root, "diff", "--raw", "--no-abbrev", "--no-renames", "-z", commit, "--").split(b"\0")
    submodules = []
    for index, (details, name) in enumerate(zip(entries[:-1:2], entries[1::2], strict=True)):
        old_mode, new_mode, old_blob, *_ = details[1:].split()
        path = Path(root, os.fsdecode(name))
        old_copies[str(path)] = None
        if _SUBMODULE_MODE in (old_mode, new_mode):
            submodules.append(str(path))
        if old_mode.startswith(_REGULAR_FILE_MODE):
            copy = copy_directory / f"{index}{path.suffix}"
            filters = ("--filters", f"--path={os.fsdecode(name)}")  # line endings and Git LFS
            copy.write_bytes(_run_git(root, "cat-file", *filters, old_blob.decode()))
            old_copies[str(path)] = str(copy)
    return GitChanges(root, commit, old_copies, submodules)


def _run_git(directory: str, *arguments: str, check: bool = True) -> bytes:
    try:
        process = subprocess.run(["git", "-C", directory, *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise UsageError("--base needs git, which is not on the PATH.") from None
    if check and process.returncode:
        raise UsageError(
            f"--base: git {arguments[0]} failed: {process.stderr.decode(errors='replace').strip()}"
        )
    return process.stdout
