"""The names by which people call each table and field, and which of them mean one thing only.

A name is the end of an id or a synonym, from any dot, in any case. Of the objects that it fits, one whose
whole id it is comes first, then tables, then fields, then reports, data sets and their fields. It means an
object if no other comes as early.
"""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lineage.derivation import declare_step
from lineage.name_index import list_table_names
from lineage.precomputed.frames import assign_string_columns
from lineage.snapshot import Snapshot, concatenate_strings, get_string_column, iter_rows

_WHOLE_ID, _TABLE, _FIELD, _REPORT, _REPORT_FIELD = range(5)
_IntArray = NDArray[np.int64]


@declare_step(
    inputs={"Table": "id schema name aliases kind", "Field": "id table_id name"},
    outputs={"Table": "called shared_names", "Field": "called shared_names"},
)
def derive_lookup_names(snapshot: Snapshot) -> Snapshot:
    tables, fields = snapshot["Table"], snapshot["Field"]
    owners, names, ranks = _collect_names(tables, fields)
    codes = np.asarray(pc.dictionary_encode(names).indices)
    best = np.full(len(codes), _REPORT_FIELD)
    np.minimum.at(best, codes, ranks)
    is_best = ranks == best[codes]
    is_unique = is_best & (np.bincount(codes, is_best)[codes] == 1)
    # Where a name fits a table, the fields of that name are not offered as well.
    is_table = owners < len(tables)
    is_shared = ~is_unique & (is_best | is_table | (np.bincount(codes, is_table)[codes] == 0))
    count = len(tables) + len(fields)
    called, shared_names = (
        _join_names_by_owner(owners[mask], names.filter(mask), count) for mask in (is_unique, is_shared)
    )
    table_count = len(tables)
    return {
        "Table": assign_string_columns(
            tables, called=called[:table_count], shared_names=shared_names[:table_count]
        ),
        "Field": assign_string_columns(
            fields, called=called[table_count:], shared_names=shared_names[table_count:]
        ),
    }


def _collect_names(tables: pd.DataFrame, fields: pd.DataFrame) -> tuple[_IntArray, Any, _IntArray]:
    """Per name: its owner's position among the tables and then the fields, its text and its rank."""
    table_names = [list_table_names(*row) for row in iter_rows(tables, "id", "schema", "name", "aliases")]
    # A field's names are its table's with its own added. The last list stands in for a missing table.
    prefixes = [[f"{name}." for name in names] + [""] for names in table_names] + [[""]]
    table_indexes = pc.index_in(
        get_string_column(fields, "table_id"), value_set=get_string_column(tables, "id")
    ).fill_null(len(tables))
    table_name_lists: Any = pa.array(table_names, pa.list_(pa.string()))
    inherited: Any = pa.array(prefixes, pa.list_(pa.string())).take(table_indexes)
    table_owners, field_owners = (
        np.asarray(pc.list_parent_indices(lists)) for lists in (table_name_lists, inherited)
    )
    field_names = concatenate_strings(
        inherited.flatten(), get_string_column(fields, "name").take(field_owners)
    )
    owners = np.concatenate([table_owners, field_owners + len(tables)])
    is_report = np.array([kind in ("report", "data set") for (kind,) in iter_rows(tables, "kind")] + [False])
    table_ranks = np.where(is_report[table_owners], _REPORT, _TABLE)
    field_ranks = np.where(is_report[np.asarray(table_indexes)[field_owners]], _REPORT_FIELD, _FIELD)
    ranks = np.concatenate([table_ranks, field_ranks])
    ranks[np.diff(owners, prepend=-1) > 0] = _WHOLE_ID
    indexes, names = lowercase_names(pa.concat_arrays([table_name_lists.flatten(), field_names]))
    return owners[indexes], names, ranks[indexes]


def lowercase_names(names: Any) -> tuple[_IntArray, Any]:
    """Return each result's index in `names`, in ascending order, and the results.

    LadybugDB lowers as Arrow does, and Neo4j as Python does. Where they differ, as on İ, both are kept.
    """
    non_ascii_indexes = np.flatnonzero(~np.asarray(pc.string_is_ascii(names)))
    lowered = pc.utf8_lower(names) if len(non_ascii_indexes) else pc.ascii_lower(names)
    other = pa.array([name.lower() for name in names.take(non_ascii_indexes).to_pylist()], pa.string())
    differs = np.asarray(pc.not_equal(other, lowered.take(non_ascii_indexes)))
    if not differs.any():
        return np.arange(len(names)), lowered
    indexes = np.concatenate([np.arange(len(names)), non_ascii_indexes[differs]])
    order = np.argsort(indexes, kind="stable")
    return indexes[order], pa.concat_arrays([lowered, other.filter(differs)]).take(order)


def join_lowercase_names(columns: list[Any]) -> Any:
    """Return `;a;b;` for each row of the Arrow arrays `columns`, of which the first has no null."""
    indexes, names = lowercase_names(
        pc.binary_join_element_wise(*columns, pa.scalar(";"), null_handling="skip")
    )
    return _join_names_by_owner(indexes, names, len(columns[0]))


def _join_names_by_owner(owners: _IntArray, names: Any, count: int) -> Any:
    """`;a;b;` for each owner, or null. The names come in their owners' order."""
    sizes = np.bincount(owners, minlength=count)
    offsets: Any = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    lists = pa.ListArray.from_arrays(offsets, names, mask=pa.array(sizes == 0, pa.bool_()))
    return concatenate_strings(";", pc.binary_join(lists, pa.scalar(";")), ";")
