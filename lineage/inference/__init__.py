"""Completes the writes with what only the whole workspace shows.

Each unit is analyzed once, alone, and leaves open what depends on other code: a `StarCopy`, a `FieldRef` with
`candidates`, the direction of an exchange. Assembly resolves these on every run, so no cached result depends
on another unit.
"""

from collections.abc import Collection, Sequence

from lineage.analysis import AnalysisResult, Job, SheetEntry
from lineage.builder.tables import TableIndex
from lineage.inference.column_types import infer_column_types
from lineage.inference.dictionary_checks import drop_dictionary_checks
from lineage.inference.evidence import ColumnEvidence
from lineage.inference.exchanges import orient_exchanges
from lineage.inference.owners import OwnerResolver
from lineage.inference.positions import assign_positional_values
from lineage.inference.stars import expand_stars
from lineage.inference.view_writes import add_base_table_writes


def complete_results(
    jobs: Sequence[Job], results: Collection[AnalysisResult], tables: TableIndex
) -> tuple[list[Job], list[SheetEntry]]:
    """Return the completed `jobs` in order, and the sheet entries of `results`."""
    named_fields = {field for result in results for field in result.named_fields}
    jobs = [assign_positional_values(job, tables) for job in orient_exchanges(jobs, tables)]
    evidence = ColumnEvidence(jobs, named_fields, tables)
    owners = OwnerResolver(evidence, tables)
    jobs = expand_stars(jobs, evidence, tables)
    jobs = [drop_dictionary_checks(owners.resolve_job(job)) for job in jobs]
    infer_column_types(jobs, tables)
    entries = [owners.resolve_entry(entry) for result in results for entry in result.entries]
    return add_base_table_writes(jobs, tables), entries
