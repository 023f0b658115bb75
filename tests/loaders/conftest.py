from contextlib import closing

import pytest

from loaders.neo4j.additions.archive import AdditionArchive
from loaders.neo4j.store import Neo4jStore
from loaders.neo4j.target import Neo4jTarget


@pytest.fixture
def store(neo4j):
    with closing(Neo4jStore(neo4j.uri, neo4j.database)) as neo4j_store:
        yield neo4j_store


@pytest.fixture
def without_derivation(monkeypatch):
    """Load frames as they are. Random ones are no valid lineage to derive other frames from."""
    for module in ("loaders.neo4j.target", "tests.loaders.graphs"):
        monkeypatch.setattr(f"{module}.build_store_graph", lambda snapshot, *_: dict(snapshot))


@pytest.fixture
def archived_records():
    """The committed records of the additions archive, as a workspace holds them."""
    return {}


@pytest.fixture
def load(neo4j, archived_records):
    """Load a snapshot as a run does: with a new revision, and the last successful one as previous."""
    history = []

    def commit_records(records):
        archived_records.update(records)
        for key in [key for key, record in records.items() if record is None]:
            del archived_records[key]

    def load_snapshot(snapshot, *, workspace="ours", take_over=False, **options):
        revision = next((name for name, stored in history if stored is snapshot), f"r{len(history)}")
        options.setdefault("previous", history[-1] if history else None)
        options.setdefault("archive", AdditionArchive(archived_records, commit_records))
        with Neo4jTarget(neo4j.uri, neo4j.database, retry_timeout=1) as target:
            target.check_ownership(workspace, take_over=take_over)
            result = target.load_snapshot(snapshot, revision, workspace, **options)
        history.append((revision, snapshot))
        return result

    return load_snapshot
