"""FEEDS: one direct relationship for each pair of tables or fields that an interface or a mapping joins."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lineage.derivation import FIELD_LINK_FRAMES, TABLE_LINK_FRAMES, declare_step, select_frames
from lineage.graphs import group_pairs
from lineage.precomputed.frames import iter_endpoints
from lineage.snapshot import (
    Snapshot,
    find_indexes,
    from_arrow,
    get_arrow_column,
    get_column_values,
    iter_rows,
)

# A link's `calculation` is the last of these that any of its mappings has.
_CALCULATIONS = pa.array(["identity", "transformation", "aggregation"])


@declare_step(
    inputs={
        "Table": "id inferred",
        "Field": "id table_id",
        "Interface": "id name",
        "Mapping": "id kind assumed inferred",
        "Job": "id name",
        "Interface-RUN_BY-Job": "start end",
        "Mapping-BELONGS_TO-Interface": "start end",
        "Field-CONTROLS-Mapping": "start end role",
        "Field-CONTROLS-Interface": "start end role",
        **TABLE_LINK_FRAMES,
        **FIELD_LINK_FRAMES,
    },
    outputs=select_frames("Table-FEEDS-Table", "Field-FEEDS-Field", "Field-FEEDS-Table"),
)
def derive_feeds(snapshot: Snapshot) -> Snapshot:
    """Return the FEEDS frames. `snapshot` must have its slices, from which they take their precision."""
    interfaces, mappings = _describe_interfaces(snapshot), _describe_mappings(snapshot)
    names, workflows = get_arrow_column(snapshot["Interface"], "name"), _list_workflows(snapshot)
    uses = {
        "Table-FEEDS-Table": [_join_uses(snapshot["Table-USED_IN-Interface"], interfaces, "table")],
        "Field-FEEDS-Field": [
            _join_uses(snapshot["Field-USED_IN-Mapping"], mappings, "value"),
            _join_uses(snapshot["Field-CONTROLS-Mapping"], mappings, "condition"),
        ],
        "Field-FEEDS-Table": [_join_uses(snapshot["Field-CONTROLS-Interface"], interfaces, "rows")],
    }
    merged_ids = _list_merged_ids(snapshot)
    return {
        frame: from_arrow(frame, _merge_uses(pa.concat_tables(parts), names, workflows, merged_ids))
        for frame, parts in uses.items()
    }


def _describe_interfaces(snapshot: Snapshot) -> pa.Table:
    """Return a row for each interface that fills a table, with the columns of `_describe_mappings`."""
    fills = snapshot["Interface-FILLS-Table"]
    ids = get_arrow_column(fills, "start")
    columns = {
        "id": ids,
        "end": get_arrow_column(fills, "end"),
        "interface": pc.index_in(ids, value_set=get_arrow_column(snapshot["Interface"], "id")),
        "calculation": pa.nulls(len(ids), pa.int32()),
        "inferred": pa.repeat(False, len(ids)),
    }
    return pa.table(columns)


def _describe_mappings(snapshot: Snapshot) -> pa.Table:
    fills = snapshot["Mapping-FILLS-Field"]
    ids = get_arrow_column(fills, "start")
    [interface_ids] = _look_up_columns(ids, snapshot["Mapping-BELONGS_TO-Interface"], "start", "end")
    kinds, assumed, inferred = _look_up_columns(ids, snapshot["Mapping"], "id", "kind", "assumed", "inferred")
    columns = {
        "id": ids,
        "end": get_arrow_column(fills, "end"),
        "interface": pc.index_in(interface_ids, value_set=get_arrow_column(snapshot["Interface"], "id")),
        "calculation": pc.index_in(kinds, value_set=_CALCULATIONS),
        "inferred": pc.or_(assumed.fill_null(False), inferred.fill_null(False)),
    }
    return pa.table(columns)


def _list_workflows(snapshot: Snapshot) -> Any:
    """Return a list of workflow names for each row of the interfaces."""
    jobs = dict(iter_rows(snapshot["Job"], "id", "name"))
    names = group_pairs((start, jobs[end]) for start, end in iter_endpoints(snapshot["Interface-RUN_BY-Job"]))
    lists = [names.get(interface) for interface in get_column_values(snapshot["Interface"], "id")]
    return pa.array(lists, pa.list_(pa.string()))


def _join_uses(reads: pd.DataFrame, steps: pa.Table, kind: str) -> pa.Table:
    """Return a row for each of `reads`, with the columns of the interface or mapping that it ends at."""
    step_indexes = find_indexes(reads["end"], steps["id"].combine_chunks())
    reads, rows = reads[step_indexes >= 0], steps.drop_columns("id").take(step_indexes[step_indexes >= 0])
    kinds = pa.repeat(kind, len(rows))
    columns: dict[str, Any] = {name: rows[name] for name in rows.column_names} | {
        "start": get_arrow_column(reads, "start"),
        "kind": kinds,
        "used_as": get_arrow_column(reads, "role") if "role" in reads else kinds,
        "required": get_arrow_column(reads, "required")
        if kind == "table"
        else pa.nulls(len(rows), pa.bool_()),
    }
    if kind != "value":
        columns["calculation"] = pa.nulls(len(rows), pa.int32())
    return pa.table(columns)


def _merge_uses(uses: Any, names: Any, workflows: Any, merged_ids: Any) -> pa.Table:
    """Return one row for each pair of `start` and `end`. `interface` indexes `names` and `workflows`."""
    starts, ends = (_encode_strings(uses[name]) for name in ("start", "end"))
    _, first_indexes, groups = np.unique(starts << 32 | ends, return_index=True, return_inverse=True)
    links = uses.select(["start", "end", "kind"]).take(first_indexes)  # values come before conditions
    calculations = np.full(len(links), -1)
    np.maximum.at(calculations, groups, np.asarray(uses["calculation"].fill_null(-1)))
    is_inferred = np.bincount(groups, ~np.asarray(uses["inferred"], bool), len(links)) == 0
    is_required = np.bincount(groups, np.asarray(uses["required"].fill_null(False), bool), len(links)) > 0
    for name in ("start", "end"):
        is_inferred |= np.asarray(pc.is_in(links[name], value_set=merged_ids), bool)
    use_workflows = workflows.take(uses["interface"].combine_chunks())
    workflow_groups = groups[np.asarray(pc.list_parent_indices(use_workflows))]
    columns = {
        **{name: links[name] for name in links.column_names},
        "interfaces": _join_distinct_lines(groups, names.take(uses["interface"]), len(links)),
        "workflows": _join_distinct_lines(workflow_groups, use_workflows.flatten(), len(links)),
        "used_as": _join_distinct_lines(groups, uses["used_as"], len(links)),
        "calculation": _CALCULATIONS.take(pa.array(calculations, mask=calculations < 0)),
        "inferred": is_inferred,
        "same_level": pc.not_equal(links["kind"], pa.scalar("rows")),
        "required": pa.array(is_required, mask=find_indexes(links["kind"], ["table"]) < 0),
    }
    return pa.table(columns)


def _join_distinct_lines(groups: Any, strings: Any, group_count: int) -> Any:
    """Return the distinct `strings` of each group, sorted, one per line; or null if it has none."""
    values: Any = pc.unique(strings).drop_null().sort()
    codes = np.asarray(pc.index_in(strings, value_set=values).fill_null(-1))
    keys = np.sort(pd.unique((groups << 32 | codes)[codes >= 0]))  # several times as fast as np.unique
    offsets: Any = np.searchsorted(keys >> 32, np.arange(group_count + 1)).astype(np.int32)
    lists = pa.ListArray.from_arrays(
        offsets, values.take(keys & 0xFFFFFFFF), mask=pa.array(np.diff(offsets) == 0)
    )
    return pc.binary_join(lists, pa.scalar("\n"))


def _list_merged_ids(snapshot: Snapshot) -> Any:
    """Return the ids of the tables that are inferred merges, and of their fields."""
    tables, fields = snapshot["Table"], snapshot["Field"]
    table_ids = get_arrow_column(tables, "id").filter(get_arrow_column(tables, "inferred"))
    field_ids = get_arrow_column(fields, "id").filter(find_indexes(fields["table_id"], table_ids) >= 0)
    return pa.concat_arrays([table_ids, field_ids])


def _encode_strings(strings: Any) -> Any:
    return np.asarray(strings.combine_chunks().dictionary_encode().indices, np.int64)


def _look_up_columns(keys: Any, rows: pd.DataFrame, key: str, *columns: str) -> list[Any]:
    """Return `columns` of the row whose `key` column equals each of `keys`, or null."""
    indexes = pc.index_in(keys, value_set=get_arrow_column(rows, key))
    return [get_arrow_column(rows, column).take(indexes) for column in columns]
