"""Load order: job dependencies, schedule validation and schedule planning.

Read `job_graph`, `schedule`, then `dependencies`; `loops`, `check` and `plan` build on those.
"""

from typing import TYPE_CHECKING

from lineage.order.rules import Rules

if TYPE_CHECKING:
    from lineage.snapshot import Snapshot


def derive_load_order(
    snapshot: Snapshot, rules: Rules | None = None, previous: Snapshot | None = None
) -> Snapshot:
    """`previous` is an earlier result for the same `rules`."""
    # Imported here, so that reading the configuration does not load pandas.
    from lineage.order.stored import add_load_order

    return add_load_order(snapshot, rules or Rules(), previous)
