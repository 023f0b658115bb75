"""The contract of both graph stores, then behavior specific to the embedded store."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from lineage.errors import HeadwaterError, UsageError
from loaders.embedded import EmbeddedStore
from loaders.embedded.build import build_store
from loaders.embedded.dialect import rewrite_for_ladybug
from tests.loaders.graphs import (
    build_full_snapshot,
    build_snapshot,
    build_warehouse,
    count_snapshot_rows,
    count_store_rows,
)

CHAIN = build_warehouse(*(f"T{a}>T{b}" for a, b in pairwise(range(101))))
REACHABILITY_QUERY = """MATCH p = (a:`Table` {id: $id})-[:USED_IN|FILLS*1..]->(b:`Table`)
    WITH b, min(length(p)) AS steps RETURN count(b) AS tables, max(steps) AS steps; // the end"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("embedded") / "it's größe.lbug"
    build_store(CHAIN, path)
    return path


@pytest.fixture(scope="module")
def embedded(path):
    with closing(EmbeddedStore(path)) as embedded_store:
        yield embedded_store


@pytest.fixture
def both(embedded, load, store):
    load(CHAIN)
    return embedded, store


def test_both_stores_return_the_same_python_values(both):
    query = """MATCH p = (a:`Table` {id: 'T0'})-[r:USED_IN]->(i:Interface)
        RETURN p AS way, {link: r} AS held, [a.comment] AS empty, 1.5 AS half, sum(2) AS total"""
    table = {"id": "T0", "name": "T0", "loaded": False}
    interface = {"id": "T0>T1", "name": "T0>T1", "has_mappings": False, "citation": "T0>T1 (T0>T1)"}
    link = {"_type": "USED_IN", "_start": "T0", "_end": "T0>T1"}
    expected_path = {
        "nodes": [table | {"_label": "Table"}, interface | {"_label": "Interface"}],
        "relationships": [link],
    }
    for store in both:
        assert store.run_query(query, {}).rows == [[expected_path, {"link": link}, [None], 1.5, 2]]
        assert store.run_query(REACHABILITY_QUERY, {"id": "T0", "unused": 1}) == (
            ["tables", "steps"],
            [[100, 200]],
        )


def test_both_stores_accept_the_table_label_without_backticks(both):
    query = "MATCH (t:Table) RETURN count(t) AS tables, 'Table' AS word"
    assert [store.run_query(query, {}).rows for store in both] == [[[101, "Table"]]] * 2


def test_both_stores_reject_non_read_queries(both, tmp_path):
    (file := tmp_path / "a.csv").write_text("a\n1\n")
    messages_by_query = {
        "CREATE (:Job {id: 'x'})": "only read",
        "MATCH (t:`Table`) SET t.name = 'x'": "read.only|read access",
        "MATCH (t:`Table`) DETACH DELETE t": "read.only|read access",
        f"COPY (RETURN 1) TO '{tmp_path}/out.csv'": "only read",
        f"EXPORT DATABASE '{tmp_path}/out'": "only read",
        f"LOAD FROM '{file}' RETURN *": "only read",
        f"WITH 1 AS n load /* */ from '{file}' RETURN *": "only read",
        f"UNWIND [1] AS n WITH n WHERE n = 1e0CALL read_csv_serial('{file}') RETURN *": "only read",
        f"RETURN 1; COPY (RETURN 1) TO '{tmp_path}/out.csv'": "one statement",
        "CALL threads=1": "only read",
        "// nothing": "empty",
        "RETURN $name, '$quoted' // $commented": r"a value for \$name\.",
        "MATCH (t RETURN t": "Invalid input",
    }
    for store in both:
        for query, message in messages_by_query.items():
            with pytest.raises(HeadwaterError, match=message):
                store.run_query(query, {})
        assert count_store_rows(store) == count_snapshot_rows(CHAIN)
    assert list(tmp_path.iterdir()) == [file]


def test_both_stores_enforce_the_query_timeout(both):
    slow_query = "MATCH (a), (b), (c), (d), (e) WHERE a.id + b.id + c.id = d.id + e.id RETURN count(*)"
    for store in both:
        with pytest.raises(HeadwaterError, match=r"time limit of 0\.2 s"):
            store.run_query(slow_query, {}, timeout_seconds=0.2)


def test_both_stores_reject_unserializable_parameters(both):
    for store in both:
        for value, message in ((2**63, "too large"), ("caf\udce9", "not Unicode")):
            with pytest.raises(UsageError, match=message):
                store.run_query("RETURN $value", {"value": value})
        assert store.run_query("RETURN date($day)", {"day": "2026-01-02"}).rows == [["2026-01-02"]]


