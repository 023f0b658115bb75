"""Analyzes extracts in tasks of plain data, and reuses the cached results that are still valid."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from extractors.extractor import (
    TOOL_NAMES,
    AnalysisSettings,
    AnalysisUnit,
    get_extractor,
)
from extractors.raw_extract import RawExtract
from lineage.analysis import AnalysisResult, Finding, TableDefinition
from lineage.catalog import Catalog, pop_named_fields, pop_unqualified_ids
from lineage.digests import compute_digest
from lineage.errors import UsageError
from lineage.identity import NamingRules
from lineage.progress import ProgressCallback
from lineage.result_cache import CatalogLookups, ResultCache
from pipelines.analysis_codec import ResultDecoder, encode_result
from pipelines.garbage_collection import pause_gc
from pipelines.input_digests import compute_code_digest
from pipelines.parallel import map_in_parallel

LARGE_EXTRACT_BYTES = 500_000  # the units of larger extracts are split among workers
MIN_CONCURRENT_BYTES = 5_000_000  # of reused results: decoding them takes longer than forking workers


class _CachedUnit(Struct, array_like=True):
    content: bytes
    lookups: CatalogLookups
    result: bytes
    shared_results: bytes  # of the `ResultCache`: the summaries of its routines, which their callers need


class _CachedExtract(Struct, array_like=True):
    content: bytes
    units: list[_CachedUnit]


class _AnalysisTask(NamedTuple):
    extract_index: int
    unit_index: int | None  # None for all units of the extract
    valid_units: dict[bytes, _CachedUnit]  # by content


@dataclass
class AnalysisInputs:
    """All that a task needs. A forked worker inherits the catalog; a spawned one declares it again."""

    extracts: Sequence[RawExtract]
    extra_tables: Sequence[TableDefinition]
    naming: NamingRules
    settings: AnalysisSettings
    result_cache: ResultCache = field(default_factory=ResultCache)

    def __getstate__(self) -> dict[str, object]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    @cached_property
    @pause_gc()
    def catalog(self) -> Catalog:
        catalog = Catalog(self.naming)
        catalog.result_cache = self.result_cache
        _declare_objects(self.extracts, catalog, self.settings)
        for table in self.extra_tables:
            catalog.declare_table(table)
        if proposed := [extract for extract in self.extracts if extract.proposed]:
            catalog.apply_overlay(
                _declare_objects(proposed, Catalog(self.naming, is_overlay=True), AnalysisSettings())
            )
        return catalog

    @cached_property
    def _units_by_extract(self) -> dict[int, list[AnalysisUnit]]:
        return {}

    def list_units(self, extract_index: int) -> list[AnalysisUnit]:
        if extract_index not in self._units_by_extract:
            self._units_by_extract[extract_index] = list(self._iter_units(self.extracts[extract_index]))
        return self._units_by_extract[extract_index]

    def run_task(self, task: _AnalysisTask) -> tuple[bytes, int]:
        """Return the packed results of the task's units, and how many of them were analyzed."""
        units: Iterable[AnalysisUnit] = (
            self._iter_units(self.extracts[task.extract_index])
            if task.unit_index is None
            else [self.list_units(task.extract_index)[task.unit_index]]
        )
        results, analyzed_count = [], 0
        for unit in units:
            content = compute_digest((unit.location, unit.content))
            analyzed_count += content not in task.valid_units
            results.append(task.valid_units.get(content) or self._analyze_unit(unit, content))
        return msgpack.encode(results), analyzed_count

    def _iter_units(self, extract: RawExtract) -> Iterator[AnalysisUnit]:
        try:
            if extract.tool:  # otherwise it is a placeholder for an unreadable file
                yield from get_extractor(extract.tool).iter_units(extract, self.settings)
        except Exception as error:  # one bad object must not stop the run
            failure = _build_failure_result(extract.origin, error)
            yield AnalysisUnit(extract.origin, extract.digest, lambda _: failure)

    def _analyze_unit(self, unit: AnalysisUnit, content: bytes) -> _CachedUnit:
        with self.catalog.track_dependencies() as keys:
            try:
                result = unit.trace(self.catalog)
            except UsageError:
                raise
            except Exception as error:  # one bad object must not stop the run
                result = _build_failure_result(unit.location, error)
        result = replace(
            result, named_fields=pop_named_fields(keys), unqualified_ids=pop_unqualified_ids(keys)
        )
        lookups = self.catalog.list_lookups(keys)
        return _CachedUnit(content, lookups, encode_result(result), self.result_cache.pack_used_results())


