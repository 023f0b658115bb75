"""Static SQL that does not compile invalidates its whole package body; dynamic SQL does not."""

import pytest

from cypher.execution import execute_question
from cypher.questions import find_question
from lineage.history.checks.comparison import Break
from lineage.history.checks.consequences import assess_breaks
from tests.lineage.impact.warehouses import open_graph, resolve_snapshot
from tests.lineage.sharing.paths import define_tables

SCRIPT = """
    create view dw.v as select * from dw.c;
    create view dw.vu as select * from dw.u;
    create package body dw.loads is
      procedure load_t is begin insert into t (k) select k from a; end;
      procedure load_u is begin execute immediate 'insert into u select * from b'; end;
      procedure load_w is begin insert into w select * from v; end;
    end;
    /
    create package body dw.other is procedure load_x is begin insert into x select * from b; end; end;
    /
"""
INVALID_BODY = {"T": "fails", "U": "fails", "W": "fails", "VU": "stale"}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    tables = define_tables("dw.a dw.b dw.c dw.t dw.u dw.w dw.x")
    return resolve_snapshot(tmp_path_factory.mktemp("scripts"), tables=tables, code=SCRIPT)


@pytest.fixture(scope="module")
def store(snapshot, tmp_path_factory):
    with open_graph(snapshot, tmp_path_factory.mktemp("graph")) as store:
        yield store


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("change-impact a drop", INVALID_BODY),
        ("change-impact a.k rename", INVALID_BODY),
        ("change-impact c drop", INVALID_BODY | {"V": "fails"}),
        ("change-impact b drop", {"U": "fails", "X": "fails", "VU": "stale"}),
        ("change-impact a.k retype", {"T": "changed"}),
        ("change-impact loads drop", dict.fromkeys(INVALID_BODY, "stale")),
        ("impact a", {"T": "stale"}),
    ],
)
def test_severities(store, question, expected):
    name, *arguments = question.split()
    rows = execute_question(store, find_question(name), arguments).to_records()
    assert {row["object"].removeprefix("DW."): row["severity"] for row in rows if row["severity"]} == expected


@pytest.mark.parametrize(
    ("problem", "expected"), [("removed table", ["DW.T", "DW.U", "DW.W"]), ("required field", ["DW.T"])]
)
def test_a_check_fails_the_package_only_if_the_statement_does_not_compile(snapshot, problem, expected):
    item = Break(problem, "DW.A", "DW.A", "", ["oracle:DW.LOADS.LOAD_T > DW.T"])
    (consequence,) = assess_breaks(snapshot, [item])
    assert consequence.failed_tables == expected


@pytest.mark.parametrize("name", ["İŞLEM", "ΟΔΟΣ"])
def test_a_package_is_found_by_a_name_that_the_stores_lower_differently(tmp_path, name):
    code = f'create package body dw."{name}" is procedure p is begin insert into t select * from a; end; end;'
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.a dw.t"), code=code)
    with open_graph(snapshot, tmp_path) as store:
        assert store.run_query(find_question("impact").text, {"name": name}).rows[0][:2] == [0, "DW.T"]
