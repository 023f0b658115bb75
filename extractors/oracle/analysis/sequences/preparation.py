"""Rewrites the raw tables of SQL files by what other files do before and after them."""

from collections.abc import Sequence

from extractors.oracle.analysis.sequences.execution import execute_scripts
from extractors.oracle.analysis.sequences.liveness import remove_dead_objects
from extractors.oracle.analysis.sequences.view_files import inline_view_files
from extractors.oracle.rows import SqlFile
from extractors.raw_extract import RawExtract
from lineage.identity import NamingRules


def prepare_extracts(extracts: Sequence[RawExtract], naming: NamingRules) -> list[RawExtract]:
    """Return `extracts` with their segments, with variables bound, and without dead objects."""
    scripts = [extract for extract in extracts if extract.has_table(SqlFile)]
    prepared = iter(remove_dead_objects(execute_scripts(inline_view_files(scripts)), naming))
    return [next(prepared) if extract.has_table(SqlFile) else extract for extract in extracts]
