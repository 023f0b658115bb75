"""Reads the table rows that drive dynamic SQL from scripts, CSV files and configured queries."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import PurePath

from extractors.oracle.analysis.context import TOOL_NAME
from extractors.oracle.configuration import selection, storage
from extractors.raw_extract import RawExtract
from extractors.readers.delimited import find_header, read_delimited_table
from extractors.readers.text import decode_text
from extractors.source import Source
from lineage.catalog import Catalog
from lineage.digests import compute_digest
from lineage.errors import UnreadableInputError
from lineage.identity import NamingRules, TableRef, fold_identifier
from lineage.plsql import Cells
from lineage.result_cache import ResultCache
from pipelines.config import Config
from pipelines.extract.files import READ_ERRORS, InputFile, iter_files
from pipelines.extract.refresh import SourceResult
from pipelines.input_digests import compute_code_digest
from pipelines.parallel import map_in_parallel
from pipelines.workspace.analysis_cache import load_selection_cache, save_selection_cache
from pipelines.workspace.database import Workspace
from pipelines.workspace.extract_store import ExtractStore, InputRecord, pack_extracts

_STATE_KEY = "configuration_rows"
_CSV_SUFFIXES = (".csv", ".tsv")
_logger = logging.getLogger("headwater")


class RowReader:
    """A configured query takes precedence over a CSV file, and that over the scripts' statements."""

    def __init__(
        self,
        sources: Mapping[str, Source],
        csv_origins: Iterable[str],
        previous_rows: Mapping[TableRef, list[Cells]] = {},
        offline_names: Collection[str] = (),
    ) -> None:
        """The live sources in `offline_names` are not queried: their tables keep `previous_rows`."""
        self.errors: dict[str, str] = {}  # by source
        self._sources, self._previous_rows, self._offline_names = sources, previous_rows, offline_names
        self._csv_origins = {
            tuple(PurePath(origin).stem.upper().split(".")[-2:]): origin for origin in sorted(csv_origins)
        }
        self._queries = {
            tuple(map(fold_identifier, table.split(".")[-2:])): (name, query)
            for name, source in sources.items()
            for table, query in source.configuration_rows.items()
        }

    def read_extracts(
        self, extracts: Sequence[RawExtract], naming: NamingRules, cache: ResultCache | None = None
    ) -> list[RawExtract]:
        names = {key[-1] for key in (*self._csv_origins, *self._queries)}
        providers = selection.RowProviders(names, self._read_table, self._read_script)
        selected = selection.select_configuration_rows(
            extracts,
            naming,
            providers,
            cache or ResultCache(),
            partial(map_in_parallel, total_bytes=0, is_picklable=False),
        )
        return storage.build_extracts(selected)

    @cached_property
    def _files(self) -> dict[str, tuple[InputFile, Source]]:
        return {
            file.origin: (file, source)
            for source in self._sources.values()
            if source.path
            for file in iter_files(source.path, lambda *_: None)
        }

    def _read_text(self, origin: str) -> bytes:
        if origin not in self._files:
            raise UnreadableInputError(f"{origin}: the file no longer exists.")
        file, source = self._files[origin]
        return decode_text(origin, file.read_bytes(), source.encoding, "replace").utf8

    def _read_script(self, extract: RawExtract) -> str:
        return self._read_text(extract.origin).decode("utf-8-sig")

    def _read_table(self, table: TableRef, columns: Collection[str]) -> list[Cells] | None:
        if configured := _find_by_table(self._queries, table):
            name, query = configured
            if name not in self._offline_names:
                try:
                    return _run_query(self._sources[name], query)
                except UnreadableInputError as error:
                    self.errors[name] = f"{name}: `configuration_rows` of {table.name}: {error}"
            return self._previous_rows.get(table)
        if (origin := _find_by_table(self._csv_origins, table)) and find_header(
            data := self._read_text(origin), columns
        ):
            return list(
                islice(read_delimited_table(origin, data, columns).iter_rows(), selection.MAX_ROWS + 1)
            )
        return None


def refresh_configuration_rows(
    workspace: Workspace, store: ExtractStore, config: Config, results: Sequence[SourceResult]
) -> None:
    """Update the stored rows if an input has changed. Errors are added to `results`."""
    records = [record for record in store.records.values() if record.origin != storage.ORIGIN]
    records = [record for record in records if record.tool == TOOL_NAME or record.database]
    sources = {name: Source(path=stored.path) for name, stored in store.sources.items()} | config.sources
    csv_origins = [
        origin for origin in (*store.skipped_files, *store.records) if origin.lower().endswith(_CSV_SUFFIXES)
    ]
    csv_stamps = [
        (file.size, file.timestamps)
        for origin in sorted(csv_origins)
        for file in iter_files(origin, lambda *_: None)
    ]
    read_names = {result.name for result in results if not result.errors}
    has_query = any(sources[name].configuration_rows for name in read_names & sources.keys())
    inputs = sorted((record.origin, record.content, record.turn) for record in records)
    digest = compute_digest((compute_code_digest(), config.naming, inputs, csv_stamps)).hex()
    if digest == workspace.get_state(_STATE_KEY) and not has_query:
        return
    stored = store.load_extracts([store.records[storage.ORIGIN]]) if storage.ORIGIN in store.records else []
    previous_rows = storage.unpack_tables(stored, Catalog(config.naming))
    reader = RowReader(sources, csv_origins, previous_rows, sources.keys() - read_names)
    rules = compute_digest((compute_code_digest(), config.naming))
    cache = load_selection_cache(workspace, rules)
    try:
        extracts = reader.read_extracts(store.load_extracts(records), config.naming, cache)
    except READ_ERRORS as error:
        _logger.warning("Configuration rows stay as last read: %s", error)
        return
    for result in results:
        result.errors += [reader.errors[result.name]] if result.name in reader.errors else []
    store.records.pop(storage.ORIGIN, None)
    if extracts:
        store.put_record(InputRecord(storage.ORIGIN, storage.ORIGIN, TOOL_NAME), pack_extracts(extracts))
    workspace.set_state(_STATE_KEY, digest)
    save_selection_cache(workspace, rules, cache)


def _find_by_table[T](entries: Mapping[tuple[str, ...], T], table: TableRef) -> T | None:
    """`entries` are keyed by name, or by schema and name."""
    schema = table.namespace.schema
    qualified = (
        value for key, value in entries.items() if key[1:] == (table.name,) and schema in ("", key[0])
    )
    return next(qualified, None) or entries.get((table.name,))


def _run_query(source: Source, query: str) -> list[Cells]:
    from extractors.feeds.fetching import validate_query
    from extractors.readers.database import open_read_transaction

    query = validate_query(query)
    with open_read_transaction(source) as transaction:
        columns, rows = transaction.run_query(query, selection.MAX_ROWS + 1)
    return [dict(zip(columns, row, strict=True)) for row in rows]
