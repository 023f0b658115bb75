"""A snapshot's links and properties as Python collections, for graph traversal."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lineage.precomputed.frames import assign_string_columns
from lineage.snapshot import Snapshot, find_indexes, get_column_values, get_string_column


def get_table_links(snapshot: Snapshot) -> list[tuple[str, str]]:
    links = _join_links(snapshot["Table-USED_IN-Interface"], snapshot["Interface-FILLS-Table"])
    ordered = links.select(["start", "end"]).sort_by([("start", "ascending"), ("end", "ascending")])
    return list(dict.fromkeys(_iter_table_rows(ordered)))


def iter_field_links(snapshot: Snapshot) -> Iterator[tuple[str, str, bool]]:
    """Yield each link's source, its target, and whether it is an identity mapping."""
    links = _join_links(snapshot["Field-USED_IN-Mapping"], snapshot["Mapping-FILLS-Field"])
    is_copy = find_indexes(links["via"], select_identity_mappings(snapshot)["id"]) >= 0
    return _iter_table_rows(links.drop_columns("via").append_column("is_copy", pa.array(is_copy)))


def _join_links(uses: pd.DataFrame, fills: pd.DataFrame) -> pa.Table:
    """Return a row for each of `uses` whose source is not its own target."""
    sources, steps = (get_string_column(uses, name) for name in ("start", "end"))
    targets = get_string_column(fills, "end").take(find_indexes(steps, fills["start"]))
    return pa.table({"start": sources, "end": targets, "via": steps}).filter(pc.not_equal(sources, targets))


def _iter_table_rows(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.to_pylist() for column in table.columns), strict=True)


def select_identity_mappings(snapshot: Snapshot) -> pd.DataFrame:
    mappings = snapshot["Mapping"]
    return mappings.loc[(mappings["kind"] == "identity").fillna(False) & mappings["assumed"].isna(), ["id"]]


def get_values_by_id(rows: pd.DataFrame, column: str) -> dict[str, str]:
    """Return the non-null values of `column` by id."""
    table = pa.table({name: pa.array(rows[name]) for name in ("id", column)}).drop_null()
    ids, values = (table[name].to_pylist() for name in ("id", column))
    return cast(dict[str, str], dict(zip(ids, values, strict=True)))


def assign_values_by_id(rows: pd.DataFrame, **columns: Mapping[str, str]) -> pd.DataFrame:
    """Set `columns` from values by id; the inverse of `get_values_by_id`."""
    ids = get_column_values(rows, "id") if any(columns.values()) else []
    texts = {
        name: [values_by_id.get(node) or None for node in ids]
        if values_by_id
        else pa.nulls(len(rows), pa.string())
        for name, values_by_id in columns.items()
    }
    return assign_string_columns(rows, **texts)
