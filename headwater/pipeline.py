"""The API's functions that read sources."""

import csv
import gc
import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

import pandas as pd
from msgspec.structs import asdict

from extractors.extractor import ExtractionWarning
from extractors.readers.extract_csv import ORIGIN_COLUMNS, group_extracts, iter_origin_rows, list_column_names
from headwater.arguments import (
    StrPath,
    convert_os_errors,
    convert_path,
    convert_sources,
    load_optional_config,
)
from headwater.frames import build_dataframe
from lineage.errors import UnreadableInputError
from lineage.progress import ignore_progress
from pipelines.extract.stage import SourceSelection, read_without_recording
from pipelines.garbage_collection import GC_THRESHOLDS
from pipelines.run import RunOptions, execute_run
from pipelines.summary import RunSummary

_logger = logging.getLogger("headwater")
_pipeline_lock = threading.RLock()


def extract_tables(
    sources: StrPath | Iterable[StrPath] = (), *, config: StrPath | None = None, skip_unreadable: bool = False
) -> dict[str, pd.DataFrame]:
    """Return the raw tables that have rows, by name, with secrets masked. No workspace is written.

    Args:
        sources: Paths, or names of configured sources. By default, all configured sources.
        config: The configuration file. By default, headwater.toml in the working directory, if it exists.
        skip_unreadable: List unreadable inputs in each frame's `attrs["notes"]` instead of raising.

    Raises:
        UnreadableInputError: A file or database could not be read.
        UsageError: A source does not exist, or the configuration is invalid.
    """
    with isolate_pipeline():
        extracts, errors = read_without_recording(
            convert_sources(sources), load_optional_config(config), ignore_progress
        )
    if errors and not (skip_unreadable and extracts):
        raise UnreadableInputError("\n".join(errors))
    _log_errors(errors)
    findings = [
        {"location": extract.origin, **asdict(warning)}
        for extract in extracts
        for warning in extract.unpack_rows(ExtractionWarning)
    ]
    return {
        name: build_dataframe(
            [*ORIGIN_COLUMNS, *list_column_names(table)],
            list(iter_origin_rows(table, table_extracts)),
            {"notes": errors, "findings": findings},
        )
        for name, (table, table_extracts) in group_extracts(extracts).items()
        if table_extracts
    }


def run_pipeline(
    sources: StrPath | Iterable[StrPath] = (),
    *,
    workspace: StrPath = ".headwater",
    config: StrPath | None = None,
    neo4j: str | None = None,
    at: str | date | None = None,
    accept_shrink: bool = False,
    take_over: bool = False,
) -> RunSummary:
    """Read `sources`, compute their lineage and load it, as `headwater run` does.

    An unreadable input does not raise: it keeps its last good state and is listed in `all_errors`.

    Args:
        sources: Paths, or names of configured sources. By default, all configured or else all stored ones.
        workspace: The workspace directory, which is created if necessary.
        config: The configuration file. By default, headwater.toml in the working directory, if it exists.
        neo4j: The URI of a Neo4j server to load, if not the configured one.
        at: The date or time of the new version, to back-fill from old exports.
        accept_shrink: Accept a source that is empty or sharply smaller.
        take_over: Load a Neo4j database that another workspace has loaded.

    Raises:
        UsageError: A source does not exist, or an argument or the configuration is invalid.
        WorkspaceBusyError: Another process is writing to `workspace`.
        HeadwaterError: The run failed and changed nothing.
    """
    with isolate_pipeline():
        options = RunOptions(
            convert_path(workspace),
            load_optional_config(config),
            SourceSelection(convert_sources(sources), accept_shrink),
            neo4j,
            None if at is None else str(at),
            take_over,
        )
        summary = execute_run(options)
    _log_errors(summary.all_errors)
    return summary


@contextmanager
def isolate_pipeline() -> Iterator[None]:
    """One call at a time: readers and parsers share caches, and raise interpreter limits while they work."""
    with _pipeline_lock, convert_os_errors():
        field_size_limit, gc_thresholds = csv.field_size_limit(), gc.get_threshold()
        gc.set_threshold(*GC_THRESHOLDS)
        try:
            yield
        finally:
            csv.field_size_limit(field_size_limit)
            gc.set_threshold(*gc_thresholds)


def _log_errors(errors: Iterable[str]) -> None:
    for error in errors:
        _logger.warning("Failed: %s", error)
