"""Stores the failure graph with few start nodes per object, so that `change-impact` takes linear time.

A path from a group to a table has two relationships per table, through an interface or a unit's group, so
half its length is the distance. A field's own table follows directly, at distance 0.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lineage.derivation import FIELD_LINK_FRAMES, TABLE_LINK_FRAMES, declare_step, select_frames
from lineage.impact.failures import FailureGraph
from lineage.impact.uses import NAMED, SEVERITIES, ObjectUses, list_distinct_pairs, list_object_uses
from lineage.snapshot import Snapshot, concatenate_strings, find_indexes, from_arrow, get_arrow_column

_MAX_START_COUNT = 12  # an object that more statements use has groups of its own
_FRAMES = {label: f"StatementGroup-AFFECTS-{label}" for label in ("Interface", "StatementGroup", "Table")}


@declare_step(
    inputs={
        "Table": "id base_id kind role",
        "Field": "id base_id table_id",
        "Interface": "id operation configured package static unnamed_fields",
        "Job": "id kind",
        "Interface-BELONGS_TO-Job": "start end",
        "Mapping-BELONGS_TO-Interface": "start end",
        "Field-CONTROLS-Mapping": "start end",
        "Field-CONTROLS-Interface": "start end",
        "Field-NAMED_IN-Interface": "start end",
        "Scope-COVERS-Table": "start end",
        **dict.fromkeys(TABLE_LINK_FRAMES | FIELD_LINK_FRAMES, "start end"),
    },
    outputs=select_frames("StatementGroup", *_FRAMES.values()),
)
def derive_statement_groups(snapshot: Snapshot) -> Snapshot:
    """`snapshot` must have its slices and scopes."""
    graph = FailureGraph(snapshot)
    uses = list_object_uses(snapshot, graph)
    interface_ids = get_arrow_column(snapshot["Interface"], "id")
    groups, group_indexes = _group_uses(uses, interface_ids, sorted(set().union(*graph.unit_views.values())))
    interfaces = interface_ids.to_pylist()
    units = [_find_unit(graph, interface) for interface in interfaces]
    unit_ids = {unit: f"unit:{unit}" for unit in units if unit}
    targets = [graph.targets.get(interface) for interface in interfaces]

    def link_groups(is_included: Any, end_ids: Any) -> pa.Table:
        """`end_ids` has an id or null for each interface."""
        ends = pa.array(end_ids, pa.string()).dictionary_encode()
        codes = np.asarray(ends.indices.fill_null(-1))[uses.interfaces]
        pairs = list_distinct_pairs(*(items[is_included & (codes >= 0)] for items in (group_indexes, codes)))
        return pa.table({"start": groups["id"].take(pairs[0]), "end": ends.dictionary.take(pairs[1])})

    can_fail = np.array([severities[0] == "fails" for severities in SEVERITIES.values()])[uses.kinds]
    views = {
        unit: [f"{NAMED}:{view}" for view in views if view in graph.users]
        for unit, views in graph.unit_views.items()
    }
    unit_groups = pa.table({"id": pa.array(unit_ids.values(), pa.string())})
    parts = {
        "StatementGroup": [groups, unit_groups],
        _FRAMES["Interface"]: [link_groups(True, interface_ids)],
        _FRAMES["StatementGroup"]: [
            link_groups(can_fail, [unit and unit_ids[unit] for unit in units]),
            _link_units(unit_ids, views),
        ],
        _FRAMES["Table"]: [
            link_groups(can_fail & uses.is_own, targets),
            _link_units(unit_ids, graph.unit_tables),
        ],
    }
    return {
        frame: from_arrow(frame, pa.concat_tables(tables, promote_options="default"))
        for frame, tables in parts.items()
    }


def _group_uses(uses: ObjectUses, interface_ids: Any, view_ids: list[str]) -> tuple[Any, Any]:
    """Return the groups, and the index of each use's group.

    To save rows, the objects that few statements use share a group per statement. A view has its own, which
    the units that make it invalid lead to.
    """
    is_shared = np.bincount(uses.objects, minlength=len(uses.object_ids)) <= _MAX_START_COUNT
    is_shared = (is_shared & (find_indexes(uses.object_ids, view_ids) < 0))[uses.objects]
    variants = np.where(is_shared, 1 + uses.is_own, 0)
    subjects = np.where(is_shared, uses.interfaces + len(uses.object_ids), uses.objects)
    group_indexes, keys = pd.factorize(subjects << 4 | variants << 2 | uses.kinds, sort=True)
    members, objects = list_distinct_pairs(group_indexes, uses.objects)
    offsets: Any = np.searchsorted(members, np.arange(len(keys) + 1)).astype(np.int32)
    object_lists = pa.ListArray.from_arrays(offsets, uses.object_ids.take(objects))
    names = pa.array(list(SEVERITIES)).take(keys & 3)
    prefixes = pa.array([":", " in:", " in own load:"]).take(keys >> 2 & 3)
    subject_ids = pa.concat_arrays([uses.object_ids, interface_ids]).take(keys >> 4)
    columns = {
        "id": concatenate_strings(names, prefixes, subject_ids),
        "name": names,
        "object_ids": concatenate_strings(";", pc.binary_join(object_lists, pa.scalar(";")), ";"),
    }
    for index, change in enumerate(("drop", "rename", "retype")):
        columns[f"on_{change}"] = pa.array([texts[index] for texts in SEVERITIES.values()]).take(keys & 3)
    return pa.table(columns), group_indexes


def _find_unit(graph: FailureGraph, interface: str) -> str | None:
    """Return None if the unit of `interface` adds nothing to that interface's own target."""
    unit = graph.compile_units[interface]
    has_others = not graph.unit_tables.get(unit, set()) <= {graph.targets.get(interface)}
    return unit if has_others or unit in graph.unit_views else None


def _link_units(unit_ids: Mapping[str, str], end_ids: Mapping[str, Iterable[str]]) -> pa.Table:
    pairs = [(start, end) for unit, start in unit_ids.items() for end in sorted(end_ids.get(unit, ()))]
    columns = {"start": [start for start, _ in pairs], "end": [end for _, end in pairs]}
    return pa.table({name: pa.array(ids, pa.string()) for name, ids in columns.items()})
