"""Updates the extract store from the sources that a run names. Other sources are unchanged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from extractors.source import Source
from lineage.errors import UsageError
from lineage.progress import ProgressCallback
from pipelines.config import Config
from pipelines.dates import get_current_timestamp
from pipelines.extract.databases import read_database, read_feed_input, read_query_usage
from pipelines.extract.directories import GeneratedOutputs, read_files
from pipelines.extract.files import FileSubstitutes
from pipelines.extract.read_result import GENERATED_OUTPUT, ReadResult, build_error_record
from pipelines.extract.shrink_guard import describe_shrink, has_lost_objects
from pipelines.workspace.extract_store import ExtractStore, InputRecord, StoredSource, is_under

_get_origin = attrgetter("origin")


class ReadTarget(NamedTuple):
    """A source, one path inside it, or a feed with the source that it uses."""

    name: str
    source: Source
    path: str


class SourceResult(Struct):
    name: str
    read: dict[str, int] = {}  # files or databases, by tool
    unchanged: int = 0
    passed_over: int = 0
    errors: list[str] = []
    assumed: list[str] = []  # the files that are not Unicode, and whose encoding the source does not give
    unmarked_files: int = 0  # CSV files of repository tables with no end marker


def resolve_targets(names: Sequence[str], config: Config, extract_store: ExtractStore) -> list[ReadTarget]:
    """Each of `names` is a configured source, a feed or a path.

    With no `names`, selects all configured sources, or else all stored ones.
    """
    stored_sources = {
        stored.name: Source(path=stored.path) for stored in extract_store.sources.values() if stored.path
    }
    if not names and not (config.sources or stored_sources):
        raise UsageError("Name a file or directory to read, or configure sources in headwater.toml.")
    targets = [
        ReadTarget(name, config.sources[feed.source], "")
        for name, feed in config.feeds.items()
        if name in names or feed.source in names or not names
    ]
    targets += [
        ReadTarget(name, source, source.path)
        for name, source in (config.sources or ({} if names else stored_sources)).items()
        if name in names or not names
    ]
    owners = {name: source for name, source in stored_sources.items() if name == source.path} | config.sources
    paths = {
        str(Path(name).resolve()): name for name in names if name not in (*config.sources, *config.feeds)
    }
    for path, argument in sorted(paths.items()):
        if not Path(path).exists() and not extract_store.get_records_under(path):
            raise UsageError(f"{argument}: no such file, directory or configured source.")
        if not any(str(parent) in paths for parent in Path(path).parents):
            enclosing = [(name, source) for name, source in owners.items() if is_under(path, source.path)]
            innermost = max(enclosing, key=lambda o: (o[0] in config.sources, len(o[1].path)), default=None)
            targets.append(ReadTarget(*(innermost or (path, Source(path=path))), path))
    return targets


def refresh_sources(
    extract_store: ExtractStore,
    targets: Sequence[ReadTarget],
    config: Config,
    progress: ProgressCallback,
    *,
    accept_shrink: bool,
    substitutes: FileSubstitutes | None = None,
) -> list[SourceResult]:
    results = []
    origins = {stored.path or stored.name for stored in extract_store.sources.values()}
    origins |= {target.path or target.name for target in targets}
    origins |= {path for origin in origins for path in extract_store.get_former_paths(origin)}
    generated_outputs = GeneratedOutputs(extract_store.output_digests, tuple(sorted(origins)))
    for count, target in enumerate(targets):
        progress("Sources", count, len(targets))
        results.append(
            _refresh_source(
                extract_store, target, config, progress, accept_shrink, generated_outputs, substitutes
            )
        )
    progress("Sources", len(targets), len(targets))
    in_use = {record.source for record in extract_store.records.values()} | config.sources.keys()
    in_use |= config.feeds.keys() | extract_store.usage.sources.keys()
    extract_store.sources = {name: stored for name, stored in extract_store.sources.items() if name in in_use}
    return results


def _refresh_source(
    extract_store: ExtractStore,
    target: ReadTarget,
    config: Config,
    progress: ProgressCallback,
    accept_shrink: bool,
    generated_outputs: GeneratedOutputs,
    substitutes: FileSubstitutes | None,
) -> SourceResult:
    name, source, path = target
    nested_paths = [
        other.path for other in config.sources.values() if other.path != path and is_under(other.path, path)
    ]
    if source.dsn:
        read_result = _read_live_source(target, config, extract_store)
    else:
        read_result = read_files(
            name,
            source,
            Path(path),
            extract_store.records,
            nested_paths,
            progress,
            generated_outputs,
            substitutes,
            extract_store.skipped_files,
        )
        extract_store.replace_skipped_files(name, source.path, path, read_result.skipped)
        if not accept_shrink:
            _reject_interrupted_exports(read_result, extract_store)
    errors = list(read_result.errors.values())
    input_counts = Counter(record.tool for record, _ in read_result.records)
    if source.usage and name not in config.feeds:
        usage_result = read_query_usage(name, source, extract_store)
        read_result.logs += usage_result.logs
        errors += usage_result.errors.values()
        if not errors:
            input_counts.update(record.tool for record, _ in usage_result.records)
    for log in read_result.logs:
        extract_store.usage.add_log(name, log)
    if rejection := _store_records(
        extract_store,
        target,
        read_result,
        _find_replaced_records(target, extract_store, nested_paths),
        accept_shrink,
    ):
        errors.append(rejection)
    last_good = (
        extract_store.sources.get(name, StoredSource(name)).last_good if errors else get_current_timestamp()
    )
    extract_store.sources[name] = StoredSource(name, source.path, last_good, "\n".join(errors))
    unchanged = sum(packed is None for _, packed in read_result.records)
    guessed_files = [file for record, _ in read_result.records for file in record.assumed]
    unmarked_count = sum(record.unmarked_count for record, _ in read_result.records)
    return SourceResult(
        name, dict(input_counts), unchanged, read_result.skipped_count, errors, guessed_files, unmarked_count
    )


def _reject_interrupted_exports(read_result: ReadResult, extract_store: ExtractStore) -> None:
    """A SQL file with an error message in it is a failed export if it has also lost objects."""
    for record, _ in read_result.records:
        if (
            record.error_line
            and (previous := extract_store.records.get(record.origin))
            and has_lost_objects(previous, record)
        ):
            remedy = "If the rest of the file is complete, run again with --accept-shrink"
            read_result.errors[record.origin] = f"{record.origin}, {record.error_line}. {remedy}."
    read_result.records = [
        (record, packed) for record, packed in read_result.records if record.origin not in read_result.errors
    ]


def _find_replaced_records(
    target: ReadTarget, extract_store: ExtractStore, nested_paths: list[str]
) -> list[InputRecord]:
    """The records that reading `target` replaces. `nested_paths` belong to other sources."""
    name, source, path = target
    return [
        record
        for record in extract_store.records.values()
        if (record.source == name and path == source.path)
        or (
            is_under(record.origin, path)
            and not any(is_under(record.origin, directory) for directory in nested_paths)
        )
    ]


def _store_records(
    extract_store: ExtractStore,
    target: ReadTarget,
    read_result: ReadResult,
    previous: list[InputRecord],
    accept_shrink: bool,
) -> str:
    """Replace `previous` with `read_result`. Returns the reason for rejecting it, or ""."""
    name, source, path = target
    records = _fill_failed_records(read_result, previous, target)
    may_shrink = accept_shrink or (source.dsn and not records)  # a database that is no longer read whole
    if not may_shrink and (shrink := _find_shrink(extract_store, target, read_result, previous, records)):
        return f"{path or name}: {shrink}. If that is right, run again with --accept-shrink."
    if path and not (records or read_result.errors or previous or name in extract_store.usage.sources):
        return f"{path}: holds no export, SQL script or table that Headwater knows."
    for record in previous:
        del extract_store.records[record.origin]
    for record, packed in records:
        extract_store.put_record(record, packed)
    return ""


def _find_shrink(
    extract_store: ExtractStore,
    target: ReadTarget,
    read_result: ReadResult,
    previous: list[InputRecord],
    records: list[tuple[InputRecord, bytes | None]],
) -> str:
    generated_files = {
        origin for origin, file in read_result.skipped.items() if file.reason == GENERATED_OUTPUT
    }
    generated_directories = {str(Path(origin).parent) for origin in generated_files}
    # Generated output that an earlier run read as input does not count as a loss.
    previous = [
        record
        for record in previous
        if record.origin not in generated_files
        and not (record.from_repository and _is_extract_in(record, generated_directories, extract_store))
    ]
    # One file of a source is measured with the rest, as it would be in a run of the whole source.
    is_one_file = [record.origin for record in previous] == [target.path]
    other_records = [
        record
        for record in extract_store.get_source_records(target.name)
        if is_one_file and record.origin != target.path
    ]
    return describe_shrink(previous + other_records, [record for record, _ in records] + other_records)


def _is_extract_in(record: InputRecord, directories: set[str], extract_store: ExtractStore) -> bool:
    directory = str(Path(record.origin).parent)
    return directory in directories and all(
        item.origin != directory for item in extract_store.load_extracts([record])
    )


def _read_live_source(target: ReadTarget, config: Config, extract_store: ExtractStore) -> ReadResult:
    name, source, _ = target
    if feed := config.feeds.get(name):
        return read_feed_input(name, feed, source, config.naming)
    if config.is_fully_read(name):
        return read_database(name, source, extract_store)
    if source.whole is None and extract_store.get_source_records(name):
        remedy = "Set `whole = true` to go on reading all of it, or `whole = false` to keep only the feeds."
        return ReadResult(errors={name: f"{name}: it was read whole before it had feeds. {remedy}"})
    return ReadResult()


def _fill_failed_records(
    read_result: ReadResult, previous: list[InputRecord], target: ReadTarget
) -> list[tuple[InputRecord, bytes | None]]:
    """The records in `read_result`, plus the last good records of each path that failed."""
    records = list(read_result.records)
    valid_records = (
        sorted((record for record in previous if not record.error), key=_get_origin)
        if read_result.errors
        else []
    )
    for failed_path, cause in read_result.errors.items():
        is_whole_source = failed_path in (target.path, target.name)
        prefixed = valid_records[
            bisect_left(valid_records, failed_path, key=_get_origin) : bisect_left(
                valid_records, f"{failed_path}\uffff", key=_get_origin
            )
        ]
        if (
            retained := previous
            if is_whole_source
            else [record for record in prefixed if is_under(record.origin, failed_path)]
        ):
            records += [(replace(record, source=target.name), None) for record in retained]
        elif not is_whole_source:
            records.append(build_error_record(failed_path, target.name, cause))
    return records
