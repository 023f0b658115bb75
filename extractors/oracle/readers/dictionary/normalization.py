"""Normalizes the selected rows: drops Oracle's objects and secrets, and joins source lines into units."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from extractors.extractor import ExtractionWarning, QueriedTables
from extractors.oracle import rows
from extractors.oracle.readers.dictionary.queries import REQUIRED_COLUMNS, get_owner_column
from extractors.oracle.readers.dictionary.schemas import is_oracle_maintained, is_schema_included
from extractors.oracle.readers.dictionary.visibility import filter_warnings
from extractors.oracle.readers.script.boundaries import is_wrapped, parse_stored_code_header
from extractors.oracle.secrets import without_secrets
from extractors.raw_extract import RawTables, Row
from extractors.source import Source
from lineage.identity import fold_identifier
from lineage.sql import tokenize

RowsByType = dict[type[Row], list[Any]]

_ROUND_LENGTHS = (80, 4000, 32767)  # where SQL*Plus, TEXT_VC and spreadsheets cut
_WITH_TEXT = (rows.DbaSource, rows.DbaView, rows.MaterializedView, rows.TableComment, rows.ColumnComment)
_WITH_ACTIONS = (
    rows.SchedulerJob,
    rows.SchedulerProgram,
    rows.QueuedJob,
    rows.SchedulerJobRun,
    rows.ExternalLocation,
)


def normalize_tables(selected: QueriedTables, source: Source) -> RawTables:
    rows_by_type = _select_included_rows(selected, source)
    _drop_internal_objects(rows_by_type)
    rows_by_type[rows.DbaSource] = list(_join_source_lines(rows_by_type[rows.DbaSource]))
    rows_by_type[rows.TableColumn] = list(_iter_user_columns(rows_by_type[rows.TableColumn]))
    rows_by_type[rows.DbaView] = [
        replace(v, text_length=_get_length_if_truncated(v.text, v.text_length))
        for v in rows_by_type[rows.DbaView]
    ]
    _merge_materialized_views(rows_by_type)
    _add_unlisted_tables(rows_by_type)
    rows_by_type[rows.ExternalLocation] += (
        rows.ExternalLocation(
            r.owner, table_name=r.table_name, location=r.location, directory_name=r.directory_name
        )
        for r in (*rows_by_type[rows.PartitionLocation], *rows_by_type[rows.SubpartitionLocation])
    )
    for row_type in (*_WITH_TEXT, *_WITH_ACTIONS):
        rows_by_type[row_type] = [without_secrets(row) for row in rows_by_type[row_type]]
    warnings = filter_warnings(selected, rows_by_type, source)
    if rows.TableColumn.TABLE in selected and not rows_by_type[rows.TableColumn]:
        warnings.append(
            ExtractionWarning(
                rows.TableColumn.TABLE, "", "it shows no table", "Check the grants and `include`."
            )
        )
    return {ExtractionWarning.TABLE: warnings} | {
        kind.TABLE: rows_by_type[kind] for kind in rows.RAW_TABLES if kind in rows_by_type
    }


def apply_filters(tables: RawTables, source: Source) -> RawTables:
    """Return a file's rows, without those whose schema is known and excluded by `source`."""

    def is_kept(row: object) -> bool:
        owner = (
            (row.owner or row.file_schema or fold_identifier(source.schema))
            if isinstance(row, rows.OwnedRow)
            else ""
        )
        return owner in ("", "PUBLIC") or source.includes_any_name(owner)

    return {name: [row for row in table if is_kept(row)] for name, table in tables.items()}


def _select_included_rows(selected: QueriedTables, source: Source) -> RowsByType:
    users = selected.get(rows.DbaUser.TABLE, [])
    maintained = {user["USERNAME"] for user in users if user.get("ORACLE_MAINTAINED") == "Y"}
    maintained -= {pattern.upper() for pattern in source.include}
    is_included = cache(
        lambda owner: owner == "PUBLIC" or (owner not in maintained and is_schema_included(owner, source))
    )
    is_maintained = cache(lambda owner: owner in maintained or is_oracle_maintained(owner, source))
    rows_by_type: RowsByType = {}
    for row_type in REQUIRED_COLUMNS:
        owner = get_owner_column(row_type)
        retained = (row for row in selected.get(row_type.TABLE, ()) if not owner or is_included(row[owner]))
        rows_by_type[row_type] = [convert(row, row_type) for row in retained]
    _filter_rows(
        rows_by_type,
        rows.DbaSynonym,
        lambda s: s.owner != "PUBLIC" or bool(s.db_link) or not is_maintained(s.table_owner),
    )
    _filter_rows(
        rows_by_type,
        rows.DbaDependency,
        lambda d: bool(d.referenced_link_name) or not is_maintained(d.referenced_owner),
    )
    _filter_rows(
        rows_by_type, rows.DbaConstraint, lambda constraint: constraint.constraint_type in ("P", "U", "R")
    )
    return rows_by_type


def _filter_rows[R: Row](rows_by_type: RowsByType, row_type: type[R], is_kept: Callable[[R], bool]) -> None:
    rows_by_type[row_type] = [row for row in rows_by_type[row_type] if is_kept(row)]


