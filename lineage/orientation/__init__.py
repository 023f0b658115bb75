"""Orientation in a warehouse that has no sheets: inferred layers, proposed areas and the overview."""

from lineage.annotations.derived.links import assign_values_by_id
from lineage.derivation import TABLE_LINK_FRAMES, declare_step, select_frames
from lineage.orientation.areas import propose_areas
from lineage.orientation.layers import infer_layers, rank_layers
from lineage.orientation.overview import build_overview
from lineage.orientation.table_flow import TableFlow
from lineage.precomputed.frames import assign_integer_columns
from lineage.snapshot import Snapshot, get_column_values

_FLOW_INPUTS = {
    "Table": "id name schema kind role declared layer",
    "Interface": "id fills_slice reads_slices",
    **TABLE_LINK_FRAMES,
    **select_frames("Table-PART_OF-Area"),
}


def derive_orientation(snapshot: Snapshot, previous: Snapshot | None = None) -> Snapshot:
    return _derive_overview(_infer_layers_and_areas(snapshot, previous), previous)


@declare_step(
    inputs=_FLOW_INPUTS | {"Layer": "id position"},
    outputs={"Table": "inferred_layer layer_evidence inferred_area layer_rank"},
)
def _infer_layers_and_areas(snapshot: Snapshot) -> Snapshot:
    """Add the inferred properties. None is an input, so an earlier inference never affects a later one."""
    flow = TableFlow(snapshot)
    layers = infer_layers(flow)
    ranks = rank_layers(snapshot, flow, layers)
    unassigned = {table: layer for table, layer in layers.items() if not flow.tables[table].layer}
    spellings = {layer.lower(): layer for layer in get_column_values(snapshot["Layer"], "id")}
    tables = assign_values_by_id(
        snapshot["Table"],
        inferred_layer={table: spellings.get(name, name) for table, (name, _) in unassigned.items()},
        layer_evidence={table: layer.evidence for table, layer in unassigned.items()},
        inferred_area=propose_areas(flow),
    )
    return {"Table": assign_integer_columns(tables, layer_rank=map(ranks.get, flow.tables))}


@declare_step(
    inputs={
        **_FLOW_INPUTS,
        "Table": f"{_FLOW_INPUTS['Table']} inferred_layer inferred_area layer_rank role_evidence "
        "source_system definition comment findings_in findings_out",
        "Field": "table_id",
        "Job": "declared",
        "Finding": "id hides",
        **select_frames("Finding-ABOUT-Job"),
    },
    outputs=select_frames("OverviewRow"),
)
def _derive_overview(snapshot: Snapshot) -> Snapshot:
    return {"OverviewRow": build_overview(snapshot, TableFlow(snapshot))}
