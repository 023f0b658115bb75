"""The graph that a store holds: a snapshot with its slices, FEEDS and what the impact questions traverse."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lineage.impact import derive_citations, derive_impact_frames
from lineage.impact.statement_groups import derive_statement_groups
from lineage.model import FRAMES
from lineage.precomputed.facts import derive_facts
from lineage.precomputed.feeds import derive_feeds
from lineage.precomputed.slices import add_slices
from lineage.precomputed.summaries import derive_summaries
from lineage.snapshot import Snapshot

_DERIVED_LABELS = {"Fact", "Scope", "StaleTable", "StatementGroup"}
DERIVED_FRAMES = [
    frame for frame in FRAMES if not {*_DERIVED_LABELS, "FEEDS", "EMPTIES"}.isdisjoint(frame.split("-"))
]


def build_store_graph(snapshot: Snapshot, previous: Snapshot | None = None) -> Snapshot:
    """`previous` is an earlier result of this code, from which unchanged frames are reused."""
    sliced, derive_frames = split_store_graph(snapshot, previous)
    return sliced | derive_frames()


def split_store_graph(
    snapshot: Snapshot, previous: Snapshot | None = None
) -> tuple[Snapshot, Callable[[], Snapshot]]:
    """Return the graph without the rows of `DERIVED_FRAMES`, and a function that returns those frames."""
    snapshot = snapshot | derive_citations(snapshot)
    sliced = add_slices(snapshot | derive_summaries(snapshot))

    def derive_frames() -> Snapshot:
        with ThreadPoolExecutor(1) as pool:  # FEEDS are computed by Arrow, which releases the GIL
            feeds = pool.submit(derive_feeds, sliced, previous)
            graph = derive_statement_groups(sliced | derive_impact_frames(snapshot), previous)
            graph |= derive_facts(snapshot)
        graph = derive_feeds.apply_outputs(graph, feeds.result())
        return {frame: graph[frame] for frame in DERIVED_FRAMES}

    return sliced, derive_frames
