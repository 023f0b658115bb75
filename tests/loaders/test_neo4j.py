import random
from contextlib import closing

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cypher.questions import find_question
from lineage import precomputed
from lineage.errors import HeadwaterError, UsageError
from lineage.snapshot import build_empty_snapshot
from loaders.neo4j import batches, connection, graph_reader, target
from loaders.neo4j.changes import WriteBatch
from loaders.neo4j.connection import Neo4jConnection
from loaders.neo4j.dialect import rewrite_for_neo4j
from loaders.neo4j.state import build_loading_state
from loaders.neo4j.store import Neo4jStore
from loaders.neo4j.target import LoadCounts, Neo4jTarget
from testing.graph import generate_snapshot
from testing.neo4j_server import find_free_ports
from tests.loaders.graphs import (
    build_full_snapshot,
    build_snapshot,
    build_warehouse,
    count_snapshot_rows,
    count_store_rows,
    generate_random_snapshot,
)

CHAIN = ("A>B", "B>C")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 500)
    monkeypatch.setattr(graph_reader, "_PAGE_SIZE", 100)
    monkeypatch.setattr(target, "ATOMIC_LOAD_ROWS", 500)


@pytest.fixture
def last_transaction(neo4j):
    with closing(Neo4jConnection(neo4j.uri, neo4j.database, 0)) as neo4j_connection:
        yield neo4j_connection.get_last_transaction_id


def test_a_first_load_stores_every_value_and_creates_the_constraints(neo4j, load, store):
    neo4j.clear_database()
    graph = build_full_snapshot()
    assert load(graph) == LoadCounts(added=count_snapshot_rows(graph).total())
    assert count_store_rows(store) == count_snapshot_rows(graph)
    assert store.get_warnings() == []
    indexed = neo4j.run_query("SHOW INDEXES YIELD labelsOrTypes, properties WHERE labelsOrTypes = ['Field']")
    assert sorted(properties for _, properties in indexed) == [
        ["called"],
        ["id"],
        ["shared_names"],
        ["table_id"],
    ]


def test_running_twice_writes_nothing(neo4j, load, last_transaction):
    graph = build_full_snapshot()
    load(graph)
    for _ in ("trusting the state", "reading back"):
        before = last_transaction()
        assert load(graph) == LoadCounts()
        assert last_transaction() == before
        neo4j.run_query("CREATE (:Note)")


def test_an_incremental_load_is_one_transaction_without_read_back(load, store, last_transaction):
    load(build_full_snapshot())
    load(build_empty_snapshot())
    load(build_warehouse(*CHAIN))
    for loads, counts in ((("A>B", "B>D"), (7, 2, 7)), (CHAIN, (7, 2, 7))):
        tasks, before = set(), last_transaction()
        next_snapshot = build_warehouse(*loads, comment=loads[1])
        assert load(next_snapshot, progress=lambda task, *_, tasks=tasks: tasks.add(task)) == counts
        assert (last_transaction(), tasks) == (before + 1, {"Loading Neo4j"})
        assert count_store_rows(store) == count_snapshot_rows(next_snapshot)


@settings(max_examples=6, phases=[Phase.generate])
@given(load_specs=st.lists(st.tuples(st.integers(), st.booleans(), st.booleans()), min_size=3, max_size=4))
def test_any_sequence_of_snapshots_ends_as_a_fresh_load_would(
    neo4j, load, store, without_derivation, load_specs
):
    neo4j.clear_database(indexes=False)
    for seed, damaged, renamed in load_specs:
        if damaged:
            neo4j.run_query("MATCH (n {id: 'b'}) DETACH DELETE n")
        graph = generate_random_snapshot(random.Random(seed))
        renames = dict.fromkeys(("Table", "Field"), {"a": "b", "c": "b"}) if renamed else {}  # noqa: RUF024
        load(graph, renames=renames)
        assert count_store_rows(store) == count_snapshot_rows(graph)


