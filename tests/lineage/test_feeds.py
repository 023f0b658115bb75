"""FEEDS joins exactly the tables and fields that an interface or a mapping joins."""

import pytest

from lineage.model import FLOWS
from lineage.precomputed.frames import build_relationship_frame, iter_endpoints
from lineage.precomputed.store_graph import build_store_graph
from lineage.snapshot import iter_rows
from tests.cypher.irregular import generate_graph
from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts

FRAMES = ("Table-FEEDS-Table", "Field-FEEDS-Field", "Field-FEEDS-Table")


def list_feeds(snapshot, *columns):
    graph = build_store_graph(snapshot)
    return sorted(row for frame in FRAMES for row in iter_rows(graph[frame], "start", "end", *columns))


def test_a_link_summarizes_all_of_its_uses(tmp_path):
    script = define_tables("a b t", "k number, v number")
    script += define_procedure("copy", "insert into t select k, v from a where v > 0;")
    lookup = "(select max(b.v) from b where b.k = a.k)"
    script += define_procedure("add_up", f"insert into t select k + 1, v + {lookup} from a;")
    snapshot = resolve_scripts(tmp_path, script).snapshot
    assert list_feeds(snapshot, "kind", "interfaces", "used_as", "calculation", "inferred") == [
        ("A", "T", "table", "ADD_UP\nCOPY", "table", None, False),
        ("A.K", "T.K", "value", "ADD_UP\nCOPY", "value", "transformation", False),
        ("A.K", "T.V", "condition", "ADD_UP", "join", None, False),
        ("A.V", "T", "rows", "COPY", "filter", None, False),
        ("A.V", "T.V", "value", "ADD_UP\nCOPY", "value", "aggregation", False),
        ("B", "T", "table", "ADD_UP", "table", None, False),
        ("B.K", "T.V", "condition", "ADD_UP", "join", None, False),
        ("B.V", "T.V", "value", "ADD_UP", "value", "aggregation", False),
    ]


def test_a_link_names_the_workflows_of_all_its_interfaces(tmp_path):
    script = define_tables("a b t", "k number")
    script += "".join(define_procedure(name, "insert into t select k from a;") for name in ("p", "q"))
    snapshot = resolve_scripts(tmp_path, script + "insert into b select k from a;").snapshot
    runs = [(f"oracle:{name} > T", f"oracle:{workflow}") for name, workflow in ("PQ", "QP", "QQ")]
    assert list_feeds(snapshot | build_relationship_frame("Interface-RUN_BY-Job", runs), "workflows") == [
        ("A", "B", None),
        ("A", "T", "P\nQ"),
        ("A.K", "B.K", None),
        ("A.K", "T.K", "P\nQ"),
    ]


def test_a_work_table_does_not_join_unrelated_loads(tmp_path):
    script = define_tables("c d p q w", "k number") + "".join(
        define_procedure(
            f"load_{source}",
            f"delete from w; insert into w select * from {source}; insert into {target} select * from w;",
        )
        for source, target in ("cp", "dq")
    )
    links = list_feeds(resolve_scripts(tmp_path, script).snapshot)
    for source, target in (("C", "P"), ("D", "Q"), ("C.K", "P.K"), ("D.K", "Q.K")):
        [middle] = [end for start, end in links if start == source]
        assert [end for start, end in links if start == middle] == [target]


@pytest.mark.parametrize("seed", range(3))
def test_there_is_one_link_for_each_pair_that_a_step_joins(seed, tmp_path):
    snapshot = generate_graph(seed, tmp_path)
    graph = build_store_graph(snapshot)
    targets = {s: t for flow in FLOWS if flow.type == "FILLS" for s, t in iter_endpoints(graph[flow.frame])}
    reads = [pair for flow in FLOWS if flow.type != "FILLS" for pair in iter_endpoints(graph[flow.frame])]
    assert list_feeds(snapshot) == sorted({(source, targets[step]) for source, step in reads})
