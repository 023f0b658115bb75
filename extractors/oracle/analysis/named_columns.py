"""The columns of undefined tables that a file's COMMENT, CREATE INDEX and ALTER TABLE statements name."""

from collections.abc import Iterator
from functools import partial

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import build_context
from extractors.raw_extract import RawExtract
from lineage.analysis import AnalysisResult
from lineage.catalog import Catalog
from lineage.identity import FieldRef


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    if extract.has_table(rows.NamedColumn):
        yield AnalysisUnit(f"{extract.origin} (columns)", extract.digest, partial(_record_columns, extract))


def _record_columns(extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context = build_context(extract, catalog)
    for row in extract.unpack_rows(rows.NamedColumn):
        table = context.build_table_ref(row.owner, row.table_name)
        if not catalog.get_columns(table):
            catalog.record_named_field(FieldRef(table, row.column_name))
    return AnalysisResult()