@pytest.mark.parametrize(
    "manual_edit",
    [
        "MATCH (n:Table {id: 'plain'}) DETACH DELETE n",
        "MATCH ()-[r:CONTROLS]->() DELETE r",
        "MATCH (n:Headwater) DELETE n",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Mapping) REMOVE n.expression",
        "MATCH (n:Field {id: 'plain'}) SET n.name = 'plaim', n.position = 'first', n.type = [1]",
        "MATCH ()-[r:CONTROLS]->() SET r.role = 1",
        "MATCH (a)-[r:CONTROLS]->(b) CREATE (a)-[copy:CONTROLS]->(b) SET copy = properties(r)",
        "MATCH (a)-[r:CALLS]->(b) CREATE (b)-[copy:CALLS]->(a) SET copy = properties(r) DELETE r",
    ],
)
def test_the_next_load_reverts_manual_edits(neo4j, load, store, manual_edit):
    graph = build_full_snapshot()
    load(graph)
    neo4j.run_query(manual_edit)
    load(graph)
    assert count_store_rows(store) == count_snapshot_rows(graph)
    assert store.get_warnings() == []


def test_additions_survive_a_read_back(neo4j, load):
    load(build_warehouse(*CHAIN))
    neo4j.run_query("""MATCH (a:Table {id: 'A'})-[r:USED_IN]->(i), (c:Table {id: 'C'})
        SET a:Job, a.owner = 'Ann', c.owner = 'Bob', r.checked = true
        CREATE (a)-[:USED_IN {by: 'Ann'}]->(i), (:Table {id: 'theirs'})""")
    load(build_warehouse("A>B"))
    load(build_warehouse(*CHAIN))
    assert neo4j.run_query("MATCH (t:Table) RETURN t.id, t.owner ORDER BY t.id") == [
        *(["A", "Ann"], ["B", None], ["C", "Bob"], ["theirs", None])
    ]
    assert neo4j.run_query("MATCH ()-[r:USED_IN {by: 'Ann'}]->() RETURN count(r)") == [[1]]


@pytest.mark.parametrize(
    "manual_edit",
    [
        "MATCH (n:Table {id: 'A'}) SET n.inferred = 'yes'",
        "MATCH (n:Table {id: 'A'}) SET n.id = 'edited'",
        "MATCH (n:Field {table_id: 'A'}) SET n.name = 'edited'",
        "MATCH (:Field {table_id: 'A'})-[r:USED_IN]->() SET r.required = 'yes'",
        "MATCH (:Field {table_id: 'A'})-[r:USED_IN]->(m), (f:Field {table_id: 'C'}) "
        "CREATE (f)-[copy:USED_IN]->(m) SET copy = properties(r) DELETE r",
    ],
)
def test_the_next_load_reverts_edits_that_keep_the_counts(neo4j, load, store, small_batches, manual_edit):
    graph = build_warehouse(*CHAIN)
    load(graph)
    neo4j.run_query(manual_edit)
    load(graph)
    assert count_store_rows(store) == count_snapshot_rows(graph)


def test_a_graph_of_an_earlier_release_is_read_back(neo4j, load):
    graph = build_warehouse(*CHAIN)
    load(graph)
    neo4j.run_query("MATCH (s:Headwater), (t:Table {id: 'A'}) REMOVE s.model_version SET t.role = 'hub'")
    neo4j.run_query("MATCH (t:Table) REMOVE t.loaded")
    assert load(graph).changed >= len(graph["Table"])
    assert neo4j.run_query("MATCH (t:Table {id: 'A'}) RETURN t.role, t.user_role") == [[None, "hub"]]


def test_a_load_converges_after_skipped_versions(load, store):
    load(build_warehouse(*CHAIN))
    latest_snapshot = build_warehouse("X>Y", "Y>Z")
    load(latest_snapshot, previous=("never loaded", build_warehouse("X>Y")))
    assert count_store_rows(store) == count_snapshot_rows(latest_snapshot)


def test_foreign_nodes_are_not_modified(neo4j, load):
    neo4j.run_query("CREATE (:Person {id: 'A'})-[:USED_IN]->(:Team {id: 'A>B'})")
    load(build_warehouse(*CHAIN))
    neo4j.run_query("CREATE (:Table {id: 'theirs'})-[:USED_IN]->(:Interface {id: 'also theirs'}), (:Table)")
    foreign_nodes_query = """MATCH (n) WHERE n._headwater IS NULL AND NOT n:Headwater
        OPTIONAL MATCH (n)-[r]->()
        RETURN elementId(n) AS id, labels(n), properties(n), elementId(r) ORDER BY id"""
    before = neo4j.run_query(foreign_nodes_query)
    assert load(build_empty_snapshot()) == LoadCounts(removed=15)
    assert neo4j.run_query(foreign_nodes_query) == before
    assert len(before) == 5


