"""Reads a file source. Unchanged files are not read again."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from hashlib import file_digest
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, cast

from msgspec.structs import replace

from extractors.extractor import get_extractor
from extractors.raw_extract import RawExtract
from extractors.source import Source, matches_source_filter
from lineage.digests import compute_digest
from lineage.errors import UnreadableInputError
from lineage.progress import ProgressCallback
from lineage.usage.executions import Log
from pipelines.extract.file_types import FileType, ParsedFiles, detect_file_type
from pipelines.extract.files import (
    READ_ERRORS,
    FileSubstitutes,
    InputFile,
    describe_read_error,
    iter_substituted_files,
)
from pipelines.extract.read_result import GENERATED_OUTPUT, ReadResult, pack_record
from pipelines.input_digests import compute_code_digest
from pipelines.parallel import map_in_parallel
from pipelines.workspace.extract_store import InputRecord, SkippedFile, is_under
from pipelines.workspace.outputs import compute_output_digest


class _Batch(NamedTuple):
    """The files of one input record."""

    origin: str
    file_type: FileType
    files: list[InputFile]


class _BatchResult(NamedTuple):
    record: InputRecord
    packed: bytes | None  # None if only the timestamps changed
    logs: list[Log]
    is_generated_output: bool = False


class GeneratedOutputs(NamedTuple):
    """Identifies the outputs that have the format of an input."""

    digests: frozenset[str] = frozenset()  # of answers to users' own questions
    origins: tuple[str, ...] = ()  # the paths and names of the workspace's sources, which an extract repeats


def read_files(
    name: str,
    source: Source,
    path: Path,
    stored_records: Mapping[str, InputRecord],
    excluded: list[str],
    progress: ProgressCallback,
    generated_outputs: GeneratedOutputs = GeneratedOutputs(),  # noqa: B008
    substitutes: FileSubstitutes | None = None,
    skipped_files: Mapping[str, SkippedFile] = {},
) -> ReadResult:
    """Read `path`, the source's root or a path under it, except the `excluded` directories."""
    return _DirectoryReader(
        name, source, str(path), stored_records, generated_outputs, substitutes or {}, skipped_files
    ).read_inputs(excluded, progress)


