"""Resolves all extracts into one snapshot. Tables are declared first, then code is analyzed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from extractors.extractor import (
    AnalysisSettings,
    ExtractionWarning,
    prepare_extracts,
)
from extractors.packing import unpack_rows
from extractors.raw_extract import RawExtract
from lineage.analysis import PROPOSED, AnalysisResult, Finding, GuessedInput, TableDefinition
from lineage.assemble import build_assembly
from lineage.assemble.encodings import find_non_ascii_words
from lineage.assemble.row_records import iter_table_records
from lineage.catalog import Catalog
from lineage.progress import ProgressCallback, ignore_progress
from lineage.snapshot import Snapshot
from pipelines.analysis_tasks import AnalysisInputs, run_analysis
from pipelines.config import Config
from pipelines.garbage_collection import pause_gc
from pipelines.workspace.analysis_cache import AnalysisCache
from pipelines.workspace.row_records import pack_records
from pipelines.workspace.script_ids import apply_recorded_script_ids


class ResolveResult(NamedTuple):
    snapshot: Snapshot
    analyzed_count: int  # units analyzed in this run
    reused_count: int
    row_records: dict[str, bytes]  # packed, by table id


class CombinedAnalysis(NamedTuple):
    catalog: Catalog
    results: dict[str, AnalysisResult]  # by source
    analyzed_count: int
    reused_count: int
    extracts: Sequence[RawExtract]  # prepared


def resolve_lineage(
    extracts: Sequence[RawExtract],
    config: Config,
    cache: MutableMapping[bytes, bytes] | None = None,
    progress: ProgressCallback = ignore_progress,
    prefetch: Callable[[], object] = lambda: None,
) -> ResolveResult:
    """`cache` holds the analysis results of earlier runs, and is updated with this run's."""
    analysis = analyze_extracts(extracts, config, cache, progress, prefetch=prefetch)
    progress("Linking", 0, 1)
    with pause_gc():
        assembly = build_assembly(analysis.catalog, analysis.results, config.control_tables)
        row_records = pack_records(iter_table_records(assembly))
    progress("Linking", 1, 1)
    return ResolveResult(assembly.snapshot, analysis.analyzed_count, analysis.reused_count, row_records)


def analyze_extracts(
    extracts: Sequence[RawExtract],
    config: Config,
    cache: MutableMapping[bytes, bytes] | None = None,
    progress: ProgressCallback = ignore_progress,
    extra_tables: Iterable[TableDefinition] = (),
    prefetch: Callable[[], object] = lambda: None,
) -> CombinedAnalysis:
    """Declare and analyze `extracts`. `extra_tables` are declared after the extracts' tables."""
    extracts = prepare_extracts(extracts, config.naming)
    inputs = AnalysisInputs(extracts, list(extra_tables), config.naming, AnalysisSettings(config.odi.context))
    extract_results, analyzed_count = run_analysis(inputs, {} if cache is None else cache, progress, prefetch)
    results: dict[str, AnalysisResult] = defaultdict(AnalysisResult)
    unit_count = 0
    for extract, unit_results in zip(extracts, extract_results, strict=True):
        source_result = results[extract.source]
        source_result.findings += _build_warning_findings(extract)
        if extract.guessed_encodings:
            source_result.guessed_inputs.append(_describe_guessed_input(extract))
        unit_count += len(unit_results)
        for unit_result in unit_results:
            if extract.proposed:
                unit_result.jobs = [replace(job, changed=PROPOSED) for job in unit_result.jobs]
            for kind in AnalysisResult.__struct_fields__:
                getattr(source_result, kind).extend(getattr(unit_result, kind))
    if isinstance(cache, AnalysisCache):  # without a workspace there are no earlier ids
        apply_recorded_script_ids(cache.workspace, results.values())
    return CombinedAnalysis(inputs.catalog, results, analyzed_count, unit_count - analyzed_count, extracts)


def _build_warning_findings(extract: RawExtract) -> list[Finding]:
    return [
        Finding(
            "not read",
            ": ".join(
                filter(
                    None, (".".join(filter(None, (warning.table_name, warning.column_name))), warning.cause)
                )
            ),
            warning.remedy,
            "tables",
            location=extract.origin,
            code="unread-input",
            subject=".".join(filter(None, (warning.table_name, warning.column_name))),
        )
        for warning in extract.unpack_rows(ExtractionWarning)
    ]


def _describe_guessed_input(extract: RawExtract) -> GuessedInput:
    rows = (row for packed in extract.tables.values() for row in unpack_rows(packed, dict))
    words = find_non_ascii_words(str(cell) for row in rows for cell in row.values())
    return GuessedInput(extract.origin, extract.guessed_encodings, words)
