"""Bounds the size of a trace. A selection that needs too many CTEs restarts from the chosen rows."""

from collections.abc import Sequence

from msgspec.structs import replace

from lineage.sql.rows.relations import Relation
from lineage.sql.rows.selections import Selection

CHOSEN_ROWS = ""  # in place of a table id in `Selection.invariants`
SIZE_REASON = "the size of the trace (--field, or a nearer table, gives narrower queries)"
MAX_CTE_COUNT = 400
MIN_CTE_COUNT = 10
DISTANT_CTE_COUNT = 100  # a table with a lower limit is distant
_CTE_BUDGET = 16_000  # divided by a table's rank, so a trace has O(n) CTEs for n tables


def compute_cte_limits(table_ids: Sequence[str]) -> dict[str, int]:
    """Return how many CTEs each table may pass on to its sources. `table_ids` are nearest first."""
    return {
        table_id: max(MIN_CTE_COUNT, min(MAX_CTE_COUNT, _CTE_BUDGET // rank))
        for rank, table_id in enumerate(table_ids, 1)
    }


def restart_selection(selection: Selection, chosen: Selection, relation: Relation) -> Selection:
    """Return a superset of `selection` that needs only the CTE of `chosen`, the chosen rows.

    It matches on the columns of `relation` that are plain copies of theirs, on every path.
    """
    if not selection.reference:
        return selection
    columns = {
        name: chosen.columns[min(fields)]
        for name, origins in selection.invariants.items()
        if name in relation.columns_by_name
        and (
            fields := [field for owner, field in origins if owner == CHOSEN_ROWS and field in chosen.columns]
        )
    }
    restarted = replace(
        selection,
        reference=chosen.reference,
        columns=columns,
        presence_column="",
        rows_sql="",
        is_narrowed=bool(columns),
    )
    return restarted.loosen_precision(SIZE_REASON)


def can_narrow(selection: Selection) -> bool:
    """Whether the chosen rows restrict `selection`, or could after a restart."""
    origins = (owner for group in selection.invariants.values() for owner, _ in group)
    return (selection.is_narrowed and bool(selection.columns)) or CHOSEN_ROWS in origins
