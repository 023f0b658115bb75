"""Chooses the fields by which a table's selected rows are found among the rows of one write."""

from msgspec.structs import replace

from lineage.rows.records import TableRecord
from lineage.rows.retention import adds_rows, has_partial_delete
from lineage.rows.warehouse import BoundBranch
from lineage.sql.rows.data_types import IDENTITY, find_conversion
from lineage.sql.rows.relations import ALL_ROWS
from lineage.sql.rows.selections import Selection


def select_written_rows(
    table: TableRecord,
    bound: BoundBranch,
    selection: Selection,
    deciding_fields: frozenset[str],
    updated_fields: frozenset[str],
    overwritten_fields: frozenset[str],
) -> Selection:
    """Translate `selection` from the fields of `table` to the columns of `bound.relation`.

    Rows that agree on `deciding_fields` are all selected or all not. `overwritten_fields` have the values of
    the last source row that `bound` merged, and replace its match columns if those are unknown.
    """
    branch, relation, columns = bound.branch, bound.relation, bound.columns
    comparable = {
        name
        for name, selected in selection.columns.items()
        if name in columns and find_conversion(columns[name].type, selected.type)
    }
    candidates = comparable.intersection(branch.match_columns or columns) - updated_fields
    known = {name for name in candidates if not columns[name].unknown_reason}
    lossless = {
        columns[name].name
        for name in known
        if find_conversion(columns[name].type, selection.columns[name].type) == IDENTITY
    }
    has_deletes = has_partial_delete(table)
    is_only_source = sum(map(adds_rows, table.writes)) == 1 and not has_deletes
    is_certain = not (relation.uncertainty or bound.caveat)
    reason = ""
    if table.key and table.key <= known and is_certain and not has_deletes:
        matched = set(table.key)
    elif is_only_source and relation.key is not None and relation.key <= lossless:
        matched = {name for name in known if columns[name].name in relation.key}
    elif deciding_fields <= known and is_certain and is_only_source:
        matched = set(deciding_fields)
    elif (
        is_certain
        and not has_deletes
        and (deciding_fields <= known or (is_only_source and relation.is_unique_on(lossless)))
    ):
        matched = known
    else:
        # An unknown column cannot be compared, but its value may select rows of a file or remote table.
        matched = {*table.key} if table.key and table.key <= known else candidates
        if not known.issuperset(branch.match_columns):
            matched = matched | comparable & overwritten_fields
        missing = sorted(deciding_fields - known) or sorted({*branch.match_columns} - known)
        reason = (
            _describe_unmatched_field(table, bound, missing[0], updated_fields)
            if missing
            else f"rows are deleted from {table.name}" * has_deletes
        )
    value_fields = (
        selection.value_columns
        if branch.inserts_rows
        else selection.value_columns & set(branch.updated_columns)
    )
    value_columns = {columns[name].name for name in value_fields if name in columns} | (
        value_fields & {ALL_ROWS}
    )
    if value_fields and not columns:
        value_columns = {ALL_ROWS, *relation.columns_by_name}
    field_types = {column.name: column.type for column in table.columns}
    translated = replace(
        selection,
        columns={columns[name].name: column for name, column in selection.columns.items() if name in matched},
        value_columns=frozenset(value_columns),
        invariants={
            columns[name].name: value
            for name, value in selection.invariants.items()
            if name in columns
            and name not in updated_fields
            and name in (branch.match_columns or columns)
            and find_conversion(columns[name].type, field_types[name]) == IDENTITY
        },
        rows_sql="",
    )
    return translated.loosen_precision(reason, bound.caveat)


def _describe_unmatched_field(
    table: TableRecord, bound: BoundBranch, name: str, updated_fields: frozenset[str]
) -> str:
    if name in updated_fields:
        return f"{table.name}.{name} is updated in place"
    if name not in bound.columns:
        return f"{table.name}.{name} has no known source column"
    return bound.columns[name].unknown_reason or f"{table.name}.{name} cannot be compared with its source"
