"""Which statements use each table, field, schema and system, and what a change to it does to them."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lineage.graphs import group_pairs
from lineage.impact.failures import FailureGraph
from lineage.precomputed.frames import iter_endpoints
from lineage.snapshot import Snapshot, find_indexes, get_arrow_column, get_column_values

NAMED = "named"
# By kind of use, the severity for the statement's target if the object is dropped, renamed or retyped.
SEVERITIES = {
    NAMED: ("fails", "fails", "changed"),
    "unnamed": ("fails", None, "changed"),  # through `*` or by position
    "copied": ("changed", "changed", "changed"),  # the same, by CREATE TABLE AS
    "defined": ("start", "start", "start"),  # the statement creates the object
}
_NAMED, _UNNAMED, _COPIED, _DEFINED = range(len(SEVERITIES))
_IntArray = NDArray[np.int64]


class ObjectUses(NamedTuple):
    """The other arrays have an item per use. A slice's uses count for its base."""

    object_ids: Any  # those of the tables, scopes and fields
    objects: _IntArray  # indexes of `object_ids`
    interfaces: _IntArray  # row indexes of the frame Interface
    kinds: _IntArray  # indexes of SEVERITIES
    is_own: NDArray[np.bool_]  # the object is a field of the statement's target


def list_object_uses(snapshot: Snapshot, graph: FailureGraph) -> ObjectUses:
    fields, tables = _list_field_uses(snapshot, graph), _list_table_uses(snapshot, graph)
    object_ids = pa.concat_arrays([tables.object_ids, fields.object_ids])
    # A field can have a table's id, and the ids of groups must differ.
    indexes = find_indexes(fields.object_ids, tables.object_ids)[fields.objects]
    fields = fields._replace(objects=np.where(indexes < 0, fields.objects + len(tables.object_ids), indexes))
    columns = (np.concatenate(pair) for pair in zip(fields[1:], tables[1:], strict=True))
    return ObjectUses(object_ids, *columns)


def list_distinct_pairs(firsts: Any, seconds: Any) -> tuple[_IntArray, _IntArray]:
    """Return the distinct pairs of two arrays of indexes, sorted."""
    keys = np.sort(pd.unique(firsts.astype(np.int64) << 32 | seconds))
    return keys >> 32, keys & 0xFFFFFFFF


def _list_table_uses(snapshot: Snapshot, graph: FailureGraph) -> ObjectUses:
    namespaces = group_pairs(
        (table, scope)
        for scope, table in iter_endpoints(snapshot["Scope-COVERS-Table"])
        if scope.startswith(("schema:", "system:"))
    )
    uses = [(table, item, _NAMED) for table, items in graph.users.items() for item in items]
    uses += ((table, item, _DEFINED) for item, table in graph.definitions.items())
    uses += dict.fromkeys((scope, item, kind) for table, item, kind in uses for scope in namespaces[table])
    objects: Any = pa.array([object_id for object_id, _, _ in uses], pa.string()).dictionary_encode()
    return ObjectUses(
        objects.dictionary,
        np.asarray(objects.indices, np.int64),
        find_indexes([item for _, item, _ in uses], snapshot["Interface"]["id"]).astype(np.int64),
        np.array([kind for _, _, kind in uses], np.int64),
        np.zeros(len(uses), bool),
    )


def _list_field_uses(snapshot: Snapshot, graph: FailureGraph) -> ObjectUses:
    fields, interfaces = snapshot["Field"], snapshot["Interface"]
    objects, users = _list_field_users(snapshot)
    owners = find_indexes(fields["table_id"], snapshot["Table"]["id"])[objects]

    def is_owner(table_ids: dict[str, str]) -> Any:
        ids = [table_ids.get(interface) for interface in get_column_values(interfaces, "id")]
        return (owners >= 0) & (find_indexes(ids, snapshot["Table"]["id"])[users] == owners)

    lists: Any = pc.split_pattern(get_arrow_column(interfaces, "unnamed_fields"), ";")
    unnamed = find_indexes(lists.flatten(), fields["id"]).astype(np.int64)
    is_named = ~np.isin(objects << 32 | users, unnamed << 32 | np.asarray(pc.list_parent_indices(lists)))
    is_create = find_indexes(interfaces["operation"], ["create"])[users] >= 0
    kinds = np.select(
        [is_owner(graph.definitions), is_named, is_create], [_DEFINED, _NAMED, _COPIED], _UNNAMED
    )
    return ObjectUses(get_arrow_column(fields, "id"), objects, users, kinds, is_owner(graph.targets))


def _list_field_users(snapshot: Snapshot) -> tuple[_IntArray, _IntArray]:
    """Return the row indexes of each field and of each interface that reads, names or fills it."""
    reads = [snapshot[f"Field-{name}-Mapping"] for name in ("USED_IN", "CONTROLS")]
    fills = snapshot["Mapping-FILLS-Field"]
    direct = [snapshot[f"Field-{name}-Interface"] for name in ("CONTROLS", "NAMED_IN")]
    field_ids = _concatenate_columns((reads, "start"), ([fills], "end"), (direct, "start"))
    mapping_ids = _concatenate_columns((reads, "end"), ([fills], "start"))
    fields, owners = snapshot["Field"], snapshot["Mapping-BELONGS_TO-Interface"]
    interface_ids = snapshot["Interface"]["id"]
    owner_indexes = np.concatenate([find_indexes(owners["end"], interface_ids), [-1]])
    users = np.concatenate(
        [
            owner_indexes[find_indexes(mapping_ids, owners["start"])],
            find_indexes(_concatenate_columns((direct, "end")), interface_ids),
        ]
    )
    used = find_indexes(field_ids, fields["id"])
    used, users = (indexes[(used >= 0) & (users >= 0)] for indexes in (used, users))
    bases = find_indexes(fields["base_id"], fields["id"])[used]
    return list_distinct_pairs(np.where(bases < 0, used, bases), users)


def _concatenate_columns(*parts: tuple[list[pd.DataFrame], str]) -> Any:
    return pa.chunked_array([get_arrow_column(rows, name) for frames, name in parts for rows in frames])
