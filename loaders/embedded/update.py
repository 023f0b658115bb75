"""Applies the difference between two graphs to a LadybugDB file, and verifies the result."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, cast

import ladybug
import pandas as pd
import pyarrow as pa

from lineage.model import FRAMES, NODES, RELATIONSHIPS, get_frame_columns
from lineage.snapshot import (
    Snapshot,
    are_columns_equal,
    diff_rows,
    find_indexes,
    find_row_indexes,
    from_arrow,
    to_arrow,
)
from loaders.embedded.bulk_load import copy_rows
from loaders.embedded.database import connect_database, open_database

MAX_UPDATED_FRACTION = 0.05
_THREAD_COUNT = 2  # each holds a frame's copy in memory
_JOIN_ORDERS = ("(a JOIN x) JOIN b", "(b JOIN x) JOIN a")  # a scan from the starts, and from the ends
_ENDS = ["start", "end"]


class FrameUpdate(NamedTuple):
    deleted: pd.DataFrame  # the ids of nodes, or the ends of relationships
    inserted: pd.DataFrame
    altered: pd.DataFrame  # the ids of nodes, and the columns that differ in any of them

    @property
    def row_count(self) -> int:
        return sum(map(len, self))


def compute_updates(old: Snapshot, new: Snapshot) -> dict[str, FrameUpdate] | None:
    """Return the update of each frame that differs, or None if a bulk load of `new` is faster."""
    frames = [
        frame for frame in FRAMES if not are_columns_equal(old[frame], new[frame], _list_columns(frame))
    ]
    updates = {
        frame: (_diff_nodes if frame in NODES else _diff_relationships)(
            old[frame], new[frame], _list_columns(frame)
        )
        for frame in frames
    }
    updated_count = sum(update.row_count for update in updates.values())
    return updates if updated_count <= MAX_UPDATED_FRACTION * count_rows(new) else None


def count_rows(graph: Snapshot) -> int:
    return sum(map(len, graph.values()))


def apply_updates(path: Path, updates: Mapping[str, FrameUpdate]) -> None:
    with connect_database(path, read_only=False) as connection:
        connection.execute("BEGIN TRANSACTION")
        for frame, update in reversed(list(updates.items())):  # relationships before their nodes
            _match_rows(connection, frame, update.deleted, "DELETE x")
        for frame, update in updates.items():
            assignments = ", ".join(f"x.`{name}` = `new_{name}`" for name in list(update.altered)[1:])
            _match_rows(connection, frame, update.altered, f"SET {assignments}")
            if len(update.inserted):
                copy_rows(connection, FRAMES[frame], to_arrow(frame, update.inserted))
        connection.execute("COMMIT")
        connection.execute("CHECKPOINT")


def verify_updates(path: Path, updates: Mapping[str, FrameUpdate], graph: Snapshot) -> bool:
    """Whether `path` equals `graph` in every column that was written. A checkpoint rewrites whole columns."""

    def verify_frame(frame: str) -> bool:
        update, expected = updates[frame], graph[frame]
        is_only_altered = len(update.altered) == update.row_count > 0
        columns = list(update.altered.columns) if is_only_altered else _list_columns(frame)
        with closing(ladybug.Connection(database, num_threads=1)) as connection:
            if frame in RELATIONSHIPS and not _are_directions_equal(connection, frame):
                return False
            stored = read_frame(connection, frame, columns)
        _, is_missing, is_extra = diff_rows(stored, expected, columns)
        return len(stored) == len(expected) and not (is_missing.any() or is_extra.any())

    with closing(open_database(path, read_only=True)) as database, ThreadPoolExecutor(_THREAD_COUNT) as pool:
        return all(pool.map(verify_frame, updates))


def read_frame(connection: ladybug.Connection, frame: str, columns: list[str]) -> pd.DataFrame:
    variables = {} if frame in NODES else {"start": "a.id", "end": "b.id"}
    items = ", ".join(f"{variables.get(name, f'x.`{name}`')} AS `{name}`" for name in columns)
    # The rows then come nearly in the frame's own order, which `diff_rows` compares fastest.
    is_ordered_by_end = frame in RELATIONSHIPS and RELATIONSHIPS[frame].type in ("USED_IN", "CONTROLS")
    hint = "" if frame in NODES else f"HINT {_JOIN_ORDERS[is_ordered_by_end]}"
    query = f"MATCH {_format_pattern(frame)} {hint} RETURN {items}"
    with cast(ladybug.QueryResult, connection.execute(query)) as result:
        return from_arrow(frame, result.get_as_arrow(0))


def _are_directions_equal(connection: ladybug.Connection, frame: str) -> bool:
    """A relationship is stored once for each direction, and `read_frame` scans only one of them."""
    checksums = []
    for join_order in _JOIN_ORDERS:
        items = "count(*), sum((offset(id(a)) + 1) * (offset(id(b)) + 1))"
        query = f"MATCH {_format_pattern(frame)} HINT {join_order} RETURN {items}"
        with cast(ladybug.QueryResult, connection.execute(query)) as result:
            checksums.append(result.get_next())
    return checksums[0] == checksums[1]


def _diff_nodes(old: pd.DataFrame, new: pd.DataFrame, columns: list[str]) -> FrameUpdate:
    _, is_added, is_removed = diff_rows(old, new, columns)
    old, new = old[is_removed], new[is_added]
    old_indexes, is_inserted, is_deleted = diff_rows(old, new, ["id"])
    before, after = old.take(old_indexes[~is_inserted]), new[~is_inserted]
    compared = ["id", *(name for name in columns if not are_columns_equal(before, after, [name]))]
    return FrameUpdate(old[["id"]][is_deleted], new[is_inserted], after[compared])


def _diff_relationships(old: pd.DataFrame, new: pd.DataFrame, columns: list[str]) -> FrameUpdate:
    """A relationship has no key, so all those between two nodes are replaced together."""
    _, is_added, is_removed = diff_rows(old, new, columns)
    deleted = old[_ENDS][is_removed].drop_duplicates()
    is_replaced = find_indexes(new["start"], deleted["start"]) >= 0
    is_replaced[is_replaced] = find_row_indexes(new[is_replaced], deleted, _ENDS) >= 0
    return FrameUpdate(deleted, new[is_added | is_replaced], deleted[:0])


def _match_rows(connection: ladybug.Connection, frame: str, rows: pd.DataFrame, action: str) -> None:
    """Run the clause `action` on each `x` that `rows` identify. It sees their columns as `new_<name>`."""
    if len(rows):
        columns: dict[str, Any] = {f"new_{name}": rows[name] for name in rows}
        keys = "x.id = new_id" if frame in NODES else "a.id = new_start AND b.id = new_end"
        query = f"LOAD FROM $rows MATCH {_format_pattern(frame)} WHERE {keys} {action}"
        connection.execute(query, {"rows": pa.table(columns).combine_chunks()})


def _format_pattern(frame: str) -> str:
    if relationship := RELATIONSHIPS.get(frame):
        return f"(a:`{relationship.start}`)-[x:`{relationship.type}`]->(b:`{relationship.end}`)"
    return f"(x:`{frame}`)"


def _list_columns(frame: str) -> list[str]:
    return [column.name for column in get_frame_columns(frame)]
