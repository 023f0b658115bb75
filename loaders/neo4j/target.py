"""Makes our part of a Neo4j database equal to a snapshot, with the fewest writes that are safe."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, Self

from neo4j import ManagedTransaction

from lineage.errors import HeadwaterError
from lineage.history.renames import Renames
from lineage.precomputed.store_graph import build_store_graph
from lineage.progress import ProgressCallback, ignore_progress
from lineage.snapshot import Snapshot
from loaders.neo4j.additions.archive import AdditionArchive
from loaders.neo4j.additions.capture import AdditionCapture
from loaders.neo4j.additions.restore import AdditionRestorer
from loaders.neo4j.batches import require_short_ids
from loaders.neo4j.changes import WriteBatch, plan_changes
from loaders.neo4j.connection import Neo4jConnection, OutOfHeapError
from loaders.neo4j.counts import has_expected_counts, list_used_labels
from loaders.neo4j.difference import compute_difference, count_rows
from loaders.neo4j.graph_reader import read_snapshot
from loaders.neo4j.initial_load import create_graph
from loaders.neo4j.renames import plan_renames
from loaders.neo4j.schema import (
    STATE_LABEL,
    build_id_constraint,
    build_node_pattern,
    iter_indexes,
    iter_name_indexes,
)
from loaders.neo4j.state import LoadState, build_loading_state, read_state, replace_state
from loaders.neo4j.upgrade import rename_user_properties

# A change is one transaction up to this many rows or this share of the graph, whichever is more,
# if the server has the heap for it.
ATOMIC_LOAD_ROWS = 50_000
ATOMIC_LOAD_FRACTION = 0.03


class LoadCounts(NamedTuple):
    """Nodes and relationships, counted together."""

    added: int = 0
    changed: int = 0
    removed: int = 0


class Neo4jTarget:
    def __init__(self, uri: str, database: str | None = None, *, retry_timeout: float = 10) -> None:
        self._connection = Neo4jConnection(uri, database, retry_timeout)
        self._take_over = False
        self._state: LoadState | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._connection.close()

    def check_ownership(self, workspace_id: str, take_over: bool = False) -> None:
        """Raise unless this workspace may load the database. Writes nothing."""
        self._take_over |= take_over
        self._connection.require_version()
        self._state = self._connection.execute_write(read_state)
        if self._state is None:
            self._reject_label_conflicts()
        elif self._state.workspace != workspace_id and not self._take_over:
            raise HeadwaterError(
                f"Neo4j at {self._connection.uri} holds the graph of another workspace. Run with that "
                "workspace or, if it is lost, add --take-over: this workspace's graph then replaces it."
            )

    def load_snapshot(
        self,
        snapshot: Snapshot,
        revision: str,
        workspace_id: str,
        previous: tuple[str, Snapshot] | None = None,
        renames: Renames | None = None,
        progress: ProgressCallback = ignore_progress,
        archive: AdditionArchive | None = None,
        graph: Snapshot | None = None,
    ) -> LoadCounts:
        """`previous` is an earlier revision and its snapshot, which the database probably holds.

        Without an `archive`, the additions to deleted objects are kept only until this load ends.
        `graph` is the result of `build_store_graph` for `snapshot`, if the caller has it.
        """
        self.check_ownership(workspace_id)
        snapshot = graph or build_store_graph(snapshot)
        require_short_ids(snapshot)
        target_state = LoadState(workspace_id, revision)
        if self._state is None:
            self._connection.run_query(build_id_constraint(STATE_LABEL)[1])
        archive, renames = archive or AdditionArchive({}, lambda _: None), renames or {}
        [[database_id]] = self._connection.run_query("CALL db.info() YIELD id RETURN id")
        if list_used_labels(self._connection):
            if self._state and self._state.model_version is None:
                self._connection.execute_write(rename_user_properties)
            self._ensure_indexes()
            self._create_missing_indexes(iter_name_indexes())
            last_transaction = self._connection.get_last_transaction_id()
            is_unmodified = self._is_unmodified(workspace_id, last_transaction)
            current = self._find_loaded_graph(snapshot, revision, previous) if is_unmodified else None
            counts = self._load_difference(
                snapshot,
                renames,
                progress,
                AdditionCapture(archive, database_id),
                current or read_snapshot(self._connection, progress),
                _assign_next_transaction(target_state, last_transaction),
            )
        else:
            counts = self._run_initial_load(snapshot, target_state, progress)
        AdditionRestorer(self._connection, archive, database_id).restore_additions(snapshot, renames)
        return counts

    def _reject_label_conflicts(self) -> None:
        used_labels = list_used_labels(self._connection)
        # Our nodes without their state node are a graph that was partly deleted, or loaded from CSV.
        if used_labels and not any(
            self._connection.run_query(f"MATCH {build_node_pattern('n', k)} RETURN 1 LIMIT 1")
            for k in used_labels
        ):
            raise HeadwaterError(
                f"Something else in Neo4j at {self._connection.uri} uses Headwater's labels "
                f"({', '.join(used_labels)}), so nothing was written. "
                "Use another database, or relabel those nodes."
            )

    def _is_unmodified(self, workspace_id: str, last_transaction: int | None) -> bool:
        """Whether the last transaction ended a load of `workspace_id` by this release.

        The Community edition does not tell what a transaction changed, so any other needs a read-back.
        """
        if not (self._state and last_transaction):
            return False
        return self._state == LoadState(workspace_id, self._state.revision, transaction=last_transaction)

    def _find_loaded_graph(
        self, graph: Snapshot, revision: str, previous: tuple[str, Snapshot] | None
    ) -> Snapshot | None:
        """The graph that the last load wrote, if it is `graph` or that of `previous`."""
        loaded_revision = self._state and self._state.revision
        if loaded_revision == revision:
            return graph
        return build_store_graph(previous[1], graph) if previous and loaded_revision == previous[0] else None

    def _run_initial_load(
        self, snapshot: Snapshot, target_state: LoadState, progress: ProgressCallback
    ) -> LoadCounts:
        advance_progress = _build_progress_counter(progress, count_rows(snapshot))
        self._commit_state(build_loading_state(target_state.workspace))
        create_graph(self._connection, snapshot, advance_progress)
        self._ensure_indexes()  # quicker to build now than to keep up
        self._create_missing_indexes(iter_name_indexes())
        last_transaction = self._connection.get_last_transaction_id()
        # An element id is used again after a delete, so a first load holds only if nothing has gone.
        if not has_expected_counts(self._connection, snapshot):
            raise HeadwaterError(
                "Someone changed the graph in Neo4j during the load. The next run repairs it."
            )
        self._commit_state(_assign_next_transaction(target_state, last_transaction))
        return LoadCounts(added=count_rows(snapshot))

    def _load_difference(
        self,
        desired: Snapshot,
        renames: Renames,
        progress: ProgressCallback,
        capture: AdditionCapture,
        current: Snapshot,
        target_state: LoadState,
    ) -> LoadCounts:
        batches, renamed = plan_renames(current, desired, renames)
        graph_difference = compute_difference(renamed, desired)
        counts = LoadCounts(*map(count_rows, graph_difference))
        row_count = sum(counts) + _count_batch_rows(batches)
        batches += plan_changes(graph_difference, capture)
        advance_progress = _build_progress_counter(progress, _count_batch_rows(batches))
        if (
            not batches
            and self._state
            and self._state._replace(transaction=target_state.transaction) == target_state
        ):
            return counts
        if row_count <= max(ATOMIC_LOAD_ROWS, ATOMIC_LOAD_FRACTION * count_rows(desired)):
            with suppress(OutOfHeapError):
                self._commit_state(target_state, *batches)
                advance_progress(_count_batch_rows(batches))
                return counts
        self._commit_state(build_loading_state(target_state.workspace))
        self._apply_batches(batches, advance_progress)
        self._commit_state(target_state._replace(transaction=None))  # others may have written in between
        return counts

    def _apply_batches(self, batches: list[WriteBatch], advance_progress: Callable[[int], None]) -> None:
        for batch in batches:
            self._connection.execute_write(batch.apply_batch)
            advance_progress(len(batch.rows))

    def _commit_state(self, state: LoadState, *batches: WriteBatch) -> None:
        def write_state(transaction: ManagedTransaction) -> None:
            replace_state(transaction, self._state, state)
            for batch in batches:
                batch.apply_batch(transaction)

        self._connection.execute_write(write_state)
        self._state = state

    def _create_missing_indexes(self, definitions: Iterable[tuple[str, str]]) -> bool:
        """`definitions` are index names with statements. Return whether any was missing."""
        present = {name for (name,) in self._connection.run_query("SHOW INDEXES YIELD name")}
        missing = [statement for name, statement in definitions if name not in present]
        if missing:
            self._connection.execute_write(
                lambda transaction: [transaction.run(statement).consume() for statement in missing]
            )
        return bool(missing)

    def _ensure_indexes(self) -> None:
        if self._create_missing_indexes(iter_indexes()):
            self._connection.run_query("CALL db.awaitIndexes(3600)")


def _assign_next_transaction(state: LoadState, last_transaction: int | None) -> LoadState:
    return state._replace(transaction=last_transaction and last_transaction + 1)


def _count_batch_rows(batches: list[WriteBatch]) -> int:
    return sum(len(batch.rows) for batch in batches)


def _build_progress_counter(progress: ProgressCallback, total: int) -> Callable[[int], None]:
    completed = 0

    def advance_progress(row_count: int) -> None:
        nonlocal completed
        completed += row_count
        progress("Loading Neo4j", completed, total)

    return advance_progress