def test_neo4j_store_warns_if_never_loaded(store):
    assert "no record of a load" in store.get_warnings()[0]


@pytest.mark.parametrize("query", ["INSTALL json", "LOAD EXTENSION json", "ATTACH 'a' AS b (dbtype lbug)"])
def test_extensions_never_reach_the_engine(query):
    with pytest.raises(HeadwaterError, match="only read"):
        rewrite_for_ladybug(query)


def test_a_build_stores_every_value_and_replaces_the_file_atomically(tmp_path):
    path = tmp_path / "graph.lbug"
    build_store(CHAIN, path)
    with closing(EmbeddedStore(path)) as old:
        build_store(build_full_snapshot(), path)
        with pytest.raises(HeadwaterError, match="Could not write"):
            build_store(build_snapshot({"Table": [{"id": "twice"}] * 2}), path)
        assert count_store_rows(old) == count_snapshot_rows(CHAIN)
    with closing(EmbeddedStore(path)) as new:
        assert count_store_rows(new) == count_snapshot_rows(build_full_snapshot())
    assert list(tmp_path.iterdir()) == [path]


def test_bulk_results_and_chunked_builds_give_the_same_values(tmp_path, monkeypatch):
    monkeypatch.setattr("loaders.embedded.bulk_load._MAX_UNCOMMITTED_ROWS", 15)
    build_store(build_full_snapshot(), tmp_path / "graph")
    query = """MATCH (r:Run), (f:Field) WHERE r.id = f.id
        RETURN r.id, r.message, r.seconds, f.position, f.is_key ORDER BY r.id"""
    with closing(EmbeddedStore(tmp_path / "graph")) as store:
        assert count_store_rows(store) == count_snapshot_rows(build_full_snapshot())
        by_rows = store.run_query(query, {})
        monkeypatch.setattr("loaders.embedded.results._ARROW_THRESHOLD", 1)
        assert store.run_query(query, {}) == by_rows


def test_an_out_of_memory_query_is_reported(path, monkeypatch):
    monkeypatch.setattr("loaders.embedded.database._get_address_space_limit", lambda: 512 << 20)
    with closing(EmbeddedStore(path)) as store, pytest.raises(HeadwaterError, match="more memory"):
        store.run_query(
            "MATCH (a), (b), (c), (d) RETURN a.id, b.id, c.id, d.id ORDER BY a.id, b.id, c.id, d.id", {}
        )


def test_sliced_frames_keep_their_values(tmp_path):
    sliced = {frame: rows[3:-1] for frame, rows in build_full_snapshot().items()}
    build_store(sliced, tmp_path / "graph")
    with closing(EmbeddedStore(tmp_path / "graph")) as store:
        assert count_store_rows(store) == count_snapshot_rows(sliced)


def test_a_missing_or_corrupt_store_file_is_reported(tmp_path):
    with pytest.raises(HeadwaterError, match="no graph"):
        EmbeddedStore(tmp_path / "graph")
    (tmp_path / "graph").write_bytes(b"not a graph" * 1000)
    with pytest.raises(HeadwaterError, match="Could not open"):
        EmbeddedStore(tmp_path / "graph")


def test_threads_share_a_store(embedded):
    with ThreadPoolExecutor(8) as pool:
        counts = pool.map(
            lambda n: embedded.run_query(REACHABILITY_QUERY, {"id": f"T{n}"}).rows[0][0], range(24)
        )
    assert list(counts) == [100 - n for n in range(24)]


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_question_needs_little_memory_and_few_imports(path):
    script = f"""
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from loaders.embedded import EmbeddedStore
print(EmbeddedStore(pathlib.Path({str(path)!r})).run_query({REACHABILITY_QUERY!r}, dict(id="T0")).rows)
print([name for name in ("pandas", "neo4j", "pyarrow") if name in sys.modules])
import loaders.neo4j.store
print([name for name in ("pandas", "numpy", "pyarrow") if name in sys.modules])"""
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert process.stdout == "[[100, 200]]\n[]\n[]\n", process.stderr


def test_parts_of_a_union_keep_their_order(embedded):
    query = " UNION ALL ".join(
        f"UNWIND [2, 1] AS n RETURN {part} AS part, n ORDER BY n" for part in range(20)
    )
    assert embedded.run_query(query, {}) == (["part", "n"], [[part, n] for part in range(20) for n in (1, 2)])
    with pytest.raises(HeadwaterError, match="same column names"):
        embedded.run_query("RETURN 1 AS a UNION ALL RETURN 2 AS b", {})
