"""Stores the records for row traces. A table gets a new row only when its record changes.

A record can change while the graph does not (an inner join becomes an outer join), so each row has its own
timestamp besides the version that was current.
"""

import zlib
from collections.abc import Callable, Iterable
from datetime import time

from msgspec import Struct, msgpack
from msgspec.structs import replace

from lineage.analysis import TableKind
from lineage.digests import compute_digest
from lineage.rows.records import LogicRecord, TableRecord
from pipelines.dates import is_version_number, parse_timestamp, resolve_version
from pipelines.workspace.database import Workspace

# SQLite takes the other columns from the row with the maximum. `packed` is NULL for a removed table.
_LATEST_ROWS = "SELECT table_id, digest, max(number) FROM row_records WHERE number <= ? GROUP BY table_id"


class TableNames(Struct, gc=False):
    """The part of a `TableRecord` by which users find it."""

    id: str
    name: str
    schema: str = ""
    alias: str = ""
    kind: TableKind = "table"
    aliases: tuple[str, ...] = ()


class RowRecordStore:
    """The records that were in force at `as_of`, a date or a version number; by default, the latest."""

    def __init__(self, workspace: Workspace, as_of: str | None = None) -> None:
        self._connection = workspace.connection
        condition, parameters = "1", list[int | str]()
        if as_of:
            version = resolve_version(as_of, workspace.get_versions())
            condition = "version <= ?" if is_version_number(as_of) else "at <= ?"
            parameters = [version if is_version_number(as_of) else parse_timestamp(as_of, time.max)]
        query = f"SELECT coalesce(max(number), 0) FROM row_records WHERE {condition}"
        (last_number,) = self._connection.execute(query, parameters).fetchone()
        rows = self._connection.execute(_LATEST_ROWS, (last_number,))
        self.entries: dict[str, tuple[bytes, int]] = {row[0]: row[1:] for row in rows if row[1]}

    def load_record(self, table_id: str) -> TableRecord:
        return _decode_record(self._load_packed_record(table_id), TableRecord)

    def load_names(self) -> list[TableNames]:
        return [
            _decode_record(self._load_packed_record(table_id), TableNames)
            for table_id in sorted(self.entries)
        ]

    def _load_packed_record(self, table_id: str) -> bytes:
        query = "SELECT packed FROM row_records WHERE number = ?"
        packed: bytes = self._connection.execute(query, (self.entries[table_id][1],)).fetchone()[0]
        return packed


def _decode_record[T](stored: bytes, record_type: type[T]) -> T:
    return msgpack.decode(zlib.decompress(stored), type=record_type)


def pack_records(records: Iterable[TableRecord]) -> dict[str, bytes]:
    return {record.id: msgpack.encode(record) for record in records}


def save_records(workspace: Workspace, packed_records: dict[str, bytes], timestamp: str) -> None:
    """Call it after the run's version is saved."""
    digests = {table_id: entry[0] for table_id, entry in RowRecordStore(workspace).entries.items()}
    changes: list[tuple[str, bytes | None, bytes | None]] = [
        (table_id, digest, zlib.compress(packed, 1))
        for table_id, packed in packed_records.items()
        if (digest := compute_digest(packed)) != digests.get(table_id)
    ]
    changes += ((table_id, None, None) for table_id in sorted(digests.keys() - packed_records.keys()))
    version = len(workspace.get_versions())
    workspace.connection.executemany(
        "INSERT INTO row_records (version, at, table_id, digest, packed) VALUES (?, ?, ?, ?, ?)",
        ((version, timestamp, *change) for change in changes),
    )


def mask_records(workspace: Workspace, mask_text: Callable[[str], str]) -> bool:
    """Apply `mask_text` to the SQL of every stored record. Return whether any record changed."""

    def mask_logic(record: LogicRecord) -> LogicRecord:
        logic = record.logic
        bindings = tuple(replace(binding, sql=mask_text(binding.sql)) for binding in logic.bindings)
        queries = tuple(replace(query, sql=mask_text(query.sql)) for query in logic.function_queries)
        return replace(
            record,
            logic=replace(logic, sql=mask_text(logic.sql), bindings=bindings, function_queries=queries),
        )

    changes = []
    for number, packed in workspace.connection.execute(
        "SELECT number, packed FROM row_records WHERE packed NOTNULL"
    ):
        record = _decode_record(packed, TableRecord)
        writes = tuple(replace(write, logic=tuple(map(mask_logic, write.logic))) for write in record.writes)
        if writes != record.writes:
            masked = msgpack.encode(replace(record, writes=writes))
            changes.append((compute_digest(masked), zlib.compress(masked, 1), number))
    workspace.connection.executemany(
        "UPDATE row_records SET digest = ?, packed = ? WHERE number = ?", changes
    )
    return bool(changes)
