"""The whole graph as data: a DataFrame per label and per relationship, typed by the model."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lineage.model import FRAMES, get_frame_columns

# Keyed as `lineage.model.FRAMES`: "Table", "Field-USED_IN-Mapping". Every frame and column is present.
Snapshot = dict[str, pd.DataFrame]

_TYPES: dict[str, pa.DataType] = {
    "text": pa.string(),
    "integer": pa.int64(),
    "number": pa.float64(),
    "flag": pa.bool_(),
}
_BLOCK_SIZE = 256  # rows
_EMPTY, _NULL = pa.scalar(""), pa.scalar(None, pa.string())


class RowDiff(NamedTuple):
    old_indexes: NDArray[np.int32]  # per new row: the index of the equal old row, or -1
    is_added: NDArray[np.bool_]  # per new row
    is_removed: NDArray[np.bool_]  # per old row


@cache
def get_arrow_schema(frame: str) -> pa.Schema:
    return pa.schema([(column.name, _TYPES[column.type]) for column in get_frame_columns(frame)])


def build_frame(frame: str, rows: Sequence[Mapping[str, object]] = ()) -> pd.DataFrame:
    """Rows as a typed frame. A column that a row leaves out is null, and so is empty text."""
    if not rows:
        return _build_empty_frame(frame).copy(deep=False)
    present_columns = {"name", "start"}.union(*rows)  # converting a column costs as much when it is all null
    structs: Any = pa.array(
        rows, pa.struct([column for column in get_arrow_schema(frame) if column.name in present_columns])
    )
    return from_arrow(frame, pa.Table.from_struct_array(structs))


@cache
def _build_empty_frame(frame: str) -> pd.DataFrame:
    """Cached, because most frames of a snapshot or delta are empty, and a DataFrame is slow to build."""
    return from_arrow(frame, get_arrow_schema(frame).empty_table())


def from_arrow(frame: str, table: pa.Table) -> pd.DataFrame:
    """Convert `table` to the model's columns and types, whichever columns it has and in any order."""
    columns: dict[str, Any] = {}
    for column in get_arrow_schema(frame):
        array = table[column.name] if column.name in table.column_names else pa.nulls(len(table))
        values = array.cast(column.type)
        if len(values) and column.type == pa.string() and pc.any(empty := pc.equal(values, _EMPTY)).as_py():
            values = pc.if_else(empty, _NULL, values)
        columns[column.name] = values
    if "id" in columns and columns["name"].null_count:  # damaged input must not leave a node nameless
        columns["name"] = pc.coalesce(columns["name"], columns["id"])
    arrays = {name: pd.arrays.ArrowExtensionArray(values) for name, values in columns.items()}
    return pd.DataFrame(arrays, copy=False)


def to_arrow(frame: str, rows: pd.DataFrame) -> pa.Table:
    """Return a table of one chunk, because LadybugDB treats an empty chunk as the end of the rows."""
    schema = get_arrow_schema(frame)
    if rows.empty:
        return schema.empty_table()
    columns = [pa.array(rows[column.name], column.type) for column in schema]
    return pa.table(columns, schema=schema).combine_chunks()


def build_empty_snapshot() -> Snapshot:
    return {frame: build_frame(frame) for frame in FRAMES}


def get_arrow_column(rows: pd.DataFrame, name: str) -> Any:
    return _select_columns(rows, [name])[name].combine_chunks()


def get_string_column(rows: pd.DataFrame, name: str) -> Any:
    return get_arrow_column(rows, name).cast(pa.string())


def get_column_values(rows: pd.DataFrame, column: str) -> list[Any]:
    """Return a column as a list, with None for null. Several times as fast as `Series.tolist`."""
    return list(pa.array(rows[column]).to_pylist())


def iter_rows(rows: pd.DataFrame, *columns: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(get_column_values(rows, column) for column in columns), strict=True)


def filter_rows(rows: pd.DataFrame, column: str, keys: Any) -> pd.DataFrame:
    """Return the rows whose value in `column` is among `keys`, a column or a list."""
    return rows[find_indexes(rows[column], keys) >= 0]


def build_lookup(rows: pd.DataFrame, key: str, value: str, keys: Any) -> dict[str, Any]:
    """Map column `key` to column `value`, for the given `keys` only."""
    return dict(iter_rows(filter_rows(rows, key, keys), key, value))


