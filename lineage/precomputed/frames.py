"""Conversions between a snapshot's frames and plain pairs."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from lineage.snapshot import from_arrow, iter_rows


def iter_endpoints(rows: pd.DataFrame) -> Iterator[tuple[str, str]]:
    return iter_rows(rows, "start", "end")


def build_relationship_frame(frame: str, pairs: Iterable[tuple[str, str]]) -> dict[str, pd.DataFrame]:
    rows = list(pairs)
    columns = {"start": [start for start, _ in rows], "end": [end for _, end in rows]}
    table = pa.table({name: pa.array(column, pa.string()) for name, column in columns.items()})
    return {frame: from_arrow(frame, table.sort_by([(name, "ascending") for name in columns]))}


def assign_string_columns(rows: pd.DataFrame, **columns: Any) -> pd.DataFrame:
    """Each column is a list or an Arrow array of text, in the rows' order."""
    typed = {name: pa.array(column, pa.string()) for name, column in columns.items()}
    return rows.assign(**{name: pd.arrays.ArrowExtensionArray(column) for name, column in typed.items()})


def assign_integer_columns(rows: pd.DataFrame, **columns: Iterable[int | None]) -> pd.DataFrame:
    typed = {name: pa.array(list(column), pa.int64()) for name, column in columns.items()}
    return rows.assign(**{name: pd.arrays.ArrowExtensionArray(column) for name, column in typed.items()})
