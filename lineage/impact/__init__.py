"""How severely each table is affected when another is empty or changes."""

from lineage.impact.failures import format_citations
from lineage.impact.scopes import ScopeIndex
from lineage.impact.starvation import derive_starvation
from lineage.precomputed.frames import assign_string_columns
from lineage.snapshot import Snapshot


def derive_impact_frames(snapshot: Snapshot) -> Snapshot:
    """Return the frames that the impact questions traverse. `snapshot` must not have its slices yet."""
    scopes = ScopeIndex(snapshot)
    return scopes.build_frames() | derive_starvation(snapshot, scopes)


def derive_citations(snapshot: Snapshot) -> Snapshot:
    citations = list(format_citations(snapshot).values())
    return {"Interface": assign_string_columns(snapshot["Interface"], citation=citations)}
