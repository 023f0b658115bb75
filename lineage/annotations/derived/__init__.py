"""Data derived from annotations and lineage together, stored for the questions.

Only versioned data is read, so an earlier version reproduces its answers.
"""

from lineage.annotations.derived.classification import derive_areas, derive_layers, derive_systems
from lineage.annotations.derived.definitions import derive_inherited_definitions
from lineage.annotations.derived.tags import propagate_tags
from lineage.annotations.derived.truncation import derive_truncations
from lineage.snapshot import Snapshot

# No other derivation reads their outputs, so they can run beside the rest.
FIELD_STEPS = (derive_inherited_definitions, propagate_tags, derive_truncations)


def classify_tables(snapshot: Snapshot) -> Snapshot:
    for step in (derive_areas, derive_layers, derive_systems):
        snapshot = snapshot | step(snapshot)
    return snapshot