def test_an_id_conflict_with_a_foreign_node_fails_the_load(neo4j, load, store):
    load(build_warehouse(*CHAIN))
    neo4j.run_query("CREATE (:Table {id: 'D'})")
    before = count_store_rows(store)
    with pytest.raises(HeadwaterError, match=r"(?s)'D'.*did not make"):
        load(build_warehouse("A>D"))
    assert count_store_rows(store) == before


def test_analysts_additions_survive_updates(neo4j, load):
    load(build_warehouse(*CHAIN))
    neo4j.run_query("""MATCH (a:Table {id: 'A'})-[r:USED_IN]->(i), (c:Table {id: 'C'})
        SET a:Job, a.owner = 'Ann', r.checked = true
        CREATE (a)-[:USED_IN {by: 'Ann'}]->(i), (c)-[:USED_IN {by: 'Ann'}]->(i)""")
    assert load(build_warehouse(*CHAIN, comment="new")) == LoadCounts(changed=3)
    assert neo4j.run_query("MATCH (a:Table:Job)-[r {checked: true}]->() RETURN a.owner, a.comment") == [
        ["Ann", "new"]
    ]
    load(
        build_warehouse(*CHAIN)
        | {"Table-USED_IN-Interface": build_empty_snapshot()["Table-USED_IN-Interface"]}
    )
    assert sorted(neo4j.run_query("MATCH (t)-[r:USED_IN]->() RETURN t.id, r.by")) == [
        ["A", "Ann"],
        ["C", "Ann"],
    ]


@pytest.mark.parametrize(
    ("renames", "final_id"),
    [
        ({"A": "NEW"}, "NEW"),
        ({"A": "MID", "MID": "NEW"}, "NEW"),
        ({"A": "C"}, "C"),
        ({"A": "N", "C": "N"}, "N"),
    ],
    ids=["to a free id", "twice", "onto another", "two into one"],
)
def test_analysts_additions_follow_a_rename(neo4j, load, store, renames, final_id):
    load(build_warehouse("A>B", "C>B", comment="old"))
    neo4j.run_query("""MATCH (a:Table {id: 'A'}), (c:Table {id: 'C'}) SET a:Gold, a.owner = 'Ann', c.tier = 1
        CREATE (a)-[:SEE {why: 'x'}]->(a), (:Person {id: 'Ann'})-[:OWNS]->(a)""")
    after = build_warehouse(f"{final_id}>B")
    for _ in range(2):
        load(after, renames={"Table": renames})
    gold = neo4j.run_query(
        "MATCH (:Person)-[:OWNS]->(t:Gold)-[r:SEE]->(t) RETURN t.id, t.owner, r.why, t.tier"
    )
    assert gold == [[final_id, "Ann", "x", None if final_id == "NEW" else 1]]
    neo4j.run_query("MATCH (p:Person)-->(t)-[r:SEE]->() DELETE r REMOVE t.owner, t.tier DETACH DELETE p")
    assert count_store_rows(store) == count_snapshot_rows(after)


def test_a_database_with_conflicting_labels_is_rejected_before_any_write(neo4j, load, last_transaction):
    neo4j.run_query("CREATE (:Job {title: 'Baker'})")
    before = last_transaction()
    with pytest.raises(HeadwaterError, match=r"uses Headwater's labels \(Job\)"):
        load(build_warehouse(*CHAIN), take_over=True)
    assert last_transaction() == before


def test_a_second_workspace_is_refused_until_it_takes_over(load, store):
    load(build_warehouse(*CHAIN))
    other = build_warehouse("A>X")
    with pytest.raises(HeadwaterError, match=r"another workspace.*--take-over"):
        load(other, workspace="second")
    load(other, workspace="second", take_over=True)
    assert count_store_rows(store) == count_snapshot_rows(other)
    with pytest.raises(HeadwaterError, match="another workspace"):
        load(other)