def _drop_internal_objects(rows_by_type: RowsByType) -> None:
    """Drops the recycle bin, and the tables that only store an index, a log or a nested table."""
    internal = {(log.log_owner, log.log_table) for log in rows_by_type[rows.MaterializedViewLog]}
    internal |= {(row.owner, row.object_name) for row in rows_by_type[rows.DbaObject] if row.secondary == "Y"}
    internal |= {
        (table.owner, table.table_name)
        for table in rows_by_type[rows.DbaTable]
        if table.nested == "YES"
        or table.secondary == "Y"
        or table.iot_type in ("IOT_OVERFLOW", "IOT_MAPPING")
    }
    for row_type, table_rows in rows_by_type.items():
        fields = row_type.__struct_fields__
        name = next((field for field in ("object_name", "name") if field in fields), "")
        if name := "table_name" if issubclass(row_type, rows.TableScopedRow) else name:
            table_rows[:] = (
                row
                for row in table_rows
                if (row.owner, getattr(row, name)) not in internal
                and not getattr(row, name).startswith(("BIN$", "RUPD$_", "MLOG$_"))
            )


def _join_source_lines(lines: list[rows.DbaSource]) -> Iterator[rows.DbaSource]:
    """A spooled line may have lost its line break, and one of over 4,000 bytes goes on in the next row."""
    units: dict[tuple[str, str, str], dict[int, str]] = defaultdict(dict)
    for row in lines:
        if not row.type.startswith("JAVA"):
            is_ended = row.text.endswith("\n") or len(row.text.encode()) > 3990
            units[row.owner, row.name, row.type][int(row.line or 0)] = row.text + ("" if is_ended else "\n")
    for (owner, name, kind), texts in units.items():
        text = "".join(texts[line] for line in sorted(texts)).replace("\r\n", "\n").replace("\0", "")
        yield rows.DbaSource(owner, name=name, type=kind, text=_strip_wrapped_body(text))


def _strip_wrapped_body(text: str) -> str:
    """Keep only the header of wrapped code."""
    if "wrapped" not in text[:400].lower():
        return text
    tokens = tokenize(text[:400])
    head = parse_stored_code_header(tokens)
    return (
        tokens.get_text(0, tokens.parse_dotted_name(head[1])[1] + 1)
        if head and is_wrapped(tokens, head[1])
        else text
    )


def _iter_user_columns(columns: list[rows.TableColumn]) -> Iterator[rows.TableColumn]:
    for column in columns:
        is_hidden = column.hidden_column == "YES"
        if is_hidden and (
            column.user_generated != "YES" or column.column_name.startswith(("SYS_NC", "SYS_C0"))
        ):
            continue
        if column.data_default:
            expression = column.data_default.strip() if column.virtual_column == "YES" else ""
            has_default = "N" if column.data_default.strip().upper() == "NULL" else "Y"
            column = without_secrets(replace(column, data_default=expression, file_has_default=has_default))
        yield column


def _get_length_if_truncated(text: str, length: str) -> str:
    """Return `length` if `text` is shorter. It may count bytes, carriage returns and trailing blanks."""
    if not length.isdecimal():
        return ""
    tolerance = 0 if len(text) in _ROUND_LENGTHS else text.count("\n") + 8
    return length if len(text.encode()) + tolerance < int(length) else ""


def _merge_materialized_views(rows_by_type: RowsByType) -> None:
    """A materialized view is listed as a table too, perhaps under another name."""
    views = rows_by_type[rows.MaterializedView]
    views[:] = (
        replace(view, query_len=_get_length_if_truncated(view.query, view.query_len)) for view in views
    )
    names = {
        (v.owner, v.container_name): v.mview_name for v in views if v.container_name not in ("", v.mview_name)
    }
    for row_type in (
        (rows.DbaTable, rows.TableColumn, rows.ColumnComment, rows.DbaConstraint) if names else ()
    ):
        rows_by_type[row_type] = [
            replace(row, table_name=names.get((row.owner, row.table_name), row.table_name))
            for row in rows_by_type[row_type]
        ]
    rows_by_type[rows.TableComment] += (
        rows.TableComment(row.owner, table_name=row.mview_name, comments=row.comments)
        for row in rows_by_type.pop(rows.MaterializedViewComment)
        if row.comments and not row.comments.startswith("snapshot table for snapshot")
    )


def _add_unlisted_tables(rows_by_type: RowsByType) -> None:
    """Object tables have columns but no row in DBA_TABLES, and CSV files may lack that view."""
    items = {(table.owner, table.table_name) for table in rows_by_type[rows.DbaTable]}
    items |= {(view.owner, view.view_name) for view in rows_by_type[rows.DbaView]}
    items |= {(view.owner, view.analytic_view_name) for view in rows_by_type[rows.AnalyticView]}
    unlisted = {(column.owner, column.table_name) for column in rows_by_type[rows.TableColumn]} - items
    views = {
        (row.owner, row.object_name) for row in rows_by_type[rows.DbaObject] if row.object_type == "VIEW"
    }
    rows_by_type[rows.DbaTable] += (
        rows.DbaTable(owner, table_name=name) for owner, name in sorted(unlisted - views)
    )
    rows_by_type[rows.DbaView] += (
        rows.DbaView(owner, view_name=name) for owner, name in sorted(unlisted & views)
    )