def subtract_rows(rows: pd.DataFrame, other: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Return the `rows` that equal no row of `other` in `columns`. Null equals null."""
    return rows[find_row_indexes(rows, other, columns) < 0]


def diff_rows(old: pd.DataFrame, new: pd.DataFrame, columns: Sequence[str]) -> RowDiff:
    """Match the rows of `old` and `new` by equality in `columns`, in which those of `new` are distinct."""
    if old.empty or new.empty:
        return _build_row_diff(np.full(len(new), -1, np.int32), len(old))
    old_rows, new_rows = _select_columns(old, columns), _select_columns(new, columns)
    if old_rows.equals(new_rows):
        return _build_row_diff(np.arange(len(new), dtype=np.int32), len(old))
    old_indexes, *unmatched = _build_row_diff(_match_blocks(old_rows, new_rows), len(old))
    new_rest, old_rest = map(np.flatnonzero, unmatched)
    indexes = _find_table_rows(new_rows.take(new_rest), old_rows.take(old_rest))
    old_indexes[new_rest[indexes >= 0]] = old_rest[indexes[indexes >= 0]]
    return _build_row_diff(old_indexes, len(old))


def are_columns_equal(rows: pd.DataFrame, other: pd.DataFrame, columns: Sequence[str]) -> bool:
    """Whether both frames have the same values in `columns`, in the same row order."""
    return len(rows) == len(other) and (
        rows.empty or all(rows[column].array.equals(other[column].array) for column in columns)
    )


def find_row_indexes(rows: pd.DataFrame, other: pd.DataFrame, columns: Sequence[str]) -> NDArray[np.int32]:
    """For each of `rows`, the position of a row of `other` that equals it in these columns, or -1."""
    if rows.empty or other.empty:
        return np.full(len(rows), -1, np.int32)
    if are_columns_equal(rows, other, columns):
        return np.arange(len(rows), dtype=np.int32)
    return _find_table_rows(_select_columns(rows, columns), _select_columns(other, columns))


def find_indexes(strings: Any, candidates: Any) -> NDArray[np.int32]:
    """Return the first index of each string in `candidates`, or -1. Accepts columns, arrays and lists."""
    indexes: Any = pc.index_in(_to_strings(strings), value_set=_to_strings(candidates))
    return np.asarray(indexes.fill_null(-1), np.int32)


def concatenate_strings(*strings: Any) -> Any:
    """Concatenate Arrow arrays and plain strings element-wise."""
    with_separator: Any = (*strings, "")
    return pc.binary_join_element_wise(*with_separator)


def _build_row_diff(old_indexes: NDArray[np.int32], old_count: int) -> RowDiff:
    is_removed = np.ones(old_count, bool)
    is_removed[old_indexes[old_indexes >= 0]] = False
    return RowDiff(old_indexes, old_indexes < 0, is_removed)


def _match_blocks(old: pa.Table, new: pa.Table) -> NDArray[np.int32]:
    """Return the index in `old` of each row of `new` whose whole block occurs there, or -1.

    An edit keeps the order of most rows, and comparing a block is much faster than hashing its rows.
    """
    old_indexes = np.full(len(new), -1, np.int32)
    keys = new.column_names[: 1 if new.column_names[0] == "id" else 2]
    first_rows = new.select(keys).take(np.arange(0, len(new), _BLOCK_SIZE))
    block_numbers = _find_table_rows(old.select(keys), first_rows)
    for old_start in np.flatnonzero(block_numbers >= 0).tolist():
        start = int(block_numbers[old_start]) * _BLOCK_SIZE
        if (block := new.slice(start, _BLOCK_SIZE)).equals(old.slice(old_start, _BLOCK_SIZE)):
            old_indexes[start : start + _BLOCK_SIZE] = np.arange(old_start, old_start + len(block))
    return old_indexes


def _to_strings(values: Any) -> Any:
    """`pa.array` would convert a chunked array one value at a time."""
    return values if isinstance(values, pa.ChunkedArray) else pa.array(values, pa.string())


def _select_columns(rows: pd.DataFrame, columns: Sequence[str]) -> pa.Table:
    return pa.table({column: pa.array(rows[column].array) for column in columns})


def _find_table_rows(rows: pa.Table, other: pa.Table) -> NDArray[np.int32]:
    return find_indexes(_build_row_keys(rows), _build_row_keys(other))


def _build_row_keys(rows: pa.Table) -> Any:
    strings: list[Any] = [*(column.cast(pa.string()) for column in rows.columns), "\0"]
    return pc.binary_join_element_wise(*strings, null_handling="replace")