def test_the_later_of_two_concurrent_loads_fails(load, store):
    load(build_warehouse(*CHAIN))
    winner = build_warehouse("A>W")

    def run_concurrent_load(task, done, total):
        if done == 1:
            load(winner)

    with pytest.raises(HeadwaterError, match=r"Another load"):
        load(build_warehouse("A>L"), previous=None, progress=run_concurrent_load)
    assert count_store_rows(store) == count_snapshot_rows(winner)


@pytest.mark.parametrize("first", [True, False], ids=["a first load", "a large change"])
def test_a_load_recovers_after_neo4j_is_killed(neo4j, load, store, small_batches, first):
    if first:
        neo4j.clear_database()
    else:
        load(generate_snapshot(20, seed=1))
    graph = generate_snapshot(30)

    def kill_server_halfway(task, done, total):
        if task == "Loading Neo4j" and done > total / 2:
            neo4j.kill_server()

    with pytest.raises(HeadwaterError, match="does not answer"):
        load(graph, progress=kill_server_halfway)
    neo4j.start_server()
    assert "under way or broke off" in store.get_warnings()[0]
    load(graph)
    assert count_store_rows(store) == count_snapshot_rows(graph)
    assert store.get_warnings() == []


def test_a_node_deleted_during_a_first_load_is_detected(neo4j, load, store):
    graph = build_warehouse(*CHAIN)
    with pytest.raises(HeadwaterError, match="next run repairs it"):
        load(graph, progress=lambda *_: neo4j.run_query("MATCH (n:Table {id: 'B'}) DETACH DELETE n"))
    load(graph)
    assert count_store_rows(store) == count_snapshot_rows(graph)


def test_a_relationship_with_a_missing_node_rolls_back_the_load(load, store):
    before = build_warehouse(*CHAIN)
    load(before)
    with pytest.raises(HeadwaterError, match="wrote 0 of 1 rows"):
        load(build_snapshot({"Job-CALLS-Job": [{"start": "a", "end": "b"}]}))
    assert count_store_rows(store) == count_snapshot_rows(before)


def test_a_routing_uri_works(neo4j, store):
    with Neo4jTarget(neo4j.uri.replace("bolt", "neo4j")) as neo4j_target:
        neo4j_target.load_snapshot(build_warehouse(*CHAIN), "1", "ours")
        neo4j_target.load_snapshot(build_warehouse("A>B"), "2", "ours")
    assert count_store_rows(store) == count_snapshot_rows(build_warehouse("A>B"))


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize(
    ("password", "message"), [("not the one", "refused the user"), ("", "needs a password")]
)
def test_a_wrong_password_is_tried_once(neo4j, monkeypatch, caplog, scheme, password, message):
    monkeypatch.setenv("NEO4J_USERNAME", f"{scheme} user")  # or the server locks the real one out
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    caplog.set_level("DEBUG", "neo4j")
    with (
        Neo4jTarget(neo4j.uri.replace("bolt", scheme)) as neo4j_target,
        pytest.raises(HeadwaterError, match=message),
    ):
        neo4j_target.check_ownership("ours")
    assert caplog.text.count("C: LOGON") == 1


def test_a_missing_database_is_reported(neo4j):
    with Neo4jTarget(neo4j.uri, "nowhere") as neo4j_target, pytest.raises(HeadwaterError, match="nowhere"):
        neo4j_target.check_ownership("ours")


@pytest.mark.parametrize("scheme", ["bolt", "neo4j", "neo4j+s", "bolt+ssc"])
def test_an_unreachable_server_is_reported(scheme):
    uri = f"{scheme}://127.0.0.1:{find_free_ports()[0]}"
    with (
        Neo4jTarget(uri, retry_timeout=0) as neo4j_target,
        pytest.raises(HeadwaterError, match="does not answer"),
    ):
        neo4j_target.check_ownership("ours")


@pytest.mark.parametrize(
    "uri", ["localhost", "http://localhost:7474", "bolt://x:y", "bolt://me:secret@localhost"]
)
def test_an_invalid_uri_is_rejected_without_showing_its_password(uri):
    with pytest.raises(UsageError) as raised:
        Neo4jTarget(uri)
    assert "secret" not in str(raised.value)


