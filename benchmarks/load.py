"""Loading Neo4j, against `LOAD CSV` with `MERGE` of the same graph. Wall time, since the server works too.

HEADWATER_TEST_NEO4J selects another Neo4j release line.
"""

from typing import Any

from benchmarks.processes import start_neo4j
from benchmarks.ratios import Ratio, measure_wall_seconds
from benchmarks.settings import TABLE_COUNT
from lineage.precomputed.store_graph import build_store_graph
from lineage.snapshot import Snapshot
from loaders import csv_export
from loaders.neo4j.target import Neo4jTarget
from testing.graph import generate_snapshot

_BASELINE = "`LOAD CSV` with `MERGE`"


def run_benchmarks() -> list[Ratio]:
    first, second = generate_snapshot(TABLE_COUNT), generate_snapshot(TABLE_COUNT, change_rate=0.01)
    with start_neo4j() as server:
        cold_baseline = _time_csv_load(server, first)
        server.clear_database()
        baseline = _time_csv_load(server, first)
    with start_neo4j() as server:
        cold = _time_snapshot_load(server, ("1", first))
        server.clear_database()
        warm = _time_snapshot_load(server, ("1", first))
        server.run_query("CALL db.awaitIndexes()")  # text indexes fill after a first load, and are not timed
        first_incremental = _time_snapshot_load(server, ("2", second), ("1", first))
        incremental = _time_snapshot_load(server, ("3", first), ("2", second))
        server.run_query("CREATE (:Note)")
        first_after_write = _time_snapshot_load(server, ("4", second), ("3", first))
        server.run_query("CREATE (:Note)")
        after_external_write = _time_snapshot_load(server, ("5", first), ("4", second))
    return [
        Ratio("First load into a warm Neo4j", warm, baseline, _BASELINE, 1 / 3),
        Ratio("First load into a just-started Neo4j", cold, cold_baseline, _BASELINE),
        Ratio("Incremental load of Neo4j, 1% changed", incremental, baseline, _BASELINE, 1 / 20),
        Ratio("The same, the first since Neo4j started", first_incremental, baseline, _BASELINE),
        Ratio("The same, after someone else has written", after_external_write, baseline, _BASELINE, 1 / 20),
        Ratio("The same, the first such since Neo4j started", first_after_write, baseline, _BASELINE),
    ]


def _time_csv_load(server: Any, snapshot: Snapshot) -> float:
    csv_export.write_csv_export(snapshot, server.import_directory)
    return measure_wall_seconds(
        lambda: [server.run_query(statement) for statement in csv_export.iter_load_statements()]
    )


def _time_snapshot_load(
    server: Any, new: tuple[str, Snapshot], previous: tuple[str, Snapshot] | None = None
) -> float:
    revision, snapshot = new
    graph = build_store_graph(snapshot)  # a run has it from the embedded store, and the CSV files hold it too
    with Neo4jTarget(server.uri, server.database) as target:
        return measure_wall_seconds(
            lambda: target.load_snapshot(snapshot, revision, "benchmark", previous, graph=graph)
        )
