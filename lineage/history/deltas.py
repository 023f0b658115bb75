"""A version is the rows that it added and removed, for nodes and relationships alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from lineage.model import FRAMES, NODES, RELATIONSHIPS, get_frame_columns
from lineage.snapshot import Snapshot, diff_rows, find_indexes, subtract_rows

VERSIONED_COLUMNS = {
    frame: [column.name for column in get_frame_columns(frame) if column.versioned]
    for frame, declaration in FRAMES.items()
    if declaration.versioned
}


class Delta(NamedTuple):
    """An altered row is in both. A frame that did not change is in neither."""

    added: Snapshot
    removed: Snapshot

    @property
    def frames(self) -> list[str]:
        return [frame for frame in VERSIONED_COLUMNS if frame in self.added]


def compute_delta(old: Snapshot, new: Snapshot, timestamp: str) -> tuple[Snapshot, Delta]:
    """Return `new` with `valid_from` (from `old` if unchanged, else `timestamp`), and the delta."""
    dated, delta = dict(new), Delta({}, {})
    for frame, columns in VERSIONED_COLUMNS.items():
        old_indexes, is_added, is_removed = diff_rows(old[frame], new[frame], columns)
        removed = old[frame][is_removed]
        if "valid_from" in removed:
            valid_from = old[frame]["valid_from"].array.take(
                old_indexes, allow_fill=True, fill_value=timestamp
            )
            dated[frame] = new[frame].assign(valid_from=valid_from)
            removed = removed.assign(valid_to=removed["valid_to"].fillna(timestamp))
        added = dated[frame][is_added]
        if len(added) or len(removed):
            delta.added[frame], delta.removed[frame] = added, removed
    return dated, delta


def revert_deltas(current: Snapshot, later_deltas: Iterable[Delta]) -> Snapshot:
    """Return the snapshot as it was before `later_deltas`, which are given oldest first."""
    deltas = list(later_deltas)
    reverted = dict(current)
    for frame, columns in VERSIONED_COLUMNS.items():
        events = [
            rows[frame].assign(was_there=was_there)
            for delta in deltas
            for rows, was_there in ((delta.removed, True), (delta.added, False))
            if frame in rows
        ]
        if events:
            # A row existed if its first later event is a removal.
            first_events = pd.concat(events).drop_duplicates(columns)
            restored = first_events[first_events.pop("was_there")]
            reverted[frame] = pd.concat(
                [subtract_rows(current[frame], first_events, columns), restored], ignore_index=True
            )
    return reverted


def drop_dangling_relationships(snapshot: Snapshot, later_deltas: Sequence[Delta]) -> Snapshot:
    """Drop the unversioned relationships whose nodes only `later_deltas` have added."""
    later_ids = {
        label: subtract_rows(pd.concat(added), snapshot[label], ["id"])["id"]
        for label in NODES
        if (added := [delta.added[label] for delta in later_deltas if label in delta.added])
    }
    result = dict(snapshot)
    for frame, declaration in RELATIONSHIPS.items():
        for column, label in (("start", declaration.start), ("end", declaration.end)):
            if not declaration.versioned and len(later_ids.get(label, ())):
                is_kept = find_indexes(result[frame][column], later_ids[label]) < 0
                result[frame] = result[frame][is_kept].reset_index(drop=True)
    return result