def test_a_tls_mismatch_is_distinguished_from_an_unreachable_server(neo4j):
    store = Neo4jStore(neo4j.uri.replace("bolt:", "bolt+s:"))
    with closing(store), pytest.raises(HeadwaterError, match="encrypted"):
        store.get_warnings()


@pytest.mark.parametrize("uri", ["bolt://127.0.0.1:99999", "bolt://127.0.0.1?policy=eu"])
def test_a_uri_that_the_driver_would_misparse_is_rejected(uri):
    with pytest.raises(HeadwaterError, match="not a Neo4j URI"):
        Neo4jStore(uri)


def test_the_load_state_sets_all_properties_before_the_load_ends():
    """A property key's first use is a transaction; at the end it would force a full read-back."""
    assert None not in build_loading_state("ours")


def test_a_field_is_found_by_name_through_the_indexes(neo4j, load):
    load(precomputed.derive_question_properties(generate_snapshot(20)))
    neo4j.run_query("CALL db.awaitIndexes()")
    neo4j.run_query("CALL db.prepareForReplanning()")
    query = f"EXPLAIN {rewrite_for_neo4j(find_question('names').text)}"
    with closing(Neo4jConnection(neo4j.uri, neo4j.database, 0)) as neo4j_connection:
        plan = neo4j_connection.execute_write(
            lambda transaction: transaction.run(query, name="t1").consume().plan
        )
    assert "TEXT INDEX a:Field(called)" in str(plan)


def test_reading_back_spans_pages(neo4j, load, store, small_batches):
    graph = generate_snapshot(10)
    load(graph)
    neo4j.run_query("MATCH (f:Field) WITH f ORDER BY f.id DESC LIMIT 1 SET f.name = date(), f.own = date()")
    assert load(graph) == LoadCounts(changed=1)


def test_a_load_that_exhausts_the_heap_is_retried_in_batches(load, store, monkeypatch):
    load(build_warehouse(*CHAIN))
    apply, transactions = WriteBatch.apply_batch, set()

    def exhaust_heap_in_a_second_batch(change, transaction):
        if transaction in transactions:
            query = "UNWIND range(1, 999) AS n WITH collect($text + n) AS texts RETURN size(texts[998])"
            transaction.run(query, text="x" * 10**6).consume()
        transactions.add(transaction)
        apply(change, transaction)

    monkeypatch.setattr(WriteBatch, "apply_batch", exhaust_heap_in_a_second_batch)
    next_snapshot, done = build_warehouse("A>B", "B>D"), []
    load(next_snapshot, progress=lambda _, rows, total: done.append(rows))
    assert (count_store_rows(store), store.get_warnings()) == (count_snapshot_rows(next_snapshot), [])
    assert len(done) > 1


def test_a_load_chains_its_transactions_and_sets_its_own_time_limit(load, caplog):
    caplog.set_level("DEBUG", "neo4j")
    load(build_warehouse(*CHAIN))
    last_begin = [line for line in caplog.messages if "C: BEGIN" in line][-1]
    assert "'bookmarks': ['FB:" in last_begin
    assert "'tx_timeout': 3600000" in last_begin


def test_an_old_server_is_refused_before_any_write(neo4j, load, monkeypatch):
    monkeypatch.setattr(connection, "MIN_SERVER_VERSION", (9999, 0))
    with pytest.raises(HeadwaterError, match=r"or later: it is Neo4j/\d"):
        load(build_warehouse(*CHAIN))
    assert neo4j.run_query("MATCH (n) RETURN count(n)") == [[0]]


def test_an_id_that_is_too_long_for_an_index_is_refused_before_any_write(neo4j, load):
    with pytest.raises(HeadwaterError, match="name of the Table éé"):
        load(build_snapshot({"Table": [{"id": "é" * 4001}]}))
    assert neo4j.run_query("MATCH (n) RETURN count(n)") == [[0]]
    assert load(build_snapshot({"Table": [{"id": "é" * 4000}]})) == LoadCounts(added=1)
