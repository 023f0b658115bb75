"""Compares a new snapshot with the previous one."""

from typing import NamedTuple

import pandas as pd

from lineage.history.changes import Change, list_changes
from lineage.history.deltas import Delta, compute_delta, drop_dangling_relationships, revert_deltas
from lineage.history.renames import Renames, apply_renames, find_renames
from lineage.snapshot import Snapshot, build_frame

_LOG_FRAMES = ("Version", "Change", "Change-BELONGS_TO-Version")


class Version(NamedTuple):
    number: int
    at: str
    delta: Delta  # empty for the first, which nothing comes before
    renames: Renames
    changes: list[Change]


def build_next_version(
    old: Snapshot, new: Snapshot, timestamp: str, *, naming_changed: bool
) -> tuple[Snapshot, Version | None]:
    """Return `new` with its dates and change log, and its version, or None if nothing changed."""
    number = len(old["Version"]) + 1
    dated, delta = compute_delta(old, new, timestamp)
    if not delta.frames:
        return dated | {frame: old[frame] for frame in _LOG_FRAMES}, None
    if number == 1:
        version = Version(number, timestamp, Delta({}, {}), {}, [])
    elif renames := find_renames(old, new, naming_changed=naming_changed):
        old, dated, changes = compare_snapshots(old, new, renames, timestamp)
        version = Version(number, timestamp, delta, renames, changes)
    else:
        version = Version(number, timestamp, delta, {}, list_changes(old, new, delta, {}))
    log = {
        frame: pd.concat([old[frame], rows], ignore_index=True)
        for frame, rows in _build_log_frames(version).items()
    }
    return dated | log, version


def compare_snapshots(
    old: Snapshot, new: Snapshot, renames: Renames, timestamp: str
) -> tuple[Snapshot, Snapshot, list[Change]]:
    """`old` under the new ids, `new` with its dates, and the changes from one to the other."""
    old = apply_renames(old, renames)
    dated, delta = compute_delta(old, new, timestamp)
    return old, dated, list_changes(old, new, delta, renames)


def reconstruct_version(current: Snapshot, number: int, later_deltas: list[Delta]) -> Snapshot:
    snapshot = drop_dangling_relationships(revert_deltas(current, later_deltas), later_deltas)
    mask = (current["Change"]["version"] <= number).to_numpy(bool)
    snapshot["Version"] = current["Version"][:number]
    snapshot["Change"] = current["Change"][mask]
    snapshot["Change-BELONGS_TO-Version"] = current["Change-BELONGS_TO-Version"][mask]
    return snapshot


def _build_log_frames(version: Version) -> Snapshot:
    number, timestamp = version.number, version.at
    rows = [
        {
            "id": f"{number}.{n}",
            "name": f"{c.what} {c.change}",
            "version": number,
            "at": timestamp,
            **c._asdict(),
        }
        for n, c in enumerate(version.changes, 1)
    ]
    log = (
        [{"id": str(number), "name": f"Version {number}", "number": number, "at": timestamp}],
        rows,
        [{"start": row["id"], "end": str(number)} for row in rows],
    )
    return {frame: build_frame(frame, frame_rows) for frame, frame_rows in zip(_LOG_FRAMES, log, strict=True)}
