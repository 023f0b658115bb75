"""`impact` and `change-impact` on a small warehouse: scopes, shared tables, filters and the summary."""

import io
from contextlib import closing

import pytest
from openpyxl import load_workbook

from cypher.execution import execute_question
from cypher.questions import find_question
from cypher.row_filter import RowFilter
from lineage.errors import UsageError
from loaders.neo4j.store import Neo4jStore
from loaders.neo4j.target import Neo4jTarget
from reports.formats import FORMATS
from reports.impact_summary import summarize_impact
from tests.lineage.impact.warehouses import open_graph, resolve_snapshot
from tests.lineage.sharing.paths import define_procedure, define_tables

SCRIPTS = {
    "tables": define_tables("src.a src.b dw.both dw.history dw.copy dw.w dw.p dw.q dw.other dw.hub"),
    "views": "create view dw.v as select k from dw.both;\ncreate view dw.vv as select k from dw.v;\n"
    + "".join(f"create view dw.v{number} as select k from dw.hub;\n" for number in range(25)),
    "copy": "insert into dw.copy select * from dw.history;",
    "loads": define_procedure(
        "dw.load_both",
        "delete from both; insert into both select * from src.a; insert into both select * from src.b;",
    )
    + define_procedure(
        "dw.load_history",
        "insert into history (k, ts) select k, null from v; insert into other values (1, null);",
    )
    + "".join(
        define_procedure(
            f"dw.load_{target}",
            f"delete from w; insert into w select * from src.{source}; "
            f"delete from {target}; insert into {target} select * from w;",
        )
        for source, target in ("ap", "bq")
    ),
}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return resolve_snapshot(tmp_path_factory.mktemp("scripts"), **SCRIPTS)


@pytest.fixture(scope="module")
def ask(snapshot, tmp_path_factory):
    with open_graph(snapshot, tmp_path_factory.mktemp("graph")) as store:
        yield lambda text, **options: execute_question(
            store, find_question(text.split()[0]), text.split()[1:], row_filter=RowFilter(**options)
        )


def group_by_severity(result):
    groups = {}
    for row in result.to_records():
        if row["severity"]:
            groups.setdefault(row["severity"], []).append(row["object"].rpartition(".")[2])
    return {severity: " ".join(sorted(names)) for severity, names in groups.items()}


SEVERITIES = [
    ("impact src.a", {"empty": "P", "incomplete": "BOTH COPY HISTORY V VV W"}),
    ("impact src", {"empty": "A B BOTH P Q V VV W", "stale": "COPY HISTORY"}),
    ("impact load_both", {"empty": "BOTH V VV", "stale": "COPY HISTORY"}),
    ("impact job:load_p", {"empty": "P", "incomplete": "W"}),
    ("change-impact dw.v drop", {"fails": "HISTORY OTHER VV", "stale": "COPY"}),
    ("change-impact both.k rename", {"fails": "HISTORY OTHER V VV", "stale": "COPY"}),
    ("change-impact copy.ts rename", {}),
    ("change-impact copy.ts drop", {"fails": "COPY"}),
    ("change-impact v.k retype", {"changed": "COPY HISTORY VV"}),
    ("change-impact load_history drop", {"stale": "COPY HISTORY OTHER"}),
    ("change-impact src.a drop", {"fails": "BOTH P W", "stale": "COPY HISTORY V VV"}),
]


@pytest.mark.parametrize(("question", "expected"), SEVERITIES)
def test_severities(ask, question, expected):
    assert group_by_severity(ask(question)) == expected


def test_a_statement_is_cited_by_file_and_line(ask):
    statements = summarize_impact(ask("change-impact dw.v drop").to_records()).loads
    assert sorted(text.rpartition("/")[2].partition(" ")[0] for text in statements) == [
        "loads.sql:3",
        "views.sql:1",
        "views.sql:2",
    ]


def test_an_unknown_change_is_refused(ask):
    with pytest.raises(UsageError, match="CHANGE must be one of drop, rename, retype, not 'widen'"):
        ask("change-impact dw.v widen")


