"""The node that records the graph's workspace, its revision, and whether its load is complete."""

from datetime import UTC, datetime
from typing import NamedTuple

from neo4j import ManagedTransaction

from lineage.errors import HeadwaterError
from loaders.neo4j.schema import STATE_LABEL

_NODE = f"(s:{STATE_LABEL} {{id: 'headwater'}})"


class LoadState(NamedTuple):
    workspace: str
    revision: str | None = None
    loading_since: str | None = None
    transaction: int | None = None  # the one that ended the load; while it is the last, nobody has written
    model_version: int | None = 2  # None if release 0.2.0 loaded the graph


def build_loading_state(workspace: str) -> LoadState:
    """Set every property now: a key's first use is a transaction, which would look like an edit."""
    return LoadState(workspace, "", f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC", 0)


def read_state(transaction: ManagedTransaction) -> LoadState | None:
    rows = transaction.run(f"MATCH {_NODE} WHERE s.workspace IS NOT NULL RETURN properties(s)").value()
    return LoadState(*map(rows[0].get, LoadState._fields)) if rows else None


def replace_state(transaction: ManagedTransaction, old: LoadState | None, new: LoadState) -> None:
    """Of two loads that race, the second fails here."""
    transaction.run(f"MERGE {_NODE} SET s.name = 'Headwater'").consume()  # takes the lock
    if read_state(transaction) != old:
        raise HeadwaterError("Another load is changing this Neo4j database. Try again when it has ended.")
    transaction.run(f"MATCH {_NODE} SET s += $state", state=new._asdict()).consume()
