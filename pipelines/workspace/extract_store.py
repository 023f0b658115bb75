"""Stores the last good extracts of each source."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from compression import zstd
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import astuple, replace

from extractors.raw_extract import RawExtract
from pipelines.workspace.database import Workspace
from pipelines.workspace.location import ProjectPaths, get_project_paths, load_location
from pipelines.workspace.outputs import load_output_digests
from pipelines.workspace.usage import StoredUsage


class StoredSource(Struct, frozen=True):
    name: str  # from the configuration, or else its path
    path: str = ""
    last_good: str = ""
    error: str = ""  # why its last run failed


class InputRecord(Struct, frozen=True):
    """One unit of input: a file, one extractor's CSV files in a directory, or a database."""

    origin: str
    source: str
    tool: str = ""
    from_repository: bool = False
    stamp: bytes = b""  # digest of file sizes, timestamps and read settings
    content: bytes = b""  # digest of file contents and read settings
    rows: dict[str, int] = {}  # per raw table
    unread: tuple[str, ...] = ()  # the raw tables that were refused, or shown only in part
    error: str = ""  # set if it has never been readable
    database: str = ""  # the source whose dictionary it holds, fully or partly
    turn: int = 0  # read sequence number among the records of `database`
    assumed: tuple[str, ...] = ()  # files whose encoding was guessed
    measures: dict[str, dict[int, int]] = {}  # of its lineage, for the shrink guard
    error_line: str = ""  # where a SQL file holds an error message of Oracle's
    row_digests: tuple[bytes, ...] = ()  # of the rows that the next read of a database may reuse
    unmarked_count: int = 0  # its CSV files with no end marker


class SkippedFile(NamedTuple):
    source: str
    reason: str
    stamp: bytes = b""  # as in `InputRecord`, if the file need not be read again while it is the same