def test_a_filter_says_what_it_omits(ask):
    result = ask("impact dw.both", depth=2, exclude=["v"])
    assert group_by_severity(result) == {"empty": "VV", "stale": "HISTORY"}
    assert result.notes == [
        "Left out 2 of 5 rows: 1 matching v, 1 beyond depth 2. Their severities: 1 empty, 1 stale."
    ]


def test_the_summary_counts_severities_and_names_the_end_products(ask):
    summary = summarize_impact(ask("impact dw.both").to_records())
    assert summary.severity_counts == {"empty": 2, "stale": 2}
    assert summary.end_products == [("DW.VV", "empty"), ("DW.COPY", "stale")]


def test_a_large_answer_opens_with_its_summary(ask):
    result = ask("impact dw.hub")
    assert FORMATS["table"].render_result(result, 100).startswith("DW.HUB affects 25 tables.\n")
    page = FORMATS["html"].render_result(result)
    assert page.index("DW.HUB affects 25 tables.") < page.index('"severity": "empty"')
    workbook = load_workbook(io.BytesIO(FORMATS["xlsx"].render_result(result)))
    assert workbook.sheetnames[:2] == ["Summary", "Answer"]
    assert workbook["Answer"].max_row == 27
    assert "affects" not in FORMATS["table"].render_result(ask("impact dw.both"), 100)


def test_neo4j_gives_the_same_rows(ask, snapshot, neo4j_server, monkeypatch):
    neo4j_server.clear_database(indexes=False)
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    with Neo4jTarget(neo4j_server.uri) as target:
        target.load_snapshot(snapshot, "revision", "workspace")
    with closing(Neo4jStore(neo4j_server.uri)) as store:
        for text in (*dict(SEVERITIES), "impact both.k", "change-impact src drop"):
            name, *arguments = text.split()
            assert execute_question(store, find_question(name), arguments).rows == ask(text).rows, text


def test_a_change_names_the_code_that_reads_the_table_and_fills_none(tmp_path):
    function = "create function dw.f return number is n number; begin select k into n from a; return n; end;"
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.a"), code=function)
    with open_graph(snapshot, tmp_path) as store:
        result = execute_question(store, find_question("change-impact"), ["dw.a", "drop"])
    assert result.get_column("also_named_by") == ["oracle:DW.F"]


def test_a_stale_dimension_leaves_its_fact_new_rows_and_a_stale_fact_does_not(tmp_path):
    script = """
        create table dw.dim (k number primary key, ts date);
        insert into dw.dim select * from src.a;
        insert into dw.fact select * from src.b;
        insert into dw.mart select f.k, d.ts from dw.fact f join dw.dim d on d.k = f.k;
    """
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("src.a src.b dw.fact dw.mart"), loads=script)
    with open_graph(snapshot, tmp_path) as store:
        actual = {
            start: group_by_severity(execute_question(store, find_question("impact"), [start]))
            for start in ("src.a", "src.b", "dw.dim")
        }
    assert actual == {
        "src.a": {"stale": "DIM", "incomplete": "MART"},
        "src.b": {"stale": "FACT MART"},
        "dw.dim": {"stale": "MART"},
    }


def test_a_change_has_the_same_answer_whether_few_or_many_statements_use_the_object(tmp_path):
    counts = {"few": 2, "many": 14}
    loads = "".join(
        f"create view dw.{name}_v{n} as select k from dw.{name};\n"
        f"create view dw.{name}_w{n} as select * from dw.{name}_v{n};\n"
        f"create table dw.{name}_c{n} as select * from dw.{name};\n"
        for name, count in counts.items()
        for n in range(count)
    )
    snapshot = resolve_snapshot(tmp_path, tables=define_tables("dw.few dw.many"), loads=loads)
    outcomes = {"V": (1, "fails"), "W": (2, "fails"), "C": (1, "changed")}
    with open_graph(snapshot, tmp_path) as store:
        for name, count in counts.items():
            rows = execute_question(store, find_question("change-impact"), [f"{name}.k", "drop"]).to_records()
            assert {row["object"]: (row["distance"], row["severity"]) for row in rows[1:]} == {
                f"DW.{name.upper()}_{letter}{n}": outcome
                for letter, outcome in outcomes.items()
                for n in range(count)
            }