class _DirectoryReader:
    def __init__(
        self,
        name: str,
        source: Source,
        path: str,
        stored_records: Mapping[str, InputRecord],
        generated_outputs: GeneratedOutputs,
        substitutes: FileSubstitutes,
        skipped_files: Mapping[str, SkippedFile],
    ) -> None:
        self._skipped_files = skipped_files
        self._generated_outputs, self._substitutes = generated_outputs, substitutes
        self._name, self._source, self._path, self._stored_records = name, source, path, stored_records
        self._rules = compute_digest((compute_code_digest(), replace(source, path="", ignore=())))
        self._result = ReadResult()

    def read_inputs(self, excluded: list[str], progress: ProgressCallback) -> ReadResult:
        batches = list(self._iter_changed_batches(excluded))
        size = sum(file.size for batch in batches for file in batch.files)
        results = map_in_parallel(self._try_read_batch, batches, total_bytes=size)
        for count, (batch, result) in enumerate(zip(batches, results, strict=True), 1):
            if isinstance(result, str):
                self._result.errors[batch.origin] = result
            elif result.record.tool:
                self._result.records.append((result.record, result.packed))
                self._result.logs += result.logs
            else:
                for file in batch.files:
                    self._skip_file(file, is_generated_output=result.is_generated_output)
            progress(f"Reading {self._path.rpartition(os.sep)[2]}", count, len(batches))
        return self._result

    def _iter_changed_batches(self, excluded: list[str]) -> Iterator[_Batch]:
        spools: dict[tuple[Path, FileType], list[InputFile]] = defaultdict(list)
        changed_files = [
            file
            for file in self._iter_files(self._path)
            if not any(is_under(file.origin, directory) for directory in excluded)
            if not (self._reuse_record(file.origin, [file]) or self._reuse_skipped_file(file))
        ]
        for file, file_type in self._detect_types(changed_files):
            if file_type.is_spooled:
                spools[Path(file.origin).parent, file_type].append(file)
            elif file_type.extractor:
                yield _Batch(file.origin, file_type, [file])
            else:
                self._skip_file(file, is_generated_output=file_type.is_generated_output)
        for (directory, file_type), files in spools.items():
            if files[0].origin == self._path:  # a repository's tables make sense only together
                siblings = (str(item) for item in sorted(directory.iterdir()) if item.is_file())
                files = [f for item in siblings for f in self._iter_files(item) if not f.members]
                files = [file for file, other_type in self._detect_types(files) if other_type == file_type]
            if not self._reuse_record(origin := str(directory / f"({file_type.extractor} tables)"), files):
                yield _Batch(origin, file_type, files)

    def _iter_files(self, path: str) -> Iterator[InputFile]:
        ignore, start = self._source.ignore, len(self._source.path) + 1
        for file in iter_substituted_files(path, self._substitutes, self._result.errors.__setitem__):
            if not (ignore and matches_source_filter((file.origin[start:], file.name), ignore)):
                yield file

    def _reuse_record(self, origin: str, files: list[InputFile]) -> bool:
        """Reuse the stored record of `origin` if `files` are unmodified. Returns whether it did."""
        previous = self._stored_records.get(origin)
        if previous is None or previous.stamp != self._compute_stamp(origin, files):
            return False
        self._result.records.append((replace(previous, source=self._name), None))
        return True

    def _reuse_skipped_file(self, file: InputFile) -> bool:
        """Skip `file` if it was unrecognized and is unmodified. Returns whether it did."""
        skipped = self._skipped_files.get(file.origin)
        if skipped is None or skipped.stamp != self._compute_stamp(file.origin, [file]):
            return False
        self._skip_file(file, is_generated_output=False)
        return True

    def _detect_types(self, files: list[InputFile]) -> list[tuple[InputFile, FileType]]:
        """Return the readable `files` with their types, and record the errors of the others."""
        results = list(zip(files, map_in_parallel(self._try_detect_type, files, total_bytes=0), strict=True))
        self._result.errors |= {file.origin: result for file, result in results if isinstance(result, str)}
        return [(file, result) for file, result in results if isinstance(result, FileType)]

    def _try_detect_type(self, file: InputFile) -> FileType | str:
        previous = self._stored_records.get(file.origin)
        if not file.size and previous and previous.tool and get_extractor(previous.tool).is_log:
            return FileType(previous.tool)  # it has just been rotated
        try:
            file_type = detect_file_type(file, self._source)
            return (
                FileType(is_generated_output=True) if self._is_recorded_output(file, file_type) else file_type
            )
        except READ_ERRORS as error:
            return describe_read_error(file.origin, error)

    def _is_recorded_output(self, file: InputFile, file_type: FileType) -> bool:
        digests = self._generated_outputs.digests
        may_be_answer = file_type.is_spooled or bool(
            file_type.extractor and get_extractor(file_type.extractor).is_tabular
        )
        return bool(digests) and may_be_answer and compute_output_digest(file.read_bytes()) in digests

    def _skip_file(self, file: InputFile, *, is_generated_output: bool) -> None:
        """An unrecognized file is an error only if it was named explicitly or was recognized before."""
        previous = self._stored_records.get(file.origin)
        if is_generated_output and file.origin == self._path:
            remedy = "To use an answer as a sheet, add a Note column"
            self._result.errors[file.origin] = f"{file.origin}: it was {GENERATED_OUTPUT}. {remedy}."
        elif is_generated_output:
            self._result.skipped[file.origin] = SkippedFile(self._name, GENERATED_OUTPUT)
        elif file.origin == self._path or (previous and not previous.error):
            cause = "not an export, SQL script or table that Headwater knows" if file.size else "it is empty"
            self._result.errors[file.origin] = f"{file.origin}: {cause}."
        else:
            reason, stamp = (
                "not recognised" if file.size else "empty",
                self._compute_stamp(file.origin, [file]),
            )
            self._result.skipped[file.origin] = SkippedFile(self._name, reason, stamp)

    def _try_read_batch(self, batch: _Batch) -> _BatchResult | str:
        """Runs in a worker. One bad file must not stop the run."""
        try:
            return self._read_batch(batch)
        except Exception as error:
            return describe_read_error(batch.origin, error)

    def _read_batch(self, batch: _Batch) -> _BatchResult:
        origin, file_type, files = batch
        stamp = self._compute_stamp(origin, files)
        content = compute_digest(
            (self._get_rules(origin, files), [(file.name, _hash_file(file)) for file in files])
        )
        previous = self._stored_records.get(origin)
        if previous and previous.content == content:
            return _BatchResult(replace(previous, source=self._name, stamp=stamp), None, [])
        parsed = ParsedFiles(file_type, files, self._source)
        contents = parsed.contents
        extracts = [item for item in contents.extracts if not self._is_generated_extract(item, batch)]
        if len(extracts) < len(contents.extracts) and not extracts:
            return _BatchResult(InputRecord(origin, self._name), None, [], is_generated_output=True)
        record = InputRecord(
            origin,
            self._name,
            parsed.extractor,
            file_type.is_spooled,
            stamp,
            content,
            error_line=contents.error_line,
            unmarked_count=parsed.unmarked_count,
        )
        record = replace(record, assumed=tuple(file.origin for file in parsed.guessed_encodings))
        record, packed = pack_record(record, extracts, self._source)
        if contents.is_blank_or_foreign and previous and _has_lost_content(previous, record):
            raise UnreadableInputError(
                f"{origin}: it no longer holds any SQL. Delete it to drop its lineage."
            )
        return _BatchResult(record, packed, list(contents.logs), parsed.has_generated_output)

    def _is_generated_extract(self, extract: RawExtract, batch: _Batch) -> bool:
        """Whether `headwater extract` copied `document` from a source that the workspace reads itself."""
        directory = str(Path(batch.origin).parent)
        if not batch.file_type.is_spooled or extract.origin == directory:
            return False
        is_named = is_under(self._source.path, directory)  # the user asked for exactly this extract
        origins = (self._source.path, *(() if is_named else self._generated_outputs.origins))
        return any(is_under(extract.origin, origin) for origin in origins)

    def _get_rules(self, origin: str, files: list[InputFile]) -> object:
        """All that affects how the files are read. Only a directory of tables can be an extract."""
        return (self._rules, self._generated_outputs.origins) if origin != files[0].origin else self._rules

    def _compute_stamp(self, origin: str, files: list[InputFile]) -> bytes:
        stats = [(file.origin, file.size, file.timestamps) for file in files]
        return compute_digest((self._get_rules(origin, files), stats))


def _has_lost_content(previous: InputRecord, record: InputRecord) -> bool:
    """Whether `record` lacks a kind of content of `previous`, unlike a file that was never Oracle SQL."""
    has_lost_rows = any(count and not record.rows.get(table) for table, count in previous.rows.items())
    return has_lost_rows or not previous.measures.keys() <= record.measures.keys()


def _hash_file(file: InputFile) -> bytes:
    with file.open_stream() as stream:
        return file_digest(cast("BufferedReader", stream), "sha256").digest()