class ExtractStore:
    """Changes stay in memory until `save_changes`, so they can be evaluated without recording."""

    def __init__(self, workspace: Workspace, paths: ProjectPaths | None = None) -> None:
        self._connection, self._paths = workspace.connection, paths or get_project_paths(workspace)
        decode_path = self._paths.decode_path
        rows = self._connection.execute("SELECT * FROM sources")
        self.sources = {
            item.name: item for item in (_map_source(StoredSource(*r), decode_path) for r in rows)
        }
        summaries = self._connection.execute("SELECT summary FROM parts")
        records = (_map_record(_decode_record(summary), decode_path) for (summary,) in summaries)
        self.records = {record.origin: record for record in records}
        self.skipped_files = {
            decode_path(origin): SkippedFile(decode_path(source), reason, stamp)
            for origin, source, reason, stamp in self._connection.execute("SELECT * FROM skipped_files")
        }
        self._former_projects = load_location(workspace).former_projects
        self.output_digests = load_output_digests(workspace.directory)
        self._saved_records = dict(self.records)
        self._packed: dict[str, bytes] = {}
        self._unpacked: dict[str, list[RawExtract]] = {}  # several stages load every extract
        self.usage = StoredUsage(workspace, self._paths)

    def get_source_records(self, source: str) -> list[InputRecord]:
        return [record for record in self.records.values() if record.source == source]

    def get_records_under(self, path: str) -> list[InputRecord]:
        return [record for record in self.records.values() if is_under(record.origin, path)]

    def get_former_paths(self, path: str) -> list[str]:
        """What `path` was before each move or copy of the project."""
        stored = self._paths.encode_path(path)
        return [ProjectPaths(directory).decode_path(stored) for directory in self._former_projects]

    def put_record(self, record: InputRecord, packed: bytes | None = None) -> None:
        """`packed` is None if the extracts of `record` are unchanged."""
        if record.database and packed is not None:
            sequence_numbers = (
                other.turn for other in self.records.values() if other.database == record.database
            )
            record = replace(record, turn=max(sequence_numbers, default=0) + 1)
        self.records[record.origin] = record
        if packed is not None:
            self.set_packed_extracts(record.origin, packed)

    def replace_skipped_files(
        self, source: str, source_path: str, path: str, skipped: Mapping[str, SkippedFile]
    ) -> None:
        """`skipped` holds the files just skipped under `path`, which is at or under `source_path`."""
        self.skipped_files = {
            origin: file
            for origin, file in self.skipped_files.items()
            if file.source != source or not (path == source_path or is_under(origin, path))
        } | dict(skipped)

    def get_unsaved_origins(self) -> set[str]:
        return self._packed.keys() & self.records.keys()

    def has_changed_inputs(self) -> bool:
        return bool(self._packed) or self.records.keys() != self._saved_records.keys()

    def get_packed_extracts(self, origin: str) -> bytes:
        if (packed := self._packed.get(origin)) is None:
            query = "SELECT packed FROM documents WHERE origin = ?"
            (packed,) = self._connection.execute(query, (self._paths.encode_path(origin),)).fetchone()
        return bytes(packed)

    def set_packed_extracts(self, origin: str, packed: bytes) -> None:
        """Replace the extracts of `origin`. Unlike `put_record`, this does not count as a new read."""
        self._packed[origin] = packed
        self._unpacked.pop(origin, None)

    def remove_source(self, source: str) -> None:
        for record in self.get_source_records(source):
            del self.records[record.origin]
        del self.sources[source]
        self.usage.remove_source(source)

    def load_extracts(self, records: Iterable[InputRecord] | None = None) -> list[RawExtract]:
        decode_path = self._paths.decode_path
        extracts = []
        dictionary_reads = defaultdict(list)
        for record in self.records.values() if records is None else records:
            if record.origin not in self._unpacked:
                self._unpacked[record.origin] = [
                    replace(item, origin=decode_path(item.origin))
                    for item in unpack_extracts(self.get_packed_extracts(record.origin))
                ]
            record_extracts = [replace(item, source=record.source) for item in self._unpacked[record.origin]]
            if record.database:
                dictionary_reads[record.database].append((record.turn, record_extracts.pop(0)))
            extracts += record_extracts
        return extracts + [
            _merge_dictionary(database, record_extracts)
            for database, record_extracts in dictionary_reads.items()
        ]

    def release_extracts(self) -> None:
        """Free the memory that `load_extracts` holds."""
        self._unpacked.clear()

    def save_changes(self) -> None:
        encode_path = self._paths.encode_path
        deleted = [(encode_path(origin),) for origin in self._saved_records.keys() - self.records.keys()]
        self._connection.executemany("DELETE FROM parts WHERE origin = ?", deleted)
        self._connection.executemany("DELETE FROM documents WHERE origin = ?", deleted)
        for origin, record in self.records.items():
            if origin in self._packed or self._saved_records.get(origin) != record:
                summary = msgpack.encode(_map_record(record, encode_path))
                self._connection.execute("REPLACE INTO parts VALUES (?, ?)", (encode_path(origin), summary))
            if origin in self._packed:
                packed = pack_extracts(
                    [replace(d, origin=encode_path(d.origin)) for d in unpack_extracts(self._packed[origin])]
                )
                self._connection.execute(
                    "REPLACE INTO documents VALUES (?, ?)", (encode_path(origin), packed)
                )
        self._connection.execute("DELETE FROM sources")
        sources = (astuple(_map_source(source, encode_path)) for source in self.sources.values())
        self._connection.executemany("INSERT INTO sources VALUES (?, ?, ?, ?)", sources)
        self._connection.execute("DELETE FROM skipped_files")
        skipped = (
            (encode_path(origin), encode_path(source), reason, stamp)
            for origin, (source, reason, stamp) in self.skipped_files.items()
            if source in self.sources and origin not in self.records
        )
        self._connection.executemany("INSERT INTO skipped_files VALUES (?, ?, ?, ?)", skipped)
        self.usage.save_changes()


def _map_source(source: StoredSource, convert_path: Callable[[str], str]) -> StoredSource:
    return replace(source, name=convert_path(source.name), path=convert_path(source.path))


def _map_record(record: InputRecord, convert_path: Callable[[str], str]) -> InputRecord:
    guessed_files = tuple(map(convert_path, record.assumed))
    return replace(
        record, origin=convert_path(record.origin), source=convert_path(record.source), assumed=guessed_files
    )


def _merge_dictionary(database: str, dictionary_reads: list[tuple[int, RawExtract]]) -> RawExtract:
    """A feed adds to the whole dictionary only if it was read later."""
    last_full_read = max(
        (sequence_number for sequence_number, extract in dictionary_reads if extract.source == database),
        default=0,
    )
    current = [
        extract
        for sequence_number, extract in sorted(dictionary_reads, key=lambda r: -r[0])
        if sequence_number >= last_full_read
    ]
    if current[0].source == database:
        return current[0]
    from extractors.feeds.overlaps import merge_extracts

    return merge_extracts(database, current)


def pack_extracts(extracts: list[RawExtract]) -> bytes:
    return zstd.compress(msgpack.encode(extracts), 1)


def unpack_extracts(packed: bytes) -> list[RawExtract]:
    return _decode_extracts(zstd.decompress(packed))


def is_under(origin: str, path: str) -> bool:
    """Whether `origin` is `path`, or lies inside that directory or zip."""
    return bool(path) and origin.startswith(path) and Path(origin).is_relative_to(path)


_decode_record = msgpack.Decoder(InputRecord).decode
_decode_extracts = msgpack.Decoder(list[RawExtract]).decode
