"""Evaluates changed files against the workspace's state without recording them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from extractors.extractor import TOOL_NAMES, get_extractor
from extractors.oracle.analysis.paths import count_common_suffix, find_nearest_by_path
from extractors.oracle.analysis.schema import drops, proposals
from extractors.oracle.analysis.schema.references import find_references
from extractors.oracle.analysis.schema.variables import list_unit_names, trace_variables
from extractors.raw_extract import RawExtract
from lineage.analysis import TableDefinition
from lineage.assemble import Assembly, build_assembly
from lineage.history.breaks import CheckResult, check_proposal
from lineage.history.checks.comparison import Comparison
from lineage.history.checks.removals import find_removed_tables_and_fields
from lineage.plsql import VariableFlows
from lineage.progress import ProgressCallback
from lineage.snapshot import Snapshot
from pipelines.config import Config
from pipelines.extract.refresh import refresh_sources, resolve_targets
from pipelines.extract.script_values import restore_script_values
from pipelines.resolve import analyze_extracts
from pipelines.workspace.analysis_cache import AnalysisCache
from pipelines.workspace.database import Workspace
from pipelines.workspace.extract_store import ExtractStore, InputRecord


class ProposalReport(NamedTuple):
    old: Snapshot
    new: Snapshot
    result: CheckResult
    changed_file_count: int
    errors: list[str]  # one for each file that could not be read


def evaluate_proposal(
    workspace: Workspace, paths: Sequence[str], config: Config, progress: ProgressCallback
) -> ProposalReport:
    """Compare the lineage with and without the files at `paths`.

    `workspace` must be a copy, because its analysis cache is overwritten.
    """
    old_extracts, extracts, errors = _read_proposal(workspace, paths, config, progress)
    proposed = [extract for extract in extracts if extract.proposed]
    deleted_origins = {item.origin for item in old_extracts} - {item.origin for item in extracts}
    new_extracts = drops.apply_drops(extracts, old_extracts, config.naming)

    def assemble_extracts(
        inputs: list[RawExtract], extra_tables: Iterable[TableDefinition] = ()
    ) -> tuple[Assembly, Sequence[RawExtract]]:
        analysis = analyze_extracts(inputs, config, AnalysisCache(workspace), progress, extra_tables)
        return build_assembly(analysis.catalog, analysis.results, config.control_tables), analysis.extracts

    # Not the recorded snapshot: a new configuration or release must not be blamed on the files.
    old, old_prepared = assemble_extracts(old_extracts)
    new, prepared = assemble_extracts(
        new_extracts, proposals.build_existing_tables(new_extracts, old.catalog)
    )
    comparison = Comparison(old, new, proposals.find_alteration_lines(new_extracts))
    removed_objects = [
        *find_removed_tables_and_fields(comparison),
        *drops.iter_undefined_drops(proposed, old.catalog),
        *drops.find_removed_objects(old_extracts, new_extracts, config.naming),
    ]

    def trace_state_variables(
        state: Assembly, table_names: set[str], traced_names: Sequence[str]
    ) -> VariableFlows:
        names = table_names | list_unit_names(proposed)
        return trace_variables(prepared if state is new else old_prepared, state.catalog, names, traced_names)

    result = check_proposal(
        comparison,
        removed_objects,
        find_references(prepared, comparison, removed_objects),
        [name for name in TOOL_NAMES if get_extractor(name).code_tables],
        trace_state_variables,
    )
    result.unchecked.extend(text for item in proposed for text in drops.iter_unapplied_statements(item))
    deleted_names = {Path(item).name for item in deleted_origins} - {
        Path(item.origin).name for item in proposed
    }
    return ProposalReport(old.snapshot, new.snapshot, result, len(proposed) + len(deleted_names), errors)


def _read_proposal(
    workspace: Workspace, paths: Sequence[str], config: Config, progress: ProgressCallback
) -> tuple[list[RawExtract], list[RawExtract], list[str]]:
    """The recorded extracts, the extracts with the change applied, and the read errors."""
    extract_store = ExtractStore(workspace)
    stored, extracts = dict(extract_store.records), extract_store.load_extracts()

    deleted = {
        path: _find_deleted_origins(path, extract_store) for path in paths if path not in config.sources
    }
    for origin in chain(*deleted.values()):
        extract_store.records.pop(origin, None)
    remaining_paths = [path for path in paths if not deleted.get(path)]
    targets = resolve_targets(remaining_paths, config, extract_store) if remaining_paths else []
    results = refresh_sources(extract_store, targets, config, progress, accept_shrink=True)
    restore_script_values(extract_store, config)
    contents = {origin: record.content for origin, record in stored.items()}
    changed = [
        record
        for record in extract_store.records.values()
        if record.content != contents.get(record.origin, b"")
    ]
    originals = _match_originals(changed, stored, extract_store.records)
    for origin in originals.values():
        extract_store.records.pop(origin, None)
    recorded = {extract.origin: extract for extract in extracts}
    proposed = []
    for extract in extract_store.load_extracts(changed):
        original = recorded.get(originals.get(extract.origin, extract.origin))
        namespace_source = original if original and extract.origin in originals else extract
        marked = replace(
            extract, system=namespace_source.system, schema=namespace_source.schema, proposed=True
        )
        if extract.tool and get_extractor(extract.tool).links_by_path:
            marked = replace(marked, origin=_relocate_origin(extract.origin, originals))
        proposed.append(drops.keep_new_statements(marked, original))
    for record in changed:
        del extract_store.records[record.origin]
    return (
        extracts,
        extract_store.load_extracts() + proposed,
        [error for result in results for error in result.errors],
    )


def _relocate_origin(origin: str, originals: dict[str, str]) -> str:
    """Return the path that a file from another checkout would have among the recorded files."""
    if origin in originals:
        return originals[origin]
    for copy, original in find_nearest_by_path(origin, [(pair[0], pair) for pair in originals.items()]):
        root_index = count_common_suffix(Path(copy), Path(original)) - 1
        if Path(origin).is_relative_to(root := Path(copy).parents[root_index]):
            return str(Path(original).parents[root_index] / Path(origin).relative_to(root))
    return origin


def _find_deleted_origins(path: str, extract_store: ExtractStore) -> list[str]:
    """The stored origins under `path` if it no longer exists: change lists include deletions."""
    absolute_path = Path(path).resolve()
    # the first is a zip's member
    if any(item.is_file() for item in absolute_path.parents) or absolute_path.exists():
        return []
    return [record.origin for record in extract_store.get_records_under(str(absolute_path))]


def _match_originals(
    changed: list[InputRecord], stored: dict[str, InputRecord], current: dict[str, InputRecord]
) -> dict[str, str]:
    """Map each file from another checkout to the one recorded file with the longest common suffix."""
    by_name = defaultdict(list)
    for origin, record in stored.items():
        if current.get(origin) == record:
            by_name[Path(origin).name, record.tool].append(origin)
    originals = {}
    for record in changed:
        if record.origin not in stored:
            suffix_lengths = {
                origin: count_common_suffix(Path(origin), Path(record.origin))
                for origin in by_name[Path(record.origin).name, record.tool]
            }
            best = [
                origin for origin, length in suffix_lengths.items() if length == max(suffix_lengths.values())
            ]
            if len(best) == 1:
                originals[record.origin] = best[0]
    return originals
