"""Compares new lineage with the last version, and derives the properties that are stored with it."""

from msgspec import json

from lineage import order, precomputed
from lineage.annotations import derived as annotations
from lineage.history.versions import Version, build_next_version
from lineage.migration.move_groups import derive_move_groups
from lineage.orientation import derive_orientation
from lineage.snapshot import Snapshot
from pipelines.config import Config, OrderConfig
from pipelines.input_digests import compute_naming_digest, is_derived_by_current_code
from pipelines.parallel import run_concurrently
from pipelines.workspace.database import Workspace

MIN_CONCURRENT_MAPPINGS = 30_000  # with fewer, forking a worker takes longer than it saves


def record_version(
    workspace: Workspace, old: Snapshot, new: Snapshot, config: Config, timestamp: str
) -> tuple[Snapshot, Version | None]:
    """Returns `new` with its history and derived properties, and its version unless it equals `old`."""
    naming = compute_naming_digest(config)
    dated, version = build_next_version(
        old, new, timestamp, naming_changed=naming != workspace.get_state("naming")
    )
    workspace.set_state("naming", naming)
    rules = json.encode(config.order).decode()
    previous = (
        old if is_derived_by_current_code(workspace) and rules == workspace.get_state("order") else None
    )
    workspace.set_state("order", rules)
    return derive_properties(dated, config.order, previous), version


def derive_properties(
    snapshot: Snapshot, rules: OrderConfig | None = None, previous: Snapshot | None = None
) -> Snapshot:
    """Add what the questions need and portable Cypher cannot compute.

    A step whose inputs are the same in `previous`, a result of this code and `rules`, reuses its output.
    """
    steps = []
    for step in annotations.FIELD_STEPS:
        if previous and step.has_same_inputs(snapshot, previous):
            snapshot = step.apply_outputs(snapshot, previous)
        else:
            steps.append(step)
    outputs, derived = run_concurrently(
        lambda: [step.derive_outputs(snapshot) for step in steps],
        lambda: _derive_table_properties(snapshot, rules or OrderConfig(), previous),
        is_large=bool(steps) and len(snapshot["Mapping"]) > MIN_CONCURRENT_MAPPINGS,
    )
    for step, output in zip(steps, outputs, strict=True):
        derived = step.apply_outputs(derived, output)
    return derived


def _derive_table_properties(snapshot: Snapshot, rules: OrderConfig, previous: Snapshot | None) -> Snapshot:
    snapshot = annotations.classify_tables(precomputed.derive_question_properties(snapshot, previous))
    snapshot = order.derive_load_order(snapshot, rules, previous)
    return derive_move_groups(derive_orientation(snapshot, previous), previous)