def run_analysis(
    inputs: AnalysisInputs,
    cache: MutableMapping[bytes, bytes],
    progress: ProgressCallback,
    prefetch: Callable[[], object],
) -> tuple[list[list[AnalysisResult]], int]:
    """Return the results of each extract's units, and the number of units that were analyzed.

    A unit is analyzed only if its content or a catalog entry that it looked up has changed.
    `prefetch` is called if this process would otherwise wait for workers.
    """
    rules = compute_digest((compute_code_digest(), inputs.naming, inputs.settings))
    inputs.result_cache = ResultCache(cache.get(rules, b""))
    extracts, catalog = inputs.extracts, inputs.catalog
    cache[rules] = inputs.result_cache.pack_used_results()  # those of the declarations
    keys = [
        compute_digest((rules, d.tool, d.origin, d.source, d.system, d.schema, d.proposed)) for d in extracts
    ]
    results, stale, tasks = [], [], []
    for index, (key, extract) in enumerate(zip(keys, extracts, strict=True)):
        cached = _decode_extract(stored) if (stored := cache.get(key)) else _CachedExtract(b"", [])
        for unit in cached.units:
            inputs.result_cache.load_results(unit.shared_results)
        valid = {unit.content: unit for unit in cached.units if catalog.are_lookups_current(unit.lookups)}
        if cached.content != extract.digest or any(unit.content not in valid for unit in cached.units):
            cached = _CachedExtract(extract.digest, [])
            stale.append(index)
            is_large = _get_extract_size(extract) > LARGE_EXTRACT_BYTES
            unit_indexes = range(len(inputs.list_units(index))) if is_large else [None]
            tasks += [_AnalysisTask(index, unit_index, valid) for unit_index in unit_indexes]
        results.append(cached)

    size, analyzed_count = sum(_get_extract_size(extracts[index]) for index in stale), 0
    decoder = ResultDecoder()
    decoded: dict[int, list[AnalysisResult]] = {}

    @pause_gc()
    def decode_results() -> None:
        for index, cached in enumerate(results):
            decoded[index] = decoded.get(index) or [
                decoder.decode_result(unit.result) for unit in cached.units
            ]

    def prepare_assembly() -> None:
        decode_results()
        prefetch()

    reused_bytes = sum(len(unit.result) for cached in results for unit in cached.units)
    concurrent_task = prepare_assembly if reused_bytes > MIN_CONCURRENT_BYTES else None
    outputs = map_in_parallel(inputs.run_task, tasks, total_bytes=size, concurrent_task=concurrent_task)
    for number, (task, (packed, count)) in enumerate(zip(tasks, outputs, strict=True), 1):
        results[task.extract_index].units += _decode_units(packed)
        analyzed_count += count
        progress("Analysing", number, len(tasks))
    for key in set(cache) - {rules, *keys}:
        del cache[key]
    for index in stale:
        cache[keys[index]] = msgpack.encode(results[index])
    decode_results()
    return list(decoded.values()), analyzed_count


def _declare_objects(extracts: Sequence[RawExtract], catalog: Catalog, settings: AnalysisSettings) -> Catalog:
    for name in TOOL_NAMES:
        if matching := [extract for extract in extracts if extract.tool == name]:
            get_extractor(name).declare_objects(matching, catalog, settings)
    return catalog


def _build_failure_result(location: str, error: Exception) -> AnalysisResult:
    message = f"Headwater failed on {location} ({type(error).__name__}: {error}), so it gives no lineage."
    return AnalysisResult(
        findings=[
            Finding(
                "internal error",
                message,
                "Report it.",
                "tables",
                location=location,
                code="internal-error",
                subject=location,
            )
        ]
    )


def _get_extract_size(extract: RawExtract) -> int:
    return sum(map(len, extract.tables.values()))


_decode_units = msgpack.Decoder(list[_CachedUnit]).decode
_decode_extract = msgpack.Decoder(_CachedExtract).decode
