"""Distinguishes what the account may not read from what this release or database does not have."""

from typing import Any

from msgspec import convert

from extractors.extractor import ExtractionWarning, QueriedTables
from extractors.oracle import rows
from extractors.oracle.readers.dictionary.queries import REQUIRED_COLUMNS, build_queries
from extractors.raw_extract import Row
from extractors.readers.table_queries import build_fallback_warning
from extractors.source import Source
from lineage.formatting import format_names

# A view whose name contains the key matters only if an object of that type exists.
_FEATURES = {
    "_CUBE": "CUBE",
    "_ANALYTIC_": "ANALYTIC VIEW",
    "_ATTRIBUTE_": "ANALYTIC VIEW",
    "_CHAIN_": "CHAIN",
    "_MVIEW": "MATERIALIZED VIEW",
    "_TRIGGERS": "TRIGGER",
    "_SCHEDULER_": "JOB",
}
# Their absence loses nothing: internal schemas and log tables are also recognized by name.
_OPTIONAL_VIEWS = (rows.DbaUser.TABLE, rows.MaterializedViewLog.TABLE, rows.TablePrivilege.TABLE)
_PARTITION_VIEWS = (rows.PartitionLocation.TABLE, rows.SubpartitionLocation.TABLE)
_COLUMNS_SINCE_12C = ("ORACLE_MAINTAINED", "USER_GENERATED")
# Rows that prove an object type to be in use, even if DBA_OBJECTS was not read.
_TYPES_BY_ROW: dict[type[Row], str] = {
    rows.AnalyticView: "ANALYTIC VIEW",
    rows.BaseMeasure: "ANALYTIC VIEW",
    rows.DimensionTable: "ANALYTIC VIEW",
    rows.DimensionAttribute: "ANALYTIC VIEW",
    rows.MaterializedView: "MATERIALIZED VIEW",
    rows.SchedulerProgram: "JOB",
}
_REQUIRED_COLUMNS = {row_type.TABLE: columns.split() for row_type, columns in REQUIRED_COLUMNS.items()}
_MAX_LISTED_NAMES = 10


def filter_warnings(
    selected: QueriedTables, rows_by_type: dict[type[Row], list[Any]], source: Source
) -> list[ExtractionWarning]:
    warnings = [convert(warning, ExtractionWarning) for warning in selected.get(ExtractionWarning.TABLE, ())]
    unused_views = _find_unused_views(selected, rows_by_type)
    fallbacks = {build_fallback_warning(table_query, source) for table_query in build_queries(source)}
    partial = [warning for warning in warnings if warning in fallbacks]
    others = [
        warning
        for warning in warnings
        if warning not in partial and _is_significant(warning, selected, unused_views)
    ]
    if partial:
        account = source.account or "the reading account"
        names = format_names((warning.table_name for warning in partial), _MAX_LISTED_NAMES)
        cause = (
            f"ALL_ views were read in place of {names}. They show only "
            "what the account may use, and no package body of another schema"
        )
        others.append(
            ExtractionWarning(cause=cause, remedy=f"GRANT SELECT ON each of those DBA_ views TO {account}")
        )
    return others


def _find_unused_views(selected: QueriedTables, rows_by_type: dict[type[Row], list[Any]]) -> set[str]:
    """The views that would have no relevant rows in this database."""
    listed_types = {row.object_type for row in rows_by_type[rows.DbaObject]}
    types = listed_types | {name for row_type, name in _TYPES_BY_ROW.items() if rows_by_type[row_type]}
    unused_views = {
        view
        for view in _REQUIRED_COLUMNS
        for name_fragment, object_type in _FEATURES.items()
        if name_fragment in view and object_type not in types and (listed_types or "ANALYTIC" in object_type)
    }
    located = {(row["OWNER"], row["TABLE_NAME"]) for row in selected.get(rows.ExternalLocation.TABLE, ())}
    if all((row.owner, row.table_name) in located for row in rows_by_type[rows.ExternalTable]):
        unused_views.update(_PARTITION_VIEWS)
    return unused_views


def _is_significant(warning: ExtractionWarning, selected: QueriedTables, unused_views: set[str]) -> bool:
    if not warning.column_name:
        return warning.table_name not in unused_views and warning.table_name not in _OPTIONAL_VIEWS
    if warning.column_name in _REQUIRED_COLUMNS[warning.table_name]:  # the whole view was read as empty
        return "_CUBE" not in warning.table_name or warning.table_name not in unused_views
    return bool(selected.get(warning.table_name)) and warning.column_name not in _COLUMNS_SINCE_12C
